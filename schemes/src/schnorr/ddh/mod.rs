//! The two-round multi-signature of Takemure, Sakai, Santoso, Hanaoka and Ohta, on P-384.
//!
//! Its security reduces to DDH without rewinding or the algebraic group model, and loses so little
//! that P-384 gives 128 bits. The message is fixed before the first round.
//!
//! What is signed is the group's key and then the message. On the bare message, as in the paper, a
//! cosigner with some hundreds of open sessions could move the signature to another group.
//!
//! ```
//! use quorate_schemes::schnorr::ddh::{Group, Round1, SecretKey};
//!
//! let (ada, ben) = (SecretKey::generate(), SecretKey::generate());
//! let group = Group::new(&[ada.public_key(), ben.public_key()])?;
//!
//! let (ada, first) = Round1::new(&group, &ada, b"pay 5")?;
//! let (ben, second) = Round1::new(&group, &ben, b"pay 5")?;
//! let commitments = [first, second];
//! let ((combiner, first), (_, second)) = (ada.sign(&commitments)?, ben.sign(&commitments)?);
//!
//! assert!(group.key().verifies(b"pay 5", &combiner.finish(&[first, second])?));
//! # Ok::<(), quorate_schemes::schnorr::Error>(())
//! ```

mod keys;
mod pair;
mod rounds;

pub use keys::{Group, PublicKey, SecretKey};
pub use rounds::{Combiner, Commitment, PartialSignature, Round1, Signature};
