//! Where the time of one proof went.

use std::time::{Duration, Instant};

/// The time on the wall of each stage. Transforms that run beside the witness count as its time, and
/// the rest is spent on the lookups' and copies' columns, and on the openings.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// Writing the trace, which one thread does, and cutting it into columns.
    pub witness: Stage,
    /// Commitments.
    pub msm: Stage,
    /// Interpolation, and evaluation on cosets.
    pub fft: Stage,
    /// Evaluating the constraints.
    pub quotient: Stage,
}

/// The time of one stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stage(pub Duration);

impl Stage {
    pub(crate) fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.0 += started.elapsed();
        result
    }
}
