//! Evaluation on a coset of the rows, and interpolation.
//!
//! The coefficients are read as a table, whose column j is a polynomial Q_j with
//! P(x) = the sum of x^j Q_j(x^width). On the coset, x^width takes only `height` values. The first pass
//! evaluates each Q_j at those, and the second does the sum for the `width` points that share one.
//! So a transform goes through memory twice, whatever its size.

use std::{array, iter};

use quorate_schemes::curves::{bn256::Fr, ff::Field};
use rayon::prelude::*;

use super::{
    butterflies::{Butterflies, Row, butterflies},
    polynomial::powers,
    products::{LANES, multiply, scale},
};

/// The coefficients that one task scales.
const TASK: usize = 1 << 12;

/// Evaluates polynomials at `shift * root^i`. The twiddles include the shift, so a coset costs
/// nothing extra.
pub(super) struct Fft {
    width: usize,
    height: usize,
    first: Box<dyn Butterflies>,
    /// One for each eight values of x^width.
    second: Vec<Box<dyn Butterflies>>,
}

impl Fft {
    /// `root` has the order `size`, which is at least 64.
    pub(super) fn new(size: usize, root: Fr, shift: Fr) -> Self {
        let width = 1 << (size.ilog2() / 2);
        let height = size / width;
        let raise = |base: Fr, exponent: usize| base.pow_vartime([exponent as u64]);
        let roots = |step: usize| {
            let half = powers(Fr::ONE, raise(root, step), size / step / 2);
            Vec::from_iter(half.into_iter().map(|root| [root; LANES]))
        };
        let first = on_cosets(&roots(width), [raise(shift, width); LANES]);
        let (roots, shifts) = (roots(height), powers(shift, root, height));
        let second = shifts.as_chunks().0.par_iter().map(|&shifts| on_cosets(&roots, shifts));
        Self { width, height, first, second: second.collect() }
    }

    pub(super) fn evaluate(&self, coefficients: &[Fr], values: &mut Vec<Fr>) {
        let Self { width, height, .. } = *self;
        values.resize(width * height, Fr::ZERO);

        // Row j of `values` gets the values of Q_j.
        let table = coefficients.as_chunks().0;
        let bands = values.par_chunks_mut(LANES * height).enumerate();
        bands.for_each_init(Vec::new, |rows, (strip, band)| {
            gather(rows, height, |row| table[row * width / LANES + strip]);
            self.first.apply(rows);
            let mut band = band.chunks_exact_mut(height);
            let mut lanes: [_; LANES] = array::from_fn(|_| band.next().unwrap_or_default());
            for (index, row) in rows.iter().enumerate() {
                iter::zip(&mut lanes, row).for_each(|(lane, value)| lane[index] = *value);
            }
        });

        let mut strips = Vec::from_iter(self.second.iter().map(|_| Vec::with_capacity(width)));
        for row in values.chunks_exact_mut(height) {
            iter::zip(&mut strips, row.as_chunks_mut().0)
                .for_each(|(strip, eight)| strip.push(eight));
        }
        strips.into_par_iter().zip(&self.second).for_each_init(
            Vec::new,
            |rows, (strip, second)| {
                gather(rows, width, |row| *strip[row]);
                second.apply(rows);
                iter::zip(strip, rows).for_each(|(place, row)| *place = *row);
            },
        );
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

/// Evaluation at a group of roots of unity, of which `roots` is the first half, times each lane's shift.
fn on_cosets(roots: &[Row], shifts: Row) -> Box<dyn Butterflies> {
    let mut half = roots.len();
    let mut twiddles = vec![shifts; 2 * half - 1];
    multiply(twiddles[half - 1..].as_flattened_mut(), roots.as_flattened());
    // A layer's factors are the squares of the first half of the next one's.
    while half > 1 {
        let (earlier, next) = twiddles.split_at_mut(half - 1);
        half /= 2;
        earlier[half - 1..].copy_from_slice(&next[..half]);
        multiply(earlier[half - 1..].as_flattened_mut(), next.as_flattened());
    }
    butterflies(twiddles)
}

/// Fills `rows` with `count` rows, in the order of their indices' reversed bits.
fn gather(rows: &mut Vec<Row>, count: usize, row: impl Fn(usize) -> Row) {
    rows.clear();
    rows.extend((0..count).map(|index| row(index.reverse_bits() >> (usize::BITS - count.ilog2()))));
}
