//! Committees whose secret keys are known scalars, so that a test can relate them.

use quorate_schemes::{
    Attestation, Bn254Poseidon as S, Committee, Domain, Member, Message, PublicKey, Registration,
    Signature, Signers, Suite,
    curves::{
        bn256::{G1Affine, G2Affine},
        ff::Field,
        group::Curve,
    },
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::checker::{Failures, failures_against, large};
use crate::{Fr, QuorumChip, QuorumWitness, Trace, public_inputs};

pub const MESSAGE: [u8; 32] = *b"what the committee really signed";

pub fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(2)
}

pub fn scalars<const N: usize>() -> [Fr; N] {
    let mut rng = rng();
    [(); N].map(|()| Fr::random(&mut rng))
}

pub fn key(secret: Fr) -> G1Affine {
    (G1Affine::generator() * secret).to_affine()
}

pub fn sign(secret: Fr, message: &[u8]) -> G2Affine {
    (S::hash_to_curve(Domain::Message, message) * secret).to_affine()
}

pub fn public_key(secret: Fr) -> PublicKey<S> {
    PublicKey::from_bytes(&S::encode_key(&key(secret))).unwrap()
}

pub fn signature(secret: Fr, message: &[u8]) -> Signature<S> {
    Signature::from_bytes(&S::encode_signature(&sign(secret, message))).unwrap()
}

pub fn committee(seats: &[(Fr, u128)]) -> Committee<S> {
    let members =
        seats.iter().map(|&(secret, weight)| Member::new(public_key(secret), weight, None));
    Committee::new(Registration::External, members.collect()).unwrap()
}

/// An honest witness, and the public inputs that a verifier derives natively.
#[derive(Clone)]
pub struct Case {
    pub witness: QuorumWitness,
    pub inputs: Vec<Fr>,
    /// The sum of the signers' secrets.
    pub secret: Fr,
}

/// Places in [`Case::inputs`].
pub mod input {
    pub const MESSAGE: std::ops::Range<usize> = 1..4;
    pub const SIGNED_WEIGHT: usize = 4;
    pub const TOTAL_WEIGHT: usize = 5;
    pub const BITMAP_BYTES: usize = 6;
    pub const BITMAP: usize = 7;
}

impl Case {
    pub fn new(seats: &[(Fr, u128)], signers: &[usize], capacity: usize, message: &[u8]) -> Self {
        let committee = committee(seats);
        let secret = signers.iter().map(|&signer| seats[signer].0).sum();
        let attestation = Attestation::new(
            Message::new(message.to_vec()).unwrap(),
            Signers::from_indices(seats.len(), signers.iter().copied()).unwrap(),
            signature(secret, message),
        );
        let inputs = public_inputs(&attestation.verify(&committee).unwrap(), capacity).unwrap();
        Self {
            witness: QuorumWitness::new(&committee, &attestation, capacity).unwrap(),
            inputs,
            secret,
        }
    }

    /// Five members of weight 10, of whom `signers` sign [`MESSAGE`], under a capacity of six.
    pub fn signed_by(signers: &[usize]) -> Self {
        Self::new(&scalars::<5>().map(|secret| (secret, 10)), signers, 6, &MESSAGE)
    }

    pub fn trace(&self, lies: impl FnOnce(&mut Trace)) -> Trace {
        let mut t = large();
        lies(&mut t);
        QuorumChip::assert_quorum(&mut t, &self.witness).expose(&mut t);
        t
    }

    pub fn failures(&self) -> Failures {
        self.failures_with(|_| ())
    }

    pub fn failures_with(&self, lies: impl FnOnce(&mut Trace)) -> Failures {
        failures_against(&self.trace(lies), &self.inputs)
    }
}
