//! The rows that chips write, before they are cut into columns.
//!
//! A [`Cell`] is a variable. Gates place it in rows, and all places of one cell are tied by copy
//! constraints. Rows come in three strips, each with its own columns and gates, and in blocks
//! that a layout never splits. Which rows exist depends on no witness value.

use std::{
    any::Any,
    collections::HashMap,
    num::NonZeroU32,
    ops::{Index, IndexMut},
};

use crate::{Fr, Parameters, gates};

/// A value in the circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(NonZeroU32);

impl Cell {
    pub(crate) const ZERO: Self = Self::at(0);
    pub(crate) const ONE: Self = Self::at(1);

    pub(crate) const fn at(index: usize) -> Self {
        assert!(index < u32::MAX as usize, "a trace holds fewer than 2^32 cells");
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strip {
    Arithmetic,
    Poseidon,
    Range,
}

impl Strip {
    pub(crate) const ALL: [Self; 3] = [Self::Arithmetic, Self::Poseidon, Self::Range];
}

/// One value for each strip of gates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Strips<T> {
    /// Native and foreign-field arithmetic.
    pub arithmetic: T,
    /// Poseidon permutations.
    pub poseidon: T,
    /// Range checks.
    pub range: T,
}

impl<T> Strips<T> {
    pub(crate) fn from_fn(value: impl FnMut(Strip) -> T) -> Self {
        let [arithmetic, poseidon, range] = Strip::ALL.map(value);
        Self { arithmetic, poseidon, range }
    }
}

impl<T> Index<Strip> for Strips<T> {
    type Output = T;

    fn index(&self, strip: Strip) -> &T {
        match strip {
            Strip::Arithmetic => &self.arithmetic,
            Strip::Poseidon => &self.poseidon,
            Strip::Range => &self.range,
        }
    }
}

impl<T> IndexMut<Strip> for Strips<T> {
    fn index_mut(&mut self, strip: Strip) -> &mut T {
        match strip {
            Strip::Arithmetic => &mut self.arithmetic,
            Strip::Poseidon => &mut self.poseidon,
            Strip::Range => &mut self.range,
        }
    }
}

/// The rows of one strip.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    pub(crate) width: usize,
    /// Row by row. No constraint depends on a slot that is left empty.
    pub(crate) advice: Vec<Option<Cell>>,
    /// `(row, column, value)` in row order. The rest is zero.
    pub(crate) fixed: Vec<(u32, u32, Fr)>,
    /// The row after each block.
    pub(crate) block_ends: Vec<u32>,
}

impl Rows {
    pub(crate) fn len(&self) -> usize {
        self.advice.len() / self.width
    }
}

/// The witness and the shape of a circuit.
#[derive(Clone, Debug)]
pub struct Trace {
    parameters: Parameters,
    pub(crate) values: Vec<Fr>,
    pub(crate) strips: Strips<Rows>,
    pub(crate) exposed: Vec<Cell>,
    constants: HashMap<Fr, Cell>,
    #[cfg(test)]
    pub(crate) probe: crate::tests::probe::Probe,
}

impl Trace {
    /// An empty trace.
    pub fn new(parameters: &Parameters) -> Self {
        let rows =
            |strip| Rows { width: gates::shape(strip, parameters).advice, ..Rows::default() };
        let mut trace = Self {
            parameters: parameters.clone(),
            values: vec![Fr::zero()],
            strips: Strips::from_fn(rows),
            exposed: Vec::new(),
            constants: HashMap::from([(Fr::zero(), Cell::ZERO)]),
            #[cfg(test)]
            probe: Default::default(),
        };
        gates::native::pin_zero(&mut trace);
        let one = trace.constant(Fr::one());
        debug_assert_eq!(one, Cell::ONE);
        trace
    }

    /// The parameters that the trace was started with.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// A cell that nothing constrains yet.
    pub fn witness(&mut self, value: Fr) -> Cell {
        self.values.push(value);
        Cell::at(self.values.len() - 1)
    }

    /// A cell fixed to `value`, which must not depend on the witness.
    pub fn constant(&mut self, value: Fr) -> Cell {
        if let Some(&cell) = self.constants.get(&value) {
            return cell;
        }
        let cell = gates::native::dot(self, &[], value);
        self.constants.insert(value, cell);
        cell
    }

    /// Constrains two cells to be equal.
    pub fn assert_equal(&mut self, left: Cell, right: Cell) {
        gates::native::assert_dot(self, &[(left, Cell::ONE)], Fr::zero(), right);
    }

    /// Hands `cell` to the circuit around the trace. In a [`crate::TraceCircuit`] it becomes the
    /// next public input.
    pub fn expose(&mut self, cell: Cell) {
        // A row that says nothing, so that even a bare witness has a place to be copied from.
        self.assert_equal(cell, cell);
        self.exposed.push(cell);
    }

    /// What this prover put in `cell`.
    pub fn value(&self, cell: Cell) -> Fr {
        self.values[cell.index()]
    }

    /// The values of the exposed cells, in order.
    pub fn exposed_values(&self) -> Vec<Fr> {
        self.exposed.iter().map(|&cell| self.value(cell)).collect()
    }

    /// The rows in each strip.
    pub fn rows(&self) -> Strips<usize> {
        Strips::from_fn(|strip| self.strips[strip].len())
    }

    /// Appends a row, filled from the left.
    pub(crate) fn push_row(
        &mut self,
        strip: Strip,
        advice: impl IntoIterator<Item = Option<Cell>>,
        fixed: &[(usize, Fr)],
    ) {
        let rows = &mut self.strips[strip];
        let row = rows.len();
        rows.advice.extend(advice);
        assert!(rows.advice.len() <= (row + 1) * rows.width, "the row is wider than its strip");
        rows.advice.resize((row + 1) * rows.width, None);
        rows.fixed.extend(fixed.iter().map(|&(column, value)| (row as u32, column as u32, value)));
    }

    /// Marks a place where the strip may be cut.
    pub(crate) fn end_block(&mut self, strip: Strip) {
        let rows = &mut self.strips[strip];
        rows.block_ends.push(rows.len() as u32);
        #[cfg(test)]
        self.probe.end_block(strip);
    }

    /// A value that the prover computes outside the circuit, and so could lie about.
    /// The soundness tests do, by `name`.
    #[cfg_attr(not(test), expect(unused_variables))]
    pub(crate) fn hint<T: Any>(&mut self, name: &'static str, honest: T) -> T {
        #[cfg(test)]
        let honest = self.probe.tamper(name, honest);
        honest
    }

    /// A witness for a [`Trace::hint`].
    pub(crate) fn hinted(&mut self, name: &'static str, honest: Fr) -> Cell {
        let value = self.hint(name, honest);
        self.witness(value)
    }

    /// Names the constraints that `build` adds, so that a test can tell which of them failed.
    #[cfg_attr(not(test), expect(unused_variables))]
    pub(crate) fn scope<T>(&mut self, name: &'static str, build: impl FnOnce(&mut Self) -> T) -> T {
        #[cfg(test)]
        self.probe.enter(name);
        let built = build(self);
        #[cfg(test)]
        self.probe.leave();
        built
    }
}
