//! Eight Montgomery products at once, in five limbs of 52 bits.
#![allow(unsafe_code, reason = "it picks instructions at run time, and views elements as words")]

use std::{arch::x86_64::*, env, iter, mem, sync::LazyLock};

use super::products::Element;

const LANES: usize = 8;
const LIMB_MASK: u64 = (1 << 52) - 1;

/// One word, or one limb, of each of eight elements.
type Lanes = __m512i;

pub(super) static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
    is_x86_feature_detected!("avx512ifma") && env::var_os("QUORATE_NO_AVX512").is_none()
});

/// Multiplies what it can, and returns the rest. Both slices have one length.
pub(super) fn multiply_most<'a, F: Element>(
    values: &'a mut [F],
    factors: &'a [F],
) -> (&'a mut [F], &'a [F]) {
    if !*IS_AVAILABLE {
        return (values, factors);
    }
    let ((values, rest), (factors, rest_of_factors)) =
        (values.as_chunks_mut(), factors.as_chunks());
    // SAFETY: the processor has IFMA, and with it the foundation instructions.
    unsafe { multiply_all(values, factors) };
    (rest, rest_of_factors)
}

#[target_feature(enable = "avx512ifma")]
fn multiply_all<F: Element>(values: &mut [[F; LANES]], factors: &[[F; LANES]]) {
    const { assert!(size_of::<[F; LANES]>() == size_of::<[Lanes; 4]>()) };
    let [w0, w1, w2, w3] = F::MODULUS;
    let modulus = limbs([splat(w0), splat(w1), splat(w2), splat(w3)], 0);
    let inverse = splat(const { negated_inverse(F::MODULUS[0]) });
    for (values, factors) in iter::zip(values, factors) {
        // SAFETY: an element is four words and nothing else, and the products are reduced.
        let [a, b] = unsafe { [mem::transmute_copy(values), mem::transmute_copy(factors)] };
        // The limbs divide by 2^260, and the elements' form asks for 2^256.
        let product = montgomery(limbs(by_word(a), 0), limbs(by_word(b), 4), modulus, inverse);
        *values = unsafe { mem::transmute_copy(&by_element(words(reduce(product, modulus)))) };
    }
}

/// -1 / `odd` modulo 2^64. Each of Newton's steps doubles the bits that are right.
const fn negated_inverse(odd: u64) -> u64 {
    let (mut inverse, mut bits) = (1u64, 1);
    while bits < 64 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
        bits *= 2;
    }
    inverse.wrapping_neg()
}

/// `a b / 2^260`, below twice the modulus, with its carries not yet passed on. The multiplier reads
/// only the low 52 bits of each operand.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn montgomery(a: [Lanes; 5], b: [Lanes; 5], modulus: [Lanes; 5], inverse: Lanes) -> [Lanes; 5] {
    let zero = splat(0);
    let mut sum = [zero; 10];
    let add_product = |sum: &mut [Lanes; 10], place: usize, limbs: &[Lanes; 5], factor: Lanes| {
        for (i, &limb) in limbs.iter().enumerate() {
            sum[place + i] = _mm512_madd52lo_epu64(sum[place + i], limb, factor);
            sum[place + i + 1] = _mm512_madd52hi_epu64(sum[place + i + 1], limb, factor);
        }
    };
    for (place, &limb) in b.iter().enumerate() {
        add_product(&mut sum, place, &a, limb);
    }
    for place in 0..5 {
        let clearing = _mm512_madd52lo_epu64(zero, sum[place], inverse);
        add_product(&mut sum, place, &modulus, clearing);
        sum[place + 1] = _mm512_add_epi64(sum[place + 1], _mm512_srli_epi64::<52>(sum[place]));
    }
    [sum[5], sum[6], sum[7], sum[8], sum[9]]
}

/// Passes the carries on, and takes the modulus off where that leaves no debt.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn reduce(mut kept: [Lanes; 5], modulus: [Lanes; 5]) -> [Lanes; 5] {
    let (mask, mut less) = (splat(LIMB_MASK), kept);
    for i in 0..5 {
        less[i] = _mm512_sub_epi64(kept[i], _mm512_and_si512(modulus[i], mask));
    }
    for i in 0..4 {
        kept[i + 1] = _mm512_add_epi64(kept[i + 1], _mm512_srai_epi64::<52>(kept[i]));
        less[i + 1] = _mm512_add_epi64(less[i + 1], _mm512_srai_epi64::<52>(less[i]));
    }
    let in_debt = _mm512_cmplt_epi64_mask(less[4], splat(0));
    for i in 0..5 {
        kept[i] = _mm512_and_si512(_mm512_mask_blend_epi64(in_debt, less[i], kept[i]), mask);
    }
    kept
}

/// The limbs of the number times 2^`shift`. Their bits from 52 on mean nothing.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn limbs([w0, w1, w2, w3]: [Lanes; 4], shift: u64) -> [Lanes; 5] {
    [
        _mm512_sllv_epi64(w0, splat(shift)),
        join(w0, 52 - shift, w1, 12 + shift),
        join(w1, 40 - shift, w2, 24 + shift),
        join(w2, 28 - shift, w3, 36 + shift),
        _mm512_srlv_epi64(w3, splat(16 - shift)),
    ]
}

#[inline]
#[target_feature(enable = "avx512ifma")]
fn words([l0, l1, l2, l3, l4]: [Lanes; 5]) -> [Lanes; 4] {
    [join(l0, 0, l1, 52), join(l1, 12, l2, 40), join(l2, 24, l3, 28), join(l3, 36, l4, 16)]
}

/// `low >> down | high << up`
#[inline]
#[target_feature(enable = "avx512ifma")]
fn join(low: Lanes, down: u64, high: Lanes, up: u64) -> Lanes {
    _mm512_or_si512(_mm512_srlv_epi64(low, splat(down)), _mm512_sllv_epi64(high, splat(up)))
}

/// From eight elements in a row to their first words, their second words, and so on.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn by_word([a, b, c, d]: [Lanes; 4]) -> [Lanes; 4] {
    let evens = _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14);
    let unzip = |x, y| pick_twice(x, y, evens, 1);
    let ([even_ab, odd_ab], [even_cd, odd_cd]) = (unzip(a, b), unzip(c, d));
    let ([w0, w2], [w1, w3]) = (unzip(even_ab, even_cd), unzip(odd_ab, odd_cd));
    [w0, w1, w2, w3]
}

#[inline]
#[target_feature(enable = "avx512ifma")]
fn by_element([w0, w1, w2, w3]: [Lanes; 4]) -> [Lanes; 4] {
    let first_halves = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
    let zip = |x, y| pick_twice(x, y, first_halves, 4);
    let ([even_ab, even_cd], [odd_ab, odd_cd]) = (zip(w0, w2), zip(w1, w3));
    let ([a, b], [c, d]) = (zip(even_ab, odd_ab), zip(even_cd, odd_cd));
    [a, b, c, d]
}

/// Of the sixteen lanes of `x` and `y`, those at `indices`, and those `step` further on.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn pick_twice(x: Lanes, y: Lanes, indices: Lanes, step: u64) -> [Lanes; 2] {
    let further = _mm512_add_epi64(indices, splat(step));
    [_mm512_permutex2var_epi64(x, indices, y), _mm512_permutex2var_epi64(x, further, y)]
}

#[inline]
#[target_feature(enable = "avx512ifma")]
fn splat(word: u64) -> Lanes {
    _mm512_set1_epi64(word as i64)
}
