//! Arithmetic on eight numbers at once, each in five limbs of 52 bits. That leaves room for 84 times
//! the modulus, so sums need no reduction.

use std::{arch::x86_64::*, array, mem};

use crate::backend::cpu::products::{Element, LANES};

const LIMB_MASK: u64 = (1 << 52) - 1;

/// One word, or one limb, of each of eight numbers.
type Lanes = __m512i;

/// Numbers from 0 to 2^260 that a product can take: the low 52 bits of the limbs are their digits.
#[derive(Clone, Copy)]
pub(super) struct Factor([Lanes; 5]);

/// Numbers whose limbs are signed, and have not passed their carries on.
#[derive(Clone, Copy)]
pub(super) struct Sum([Lanes; 5]);

impl Factor {
    /// The elements' Montgomery forms, times 2^`shift`.
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn load<F: Element>(elements: &[F; LANES], shift: u64) -> Self {
        const { assert!(size_of::<[F; LANES]>() == size_of::<[Lanes; 4]>()) };
        // SAFETY: an element is four words and nothing else.
        Self(limbs(by_word(unsafe { mem::transmute_copy(elements) }), shift))
    }
}

impl Sum {
    /// The elements' Montgomery forms.
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn load<F: Element>(elements: &[F; LANES]) -> Self {
        Self(digits(Factor::load(elements, 0).0))
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn plus(self, other: Self) -> Self {
        Self(array::from_fn(|i| _mm512_add_epi64(self.0[i], other.0[i])))
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn minus(self, other: Self) -> Self {
        Self(array::from_fn(|i| _mm512_sub_epi64(self.0[i], other.0[i])))
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn doubled(self) -> Self {
        self.plus(self)
    }

    /// The numbers must be from 0 to 2^260.
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn carried(self) -> Factor {
        let Self(mut limbs) = self;
        for i in 0..4 {
            limbs[i + 1] = _mm512_add_epi64(limbs[i + 1], _mm512_srai_epi64::<52>(limbs[i]));
        }
        Factor(limbs)
    }
}

/// Added to a difference, it keeps that from being negative.
#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn modulus<F: Element>() -> Sum {
    let [w0, w1, w2, w3] = F::MODULUS;
    Sum(digits(limbs([splat(w0), splat(w1), splat(w2), splat(w3)], 0)))
}

/// Montgomery's `a b / 2^260`. It exceeds that fraction by less than the modulus, so it is below twice
/// the modulus if either factor is below the modulus, or if both are below 9 times it.
#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn product<F: Element>(Factor(a): Factor, Factor(b): Factor) -> Sum {
    let (zero, inverse) = (splat(0), splat(const { negated_inverse(F::MODULUS[0]) }));
    let mut sum = [zero; 10];
    for (place, &limb) in b.iter().enumerate() {
        add_product(&mut sum[place..], &a, limb);
    }
    for place in 0..5 {
        let clearing = _mm512_madd52lo_epu64(zero, sum[place], inverse);
        add_product(&mut sum[place..], &modulus::<F>().0, clearing);
        sum[place + 1] = _mm512_add_epi64(sum[place + 1], _mm512_srli_epi64::<52>(sum[place]));
    }
    Sum([sum[5], sum[6], sum[7], sum[8], sum[9]])
}

/// Takes numbers from 0 to 64 times the modulus to below twice the modulus.
#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn shrink<F: Element>(numbers: Sum) -> Sum {
    // The top limb gives the quotient, or one less.
    let reciprocal = splat(const { (1 << 52) / ((F::MODULUS[3] >> 16) + 1) });
    let quotient = _mm512_madd52hi_epu64(splat(0), numbers.carried().0[4], reciprocal);
    let mut multiple = [splat(0); 6];
    add_product(&mut multiple, &modulus::<F>().0, quotient);
    numbers.minus(Sum(array::from_fn(|i| multiple[i])))
}

/// The elements with these Montgomery forms, which must be from 0 to twice the modulus.
#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn elements<F: Element>(numbers: Sum) -> [F; LANES] {
    let (Factor(kept), Factor(less)) = (numbers.carried(), numbers.minus(modulus::<F>()).carried());
    let in_debt = _mm512_cmplt_epi64_mask(less[4], splat(0));
    let reduced = digits(array::from_fn(|i| _mm512_mask_blend_epi64(in_debt, less[i], kept[i])));
    // SAFETY: an element is four words and nothing else.
    unsafe { mem::transmute_copy(&by_element(words(reduced))) }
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

/// The multiplier reads only the low 52 bits of each operand.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn add_product(sum: &mut [Lanes], limbs: &[Lanes; 5], factor: Lanes) {
    for (i, &limb) in limbs.iter().enumerate() {
        sum[i] = _mm512_madd52lo_epu64(sum[i], limb, factor);
        sum[i + 1] = _mm512_madd52hi_epu64(sum[i + 1], limb, factor);
    }
}

#[inline]
#[target_feature(enable = "avx512ifma")]
fn digits(limbs: [Lanes; 5]) -> [Lanes; 5] {
    array::from_fn(|i| _mm512_and_si512(limbs[i], splat(LIMB_MASK)))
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
