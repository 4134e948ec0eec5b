//! The variants on BLS12-381. blst does their arithmetic.

mod encoding;
mod ethereum;
mod keys_in_g2;

use blst::{Pairing, blst_fp12};
use blstrs::{G1Affine, G1Projective, G2Affine, G2Projective, Scalar};
use halo2curves_axiom::group::prime::PrimeCurveAffine;
use rayon::prelude::*;

pub use encoding::{g1_coordinates, g2_coordinates};
pub use ethereum::Bls12381Ethereum;
pub use keys_in_g2::Bls12381KeysInG2;

use crate::{Point, batch, variant::sealed::Sealed};

fn pairings_cancel(count: usize, pair: impl Fn(usize) -> (G1Affine, G2Affine) + Sync) -> bool {
    let one = blst_fp12::default();
    let loops = batch::miller_loops(count).map(|indices| {
        // blst's Miller loop takes neither infinity nor an empty list.
        let is_finite =
            |(p, q): &(G1Affine, G2Affine)| !bool::from(p.is_identity() | q.is_identity());
        let mut product = None;
        for (p, q) in indices.map(&pair).filter(is_finite) {
            let product = product.get_or_insert_with(|| Pairing::new(false, &[]));
            product.raw_aggregate(q.as_ref(), p.as_ref());
        }
        product.map_or(one, |mut product| product.as_fp12())
    });
    loops.reduce(|| one, |left, right| left * right).final_exp() == one
}

impl Sealed for G1Affine {}

impl Point for G1Affine {
    fn combination(points: &[Self], factors: &[Scalar]) -> G1Projective {
        G1Projective::multi_exp(&Vec::from_iter(points.iter().map(Self::to_curve)), factors)
    }
}

impl Sealed for G2Affine {}

impl Point for G2Affine {
    fn combination(points: &[Self], factors: &[Scalar]) -> G2Projective {
        G2Projective::multi_exp(&Vec::from_iter(points.iter().map(Self::to_curve)), factors)
    }
}
