//! Range-checked elements, and the ways to get one.

use std::{array, iter};

use halo2_base::halo2_proofs::halo2curves::ff::Field;

use num_bigint::BigUint;

use super::{Linear, Sum, Value};
use crate::{
    Cell, Curve, Fr, Trace,
    gates::{
        foreign::Limbs,
        native::{self, Bit},
        nonresidue, range,
    },
    integer::{bit_range, from_integer, power_of_two, to_integer},
};

/// Limbs, and what they are worth modulo p.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand<C: Curve> {
    pub(crate) limbs: Limbs,
    pub(crate) value: C::Fq,
}

impl<C: Curve> Operand<C> {
    pub(super) const ZERO: Self = Self { limbs: Limbs::ZERO, value: C::Fq::ZERO };
    pub(super) const ONE: Self = Self { limbs: Limbs::ONE, value: C::Fq::ONE };
}

/// An element whose limbs are non-negative and within their bounds. It need not be below p.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Element<C: Curve, const N: usize>(pub(super) [Operand<C>; N]);

pub(crate) type Fp<C> = Element<C, 1>;
pub(crate) type Fp2<C> = Element<C, 2>;

impl<C: Curve, const N: usize> Element<C, N> {
    pub(crate) const ZERO: Self = Self([Operand::ZERO; N]);

    /// A witness: the hint `name`.
    pub(crate) fn load(t: &mut Trace, name: &'static str, value: Value<C, N>) -> Self {
        let parts = t.hint(name, value).0;
        Self(parts.map(|value| {
            let (widths, limbs) = (t.parameters().widths::<C>(), split::<C>(t, value));
            let limbs = t.hint("limbs", limbs).into_iter().zip(widths).map(|(limb, width)| {
                let cell = t.witness(limb);
                range::bound(t, cell, width);
                cell
            });
            Operand { limbs: Limbs::new(limbs, 1), value }
        }))
    }

    pub(crate) fn constant(t: &mut Trace, value: Value<C, N>) -> Self {
        Self(value.0.map(|value| {
            let limbs = split::<C>(t, value).into_iter().map(|limb| t.constant(limb));
            Operand { limbs: Limbs::new(limbs, 1), value }
        }))
    }

    /// `numerator / denominator`, as the hint `name`. Where both are zero the result is free: the
    /// caller must rule that out.
    pub(crate) fn quotient_unchecked(
        t: &mut Trace,
        name: &'static str,
        numerator: impl Into<Sum<C, N>>,
        denominator: impl Into<Linear<C, N>>,
    ) -> Self {
        let (numerator, denominator) = (numerator.into(), denominator.into());
        let quotient =
            Self::load(t, name, numerator.value() * denominator.value().inverse_or_zero());
        (denominator * quotient - numerator).assert_zero(t);
        quotient
    }

    /// 0 or 1.
    pub(crate) fn from_bit(t: &Trace, bit: Bit) -> Self {
        let value = from_integer(&to_integer(&t.value(bit.cell())));
        Element([Operand { limbs: Limbs::unit(bit.cell()), value }]).embed()
    }

    pub(crate) fn one() -> Self {
        Element([Operand::ONE]).embed()
    }

    pub(crate) fn value(&self) -> Value<C, N> {
        Value(self.0.map(|part| part.value))
    }

    pub(crate) fn parts(&self) -> [Fp<C>; N] {
        self.0.map(|part| Element([part]))
    }

    /// Whether this is the constant `other`, whatever the witness.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.map(|part| part.limbs) == other.0.map(|part| part.limbs)
    }

    /// Constrains the real parts to differ modulo p.
    ///
    /// Both are integers in a range of a few p. If they are congruent, their difference d is one
    /// of 0, ±p, ..., and `d (d² - p²) ...` is zero in the native field too. The converse fails
    /// only for a handful of differences out of r.
    pub(crate) fn assert_distinct(&self, t: &mut Trace, other: &Self) {
        t.scope("distinct", |t| {
            let mut terms = self.parts()[0].weighted_limbs(t);
            terms
                .extend(other.parts()[0].weighted_limbs(t).into_iter().map(|(limb, k)| (limb, -k)));
            let difference = native::combine(t, &terms, Fr::ZERO);
            let derived = t.parameters().derived.clone();
            let product = (1..=derived.max_multiple).fold(difference, |product, multiple| {
                let multiple = Fr::from(multiple) * derived.checks[0].p;
                let factor = native::dot(t, &[(difference, difference)], -multiple.square());
                native::dot(t, &[(product, factor)], Fr::ZERO)
            });
            native::assert_nonzero(t, product);
        });
    }
}

