//! Light-client data of a made-up chain. Its hashing shares no code with the importer's.

use quorate::schemes::{
    Bls12381Ethereum as S, Domain, Variant,
    blstrs::{G1Affine, Scalar},
    curves::group::prime::PrimeCurveAffine,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub const PERIOD: u64 = 8192;
pub const MAINNET: &str = "4b363db94e286120d76eb905340fdd4e54bfe9f06bf33ff6cf5ad27f511bfe95";

fn hex(bytes: impl AsRef<[u8]>) -> String {
    format!("0x{}", hex::encode(bytes))
}

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(&value.as_str().unwrap()[2..]).unwrap()
}

/// The Merkle root of `data`, padded with zeros to `chunks` of 32 bytes.
fn merkleize(data: &[u8], chunks: usize) -> Vec<u8> {
    let mut level = data.to_vec();
    level.resize(32 * chunks, 0);
    while level.len() > 32 {
        level = level.chunks(64).flat_map(Sha256::digest).collect();
    }
    level
}

/// Seats 1 and 2 have the same key.
fn secret(period: u64, seat: usize) -> Scalar {
    Scalar::from(1000 * period + if seat == 2 { 1 } else { seat as u64 } + 1)
}

pub fn committee(period: u64) -> Value {
    let key = |secret: Scalar| hex(S::encode_key(&(G1Affine::generator() * secret).into()));
    let secrets = (0..512).map(|seat| secret(period, seat));
    json!({ "pubkeys": Vec::from_iter(secrets.clone().map(key)), "aggregate_pubkey": key(secrets.sum()) })
}

fn committee_root(committee: &Value) -> Vec<u8> {
    let leaf = |key: &Value| merkleize(&bytes(key), 2);
    let keys: Vec<u8> = committee["pubkeys"].as_array().unwrap().iter().flat_map(leaf).collect();
    merkleize(&[merkleize(&keys, 512), leaf(&committee["aggregate_pubkey"])].concat(), 2)
}

/// A state's fields, each at its generalised index.
type State = [(u64, Vec<u8>)];

fn node(state: &State, index: u64) -> Vec<u8> {
    let is_below = |field: u64| (0..field.ilog2() + 1).any(|up| field >> up == index);
    match state.iter().find(|field| is_below(field.0)) {
        Some((field, root)) if *field == index => root.clone(),
        Some(_) => merkleize(&[node(state, 2 * index), node(state, 2 * index + 1)].concat(), 2),
        None => merkleize(&index.to_le_bytes(), 1),
    }
}

fn branch(state: &State, index: u64) -> Vec<String> {
    (0..index.ilog2()).map(|up| hex(node(state, index >> up ^ 1))).collect()
}

fn header(slot: u64, state: &State) -> Value {
    let beacon = json!({
        "slot": slot.to_string(),
        "proposer_index": "7",
        "parent_root": hex([1; 32]),
        "state_root": hex(node(state, 1)),
        "body_root": hex([2; 32]),
    });
    json!({ "beacon": beacon })
}

pub fn block_root(header: &Value) -> Vec<u8> {
    let beacon = &header["beacon"];
    let number = |name: &str| beacon[name].as_str().unwrap().parse::<u64>().unwrap().to_le_bytes();
    let numbers = ["slot", "proposer_index"].map(|name| merkleize(&number(name), 1));
    let roots = ["parent_root", "state_root", "body_root"].map(|name| bytes(&beacon[name]));
    merkleize(&[numbers.concat(), roots.concat()].concat(), 8)
}

/// A fork: its version, its network, and where its state has the current committee.
#[derive(Clone, Copy)]
pub struct Fork {
    pub version: u32,
    pub network: &'static str,
    pub index: u64,
}

impl Fork {
    pub fn bootstrap(self, slot: u64) -> Value {
        self.bootstrap_of(slot, committee(slot / PERIOD))
    }

    pub fn bootstrap_of(self, slot: u64, committee: Value) -> Value {
        let state = [(self.index, committee_root(&committee))];
        let (header, branch) = (header(slot, &state), branch(&state, self.index));
        json!({ "header": header, "current_sync_committee": committee, "current_sync_committee_branch": branch })
    }

    /// A range update for the slot before, which the last `signers` members sign.
    pub fn update(self, signature_slot: u64, signers: usize) -> Value {
        self.update_to(signature_slot, signers, committee((signature_slot - 1) / PERIOD + 1))
    }

    pub fn update_to(self, signature_slot: u64, signers: usize, next: Value) -> Value {
        self.update_in(Vec::new(), signature_slot, signers, next)
    }

    /// A range update that all sign, whose state has a recent block as finalised at `index`.
    pub fn finalized(self, signature_slot: u64, index: u64) -> Value {
        let (block, next) =
            (header(signature_slot - 2, &[]), committee(signature_slot / PERIOD + 1));
        let state = [(index, block_root(&block)), (self.index + 1, committee_root(&next))];
        let mut update = self.update_in(state[..1].to_vec(), signature_slot, 512, next);
        update["finalized_header"] = block;
        update["finality_branch"] = branch(&state, index).into();
        update
    }

    fn update_in(
        self,
        mut state: Vec<(u64, Vec<u8>)>,
        signature_slot: u64,
        signers: usize,
        next: Value,
    ) -> Value {
        state.push((self.index + 1, committee_root(&next)));
        let (header, branch) = (header(signature_slot - 1, &state), branch(&state, self.index + 1));
        let fork = [merkleize(&self.version.to_be_bytes(), 1), hex::decode(self.network).unwrap()];
        let domain = [&[7, 0, 0, 0], &merkleize(&fork.concat(), 2)[..28]].concat();
        let message = merkleize(&[block_root(&header), domain].concat(), 2);

        let (seats, mut bits) = (512 - signers..512, [0u8; 64]);
        seats.clone().for_each(|seat| bits[seat / 8] |= 1 << (seat % 8));
        let secret: Scalar = seats.map(|seat| secret(signature_slot / PERIOD, seat)).sum();
        let signature = (S::hash_to_curve(Domain::Message, &message) * secret).into();
        json!({
            "attested_header": header,
            "next_sync_committee": next,
            "next_sync_committee_branch": branch,
            "sync_aggregate": {
                "sync_committee_bits": hex(bits),
                "sync_committee_signature": hex(S::encode_signature(&signature)),
            },
            "signature_slot": signature_slot.to_string(),
        })
    }

    /// The same without a next committee.
    pub fn optimistic(self, signature_slot: u64, signers: usize) -> Value {
        let mut update = self.update(signature_slot, signers);
        update.as_object_mut().unwrap().retain(|name, _| !name.starts_with("next"));
        update
    }
}

pub const CAPELLA: Fork = Fork { version: 0x0300_0000, network: MAINNET, index: 54 };
