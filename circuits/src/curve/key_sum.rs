//! The sum of the keys that a bitmap selects.
//!
//! The sum starts from an offset that the prover picks, so that no honest step meets a key with
//! the running sum's x, whatever the keys are. The offset needs only to be on the curve: each step
//! proves that its two x differ, and so does the step that takes the offset off again.

use halo2_base::halo2_proofs::halo2curves::ff::{Field, PrimeField};
use num_bigint::BigUint;
use sha3::{Digest, Keccak256};

use super::{G1Point, Point, coefficient};
use crate::{
    Curve, Trace,
    field::{Fp, Linear, Value},
    gates::native::Bit,
    integer::from_integer,
};

/// Coordinates that are not checked here: where its bit is set, a term must be on the curve.
pub(crate) type Term<C> = (Bit, [Fp<C>; 2]);

/// Adds the selected keys. Unsatisfiable if they add up to infinity, or if there are none.
pub(crate) fn sum_selected<C: Curve>(t: &mut Trace, terms: &[Term<C>]) -> G1Point<C> {
    let offset = t.scope("offset", |t| Point::load(t, "offset", choose_offset(t, terms)));
    let shifted = terms.iter().fold(offset, |sum, term| t.scope("step", |t| add_if(t, sum, term)));
    let sum = t.scope("remove offset", |t| shifted.add(t, -1, &offset));
    Point::assert_on_curve(t, sum.x, sum.y)
}

/// With the bit set these are the chord's equations. With it clear the slope is 0, because the
/// two x differ, and the other two equations return `sum`.
fn add_if<C: Curve>(
    t: &mut Trace,
    sum: G1Point<C>,
    &(bit, [key_x, key_y]): &Term<C>,
) -> G1Point<C> {
    let (sign, bit) = (Linear::sign(t, bit), Fp::from_bit(t, bit));
    sum.x.assert_distinct(t, &key_x);
    let slope = Fp::quotient_unchecked(t, "slope", bit * (key_y - sum.y), key_x - sum.x);
    let x = (slope * slope + sign.clone() * sum.x - bit * key_x).reduce(t);
    let y = (slope * (sum.x - x) + sign * sum.y).reduce(t);
    Point { x, y }
}

/// A point hashed from every key and bit, so that no committee or signer set can aim at it.
fn choose_offset<C: Curve>(t: &Trace, terms: &[Term<C>]) -> [Value<C, 1>; 2] {
    let mut hasher = Keccak256::new();
    for (bit, key) in terms {
        hasher.update(t.value(bit.cell()).to_repr());
        key.iter().for_each(|coordinate| hasher.update(coordinate.value().0[0].to_repr()));
    }
    let mut x: C::Fq = from_integer(&BigUint::from_bytes_be(&hasher.finalize()));
    loop {
        if let Some(y) = (x.cube() + coefficient::<C, 1>().0[0]).sqrt().into() {
            return [Value([x]), Value([y])];
        }
        x += C::Fq::ONE;
    }
}
