//! proof.json, plain and compressed.

use std::path::Path;

use quorate_data_gen::json::{self, Object};
use quorate_schemes::{Root, Statement};
use serde_json::Value;

use super::{File, attestation::message_and_signers, hex, key};
use crate::{
    Error, Fingerprint, PairingPoints, Proof,
    compress::{self, Claim},
};

const KEY: [&str; 2] = ["signers_key", "signers_key_g2"];

/// Reads a proof, without verifying it.
pub fn read_proof(path: impl AsRef<Path>) -> Result<Proof, Error> {
    let opened = File::open(path.as_ref())?;
    opened.parse(|file| {
        if file.optional("statements").is_some() {
            return Err(Error::damaged(
                "it is compressed, and goes with the keys of `compress setup`",
            ));
        }
        let Claim { statement, pairing_points } = claim(file)?;
        let compressible = match file.optional("transcript") {
            None => false,
            Some(field) => match field.text()?.to_lowercase().as_str() {
                "keccak" => false,
                "poseidon" => true,
                _ => return Err(field.error("neither keccak nor poseidon").into()),
            },
        };
        let (verifying_key, setup, bytes) = names_and_bytes(file)?;
        let suite = opened.suite;
        Ok(Proof { suite, statement, verifying_key, setup, bytes, compressible, pairing_points })
    })
}

/// Reads a compressed proof, without verifying it.
pub fn read_compressed_proof(path: impl AsRef<Path>) -> Result<compress::Proof, Error> {
    let opened = File::open(path.as_ref())?;
    opened.parse(|file| {
        let Some(statements) = file.optional("statements") else {
            return Err(Error::damaged("it is not compressed, and goes with the keys of `setup`"));
        };
        let statements = statements.items("statement")?;
        let claims =
            statements.iter().map(|item| claim(&item.object()?)).collect::<Result<_, _>>()?;
        let (verifying_key, setup, bytes) = names_and_bytes(file)?;
        Ok(compress::Proof { suite: opened.suite, claims, verifying_key, setup, bytes })
    })
}

fn names_and_bytes(file: &Object<'_>) -> Result<(Fingerprint, Fingerprint, Vec<u8>), json::Error> {
    let name = |name| file.field(name)?.decode(Fingerprint::from_bytes);
    Ok((name("verifying_key")?, name("setup")?, file.field("proof")?.bytes()?))
}

fn claim(object: &Object<'_>) -> Result<Claim, json::Error> {
    let root = object.field("root")?.decode(Root::from_bytes)?;
    let (message, signers) = message_and_signers(object)?;
    let signed_weight = object.field("signed_weight")?.integer()?;
    let total_weight = object.field("total_weight")?.integer()?;
    let statement = Statement { root, message, signers, signed_weight, total_weight };
    Ok(Claim { statement, pairing_points: pairing_points(object)? })
}

fn pairing_points(file: &Object<'_>) -> Result<Option<PairingPoints>, json::Error> {
    let is_absent = |name: &str| file.given(name).is_none();
    if is_absent("signature") && KEY.into_iter().all(is_absent) {
        return Ok(None);
    }
    let signature = file.field("signature")?.bytes()?;
    let (signers_key, signers_key_g2) = key::read(file, KEY)?;
    Ok(Some(PairingPoints { signature, signers_key, signers_key_g2 }))
}

/// Writes a proof.
pub fn write_proof(path: impl AsRef<Path>, proof: &Proof) -> Result<(), Error> {
    let mut fields = claim_fields(&proof.statement, proof.pairing_points.clone());
    fields.extend(proof.compressible.then(|| ("transcript", "poseidon".into())));
    fields.extend(proof_fields(proof.verifying_key, proof.setup, &proof.bytes));
    super::write(path.as_ref(), proof.suite, fields)
}

/// Writes a compressed proof.
pub fn write_compressed_proof(
    path: impl AsRef<Path>,
    proof: &compress::Proof,
) -> Result<(), Error> {
    let object = |claim: &Claim| {
        Value::from_iter(claim_fields(&claim.statement, claim.pairing_points.clone()))
    };
    let mut fields = vec![("statements", proof.claims.iter().map(object).collect())];
    fields.extend(proof_fields(proof.verifying_key, proof.setup, &proof.bytes));
    super::write(path.as_ref(), proof.suite, fields)
}

fn proof_fields(key: Fingerprint, setup: Fingerprint, bytes: &[u8]) -> [(&'static str, Value); 3] {
    [("verifying_key", hex(&key.0)), ("setup", hex(&setup.0)), ("proof", hex(bytes))]
}

fn claim_fields(
    statement: &Statement,
    points: Option<PairingPoints>,
) -> Vec<(&'static str, Value)> {
    let mut fields = vec![
        ("root", hex(&statement.root.to_bytes())),
        ("message", hex(statement.message.as_bytes())),
        ("signers", hex(statement.signers.as_bytes())),
        ("signed_weight", statement.signed_weight.to_string().into()),
        ("total_weight", statement.total_weight.to_string().into()),
    ];
    if let Some(PairingPoints { signature, signers_key, signers_key_g2 }) = points {
        fields.push(("signature", hex(&signature)));
        fields.extend(key::fields(KEY, &(signers_key, signers_key_g2)));
    }
    fields
}
