//! proof.json

use std::path::Path;

use quorate_data_gen::json::{self, Object};
use quorate_schemes::{Root, Statement};

use super::{File, attestation::message_and_signers, hex, key};
use crate::{Error, Fingerprint, PairingPoints, Proof};

const KEY: [&str; 2] = ["signers_key", "signers_key_g2"];

/// Reads a proof, without verifying it.
pub fn read_proof(path: impl AsRef<Path>) -> Result<Proof, Error> {
    let opened = File::open(path.as_ref())?;
    opened.parse(|file| {
        let root = file.field("root")?.decode(Root::from_bytes)?;
        let (message, signers) = message_and_signers(file)?;
        let signed_weight = file.field("signed_weight")?.integer()?;
        let total_weight = file.field("total_weight")?.integer()?;
        Ok(Proof {
            suite: opened.suite,
            statement: Statement { root, message, signers, signed_weight, total_weight },
            verifying_key: file.field("verifying_key")?.decode(Fingerprint::from_bytes)?,
            setup: file.field("setup")?.decode(Fingerprint::from_bytes)?,
            bytes: file.field("proof")?.bytes()?,
            pairing_points: pairing_points(file)?,
        })
    })
}

fn pairing_points(file: &Object<'_>) -> Result<Option<PairingPoints>, json::Error> {
    let is_absent = |name: &str| file.optional(name).is_none_or(|field| field.is_null());
    if is_absent("signature") && KEY.into_iter().all(is_absent) {
        return Ok(None);
    }
    let signature = file.field("signature")?.bytes()?;
    let (signers_key, signers_key_g2) = key::read(file, KEY)?;
    Ok(Some(PairingPoints { signature, signers_key, signers_key_g2 }))
}

/// Writes a proof.
pub fn write_proof(path: impl AsRef<Path>, proof: &Proof) -> Result<(), Error> {
    let statement = &proof.statement;
    let mut fields = vec![
        ("root", hex(&statement.root.to_bytes())),
        ("message", hex(statement.message.as_bytes())),
        ("signers", hex(statement.signers.as_bytes())),
        ("signed_weight", statement.signed_weight.to_string().into()),
        ("total_weight", statement.total_weight.to_string().into()),
        ("verifying_key", hex(&proof.verifying_key.0)),
        ("setup", hex(&proof.setup.0)),
        ("proof", hex(&proof.bytes)),
    ];
    if let Some(PairingPoints { signature, signers_key, signers_key_g2 }) =
        proof.pairing_points.clone()
    {
        fields.push(("signature", hex(&signature)));
        fields.extend(key::fields(KEY, &(signers_key, signers_key_g2)));
    }
    super::write(path.as_ref(), proof.suite, fields)
}
