//! Elements that are the least of their residue class, and what only those have: a sign.

use halo2_base::halo2_proofs::halo2curves::ff::{Field, PrimeField};
use num_bigint::BigUint;

use super::{Fp, Fp2, Value, element::split_integer};
use crate::{
    Cell, Curve, Fr, Trace,
    gates::{
        native::{self, Bit},
        range,
    },
    integer::{from_integer, modulus, power_of_two, to_integer},
};

/// An element whose integer is constrained to be below p. Only the integer is unique: a limb may
/// overflow a little into the next, so never hash, expose or compare the limbs one by one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Canonical<C: Curve>(Fp<C>);

impl<C: Curve> Canonical<C> {
    pub(crate) fn assert(t: &mut Trace, element: Fp<C>) -> Self {
        assert_below(t, element, &modulus::<C::Fq>());
        Self(element)
    }

    /// The integer below r that a native cell holds.
    pub(crate) fn from_native(t: &mut Trace, cell: Cell) -> Self {
        let r = modulus::<Fr>();
        assert!(r <= modulus::<C::Fq>());
        let element = Fp::load(t, "lifted", Value([from_integer(&to_integer(&t.value(cell)))]));
        let residue = native::combine(t, &element.weighted_limbs(t), Fr::ZERO);
        t.assert_equal(residue, cell);
        assert_below(t, element, &r);
        Self(element)
    }

    pub(crate) fn element(self) -> Fp<C> {
        self.0
    }

    /// The limb base is even, so the lowest limb decides.
    fn is_odd(self, t: &mut Trace) -> Bit {
        let lowest = self.0.limbs(t)[0];
        let bit = Bit::load(t, "parity", t.value(lowest).is_odd().into());
        let half =
            native::combine(t, &[(lowest, Fr::TWO_INV), (bit.cell(), -Fr::TWO_INV)], Fr::ZERO);
        t.scope("parity", |t| range::bound(t, half, t.parameters().limb_bits()));
        bit
    }

    /// The limbs are small and non-negative, so their sum is zero only if each is.
    fn is_zero(self, t: &mut Trace) -> Bit {
        let limbs: Vec<_> = self.0.limbs(t).into_iter().map(|limb| (limb, Cell::ONE)).collect();
        let sum = native::dot(t, &limbs, Fr::ZERO);
        Bit::is_zero(t, sum)
    }
}

/// Both parts of `element`, constrained to be canonical.
pub(crate) fn assert_parts<C: Curve>(t: &mut Trace, element: Fp2<C>) -> [Canonical<C>; 2] {
    element.parts().map(|part| Canonical::assert(t, part))
}

/// The sign of RFC 9380: the parity of c0, or of c1 where c0 is zero.
pub(crate) fn sgn0<C: Curve>(t: &mut Trace, [c0, c1]: [Canonical<C>; 2]) -> Cell {
    let (odd, zero, next_odd) = (c0.is_odd(t), c0.is_zero(t), c1.is_odd(t));
    native::dot(t, &[(odd.cell(), Cell::ONE), (zero.cell(), next_odd.cell())], Fr::ZERO)
}

/// Shows `element + gap = bound - 1` over the integers, limb by limb, for a non-negative gap.
fn assert_below<C: Curve>(t: &mut Trace, element: Fp<C>, bound: &BigUint) {
    t.scope("canonical", |t| {
        let largest = bound - 1u8;
        let gap = Fp::load(t, "gap", Value([from_integer(&largest)]) - element.value());
        let (base, largest) =
            (power_of_two(t.parameters().limb_bits()), split_integer::<C>(t, &largest));
        let mut carry = Cell::ZERO;
        for (i, (limb, gap)) in element.limbs(t).into_iter().zip(gap.limbs(t)).enumerate() {
            let terms = [limb, gap, carry].map(|cell| (cell, Cell::ONE));
            let excess = native::dot(t, &terms, -largest[i]);
            let is_last = i + 1 == largest.len();
            carry = if is_last {
                Cell::ZERO
            } else {
                Bit::load(t, "carry", t.value(excess) != Fr::ZERO).cell()
            };
            let base = t.constant(base);
            native::assert_dot(t, &[(carry, base)], Fr::ZERO, excess);
        }
    });
}
