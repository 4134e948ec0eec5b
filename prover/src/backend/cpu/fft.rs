//! Evaluation on a coset of the rows, and interpolation.

use std::{array, iter};

use quorate_schemes::curves::{bn256::Fr, ff::Field};
use rayon::prelude::*;

use super::{
    polynomial::powers,
    products::{multiply, scale},
};

/// The least size. A transform of so many values stays in the first cache.
const SMALL: usize = 256;
/// The butterflies in one task of a large layer.
const TASK: usize = 1 << 12;
/// Values are reordered in squares of 2^this a side, so that each cache line is fetched once.
const TILE_BITS: u32 = 3;

/// Evaluates polynomials at `shift * root^i`.
pub(super) struct Fft {
    /// From index m on, the m factors of the layer that joins two transforms of size m. They include
    /// the shift, so a coset costs nothing extra.
    twiddles: Vec<Fr>,
    /// For each layer of a small transform, the factor of each of its butterflies.
    repeated: Vec<[Fr; SMALL / 2]>,
}

impl Fft {
    /// `root` has the order `size`, which is at least 256.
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
        let repeat = |layer: &Vec<Fr>| array::from_fn(|i| layer[i % layer.len()]);
        let repeated = layers[1..=SMALL.ilog2() as usize].iter().map(repeat).collect();
        Self { twiddles: layers.concat(), repeated }
    }

    pub(super) fn evaluate(&self, coefficients: &[Fr], values: &mut Vec<Fr>) {
        values.resize(self.twiddles.len(), Fr::ZERO);
        reverse_bits(coefficients, values);
        self.transform(values);
    }

    fn transform(&self, values: &mut [Fr]) {
        if values.len() == SMALL {
            return self.transform_small(values);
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

    /// The first layers' blocks are too short to multiply one by one, so they are gathered.
    fn transform_small(&self, values: &mut [Fr]) {
        let mut products = [Fr::ZERO; SMALL / 2];
        for (layer, twiddles) in self.repeated.iter().enumerate() {
            let half = 1 << layer;
            let low = |butterfly: usize| butterfly + (butterfly & !(half - 1));
            for (butterfly, product) in products.iter_mut().enumerate() {
                *product = values[low(butterfly) + half];
            }
            multiply(&mut products, twiddles);
            for (butterfly, product) in products.iter().enumerate() {
                let low = low(butterfly);
                values[low + half] = Fr::sub(&values[low], product);
                values[low] = Fr::add(&values[low], product);
            }
        }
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
        coefficients.par_chunks_mut(TASK).for_each(|sums| scale(sums, self.over_size));
        *values = coefficients;
    }
}

/// The processor overlaps a run of multiplications far better than it does whole butterflies.
#[inline]
fn butterflies(low: &mut [Fr], high: &mut [Fr], twiddles: &[Fr]) {
    const RUN: usize = 64;
    for ((low, high), twiddles) in
        low.chunks_mut(RUN).zip(high.chunks_mut(RUN)).zip(twiddles.chunks(RUN))
    {
        multiply(high, twiddles);
        for (low, high) in iter::zip(low, high) {
            (*low, *high) = (Fr::add(low, high), Fr::sub(low, high));
        }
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
