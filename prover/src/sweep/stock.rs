//! Sizes and proves the report's designs.

use std::time::Instant;

use halo2_base::gates::circuit::{CircuitBuilderStage, builder::BaseCircuitBuilder};
use quorate_circuits::{
    Bn254, Columns, CommitteeWitness, Fr, Layout, MAX_DEGREE, MIN_DEGREE, QuorumWitness,
    stock::{Design, Limbs, Witness},
};

use super::{
    Request,
    measure::{Input, Planned, Prover, Sample, Shape, generated},
};
use crate::{Error, Srs, backend};

/// The report's usual row.
const DEFAULT_DEGREE: u32 = 17;
const DEFAULT_LIMB_BITS: u32 = 88;
/// Blinding, and the cells lost where a column ends in the middle of a gate.
const RESERVED_ROWS: usize = 20;
/// Past this halo2 spends its time comparing gates with each other, not proving.
const MAX_COLUMNS: usize = 4096;

pub(super) struct StockPlan {
    design: Design,
    limbs: Limbs,
    capacity: usize,
    shape: Shape,
}

impl StockPlan {
    pub(super) fn new(
        design: Design,
        request: &Request,
        signers: usize,
        capacity: usize,
    ) -> Result<Self, Error> {
        CommitteeWitness::check_capacity(capacity)?;
        let at = |degree| Self::at_degree(design, request, signers, capacity, degree);
        let (None, Some(allowed)) = (request.degree, request.columns) else {
            return at(request.degree.unwrap_or(DEFAULT_DEGREE));
        };
        // The widest lookups give the fewest cells, which rules out the degrees that are too small.
        let widest = at(MAX_DEGREE)?;
        let too_small = |degree: &u32| {
            widest.shape.cells >> degree >= allowed || request.lookup_bits >= Some(*degree)
        };
        for degree in (MIN_DEGREE..MAX_DEGREE).skip_while(too_small) {
            if let Some(plan) = at(degree).ok().filter(|plan| plan.shape.columns.advice <= allowed)
            {
                return Ok(plan);
            }
        }
        match widest.shape.columns.advice {
            needed if needed > allowed => {
                Err(Error::TooFewColumns { needed, allowed, degree: MAX_DEGREE })
            }
            _ => Ok(widest),
        }
    }

    fn at_degree(
        design: Design,
        request: &Request,
        signers: usize,
        capacity: usize,
        degree: u32,
    ) -> Result<Self, Error> {
        Layout::<Bn254>::check_degree(degree)?;
        let lookup_bits = request.lookup_bits.unwrap_or(degree - 1);
        let enough_for = |other: u32| Limbs::LEAST_TOTAL_BITS.div_ceil(other.max(1));
        let limb_bits =
            request.limb_bits.or(request.num_limbs.map(enough_for)).unwrap_or(DEFAULT_LIMB_BITS);
        let num_limbs = request.num_limbs.unwrap_or(enough_for(limb_bits));
        let limbs = Limbs::new(lookup_bits, limb_bits, num_limbs)?;
        if lookup_bits >= degree {
            return Err(Error::Sweep(format!(
                "lookup_bits: a table of {lookup_bits} bits needs a degree above {degree}"
            )));
        }

        // Every signer costs the same, so two small circuits give the exact size of a large one.
        let count = |signers: usize| -> Result<[usize; 3], Error> {
            let mut builder = BaseCircuitBuilder::new(true);
            design.build(&mut builder, limbs, &witness(&generated(signers, signers)?, capacity)?);
            let statistics = builder.statistics();
            let inputs = builder.assigned_instances[0].len();
            Ok([
                statistics.gate.total_advice_per_phase[0],
                statistics.total_lookup_advice_per_phase[0],
                inputs,
            ])
        };
        let (one, two) = (count(1)?, count(signers.min(2))?);
        let [cells, lookups, inputs] =
            [0, 1, 2].map(|i| one[i] + (two[i] - one[i]) * (signers - 1));

        let rows = (1 << degree) - RESERVED_ROWS;
        let columns = columns(cells.div_ceil(rows), lookups.div_ceil(rows), 1);
        if inputs > rows || columns.advice > MAX_COLUMNS {
            let advice = columns.advice;
            return Err(Error::Sweep(format!(
                "degree: {degree} is too small for {advice} columns (at most {MAX_COLUMNS}) and {inputs} public inputs (at most {rows})"
            )));
        }
        Ok(Self {
            design,
            limbs,
            capacity,
            shape: Shape { degree, lookup_bits, limb_bits, num_limbs, columns, cells },
        })
    }
}

/// Each of halo2-base's gate columns has a selector. A lone one is looked up in place.
fn columns(gates: usize, lookups: usize, constants: usize) -> Columns {
    let mut columns = Columns::default();
    (columns.advice, columns.lookups) =
        if gates == 1 { (1, 1) } else { (gates + lookups, lookups) };
    (columns.copied, columns.fixed) = (columns.advice + constants, gates + constants + 1);
    columns
}

fn witness(input: &Input, capacity: usize) -> Result<Witness, Error> {
    Ok(Witness::new(
        QuorumWitness::new(&input.committee, &input.attestation, capacity)?,
        &input.shares,
    )?)
}

impl Planned for StockPlan {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn generate_keys<'a>(&'a self, input: &'a Input) -> Result<(Shape, Prover<'a>), Error> {
        let (degree, witness) = (self.shape.degree, witness(input, self.capacity)?);
        let statement = input.attestation.verify(&input.committee)?;
        let inputs = self.design.public_inputs(&statement, &input.committee, self.capacity)?;

        let params = Srs::insecure().load(degree)?.into_params(degree);
        let mut builder = BaseCircuitBuilder::<Fr>::from_stage(CircuitBuilderStage::Keygen)
            .use_k(degree as usize);
        self.design.build(&mut builder, self.limbs, &witness);
        let cells = builder.statistics().gate.total_advice_per_phase[0];
        let config = builder.calculate_params(Some(RESERVED_ROWS));
        let columns = columns(
            config.num_advice_per_phase[0],
            config.num_lookup_advice_per_phase[0],
            config.num_fixed,
        );
        let key = backend::generate_keys(&params, &builder)?;
        let break_points = builder.break_points();

        let prove = move |device| {
            let started = Instant::now();
            let mut builder = BaseCircuitBuilder::prover(config.clone(), break_points.clone());
            self.design.build(&mut builder, self.limbs, &witness);
            let proof = backend::prove(device, &params, &key, builder, &inputs)?;
            let (prove_time, started) = (started.elapsed(), Instant::now());
            backend::verify(&params, key.get_vk(), &inputs, &proof)?;
            Ok(Sample { prove_time, verify_time: started.elapsed(), proof_bytes: proof.len() })
        };
        Ok((Shape { columns, cells, ..self.shape }, Box::new(prove)))
    }
}
