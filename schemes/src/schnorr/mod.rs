//! Interactive multi-signatures, in which every key of a group signs.
//!
//! | module | rounds | defence against rogue keys | gives |
//! |---|---|---|---|
//! | [`musig`] | 3 | coefficients | a BIP-340 signature |
//! | [`musig2`] | 2 | coefficients, as BIP-327 has them | a BIP-340 signature |
//! | [`speedy`] | 2 | proofs of possession | a BIP-340 signature |
//! | [`ddh`] | 2 | coefficients | 144 bytes on P-384, secure under DDH |
//!
//! A round is a value that the next step consumes. It cannot be cloned or stored, so its nonce signs
//! once at most:
//!
//! ```compile_fail,E0382
//! # use quorate_schemes::schnorr::{SecretKey, musig2};
//! # let secret = SecretKey::generate();
//! # let group = musig2::group(&[secret.public_key()]).unwrap();
//! let (round, nonce) = musig2::Round1::new(&group, &secret).unwrap();
//! round.sign(&[nonce], b"one message");
//! round.sign(&[nonce], b"another");
//! ```
//!
//! What signers send each other is plain bytes. Whoever receives a list of them, in the order of the
//! group's keys and with its own included, checks each and names the signer of a wrong one. That
//! blame is only as good as the channels are authentic.

mod bip340;
mod combination;
pub mod ddh;
mod error;
mod group;
pub mod musig;
pub mod musig2;
mod signing;
pub mod speedy;
#[cfg(test)]
mod tests;

pub use bip340::{PublicKey, SecretKey, Signature, XOnlyKey};
pub use error::{Contribution, Error};
pub use group::{Group, Tweak};
pub use signing::{Combiner, PartialSignature};
