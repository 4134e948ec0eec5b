//! Checks many claims with one random combination of them, and finds those that are wrong.
//!
//! Each check draws fresh 128-bit factors, which keep wrong claims from cancelling.

use std::ops::Range;

use halo2curves_axiom::group::{Curve, prime::PrimeCurveAffine};
use rand::{Rng, rngs::OsRng};
use rayon::prelude::*;

use crate::bls::multiply_vartime;

/// Claims that share one final exponentiation. It also bounds the search for a culprit.
const BATCH: usize = 64;

/// The index of the first claim that does not hold.
pub(crate) fn first_wrong<T: Sync>(
    claims: &[T],
    all_hold: impl Fn(&[T]) -> bool + Sync,
) -> Option<usize> {
    let batch = claims.par_chunks(BATCH).position_first(|batch| !all_hold(batch))?;
    (batch * BATCH..claims.len()).find(|&index| !all_hold(&claims[index..=index]))
}

/// Whether each claim holds.
pub(crate) fn verdicts<T: Sync>(claims: &[T], all_hold: impl Fn(&[T]) -> bool + Sync) -> Vec<bool> {
    let judge = |batch: &[T]| match all_hold(batch) {
        true => vec![true; batch.len()],
        false => batch.chunks(1).map(&all_hold).collect(),
    };
    claims.par_chunks(BATCH).flat_map_iter(judge).collect()
}

pub(crate) fn random_factor() -> u128 {
    OsRng.r#gen()
}

/// The same random combination of the left points and of the right ones.
pub(crate) fn combine<L: PrimeCurveAffine, R: PrimeCurveAffine>(
    pairs: impl Iterator<Item = (L, R)>,
) -> (L, R) {
    let (mut lefts, mut rights) = (L::identity().to_curve(), R::identity().to_curve());
    for (left, right) in pairs {
        let factor = random_factor();
        lefts += multiply_vartime(left.to_curve(), factor);
        rights += multiply_vartime(right.to_curve(), factor);
    }
    (lefts.to_affine(), rights.to_affine())
}

/// Cuts `count` pairings into runs that share a Miller loop: long ones, unless threads would idle.
pub(crate) fn miller_loops(count: usize) -> impl ParallelIterator<Item = Range<usize>> {
    /// Longer runs save next to nothing more.
    const LONGEST: usize = 32;
    let run = count.div_ceil(rayon::current_num_threads()).clamp(1, LONGEST);
    (0..count.div_ceil(run)).into_par_iter().map(move |i| i * run..count.min((i + 1) * run))
}
