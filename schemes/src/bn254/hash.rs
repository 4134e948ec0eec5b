//! From a message to G2: Poseidon, the map twice, and cofactor clearing.

use halo2curves_axiom::{
    bn256::{Fq, Fq2, Fr, G2Affine},
    ff::PrimeField,
    group::Curve,
};
use sha3::{Digest, Keccak256};

use super::{Svdw, clear_cofactor};
use crate::{Domain, poseidon};

/// A message as Poseidon and the circuit take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageWords {
    /// The first 16 of the 32 bytes, big-endian.
    pub high: u128,
    /// The last 16.
    pub low: u128,
    /// Whether the 32 bytes are the message's Keccak-256, as they are for every other length.
    /// Without this flag a message and its digest would have the same signatures.
    pub prehashed: bool,
}

impl MessageWords {
    /// Splits `message`, or its digest.
    pub fn new(message: &[u8]) -> Self {
        let prehashed = message.len() != 32;
        let digest = prehashed.then(|| Keccak256::digest(message));
        let (high, low) = digest.as_deref().unwrap_or(message).split_at(16);
        let number = |half: &[u8]| half.iter().fold(0, |n, &byte| n << 8 | u128::from(byte));
        Self { high: number(high), low: number(low), prehashed }
    }

    /// `[high, low, prehashed]` in the scalar field.
    pub fn to_fields(&self) -> [Fr; 3] {
        [self.high, self.low, self.prehashed.into()].map(Fr::from_u128)
    }
}

/// The first input of each Poseidon that hashes a message in `domain`.
pub fn domain_tag(domain: Domain) -> Fr {
    poseidon::tag(match domain {
        Domain::Message => "quorate/bn254-poseidon/message",
        Domain::Possession => "quorate/bn254-poseidon/pop",
        Domain::Keyed => "quorate/bn254-poseidon/keyed",
    })
}

pub(super) fn hash_to_g2(domain: Domain, message: &[u8]) -> G2Affine {
    let [high, low, prehashed] = MessageWords::new(message).to_fields();
    // r < p and p - r < 2^127, so a uniform scalar is a base field element, uniform to 2^-126.
    let coordinate = |index: u64| {
        let counter = Fr::from(4) * prehashed + Fr::from(index);
        Fq::from_raw(poseidon::hash([domain_tag(domain), high, low, counter]).into())
    };
    let map = |index: u64| Svdw::get().map(Fq2::new(coordinate(index), coordinate(index + 1)));
    clear_cofactor(map(0) + map(2)).to_affine()
}
