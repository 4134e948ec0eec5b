//! The variants on BN254, and the parts of them that a circuit mirrors.

mod eigenlayer;
pub(crate) mod encoding;
mod g2;
mod hash;
mod keys_in_g2;
mod poseidon;
mod svdw;

use halo2curves_axiom::{
    bn256::{Fr, G1, G1Affine, G2, G2Affine, G2Prepared, multi_miller_loop},
    group::Group,
    msm::msm_parallel,
    pairing::MillerLoopResult,
};
use rayon::prelude::*;

pub use eigenlayer::Bn254Eigenlayer;
pub use g2::clear_cofactor;
pub use hash::{MessageWords, domain_tag};
pub use keys_in_g2::Bn254KeysInG2;
pub use poseidon::Bn254Poseidon;
pub use svdw::{Svdw, sgn0};

use crate::{Point, batch, variant::sealed::Sealed};

fn pairings_cancel(count: usize, pair: impl Fn(usize) -> (G1Affine, G2Affine) + Sync) -> bool {
    let loops = batch::miller_loops(count).map(|indices| {
        let pairs: Vec<(G1Affine, G2Prepared)> =
            indices.map(&pair).map(|(p, q)| (p, q.into())).collect();
        multi_miller_loop(&Vec::from_iter(pairs.iter().map(|(p, lines)| (p, lines))))
    });
    let product = loops.reduce_with(|left, right| left + right);
    product.is_none_or(|product| product.final_exponentiation().is_identity().into())
}

impl Sealed for G1Affine {}

impl Point for G1Affine {
    fn combination(points: &[Self], factors: &[Fr]) -> G1 {
        msm_parallel(factors, points)
    }
}

impl Sealed for G2Affine {}

impl Point for G2Affine {
    fn combination(points: &[Self], factors: &[Fr]) -> G2 {
        msm_parallel(factors, points)
    }
}
