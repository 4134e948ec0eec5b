//! The gates, one a file: each has its constraints and the function that writes its rows.
//!
//! `docs/gates.md` has the soundness arguments.

pub(crate) mod foreign;
pub(crate) mod native;
pub(crate) mod nonresidue;
pub(crate) mod poseidon;
mod poseidon_groups;
pub(crate) mod range;

use std::ops::Add;

use halo2_base::halo2_proofs::{
    plonk::{Advice, Column, ConstraintSystem, Expression, Fixed, TableColumn},
    poly::Rotation,
};

use crate::{Fr, Parameters, trace::Strip};

/// The highest degree of any constraint. halo2 caps it silently unless it is set as the minimum.
pub(crate) const CONSTRAINT_DEGREE: usize = 5;

/// The fixed columns of the arithmetic strip: a coefficient, and a selector for each gate.
mod fixed {
    pub(super) const COEFFICIENT: usize = 0;
    pub(super) const NATIVE: usize = 1;
    pub(super) const PRODUCT: usize = 2;
    pub(super) const CLOSE: usize = 3;
    pub(super) const NONRESIDUE: usize = 4;
    pub(super) const COUNT: usize = 5;
}

/// The columns of one lane of a strip.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) advice: usize,
    /// The leading advice columns that take part in copy constraints.
    pub(crate) copied: usize,
    pub(crate) fixed: usize,
}

pub(crate) fn shape(strip: Strip, parameters: &Parameters) -> Shape {
    match strip {
        Strip::Arithmetic => {
            let copied = 2 * parameters.num_limbs();
            Shape { advice: copied + parameters.derived.checks.len(), copied, fixed: fixed::COUNT }
        }
        Strip::Poseidon => poseidon::SHAPE,
        Strip::Range => range::SHAPE,
    }
}

/// One copy of a strip's columns and gates.
#[derive(Clone, Debug)]
pub(crate) struct Lane {
    name: String,
    pub(crate) advice: Vec<Column<Advice>>,
    pub(crate) fixed: Vec<Column<Fixed>>,
}

impl Lane {
    pub(crate) fn configure(
        meta: &mut ConstraintSystem<Fr>,
        (strip, index): (Strip, usize),
        parameters: &Parameters,
        table: TableColumn,
    ) -> Self {
        let shape = shape(strip, parameters);
        let lane = Self {
            name: format!("{strip:?} lane {index}"),
            advice: (0..shape.advice).map(|_| meta.advice_column()).collect(),
            fixed: (0..shape.fixed).map(|_| meta.fixed_column()).collect(),
        };
        for &column in &lane.advice[..shape.copied] {
            meta.enable_equality(column);
        }
        match strip {
            Strip::Arithmetic => {
                native::configure(meta, &lane, parameters.num_limbs());
                foreign::configure(meta, &lane, &parameters.derived);
                nonresidue::configure(meta, &lane, parameters);
            }
            Strip::Poseidon => poseidon::configure(meta, &lane),
            Strip::Range => range::configure(meta, &lane, table),
        }
        lane
    }

    fn advice(&self, column: usize, rotation: i32) -> Expression<Fr> {
        self.advice[column].query_cell(Rotation(rotation))
    }

    fn fixed(&self, column: usize, rotation: i32) -> Expression<Fr> {
        self.fixed[column].query_cell(Rotation(rotation))
    }

    fn label(&self, gate: &str) -> String {
        format!("{}: {gate}", self.name)
    }

    fn gate(&self, meta: &mut ConstraintSystem<Fr>, name: &str, constraints: Vec<Expression<Fr>>) {
        assert!(constraints.iter().all(|constraint| constraint.degree() <= CONSTRAINT_DEGREE));
        meta.create_gate(self.label(name), |_| constraints);
    }
}

fn sum(terms: impl IntoIterator<Item = Expression<Fr>>) -> Expression<Fr> {
    terms.into_iter().reduce(Add::add).unwrap_or(Expression::Constant(Fr::zero()))
}

/// The linear combination, without the terms whose weight is zero.
fn weighted(terms: impl IntoIterator<Item = Expression<Fr>>, weights: &[Fr]) -> Expression<Fr> {
    let terms = terms.into_iter().zip(weights).filter(|(_, weight)| **weight != Fr::zero());
    sum(terms.map(|(term, weight)| term * *weight))
}
