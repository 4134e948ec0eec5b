//! The signers, and the one key that they sign under.

use k256::{ProjectivePoint, Scalar};

use super::{
    Contribution, Error, PublicKey, XOnlyKey,
    bip340::{decode, decode_scalar, encode, finite, x_and_sign},
    combination::combination,
    error::read_each,
};

/// An ordered list of keys, and their aggregate. Each scheme's `group` function makes one.
#[derive(Clone, Debug)]
pub struct Group {
    keys: Vec<PublicKey>,
    /// Each key's point and coefficient.
    pub(super) terms: Vec<(ProjectivePoint, Scalar)>,
    /// `sign` times the sum of the terms, plus `tweak` times the generator.
    pub(super) point: ProjectivePoint,
    pub(super) sign: Scalar,
    pub(super) tweak: Scalar,
}

/// A multiple of the generator to add to a group's key, in 32 big-endian bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tweak {
    /// Added to the key as it is, as in BIP-32.
    Plain([u8; 32]),
    /// Added to the key with its y made even, as in Taproot.
    XOnly([u8; 32]),
}

impl Group {
    pub(super) fn new(
        keys: &[PublicKey],
        coefficient: impl Fn(&PublicKey) -> Scalar,
    ) -> Result<Self, Error> {
        let term = |_, key: &PublicKey| Some((decode(&key.0)?, coefficient(key)));
        let terms = read_each(Contribution::Key, keys.len(), keys, term)?;
        let point = finite(combination(terms.iter().copied())).ok_or(Error::KeyAtInfinity)?;
        Ok(Self { keys: keys.to_vec(), terms, point, sign: Scalar::ONE, tweak: Scalar::ZERO })
    }

    /// The same signers under a tweaked key.
    pub fn tweaked(self, tweak: Tweak) -> Result<Self, Error> {
        let (sign, bytes) = match tweak {
            Tweak::Plain(bytes) => (Scalar::ONE, bytes),
            Tweak::XOnly(bytes) => (x_and_sign(&self.point).1, bytes),
        };
        let added = decode_scalar(bytes).ok_or(Error::Tweak)?;
        let point = combination([(self.point, sign), (ProjectivePoint::GENERATOR, added)]);
        let point = finite(point).ok_or(Error::KeyAtInfinity)?;
        Ok(Self { point, sign: sign * self.sign, tweak: added + sign * self.tweak, ..self })
    }

    /// The signers' keys.
    pub fn keys(&self) -> &[PublicKey] {
        &self.keys
    }

    /// The key that the group's signatures verify under.
    pub fn key(&self) -> XOnlyKey {
        self.full_key().x_only()
    }

    /// The same with its parity, as BIP-32 and Taproot's script path need it.
    pub fn full_key(&self) -> PublicKey {
        PublicKey(encode(&self.point))
    }
}
