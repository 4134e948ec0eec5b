//! The keys of a circuit, and the folder that holds them.

mod domain;
mod halo2;
mod proving;
pub(crate) mod proving_file;
mod verifying;

pub(crate) use halo2::{Commitments, Halo2Key, check_fingerprint, fingerprint_of};
pub use proving::ProvingKey;
pub use verifying::VerifyingKey;

/// All that `verify` reads.
pub(crate) const VERIFYING_FILE: &str = "verifying-key.json";
const PROVING_FILE: &str = "proving.key";
