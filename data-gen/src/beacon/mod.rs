//! Ethereum's sync committees, from the light-client data of the beacon API.
//!
//! An [`Importer`] starts from a [`Bootstrap`], which is trusted, and follows [`Update`]s from one
//! period's committee to the next. No proof covers that step: only this code checks it.

mod network;
mod read;
mod ssz;

use std::{collections::BTreeMap, sync::Arc};

use quorate_schemes::{
    Attestation, Bls12381Ethereum, Committee, EncodingError, Member, Message, PublicKey,
    Registration, Signature, Signers, Threshold,
};
use rayon::prelude::*;
use tree_hash::TreeHash;

pub use network::Network;
use network::{Places, period};
use read::Claimed;
pub use read::{Bootstrap, Update};
use ssz::Header;

/// The seats of a sync committee.
pub const MEMBERS: usize = 512;

/// Why a bootstrap, an update or a network is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Fault {
    #[error("this build knows mainnet, sepolia and hoodi, not {0:?}")]
    UnknownNetwork(String),
    #[error("slot {0} is before this network had sync committees")]
    BeforeAltair(u64),
    #[error("the bootstrap's header has the root 0x{}, which is not the checkpoint", hex::encode(.0))]
    Checkpoint([u8; 32]),
    #[error("{0}: its branch does not lead to the header's state root on this network")]
    Branch(&'static str),
    #[error("the committee of period {period}: key {index}: {error}")]
    Key { period: u64, index: usize, error: EncodingError },
    #[error("its header is of slot {0}, which is not before the signature's")]
    SlotOrder(u64),
    #[error(
        "the committee of period {period} signed it, and {}",
        if period < first {
            format!("the bootstrap is of the later period {first}")
        } else {
            format!("the last one known is of period {last}. Add the range updates from period {last} on")
        }
    )]
    UnknownCommittee { period: u64, first: u64, last: u64 },
    #[error("sync_committee_bits: nobody signed")]
    NoSigners,
    #[error("sync_committee_signature: {0}")]
    SignatureEncoding(EncodingError),
    #[error(
        "its signature does not verify under the committee of period {period} and the fork version \
         0x{}. The update is false, or of another network, or of a fork that this build does not know",
        hex::encode(fork_version)
    )]
    Signature { period: u64, fork_version: [u8; 4] },
    #[error("its next committee differs from the one already known for period {0}")]
    Conflict(u64),
}

impl Fault {
    /// Whether the data was well formed, and what it claims is false.
    pub fn is_false_claim(&self) -> bool {
        matches!(
            self,
            Self::Checkpoint(_)
                | Self::Branch(_)
                | Self::SlotOrder(_)
                | Self::NoSigners
                | Self::Signature { .. }
                | Self::Conflict(_)
        )
    }
}

/// An update that verified.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The committee that signed, with a weight of 1 a seat.
    pub committee: Arc<Committee<Bls12381Ethereum>>,
    /// Its message is the header's signing root.
    pub attestation: Attestation<Bls12381Ethereum>,
    /// The version of the fork that it was signed under.
    pub fork_version: [u8; 4],
    /// The slot of the header that was signed.
    pub attested_slot: u64,
    /// That header's root, which is its block's.
    pub block_root: [u8; 32],
    /// Whether at least two thirds signed. If not, its next committee was not adopted.
    pub has_quorum: bool,
    /// Whether it brought a new committee without showing a finalised block of its period. That
    /// committee could be one of a fork that is later abandoned.
    pub adopted_unfinalized: bool,
}

/// The committees that are known so far.
#[derive(Clone, Debug)]
pub struct Importer {
    network: Network,
    checkpoint: [u8; 32],
    first_period: u64,
    /// Of consecutive periods.
    committees: BTreeMap<u64, Arc<Committee<Bls12381Ethereum>>>,
}

impl Importer {
    /// Checks the bootstrap's committee against its header, and the header against `checkpoint`.
    /// Without a checkpoint, nothing ties the bootstrap to the chain.
    pub fn new(
        network: Network,
        bootstrap: &Bootstrap,
        checkpoint: Option<[u8; 32]>,
    ) -> Result<Self, Fault> {
        let Bootstrap { header, current } = bootstrap;
        let root = header.tree_hash_root().0;
        if checkpoint.is_some_and(|checkpoint| checkpoint != root) {
            return Err(Fault::Checkpoint(root));
        }
        if !is_in_state(&network, header, |places| places.current_committee, current)? {
            return Err(Fault::Branch("current_sync_committee"));
        }
        let first_period = period(header.slot);
        let committees = [(first_period, decode(first_period, current)?)].into();
        Ok(Self { network, checkpoint: root, first_period, committees })
    }

