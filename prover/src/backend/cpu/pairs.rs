//! Additions of many pairs of points. In affine coordinates they share one inversion, which leaves
//! six multiplications for each.
//!
//! Each loop here does one kind of step for a whole batch. That lets the processor overlap the
//! steps, and the fetches from memory, which it does not do across whole additions.

use std::iter;

use quorate_schemes::curves::{
    bn256::{Fq, G1Affine},
    ff::{BatchInvert, Field},
};

use super::products::multiply;

/// So many pairs stay in the first cache.
const RUN: usize = 64;

/// Keeps its memory from one batch to the next.
#[derive(Default)]
pub(super) struct Adder {
    #[cfg(all(feature = "asm", target_arch = "x86_64"))]
    kept: Vec<super::ifma::Kept>,
    /// For each pair, the difference of its x.
    gaps: Vec<Fq>,
    /// For each pair, the product of the earlier gaps, then its own gap's inverse, then its slope.
    slopes: Vec<Fq>,
}

impl Adder {
    /// Adds the second point of each pair to the first. It does nothing, and says so, if some pair
    /// shares an x. No point may be in two pairs.
    pub(super) fn add(&mut self, points: &mut [G1Affine], pairs: &[[u32; 2]]) -> bool {
        #[cfg(all(feature = "asm", target_arch = "x86_64"))]
        if let Some(ifma) = super::ifma::Ifma::detect() {
            return ifma.add_pairs(points, pairs, &mut self.kept);
        }
        let Self { gaps, slopes, .. } = self;
        gaps.clear();
        gaps.extend(
            pairs.iter().map(|&[p, q]| Fq::sub(&points[q as usize].x, &points[p as usize].x)),
        );
        if !invert_all(gaps, slopes) {
            return false;
        }

        let mut scratch = [Fq::ZERO; RUN];
        for (pairs, slopes) in pairs.chunks(RUN).zip(slopes.chunks_mut(RUN)) {
            let scratch = &mut scratch[..pairs.len()];
            for (rise, &[p, q]) in iter::zip(&mut *scratch, pairs) {
                *rise = Fq::sub(&points[q as usize].y, &points[p as usize].y);
            }
            multiply(slopes, scratch);
            scratch.copy_from_slice(slopes);
            multiply(scratch, slopes);
            for (value, &[p, q]) in iter::zip(&mut *scratch, pairs) {
                let x = Fq::sub(value, &points[p as usize].x) - points[q as usize].x;
                *value = Fq::sub(&points[p as usize].x, &x);
                points[p as usize].x = x;
            }
            multiply(scratch, slopes);
            for (drop, &[p, _]) in iter::zip(&*scratch, pairs) {
                points[p as usize].y = Fq::sub(drop, &points[p as usize].y);
            }
        }
        true
    }
}

/// Montgomery's trick, on several chains at once so that no multiplication waits for the last. It
/// says whether no number was zero.
fn invert_all(numbers: &[Fq], inverses: &mut Vec<Fq>) -> bool {
    const CHAINS: usize = 16;
    // Each entry is first the product of the earlier numbers of its chain.
    let mut running = [Fq::ONE; CHAINS];
    inverses.clear();
    for numbers in numbers.chunks(CHAINS) {
        inverses.extend_from_slice(&running[..numbers.len()]);
        multiply(&mut running[..numbers.len()], numbers);
    }
    if running.contains(&Fq::ZERO) {
        return false;
    }
    running.iter_mut().batch_invert();
    for (inverses, numbers) in inverses.chunks_mut(CHAINS).zip(numbers.chunks(CHAINS)).rev() {
        multiply(inverses, &running);
        multiply(&mut running[..numbers.len()], numbers);
    }
    true
}
