//! The datasets of the published prototype (aulnes/halo2-lib-zkbridge).
//!
//! Each leaf has `sk`, `pk_x` and `pk_y` as 32 bytes of little-endian hex. The prototype's own
//! tree and hashed message are not used.

use quorate_schemes::{Bn254Poseidon, Message, Registration, SecretKey};
use rayon::prelude::*;
use zeroize::Zeroizing;

use crate::{
    Dataset, Error,
    generate::{assemble, check_counts},
    json::{self, Document, Object},
};

/// Gives each key a seat of weight 1, and has the first `signers` sign the file's message, taken
/// byte for byte as it is written.
pub fn import(document: &Document, signers: usize) -> Result<Dataset<Bn254Poseidon>, Error> {
    let file = document.object()?;
    let message = file.field("message")?.decode(|bytes| Message::new(bytes.to_vec()))?;
    let leaves = file.field("leaves")?.items("leaf")?;
    check_counts::<Bn254Poseidon>(signers, leaves.len())?;
    let holders: Vec<_> = leaves.par_iter().map(|leaf| Ok((secret(&leaf.object()?)?, 1))).collect();
    let holders = holders.into_iter().collect::<Result<Vec<_>, json::Error>>()?;
    assemble(holders, Registration::Pop, &Vec::from_iter(0..signers), message)
}

fn secret(leaf: &Object<'_>) -> Result<SecretKey<Bn254Poseidon>, json::Error> {
    let big_endian = |bytes: &[u8]| Zeroizing::new(Vec::from_iter(bytes.iter().rev().copied()));
    let secret = leaf.field("sk")?.decode(|bytes| SecretKey::from_bytes(&big_endian(bytes)))?;
    let key = secret.public_key().to_bytes();
    for (name, coordinate) in ["pk_x", "pk_y"].into_iter().zip(key.chunks(32)) {
        let field = leaf.field(name)?;
        if *big_endian(&field.bytes()?) != coordinate {
            return Err(field.error("not the public key of this leaf's sk"));
        }
    }
    Ok(secret)
}
