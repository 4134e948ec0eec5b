//! A sum of products in the native field. With five limbs, one row is:
//!
//! | a0 .. a3     | a4     | b0 .. b3      | b4     | coefficient |
//! |--------------|--------|---------------|--------|-------------|
//! | left factors | addend | right factors | result | constant    |
//!
//! `a0 b0 + .. + a3 b3 + addend + constant = result`. Factors that are not needed are copies of
//! the zero cell, and a longer sum passes each result on as the next addend.

use std::iter;

use halo2_base::halo2_proofs::plonk::ConstraintSystem;

use super::{Lane, fixed, sum};
use crate::{Cell, Fr, Trace, integer::inverse_or_zero, trace::Strip};

pub(super) fn configure(meta: &mut ConstraintSystem<Fr>, lane: &Lane, limbs: usize) {
    let (a, b) = (|i| lane.advice(i, 0), |i| lane.advice(limbs + i, 0));
    let last = limbs - 1;
    let total = sum((0..last).map(|i| a(i) * b(i))) + a(last) + lane.fixed(fixed::COEFFICIENT, 0);
    lane.gate(meta, "native", vec![lane.fixed(fixed::NATIVE, 0) * (total - b(last))]);
}

/// Fills a row with the zero cell z. It then reads `n z² + z = z`, which only 0 satisfies.
pub(crate) fn pin_zero(t: &mut Trace) {
    push(t, &[], Cell::ZERO, Fr::zero(), Some(Cell::ZERO));
}

/// The sum of the products, plus `constant`.
pub(crate) fn dot(t: &mut Trace, products: &[(Cell, Cell)], constant: Fr) -> Cell {
    chain(t, products, constant, None)
}

/// Constrains the sum of the products, plus `constant`, to be `result`.
pub(crate) fn assert_dot(t: &mut Trace, products: &[(Cell, Cell)], constant: Fr, result: Cell) {
    chain(t, products, constant, Some(result));
}

/// The sum of the cells, each times a constant, plus `constant`.
pub(crate) fn combine(t: &mut Trace, terms: &[(Cell, Fr)], constant: Fr) -> Cell {
    let products: Vec<_> = terms.iter().map(|&(cell, weight)| (cell, t.constant(weight))).collect();
    dot(t, &products, constant)
}

/// Constrains `cell` to have an inverse.
pub(crate) fn assert_nonzero(t: &mut Trace, cell: Cell) {
    let inverse = t.hinted("inverse", inverse_or_zero(t.value(cell)));
    assert_dot(t, &[(cell, inverse)], Fr::zero(), Cell::ONE);
}

/// A cell constrained to be 0 or 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bit(Cell);

impl Bit {
    pub(crate) fn load(t: &mut Trace, name: &'static str, value: bool) -> Self {
        let cell = t.hinted(name, Fr::from(value));
        t.scope("boolean", |t| assert_dot(t, &[(cell, cell)], Fr::zero(), cell));
        Self(cell)
    }

    /// 1 where `cell` is zero. `cell * bit = 0` clears the bit for any other value, and
    /// `cell * inverse + bit = 1` sets it for zero.
    pub(crate) fn is_zero(t: &mut Trace, cell: Cell) -> Self {
        let inverse = t.hinted("inverse", inverse_or_zero(t.value(cell)));
        let bit = t.witness(Fr::one() - t.value(cell) * t.value(inverse));
        assert_dot(t, &[(cell, bit)], Fr::zero(), Cell::ZERO);
        assert_dot(t, &[(cell, inverse), (bit, Cell::ONE)], Fr::zero(), Cell::ONE);
        Self(bit)
    }

    pub(crate) fn cell(self) -> Cell {
        self.0
    }
}

fn chain(t: &mut Trace, products: &[(Cell, Cell)], constant: Fr, result: Option<Cell>) -> Cell {
    let per_row = t.parameters().num_limbs() - 1;
    let (mut addend, mut products) = match products {
        [(cell, Cell::ONE), rest @ ..] => (*cell, rest),
        _ => (Cell::ZERO, products),
    };
    while products.len() > per_row {
        addend = push(t, &products[..per_row], addend, Fr::zero(), None);
        products = &products[per_row..];
    }
    push(t, products, addend, constant, result)
}

fn push(
    t: &mut Trace,
    products: &[(Cell, Cell)],
    addend: Cell,
    constant: Fr,
    result: Option<Cell>,
) -> Cell {
    let result = result.unwrap_or_else(|| {
        let total: Fr = products.iter().map(|&(a, b)| t.value(a) * t.value(b)).sum();
        t.witness(total + t.value(addend) + constant)
    });
    let padding = iter::repeat((Cell::ZERO, Cell::ZERO));
    let padded = products.iter().copied().chain(padding).take(t.parameters().num_limbs() - 1);
    let columns = padded.chain([(addend, result)]);
    let row = columns.clone().map(|(a, _)| a).chain(columns.map(|(_, b)| b));
    let fixed = [(fixed::NATIVE, Fr::one()), (fixed::COEFFICIENT, constant)];
    t.push_row(Strip::Arithmetic, row.map(Some), &fixed);
    t.end_block(Strip::Arithmetic);
    result
}
