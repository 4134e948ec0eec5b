//! The consensus specification's containers, as far as their hashes are needed.

use ssz_types::{
    FixedVector,
    typenum::{U48, U512},
};
use tree_hash::{Hash256, TreeHash, merkle_root};
use tree_hash_derive::TreeHash;

const DOMAIN_SYNC_COMMITTEE: [u8; 4] = [7, 0, 0, 0];

#[derive(Clone, Debug, TreeHash)]
pub(super) struct Header {
    pub(super) slot: u64,
    pub(super) proposer_index: u64,
    pub(super) parent_root: Hash256,
    pub(super) state_root: Hash256,
    pub(super) body_root: Hash256,
}

pub(super) type Key = FixedVector<u8, U48>;

#[derive(Clone, Debug, PartialEq, TreeHash)]
pub(super) struct SyncCommittee {
    pub(super) pubkeys: FixedVector<Key, U512>,
    pub(super) aggregate_pubkey: Key,
}

#[derive(TreeHash)]
struct ForkData {
    current_version: [u8; 4],
    genesis_validators_root: Hash256,
}

#[derive(TreeHash)]
struct SigningData {
    object_root: Hash256,
    domain: Hash256,
}

/// What a sync committee signs for `header`.
pub(super) fn signing_root(
    header: &Header,
    current_version: [u8; 4],
    genesis_validators_root: Hash256,
) -> Hash256 {
    let fork = ForkData { current_version, genesis_validators_root }.tree_hash_root();
    let domain = Hash256::from_slice(&[&DOMAIN_SYNC_COMMITTEE, &fork[..28]].concat());
    SigningData { object_root: header.tree_hash_root(), domain }.tree_hash_root()
}

/// Whether `leaf` has the generalised index `index` under `root`. A branch that was upgraded to a
/// later fork's type is padded with zeros in front.
pub(super) fn is_under(root: Hash256, index: u64, leaf: Hash256, branch: &[Hash256]) -> bool {
    let Some(padding) = branch.len().checked_sub(index.ilog2() as usize) else { return false };
    let (padding, siblings) = branch.split_at(padding);
    let top = siblings.iter().enumerate().fold(leaf, |node, (level, &sibling)| {
        let pair = if index >> level & 1 == 1 { [sibling, node] } else { [node, sibling] };
        merkle_root(pair.map(|hash| hash.0).as_flattened(), 2)
    });
    top == root && padding.iter().all(Hash256::is_zero)
}
