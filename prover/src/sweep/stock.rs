//! Sizes and proves the report's designs.

use std::time::Instant;

use halo2_base::gates::circuit::{CircuitBuilderStage, builder::BaseCircuitBuilder};
use quorate_circuits::{
    Columns, Fr, Layout, MAX_DEGREE, MIN_DEGREE, MerkleChip, QuorumWitness,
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
/// Far more than any useful row has. Past it, a mistyped degree is likelier than a real one.
const MAX_COLUMNS: usize = 4096;

pub(super) struct StockPlan {
    design: Design,
    limbs: Limbs,
    signers: usize,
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
        MerkleChip::check_capacity(capacity)?;
        let at = |degree| Self::at_degree(design, request, signers, capacity, degree);
        let (None, Some(allowed)) = (request.degree, request.columns) else {
            return at(request.degree.unwrap_or(DEFAULT_DEGREE));
        };
        // The widest lookups give the fewest cells, which rules out the degrees that are too small.
        let widest = (MIN_DEGREE..=MAX_DEGREE).rev().find_map(|degree| at(degree).ok());
        let widest = widest.map_or_else(|| at(MAX_DEGREE), Ok)?;
        let too_small = |degree: &u32| {
            widest.shape.cells >> degree > allowed || request.lookup_bits >= Some(*degree)
        };
        for degree in (MIN_DEGREE..widest.shape.degree).skip_while(too_small) {
            if let Some(plan) = at(degree).ok().filter(|plan| plan.shape.columns.advice <= allowed)
            {
                return Ok(plan);
            }
        }
        match widest.shape.columns.advice {
            needed if needed > allowed => {
                Err(Error::TooFewColumns { needed, allowed, degree: widest.shape.degree })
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
        Layout::check_degree(degree)?;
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
        let count = |signers: usize| -> Result<Counts, Error> {
            let mut builder = BaseCircuitBuilder::new(true);
            design.build(&mut builder, limbs, &witness(&generated(signers, signers)?, capacity)?);
            Ok(Counts::of(&builder))
        };
        let counts = count(1)?.extend(&count(signers.min(2))?, signers);
        let (rows, inputs) = (usable_rows(degree), counts.inputs);
        let (columns, cells) = counts.fit(degree);
        if inputs > rows || columns.advice > MAX_COLUMNS {
            let advice = columns.advice;
            return Err(Error::Sweep(format!(
                "degree: {degree} is too small for {advice} columns (at most {MAX_COLUMNS}) and {inputs} public inputs (at most {rows})"
            )));
        }
        Ok(Self {
            design,
            limbs,
            signers,
            capacity,
            shape: Shape { degree, lookup_bits, limb_bits, num_limbs, columns, cells },
        })
    }
}

fn usable_rows(degree: u32) -> usize {
    (1 << degree) - RESERVED_ROWS
}

/// The cells of a halo2-base circuit, by kind.
struct Counts {
    gates: usize,
    lookups: usize,
    constants: usize,
    inputs: usize,
}

impl Counts {
    /// halo2-base counts constants only while it makes keys.
    fn of(builder: &BaseCircuitBuilder<Fr>) -> Self {
        let statistics = builder.statistics();
        Self {
            gates: statistics.gate.total_advice_per_phase[0],
            lookups: statistics.total_lookup_advice_per_phase[0],
            constants: statistics.gate.total_fixed,
            inputs: builder.assigned_instances[0].len(),
        }
    }

    /// From one signer and two, to any number.
    fn extend(&self, two: &Self, signers: usize) -> Self {
        let extend = |one: usize, two: usize| one + (two - one) * (signers - 1);
        Self {
            gates: extend(self.gates, two.gates),
            lookups: extend(self.lookups, two.lookups),
            constants: two.constants,
            inputs: extend(self.inputs, two.inputs),
        }
    }

    fn constant_columns(&self, degree: u32) -> usize {
        self.constants.div_ceil(usable_rows(degree)).max(1)
    }

    /// The columns, and the advice cells in them. Each gate column has a selector. A lone one is
    /// looked up in place; otherwise cells are copied into lookup columns.
    fn fit(&self, degree: u32) -> (Columns, usize) {
        let (gates, constants) =
            (self.gates.div_ceil(usable_rows(degree)), self.constant_columns(degree));
        let copies = if gates == 1 { 0 } else { self.lookups };
        let mut columns = Columns::default();
        let lookup_columns = copies.div_ceil(usable_rows(degree));
        (columns.advice, columns.lookups) = (gates + lookup_columns, lookup_columns.max(1));
        (columns.copied, columns.fixed) = (columns.advice + constants, gates + constants + 1);
        (columns, self.gates + copies)
    }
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
        let inputs = self.design.public_inputs(
            &statement,
            &input.committee,
            (self.signers, self.capacity),
        )?;

        let params = Srs::insecure().load(degree)?.into_params(degree);
        let mut builder = BaseCircuitBuilder::<Fr>::from_stage(CircuitBuilderStage::Keygen)
            .use_k(degree as usize);
        self.design.build(&mut builder, self.limbs, &witness);
        let counts = Counts::of(&builder);
        let (columns, cells) = counts.fit(degree);
        // halo2-base's own count of constant columns forgets the blinding rows.
        let mut config = builder.calculate_params(Some(RESERVED_ROWS));
        config.num_fixed = counts.constant_columns(degree);
        builder.set_params(config.clone());
        let key = backend::generate_keys(&params, &builder)?;
        let break_points = builder.break_points();

        let prove = move |device| {
            let started = Instant::now();
            let mut builder = BaseCircuitBuilder::prover(config.clone(), break_points.clone());
            self.design.build(&mut builder, self.limbs, &witness);
            let proof =
                backend::prove(device, backend::Hash::Keccak, &params, &key, builder, &inputs)?;
            let (prove_time, started) = (started.elapsed(), Instant::now());
            backend::verify(backend::Hash::Keccak, &params, key.get_vk(), &inputs, &proof)?;
            Ok(Sample { prove_time, verify_time: started.elapsed(), proof_bytes: proof.len() })
        };
        Ok((Shape { columns, cells, ..self.shape }, Box::new(prove)))
    }
}
