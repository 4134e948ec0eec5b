//! Multi-scalar multiplication by Pippenger's buckets, shaped for the columns of a circuit: most
//! scalars are small, or the same as their neighbour.

use std::iter;

use quorate_schemes::curves::{
    bn256::{Fr, G1, G1Affine},
    group::Group,
};
use rayon::prelude::*;

use super::affine::{Pick, sum_groups};

/// Scalars of up to so many bits share their windows.
const CLASSES: [u32; 3] = [64, 128, 256];
const MAX_WINDOW_BITS: u32 = 20;
/// Up to so many buckets are weighed by a running sum.
const FEW_BUCKETS: usize = 128;
/// The scalars that one task prepares.
const TASK: usize = 1 << 13;

/// A scalar of the least magnitude, and which point it multiplies.
#[derive(Clone, Copy)]
struct Term {
    magnitude: [u64; 4],
    pick: Pick,
}

/// The sum of each scalar times its base. No base may be infinity.
pub(super) fn msm(scalars: &[Fr], bases: &[G1Affine]) -> G1 {
    // Equal neighbours cost one addition, not one for each window.
    let tasks = scalars.par_chunks(TASK).zip(bases.par_chunks(TASK));
    let merged: Vec<_> = tasks.map(|(scalars, bases)| merge_runs(scalars, bases)).collect();

    let mut points = Vec::with_capacity(merged.iter().map(|(_, sums)| sums.len()).sum());
    let mut classes = CLASSES.map(|_| (0, Vec::new()));
    for (labels, sums) in merged {
        for (index, (magnitude, negated)) in (points.len()..).zip(labels) {
            let bits = bit_length(&magnitude);
            let (most, terms) = &mut classes[CLASSES.partition_point(|&limit| limit < bits)];
            *most = bits.max(*most);
            terms.push(Term { magnitude, pick: Pick::new(index).negated_if(negated) });
        }
        points.extend(sums);
    }
    classes.par_iter().map(|(bits, terms)| by_windows(*bits, terms, &points)).sum()
}

/// For each run of one scalar other than zero: its magnitude and sign, and the sum of its bases.
fn merge_runs(scalars: &[Fr], bases: &[G1Affine]) -> (Vec<([u64; 4], bool)>, Vec<G1Affine>) {
    let (mut runs, mut picks, mut start) = (Vec::new(), Vec::new(), 0);
    for run in scalars.chunk_by(|a, b| a == b) {
        let plain = <[u64; 4]>::from(run[0]);
        if plain != [0; 4] {
            // The top of a scalar tells a small negative number.
            let negated = plain[3] >> 61 != 0;
            runs.push(((if negated { (-run[0]).into() } else { plain }, negated), run.len()));
            picks.extend((start..start + run.len()).map(Pick::new));
        }
        start += run.len();
    }
    let (numbers, sums) = sum_groups(bases, &picks, runs.iter().map(|run| run.1));
    (numbers.iter().map(|&number| runs[number as usize].0).collect(), sums)
}

fn by_windows(bits: u32, terms: &[Term], points: &[G1Affine]) -> G1 {
    if terms.is_empty() {
        return G1::identity();
    }
    // Signed digits carry into one more bit. A bucket costs a little more than a term.
    let windows = |width: u32| (bits + 1).div_ceil(width);
    let cost = |&width: &u32| windows(width) as usize * (4 * terms.len() + (3 << width));
    let width = (2..=MAX_WINDOW_BITS).min_by_key(cost).unwrap_or(MAX_WINDOW_BITS);

    let window = |window: u32| {
        let entry = |term: &Term| {
            let digit = signed_digit(&term.magnitude, window * width, width);
            (digit.unsigned_abs(), term.pick.negated_if(digit < 0))
        };
        weigh(&Vec::from_iter(terms.iter().map(entry)), points, 1 << (width - 1))
    };
    let sums: Vec<G1> = (0..windows(width)).into_par_iter().with_max_len(1).map(window).collect();
    sums.iter().rev().fold(G1::identity(), |total, sum| shift(total, width) + sum)
}

/// The sum of each picked point times its weight, which is at most `heaviest`.
fn weigh(entries: &[(u32, Pick)], points: &[G1Affine], heaviest: usize) -> G1 {
    let (weights, buckets) = fill_buckets(entries, points, heaviest);
    if heaviest <= FEW_BUCKETS {
        let mut filled = iter::zip(weights, buckets).rev().peekable();
        let (mut running, mut total) = (G1::identity(), G1::identity());
        for weight in (1..=heaviest as u32).rev() {
            if let Some((_, bucket)) = filled.next_if(|bucket| bucket.0 == weight) {
                running += bucket;
            }
            total += running;
        }
        return total;
    }
    // Weighing the buckets is the same task again, once for each half of their weights' bits.
    let low_bits = heaviest.ilog2() / 2;
    let half = |part: &dyn Fn(u32) -> u32, heaviest: usize| {
        let entry = |(index, &weight)| (part(weight), Pick::new(index));
        weigh(&Vec::from_iter(weights.iter().enumerate().map(entry)), &buckets, heaviest)
    };
    let low = half(&|weight| weight % (1 << low_bits), 1 << low_bits);
    shift(half(&|weight| weight >> low_bits, heaviest >> low_bits), low_bits) + low
}

/// The weights other than zero that occur, in order, and the sum of the points of each.
fn fill_buckets(
    entries: &[(u32, Pick)],
    points: &[G1Affine],
    heaviest: usize,
) -> (Vec<u32>, Vec<G1Affine>) {
    // A counting sort. In the end, `ends[weight]` is where that weight's picks end.
    let mut ends = vec![0u32; heaviest + 2];
    entries.iter().for_each(|&(weight, _)| ends[weight as usize + 1] += 1);
    (1..ends.len()).for_each(|weight| ends[weight] += ends[weight - 1]);
    let mut sorted = vec![Pick::default(); entries.len()];
    for &(weight, pick) in entries {
        sorted[ends[weight as usize] as usize] = pick;
        ends[weight as usize] += 1;
    }

    let lengths = ends[..=heaviest].windows(2).map(|pair| (pair[1] - pair[0]) as usize);
    sum_groups(points, &sorted[ends[0] as usize..], iter::once(0).chain(lengths))
}

/// Booth's recoding: the window's bits, less twice its top bit, plus the bit below it.
#[inline]
fn signed_digit(magnitude: &[u64; 4], start: u32, width: u32) -> i32 {
    let word = |index: u32| magnitude.get(index as usize).map_or(0, |&word| u128::from(word));
    let with_bit_below = match start.checked_sub(1) {
        None => word(0) << 1,
        Some(from) => (word(from / 64 + 1) << 64 | word(from / 64)) >> (from % 64),
    };
    let bits = with_bit_below as i32 & ((2 << width) - 1);
    ((bits + 1) >> 1) - (bits & 1 << width)
}

fn bit_length(magnitude: &[u64; 4]) -> u32 {
    let top = magnitude.iter().rposition(|&word| word != 0);
    top.map_or(0, |top| 64 * top as u32 + magnitude[top].ilog2() + 1)
}

fn shift(point: G1, bits: u32) -> G1 {
    (0..bits).fold(point, |point, _| point.double())
}
