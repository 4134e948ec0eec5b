//! attestation.json

use std::path::Path;

use quorate_data_gen::json::{self, Object};
use quorate_schemes::{Message, Signature, Signers};

use super::hex;
use crate::{Attestation, Committee, Error};

/// Reads an attestation, and verifies it natively against `committee`.
pub fn read_attestation(
    path: impl AsRef<Path>,
    committee: &Committee,
) -> Result<Attestation, Error> {
    super::read(path.as_ref(), |file| {
        let (message, signers) = message_and_signers(file)?;
        let signature = file.field("signature")?.decode(Signature::from_bytes)?;
        let attestation = Attestation::new(message, signers, signature);
        attestation.verify(committee)?;
        Ok(attestation)
    })
}

pub(super) fn message_and_signers(file: &Object<'_>) -> Result<(Message, Signers), json::Error> {
    let message = file.field("message")?.decode(|bytes| Message::new(bytes.to_vec()))?;
    Ok((message, Signers::from_bytes(file.field("signers")?.bytes()?)))
}

/// Writes an attestation.
pub fn write_attestation(path: impl AsRef<Path>, attestation: &Attestation) -> Result<(), Error> {
    let fields = [
        ("message", hex(attestation.message.as_bytes())),
        ("signers", hex(attestation.signers.as_bytes())),
        ("signature", hex(&attestation.signature.to_bytes())),
    ];
    super::write(path.as_ref(), fields)
}
