//! The committee's tree, hashed once from its leaves to its root.

use std::array;

use quorate_schemes::{
    Bn254Poseidon, Committee, MAX_MEMBERS,
    curves::{ff::PrimeField, group::prime::PrimeCurveAffine},
    tree::{self, ARITY, DEPTH},
};

use super::packed_key::PackedKey;
use crate::{
    Cell, CircuitSuite, Error, Fr, Trace,
    gates::{native, poseidon, range},
};

/// A committee, padded to a capacity with empty seats: the key (0, 0) and no weight.
#[derive(Clone, Debug)]
pub struct CommitteeWitness<S: CircuitSuite = Bn254Poseidon> {
    pub(crate) seats: Vec<(S::KeyPoint, u128)>,
    pub(crate) members: usize,
    pub(crate) key_sum: S::KeyPoint,
}

impl<S: CircuitSuite> CommitteeWitness<S> {
    /// Refuses a committee over the capacity.
    pub fn new(committee: &Committee<S>, capacity: usize) -> Result<Self, Error> {
        let (mut witness, members) = (Self::blank(capacity)?, committee.members());
        if members.len() > capacity {
            return Err(Error::OverCapacity { members: members.len(), capacity });
        }
        for (seat, member) in witness.seats.iter_mut().zip(members) {
            *seat = (member.key.point(), member.weight);
        }
        Ok(Self { members: members.len(), key_sum: committee.key_sum(), ..witness })
    }

    /// Empty seats only: enough to give a circuit its shape.
    pub fn blank(capacity: usize) -> Result<Self, Error> {
        MerkleChip::check_capacity(capacity)?;
        let nobody = S::KeyPoint::identity();
        Ok(Self { seats: vec![(nobody, 0); capacity], members: 0, key_sum: nobody })
    }
}

/// One leaf of the tree.
#[derive(Clone, Copy, Debug)]
pub struct Seat<S: CircuitSuite = Bn254Poseidon> {
    pub(super) key: PackedKey<S::Curve>,
    weight: Cell,
}

impl<S: CircuitSuite> Seat<S> {
    /// The key as the leaf packs it. The words are all zero in an empty seat.
    pub fn key_words(&self) -> &[Cell] {
        self.key.words()
    }

    /// The weight, below 2^128.
    pub fn weight(&self) -> Cell {
        self.weight
    }
}

/// A committee in the circuit. It is the prover's choice until `root` is constrained.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CommitteeCells<S: CircuitSuite = Bn254Poseidon> {
    /// The root, which pins everything else here.
    pub root: Cell,
    /// The number of members.
    pub members: Cell,
    /// The sum of the seats' weights.
    pub total_weight: Cell,
    /// The members in order, then empty seats up to the capacity.
    pub seats: Vec<Seat<S>>,
}

/// Ties keys and weights to a committee's root.
#[derive(Clone, Copy, Debug)]
pub struct MerkleChip;

impl MerkleChip {
    /// Refuses a capacity that the tree does not have.
    pub fn check_capacity(capacity: usize) -> Result<(), Error> {
        if (1..=MAX_MEMBERS).contains(&capacity) { Ok(()) } else { Err(Error::Capacity(capacity)) }
    }

    /// Loads every seat and computes the root. Keys are not checked to be on the curve: that is
    /// what trusting a root means.
    pub fn open<S: CircuitSuite>(
        t: &mut Trace,
        witness: &CommitteeWitness<S>,
    ) -> CommitteeCells<S> {
        t.scope("committee", |t| {
            let seats: Vec<Seat<S>> = witness.seats.iter().map(|seat| load_seat(t, seat)).collect();
            let weights: Vec<_> = seats.iter().map(|seat| (seat.weight, Cell::ONE)).collect();
            let total_weight = native::dot(t, &weights, Fr::zero());
            let top = t.scope("tree", |t| hash_tree(t, &seats));

            let members = t.hinted("members", Fr::from(witness.members as u64));
            // Kept below the tag, so that a root of another suite cannot pass as this one's.
            t.scope("members", |t| range::check(t, members, MAX_MEMBERS.ilog2() + 1));
            let header = native::dot(t, &[(members, Cell::ONE)], tree::root_tag::<S>());
            let key_sum = t.witness(tree::leaf::<S>(&witness.key_sum, 0));
            let root = poseidon::hash(t, [header, top, total_weight, key_sum]);
            CommitteeCells { root, members, total_weight, seats }
        })
    }
}

fn load_seat<S: CircuitSuite>(t: &mut Trace, (key, weight): &(S::KeyPoint, u128)) -> Seat<S> {
    let key = PackedKey::load(t, S::coordinates(key));
    let weight = t.hinted("weight", Fr::from_u128(*weight));
    t.scope("weight", |t| range::check(t, weight, u128::BITS));
    Seat { key, weight }
}

/// Subtrees past the capacity are constants, and every level is hashed whatever the capacity.
fn hash_tree<S: CircuitSuite>(t: &mut Trace, seats: &[Seat<S>]) -> Cell {
    let leaf = |seat: &Seat<S>| {
        let words = seat.key.leaf_words(t, seat.weight);
        poseidon::hash(t, words)
    };
    let mut nodes: Vec<Cell> = seats.iter().map(leaf).collect();
    for level in 0..DEPTH {
        let empty = t.constant(tree::empty_subtree(level));
        let parent =
            |nodes: &[Cell]| poseidon::hash(t, array::from_fn(|i| *nodes.get(i).unwrap_or(&empty)));
        nodes = nodes.chunks(ARITY).map(parent).collect();
    }
    nodes[0]
}
