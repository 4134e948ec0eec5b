//! A public key as the fields `NAME` and, where the suite has it, `NAME_g2`.

use quorate_data_gen::json::{self, Object};
use quorate_schemes::{PublicKey, Variant};
use serde_json::Value;

use super::hex;

pub(super) const KEY: [&str; 2] = ["key", "key_g2"];

/// A key's encoding, and that of its part in G2.
pub(super) type Parts = (Vec<u8>, Option<Vec<u8>>);

pub(super) fn read(object: &Object<'_>, [name, name_g2]: [&str; 2]) -> Result<Parts, json::Error> {
    let key_g2 = object.given(name_g2);
    Ok((object.field(name)?.bytes()?, key_g2.map(|field| field.bytes()).transpose()?))
}

pub(super) fn decode<S: Variant>(
    object: &Object<'_>,
    names: [&str; 2],
) -> Result<PublicKey<S>, json::Error> {
    let (key, key_g2) = read(object, names)?;
    PublicKey::from_parts(&key, key_g2.as_deref()).map_err(|error| object.error(error))
}

pub(super) fn fields(
    [name, name_g2]: [&'static str; 2],
    (key, key_g2): &Parts,
) -> Vec<(&'static str, Value)> {
    [(name, hex(key))].into_iter().chain(key_g2.iter().map(|key| (name_g2, hex(key)))).collect()
}
