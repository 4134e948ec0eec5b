//! Multiplies an element of Fp2 by the tower's non-residue ξ = n + i, limb by limb, unreduced.
//!
//! | a (limbs)  | b (limbs)  | selector   |
//! |------------|------------|------------|
//! | c0         | c1         | nonresidue |
//! | n c0 - c1  | c0 + n c1  |            |
//!
//! The first row fixes the second, whose limbs are at most n + 1 times as large.

use halo2_base::halo2_proofs::plonk::ConstraintSystem;

use super::{Lane, fixed, foreign::Limbs};
use crate::{Fr, Parameters, Trace, trace::Strip};

pub(super) fn configure(meta: &mut ConstraintSystem<Fr>, lane: &Lane, parameters: &Parameters) {
    let (limbs, n) = (parameters.num_limbs(), Fr::from(parameters.nonresidue));
    let constraints = (0..limbs).flat_map(|i| {
        let (c0, c1) = (|row| lane.advice(i, row), |row| lane.advice(limbs + i, row));
        [c0(0) * n - c1(0) - c0(1), c0(0) + c1(0) * n - c1(1)]
    });
    let selected = constraints.map(|constraint| lane.fixed(fixed::NONRESIDUE, 0) * constraint);
    lane.gate(meta, "nonresidue", selected.collect());
}

/// ξ (c0 + c1 i).
pub(crate) fn multiply(t: &mut Trace, [c0, c1]: [Limbs; 2]) -> [Limbs; 2] {
    let (limbs, n) = (t.parameters().num_limbs(), Fr::from(t.parameters().nonresidue));
    let scale = (t.parameters().nonresidue + 1) * c0.scale.max(c1.scale);
    let product = [(n, -Fr::one()), (Fr::one(), n)].map(|(k0, k1)| {
        let limb = |i: usize| t.witness(k0 * t.value(c0.cells[i]) + k1 * t.value(c1.cells[i]));
        Limbs::new((0..limbs).map(limb), scale)
    });
    let row = |[c0, c1]: [Limbs; 2]| c0.slots(limbs).chain(c1.slots(limbs));
    t.push_row(Strip::Arithmetic, row([c0, c1]), &[(fixed::NONRESIDUE, Fr::one())]);
    t.push_row(Strip::Arithmetic, row(product), &[]);
    t.end_block(Strip::Arithmetic);
    product
}
