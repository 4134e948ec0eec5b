//! halo2's protocol: KZG with SHPLONK openings and either transcript.

pub(crate) mod cpu;
#[cfg(feature = "cuda")]
mod gpu;
mod opening;
mod transcript;

use std::{io::ErrorKind, time::Instant};

use halo2_base::halo2_proofs::{
    halo2curves::bn256::{Bn256, Fr, G1Affine},
    plonk::{self, Circuit, ConstraintSystem, create_proof, keygen_pk2, verify_proof},
    poly::kzg::{
        commitment::{KZGCommitmentScheme, ParamsKZG},
        multiopen::{ProverSHPLONK, VerifierSHPLONK},
        strategy::SingleStrategy,
    },
};
pub(crate) use opening::Opening;
use quorate_circuits::{Layout, Trace, TraceCircuit};
use rand::rngs::OsRng;
use snark_verifier::verifier::plonk::PlonkProtocol;
pub(crate) use transcript::Hash;
use transcript::Transcript;

use crate::{Device, Error, Profile, Rejection, srs::Powers};

pub(crate) type Params = ParamsKZG<Bn256>;
pub(crate) type ProvingKey = plonk::ProvingKey<G1Affine>;
pub(crate) type VerifyingKey = plonk::VerifyingKey<G1Affine>;
pub(crate) type Protocol = PlonkProtocol<G1Affine>;

const SCALAR_BYTES: usize = 32;
const OPENINGS: usize = 2;

type Scheme = KZGCommitmentScheme<Bn256>;
type Prover<'a> = ProverSHPLONK<'a, Bn256>;

pub(crate) fn constraint_system(layout: &Layout) -> ConstraintSystem<Fr> {
    let mut system = ConstraintSystem::default();
    TraceCircuit::configure_with_params(&mut system, Some(layout.clone()));
    system
}

/// Always on the CPU, so that every build makes the same keys.
pub(crate) fn generate_keys(
    params: &Params,
    circuit: &impl Circuit<Fr>,
) -> Result<ProvingKey, Error> {
    keygen_pk2(params, circuit, false).map_err(failed)
}

/// halo2 makes a proof even of a false witness, so the caller must verify it.
pub(crate) fn prove(
    device: Device,
    hash: Hash,
    params: &Params,
    key: &ProvingKey,
    circuit: impl Circuit<Fr>,
    inputs: &[Fr],
) -> Result<Vec<u8>, Error> {
    device.check()?;
    #[cfg(feature = "cuda")]
    if device == Device::Gpu {
        return gpu::prove(hash, params, key, circuit, inputs);
    }
    let mut transcript = Transcript::new(hash, Vec::new());
    create_proof::<Scheme, Prover<'_>, _, _, _, _>(
        params,
        key,
        &[circuit],
        &[&[inputs]],
        OsRng,
        &mut transcript,
    )
    .map_err(failed)?;
    Ok(transcript.finalize())
}

/// The same for the trace that `write` gives, which on the CPU has a faster prover.
pub(crate) fn prove_trace(
    device: Device,
    hash: Hash,
    (powers, key): (&Powers, &ProvingKey),
    layout: &Layout,
    write: impl FnOnce() -> Trace + Send,
    profile: &mut Profile,
) -> Result<Vec<u8>, Error> {
    let started = Instant::now();
    let (trace, head_start) = rayon::join(
        || profile.witness.time(write),
        || (device == Device::Cpu).then(|| cpu::HeadStart::new(key)),
    );
    profile.fft.0 += started.elapsed().saturating_sub(profile.witness.0);
    let (circuit, inputs) = (TraceCircuit::new(layout, &trace)?, trace.exposed_values());
    let Some(head_start) = head_start else {
        return prove(device, hash, &powers.to_params(), key, circuit, &inputs);
    };
    let advice = profile.witness.time(|| circuit.advice_columns());
    drop(trace);
    cpu::prove(hash, (powers, key), &inputs, advice, head_start, profile)
}

/// halo2 ignores trailing bytes and takes infinity for a point, which the EVM verifier does not, so
/// both are checked here. The transcript refuses the other encodings that are not canonical.
pub(crate) fn verify(
    hash: Hash,
    params: &Params,
    key: &VerifyingKey,
    inputs: &[Fr],
    proof: &[u8],
) -> Result<(), Error> {
    Error::unless_length(proof_length(hash, key.cs()), proof)?;
    let width = hash.point_bytes();
    let (commitments, rest) = proof.split_at(width * proof_shape(key.cs()).0);
    let openings = &rest[rest.len() - width * OPENINGS..];
    if !commitments.chunks(width).chain(openings.chunks(width)).all(|point| hash.admits(point)) {
        return Err(Rejection::NotCanonical.into());
    }
    let mut transcript = Transcript::new(hash, proof);
    verify_proof::<Scheme, VerifierSHPLONK<'_, Bn256>, _, _, _>(
        params,
        key,
        SingleStrategy::new(params),
        &[&[inputs]],
        &mut transcript,
    )
    .map_err(|error| match error {
        plonk::Error::Transcript(error) if error.kind() == ErrorKind::Other => {
            Rejection::NotCanonical.into()
        }
        _ => Rejection::Invalid.into(),
    })
}

pub(crate) fn proof_length(hash: Hash, system: &ConstraintSystem<Fr>) -> usize {
    let (commitments, evaluations) = proof_shape(system);
    hash.point_bytes() * (commitments + OPENINGS) + SCALAR_BYTES * evaluations
}

/// A proof is this many commitments, then this many evaluations, then the openings.
fn proof_shape(system: &ConstraintSystem<Fr>) -> (usize, usize) {
    let (copied, lookups) = (system.permutation().get_columns().len(), system.lookups().len());
    let products = copied.div_ceil(system.degree() - 2);
    let (random, quotient) = (1, system.degree() - 1);
    let queries = system.advice_queries().len() + system.fixed_queries().len();
    (
        system.num_advice_columns() + 3 * lookups + products + random + quotient,
        queries + copied + (3 * products - 1) + 5 * lookups + random,
    )
}

fn failed(error: plonk::Error) -> Error {
    Error::Backend(error.to_string())
}

#[cfg(test)]
mod tests;
