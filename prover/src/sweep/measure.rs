//! One row from start to finish: size it, estimate it, and prove it if it fits.

use std::{
    io,
    time::{Duration, Instant},
};

use quorate_circuits::Columns;
use quorate_data_gen::{Dataset, Recipe, generate};
use quorate_schemes::{Bn254Poseidon, Registration, Signature};

use super::{Options, Request, Row, estimate::Estimate, stock::StockPlan};
use crate::{
    Attestation, Committee, Device, Error, Plan, ProvingKey, SetupConfig, Srs, files,
    machine::check_memory, peak_memory,
};

/// What a row proves.
pub(super) struct Input {
    pub(super) committee: Committee,
    pub(super) attestation: Attestation,
    /// The signers' own signatures, if the dataset has them.
    pub(super) shares: Vec<Signature<Bn254Poseidon>>,
}

/// A circuit's size.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) degree: u32,
    pub(super) lookup_bits: u32,
    pub(super) limb_bits: u32,
    pub(super) num_limbs: u32,
    pub(super) columns: Columns,
    pub(super) cells: usize,
}

/// One proof.
pub(super) struct Sample {
    pub(super) prove_time: Duration,
    pub(super) verify_time: Duration,
    pub(super) proof_bytes: usize,
}

/// Makes one more proof with the keys that it holds.
pub(super) type Prover<'a> = Box<dyn Fn(Device) -> Result<Sample, Error> + 'a>;

/// A circuit that has been sized, but not built.
pub(super) trait Planned {
    fn shape(&self) -> Shape;
    /// Makes a throwaway setup and keys, and says what shape they came to.
    fn generate_keys<'a>(&'a self, input: &'a Input) -> Result<(Shape, Prover<'a>), Error>;
}

/// Fills in `row`, and calls `report` on it before the long part.
pub(super) fn measure(
    row: &mut Row,
    options: &Options,
    report: impl Fn(&Row) -> io::Result<()>,
) -> Result<(), Error> {
    let request = row.request.clone();
    let stored = read_dataset(&request)?;
    let (signers, members) = counts(&request, stored.as_ref())?;
    (row.signers, row.members) = (Some(signers), Some(members));

    let plan: Box<dyn Planned> = match request.circuit.stock_design() {
        Some(design) => Box::new(StockPlan::new(design, &request, signers, members)?),
        None => Box::new(plan_quorum(&request, members)?),
    };
    let estimate = Estimate::new(request.circuit, &plan.shape());
    record_shape(row, &plan.shape());
    (row.estimated_keygen_seconds, row.estimated_prove_seconds) =
        (Some(estimate.keygen_seconds), Some(estimate.prove_seconds));
    row.estimated_memory_bytes = Some(estimate.memory_bytes);
    check_memory("this row", estimate.memory_bytes)?;
    let seconds = estimate.keygen_seconds + estimate.prove_seconds;
    if let Some(limit) = options.max_seconds.filter(|&limit| seconds > limit as f64) {
        return Err(Error::Sweep(format!(
            "not run: it would take about {seconds:.0} s, over the limit of {limit}"
        )));
    }
    if options.dry_run {
        return Ok(());
    }
    report(row)?;

    let input = stored.map_or_else(|| generated(signers, members), Ok)?;
    let started = Instant::now();
    let (shape, prove) = plan.generate_keys(&input)?;
    row.keygen_seconds = Some(in_seconds(started.elapsed()));
    record_shape(row, &shape);
    report(row)?;

    let samples =
        (0..options.repeat).map(|_| prove(options.device())).collect::<Result<Vec<_>, _>>()?;
    row.prove_seconds = Some(median(samples.iter().map(|sample| sample.prove_time).collect()));
    row.verify_seconds = Some(median(samples.iter().map(|sample| sample.verify_time).collect()));
    (row.proof_bytes, row.peak_memory_bytes) = (Some(samples[0].proof_bytes), peak_memory());
    Ok(())
}

fn record_shape(row: &mut Row, shape: &Shape) {
    (row.degree, row.lookup_bits) = (Some(shape.degree), Some(shape.lookup_bits));
    (row.limb_bits, row.num_limbs) = (Some(shape.limb_bits), Some(shape.num_limbs));
    (row.columns, row.lookup_columns) = (Some(shape.columns.advice), Some(shape.columns.lookups));
    row.cells = Some(shape.cells);
}

