//! Keys, and their aggregate.

use std::fmt;

use p384::{ProjectivePoint, Scalar};
use rand::rngs::OsRng;
use sha2::{Digest, Sha384};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::pair::{GENERATORS, PAIR_BYTES, Pair, encode_scalars, hash_to_scalar};
use crate::schnorr::{Contribution, Error, error::read_each};

/// A non-zero scalar x. It is wiped on drop, and does not print.
pub struct SecretKey {
    pub(super) secret: Zeroizing<Scalar>,
    public: PublicKey,
}

/// xG and xH, each compressed: one signer's key, or a group's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PublicKey(pub [u8; PAIR_BYTES]);

impl SecretKey {
    /// Draws a key from the operating system's generator.
    pub fn generate() -> Self {
        Self::new(&p384::SecretKey::random(&mut OsRng))
    }

    /// Reads 48 big-endian bytes.
    pub fn from_bytes(bytes: &[u8; 48]) -> Result<Self, Error> {
        Ok(Self::new(&p384::SecretKey::from_slice(bytes).map_err(|_| Error::SecretKey)?))
    }

    fn new(key: &p384::SecretKey) -> Self {
        let secret = Zeroizing::new(*key.to_nonzero_scalar());
        Self { public: PublicKey(GENERATORS.times(&secret).encode()), secret }
    }

    /// 48 big-endian bytes. Whoever sees them can sign as this key.
    pub fn expose_bytes(&self) -> Zeroizing<[u8; 48]> {
        Zeroizing::new(encode_scalars(&[*self.secret]))
    }

    /// Both generators times this key.
    pub fn public_key(&self) -> PublicKey {
        self.public
    }
}

impl ZeroizeOnDrop for SecretKey {}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

/// An ordered list of keys, and their aggregate.
#[derive(Clone, Debug)]
pub struct Group {
    keys: Vec<PublicKey>,
    /// Each key's points and coefficient.
    pub(super) terms: Vec<(Pair, Scalar)>,
    /// The points of `key`.
    pub(super) sum: Pair,
    key: PublicKey,
}

impl Group {
    /// Weighs each key by a hash of itself and the list, which is hashed once.
    pub fn new(keys: &[PublicKey]) -> Result<Self, Error> {
        let list = keys.iter().fold(Sha384::new(), |hash, key| hash.chain_update(key.0)).finalize();
        let term = |_, key: &PublicKey| {
            Some((Pair::decode(&key.0)?, hash_to_scalar("coefficient", &[&key.0, &list])))
        };
        let terms = read_each(Contribution::Key, keys.len(), keys, term)?;
        let sum = Pair::combination(&terms);
        if sum.0.contains(&ProjectivePoint::IDENTITY) {
            return Err(Error::KeyAtInfinity);
        }
        Ok(Self { keys: keys.to_vec(), terms, sum, key: PublicKey(sum.encode()) })
    }

    /// The signers' keys.
    pub fn keys(&self) -> &[PublicKey] {
        &self.keys
    }

    /// The key that the group's signatures verify under.
    pub fn key(&self) -> PublicKey {
        self.key
    }
}
