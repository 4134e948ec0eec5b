//! Where a trace meets halo2.

use std::ops::Range;

use halo2_base::halo2_proofs::{
    circuit::{self, Layouter, Region, SimpleFloorPlanner, Value},
    plonk::{self, Circuit, Column, ConstraintSystem, Instance, TableColumn},
};
use rayon::prelude::*;

use crate::{
    Error, Fr, Layout, Strips, Trace,
    gates::{CONSTRAINT_DEGREE, Lane},
    trace::Strip,
};

/// The columns and gates of a [`Layout`], for use inside any halo2 circuit.
#[derive(Clone, Debug)]
pub struct Config {
    layout: Layout,
    table: TableColumn,
    pub(crate) lanes: Strips<Vec<Lane>>,
}

impl Config {
    /// Adds columns of its own to `meta`, all in the first phase.
    ///
    /// The circuit must have at least the layout's degree. At that very degree it may keep at most
    /// 32 rows for blinding, which it does unless it queries a column at 30 rotations or more.
    pub fn configure(meta: &mut ConstraintSystem<Fr>, layout: &Layout) -> Self {
        meta.set_minimum_degree(meta.degree().max(CONSTRAINT_DEGREE));
        let table = meta.lookup_table_column();
        let lanes = Strips::from_fn(|strip| {
            let lane = |index| Lane::configure(meta, (strip, index), layout.parameters(), table);
            (0..layout.lanes()[strip]).map(lane).collect()
        });
        Self { layout: layout.clone(), table, lanes }
    }

    /// Assigns `trace`, and returns its exposed cells for the caller to constrain.
    pub fn assign(
        &self,
        layouter: &mut impl Layouter<Fr>,
        trace: &Trace,
    ) -> Result<Vec<circuit::Cell>, plonk::Error> {
        let cuts = self.layout.cuts(trace).map_err(|_| plonk::Error::Synthesis)?;
        layouter.assign_table(
            || "range",
            |mut table| {
                (0..1 << self.layout.parameters().lookup_bits()).try_for_each(|row| {
                    table.assign_cell(|| "", self.table, row, || Value::known(Fr::from(row as u64)))
                })
            },
        )?;
        layouter.assign_region(
            || "trace",
            |mut region| {
                let mut places = vec![None; trace.values.len()];
                for strip in Strip::ALL {
                    for (lane, rows) in self.lanes[strip].iter().zip(&cuts[strip]) {
                        assign_lane(&mut region, lane, trace, strip, rows, &mut places);
                    }
                }
                let place =
                    |cell: &crate::Cell| places[cell.index()].ok_or(plonk::Error::Synthesis);
                trace.exposed.iter().map(place).collect()
            },
        )
    }
}

/// Assigns `rows` of `strip`, and ties each cell to the first place where it stood.
fn assign_lane(
    region: &mut Region<'_, Fr>,
    lane: &Lane,
    trace: &Trace,
    strip: Strip,
    rows: &Range<usize>,
    places: &mut [Option<circuit::Cell>],
) {
    let strip = &trace.strips[strip];
    let slots = &strip.advice[rows.start * strip.width..rows.end * strip.width];
    for (slot, cell) in slots.iter().enumerate() {
        let Some(cell) = *cell else { continue };
        let (column, row) = (lane.advice[slot % strip.width], slot / strip.width);
        let place = region.assign_advice(column, row, Value::known(trace.value(cell))).cell();
        match places[cell.index()] {
            Some(first) => region.constrain_equal(first, place),
            None => places[cell.index()] = Some(place),
        }
    }
    let entry = |row: usize| strip.fixed.partition_point(|entry| (entry.0 as usize) < row);
    for &(row, column, value) in &strip.fixed[entry(rows.start)..entry(rows.end)] {
        region.assign_fixed(lane.fixed[column as usize], row as usize - rows.start, value);
    }
}

/// A halo2 circuit that holds one trace, with the exposed cells as its public inputs.
#[derive(Clone, Debug)]
pub struct TraceCircuit<'a> {
    layout: &'a Layout,
    trace: &'a Trace,
    cuts: Strips<Vec<Range<usize>>>,
}

impl<'a> TraceCircuit<'a> {
    /// Refuses a layout whose parameters or lanes are not those that `trace` needs.
    pub fn new(layout: &'a Layout, trace: &'a Trace) -> Result<Self, Error> {
        Ok(Self { layout, trace, cuts: layout.cuts(trace)? })
    }

    /// The advice columns that synthesis would assign, for a prover that skips synthesis.
    pub fn advice_columns(&self) -> Vec<Vec<Fr>> {
        let mut columns = Vec::new();
        for strip in Strip::ALL {
            let rows = &self.trace.strips[strip];
            for lane in &self.cuts[strip] {
                columns.extend((0..rows.width).map(|column| (rows, lane, column)));
            }
        }
        let values = &self.trace.values;
        let height = 1 << self.layout.degree();
        let fill = |(rows, lane, column): (&crate::trace::Rows, &Range<usize>, usize)| {
            let mut filled = vec![Fr::zero(); height];
            for (value, row) in filled.iter_mut().zip(lane.clone()) {
                if let Some(cell) = rows.advice[row * rows.width + column] {
                    *value = values[cell.index()];
                }
            }
            filled
        };
        columns.into_par_iter().map(fill).collect()
    }
}

impl Circuit<Fr> for TraceCircuit<'_> {
    type Config = (Config, Column<Instance>);
    type FloorPlanner = SimpleFloorPlanner;
    /// Always `Some`: halo2 asks for a default, and there is no default layout.
    type Params = Option<Layout>;

    fn without_witnesses(&self) -> Self {
        self.clone()
    }

    fn params(&self) -> Self::Params {
        Some(self.layout.clone())
    }

    fn configure_with_params(
        meta: &mut ConstraintSystem<Fr>,
        layout: Self::Params,
    ) -> Self::Config {
        let config = Config::configure(meta, &layout.expect("a TraceCircuit needs its layout"));
        let instance = meta.instance_column();
        meta.enable_equality(instance);
        (config, instance)
    }

    fn configure(meta: &mut ConstraintSystem<Fr>) -> Self::Config {
        Self::configure_with_params(meta, None)
    }

    fn synthesize(
        &self,
        (config, instance): Self::Config,
        mut layouter: impl Layouter<Fr>,
    ) -> Result<(), plonk::Error> {
        for (row, cell) in config.assign(&mut layouter, self.trace)?.into_iter().enumerate() {
            layouter.constrain_instance(cell, instance, row);
        }
        Ok(())
    }
}
