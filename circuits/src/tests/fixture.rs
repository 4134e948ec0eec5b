//! Committees whose secret keys are known scalars, so that a test can relate them.

use num_bigint::BigUint;
use quorate_schemes::{
    Attestation, Bn254Poseidon as S, Committee, Domain, Member, Message, PublicKey, Registration,
    SecretKey, Signature, Signers, Suite, Variant,
    curves::{
        bn256::{G1Affine, G2Affine},
        ff::{Field, PrimeField},
        group::{Curve, Group},
    },
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::checker::{Failures, failures_against};
use crate::{
    CircuitSuite, Fr, Pairing, Parameters, QuorumChip, QuorumWitness, Trace, public_inputs,
    trace::Strip,
};

pub const MESSAGE: [u8; 32] = *b"what the committee really signed";

pub fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(2)
}

pub fn scalars<const N: usize>() -> [Fr; N] {
    elements()
}

pub fn elements<F: Field, const N: usize>() -> [F; N] {
    let mut rng = rng();
    [(); N].map(|()| F::random(&mut rng))
}

/// A multiple by any integer, for points outside the subgroup.
pub fn times<G: Group>(point: G, scalar: BigUint) -> G {
    (0..scalar.bits()).rev().fold(G::identity(), |sum, bit| {
        if scalar.bit(bit) { sum.double() + point } else { sum.double() }
    })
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

fn secret_key<T: Suite>(secret: T::Scalar) -> SecretKey<T> {
    SecretKey::from_bytes(&Vec::from_iter(secret.to_repr().into_iter().rev())).unwrap()
}

pub fn committee(seats: &[(Fr, u128)]) -> Committee<S> {
    committee_in(seats)
}

fn committee_in<T: Suite>(seats: &[(T::Scalar, u128)]) -> Committee<T> {
    let member = |&(secret, weight)| Member::new(secret_key(secret).public_key(), weight, None);
    Committee::new(Registration::External, seats.iter().map(member).collect()).unwrap()
}

/// An honest witness, and the public inputs that a verifier derives natively.
#[derive(Clone)]
pub struct Case<T: CircuitSuite = S> {
    pub witness: QuorumWitness<T>,
    pub pairing: Pairing,
    pub inputs: Vec<Fr>,
    /// The sum of the signers' secrets.
    pub secret: T::Scalar,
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
        Self::with(Pairing::Circuit, seats, signers, capacity, message)
    }

    /// Five members of weight 10, of whom `signers` sign [`MESSAGE`], under a capacity of six.
    pub fn signed_by(signers: &[usize]) -> Self {
        Self::of_five(Pairing::Circuit, signers)
    }
}

impl<T: CircuitSuite> Case<T> {
    pub fn with(
        pairing: Pairing,
        seats: &[(T::Scalar, u128)],
        signers: &[usize],
        capacity: usize,
        message: &[u8],
    ) -> Self {
        let (committee, message) =
            (committee_in::<T>(seats), Message::new(message.to_vec()).unwrap());
        let secret = signers.iter().map(|&signer| seats[signer].0).sum();
        let signature = secret_key(secret).sign(&message).unwrap();
        let signers = Signers::from_indices(seats.len(), signers.iter().copied()).unwrap();
        let key = (pairing == Pairing::Verifier).then(|| committee.signers_key(&signers).unwrap());
        let attestation = Attestation::new(message, signers, signature);
        let statement = attestation.verify(&committee).unwrap();
        Self {
            witness: QuorumWitness::new(&committee, &attestation, capacity).unwrap(),
            pairing,
            inputs: public_inputs(&statement, capacity, pairing, key.as_ref()).unwrap(),
            secret,
        }
    }

    pub fn of_five(pairing: Pairing, signers: &[usize]) -> Self {
        Self::with(pairing, &elements::<_, 5>().map(|secret| (secret, 10)), signers, 6, &MESSAGE)
    }

    pub fn trace(&self, lies: impl FnOnce(&mut Trace)) -> Trace {
        let mut t = Trace::new(&Parameters::new(T::ID, 15).unwrap());
        lies(&mut t);
        QuorumChip::assert_quorum(&mut t, self.pairing, &self.witness).expose(&mut t);
        t
    }

    pub fn failures(&self) -> Failures {
        self.failures_with(|_| ())
    }

    pub fn failures_with(&self, lies: impl FnOnce(&mut Trace)) -> Failures {
        failures_against(&self.trace(lies), &self.inputs)
    }

    /// The rows must be those that keys were made for, whoever signed.
    pub fn assert_has_the_shape_of_the_keys(&self) {
        let blank = QuorumWitness::<T>::blank(self.witness.committee.seats.len()).unwrap();
        let proving = self.trace(|_| ());
        let keygen = QuorumChip::trace(proving.parameters(), self.pairing, &blank);
        assert_eq!(proving.exposed, keygen.exposed);
        for strip in Strip::ALL {
            assert!(proving.strips[strip].advice == keygen.strips[strip].advice);
            assert!(proving.strips[strip].fixed == keygen.strips[strip].fixed);
        }
    }
}
