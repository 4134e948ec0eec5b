//! circomlib's Poseidon of four inputs over the BN254 scalar field.

mod sparse;

use std::sync::LazyLock;

use halo2curves_axiom::{bn256::Fr, ff::Field};
use poseidon_primitives::poseidon::primitives::Spec;
use sparse::Permutation;

/// Words in the state.
pub const WIDTH: usize = 5;
/// Inputs to one hash.
pub const RATE: usize = WIDTH - 1;
/// Rounds with an S-box on every word: half come first, half last.
pub const FULL_ROUNDS: usize = 8;
/// Rounds with an S-box on word 0 alone.
pub const PARTIAL_ROUNDS: usize = 60;

#[derive(Debug)]
struct Circomlib;

impl Spec<Fr, WIDTH, RATE> for Circomlib {
    fn full_rounds() -> usize {
        FULL_ROUNDS
    }

    fn partial_rounds() -> usize {
        PARTIAL_ROUNDS
    }

    fn sbox(word: Fr) -> Fr {
        word.square().square() * word
    }

    fn secure_mds() -> usize {
        0
    }
}

type Matrix = [[Fr; WIDTH]; WIDTH];

/// The round constants, the matrix and its inverse. They are slow to derive.
static CONSTANTS: LazyLock<(Vec<[Fr; WIDTH]>, Matrix, Matrix)> =
    LazyLock::new(Circomlib::constants);

/// What each round adds to the state, and the matrix that it then mixes with.
pub fn constants() -> (Vec<[Fr; WIDTH]>, [[Fr; WIDTH]; WIDTH]) {
    let (round_constants, mds, _) = CONSTANTS.clone();
    (round_constants, mds)
}

/// Applies the permutation.
pub fn permute(state: &mut [Fr; WIDTH]) {
    static PERMUTATION: LazyLock<Permutation> = LazyLock::new(Permutation::new);
    PERMUTATION.apply(state);
}

/// Word 0 of the permuted state `[0, inputs...]`.
pub fn hash(inputs: [Fr; RATE]) -> Fr {
    let mut state = [Fr::ZERO; WIDTH];
    state[1..].copy_from_slice(&inputs);
    permute(&mut state);
    state[0]
}

/// A domain tag: up to 31 ASCII bytes, read as a big-endian number.
pub(crate) fn tag(name: &str) -> Fr {
    debug_assert!(name.len() < 32);
    name.bytes().fold(Fr::ZERO, |tag, byte| tag * Fr::from(256) + Fr::from(u64::from(byte)))
}
