//! Fp12 as polynomials of degree five over Fp2, modulo `w⁶ = ξ`.
//!
//! A product costs one reduction for each of its twelve coordinates. Coefficients that are the
//! constant zero cost nothing, which makes lines and elements of Fp6 cheap.

use std::{array, ops::Mul};

use super::{Fp2, Linear, Sum, Value, power};
use crate::{Curve, Trace, integer::modulus};

/// The coefficients of 1, w, ..., w⁵, outside the circuit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Value12<C: Curve>(pub(crate) [Value<C, 2>; 6]);

/// γ = ξ^((p - 1) / 6), by which the Frobenius map multiplies w, to the powers 0 to 5.
pub(crate) fn frobenius_factors<C: Curve>() -> [Value<C, 2>; 6] {
    let gamma = power(Value::nonresidue(), &(modulus::<C::Fq>() / 6u8));
    array::from_fn(|k| (0..k).fold(Value::one(), |factor, _| factor * gamma))
}

impl<C: Curve> Value12<C> {
    pub(crate) fn from_fp2(value: Value<C, 2>) -> Self {
        Self(array::from_fn(|k| if k == 0 { value } else { Value::ZERO }))
    }

    /// The p-th power.
    pub(crate) fn frobenius(self) -> Self {
        let factors = frobenius_factors();
        Self(array::from_fn(|k| self.0[k].conjugate() * factors[k]))
    }

    /// The product of the other eleven conjugates, over the norm.
    pub(crate) fn inverse_or_zero(self) -> Self {
        let others = (1..11).fold(self.frobenius(), |product, _| (product * self).frobenius());
        others * Self::from_fp2((others * self).0[0].inverse_or_zero())
    }
}

impl<C: Curve> Mul for Value12<C> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let mut wide = [Value::ZERO; 12];
        for (i, &left) in self.0.iter().enumerate() {
            for (j, &right) in other.0.iter().enumerate() {
                wide[i + j] = wide[i + j] + left * right;
            }
        }
        let nonresidue = Value::nonresidue();
        Self(array::from_fn(|k| wide[k] + nonresidue * wide[k + 6]))
    }
}

/// The coefficients of 1, w, ..., w⁵.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fp12<C: Curve>(pub(crate) [Fp2<C>; 6]);

/// An element with ξ times its coefficients at hand, ready to be multiplied by any number of times.
pub(crate) struct Factor<C: Curve> {
    plain: Fp12<C>,
    /// From w to w⁵: the constant coefficient never wraps.
    wrapped: [Linear<C, 2>; 5],
}

impl<C: Curve> Fp12<C> {
    pub(crate) fn one() -> Self {
        Self(array::from_fn(|k| if k == 0 { Fp2::one() } else { Fp2::ZERO }))
    }

    /// A witness: the hint `name`.
    pub(crate) fn load(t: &mut Trace, name: &'static str, value: Value12<C>) -> Self {
        Self(t.hint(name, value).0.map(|coefficient| Fp2::load(t, "coefficient", coefficient)))
    }

    /// A witness in Fp6, the polynomials in w². The odd coefficients are constants, not witnesses.
    pub(crate) fn load_in_fp6(t: &mut Trace, name: &'static str, value: Value12<C>) -> Self {
        let value = t.hint(name, value).0;
        Self(array::from_fn(|k| {
            if k % 2 == 0 { Fp2::load(t, "coefficient", value[k]) } else { Fp2::ZERO }
        }))
    }

    pub(crate) fn value(&self) -> Value12<C> {
        Value12(self.0.map(|coefficient| coefficient.value()))
    }

    pub(crate) fn factor(self, t: &mut Trace) -> Factor<C> {
        Factor { plain: self, wrapped: array::from_fn(|k| self.0[k + 1].times_nonresidue(t)) }
    }

    pub(crate) fn multiply(&self, t: &mut Trace, factor: &Factor<C>) -> Self {
        Self(self.product(factor).map(|sum| sum.reduce(t)))
    }

    /// Constrains `self * factor` to be one.
    pub(crate) fn assert_inverse(&self, t: &mut Trace, factor: &Factor<C>) {
        for (sum, expected) in self.product(factor).into_iter().zip(Self::one().0) {
            (sum - expected).assert_zero(t);
        }
    }

    /// The terms i j and j i are written alike, so that they merge into one row.
    pub(crate) fn square(&self, t: &mut Trace) -> Self {
        let wrapped = [3, 4, 5].map(|k| self.0[k].times_nonresidue(t));
        let sums = convolve(|i, j| {
            if i + j < 6 {
                self.0[i] * self.0[j]
            } else {
                self.0[i.min(j)] * wrapped[i.max(j) - 3].clone()
            }
        });
        Self(sums.map(|sum| sum.reduce(t)))
    }

    /// The p^`exponent`-th power.
    pub(crate) fn frobenius(&self, t: &mut Trace, exponent: usize) -> Self {
        let factors = (0..exponent).fold(Value12([Value::one(); 6]), |ones, _| ones.frobenius());
        Self(array::from_fn(|k| {
            let coefficient =
                if exponent % 2 == 1 { self.0[k].conjugate() } else { self.0[k].into() };
            (coefficient * Fp2::constant(t, factors.0[k])).reduce(t)
        }))
    }

    fn product(&self, factor: &Factor<C>) -> [Sum<C, 2>; 6] {
        convolve(|i, j| {
            if i + j < 6 {
                self.0[i] * factor.plain.0[j]
            } else {
                self.0[i] * factor.wrapped[j - 1].clone()
            }
        })
    }
}

/// For each k, the sum of `term(i, j)` over i + j = k modulo 6.
fn convolve<C: Curve>(term: impl Fn(usize, usize) -> Sum<C, 2>) -> [Sum<C, 2>; 6] {
    array::from_fn(|k| (0..6).fold(Sum::zero(), |sum, i| sum + term(i, (6 + k - i) % 6)))
}
