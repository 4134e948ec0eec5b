//! Cuts each strip of a trace into lanes: side-by-side copies of its columns.

use std::ops::Range;

use crate::{
    Error, Parameters, Strips, Trace, gates,
    trace::{Rows, Strip},
};

/// The least degree, at which every block still fits in a lane.
pub const MIN_DEGREE: u32 = 8;
/// The greatest degree: the quotient needs a domain four times as large, and 2^28 is the field's.
pub const MAX_DEGREE: u32 = 26;

/// Rows left free for blinding, by this circuit or one around it.
const RESERVED_ROWS: usize = 32;
const MAX_LANES: usize = 512;

/// The shape of a circuit: 2^degree rows, and the number of lanes of each strip.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    degree: u32,
    parameters: Parameters,
    lanes: Strips<usize>,
}

/// What a layout costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// Advice columns.
    pub advice: usize,
    /// Those of them with copy constraints.
    pub copied: usize,
    /// Fixed columns, with the range table.
    pub fixed: usize,
    /// Lookup arguments.
    pub lookups: usize,
}

impl Layout {
    /// A layout as it was stored.
    pub fn new(degree: u32, parameters: Parameters, lanes: Strips<usize>) -> Result<Self, Error> {
        Self::check_degree(degree)?;
        if parameters.lookup_bits() >= degree {
            let (bits, min) = (parameters.lookup_bits(), Parameters::MIN_LOOKUP_BITS);
            return Err(Error::LookupBits { bits, min, max: degree - 1 });
        }
        match Strip::ALL.iter().map(|&strip| lanes[strip]).find(|&lanes| lanes > MAX_LANES) {
            Some(lanes) => Err(Error::TooManyLanes { lanes, max: MAX_LANES }),
            None => Ok(Self { degree, parameters, lanes }),
        }
    }

    /// The fewest lanes that hold `trace` at `degree`.
    pub fn fit(trace: &Trace, degree: u32) -> Result<Self, Error> {
        Self::check_degree(degree)?;
        let lanes = Strips::from_fn(|strip| cut(&trace.strips[strip], degree).len());
        Self::new(degree, trace.parameters().clone(), lanes)
    }

    /// What [`Layout::fit`] gives for a trace of `rows`, but for the few rows lost at each cut.
    pub fn estimate(
        rows: Strips<usize>,
        parameters: Parameters,
        degree: u32,
    ) -> Result<Self, Error> {
        Self::check_degree(degree)?;
        Self::new(degree, parameters, Strips::from_fn(|strip| rows[strip].div_ceil(height(degree))))
    }

    /// Refuses a degree that no layout has.
    pub fn check_degree(degree: u32) -> Result<(), Error> {
        if (MIN_DEGREE..=MAX_DEGREE).contains(&degree) {
            Ok(())
        } else {
            Err(Error::Degree(degree))
        }
    }

    /// The circuit has 2^degree rows.
    pub fn degree(&self) -> u32 {
        self.degree
    }

    /// The lookup and limb parameters.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// The lanes of each strip.
    pub fn lanes(&self) -> Strips<usize> {
        self.lanes
    }

    /// The columns of all lanes together.
    pub fn columns(&self) -> Columns {
        let mut columns = Columns { fixed: 1, lookups: self.lanes.range, ..Columns::default() };
        for strip in Strip::ALL {
            let (shape, lanes) = (gates::shape(strip, &self.parameters), self.lanes[strip]);
            columns.advice += lanes * shape.advice;
            columns.copied += lanes * shape.copied;
            columns.fixed += lanes * shape.fixed;
        }
        columns
    }

    /// The rows of `trace` that go in each lane.
    pub(crate) fn cuts(&self, trace: &Trace) -> Result<Strips<Vec<Range<usize>>>, Error> {
        if Self::fit(trace, self.degree).as_ref() != Ok(self) {
            return Err(Error::LayoutMismatch);
        }
        Ok(Strips::from_fn(|strip| cut(&trace.strips[strip], self.degree)))
    }
}

fn height(degree: u32) -> usize {
    (1 << degree) - RESERVED_ROWS
}

/// Fills each lane with as many whole blocks as it takes.
fn cut(rows: &Rows, degree: u32) -> Vec<Range<usize>> {
    let (mut lanes, mut start) = (Vec::new(), 0);
    while start < rows.len() {
        let blocks = rows.block_ends.partition_point(|&end| end as usize <= start + height(degree));
        let end = rows.block_ends[blocks - 1] as usize;
        assert!(end > start, "every block fits in a lane of the least degree");
        lanes.push(start..end);
        start = end;
    }
    lanes
}
