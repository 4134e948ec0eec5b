//! Runs MockProver on a trace, and names the scope and gate of each failure.

use std::collections::BTreeSet;

use crate::{
    Bn254, Curve, Fr, Layout, MIN_DEGREE, Parameters, Trace, TraceCircuit,
    halo2_proofs::dev::{FailureLocation, MockProver, VerifyFailure},
    trace::Strip,
};

/// The failure of an exposed cell that differs from its public input.
pub const PUBLIC_INPUT: &str = "public input";

/// A trace for a few gates, with a table small enough to check in milliseconds.
pub fn small_on<C: Curve>() -> Trace {
    Trace::new(&Parameters::of::<C>(MIN_DEGREE - 1, None, None).unwrap())
}

/// A trace with the parameters that `setup` picks for small committees.
pub fn large_on<C: Curve>() -> Trace {
    Trace::new(&Parameters::of::<C>(15, None, None).unwrap())
}

pub fn small() -> Trace {
    small_on::<Bn254>()
}

pub fn large() -> Trace {
    large_on::<Bn254>()
}

pub fn layout(t: &Trace) -> Layout {
    Layout::fit(t, MIN_DEGREE.max(t.parameters().lookup_bits() + 1)).unwrap()
}

/// For each failure, the block that it is in and its gate, or `None` for a copy constraint.
pub fn failing_blocks(t: &Trace, inputs: &[Fr]) -> Vec<Option<(Strip, usize, String)>> {
    t.probe.assert_all_told();
    let layout = layout(t);
    let cuts = layout.cuts(t).unwrap();
    let prover = MockProver::run(
        layout.degree(),
        &TraceCircuit::new(&layout, t).unwrap(),
        vec![inputs.to_vec()],
    );
    let locate = |failure: VerifyFailure| {
        let (label, location) = match failure {
            VerifyFailure::ConstraintNotSatisfied { constraint, location, .. } => {
                (constraint.to_string().rsplit('\'').nth(1).unwrap().to_owned(), location)
            }
            VerifyFailure::Lookup { name, location, .. } => (name, location),
            VerifyFailure::Permutation { .. } => return None,
            other => panic!("{other}"),
        };
        let (FailureLocation::InRegion { offset: row, .. }
        | FailureLocation::OutsideRegion { row }) = location;
        let (lane, gate) = label.split_once(": ").unwrap();
        let (strip, lane) = lane.split_once(" lane ").unwrap();
        let strip = Strip::ALL.into_iter().find(|known| format!("{known:?}") == strip).unwrap();
        let row = cuts[strip][lane.parse::<usize>().unwrap()].start + row;
        Some((
            strip,
            t.strips[strip].block_ends.partition_point(|&end| end as usize <= row),
            gate.to_owned(),
        ))
    };
    prover.unwrap().verify().err().into_iter().flatten().map(locate).collect()
}

/// Each failure as "scope/scope: gate", with `inputs` as the public inputs.
pub fn failures_against(t: &Trace, inputs: &[Fr]) -> Failures {
    let name = |failure| match failure {
        Some((strip, block, gate)) => format!("{}: {gate}", t.probe.scope(strip, block)),
        None => PUBLIC_INPUT.to_owned(),
    };
    Failures(failing_blocks(t, inputs).into_iter().map(name).collect())
}

/// The same, with whatever the prover exposed as the public inputs.
pub fn failures(t: &Trace) -> Failures {
    failures_against(t, &t.exposed_values())
}

#[derive(Debug)]
#[must_use]
pub struct Failures(BTreeSet<String>);

impl Failures {
    #[track_caller]
    pub fn none(self) {
        self.only(&[]);
    }

    /// Each of these failed, and nothing else: the forgery would pass without them.
    #[track_caller]
    pub fn only(self, expected: &[&str]) {
        let other =
            self.0.iter().find(|failure| !expected.iter().any(|end| failure.ends_with(end)));
        assert_eq!(other, None, "expected only {expected:?} in {self:?}");
        expected.iter().for_each(|end| self.includes(end));
    }

    #[track_caller]
    pub fn includes(&self, end: &str) {
        assert!(
            self.0.iter().any(|failure| failure.ends_with(end)),
            "expected {end:?} in {self:?}"
        );
    }
}
