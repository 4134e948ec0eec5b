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

mod attestation;
mod batch;
mod bls;
pub mod bls12_381;
pub mod bn254;
mod committee;
mod error;
mod message;
#[doc(hidden)]
pub mod packing;
pub mod poseidon;
mod registration;
mod shares;
mod signers;
mod statement;
mod suite;
pub mod tree;

pub use blstrs;
pub use halo2curves_axiom as curves;

pub use attestation::Attestation;
pub use bls::{PublicKey, SecretKey, Signature};
pub use bls12_381::Bls12381Ethereum;
pub use bn254::{Bn254Eigenlayer, Bn254Poseidon};
pub use committee::{Committee, MAX_MEMBERS, Member};
pub use error::{EncodingError, Error, KeyError};
pub use message::{MAX_MESSAGE_BYTES, Message};
pub use registration::Registration;
pub use shares::{Collected, ShareFault};
pub use signers::Signers;
pub use statement::{Statement, Threshold};
pub use suite::{Domain, Suite, SuiteId};
pub use tree::Root;
