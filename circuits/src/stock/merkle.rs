//! A path for each signer, in the same tree as the tuned circuit's.

use halo2_base::{
    QuantumCell::{Constant, Existing},
    gates::{GateInstructions, RangeChip, RangeInstructions},
};
use quorate_schemes::{
    Bn254Poseidon, MAX_MEMBERS,
    curves::ff::PrimeField,
    tree::{self, ARITY, DEPTH},
};

use super::{Ctx, Native, Witness, poseidon};
use crate::{Fr, chips::statement::WORD_BYTES};

/// Bits in a count of members, from 0 to 2^20.
const COUNT_BITS: usize = MAX_MEMBERS.ilog2() as usize + 1;

/// Constrains each of `keys` to be a distinct member's. Returns the root, and the public inputs that
/// follow the message: both weights, the bitmap's length and the bitmap.
pub(super) fn assert_members(
    ctx: &mut Ctx,
    range: &RangeChip<Fr>,
    witness: &Witness,
    keys: &[[Native; 3]],
) -> (Native, Vec<Native>) {
    let (gate, committee) = (range.gate(), &witness.quorum.committee);
    let capacity = committee.seats.len();
    let levels = native_levels(witness);
    // The node above every seat, which each path must reach.
    let mut top = ctx.load_witness(levels[levels.len() - 1][0]);

    let (mut indices, mut weights) = (Vec::new(), Vec::new());
    for (&member, &[x, y, high]) in witness.signers.iter().zip(keys) {
        let index = ctx.load_witness(Fr::from(member as u64));
        let weight = ctx.load_witness(Fr::from_u128(witness.seat(member).1));
        range.range_check(ctx, weight, u128::BITS as usize);
        let mut node = poseidon::hash(ctx, gate, [x, y, high, weight]);
        let directions = gate.num_to_bits(ctx, index, 2 * (levels.len() - 1));
        for (level, (bits, nodes)) in directions.chunks(2).zip(&levels).enumerate() {
            let children = tree::children(nodes, level, member / ARITY.pow(level as u32 + 1));
            let children = children.map(|child| ctx.load_witness(child));
            let [left, right] =
                [0, 2].map(|i| gate.select(ctx, children[i + 1], children[i], bits[0]));
            let chosen = gate.select(ctx, right, left, bits[1]);
            ctx.constrain_equal(&chosen, &node);
            node = poseidon::hash(ctx, gate, children);
        }
        ctx.constrain_equal(&node, &top);
        indices.push(index);
        weights.push(weight);
    }

    // Indices rise strictly and stay below the number of members, so they are distinct and no padding.
    let members = ctx.load_witness(Fr::from(committee.members as u64));
    range.check_less_than_safe(ctx, members, capacity as u64 + 1);
    for (&lower, &higher) in indices.iter().zip(indices[1..].iter().chain([&members])) {
        range.check_less_than(ctx, lower, higher, COUNT_BITS);
    }

    for level in levels.len() - 1..DEPTH {
        let empty = ctx.load_constant(tree::empty_subtree(level));
        top = poseidon::hash(ctx, gate, [top, empty, empty, empty]);
    }
    let header = gate.add(ctx, members, Constant(tree::root_tag::<Bn254Poseidon>()));
    let total_weight =
        ctx.load_witness(committee.seats.iter().map(|seat| Fr::from_u128(seat.1)).sum());
    let key_sum = ctx.load_witness(tree::leaf::<Bn254Poseidon>(&committee.key_sum, 0));
    let root = poseidon::hash(ctx, gate, [header, top, total_weight, key_sum]);

    let rounded_up = gate.add(ctx, members, Constant(Fr::from(7)));
    let (bitmap_bytes, _) = range.div_mod(ctx, rounded_up, 8u8, COUNT_BITS);
    let head = vec![gate.sum(ctx, weights), total_weight, bitmap_bytes];
    (root, [head, bitmap(ctx, range, &indices, capacity)].concat())
}

/// The leaves, then each level up to the first that is one node: as long a path as the capacity needs.
fn native_levels(witness: &Witness) -> Vec<Vec<Fr>> {
    let leaf = |(key, weight): &(_, u128)| tree::leaf::<Bn254Poseidon>(key, *weight);
    let mut levels = vec![Vec::from_iter(witness.quorum.committee.seats.iter().map(leaf))];
    for level in 0..DEPTH {
        levels.push(tree::parents(&levels[level], level));
        if levels[level + 1].len() == 1 {
            break;
        }
    }
    levels
}

/// Distinct indices set distinct bits, so adding them up is marking them.
fn bitmap(
    ctx: &mut Ctx,
    range: &RangeChip<Fr>,
    indices: &[Native],
    capacity: usize,
) -> Vec<Native> {
    let (gate, word_bits) = (range.gate(), 8 * WORD_BYTES);
    let (mut words, two) =
        (vec![ctx.load_zero(); capacity.div_ceil(word_bits)], ctx.load_constant(Fr::from(2)));
    for &index in indices {
        let (word, bit) = range.div_mod(ctx, index, word_bits, COUNT_BITS);
        let mask = gate.pow_var(ctx, two, bit, 8);
        for (is_this, word) in
            gate.idx_to_indicator(ctx, Existing(word), words.len()).into_iter().zip(&mut words)
        {
            *word = gate.mul_add(ctx, is_this, mask, *word);
        }
    }
    words
}