impl<C: Curve> Fp<C> {
    /// Loads `value` together with the integers that it falls into when cut before each of the bits
    /// `starts`, the first of which is 0. Each is given as terms of a linear combination, and is
    /// less than twice its honest bound.
    pub(crate) fn load_cut(
        t: &mut Trace,
        value: C::Fq,
        starts: &[u32],
    ) -> (Self, Vec<Vec<(Cell, Fr)>>) {
        let integer = t.hint("coordinate", to_integer(&value));
        let (mut limbs, mut slices, mut start) = (Vec::new(), vec![Vec::new(); starts.len()], 0);
        for width in t.parameters().widths::<C>() {
            let end = start + width;
            let cuts = starts.iter().copied().filter(|&cut| start < cut && cut < end);
            let edges: Vec<u32> = iter::once(start).chain(cuts).chain([end]).collect();
            let mut pieces = Vec::new();
            for (&from, &to) in iter::zip(&edges, &edges[1..]) {
                let cell = t.hinted("piece", bit_range(&integer, from, to - from));
                // The pieces of a cut limb get exact checks, so that it stays within its bound.
                let check = if to - from == width { range::bound } else { range::check };
                check(t, cell, to - from);
                let slice = starts.partition_point(|&cut| cut <= from) - 1;
                slices[slice].push((cell, power_of_two(from - starts[slice])));
                pieces.push((cell, power_of_two(from - start)));
            }
            limbs.push(match pieces[..] {
                [(whole, _)] => whole,
                _ => native::combine(t, &pieces, Fr::ZERO),
            });
            start = end;
        }
        (Self([Operand { limbs: Limbs::new(limbs, 1), value: from_integer(&integer) }]), slices)
    }

    /// The same element in an extension.
    pub(crate) fn embed<const N: usize>(self) -> Element<C, N> {
        Element(array::from_fn(|part| if part == 0 { self.0[0] } else { Operand::ZERO }))
    }

    pub(crate) fn limbs(&self, t: &Trace) -> Vec<Cell> {
        self.0[0].limbs.cells[..t.parameters().num_limbs()].to_vec()
    }

    /// The terms that add up to this element's integer, modulo r.
    pub(crate) fn weighted_limbs(&self, t: &Trace) -> Vec<(Cell, Fr)> {
        let base = power_of_two(t.parameters().limb_bits());
        let powers = std::iter::successors(Some(Fr::ONE), |power| Some(power * base));
        self.limbs(t).into_iter().zip(powers).collect()
    }
}

impl<C: Curve> Fp2<C> {
    pub(crate) fn from_parts([c0, c1]: [Fp<C>; 2]) -> Self {
        Self([c0.0[0], c1.0[0]])
    }

    pub(crate) fn conjugate(self) -> Linear<C, 2> {
        Linear([vec![(1, self.0[0])], vec![(-1, self.0[1])]])
    }

    /// ξ times this, without a reduction.
    pub(crate) fn times_nonresidue(self, t: &mut Trace) -> Linear<C, 2> {
        if self.is(&Self::ZERO) {
            return self.into();
        }
        let limbs = nonresidue::multiply(t, self.0.map(|part| part.limbs));
        let values = (self.value() * Value::nonresidue()).0;
        Linear(array::from_fn(|part| {
            vec![(1, Operand { limbs: limbs[part], value: values[part] })]
        }))
    }
}

impl<C: Curve> Linear<C, 1> {
    /// 1 for a clear bit, -1 for a set one, as a single operand.
    pub(crate) fn sign(t: &mut Trace, bit: Bit) -> Self {
        let cell = native::combine(t, &[(bit.cell(), -Fr::from(2))], Fr::ONE);
        let value = C::Fq::ONE - Fp::<C>::from_bit(t, bit).value().0[0].double();
        Self([vec![(1, Operand { limbs: Limbs::unit(cell), value })]])
    }
}

fn split<C: Curve>(t: &Trace, value: C::Fq) -> Vec<Fr> {
    split_integer::<C>(t, &to_integer(&value))
}

/// The limbs of an integer that is no longer than p.
pub(super) fn split_integer<C: Curve>(t: &Trace, integer: &BigUint) -> Vec<Fr> {
    let bits = t.parameters().limb_bits();
    let limb = |(i, width)| bit_range(integer, i * bits, width);
    (0..).zip(t.parameters().widths::<C>()).map(limb).collect()
}