    /// The root of the bootstrap's header.
    pub fn checkpoint(&self) -> [u8; 32] {
        self.checkpoint
    }

    /// The last period whose committee is known.
    pub fn last_period(&self) -> u64 {
        self.first_period + self.committees.len() as u64 - 1
    }

    /// Each known committee with its period, in order.
    pub fn committees(&self) -> impl Iterator<Item = (u64, &Committee<Bls12381Ethereum>)> {
        self.committees.iter().map(|(&period, committee)| (period, &**committee))
    }

    /// Verifies an update, and adopts its next committee if at least two thirds signed. Give them in
    /// the order of their signature slots. One that is refused changes nothing.
    pub fn import(&mut self, update: &Update) -> Result<Imported, Fault> {
        let Update { attested, next, finalized, bits, signature, signature_slot } = update;
        if attested.slot >= *signature_slot {
            return Err(Fault::SlotOrder(attested.slot));
        }
        let (signing, first, last) = (update.period(), self.first_period, self.last_period());
        let committee = self.committees.get(&signing).cloned();
        let committee =
            committee.ok_or(Fault::UnknownCommittee { period: signing, first, last })?;
        if bits.iter().all(|&byte| byte == 0) {
            return Err(Fault::NoSigners);
        }

        let fork_version = self.network.signing_version(*signature_slot)?;
        let message =
            ssz::signing_root(attested, fork_version, self.network.genesis_validators_root);
        let attestation = Attestation::new(
            Message::from(message.0),
            Signers::from_bytes(bits.into()),
            Signature::from_bytes(signature).map_err(Fault::SignatureEncoding)?,
        );
        let statement = attestation.verify(&committee);
        let statement =
            statement.map_err(|_| Fault::Signature { period: signing, fork_version })?;

        let has_quorum = Threshold::TWO_THIRDS.is_met(&statement);
        let is_final = match finalized {
            Some(finalized) if period(finalized.value.slot) == period(attested.slot) => {
                is_in_state(&self.network, attested, |places| places.finalized_root, finalized)?
            }
            _ => false,
        };
        if let Some(next) = next {
            if !is_in_state(&self.network, attested, |places| places.next_committee, next)? {
                return Err(Fault::Branch("next_sync_committee"));
            }
            // It follows the header's period, which may be the one before the signature's.
            let following = period(attested.slot) + 1;
            if has_quorum && following >= first {
                self.adopt(following, next)?;
            }
        }
        Ok(Imported {
            committee,
            attestation,
            fork_version,
            attested_slot: attested.slot,
            block_root: attested.tree_hash_root().0,
            has_quorum,
            adopted_unfinalized: self.last_period() > last && !is_final,
        })
    }

    fn adopt(&mut self, period: u64, claimed: &Claimed) -> Result<(), Fault> {
        let committee = decode(period, claimed)?;
        let known = self.committees.entry(period).or_insert_with(|| committee.clone());
        if known.root() == committee.root() { Ok(()) } else { Err(Fault::Conflict(period)) }
    }
}

fn is_in_state<T: TreeHash>(
    network: &Network,
    header: &Header,
    field: fn(Places) -> u64,
    claimed: &Claimed<T>,
) -> Result<bool, Fault> {
    let leaf = claimed.value.tree_hash_root();
    let is_at = |places| ssz::is_under(header.state_root, field(places), leaf, &claimed.branch);
    Ok(network.places(header.slot)?.into_iter().any(is_at))
}

/// The beacon chain checked each key's proof of possession with its deposit.
fn decode(period: u64, claimed: &Claimed) -> Result<Arc<Committee<Bls12381Ethereum>>, Fault> {
    let member = |(index, key): (usize, &ssz::Key)| match PublicKey::from_bytes(key) {
        Ok(key) => Ok(Member::new(key, 1, None)),
        Err(error) => Err(Fault::Key { period, index, error }),
    };
    let members: Vec<_> = claimed.value.pubkeys[..].par_iter().enumerate().map(member).collect();
    let members = members.into_iter().collect::<Result<_, _>>()?;
    Ok(Committee::new(Registration::External, members).expect("512 sound keys").into())
}
