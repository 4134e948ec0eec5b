//! halo2's verifying key, and the fields that store it.

use halo2_base::halo2_proofs::{
    plonk::{ConstraintSystem, permutation},
    poly::EvaluationDomain,
};
use quorate_data_gen::json::{self, Object};
use quorate_schemes::{
    Bn254Poseidon, SuiteId, Variant,
    curves::{
        bn256::{Fr, G1Affine, G2Affine},
        ff::PrimeField,
    },
};
use serde_json::Value;
use snark_verifier::system::halo2::{Config, compile};

use super::domain;
use crate::{
    Error, Fingerprint,
    backend::{self, Hash},
    files::{self, hex},
    srs::{Powers, points::decode_tau},
};

/// A verifying key, and all that a verifier needs of its setup.
#[derive(Clone, Debug)]
pub(crate) struct Halo2Key {
    pub(crate) tau: G2Affine,
    pub(crate) params: backend::Params,
    pub(crate) key: backend::VerifyingKey,
}

impl Halo2Key {
    pub(crate) fn new(tau: G2Affine, key: backend::VerifyingKey) -> Self {
        Self { tau, params: Powers::for_verifier(tau).into_params(key.get_domain().k()), key }
    }

    /// The key as halo2's own prover needs it. One from a file lacks the FFT tables.
    pub(crate) fn with_tables(&self) -> backend::VerifyingKey {
        let (key, system) = (&self.key, self.key.cs().clone());
        let domain = EvaluationDomain::new(system.degree() as u32, key.get_domain().k());
        let (fixed, permutation) = (key.fixed_commitments().clone(), key.permutation().clone());
        backend::VerifyingKey::from_parts(domain, fixed, permutation, system, Vec::new(), false)
    }

    pub(crate) fn verify(&self, hash: Hash, inputs: &[Fr], proof: &[u8]) -> Result<(), Error> {
        backend::verify(hash, &self.params, &self.key, inputs, proof)
    }

    /// The verifier as snark-verifier describes it, for this many public inputs.
    pub(crate) fn protocol(&self, inputs: usize) -> backend::Protocol {
        compile(&self.params, &self.key, Config::kzg().with_num_instance(vec![inputs]))
    }

    pub(crate) fn commitments(&self) -> Commitments {
        let mut digest = self.key.transcript_repr().to_repr();
        digest.reverse();
        Commitments {
            tau: self.tau,
            digest: Fingerprint(digest),
            fixed: self.key.fixed_commitments().clone(),
            permutation: self.key.permutation().commitments().clone(),
        }
    }
}

/// What a file holds of a key. The gates come from the build.
#[derive(Clone, Debug)]
pub(crate) struct Commitments {
    tau: G2Affine,
    /// halo2's digest of the gates and the commitments, which starts every transcript.
    digest: Fingerprint,
    fixed: Vec<G1Affine>,
    permutation: Vec<G1Affine>,
}

impl Commitments {
    pub(crate) fn parse(file: &Object<'_>) -> Result<Self, json::Error> {
        let points = |name| -> Result<Vec<G1Affine>, json::Error> {
            let points = file.field(name)?.items(name)?;
            points.iter().map(|point| point.decode(Bn254Poseidon::decode_key)).collect()
        };
        Ok(Self {
            tau: file.field("tau_g2")?.decode(decode_tau)?,
            digest: file.field("digest")?.decode(Fingerprint::from_bytes)?,
            fixed: points("fixed_commitments")?,
            permutation: points("permutation_commitments")?,
        })
    }

    pub(crate) fn fields(&self) -> [(&'static str, Value); 4] {
        let points = |points: &[G1Affine]| {
            points.iter().map(|point| hex(&Bn254Poseidon::encode_key(point))).collect()
        };
        [
            ("tau_g2", hex(&Bn254Poseidon::encode_signature(&self.tau))),
            ("digest", hex(&self.digest.0)),
            ("fixed_commitments", points(&self.fixed)),
            ("permutation_commitments", points(&self.permutation)),
        ]
    }

    /// Refuses gates other than those that the key was made for.
    pub(crate) fn restore(
        self,
        system: ConstraintSystem<Fr>,
        degree: u32,
    ) -> Result<Halo2Key, Error> {
        let Self { tau, digest, fixed, permutation } = self;
        let fits = fixed.len() == system.num_fixed_columns()
            && permutation.len() == system.permutation().get_columns().len();
        let domain = domain::without_tables(system.degree() as u32, degree)
            .ok_or_else(|| Error::damaged(format!("no setup has its degree, {degree}")))?;
        let permutation = permutation::VerifyingKey::from_commitments(permutation);
        let key = backend::VerifyingKey::from_parts(
            domain,
            fixed,
            permutation,
            system,
            Vec::new(),
            false,
        );
        let key = Halo2Key::new(tau, key);
        if !fits || key.commitments().digest != digest {
            return Err(Error::damaged("it was made for other gates than this build has"));
        }
        Ok(key)
    }
}

/// The hash of a key's file as it is written, without its fingerprint and its white space.
pub(crate) fn fingerprint_of(suite: SuiteId, fields: Vec<(&'static str, Value)>) -> Fingerprint {
    Fingerprint::of(files::render(suite, fields).split_whitespace().collect::<String>().as_bytes())
}

pub(crate) fn check_fingerprint(file: &Object<'_>, expected: Fingerprint) -> Result<(), Error> {
    if file.field("fingerprint")?.decode(Fingerprint::from_bytes)? != expected {
        return Err(Error::damaged("it is corrupt: its contents do not match its fingerprint"));
    }
    Ok(())
}
