//! The suite `bn254-poseidon`.

use halo2curves_axiom::bn256::{Fr, G1Affine, G2Affine};

use super::{encoding, hash};
use crate::{
    Domain, EncodingError, Suite, SuiteId, packing::Packing, poseidon::RATE, suite::sealed::Sealed,
};

/// The default suite: keys in G1, signatures in G2, and a hash that a circuit can afford.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bn254Poseidon;

impl Sealed for Bn254Poseidon {}

impl Suite for Bn254Poseidon {
    const ID: SuiteId = SuiteId::Bn254Poseidon;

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

    fn decode_paired_key(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
        Self::decode_key(bytes)
    }

    fn encode_paired_key(key: &G1Affine) -> Vec<u8> {
        Self::encode_key(key)
    }

    fn decode_signature(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
        encoding::decode_g2(bytes)
    }

    fn encode_signature(signature: &G2Affine) -> Vec<u8> {
        encoding::encode_g2(signature)
    }

    fn as_paired_key(key: &G1Affine) -> Option<G1Affine> {
        Some(*key)
    }

    fn is_same_key(key: &G1Affine, paired: &G1Affine) -> bool {
        key == paired
    }

    fn hash_to_curve(domain: Domain, message: &[u8]) -> G2Affine {
        hash::hash_to_g2(domain, message)
    }

    fn pairings_cancel(pairs: &[(G1Affine, G2Affine)]) -> bool {
        super::pairings_cancel(pairs.iter().copied())
    }

    fn leaf_words(key: &G1Affine, weight: u128) -> [Fr; RATE] {
        Packing::BN254.leaf_words([key.x, key.y], weight)
    }
}
