//! Expressions of degree one and two in elements, kept symbolic until they are reduced.

use std::{
    array,
    ops::{Add, Mul, Sub},
};

use super::{Element, Operand, Value, value::product_terms};
use crate::{
    Curve, Trace,
    gates::foreign::{self, Limbs, Product},
    integer::from_i64,
};

/// For each part, a sum of small multiples of operands.
#[derive(Clone, Debug)]
pub(crate) struct Linear<C: Curve, const N: usize>(pub(super) [Vec<(i64, Operand<C>)>; N]);

/// For each part, a sum of small multiples of products of two operands.
#[derive(Clone, Debug)]
#[must_use = "a sum constrains nothing until it is reduced or asserted"]
pub(crate) struct Sum<C: Curve, const N: usize>([Vec<Term<C>>; N]);

type Term<C> = (i64, Operand<C>, Operand<C>);

impl<C: Curve, const N: usize> Linear<C, N> {
    pub(crate) fn times(mut self, factor: i64) -> Self {
        self.0.iter_mut().flatten().for_each(|term| term.0 *= factor);
        self
    }

    pub(crate) fn value(&self) -> Value<C, N> {
        let term = |(k, a): &(i64, Operand<C>)| from_i64::<C::Fq>(*k) * a.value;
        Value(self.0.each_ref().map(|terms| terms.iter().map(term).sum()))
    }
}

impl<C: Curve, const N: usize> Element<C, N> {
    pub(crate) fn times(self, factor: i64) -> Linear<C, N> {
        Linear::from(self).times(factor)
    }
}

impl<C: Curve, const N: usize> Sum<C, N> {
    pub(crate) fn zero() -> Self {
        Self(array::from_fn(|_| Vec::new()))
    }

    pub(crate) fn value(&self) -> Value<C, N> {
        let term = |(k, a, b): &Term<C>| from_i64::<C::Fq>(*k) * a.value * b.value;
        Value(self.0.each_ref().map(|terms| terms.iter().map(term).sum()))
    }

    /// A new element, constrained to be congruent to the sum.
    pub(crate) fn reduce(self, t: &mut Trace) -> Element<C, N> {
        let result = Element::load(t, "result", self.value());
        for (products, result) in self.products().iter().zip(result.0) {
            foreign::assert_congruent(t, products, result.limbs);
        }
        result
    }

    /// Constrains the sum to be a multiple of p.
    pub(crate) fn assert_zero(self, t: &mut Trace) {
        for mut products in self.products() {
            // A lone operand can stand in the closing row, which saves it a row of its own.
            let lone = products.iter().position(|(k, _, b)| k.abs() == 1 && *b == Limbs::ONE);
            let (sign, result, _) =
                lone.map_or((-1, Limbs::ZERO, Limbs::ONE), |i| products.remove(i));
            products.iter_mut().for_each(|product| product.0 *= -sign);
            foreign::assert_congruent(t, &products, result);
        }
    }

    /// Merges equal products and drops those with the constant zero. It compares cells, never
    /// values, so the rows do not depend on the witness.
    fn products(self) -> [Vec<Product>; N] {
        self.0.map(|terms| {
            let mut products: Vec<Product> = Vec::new();
            for (k, a, b) in terms {
                let (a, b) = (a.limbs.max(b.limbs), a.limbs.min(b.limbs));
                match products.iter_mut().find(|product| (product.1, product.2) == (a, b)) {
                    Some(product) => product.0 += k,
                    None => products.push((k, a, b)),
                }
            }
            products.retain(|&(k, a, b)| k != 0 && a != Limbs::ZERO && b != Limbs::ZERO);
            products
        })
    }
}

impl<C: Curve, const N: usize> From<Element<C, N>> for Linear<C, N> {
    fn from(element: Element<C, N>) -> Self {
        Self(element.0.map(|part| vec![(1, part)]))
    }
}

impl<C: Curve, const N: usize> From<Linear<C, N>> for Sum<C, N> {
    fn from(linear: Linear<C, N>) -> Self {
        Self(linear.0.map(|terms| terms.into_iter().map(|(k, a)| (k, a, Operand::ONE)).collect()))
    }
}

impl<C: Curve, const N: usize> From<Element<C, N>> for Sum<C, N> {
    fn from(element: Element<C, N>) -> Self {
        Linear::from(element).into()
    }
}

impl<C: Curve, const N: usize, R: Into<Linear<C, N>>> Mul<R> for Linear<C, N> {
    type Output = Sum<C, N>;

    fn mul(self, right: R) -> Sum<C, N> {
        let (right, mut sum) = (right.into(), Sum::zero());
        for (i, j, part, sign) in product_terms(N) {
            for &(k, a) in &self.0[i] {
                sum.0[part].extend(right.0[j].iter().map(|&(l, b)| (sign * k * l, a, b)));
            }
        }
        sum
    }
}

impl<C: Curve, const N: usize, R: Into<Linear<C, N>>> Mul<R> for Element<C, N> {
    type Output = Sum<C, N>;

    fn mul(self, right: R) -> Sum<C, N> {
        Linear::from(self) * right
    }
}

impl<C: Curve, const N: usize, R: Into<Self>> Add<R> for Linear<C, N> {
    type Output = Self;

    fn add(mut self, right: R) -> Self {
        self.0.iter_mut().zip(right.into().0).for_each(|(left, right)| left.extend(right));
        self
    }
}

impl<C: Curve, const N: usize> Add for Element<C, N> {
    type Output = Linear<C, N>;

    fn add(self, right: Self) -> Linear<C, N> {
        Linear::from(self) + right
    }
}

impl<C: Curve, const N: usize> Sub for Element<C, N> {
    type Output = Linear<C, N>;

    fn sub(self, right: Self) -> Linear<C, N> {
        Linear::from(self) + right.times(-1)
    }
}

impl<C: Curve, const N: usize, R: Into<Self>> Add<R> for Sum<C, N> {
    type Output = Self;

    fn add(mut self, right: R) -> Self {
        self.0.iter_mut().zip(right.into().0).for_each(|(left, right)| left.extend(right));
        self
    }
}

impl<C: Curve, const N: usize, R: Into<Self>> Sub<R> for Sum<C, N> {
    type Output = Self;

    fn sub(self, right: R) -> Self {
        let mut right = right.into();
        right.0.iter_mut().flatten().for_each(|term| term.0 = -term.0);
        self.add(right)
    }
}
