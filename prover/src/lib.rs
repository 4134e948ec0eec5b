//! Turns "enough of this committee signed this message" into one small proof.
//!
//! ```no_run
//! use quorate::{Committee, Plan, ProvingKey, SetupConfig, Srs, Trust, files, schemes::Threshold};
//!
//! let committee: Committee = files::read_committee("committee.json")?;
//! let attestation = files::read_attestation("attestation.json", &committee)?;
//!
//! let srs = Srs::open("powersOfTau28_hez_final_16.ptau", Trust::KnownCeremonies)?;
//! let key = ProvingKey::generate(&Plan::new(1024, &SetupConfig::default())?, &srs)?;
//! let proof = key.prove(&committee, &attestation)?.proof;
//!
//! let verifier = key.verifying_key();
//! verifier.verify(&proof, committee.root(), &attestation.message, Threshold::TWO_THIRDS)?;
//! # Ok::<(), quorate::Error>(())
//! ```

mod backend;
pub mod compress;
mod error;
pub mod evm;
pub mod files;
mod keys;
mod machine;
#[cfg(test)]
#[path = "../../schemes/tests/support/outside_groups.rs"]
mod outside_groups;
mod pairing;
mod plan;
mod proof;
mod srs;
#[cfg(test)]
mod stand_in;
#[doc(hidden)]
pub mod sweep;
#[cfg(test)]
#[path = "../../schemes/tests/support/vectors.rs"]
mod vectors;
mod verify;

pub use quorate_circuits as circuits;
pub use quorate_data_gen as data_gen;
pub use quorate_schemes as schemes;

#[doc(hidden)]
pub use backend::cpu::Profile;
pub use circuits::Pairing;
pub use error::{Error, Rejection};
pub use keys::{ProvingKey, VerifyingKey};
pub use machine::{Device, check_processor, peak_memory};
pub use pairing::PairingPoints;
pub use plan::{Plan, SetupConfig};
pub use proof::{Fingerprint, Proof, Proved};
pub use srs::{Ceremony, Srs, Trust};

/// A committee, of the suite `bn254-poseidon` unless another is named.
pub type Committee<S = schemes::Bn254Poseidon> = schemes::Committee<S>;
/// An attestation, of the suite `bn254-poseidon` unless another is named.
pub type Attestation<S = schemes::Bn254Poseidon> = schemes::Attestation<S>;
