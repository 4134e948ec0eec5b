//! Conversions between prime fields and integers. Fields here encode little-endian.

use halo2_base::halo2_proofs::halo2curves::ff::{Field, PrimeField};
use num_bigint::{BigInt, BigUint, Sign};

use crate::Fr;

pub(crate) fn modulus<F: PrimeField>() -> BigUint {
    to_integer(&-F::ONE) + 1u8
}

pub(crate) fn to_integer<F: PrimeField>(element: &F) -> BigUint {
    BigUint::from_bytes_le(element.to_repr().as_ref())
}

pub(crate) fn from_integer<F: PrimeField>(integer: &BigUint) -> F {
    let mut digits = integer.iter_u64_digits().rev().map(F::from);
    let top = digits.next().unwrap_or(F::ZERO);
    digits.fold(top, |high, digit| high * F::from(u64::MAX) + high + digit)
}

pub(crate) fn from_signed<F: PrimeField>(integer: &BigInt) -> F {
    let magnitude = from_integer::<F>(integer.magnitude());
    if integer.sign() == Sign::Minus { -magnitude } else { magnitude }
}

pub(crate) fn from_i64<F: PrimeField>(integer: i64) -> F {
    let magnitude = F::from(integer.unsigned_abs());
    if integer < 0 { -magnitude } else { magnitude }
}

/// 2^`exponent`, for an exponent below 256.
pub(crate) fn power_of_two(exponent: u32) -> Fr {
    let mut words = [0; 4];
    words[exponent as usize / 64] = 1 << (exponent % 64);
    Fr::from_raw(words)
}

/// Bits `start` to `start + width` of `integer`.
pub(crate) fn bit_range(integer: &BigUint, start: u32, width: u32) -> Fr {
    from_integer(&((integer >> start) & ((BigUint::from(1u8) << width) - 1u8)))
}

/// The inverse, or 0 for 0: a hint never panics, and the constraints then refuse it.
pub(crate) fn inverse_or_zero<F: Field>(element: F) -> F {
    element.invert().unwrap_or(F::ZERO)
}

/// The non-adjacent form, most significant digit first, starting with 1.
pub(crate) fn signed_digits(mut scalar: u128) -> Vec<i64> {
    let mut digits = Vec::new();
    while scalar > 0 {
        // 3 is written 1 1 where it leads: 1 0 -1 would cost one more doubling.
        let digit = match scalar % 4 {
            3 if scalar > 3 => -1,
            remainder => (remainder % 2) as i64,
        };
        digits.push(digit);
        scalar = scalar / 2 + u128::from(digit < 0);
    }
    digits.reverse();
    digits
}
