//! proof.json

use std::path::Path;

use quorate_schemes::{Root, Statement};

use super::{attestation::message_and_signers, hex};
use crate::{Error, Fingerprint, Proof};

/// Reads a proof, without verifying it.
pub fn read_proof(path: impl AsRef<Path>) -> Result<Proof, Error> {
    super::read(path.as_ref(), |file| {
        let root = file.field("root")?.decode(Root::from_bytes)?;
        let (message, signers) = message_and_signers(file)?;
        let signed_weight = file.field("signed_weight")?.integer()?;
        let total_weight = file.field("total_weight")?.integer()?;
        Ok(Proof {
            statement: Statement { root, message, signers, signed_weight, total_weight },
            verifying_key: file.field("verifying_key")?.decode(Fingerprint::from_bytes)?,
            setup: file.field("setup")?.decode(Fingerprint::from_bytes)?,
            bytes: file.field("proof")?.bytes()?,
        })
    })
}

/// Writes a proof.
pub fn write_proof(path: impl AsRef<Path>, proof: &Proof) -> Result<(), Error> {
    let statement = &proof.statement;
    let fields = [
        ("root", hex(&statement.root.to_bytes())),
        ("message", hex(statement.message.as_bytes())),
        ("signers", hex(statement.signers.as_bytes())),
        ("signed_weight", statement.signed_weight.to_string().into()),
        ("total_weight", statement.total_weight.to_string().into()),
        ("verifying_key", hex(&proof.verifying_key.0)),
        ("setup", hex(&proof.setup.0)),
        ("proof", hex(&proof.bytes)),
    ];
    super::write(path.as_ref(), fields)
}
