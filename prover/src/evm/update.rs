//! What a committee signs for the light client.

use quorate_schemes::{Message, Root};
use sha3::{Digest, Keccak256};

pub(super) const PAYLOAD_TAG: &str = "quorate/light-client/payload";
pub(super) const ROTATION_TAG: &str = "quorate/light-client/rotation";

/// Something for one light client to do, in one epoch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Update {
    chain: u64,
    contract: [u8; 20],
    pub(super) epoch: u64,
    pub(super) action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Accept(Vec<u8>),
    Rotate(Root),
}

impl Update {
    /// The committee of `epoch` has the light client at `contract` record `payload`.
    pub fn accept(chain: u64, contract: [u8; 20], epoch: u64, payload: Vec<u8>) -> Self {
        Self { chain, contract, epoch, action: Action::Accept(payload) }
    }

    /// The committee of `epoch` hands over to the one under `next_root`.
    pub fn rotate(chain: u64, contract: [u8; 20], epoch: u64, next_root: Root) -> Self {
        Self { chain, contract, epoch, action: Action::Rotate(next_root) }
    }

    /// What the committee must sign.
    pub fn message(&self) -> Message {
        let (tag, payload) = match &self.action {
            Action::Accept(payload) => (PAYLOAD_TAG, &payload[..]),
            Action::Rotate(root) => (ROTATION_TAG, &root.to_bytes()[..]),
        };
        let digest = Keccak256::new_with_prefix(Keccak256::digest(tag))
            .chain_update([0; 24])
            .chain_update(self.chain.to_be_bytes())
            .chain_update(self.contract)
            .chain_update(self.epoch.to_be_bytes())
            .chain_update(payload);
        Message::from(<[u8; 32]>::from(digest.finalize()))
    }
}
