//! Folds one or several proofs into one that is cheaper to verify.
//!
//! A circuit verifies the inner proofs, all but their pairing, which it hands on as an accumulator.
//! The inner verifying key is a constant of that circuit, and every inner public input stays public.
//!
//! ```no_run
//! use quorate::{Device, Srs, VerifyingKey, compress, files};
//!
//! let plan = compress::Plan::new(VerifyingKey::read("keys")?, 2, None)?;
//! let key = compress::ProvingKey::generate(plan, &Srs::insecure())?;
//! let proofs = [files::read_proof("first.json")?, files::read_proof("second.json")?];
//! files::write_compressed_proof("both.json", &key.compress(Device::Cpu, &proofs)?.proof)?;
//! # Ok::<(), quorate::Error>(())
//! ```

pub(crate) mod circuit;
mod plan;
mod proof;
mod proving;
#[cfg(test)]
mod tests;
mod verifying;

pub use plan::Plan;
pub use proof::{Claim, Proof};
pub use proving::{Compressed, ProvingKey};
pub use verifying::VerifyingKey;

/// The accumulator's limbs, then each inner proof's public inputs.
pub(crate) fn input_count(inner: &crate::VerifyingKey, proofs: usize) -> usize {
    circuit::ACCUMULATOR_INPUTS + proofs * inner.input_count()
}
