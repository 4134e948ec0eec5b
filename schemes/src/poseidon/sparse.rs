//! The permutation in half the products. Checking a committee takes five for each member.
//!
//! A partial round is linear in the rest, the words after the first. Let R be the block of the matrix
//! that takes the rest to the rest. After n rounds we hold R^-n times the rest, so a round need not
//! apply R, and R^60 is applied once at the end.

use std::{array, iter, mem};

use halo2curves_axiom::{bn256::Fr, ff::Field};
use poseidon_primitives::poseidon::primitives::Spec;

use super::{CONSTANTS, Circomlib, FULL_ROUNDS, PARTIAL_ROUNDS, RATE, WIDTH};

type State = [Fr; WIDTH];
type Rest = [Fr; RATE];

pub(super) struct Permutation {
    mds: [State; WIDTH],
    /// The constants of the full rounds.
    first: Vec<State>,
    last: Vec<State>,
    partial: Vec<PartialRound>,
    /// R^60
    restore: [Rest; RATE],
}

struct PartialRound {
    /// What the constants so far have added to the first word.
    offset: Fr,
    /// The weights of the rest in the next first word.
    from_rest: Rest,
    /// The weights of the S-box's output in the next rest.
    to_rest: Rest,
}

impl Permutation {
    pub(super) fn new() -> Self {
        let (mut first, mds, inverse) = CONSTANTS.clone();
        let mut last = first.split_off(FULL_ROUNDS / 2 + PARTIAL_ROUNDS);
        let constants = first.split_off(FULL_ROUNDS / 2);

        let transposed: [Rest; RATE] = matrix(|i, j| mds[j + 1][i + 1]);
        // R^-1 is a Schur complement in the whole matrix's inverse.
        let over_corner = inverse[0][0].invert().expect("no minor of an MDS matrix is zero");
        let undo: [Rest; RATE] = matrix(|i, j| {
            inverse[i + 1][j + 1] - inverse[i + 1][0] * over_corner * inverse[0][j + 1]
        });

        let mut from_rest = array::from_fn(|i| mds[0][i + 1]);
        let mut to_rest = array::from_fn(|i| mds[i + 1][0]);
        let (mut restore, mut pending) = (matrix(|i, j| Fr::from(i == j)), [Fr::ZERO; WIDTH]);
        let mut partial = Vec::new();
        for constants in &constants {
            add(&mut pending, constants);
            to_rest = times(&undo, &to_rest);
            partial.push(PartialRound { offset: mem::take(&mut pending[0]), from_rest, to_rest });
            pending = times(&mds, &pending);
            from_rest = times(&transposed, &from_rest);
            restore = restore.map(|row| times(&transposed, &row));
        }
        add(&mut last[0], &pending);
        Self { mds, first, last, partial, restore }
    }

    pub(super) fn apply(&self, state: &mut State) {
        self.full_rounds(&self.first, state);
        let [word, rest @ ..] = state;
        for PartialRound { offset, from_rest, to_rest } in &self.partial {
            let output = Circomlib::sbox(*word + offset);
            *word = self.mds[0][0] * output + dot(from_rest, rest);
            iter::zip(&mut *rest, to_rest).for_each(|(word, weight)| *word += weight * output);
        }
        *rest = times(&self.restore, rest);
        self.full_rounds(&self.last, state);
    }

    fn full_rounds(&self, constants: &[State], state: &mut State) {
        for constants in constants {
            add(state, constants);
            *state = times(&self.mds, &state.map(Circomlib::sbox));
        }
    }
}

fn matrix<const N: usize>(entry: impl Fn(usize, usize) -> Fr) -> [[Fr; N]; N] {
    array::from_fn(|i| array::from_fn(|j| entry(i, j)))
}

fn add(state: &mut State, other: &State) {
    iter::zip(state, other).for_each(|(word, other)| *word += other);
}

fn dot<const N: usize>(left: &[Fr; N], right: &[Fr; N]) -> Fr {
    (1..N).fold(left[0] * right[0], |sum, i| sum + left[i] * right[i])
}

fn times<const N: usize>(matrix: &[[Fr; N]; N], vector: &[Fr; N]) -> [Fr; N] {
    array::from_fn(|i| dot(&matrix[i], vector))
}

#[cfg(test)]
mod tests {
    use poseidon_primitives::poseidon::primitives::{ConstantLengthIden3, Hash};
    use rand::rngs::OsRng;

    use super::*;

    #[test]
    fn it_is_the_plain_permutation() {
        let plain = Hash::<Fr, Circomlib, ConstantLengthIden3<RATE>, WIDTH, RATE>::init();
        let sparse = Permutation::new();
        let random = (0..50).map(|_| array::from_fn(|_| Fr::random(OsRng)));
        for state in [[Fr::ZERO; WIDTH], [-Fr::ONE; WIDTH]].into_iter().chain(random) {
            let (mut found, mut expected) = (state, state);
            sparse.apply(&mut found);
            plain.permute(&mut expected);
            assert_eq!(found, expected);
        }
    }
}
