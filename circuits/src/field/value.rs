//! Fp and Fp2 outside the circuit, for hints and constants.

use std::{
    array,
    ops::{Add, Mul, Neg, Sub},
};

use halo2_base::halo2_proofs::halo2curves::ff::Field;
use num_bigint::BigUint;

use crate::{Curve, integer::inverse_or_zero};

/// `c0`, or `c0 + c1 i`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Value<C: Curve, const N: usize>(pub(crate) [C::Fq; N]);

impl<C: Curve, const N: usize> Value<C, N> {
    pub(crate) const ZERO: Self = Self([C::Fq::ZERO; N]);

    pub(crate) fn real(c0: C::Fq) -> Self {
        Self(array::from_fn(|part| if part == 0 { c0 } else { C::Fq::ZERO }))
    }

    pub(crate) fn one() -> Self {
        Self::real(C::Fq::ONE)
    }

    pub(crate) fn conjugate(self) -> Self {
        Self(array::from_fn(|part| if part == 0 { self.0[0] } else { -self.0[part] }))
    }

    pub(crate) fn inverse_or_zero(self) -> Self {
        let norm = (self * self.conjugate()).0[0];
        self.conjugate() * Self::real(inverse_or_zero(norm))
    }
}

impl<C: Curve> Value<C, 2> {
    /// ξ.
    pub(crate) fn nonresidue() -> Self {
        Self([C::NONRESIDUE.into(), C::Fq::ONE])
    }
}

impl<C: Curve, const N: usize> Add for Value<C, N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|part| self.0[part] + other.0[part]))
    }
}

impl<C: Curve, const N: usize> Neg for Value<C, N> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.map(Neg::neg))
    }
}

impl<C: Curve, const N: usize> Sub for Value<C, N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<C: Curve, const N: usize> Mul for Value<C, N> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let mut product = Self::ZERO;
        for (i, j, part, sign) in product_terms(N) {
            let term = self.0[i] * other.0[j];
            product.0[part] += if sign < 0 { -term } else { term };
        }
        product
    }
}

/// Schoolbook multiplication modulo `i^n + 1`: left part, right part, resulting part and sign.
pub(super) fn product_terms(n: usize) -> impl Iterator<Item = (usize, usize, usize, i64)> {
    let term = move |i, j| (i, j, (i + j) % n, if i + j < n { 1 } else { -1 });
    (0..n).flat_map(move |i| (0..n).map(move |j| term(i, j)))
}

/// `base` to a positive `exponent`.
pub(crate) fn power<T: Copy + Mul<Output = T>>(base: T, exponent: &BigUint) -> T {
    (0..exponent.bits() - 1).rev().fold(base, |result, bit| {
        if exponent.bit(bit) { result * result * base } else { result * result }
    })
}
