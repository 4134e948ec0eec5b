//! Evaluation on a coset of the rows, and interpolation.

use quorate_schemes::curves::{bn256::Fr, ff::Field};
use rayon::prelude::*;

use super::polynomial::powers;

/// Transforms of up to this many values stay in the first cache, and on one thread.
const SMALL: usize = 512;
/// The butterflies in one task of a large layer.
const TASK: usize = 1 << 12;
/// Values are reordered in squares of 2^this a side, so that each cache line is fetched once.
const TILE_BITS: u32 = 3;

/// Evaluates polynomials at `shift * root^i`.
pub(super) struct Fft {
    /// From index m on, the m factors of the layer that joins two transforms of size m. They include
    /// the shift, so a coset costs nothing extra.
    twiddles: Vec<Fr>,
}

impl Fft {
    /// `root` has the order `size`, which is at least 64.
    pub(super) fn new(size: usize, root: Fr, shift: Fr) -> Self {
        let mut layers = vec![powers(shift, root, size / 2)];
        while let [.., above] = &layers[..]
            && above.len() > 1
        {
            let lower_half = above[..above.len() / 2].par_iter().with_min_len(TASK);
            layers.push(lower_half.map(Fr::square).collect());
        }
        layers.push(vec![Fr::ZERO]);
        layers.reverse();
        Self { twiddles: layers.concat() }
    }

    pub(super) fn evaluate(&self, coefficients: &[Fr], values: &mut Vec<Fr>) {
        values.resize(self.twiddles.len(), Fr::ZERO);
        reverse_bits(coefficients, values);
        self.transform(values);
    }

    fn transform(&self, values: &mut [Fr]) {
        if values.len() <= SMALL {
            for half in (0..values.len().ilog2()).map(|layer| 1 << layer) {
                for block in values.chunks_exact_mut(2 * half) {
                    let (low, high) = block.split_at_mut(half);
                    butterflies(low, high, &self.twiddles[half..]);
                }
            }
            return;
        }
        let half = values.len() / 2;
        let (low, high) = values.split_at_mut(half);
        if half <= TASK {
            self.transform(low);
            self.transform(high);
            return butterflies(low, high, &self.twiddles[half..]);
        }
        rayon::join(|| self.transform(low), || self.transform(high));
        let twiddles = self.twiddles[half..2 * half].par_chunks(TASK);
        let tasks = (low.par_chunks_mut(TASK), high.par_chunks_mut(TASK), twiddles);
        tasks.into_par_iter().for_each(|(low, high, twiddles)| butterflies(low, high, twiddles));
    }
}

/// Finds polynomials from their values on the rows.
pub(super) struct InverseFft {
    backwards: Fft,
    over_size: Fr,
}

impl InverseFft {
    pub(super) fn new(size: usize, root: Fr) -> Self {
        let invert = |number: Fr| number.invert().expect("neither a root nor a size is zero");
        let over_size = invert(Fr::from(size as u64));
        Self { backwards: Fft::new(size, invert(root), Fr::ONE), over_size }
    }

    /// Replaces values at the rows by coefficients.
    pub(super) fn interpolate(&self, values: &mut Vec<Fr>) {
        let mut coefficients = Vec::new();
        self.backwards.evaluate(values, &mut coefficients);
        coefficients.par_iter_mut().with_min_len(TASK).for_each(|sum| *sum *= self.over_size);
        *values = coefficients;
    }
}

#[inline]
fn butterflies(low: &mut [Fr], high: &mut [Fr], twiddles: &[Fr]) {
    for ((low, high), twiddle) in low.iter_mut().zip(high).zip(twiddles) {
        let product = *high * twiddle;
        *high = *low - product;
        *low += product;
    }
}

fn reverse_bits(from: &[Fr], to: &mut [Fr]) {
    let reverse = |index: usize, bits: u32| index.reverse_bits().unbounded_shr(usize::BITS - bits);
    let (bits, side) = (from.len().ilog2(), 1 << TILE_BITS);
    let top_shift = bits - TILE_BITS;
    for middle in 0..from.len() >> (2 * TILE_BITS) {
        let source = reverse(middle, bits - 2 * TILE_BITS) << TILE_BITS;
        for top in 0..side {
            let row = &mut to[top << top_shift | middle << TILE_BITS..][..side];
            for (low, value) in row.iter_mut().enumerate() {
                *value =
                    from[reverse(low, TILE_BITS) << top_shift | source | reverse(top, TILE_BITS)];
            }
        }
    }
}
