//! A public key as the fields `NAME` and, where the suite has it, `NAME_g2`.

use quorate_data_gen::json::{self, Object};
use serde_json::Value;

use super::hex;

/// A key's encoding, and that of its part in G2.
pub(super) type Parts = (Vec<u8>, Option<Vec<u8>>);

pub(super) fn read(object: &Object<'_>, [name, name_g2]: [&str; 2]) -> Result<Parts, json::Error> {
    let key_g2 = object.optional(name_g2).filter(|field| !field.is_null());
    Ok((object.field(name)?.bytes()?, key_g2.map(|field| field.bytes()).transpose()?))
}

pub(super) fn fields(
    [name, name_g2]: [&'static str; 2],
    (key, key_g2): &Parts,
) -> Vec<(&'static str, Value)> {
    [(name, hex(key))].into_iter().chain(key_g2.iter().map(|key| (name_g2, hex(key)))).collect()
}
