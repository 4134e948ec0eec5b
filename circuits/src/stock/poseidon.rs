//! circomlib's Poseidon on halo2-base's gate. halo2-base has the permutation's optimised constants,
//! but keeps the permutation itself inside a sponge of another hash.

use std::{array, sync::LazyLock};

use halo2_base::{
    QuantumCell::{Constant, Existing},
    gates::{GateChip, GateInstructions},
    poseidon::hasher::spec::OptimizedPoseidonSpec,
};
use quorate_schemes::poseidon::{FULL_ROUNDS, PARTIAL_ROUNDS, RATE, WIDTH};

use super::{Ctx, Native};
use crate::Fr;

static SPEC: LazyLock<OptimizedPoseidonSpec<Fr, WIDTH, RATE>> =
    LazyLock::new(OptimizedPoseidonSpec::new::<FULL_ROUNDS, PARTIAL_ROUNDS, 0>);

/// In this form a round's constants are added after the S-boxes of the round before.
pub(super) fn hash(ctx: &mut Ctx, gate: &GateChip<Fr>, inputs: [Native; RATE]) -> Native {
    let (constants, matrices) = (SPEC.constants(), SPEC.mds_matrices());
    let sbox = |ctx: &mut Ctx, x: Native, constant: Fr| {
        let square = gate.mul(ctx, x, x);
        let fourth = gate.mul(ctx, square, square);
        gate.mul_add(ctx, x, fourth, Constant(constant))
    };
    let mix = |ctx: &mut Ctx, state: [Native; WIDTH], row: &[Fr; WIDTH]| {
        gate.inner_product(ctx, state.map(Existing), row.map(Constant))
    };
    let full_round = |ctx: &mut Ctx,
                      state: [Native; WIDTH],
                      constants: &[Fr; WIDTH],
                      matrix: &[[Fr; WIDTH]; WIDTH]| {
        let state = array::from_fn(|i| sbox(ctx, state[i], constants[i]));
        matrix.each_ref().map(|row| mix(ctx, state, row))
    };

    let (first, rounds) = (constants.start()[0], &constants.start()[1..]);
    let mut state = array::from_fn(|i| match i {
        0 => ctx.load_constant(first[0]),
        _ => gate.add(ctx, inputs[i - 1], Constant(first[i])),
    });
    for (round, constants) in (1..).zip(rounds) {
        let matrix = if round < rounds.len() { matrices.mds() } else { matrices.pre_sparse_mds() };
        state = full_round(ctx, state, constants, matrix.as_ref());
    }
    for (&constant, sparse) in constants.partial().iter().zip(matrices.sparse_matrices()) {
        state[0] = sbox(ctx, state[0], constant);
        state = array::from_fn(|i| match i {
            0 => mix(ctx, state, sparse.row()),
            _ => gate.mul_add(ctx, state[0], Constant(sparse.col_hat()[i - 1]), state[i]),
        });
    }
    for constants in constants.end().iter().chain([&[Fr::zero(); WIDTH]]) {
        state = full_round(ctx, state, constants, matrices.mds().as_ref());
    }
    state[0]
}
