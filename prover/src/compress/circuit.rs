//! snark-verifier-sdk's aggregation circuit, and the accumulator that it leaves to be checked.

use halo2_base::{
    gates::circuit::CircuitBuilderStage,
    halo2_proofs::plonk::{Circuit, ConstraintSystem},
};
use quorate_circuits::Columns;
use quorate_schemes::{
    Bn254Poseidon, Variant,
    curves::{
        bn256::{Fr, G1Affine, G2Affine},
        group::prime::PrimeCurveAffine,
    },
};
use snark_verifier::{
    loader::native::NativeLoader,
    pcs::{
        AccumulatorEncoding,
        kzg::{KzgAccumulator, LimbsEncoding},
    },
    util::arithmetic::fe_to_limbs,
};
pub(crate) use snark_verifier_sdk::halo2::aggregation::AggregationConfigParams as Shape;
use snark_verifier_sdk::{
    BITS, LIMBS, SHPLONK, Snark,
    halo2::{
        aggregation::{AggregationCircuit, VerifierUniversality},
        gen_dummy_snark_from_protocol,
    },
};

use crate::{Error, Rejection, keys::Halo2Key};

pub(crate) const ACCUMULATOR_INPUTS: usize = 4 * LIMBS;
pub(crate) const ACCUMULATOR_BYTES: usize = 128;

/// Verifies `snarks` under `inner`, which becomes a constant, and exposes their public inputs.
pub(super) fn build(
    stage: CircuitBuilderStage,
    shape: Shape,
    inner: &Halo2Key,
    snarks: Vec<Snark>,
) -> AggregationCircuit {
    let constant_key = VerifierUniversality::None;
    let mut circuit =
        AggregationCircuit::new::<SHPLONK>(stage, shape, &inner.params, snarks, constant_key);
    circuit.expose_previous_instances(false);
    circuit
}

/// `proof` must have been verified: the SDK panics on one that it cannot read.
pub(super) fn snark(inner: &Halo2Key, inputs: Vec<Fr>, proof: &[u8]) -> Snark {
    Snark::new(inner.protocol(inputs.len()), vec![inputs], proof.to_vec())
}

/// Has a proof's shape, which is all that keys depend on.
pub(super) fn blank_snark(inner: &Halo2Key, inputs: usize) -> Snark {
    gen_dummy_snark_from_protocol::<SHPLONK>(inner.protocol(inputs))
}

/// A shape whose columns are still to be counted.
pub(super) fn unsized_shape(degree: u32) -> Shape {
    Shape { degree, lookup_bits: degree as usize - 1, ..Shape::default() }
}

/// The gates as a key holds them, with a fixed column for each selector.
pub(super) fn constraint_system(shape: Shape) -> ConstraintSystem<Fr> {
    let mut system = ConstraintSystem::default();
    AggregationCircuit::configure_with_params(&mut system, shape);
    let selectors = vec![Vec::new(); system.num_selectors()];
    system.directly_convert_selectors_to_fixed(selectors).0
}

pub(super) fn columns(shape: Shape) -> Columns {
    let mut columns = Columns::default();
    (columns.advice, columns.lookups) =
        (shape.num_advice + shape.num_lookup_advice, shape.num_lookup_advice);
    (columns.copied, columns.fixed) =
        (columns.advice + shape.num_fixed, shape.num_advice + shape.num_fixed + 1);
    columns
}

/// The inner proofs hold if e(left, G2) = e(right, tau).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Accumulator(pub(crate) [G1Affine; 2]);

impl Accumulator {
    /// From the circuit's first public inputs.
    pub(super) fn from_inputs(inputs: &[Fr]) -> Result<Self, Error> {
        let limbs: Vec<_> = inputs[..ACCUMULATOR_INPUTS].iter().collect();
        let KzgAccumulator { lhs, rhs } = <LimbsEncoding<LIMBS, BITS> as AccumulatorEncoding<
            G1Affine,
            NativeLoader,
        >>::from_repr(&limbs)
        .map_err(|_| Error::Backend("its accumulator is not two points".into()))?;
        Ok(Self([lhs, rhs]))
    }

    pub(crate) fn to_inputs(self) -> Vec<Fr> {
        let coordinates = self.0.into_iter().flat_map(|point| [point.x, point.y]);
        coordinates.flat_map(fe_to_limbs::<_, Fr, LIMBS, BITS>).collect()
    }

    /// Two points at infinity would pass any pairing check.
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, Rejection> {
        let decode = |bytes| match Bn254Poseidon::decode_key(bytes) {
            Ok(point) if !bool::from(point.is_identity()) => Ok(point),
            _ => Err(Rejection::NotCanonical),
        };
        let (left, right) = bytes.split_at(ACCUMULATOR_BYTES / 2);
        Ok(Self([decode(left)?, decode(right)?]))
    }

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        self.0.iter().flat_map(Bn254Poseidon::encode_key).collect()
    }

    pub(super) fn holds(self, tau: G2Affine) -> bool {
        let [left, right] = self.0;
        Bn254Poseidon::pairings_cancel(2, |i| [(left, G2Affine::generator()), (-right, tau)][i])
    }
}
