//! The suite `bn254-poseidon`: keys in G1, signatures in G2, and a hash that a circuit can afford.

pub(crate) mod encoding;
mod g2;
mod hash;
mod svdw;

use halo2curves_axiom::{
    bn256::{Fq, Fr, G1Affine, G2Affine, G2Prepared, multi_miller_loop},
    ff::PrimeField,
    group::Group,
    pairing::MillerLoopResult,
};

pub use g2::clear_cofactor;
pub use hash::{MessageWords, domain_tag};
pub use svdw::{Svdw, sgn0};

use crate::{Domain, EncodingError, Suite, poseidon::RATE, suite::sealed::Sealed};

/// A leaf holds this many low bits of each coordinate in a word of their own.
pub const LEAF_LOW_BITS: usize = 224;
/// The width of the slot for the rest of a coordinate, in the word that both share.
pub const LEAF_HIGH_BITS: usize = 32;

/// The default suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bn254Poseidon;

impl Sealed for Bn254Poseidon {}

impl Suite for Bn254Poseidon {
    const NAME: &'static str = "bn254-poseidon";

    type Scalar = Fr;
    type KeyPoint = G1Affine;
    type SignaturePoint = G2Affine;

    fn decode_key(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
        encoding::decode_g1(bytes)
    }

    fn encode_key(key: &G1Affine) -> Vec<u8> {
        encoding::encode_fields(&[key.x, key.y])
    }

    fn decode_signature(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
        encoding::decode_g2(bytes)
    }

    fn encode_signature(point: &G2Affine) -> Vec<u8> {
        encoding::encode_fields(&[point.x.c1, point.x.c0, point.y.c1, point.y.c0])
    }

    fn hash_to_curve(domain: Domain, message: &[u8]) -> G2Affine {
        hash::hash_to_g2(domain, message)
    }

    fn pairings_cancel(pairs: &[(G1Affine, G2Affine)]) -> bool {
        let lines: Vec<G2Prepared> = pairs.iter().map(|pair| pair.1.into()).collect();
        let terms: Vec<_> = pairs.iter().map(|pair| &pair.0).zip(&lines).collect();
        multi_miller_loop(&terms).final_exponentiation().is_identity().into()
    }

    /// `[x mod 2^224, y mod 2^224, (x >> 224) + 2^32 (y >> 224), weight]`
    fn leaf_words(key: &G1Affine, weight: u128) -> [Fr; RATE] {
        let (x_low, x_high) = split(&key.x);
        let (y_low, y_high) = split(&key.y);
        [x_low, y_low, Fr::from(x_high | y_high << LEAF_HIGH_BITS), Fr::from_u128(weight)]
    }
}

fn split(coordinate: &Fq) -> (Fr, u64) {
    let [a, b, c, d] = <[u64; 4]>::from(*coordinate);
    let low_bits_of_d = LEAF_LOW_BITS - 192;
    (Fr::from_raw([a, b, c, d % (1 << low_bits_of_d)]), d >> low_bits_of_d)
}
