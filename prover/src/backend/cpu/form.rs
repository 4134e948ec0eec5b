//! Expressions in the prover's polynomials, kept as linear combinations so that constants merge.

use std::{
    collections::BTreeMap,
    ops::{Add, Mul, Sub},
    sync::Arc,
};

use halo2_base::halo2_proofs::plonk::Expression;
use quorate_schemes::curves::{bn256::Fr, ff::Field};

/// A polynomial of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Poly {
    Fixed(usize),
    /// Where the copy constraints send each cell of a column.
    Sigma(usize),
    /// 1 on the first row.
    FirstRow,
    /// 1 on the row after the last that holds a witness.
    LastRow,
    /// 1 on the rows before that.
    ActiveRows,
    /// X itself.
    Point,
    Inputs,
    Advice(usize),
    SortedInput(usize),
    SortedTable(usize),
    CopyProduct(usize),
    LookupProduct(usize),
    Random,
    Quotient,
}

impl Poly {
    /// Its value so many rows on.
    pub(super) fn at(self, rotation: i32) -> Form {
        Form::of(Atom::Query(self, rotation), Fr::ONE)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Atom {
    One,
    Query(Poly, i32),
    Product([Arc<Form>; 2]),
}

/// Atoms, each with a factor other than zero.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form(pub(super) BTreeMap<Atom, Fr>);

impl Form {
    fn of(atom: Atom, factor: Fr) -> Self {
        Self::default() + Self([(atom, factor)].into())
    }

    pub(super) fn degree(&self) -> usize {
        let degree = |atom: &Atom| match atom {
            Atom::One => 0,
            Atom::Query(..) => 1,
            Atom::Product([left, right]) => left.degree() + right.degree(),
        };
        self.0.keys().map(degree).max().unwrap_or(0)
    }

    fn as_constant(&self) -> Option<Fr> {
        self.0.keys().all(|atom| *atom == Atom::One).then(|| self.0.values().sum())
    }
}

impl From<Fr> for Form {
    fn from(constant: Fr) -> Self {
        Self::of(Atom::One, constant)
    }
}

impl From<&Expression<Fr>> for Form {
    fn from(expression: &Expression<Fr>) -> Self {
        expression.evaluate(
            &Self::from,
            &|_| unreachable!("a key's selectors have become fixed columns"),
            &|query| Poly::Fixed(query.column_index()).at(query.rotation().0),
            &|query| Poly::Advice(query.column_index()).at(query.rotation().0),
            &|query| Poly::Inputs.at(query.rotation().0),
            &|_| unreachable!("a trace has one phase"),
            &|form| form * -Fr::ONE,
            &Add::add,
            &Mul::mul,
            &Mul::mul,
        )
    }
}

impl<R: Into<Self>> Add<R> for Form {
    type Output = Self;

    fn add(mut self, other: R) -> Self {
        for (atom, factor) in other.into().0 {
            let sum = self.0.remove(&atom).unwrap_or(Fr::ZERO) + factor;
            if sum != Fr::ZERO {
                self.0.insert(atom, sum);
            }
        }
        self
    }
}

impl<R: Into<Self>> Sub<R> for Form {
    type Output = Self;

    fn sub(self, other: R) -> Self {
        self.add(other.into() * -Fr::ONE)
    }
}

impl<R: Into<Self>> Mul<R> for Form {
    type Output = Self;

    fn mul(self, other: R) -> Self {
        let other = other.into();
        let scale = |form: Self, by: Fr| {
            Self::default() + Self(form.0.into_iter().map(|(atom, k)| (atom, k * by)).collect())
        };
        match (self.as_constant(), other.as_constant()) {
            (_, Some(constant)) => scale(self, constant),
            (Some(constant), _) => scale(other, constant),
            _ => {
                let mut factors = [self, other].map(Arc::new);
                factors.sort();
                Self::of(Atom::Product(factors), Fr::ONE)
            }
        }
    }
}
