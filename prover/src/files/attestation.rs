//! attestation.json

use std::path::Path;

use quorate_data_gen::json::{self, Object};
use quorate_schemes::{Message, Signature, Signers, Suite};

use super::{File, hex};
use crate::{Attestation, Committee, Error};

/// Reads an attestation, and verifies it natively against `committee`.
pub fn read_attestation<S: Suite>(
    path: impl AsRef<Path>,
    committee: &Committee<S>,
) -> Result<Attestation<S>, Error> {
    File::open(path.as_ref())?.parse_as(S::ID, |file| {
        let (message, signers) = message_and_signers(file)?;
        let signature = file.field("signature")?.decode(Signature::from_bytes)?;
        let attestation = Attestation::new(message, signers, signature);
        attestation.verify(committee)?;
        Ok(attestation)
    })
}

pub(super) fn message_and_signers(file: &Object<'_>) -> Result<(Message, Signers), json::Error> {
    Ok((message(file)?, Signers::from_bytes(file.field("signers")?.bytes()?)))
}

pub(super) fn message(file: &Object<'_>) -> Result<Message, json::Error> {
    file.field("message")?.decode(|bytes| Message::new(bytes.to_vec()))
}

/// Writes an attestation.
pub fn write_attestation<S: Suite>(
    path: impl AsRef<Path>,
    attestation: &Attestation<S>,
) -> Result<(), Error> {
    let fields = [
        ("message", hex(attestation.message.as_bytes())),
        ("signers", hex(attestation.signers.as_bytes())),
        ("signature", hex(&attestation.signature.to_bytes())),
    ];
    super::write(path.as_ref(), S::ID, fields)
}
