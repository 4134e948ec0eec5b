//! The keys of a circuit, and the folder that holds them.

mod proving;
mod verifying;

pub use proving::ProvingKey;
pub use verifying::VerifyingKey;

/// All that `verify` reads.
const VERIFYING_FILE: &str = "verifying-key.json";
const PROVING_FILE: &str = "proving.key";
