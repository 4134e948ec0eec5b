//! The suite `bn254-poseidon`.

use halo2curves_axiom::bn256::{Fr, G1Affine, G2Affine};

use super::{encoding, hash};
use crate::{
    Domain, EncodingError, Suite, SuiteId, Variant,
    packing::Packing,
    poseidon::RATE,
    variant::{keys_of_one_part, sealed::Sealed},
};

/// The default suite: keys in G1, signatures in G2, and a hash that a circuit can afford.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bn254Poseidon;

impl Sealed for Bn254Poseidon {}

impl Variant for Bn254Poseidon {
    const NAME: &'static str = Self::ID.name();

    type Scalar = Fr;
    type KeyPoint = G1Affine;
    type PairedKey = G1Affine;
    type SignaturePoint = G2Affine;

    fn decode_key(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
        encoding::decode_g1(bytes)
    }

    fn encode_key(key: &G1Affine) -> Vec<u8> {
        encoding::encode_g1(key)
    }

    keys_of_one_part!();

    fn decode_signature(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
        encoding::decode_g2(bytes)
    }

    fn encode_signature(signature: &G2Affine) -> Vec<u8> {
        encoding::encode_g2(signature)
    }

    fn hash_to_curve(domain: Domain, message: &[u8]) -> G2Affine {
        hash::hash_to_g2(domain, message)
    }

    fn pairings_cancel(count: usize, pair: impl Fn(usize) -> (G1Affine, G2Affine) + Sync) -> bool {
        super::pairings_cancel(count, pair)
    }
}

impl Suite for Bn254Poseidon {
    const ID: SuiteId = SuiteId::Bn254Poseidon;

    fn leaf_words(key: &G1Affine, weight: u128) -> [Fr; RATE] {
        Packing::BN254.leaf_words([key.x, key.y], weight)
    }
}
