//! Range checks: a running sum down one column, with one lookup a row.
//!
//! | z       | shift | looked up in 0..2^b |
//! |---------|-------|---------------------|
//! | value   | 2^s   | z0 - 2^s z1         |
//! | z1      | 2^b   | z1 - 2^b z2         |
//! | z(last) | 0     | z(last)             |
//!
//! The odd bits, `s` of them, come off first. That chunk may still be as large as 2^b - 1, so
//! [`bound`] admits a little more than it was asked to. [`check`] spends one more lookup on it.

use halo2_base::halo2_proofs::plonk::{ConstraintSystem, TableColumn};
use num_bigint::BigUint;

use super::{Lane, Shape, native};
use crate::{
    Cell, Fr, Trace,
    integer::{from_integer, power_of_two, to_integer},
    trace::Strip,
};

pub(super) const SHAPE: Shape = Shape { advice: 1, copied: 1, fixed: 1 };

pub(super) fn configure(meta: &mut ConstraintSystem<Fr>, lane: &Lane, table: TableColumn) {
    let chunk = lane.advice(0, 0) - lane.fixed(0, 0) * lane.advice(0, 1);
    meta.lookup(lane.label("range"), |_| vec![(chunk, table)]);
}

/// The largest value that [`bound`] admits. It is at least 2^bits - 1 and at most twice that.
pub(crate) fn largest_bounded(bits: u32, lookup_bits: u32) -> BigUint {
    let power = |exponent: u32| BigUint::from(1u8) << exponent;
    if bits < lookup_bits {
        return power(bits) - 1u8;
    }
    power(bits) - power(odd_bits(bits, lookup_bits)) + power(lookup_bits) - 1u8
}

/// Constrains `cell`, which honestly has `bits` bits, to be at most [`largest_bounded`].
pub(crate) fn bound(t: &mut Trace, cell: Cell, bits: u32) {
    if bits < t.parameters().lookup_bits() {
        check(t, cell, bits);
    } else {
        running_sum(t, cell, bits);
    }
}

/// Constrains `cell` to be below 2^`bits`.
pub(crate) fn check(t: &mut Trace, cell: Cell, bits: u32) {
    let lookup_bits = t.parameters().lookup_bits();
    let odd = odd_bits(bits, lookup_bits);
    let rest = running_sum(t, cell, bits);
    if odd < lookup_bits {
        // The first chunk is in the table. It stays there when raised by 2^b - 2^s only if it is
        // below 2^s.
        let raise = power_of_two(lookup_bits) - power_of_two(odd);
        let raised = native::combine(t, &[(cell, Fr::one()), (rest, -power_of_two(odd))], raise);
        running_sum(t, raised, lookup_bits);
    }
}

/// The `s` of the module's table: 1 to `lookup_bits`.
fn odd_bits(bits: u32, lookup_bits: u32) -> u32 {
    (bits - 1) % lookup_bits + 1
}

/// Writes the column and returns z1, or zero if there is only one row.
fn running_sum(t: &mut Trace, cell: Cell, bits: u32) -> Cell {
    assert!((1..=250).contains(&bits), "a wider sum could wrap around r");
    let lookup_bits = t.parameters().lookup_bits();
    let mut remaining = to_integer(&t.value(cell));
    let (mut z, mut second, mut step) = (cell, None, odd_bits(bits, lookup_bits));
    for _ in 1..bits.div_ceil(lookup_bits) {
        t.push_row(Strip::Range, [Some(z)], &[(0, power_of_two(step))]);
        remaining >>= step;
        z = t.hinted("running sum", from_integer(&remaining));
        second.get_or_insert(z);
        step = lookup_bits;
    }
    t.push_row(Strip::Range, [Some(z)], &[]);
    t.end_block(Strip::Range);
    second.unwrap_or(Cell::ZERO)
}
