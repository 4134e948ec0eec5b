//! The Poseidon tree over a committee, and the root that binds it.
//!
//! The tree has arity 4 and depth 10 whatever the committee's size, so a committee has one root
//! under every circuit, and an inner node can never stand in for a leaf.

use std::{array, fmt, sync::LazyLock};

use halo2curves_axiom::{
    bn256::Fr,
    ff::{Field, PrimeField},
};
use rayon::prelude::*;

use crate::{EncodingError, Suite, bn254::encoding, poseidon};

/// Children of a node.
pub const ARITY: usize = poseidon::RATE;
/// Levels of nodes above the leaves.
pub const DEPTH: usize = 10;

/// What a verifier knows of a committee.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Root(Fr);

impl Root {
    /// Reads 32 big-endian bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EncodingError> {
        encoding::decode_field(bytes).map(Self)
    }

    /// 32 big-endian bytes.
    pub fn to_bytes(&self) -> [u8; 32] {
        encoding::encode_field(&self.0)
    }

    /// The root as an element of the BN254 scalar field.
    pub fn to_field(&self) -> Fr {
        self.0
    }
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{}", hex::encode(self.to_bytes()))
    }
}

impl fmt::Debug for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Root({self})")
    }
}

/// The hash of a key and its weight.
pub fn leaf<S: Suite>(key: &S::KeyPoint, weight: u128) -> Fr {
    poseidon::hash(S::leaf_words(key, weight))
}

/// The hash of a subtree without members, `level` levels above the leaves.
///
/// # Panics
/// If `level` is above [`DEPTH`].
pub fn empty_subtree(level: usize) -> Fr {
    static EMPTY: LazyLock<[Fr; DEPTH + 1]> = LazyLock::new(|| {
        let mut node = Fr::ZERO;
        array::from_fn(|_| {
            node = poseidon::hash([node; ARITY]);
            node
        })
    });
    EMPTY[level]
}

/// The children of node `parent`, given the `nodes` of their `level` that have members below them.
pub fn children(nodes: &[Fr], level: usize, parent: usize) -> [Fr; ARITY] {
    array::from_fn(|i| nodes.get(ARITY * parent + i).copied().unwrap_or(empty_subtree(level)))
}

/// The nodes one level above those `nodes`.
pub fn parents(nodes: &[Fr], level: usize) -> Vec<Fr> {
    let parent = |parent| poseidon::hash(children(nodes, level, parent));
    (0..nodes.len().div_ceil(ARITY)).into_par_iter().map(parent).collect()
}

/// The first input of the root's hash, less the number of members that is added to it:
/// the suite's tag times 2^24.
pub fn root_tag<S: Suite>() -> Fr {
    poseidon::tag(&format!("quorate/{}", S::ID)) * Fr::from(1 << 24)
}

/// The root of a committee with these leaves, total weight and sum of all keys.
pub(crate) fn root<S: Suite>(mut nodes: Vec<Fr>, total_weight: Fr, key_sum: &S::KeyPoint) -> Root {
    let header = root_tag::<S>() + Fr::from_u128(nodes.len() as u128);
    for level in 0..DEPTH {
        nodes = parents(&nodes, level);
    }
    Root(poseidon::hash([header, nodes[0], total_weight, leaf::<S>(key_sum, 0)]))
}
