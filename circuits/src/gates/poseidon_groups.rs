//! Poseidon rewritten as 20 groups of five S-boxes: one full round, or five partial rounds.
//!
//! Round constants are moved into the S-boxes, which compute `y = (x + offset)^5`. Everything
//! else is then linear, so the state before and after a group is linear in the group's x and y.

use std::{array, iter, sync::LazyLock};

use halo2_base::halo2_proofs::halo2curves::ff::Field;
use quorate_schemes::poseidon::{self, FULL_ROUNDS, PARTIAL_ROUNDS, WIDTH};

use crate::Fr;

pub(super) type State = [Fr; WIDTH];
/// The weights of a group's x, then of its y.
pub(super) type Form = [Fr; 2 * WIDTH];

pub(super) struct Group {
    pub(super) partial: bool,
    pub(super) offsets: State,
}

pub(super) struct Groups {
    pub(super) mds: [State; WIDTH],
    pub(super) groups: Vec<Group>,
    /// Each word of the state before a partial group.
    pub(super) before_partial: [Form; WIDTH],
    /// Each word of the state after it.
    pub(super) after_partial: [Form; WIDTH],
}

pub(super) static GROUPS: LazyLock<Groups> = LazyLock::new(|| {
    let (constants, mds) = poseidon::constants();
    let (before_partial, after_partial) = partial_forms(&mds);
    Groups { groups: groups(&constants, &mds), mds, before_partial, after_partial }
});

impl Groups {
    /// Takes `state` through `group`, and returns the S-boxes' x.
    pub(super) fn apply(&self, group: &Group, state: &mut State) -> State {
        let sbox = |i: usize, x: Fr| {
            let shifted = x + group.offsets[i];
            shifted.square().square() * shifted
        };
        if group.partial {
            return partial_rounds(&self.mds, state, sbox);
        }
        let inputs = *state;
        *state = mix(&self.mds, &array::from_fn(|i| sbox(i, inputs[i])));
        inputs
    }
}

fn mix(mds: &[State; WIDTH], state: &State) -> State {
    mds.map(|row| iter::zip(row, state).map(|(weight, word)| weight * word).sum())
}

/// Five partial rounds without constants. Returns what went into each S-box.
fn partial_rounds(
    mds: &[State; WIDTH],
    state: &mut State,
    sbox: impl Fn(usize, Fr) -> Fr,
) -> State {
    array::from_fn(|round| {
        let input = state[0];
        state[0] = sbox(round, input);
        *state = mix(mds, state);
        input
    })
}

/// Pushes each round constant forward through the linear layers until it meets an S-box.
fn groups(constants: &[State], mds: &[State; WIDTH]) -> Vec<Group> {
    let (first, rest) = constants.split_at(FULL_ROUNDS / 2);
    let (partial, last) = rest.split_at(PARTIAL_ROUNDS);
    let add = |a: &State, b: &State| -> State { array::from_fn(|i| a[i] + b[i]) };

    let mut groups: Vec<_> =
        first.iter().map(|&offsets| Group { partial: false, offsets }).collect();
    let mut pending = [Fr::ZERO; WIDTH];
    for rounds in partial.chunks(WIDTH) {
        let offsets = array::from_fn(|round| {
            pending = add(&pending, &rounds[round]);
            let offset = std::mem::take(&mut pending[0]);
            pending = mix(mds, &pending);
            offset
        });
        groups.push(Group { partial: true, offsets });
    }
    for round in last {
        groups.push(Group { partial: false, offsets: add(&std::mem::take(&mut pending), round) });
    }
    groups
}

/// Runs a partial group on each basis vector of (state, y), and changes basis to (x, y).
fn partial_forms(mds: &[State; WIDTH]) -> ([Form; WIDTH], [Form; WIDTH]) {
    // Each row is x, y, the state before and the state after, for one run.
    let mut runs: Vec<Vec<Fr>> = (0..2 * WIDTH)
        .map(|unit| {
            let basis = |start: usize| -> State { array::from_fn(|i| Fr::from(start + i == unit)) };
            let (before, y) = (basis(0), basis(WIDTH));
            let mut after = before;
            let x = partial_rounds(mds, &mut after, |round, _| y[round]);
            [x, y, before, after].concat()
        })
        .collect();
    // Gauss-Jordan. Run i becomes the one whose (x, y) is basis vector i.
    for i in 0..runs.len() {
        let inverse = runs[i][i].invert().expect("five S-box inputs determine the state");
        let pivot: Vec<Fr> = runs[i].iter().map(|entry| entry * inverse).collect();
        for run in &mut runs {
            let factor = run[i];
            iter::zip(run, &pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        runs[i] = pivot;
    }
    let forms = |start: usize| array::from_fn(|word| array::from_fn(|i| runs[i][start + word]));
    (forms(2 * WIDTH), forms(3 * WIDTH))
}
