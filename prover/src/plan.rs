//! Picks a circuit's degree and columns, and estimates its memory, without building it.

use quorate_circuits::{
    Columns, Layout, MAX_DEGREE, MIN_DEGREE, MerkleChip, Pairing, Parameters, QuorumChip,
    QuorumWitness, Strips, Trace,
};
use quorate_schemes::{SuiteId, with_suite};

use crate::Error;

/// One lane of arithmetic, one of Poseidon, and seven of range checks, or three beside the wider
/// arithmetic of BLS12-381. More columns at a lower degree prove a little faster, but each adds to
/// every proof and to every verification.
fn default_columns(suite: SuiteId) -> usize {
    if suite == SuiteId::Bls12381Ethereum { 25 } else { 24 }
}

/// Capacities up to the larger of these are measured. Rows are extrapolated from both past it.
const SAMPLES: [usize; 2] = [256, 512];

/// Choices for `setup`. It works out whatever is left `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetupConfig {
    /// How the committee signs.
    pub suite: SuiteId,
    /// Who checks the signature.
    pub pairing: Pairing,
    /// The circuit has 2^degree rows. By default, the least that `columns` allows.
    pub degree: Option<u32>,
    /// The width of a range-check lookup. By default, one less than the degree.
    pub lookup_bits: Option<u32>,
    /// The width of a foreign-field limb. By default, 56 or what `num_limbs` needs.
    pub limb_bits: Option<u32>,
    /// The limbs in an element. By default, what `limb_bits` needs.
    pub num_limbs: Option<u32>,
    /// The most advice columns. Unless the degree is given, it is 24, or 25 on BLS12-381.
    pub columns: Option<usize>,
}

impl SetupConfig {
    fn parameters(&self, lookup_bits: u32) -> Result<Parameters, Error> {
        Ok(Parameters::with_limbs(self.suite, lookup_bits, self.limb_bits, self.num_limbs)?)
    }
}

/// What a circuit proves, whatever its layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Job {
    pub(crate) suite: SuiteId,
    pub(crate) pairing: Pairing,
    pub(crate) capacity: usize,
}

impl Job {
    /// The circuit's shape, without a witness.
    fn trace(self, parameters: &Parameters) -> Result<Trace, Error> {
        with_suite!(self.suite, S => {
            let blank = QuorumWitness::<S>::blank(self.capacity)?;
            Ok(QuorumChip::trace(parameters, self.pairing, &blank))
        })
    }
}

/// A circuit that can be set up.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) job: Job,
    pub(crate) layout: Layout,
    /// Advice cells in use: exact for a small capacity, and within 0.1% for a large one.
    pub(crate) cells: usize,
    max_columns: usize,
}

impl Plan {
    /// Plans for committees of up to `capacity` members.
    pub fn new(capacity: usize, config: &SetupConfig) -> Result<Self, Error> {
        MerkleChip::check_capacity(capacity)?;
        let job = Job { suite: config.suite, pairing: config.pairing, capacity };
        let plan = |degree: u32, max_columns: usize| {
            Layout::check_degree(degree)?;
            let parameters = config.parameters(config.lookup_bits.unwrap_or(degree - 1))?;
            let rows = estimate_rows(&parameters, job)?;
            let (cells, layout) =
                (parameters.advice_cells(rows), Layout::estimate(rows, parameters, degree)?);
            check_columns(&layout, max_columns).map(|()| Self { job, layout, cells, max_columns })
        };
        if let Some(degree) = config.degree {
            return plan(degree, config.columns.unwrap_or(usize::MAX));
        }

        // The widest lookups give the fewest rows, so this one measurement rules out the degrees
        // that are too small, and leaves one or two to try.
        let max_columns = config.columns.unwrap_or(default_columns(config.suite));
        let least_degree =
            config.lookup_bits.map_or(MIN_DEGREE, |bits| bits.saturating_add(1).max(MIN_DEGREE));
        let widest = config.parameters(config.lookup_bits.unwrap_or(MAX_DEGREE - 1))?;
        let fewest_rows = estimate_rows(&widest, job)?;
        for degree in least_degree..MAX_DEGREE {
            let best_case =
                Layout::estimate(fewest_rows, config.parameters(MIN_DEGREE - 1)?, degree);
            if best_case.is_ok_and(|layout| layout.columns().advice <= max_columns)
                && let Ok(plan) = plan(degree, max_columns)
            {
                return Ok(plan);
            }
        }
        plan(MAX_DEGREE, max_columns)
    }

    /// The most members in a committee.
    pub fn capacity(&self) -> usize {
        self.job.capacity
    }

    /// The degree, which the setup file must reach.
    pub fn degree(&self) -> u32 {
        self.layout.degree()
    }

    /// About the peak memory of proving, in bytes. Setting up takes less.
    pub fn memory(&self) -> u64 {
        proving_memory(&self.layout)
    }

    /// Builds the circuit's shape, and fits the lanes to it exactly.
    pub(crate) fn build(&self) -> Result<(Layout, Trace), Error> {
        let trace = self.job.trace(self.layout.parameters())?;
        let layout = Layout::fit(&trace, self.degree())?;
        check_columns(&layout, self.max_columns)?;
        Ok((layout, trace))
    }
}

fn check_columns(layout: &Layout, allowed: usize) -> Result<(), Error> {
    match layout.columns().advice {
        needed if needed > allowed => {
            Err(Error::TooFewColumns { needed, allowed, degree: layout.degree() })
        }
        _ => Ok(()),
    }
}

fn estimate_rows(parameters: &Parameters, job: Job) -> Result<Strips<usize>, Error> {
    let measure = |capacity| Job { capacity, ..job }.trace(parameters).map(|trace| trace.rows());
    let capacity = job.capacity;
    let [few, many] = SAMPLES;
    if capacity <= many {
        return measure(capacity);
    }
    let (low, high) = rayon::join(|| measure(few), || measure(many));
    let (low, high) = (low?, high?);
    let extend =
        |low: usize, high: usize| high + ((high - low) * (capacity - many)).div_ceil(many - few);
    Ok(Strips {
        arithmetic: extend(low.arithmetic, high.arithmetic),
        poseidon: extend(low.poseidon, high.poseidon),
        range: extend(low.range, high.range),
    })
}

pub(crate) fn proving_memory(layout: &Layout) -> u64 {
    memory_of(layout.columns(), layout.degree())
}

/// Counts the polynomials that halo2 holds while it evaluates the quotient.
pub(crate) fn memory_of(columns: Columns, degree: u32) -> u64 {
    let polynomials =
        3 * columns.advice + 3 * columns.fixed + 4 * columns.copied + 6 * columns.lookups + 80;
    (32 * polynomials as u64) << degree
}
