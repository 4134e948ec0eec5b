//! The suite `bls12-381-ethereum`.

use blstrs::{G1Affine, G2Affine, G2Projective, Scalar};
use halo2curves_axiom::bn256::Fr;

use super::encoding;
use crate::{
    Domain, EncodingError, Suite, SuiteId, Variant,
    packing::Packing,
    poseidon::RATE,
    variant::{keys_of_one_part, sealed::Sealed},
};

/// How Ethereum's validators sign: the IETF's proof-of-possession scheme, with keys in G1 and
/// signatures in G2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bls12381Ethereum;

impl Bls12381Ethereum {
    /// The domain separation tag of RFC 9380.
    pub const fn tag(domain: Domain) -> &'static str {
        match domain {
            Domain::Message => "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_",
            Domain::Possession => "BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_",
            Domain::Keyed => "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_",
        }
    }
}

impl Sealed for Bls12381Ethereum {}

impl Variant for Bls12381Ethereum {
    const NAME: &'static str = Self::ID.name();

    type Scalar = Scalar;
    type KeyPoint = G1Affine;
    type PairedKey = G1Affine;
    type SignaturePoint = G2Affine;

    fn decode_key(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
        encoding::decode_g1(bytes)
    }

    fn encode_key(key: &G1Affine) -> Vec<u8> {
        key.to_compressed().into()
    }

    keys_of_one_part!();

    fn decode_signature(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
        encoding::decode_g2(bytes)
    }

    fn encode_signature(signature: &G2Affine) -> Vec<u8> {
        signature.to_compressed().into()
    }

    fn hash_to_curve(domain: Domain, message: &[u8]) -> G2Affine {
        G2Projective::hash_to_curve(message, Self::tag(domain).as_bytes(), &[]).into()
    }

    fn pairings_cancel(count: usize, pair: impl Fn(usize) -> (G1Affine, G2Affine) + Sync) -> bool {
        super::pairings_cancel(count, pair)
    }
}

impl Suite for Bls12381Ethereum {
    const ID: SuiteId = SuiteId::Bls12381Ethereum;

    fn leaf_words(key: &G1Affine, weight: u128) -> [Fr; RATE] {
        Packing::BLS12_381.leaf_words(encoding::g1_coordinates(key), weight)
    }
}
