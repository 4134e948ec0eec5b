//! Making compression keys, and compressing.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use halo2_base::gates::circuit::CircuitBuilderStage;
use snark_verifier_sdk::CircuitExt;

use super::{
    Claim, Plan, Proof, VerifyingKey,
    circuit::{self, Accumulator},
    plan::{self, RESERVED_ROWS},
};
use crate::{
    Device, Error, Srs,
    backend::{self, Hash},
    keys::{Halo2Key, proving_file},
    machine::check_memory,
    srs::Powers,
};

/// Compresses a fixed number of proofs under one verifying key.
#[derive(Debug)]
pub struct ProvingKey {
    verifier: VerifyingKey,
    powers: Powers,
    key: backend::ProvingKey,
}

/// A new compressed proof, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compressed {
    /// The proof, already verified once.
    pub proof: Proof,
    /// Witness generation and proving.
    pub prove_time: Duration,
    /// That verification.
    pub verify_time: Duration,
}

impl ProvingKey {
    /// Makes the keys. `srs` must have the tau of the inner keys, since one pairing checks both.
    pub fn generate(plan: Plan, srs: &Srs) -> Result<Self, Error> {
        let (memory, degree) = (plan.memory(), plan.degree());
        let Plan { inner, proofs, .. } = plan;
        srs.check_tau(&inner)?;
        check_memory("this compression", memory)?;
        let powers = srs.load(degree)?;

        let blanks = vec![circuit::blank_snark(&inner.halo2, inner.input_count()); proofs];
        let shape = circuit::unsized_shape(degree);
        let mut circuit = circuit::build(CircuitBuilderStage::Keygen, shape, &inner.halo2, blanks);
        let shape = circuit.calculate_params(Some(RESERVED_ROWS));
        let key = backend::generate_keys(&powers.to_params(), &circuit)?;

        let halo2 = Halo2Key::new(inner.halo2.tau, key.get_vk().clone());
        let break_points = circuit.break_points().swap_remove(0);
        let verifier = VerifyingKey::new(inner, proofs, shape, break_points, halo2);
        Ok(Self { verifier, powers, key })
    }

    /// The key that verifies this one's proofs.
    pub fn verifying_key(&self) -> &VerifyingKey {
        &self.verifier
    }

    /// Writes `proving.key` and `verifying-key.json`. Neither replaces a file until both are whole.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let (fingerprint, text) = (self.verifier.fingerprint(), self.verifier.render());
        proving_file::write_both(folder.as_ref(), fingerprint, &text, &self.powers, &self.key)
    }

    /// Reads the `proving.key` in `folder` that belongs to `verifier`.
    pub fn read(folder: impl AsRef<Path>, verifier: VerifyingKey) -> Result<Self, Error> {
        check_memory("compressing", plan::memory(verifier.shape))?;
        let (powers, key) = proving_file::read(
            folder.as_ref(),
            verifier.fingerprint(),
            verifier.halo2.with_tables(),
        )?;
        Ok(Self { verifier, powers, key })
    }

    /// Verifies `proofs`, which must be compressible, folds them, and verifies the result.
    pub fn compress(&self, device: Device, proofs: &[crate::Proof]) -> Result<Compressed, Error> {
        let (verifier, inner) = (&self.verifier, self.verifier.inner());
        verifier.check_count(proofs.len())?;
        let snark = |proof: &crate::Proof| {
            verifier.check_inner(proof)?;
            let inputs = inner.open(&proof.statement, proof.pairing_points.as_ref())?.inputs;
            Ok(circuit::snark(&inner.halo2, inputs, &proof.bytes))
        };
        let snarks = proofs.iter().map(snark).collect::<Result<_, Error>>()?;

        let started = Instant::now();
        let circuit =
            circuit::build(CircuitBuilderStage::Prover, verifier.shape, &inner.halo2, snarks)
                .use_break_points(vec![verifier.break_points.clone()]);
        let inputs = circuit.instances().swap_remove(0);
        let mut bytes = Accumulator::from_inputs(&inputs)?.to_bytes();
        let (params, key) = (&self.powers.to_params(), &self.key);
        bytes.extend(backend::prove(device, Hash::Keccak, params, key, circuit.builder, &inputs)?);
        let prove_time = started.elapsed();

        let claim = |proof: &crate::Proof| Claim {
            statement: proof.statement.clone(),
            pairing_points: proof.pairing_points.clone(),
        };
        let proof = Proof {
            suite: inner.suite(),
            claims: proofs.iter().map(claim).collect(),
            verifying_key: verifier.fingerprint(),
            setup: inner.setup(),
            bytes,
        };
        let started = Instant::now();
        verifier.check(&proof).map_err(Error::own_proof_refused)?;
        Ok(Compressed { proof, prove_time, verify_time: started.elapsed() })
    }
}
