//! BLS signatures, weighted committees and their Poseidon tree, computed natively.
//!
//! A [`Committee`] and an [`Attestation`] give a [`Statement`]: the claim that a proof carries.
//!
//! ```
//! use quorate_schemes::{
//!     Attestation, Bn254Poseidon, Committee, Member, Message, Registration, SecretKey, Threshold,
//! };
//!
//! let secrets: Vec<SecretKey<Bn254Poseidon>> = (0..3).map(|_| SecretKey::generate()).collect();
//! let members = secrets.iter().map(|secret| Member::registered(secret, 10)).collect();
//! let committee = Committee::new(Registration::Pop, members)?;
//!
//! let message = Message::new(b"block 42".to_vec())?;
//! let shares = [(0, secrets[0].sign(&message)?), (2, secrets[2].sign(&message)?)];
//! let attestation = Attestation::aggregate(&committee, message, &shares)?;
//!
//! let statement = attestation.verify(&committee)?;
//! assert!(Threshold::TWO_THIRDS.is_met(&statement));
//! # Ok::<(), quorate_schemes::Error>(())
//! ```
//!
//! The other multi-signatures work in every [`Variant`] of BLS:
//!
//! | module | is |
//! |---|---|
//! | [`dms`] | plain sums, under Schnorr proofs of possession |
//! | [`smskr`] | plain sums of keys that were randomised once |
//! | [`bdn`] | sums weighted anew for each set of signers |
//! | [`mtoa`] | each signer's own short value, in one multi-signature |
//! | [`distinct`] | each signer's own message, in one aggregate signature |
//! | [`split`] | one key on several devices |
//!
//! The feature `schnorr` adds the module of that name, with the interactive schemes.

mod attestation;
mod batch;
pub mod bdn;
mod bls;
pub mod bls12_381;
pub mod bn254;
mod committee;
pub mod distinct;
pub mod dms;
mod error;
mod message;
pub mod mtoa;
mod oracle;
#[doc(hidden)]
pub mod packing;
pub mod poseidon;
mod possession;
mod registration;
mod roster;
#[cfg(feature = "schnorr")]
pub mod schnorr;
mod shares;
mod signers;
pub mod smskr;
pub mod split;
mod statement;
mod suite;
pub mod tree;
mod variant;
#[cfg(all(test, feature = "schnorr"))]
#[path = "../tests/support/vectors.rs"]
mod vectors;

pub use blstrs;
pub use halo2curves_axiom as curves;

pub use attestation::Attestation;
pub use bls::{PublicKey, SecretKey, Signature};
pub use bls12_381::{Bls12381Ethereum, Bls12381KeysInG2};
pub use bn254::{Bn254Eigenlayer, Bn254KeysInG2, Bn254Poseidon};
pub use committee::{Committee, MAX_MEMBERS, Member};
pub use error::{EncodingError, Error, KeyError};
pub use message::{MAX_MESSAGE_BYTES, Message};
pub use possession::Pop;
pub use registration::Registration;
pub use roster::Roster;
pub use shares::{Collected, ShareFault};
pub use signers::Signers;
pub use statement::{Statement, Threshold};
pub use suite::{Suite, SuiteId};
pub use tree::Root;
pub use variant::{Domain, Point, Variant};