fn in_seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    in_seconds((times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2)
}

impl From<Dataset<Bn254Poseidon>> for Input {
    fn from(Dataset { committee, attestation, shares, .. }: Dataset<Bn254Poseidon>) -> Self {
        Self { committee, attestation, shares: shares.into_iter().map(|share| share.1).collect() }
    }
}

/// The same for every circuit and every run. Proofs of possession would only slow it down.
pub(super) fn generated(signers: usize, members: usize) -> Result<Input, Error> {
    let mut recipe = Recipe::new(signers, members).seeded("bench");
    recipe.registration = Registration::External;
    Ok(generate(&recipe)?.into())
}

/// A folder as `gen` and `import` write it, or a file of the prototype.
fn read_dataset(request: &Request) -> Result<Option<Input>, Error> {
    let Some(path) = &request.dataset else { return Ok(None) };
    if path.is_dir() {
        let committee = files::read_committee(path.join("committee.json"))?;
        let attestation = files::read_attestation(path.join("attestation.json"), &committee)?;
        return Ok(Some(Input { committee, attestation, shares: Vec::new() }));
    }
    let signers = request
        .signers
        .ok_or(Error::Sweep("signers: a dataset of the prototype needs it".into()))?;
    Ok(Some(files::read_prototype(path, signers)?.into()))
}

/// The signers and the capacity. Either one that is not given is the dataset's, or else the other.
fn counts(request: &Request, stored: Option<&Input>) -> Result<(usize, usize), Error> {
    let refuse = |problem: String| Err(Error::Sweep(problem));
    if let Some(Input { committee, attestation, .. }) = stored {
        let (signers, members) = (attestation.signers.indices().count(), committee.members().len());
        if request.signers.is_some_and(|asked| asked != signers)
            || request.members.is_some_and(|asked| asked < members)
        {
            return refuse(format!("the dataset has {signers} signers of {members} members"));
        }
        return Ok((signers, request.members.unwrap_or(members)));
    }
    let (Some(signers), Some(members)) =
        (request.signers.or(request.members), request.members.or(request.signers))
    else {
        return refuse("a row needs signers, members or a dataset".into());
    };
    <Committee>::check_size(members)?;
    if !(1..=members).contains(&signers) {
        return Err(quorate_data_gen::Error::Signers { signers, members }.into());
    }
    Ok((signers, members))
}

/// A degree fixes the columns, so `columns` counts only without one.
fn plan_quorum(request: &Request, capacity: usize) -> Result<Plan, Error> {
    let &Request { degree, lookup_bits, limb_bits, num_limbs, columns, .. } = request;
    Plan::new(
        capacity,
        &SetupConfig {
            degree,
            lookup_bits,
            limb_bits,
            num_limbs,
            columns: columns.filter(|_| degree.is_none()),
            ..SetupConfig::default()
        },
    )
}

impl Planned for Plan {
    fn shape(&self) -> Shape {
        let parameters = self.layout.parameters();
        Shape {
            degree: self.degree(),
            lookup_bits: parameters.lookup_bits(),
            limb_bits: parameters.limb_bits(),
            num_limbs: parameters.num_limbs() as u32,
            columns: self.layout.columns(),
            cells: self.cells,
        }
    }

    fn generate_keys<'a>(&'a self, input: &'a Input) -> Result<(Shape, Prover<'a>), Error> {
        let (key, cells) = ProvingKey::generate_counting(self, &Srs::insecure())?;
        let shape =
            Shape { columns: key.verifying_key().layout().columns(), cells, ..self.shape() };
        let prove = move |device| {
            let proved = key.prove_on(device, &input.committee, &input.attestation)?;
            Ok(Sample {
                prove_time: proved.prove_time,
                verify_time: proved.verify_time,
                proof_bytes: proved.proof.bytes.len(),
            })
        };
        Ok((shape, Box::new(prove)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_median_is_the_middle_or_the_mean_of_the_two_there() {
        let of =
            |seconds: &[u64]| median(seconds.iter().copied().map(Duration::from_secs).collect());
        assert_eq!([of(&[4]), of(&[9, 1, 2]), of(&[100, 1, 3, 2])], [4.0, 2.0, 2.5]);
    }
}
