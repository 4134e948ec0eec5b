//! The suites on BN254, and the parts of them that a circuit mirrors.

mod eigenlayer;
pub(crate) mod encoding;
mod g2;
mod hash;
mod poseidon;
mod svdw;

use halo2curves_axiom::{
    bn256::{Fq, Fr, G1Affine, G2Affine, G2Prepared, multi_miller_loop},
    ff::PrimeField,
    group::Group,
    pairing::MillerLoopResult,
};

pub use eigenlayer::Bn254Eigenlayer;
pub use g2::clear_cofactor;
pub use hash::{MessageWords, domain_tag};
pub use poseidon::Bn254Poseidon;
pub use svdw::{Svdw, sgn0};

use crate::poseidon::RATE;

/// A leaf holds this many low bits of each coordinate in a word of their own.
pub const LEAF_LOW_BITS: usize = 224;
/// The width of the slot for the rest of a coordinate, in the word that both share.
pub const LEAF_HIGH_BITS: usize = 32;

/// Two coordinates in three scalars: `[x mod 2^224, y mod 2^224, (x >> 224) + 2^32 (y >> 224)]`.
pub fn pack(coordinates: [Fq; 2]) -> [Fr; 3] {
    let [(x_low, x_high), (y_low, y_high)] = coordinates.map(split);
    [x_low, y_low, Fr::from(x_high | y_high << LEAF_HIGH_BITS)]
}

fn split(coordinate: Fq) -> (Fr, u64) {
    let [a, b, c, d] = <[u64; 4]>::from(coordinate);
    let low_bits_of_d = LEAF_LOW_BITS - 192;
    (Fr::from_raw([a, b, c, d % (1 << low_bits_of_d)]), d >> low_bits_of_d)
}

fn leaf_words(key: &G1Affine, weight: u128) -> [Fr; RATE] {
    let [x, y, high] = pack([key.x, key.y]);
    [x, y, high, Fr::from_u128(weight)]
}

fn pairings_cancel(pairs: impl Iterator<Item = (G1Affine, G2Affine)>) -> bool {
    let pairs: Vec<(G1Affine, G2Prepared)> = pairs.map(|(p, q)| (p, q.into())).collect();
    let terms: Vec<_> = pairs.iter().map(|(p, lines)| (p, lines)).collect();
    multi_miller_loop(&terms).final_exponentiation().is_identity().into()
}
