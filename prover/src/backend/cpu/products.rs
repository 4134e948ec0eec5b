//! Products of whole slices, which is where the prover spends its time. A processor with AVX-512
//! IFMA takes eight at once.

use std::iter;

use quorate_schemes::curves::{
    bn256::{Fq, Fr},
    ff::Field,
};

/// So many elements are worked on side by side.
pub(super) const LANES: usize = 8;

/// The fields of BN254: four words in Montgomery form, below a modulus of 254 bits.
pub(super) trait Element: Field {
    #[allow(dead_code, reason = "only a build with IFMA reads it")]
    const MODULUS: [u64; 4];
}

impl Element for Fr {
    const MODULUS: [u64; 4] = [
        0x43e1_f593_f000_0001,
        0x2833_e848_79b9_7091,
        0xb850_45b6_8181_585d,
        0x3064_4e72_e131_a029,
    ];
}

impl Element for Fq {
    const MODULUS: [u64; 4] = [
        0x3c20_8c16_d87c_fd47,
        0x9781_6a91_6871_ca8d,
        0xb850_45b6_8181_585d,
        0x3064_4e72_e131_a029,
    ];
}

pub(crate) fn uses_ifma() -> bool {
    #[cfg(all(feature = "asm", target_arch = "x86_64"))]
    return super::ifma::Ifma::detect().is_some();
    #[cfg(not(all(feature = "asm", target_arch = "x86_64")))]
    false
}

/// Multiplies each value by the factor at its index.
pub(super) fn multiply<F: Element>(values: &mut [F], factors: &[F]) {
    let factors = &factors[..values.len()];
    #[cfg(all(feature = "asm", target_arch = "x86_64"))]
    let (values, factors) = match super::ifma::Ifma::detect() {
        Some(ifma) => ifma.multiply_most(values, factors),
        None => (values, factors),
    };
    iter::zip(values, factors).for_each(|(value, factor)| *value *= factor);
}

/// Multiplies every value by one factor.
pub(super) fn scale<F: Element>(values: &mut [F], factor: F) {
    let factors = [factor; 32];
    values.chunks_mut(factors.len()).for_each(|values| multiply(values, &factors));
}
