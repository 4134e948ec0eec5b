//! The foreign-field gate: `Σ k a b ≡ c (mod p)`, with one reduction however many products.
//!
//! | a (limbs) | b (limbs)       | one sum a check | coefficient | selector |
//! |-----------|-----------------|-----------------|-------------|----------|
//! | a         | b               | k a b           | k           | product  |
//! | a'        | b'              | + k' a' b'      | k'          | product  |
//! | c         | u, v + offset   |                 | offset      | close    |
//!
//! Limb products are weighted by powers of the limb base that are reduced modulo p beforehand, so
//! the quotient u is about two limbs long. `sum - c = u p` is checked modulo r, and as
//! `sum - c - u p = v m` for each auxiliary modulus m, with every constant reduced modulo m.
//!
//! Operands are bounded by their [`Limbs::scale`], u and v by range checks, and the sums by the
//! product rows. [`crate::Parameters`] proves that those bounds leave no room to wrap.

use std::iter;

use halo2_base::halo2_proofs::plonk::ConstraintSystem;

use super::{Lane, fixed, range, sum, weighted};
use crate::{
    Cell, Fr, Trace,
    integer::{from_i64, from_integer},
    parameters::{Derived, MAX_LIMBS, MAX_LOAD, quotient_bits},
    trace::Strip,
};

/// An integer in limbs, least significant first, padded with the zero cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Limbs {
    pub(crate) cells: [Cell; MAX_LIMBS],
    /// The constraints keep each limb's magnitude within this many times a reduced limb's bound.
    pub(crate) scale: u64,
}

impl Limbs {
    pub(crate) const ZERO: Self = Self::unit(Cell::ZERO);
    pub(crate) const ONE: Self = Self::unit(Cell::ONE);

    /// A cell that is constrained to be -1, 0 or 1.
    pub(crate) const fn unit(cell: Cell) -> Self {
        let mut cells = [Cell::ZERO; MAX_LIMBS];
        cells[0] = cell;
        Self { cells, scale: 1 }
    }

    pub(crate) fn new(limbs: impl IntoIterator<Item = Cell>, scale: u64) -> Self {
        let mut cells = [Cell::ZERO; MAX_LIMBS];
        iter::zip(&mut cells, limbs).for_each(|(cell, limb)| *cell = limb);
        Self { cells, scale }
    }

    /// The first `count` limbs, as part of a row.
    pub(super) fn slots(self, count: usize) -> impl Iterator<Item = Option<Cell>> {
        self.cells.into_iter().take(count).map(Some)
    }
}

/// `(k, a, b)`.
pub(crate) type Product = (i64, Limbs, Limbs);

pub(super) fn configure(meta: &mut ConstraintSystem<Fr>, lane: &Lane, derived: &Derived) {
    let limbs = derived.widths.len();
    let (a, b) = (|i| lane.advice(i, 0), |i| lane.advice(limbs + i, 0));
    let total = |check: usize, rotation| lane.advice(2 * limbs + check, rotation);
    let coefficient = || lane.fixed(fixed::COEFFICIENT, 0);
    let diagonal =
        |k: usize| sum((0..limbs).filter(|&i| i <= k && k - i < limbs).map(|i| a(i) * b(k - i)));

    let products = derived.checks.iter().enumerate().map(|(index, check)| {
        // The row above an equation is never a product row, so each sum starts from zero.
        let carried = lane.fixed(fixed::PRODUCT, -1) * total(index, -1);
        let product = weighted((0..2 * limbs - 1).map(diagonal), &check.weights);
        lane.fixed(fixed::PRODUCT, 0) * (carried + coefficient() * product - total(index, 0))
    });
    lane.gate(meta, "foreign product", products.collect());

    let closings = derived.checks.iter().enumerate().map(|(index, check)| {
        let quotients = [0, index].map(|i| b(i) - coefficient());
        let multiples = weighted(quotients, &[check.p, check.modulus]);
        let result = weighted((0..limbs).map(a), &check.weights);
        lane.fixed(fixed::CLOSE, 0) * (total(index, -1) - result - multiples)
    });
    lane.gate(meta, "foreign close", closings.collect());
}

/// Constrains the sum of `products` to be congruent to `result` modulo p.
///
/// # Panics
/// If the equation is heavier than the bounds were derived for. That depends on no witness.
pub(crate) fn assert_congruent(t: &mut Trace, products: &[Product], result: Limbs) {
    let products = if products.is_empty() { &[(0, Limbs::ZERO, Limbs::ZERO)] } else { products };
    let weigh =
        |(k, a, b): &Product| k.unsigned_abs().saturating_mul(a.scale).saturating_mul(b.scale);
    let load = products.iter().map(weigh).fold(result.scale, u64::saturating_add);
    assert!(load <= MAX_LOAD, "an equation of load {load} could overflow");

    let derived = t.parameters().derived.clone();
    let limbs = derived.widths.len();
    let mut totals = vec![Fr::zero(); derived.checks.len()];
    for &(k, a, b) in products {
        let (k, diagonals) = (from_i64::<Fr>(k), convolve(t, &a, &b));
        for (total, check) in iter::zip(&mut totals, &derived.checks) {
            *total += k * inner_product(&diagonals[..2 * limbs - 1], &check.weights);
        }
        let sums: Vec<_> = totals.iter().map(|&total| Some(t.witness(total))).collect();
        let row = a.slots(limbs).chain(b.slots(limbs)).chain(sums);
        t.push_row(Strip::Arithmetic, row, &[(fixed::PRODUCT, Fr::one()), (fixed::COEFFICIENT, k)]);
    }

    // An honest quotient is far below r, so dividing in the native field finds it.
    let result_limbs = result.cells.map(|cell| t.value(cell));
    let mut quotients: Vec<Fr> = Vec::new();
    for (total, check) in iter::zip(totals, &derived.checks) {
        let multiple = quotients.first().map_or(Fr::zero(), |u| u * check.p);
        let excess = total - inner_product(&result_limbs[..limbs], &check.weights) - multiple;
        quotients.push(t.hint("quotient", excess * check.divisor_inverse));
    }
    let offset = &derived.quotient_unit * load;
    let (bits, offset) = (quotient_bits(&offset), from_integer::<Fr>(&offset));
    let quotients: Vec<Cell> =
        quotients.iter().map(|quotient| t.witness(quotient + offset)).collect();
    let row = result.slots(limbs).chain(quotients.iter().copied().map(Some));
    t.push_row(Strip::Arithmetic, row, &[(fixed::CLOSE, Fr::one()), (fixed::COEFFICIENT, offset)]);
    t.end_block(Strip::Arithmetic);
    for quotient in quotients {
        range::bound(t, quotient, bits);
    }
}

/// For each k, the sum of the limb products whose indices add to k.
fn convolve(t: &Trace, a: &Limbs, b: &Limbs) -> [Fr; 2 * MAX_LIMBS] {
    let used =
        |limbs: &Limbs| limbs.cells.into_iter().enumerate().filter(|limb| limb.1 != Cell::ZERO);
    let mut diagonals = [Fr::zero(); 2 * MAX_LIMBS];
    for (i, left) in used(a) {
        for (j, right) in used(b) {
            diagonals[i + j] += t.value(left) * t.value(right);
        }
    }
    diagonals
}

fn inner_product(values: &[Fr], weights: &[Fr]) -> Fr {
    iter::zip(values, weights).map(|(value, weight)| value * weight).sum()
}
