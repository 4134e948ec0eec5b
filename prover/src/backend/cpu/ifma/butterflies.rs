//! Eight transforms side by side. Values stay in limbs, unreduced, from the first layer to the last.

use std::{cell::RefCell, iter};

use quorate_schemes::curves::bn256::Fr;

use super::{
    Ifma,
    lanes::{Factor, Sum, elements, modulus, product, shrink},
};
use crate::backend::cpu::butterflies::{Butterflies, Row};

thread_local! {
    static LIMBS: RefCell<Vec<Sum>> = const { RefCell::new(Vec::new()) };
}

/// Each times 16, since a product divides by 2^260 and the elements' form asks for 2^256.
struct Twiddles(Vec<Factor>);

impl Ifma {
    pub(in crate::backend::cpu) fn butterflies(self, twiddles: &[Row]) -> Box<dyn Butterflies> {
        // SAFETY: `self` shows that the processor has IFMA.
        Box::new(unsafe { Twiddles::new(twiddles) })
    }
}

impl Butterflies for Twiddles {
    fn apply(&self, rows: &mut [Row]) {
        // SAFETY: twiddles are made only where the processor has IFMA.
        LIMBS.with_borrow_mut(|limbs| unsafe { self.transform(rows, limbs) });
    }
}

impl Twiddles {
    #[target_feature(enable = "avx512ifma")]
    fn new(twiddles: &[Row]) -> Self {
        let times_16 = |row| Sum::load(row).doubled().doubled().doubled().doubled();
        Self(twiddles.iter().map(|row| shrink::<Fr>(times_16(row)).carried()).collect())
    }

    /// Twiddles are below twice the modulus, and so are their products with values below 42 times it.
    /// Each layer adds at most that to a value, and there are at most 14.
    #[target_feature(enable = "avx512ifma")]
    fn transform(&self, rows: &mut [Row], values: &mut Vec<Sum>) {
        values.clear();
        for row in &*rows {
            values.push(Sum::load(row));
        }
        for half in (0..rows.len().ilog2()).map(|layer| 1 << layer) {
            for block in values.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for ((low, high), &twiddle) in iter::zip(low, high).zip(&self.0[half - 1..]) {
                    let turned = product::<Fr>(high.carried(), twiddle);
                    *high = low.plus(modulus::<Fr>().doubled()).minus(turned);
                    *low = low.plus(turned);
                }
            }
        }
        for (row, &value) in iter::zip(rows, &*values) {
            *row = elements(shrink::<Fr>(value));
        }
    }
}
