//! These reach past the public API: to plant the BIPs' nonces, and to turn defences off.

mod bip327;
mod rogue_keys;
mod sessions;

use super::{Signature, XOnlyKey};
use crate::{schnorr::SecretKey, vectors::vector};

fn array<const N: usize>(text: &str) -> [u8; N] {
    hex::decode(text).unwrap().try_into().unwrap()
}

#[test]
fn bip340_vectors() {
    let Some(path) = vector("bip340-bip327/bip340-test-vectors.csv") else { return };
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert_eq!(rows.len(), 19);
    for row in rows {
        let (key, message) = (XOnlyKey(array(row[2])), hex::decode(row[4]).unwrap());
        let signature = Signature(array(row[5]));
        assert_eq!(key.verifies(&message, &signature), row[6] == "TRUE", "{}", row[0]);
        if !row[1].is_empty() {
            let secret = SecretKey::from_bytes(&array(row[1])).unwrap();
            assert_eq!(secret.public_key().x_only(), key);
            assert_eq!(secret.sign(&message, &array(row[3])), signature);
        }
    }
}
