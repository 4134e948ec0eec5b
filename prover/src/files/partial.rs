//! One device's part of a member's signature.

use std::path::Path;

use quorate_schemes::{Message, PublicKey, Signature, Suite, split::PartialSignature};

use super::{
    File,
    attestation::message,
    hex,
    key::{self, KEY},
};
use crate::Error;

const SHARE_KEY: [&str; 2] = ["share_key", "share_key_g2"];

/// What the file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partial<S: Suite> {
    /// The member's key, as its committee lists it.
    pub key: PublicKey<S>,
    /// What was signed.
    pub message: Message,
    /// The part.
    pub part: PartialSignature<S>,
}

/// Reads a partial signature, without verifying it.
pub fn read_partial<S: Suite>(path: impl AsRef<Path>) -> Result<Partial<S>, Error> {
    File::open(path.as_ref())?.parse_as(S::ID, |file| {
        let signature = file.field("partial_signature")?.decode(Signature::from_bytes)?;
        let part = PartialSignature { share_key: key::decode(file, SHARE_KEY)?, signature };
        Ok(Partial { key: key::decode(file, KEY)?, message: message(file)?, part })
    })
}

/// Writes a partial signature.
pub fn write_partial<S: Suite>(path: impl AsRef<Path>, partial: &Partial<S>) -> Result<(), Error> {
    let mut fields = vec![("message", hex(partial.message.as_bytes()))];
    fields.extend(key::fields(KEY, &partial.key.to_parts()));
    fields.extend(key::fields(SHARE_KEY, &partial.part.share_key.to_parts()));
    fields.push(("partial_signature", hex(&partial.part.signature.to_bytes())));
    super::write(path.as_ref(), S::ID, fields)
}
