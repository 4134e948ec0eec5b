//! The prover's inner loops for a processor with AVX-512 IFMA, on eight elements at once.
#![allow(unsafe_code, reason = "it picks instructions at run time, and views elements as words")]

mod butterflies;
mod lanes;
mod pairs;

use std::{env, iter, sync::LazyLock};

use lanes::{Factor, elements, product};
pub(super) use pairs::Kept;

use super::products::{Element, LANES};

/// Only a processor that has IFMA, and with it the foundation instructions, gives one.
#[derive(Clone, Copy)]
pub(super) struct Ifma(());

impl Ifma {
    pub(super) fn detect() -> Option<Self> {
        static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx512ifma") && env::var_os("QUORATE_NO_AVX512").is_none()
        });
        IS_AVAILABLE.then_some(Self(()))
    }

    /// Multiplies what it can, and returns the rest. Both slices have one length.
    pub(super) fn multiply_most<'a, F: Element>(
        self,
        values: &'a mut [F],
        factors: &'a [F],
    ) -> (&'a mut [F], &'a [F]) {
        let ((values, rest), (factors, rest_of_factors)) =
            (values.as_chunks_mut(), factors.as_chunks());
        // SAFETY: `self` shows that the processor has IFMA.
        unsafe { multiply(values, factors) };
        (rest, rest_of_factors)
    }
}

#[target_feature(enable = "avx512ifma")]
fn multiply<F: Element>(values: &mut [[F; LANES]], factors: &[[F; LANES]]) {
    for (values, factors) in iter::zip(values, factors) {
        // A product divides by 2^260, and the elements' form asks for 2^256.
        *values = elements(product::<F>(Factor::load(values, 0), Factor::load(factors, 4)));
    }
}
