//! What the prover brings to the quorum circuit.

use quorate_schemes::{
    Attestation, Bn254Poseidon, Committee, Domain, Signers, bn254::MessageWords,
    curves::group::prime::PrimeCurveAffine,
};

use super::suite::Signed;
use crate::{CircuitSuite, CommitteeWitness, Error};

/// Everything that the prover knows.
#[derive(Clone, Debug)]
pub struct QuorumWitness<S: CircuitSuite = Bn254Poseidon> {
    pub(crate) committee: CommitteeWitness<S>,
    pub(crate) signers: Signers,
    pub(crate) message: MessageWords,
    pub(crate) signed: Signed<S>,
}

impl<S: CircuitSuite> QuorumWitness<S> {
    /// Refuses a committee over the capacity, and signers that have no key sum. It does not check
    /// the signature.
    pub fn new(
        committee: &Committee<S>,
        attestation: &Attestation<S>,
        capacity: usize,
    ) -> Result<Self, Error> {
        let message = attestation.message.as_bytes();
        S::check_message(message)?;
        Ok(Self {
            committee: CommitteeWitness::new(committee, capacity)?,
            signers: attestation.signers.clone(),
            message: MessageWords::new(message),
            signed: Signed {
                hash: S::hash_to_curve(Domain::Message, message),
                signature: attestation.signature.point(),
                paired_key: committee.signers_key(&attestation.signers)?.paired_point(),
            },
        })
    }

    /// A witness that satisfies nothing: enough to give a circuit its shape.
    pub fn blank(capacity: usize) -> Result<Self, Error> {
        let point = S::SignaturePoint::generator();
        Ok(Self {
            committee: CommitteeWitness::blank(capacity)?,
            signers: Signers::from_bytes(Vec::new()),
            message: MessageWords::new(&[]),
            signed: Signed { hash: point, signature: point, paired_key: S::PairedKey::generator() },
        })
    }
}
