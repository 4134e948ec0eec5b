//! Picks the degree of a compression circuit.

use std::ops::RangeInclusive;

use halo2_base::gates::circuit::CircuitBuilderStage;
use quorate_circuits::MAX_DEGREE;

use super::circuit::{self, Shape};
use crate::{Error, Pairing, VerifyingKey, machine::check_memory, plan::memory_of};

const PROOFS: RangeInclusive<usize> = 1..=64;
const DEGREES: RangeInclusive<u32> = 16..=MAX_DEGREE;
/// Rows left free for blinding.
pub(super) const RESERVED_ROWS: usize = 20;
/// What halo2-base keeps for each cell, beside halo2's polynomials.
const BYTES_PER_CELL: u64 = 200;
/// The cells are counted at this degree. They change little with it.
const PROBE_DEGREE: u32 = 21;
const PROBE_MEMORY: u64 = 1 << 30;

/// A compression circuit that can be set up.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) inner: VerifyingKey,
    pub(super) proofs: usize,
    /// An estimate, but for its degree.
    pub(super) shape: Shape,
}

impl Plan {
    /// Plans to fold `proofs` proofs under `inner`. The degree is by default the least that keeps
    /// one proof's verification under 550,000 gas. A lower one proves faster and costs more gas.
    pub fn new(inner: VerifyingKey, proofs: usize, degree: Option<u32>) -> Result<Self, Error> {
        check_limits(proofs, degree.unwrap_or(PROBE_DEGREE))?;
        check_memory("planning a compression", PROBE_MEMORY)?;
        let blank = vec![circuit::blank_snark(&inner.halo2, inner.input_count())];
        let probe = circuit::unsized_shape(PROBE_DEGREE);
        let probe = circuit::build(CircuitBuilderStage::Prover, probe, &inner.halo2, blank);
        let cells = probe.builder.statistics();

        let shape = |degree: u32| {
            let columns = |cells: usize| (proofs * cells).div_ceil((1 << degree) - RESERVED_ROWS);
            Shape {
                num_advice: columns(cells.gate.total_advice_per_phase[0]),
                num_lookup_advice: columns(cells.total_lookup_advice_per_phase[0]),
                num_fixed: 1,
                ..circuit::unsized_shape(degree)
            }
        };
        // The verifier's own pairing costs as much gas as three columns do.
        let most_columns = if inner.pairing() == Pairing::Circuit { 7 } else { 4 };
        let least =
            || DEGREES.into_iter().find(|&k| circuit::columns(shape(k)).advice <= most_columns);
        Ok(Self { shape: shape(degree.or_else(least).unwrap_or(MAX_DEGREE)), inner, proofs })
    }

    /// The degree, which the setup file must reach.
    pub fn degree(&self) -> u32 {
        self.shape.degree
    }

    /// About the peak memory of setting up and of compressing, in bytes.
    pub fn memory(&self) -> u64 {
        memory(self.shape)
    }
}

pub(super) fn memory(shape: Shape) -> u64 {
    let cells = (shape.num_advice as u64) << shape.degree;
    memory_of(circuit::columns(shape), shape.degree) + BYTES_PER_CELL * cells
}

pub(super) fn check_limits(proofs: usize, degree: u32) -> Result<(), Error> {
    let outside = |name: &str, value: usize, (least, most): (usize, usize)| {
        Err(Error::Compression(format!("{name}: {value} is not from {least} to {most}")))
    };
    if !PROOFS.contains(&proofs) {
        return outside("proofs", proofs, PROOFS.into_inner());
    }
    if !DEGREES.contains(&degree) {
        return outside("degree", degree as usize, (*DEGREES.start() as _, *DEGREES.end() as _));
    }
    Ok(())
}
