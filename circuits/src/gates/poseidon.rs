//! Poseidon of four inputs in 45 rows of five columns. Only column 0 has copy constraints.
//!
//! | rows | columns 0 to 4                         | selector                      |
//! |------|----------------------------------------|-------------------------------|
//! | 4    | one input a row, in column 0           |                               |
//! | 1    | x, the inputs of five S-boxes          | start, then full or partial   |
//! | 1    | (x + offset)²                          |                               |
//! | 38   | those two rows for each further group  | full or partial               |
//! | 1    | the final state; column 0 is the hash  |                               |
//!
//! An S-box's output y is never stored: it is `(x + offset) * square²`. "start" pins the first x,
//! "square" pins each square, and "link" equates the state after a group with the state before
//! the next, which pins the next x.

use std::array;

use halo2_base::halo2_proofs::{
    halo2curves::ff::Field,
    plonk::{ConstraintSystem, Expression},
};
use quorate_schemes::poseidon::{RATE, WIDTH};

use super::{
    Lane, Shape,
    poseidon_groups::{GROUPS, State},
    weighted,
};
use crate::{Cell, Fr, Trace, trace::Strip};

const START: usize = 0;
const FULL: usize = 1;
const PARTIAL: usize = 2;
const OFFSETS: usize = 3;

pub(super) const SHAPE: Shape =
    Shape { advice: WIDTH, copied: 1, fixed: OFFSETS + WIDTH.div_ceil(2) };

/// The fixed column of S-box `i`'s offset, and which of the group's two rows holds it.
fn offset_place(i: usize) -> (usize, usize) {
    (OFFSETS + i / 2, i % 2)
}

pub(super) fn configure(meta: &mut ConstraintSystem<Fr>, lane: &Lane) {
    // `group` is 0 for the group on this row, and 2 for the next.
    let x = |group: i32, i: usize| lane.advice(i, group);
    let square = |group: i32, i: usize| lane.advice(i, group + 1);
    let shifted = |group: i32, i: usize| {
        let (column, row) = offset_place(i);
        x(group, i) + lane.fixed(column, group + row as i32)
    };
    let y = |group: i32, i: usize| shifted(group, i) * square(group, i).square();
    let x_and_y = |group: i32| -> Vec<Expression<Fr>> {
        (0..WIDTH).map(|i| x(group, i)).chain((0..WIDTH).map(|i| y(group, i))).collect()
    };
    let (full, partial) = (|| lane.fixed(FULL, 0), || lane.fixed(PARTIAL, 0));

    let inputs = (1..WIDTH).map(|i| x(0, i) - lane.advice(0, i as i32 - WIDTH as i32));
    let start = [x(0, 0)].into_iter().chain(inputs);
    lane.gate(meta, "start", start.map(|word| lane.fixed(START, 0) * word).collect());

    let squares =
        (0..WIDTH).map(|i| (full() + partial()) * (shifted(0, i).square() - square(0, i)));
    lane.gate(meta, "square", squares.collect());

    let links = (0..WIDTH).map(|i| {
        let after = full() * weighted((0..WIDTH).map(|j| y(0, j)), &GROUPS.mds[i])
            + partial() * weighted(x_and_y(0), &GROUPS.after_partial[i]);
        // Before a full group, and at the end, the state is x itself.
        let correction = weighted(x_and_y(2), &GROUPS.before_partial[i]) - x(2, i);
        after - (full() + partial()) * x(2, i) - lane.fixed(PARTIAL, 2) * correction
    });
    lane.gate(meta, "link", links.collect());
}

/// circomlib's Poseidon of `inputs`.
pub(crate) fn hash(t: &mut Trace, inputs: [Cell; RATE]) -> Cell {
    let mut state = [Fr::ZERO; WIDTH];
    for (word, input) in state[1..].iter_mut().zip(inputs) {
        *word = t.value(input);
        t.push_row(Strip::Poseidon, [Some(input)], &[]);
    }
    for (index, group) in GROUPS.groups.iter().enumerate() {
        state = t.hint("state", state);
        let x = GROUPS.apply(group, &mut state);
        let mut fixed = [vec![(if group.partial { PARTIAL } else { FULL }, Fr::ONE)], Vec::new()];
        if index == 0 {
            fixed[0].push((START, Fr::ONE));
        }
        for (i, &offset) in group.offsets.iter().enumerate() {
            let (column, row) = offset_place(i);
            fixed[row].push((column, offset));
        }
        push(t, x, &fixed[0]);
        push(t, array::from_fn(|i| (x[i] + group.offsets[i]).square()), &fixed[1]);
    }
    let hash = push(t, state, &[]);
    t.end_block(Strip::Poseidon);
    hash
}

/// Writes a row of new cells and returns the first.
fn push(t: &mut Trace, values: State, fixed: &[(usize, Fr)]) -> Cell {
    let cells = values.map(|value| t.witness(value));
    t.push_row(Strip::Poseidon, cells.map(Some), fixed);
    cells[0]
}
