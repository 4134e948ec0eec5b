//! BN254 with keys in G2.

use elliptic_curve::hash2curve::{ExpandMsg, ExpandMsgXmd, Expander};
use halo2curves_axiom::{
    bn256::{Fq, Fr, G1Affine, G2Affine},
    ff::FromUniformBytes,
    group::Curve,
};
use sha3::Keccak256;

use super::{encoding, svdw::map_to_g1};
use crate::{
    Domain, EncodingError, Variant,
    variant::{keys_of_one_part, sealed::Sealed},
};

/// Keys in G2 and signatures in G1, hashed by RFC 9380 with Keccak-256, as drand's evmnet signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bn254KeysInG2;

impl Sealed for Bn254KeysInG2 {}

impl Variant for Bn254KeysInG2 {
    const NAME: &'static str = "bn254-keys-in-g2";

    type Scalar = Fr;
    type KeyPoint = G2Affine;
    type PairedKey = G2Affine;
    type SignaturePoint = G1Affine;

    fn decode_key(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
        encoding::decode_g2(bytes)
    }

    fn encode_key(key: &G2Affine) -> Vec<u8> {
        encoding::encode_g2(key)
    }

    keys_of_one_part!();

    fn decode_signature(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
        encoding::decode_g1(bytes)
    }

    fn encode_signature(signature: &G1Affine) -> Vec<u8> {
        encoding::encode_g1(signature)
    }

    fn hash_to_curve(domain: Domain, message: &[u8]) -> G1Affine {
        /// 128 bits more than p has, so that the reduction leaves no bias to speak of.
        const ELEMENT_BYTES: usize = 48;
        let tag: [&[u8]; 1] = match domain {
            Domain::Message => [b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"],
            Domain::Possession => [b"BLS_POP_BN254G1_XMD:KECCAK-256_SVDW_RO_POP_"],
            Domain::Keyed => [b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_AUG_"],
        };
        let mut bytes =
            ExpandMsgXmd::<Keccak256>::expand_message(&[message], &tag, 2 * ELEMENT_BYTES)
                .expect("there is a tag, and the output is short");
        let mut point = || {
            let mut wide = [0; 64];
            bytes.fill_bytes(&mut wide[..ELEMENT_BYTES]);
            wide[..ELEMENT_BYTES].reverse();
            map_to_g1(Fq::from_uniform_bytes(&wide))
        };
        (point() + point()).to_affine()
    }

    fn pairings_cancel(count: usize, pair: impl Fn(usize) -> (G2Affine, G1Affine) + Sync) -> bool {
        super::pairings_cancel(count, |i| {
            let (q, p) = pair(i);
            (p, q)
        })
    }
}
