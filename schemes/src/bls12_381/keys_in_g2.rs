//! BLS12-381 with keys in G2.

use blstrs::{G1Affine, G1Projective, G2Affine, Scalar};

use super::encoding;
use crate::{
    Domain, EncodingError, Variant,
    variant::{keys_of_one_part, sealed::Sealed},
};

/// Keys in G2 and signatures in G1: the IETF's variant with the smallest signatures. Messages are
/// hashed under the tag of its basic scheme, as drand's quicknet signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bls12381KeysInG2;

impl Bls12381KeysInG2 {
    /// The domain separation tag of RFC 9380.
    pub const fn tag(domain: Domain) -> &'static str {
        match domain {
            Domain::Message => "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_",
            Domain::Possession => "BLS_POP_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_",
            Domain::Keyed => "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_AUG_",
        }
    }
}

impl Sealed for Bls12381KeysInG2 {}

impl Variant for Bls12381KeysInG2 {
    const NAME: &'static str = "bls12-381-keys-in-g2";

    type Scalar = Scalar;
    type KeyPoint = G2Affine;
    type PairedKey = G2Affine;
    type SignaturePoint = G1Affine;

    fn decode_key(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
        encoding::decode_g2(bytes)
    }

    fn encode_key(key: &G2Affine) -> Vec<u8> {
        key.to_compressed().into()
    }

    keys_of_one_part!();

    fn decode_signature(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
        encoding::decode_g1(bytes)
    }

    fn encode_signature(signature: &G1Affine) -> Vec<u8> {
        signature.to_compressed().into()
    }

    fn hash_to_curve(domain: Domain, message: &[u8]) -> G1Affine {
        G1Projective::hash_to_curve(message, Self::tag(domain).as_bytes(), &[]).into()
    }

    fn pairings_cancel(count: usize, pair: impl Fn(usize) -> (G2Affine, G1Affine) + Sync) -> bool {
        super::pairings_cancel(count, |i| {
            let (q, p) = pair(i);
            (p, q)
        })
    }
}
