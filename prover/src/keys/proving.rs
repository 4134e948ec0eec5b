//! The proving key.

use std::path::{Path, PathBuf};

use quorate_circuits::TraceCircuit;

use super::{Halo2Key, PROVING_FILE, VERIFYING_FILE, VerifyingKey, proving_file};
use crate::{Error, Plan, Srs, backend, machine::check_memory, srs::Powers};

/// Proves for every committee up to a capacity.
#[derive(Debug)]
pub struct ProvingKey {
    verifier: VerifyingKey,
    pub(crate) powers: Powers,
    pub(crate) key: backend::ProvingKey,
}

impl ProvingKey {
    /// Makes the keys. The same plan and ceremony always give the same ones.
    pub fn generate(plan: &Plan, srs: &Srs) -> Result<Self, Error> {
        Self::generate_counting(plan, srs).map(|(key, _)| key)
    }

    /// The keys, and the exact number of advice cells, which a plan only estimates.
    pub(crate) fn generate_counting(plan: &Plan, srs: &Srs) -> Result<(Self, usize), Error> {
        check_memory("this capacity and degree", plan.memory())?;
        let powers = srs.load(plan.degree())?;
        let (layout, trace) = plan.build()?;
        let key =
            backend::generate_keys(&powers.to_params(), &TraceCircuit::new(&layout, &trace)?)?;
        let verifier =
            VerifyingKey::new(plan.job, layout, Halo2Key::new(powers.tau, key.get_vk().clone()));
        Ok((Self { verifier, powers, key }, trace.parameters().advice_cells(trace.rows())))
    }

    /// The key that verifies this one's proofs.
    pub fn verifying_key(&self) -> &VerifyingKey {
        &self.verifier
    }

    /// The proving and the verifying key's files in `folder`.
    pub fn paths(folder: impl AsRef<Path>) -> [PathBuf; 2] {
        [PROVING_FILE, VERIFYING_FILE].map(|name| folder.as_ref().join(name))
    }

    /// Writes `proving.key` and `verifying-key.json`. Neither replaces a file until both are whole.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let (fingerprint, text) = (self.verifier.fingerprint(), self.verifier.render());
        proving_file::write_both(folder.as_ref(), fingerprint, &text, &self.powers, &self.key)
    }

    /// Reads the `proving.key` in `folder` that belongs to `verifier`.
    pub fn read(folder: impl AsRef<Path>, verifier: VerifyingKey) -> Result<Self, Error> {
        check_memory("proving", verifier.proving_memory())?;
        // Only on a GPU does halo2's own prover take this key.
        let halo2 = &verifier.halo2;
        let key = if cfg!(feature = "cuda") { halo2.with_tables() } else { halo2.key.clone() };
        let (powers, key) = proving_file::read(folder.as_ref(), verifier.fingerprint(), key)?;
        Ok(Self { verifier, powers, key })
    }
}
