//! Checks many claims with one random combination of them, and finds those that are wrong.
//!
//! Each check draws fresh 128-bit factors, which keep wrong claims from cancelling.

use std::ops::Range;

use halo2curves_axiom::{ff::PrimeField, group::Curve};
use rand::{Rng, rngs::OsRng};
use rayon::prelude::*;

use crate::Point;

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

/// The sum of each point times its factor. There is at least one.
pub(crate) fn weighted_sum<P: Point>(points: &[P], factors: &[u128]) -> P {
    let factors = Vec::from_iter(factors.iter().copied().map(P::Scalar::from_u128));
    P::combination(points, &factors).to_affine()
}

/// The same random combination of the left points and of the right ones. There is at least one pair.
pub(crate) fn combine<L: Point, R: Point>(pairs: impl Iterator<Item = (L, R)>) -> (L, R) {
    let (lefts, rights): (Vec<L>, Vec<R>) = pairs.unzip();
    let factors = Vec::from_iter(lefts.iter().map(|_| random_factor()));
    (weighted_sum(&lefts, &factors), weighted_sum(&rights, &factors))
}

/// Cuts `count` pairings into runs that share a Miller loop: long ones, unless threads would idle.
pub(crate) fn miller_loops(count: usize) -> impl ParallelIterator<Item = Range<usize>> {
    /// Longer runs save next to nothing more.
    const LONGEST: usize = 32;
    let run = count.div_ceil(rayon::current_num_threads()).clamp(1, LONGEST);
    (0..count.div_ceil(run)).into_par_iter().map(move |i| i * run..count.min((i + 1) * run))
}
