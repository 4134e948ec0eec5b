//! Light-client data as the beacon API writes it, with or without its wrappers.

use quorate_schemes::EncodingError;
use ssz_types::FixedVector;
use tree_hash::Hash256;

use super::{
    MEMBERS,
    ssz::{Header, Key, SyncCommittee},
};
use crate::json::{Document, Error, Field, Object};

/// A field of a state, and its way up to the state's root.
#[derive(Clone, Debug)]
pub(super) struct Claimed<T = SyncCommittee> {
    pub(super) value: T,
    pub(super) branch: Vec<Hash256>,
}

/// A header and its sync committee, not yet checked.
#[derive(Clone, Debug)]
pub struct Bootstrap {
    pub(super) header: Header,
    pub(super) current: Claimed,
}

impl Bootstrap {
    /// Reads an answer of `/eth/v1/beacon/light_client/bootstrap`.
    pub fn read(document: &Document) -> Result<Self, Error> {
        let outer = document.object()?;
        let object = payload(&outer)?.map_or(Ok(outer), |data| data.object())?;
        let header = header(&object.field("header")?)?;
        Ok(Self { header, current: claimed(&object, "current_sync_committee")? })
    }
}

/// A header and a sync committee's signature on it, not yet checked.
#[derive(Clone, Debug)]
pub struct Update {
    pub(super) attested: Header,
    pub(super) next: Option<Claimed>,
    pub(super) finalized: Option<Claimed<Header>>,
    pub(super) bits: [u8; MEMBERS / 8],
    pub(super) signature: [u8; 96],
    pub(super) signature_slot: u64,
}

impl Update {
    /// Reads any number of updates: range, finality or optimistic.
    pub fn read_all(document: &Document) -> Result<Vec<Self>, Error> {
        let mut updates = Vec::new();
        for outer in document.objects("update")? {
            let Some(data) = payload(&outer)? else {
                updates.push(Self::read(&outer)?);
                continue;
            };
            for item in data.items("update").unwrap_or_else(|_| vec![data]) {
                let item = item.object()?;
                updates.push(Self::read(&payload(&item)?.map_or(Ok(item), |data| data.object())?)?);
            }
        }
        Ok(updates)
    }

    /// The slot of the block that carries the signature.
    pub fn signature_slot(&self) -> u64 {
        self.signature_slot
    }

    /// The period of the committee that signed.
    pub fn period(&self) -> u64 {
        super::network::period(self.signature_slot)
    }

    fn read(object: &Object<'_>) -> Result<Self, Error> {
        let attested = header(&object.field("attested_header")?)?;
        // An update without a next committee has none, or one under a branch of zeros.
        let next = object.given("next_sync_committee");
        let next = next.map(|_| claimed(object, "next_sync_committee")).transpose()?;
        let finalized = object.given("finalized_header");
        let finalized = finalized.map(|field| {
            Ok(Claimed { value: header(&field)?, branch: branch(object, "finality_branch")? })
        });
        let aggregate = object.field("sync_aggregate")?.object()?;
        Ok(Self {
            attested,
            next: next.filter(|next| !next.branch.iter().all(Hash256::is_zero)),
            finalized: finalized.transpose()?,
            bits: array(&aggregate.field("sync_committee_bits")?)?,
            signature: array(&aggregate.field("sync_committee_signature")?)?,
            signature_slot: object.field("signature_slot")?.integer()?,
        })
    }
}

/// What the `data` wrapper holds, if there is one. A node's error, saved as a file, is refused.
fn payload<'a>(object: &Object<'a>) -> Result<Option<Field<'a>>, Error> {
    match (object.optional("code"), object.optional("message")) {
        (Some(_), Some(message)) => {
            Err(message.error(format!("this is a beacon node's error: {}", message.quoted()?)))
        }
        _ => Ok(object.optional("data")),
    }
}

fn header(field: &Field<'_>) -> Result<Header, Error> {
    let outer = field.object()?;
    let object = outer.optional("beacon").map_or(Ok(outer), |beacon| beacon.object())?;
    let root = |name| Ok(Hash256::new(array(&object.field(name)?)?));
    Ok(Header {
        slot: object.field("slot")?.integer()?,
        proposer_index: object.field("proposer_index")?.integer()?,
        parent_root: root("parent_root")?,
        state_root: root("state_root")?,
        body_root: root("body_root")?,
    })
}

fn claimed(object: &Object<'_>, name: &str) -> Result<Claimed, Error> {
    let committee = object.field(name)?.object()?;
    let list = committee.field("pubkeys")?;
    let keys = list.items_within()?.iter().map(key).collect::<Result<Vec<_>, _>>()?;
    let found = keys.len();
    let pubkeys = FixedVector::new(keys)
        .map_err(|_| list.error(format!("a sync committee has {MEMBERS} keys, not {found}")))?;
    let aggregate_pubkey = key(&committee.field("aggregate_pubkey")?)?;
    let branch = branch(object, &format!("{name}_branch"))?;
    Ok(Claimed { value: SyncCommittee { pubkeys, aggregate_pubkey }, branch })
}

fn branch(object: &Object<'_>, name: &str) -> Result<Vec<Hash256>, Error> {
    object.field(name)?.items_within()?.iter().map(|node| array(node).map(Hash256::new)).collect()
}

fn key(field: &Field<'_>) -> Result<Key, Error> {
    Ok(FixedVector::new(array::<48>(field)?.into()).expect("the lengths agree"))
}

fn array<const N: usize>(field: &Field<'_>) -> Result<[u8; N], Error> {
    field.decode(|bytes| {
        bytes.try_into().map_err(|_| EncodingError::Length { expected: N, found: bytes.len() })
    })
}
