//! What a row will cost on this machine's CPU, from its shape and one timed MSM.

use std::time::Instant;

use halo2_base::halo2_proofs::arithmetic::best_multiexp;
use quorate_schemes::curves::{bn256::Fr, ff::Field};
use rand::rngs::OsRng;

use super::{Circuit, measure::Shape};
use crate::{Srs, plan::memory_of};

/// The size of the MSM that times the machine, and that costs are counted in.
const PROBE_DEGREE: u32 = 15;

pub(super) struct Estimate {
    pub(super) keygen_seconds: f64,
    pub(super) prove_seconds: f64,
    pub(super) memory_bytes: u64,
}

impl Estimate {
    /// The weights are rough. `docs/sweeps.md` says how close they come to measured rows.
    pub(super) fn new(circuit: Circuit, shape: &Shape) -> Self {
        let Shape { degree, columns, cells, .. } = *shape;
        let [advice, copied, fixed, lookups] =
            [columns.advice, columns.copied, columns.fixed, columns.lookups].map(|n| n as f64);
        let unit = probe_seconds() * 2f64.powi(degree as i32 - PROBE_DEGREE as i32);
        // halo2-base keeps far more for each cell than a trace does, its gate's lower degree needs
        // more permutation products, and it is proved by halo2's own prover.
        let (per_copy, bytes_per_cell, prover) =
            if circuit == Circuit::Quorum { (1.0, 0, 0.25) } else { (1.7, 200, 1.0) };
        let tenths = |seconds: f64| (seconds * 10.0).round() / 10.0;
        Self {
            keygen_seconds: tenths(unit * (4.0 + 0.5 * fixed + per_copy * copied)),
            prove_seconds: tenths(
                prover * unit * (6.0 + advice + 0.45 * fixed + per_copy * copied + 3.8 * lookups),
            ),
            memory_bytes: memory_of(columns, degree) + bytes_per_cell * cells as u64,
        }
    }
}

/// The fastest of three, since anything else that runs can only slow one down.
fn probe_seconds() -> f64 {
    let bases =
        Srs::insecure().load(PROBE_DEGREE).map(|powers| powers.monomial).unwrap_or_default();
    let scalars: Vec<Fr> = std::iter::successors(Some(Fr::random(OsRng)), |x| Some(x.square()))
        .take(bases.len())
        .collect();
    let time = |_| {
        let started = Instant::now();
        std::hint::black_box(best_multiexp(&scalars, &bases));
        started.elapsed().as_secs_f64()
    };
    (0..3).map(time).fold(f64::INFINITY, f64::min)
}
