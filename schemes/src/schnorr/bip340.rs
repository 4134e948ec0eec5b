//! Keys and signatures on secp256k1, as BIP-340 and BIP-327 encode them.

use std::fmt;

use elliptic_curve::{
    PrimeField,
    group::{Group, GroupEncoding},
    ops::{MulByGenerator, Reduce},
    point::AffineCoordinates,
};
use k256::{ProjectivePoint, Scalar, U256, schnorr};
use rand::rngs::OsRng;
use sha2::{Digest, Sha256};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::Error;

/// A non-zero scalar. It is wiped on drop, and does not print.
pub struct SecretKey(k256::SecretKey);

/// A signer's key: 2 or 3 for the parity of y, then x. BIP-327's KeySort is the order of this type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PublicKey(pub [u8; 33]);

/// The x of a key, which is all that a verifier needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct XOnlyKey(pub [u8; 32]);

/// The x of R, then s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(pub [u8; 64]);

impl SecretKey {
    /// Draws a key from the operating system's generator.
    pub fn generate() -> Self {
        Self(k256::SecretKey::random(&mut OsRng))
    }

    /// Reads 32 big-endian bytes.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        k256::SecretKey::from_bytes(bytes.into()).map(Self).map_err(|_| Error::SecretKey)
    }

    /// 32 big-endian bytes. Whoever sees them can sign as this key.
    pub fn expose_bytes(&self) -> Zeroizing<[u8; 32]> {
        Zeroizing::new(self.0.to_bytes().into())
    }

    /// The generator times this key.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(encode(&self.point()))
    }

    /// Signs alone. `randomness` should be fresh, though a repeat does not give the key away.
    pub fn sign(&self, message: &[u8], randomness: &[u8; 32]) -> Signature {
        let signature = schnorr::SigningKey::from(&self.0).sign_raw(message, randomness);
        Signature(signature.expect("no hash is known to be zero").to_bytes())
    }

    /// A nonce from a hash, unless that is zero.
    pub(super) fn from_scalar(scalar: Scalar) -> Result<Self, Error> {
        Self::from_bytes(&Zeroizing::new(scalar.to_bytes().into()))
    }

    pub(super) fn scalar(&self) -> Scalar {
        *self.0.to_nonzero_scalar()
    }

    pub(super) fn point(&self) -> ProjectivePoint {
        ProjectivePoint::mul_by_generator(&self.scalar())
    }
}

impl ZeroizeOnDrop for SecretKey {}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

impl PublicKey {
    /// The key less its parity.
    pub fn x_only(&self) -> XOnlyKey {
        XOnlyKey(std::array::from_fn(|i| self.0[1 + i]))
    }
}

impl XOnlyKey {
    /// Whether these bytes are a key, and `signature` is its signature on `message`.
    pub fn verifies(&self, message: &[u8], signature: &Signature) -> bool {
        let verify = || {
            let signature = schnorr::Signature::try_from(&signature.0[..])?;
            schnorr::VerifyingKey::from_bytes(&self.0)?.verify_raw(message, &signature)
        };
        verify().is_ok()
    }
}

/// Infinity is 33 zeros.
pub(super) fn encode(point: &ProjectivePoint) -> [u8; 33] {
    let bytes = point.to_bytes();
    std::array::from_fn(|i| bytes[i])
}

/// A point other than infinity.
pub(super) fn decode(bytes: &[u8]) -> Option<ProjectivePoint> {
    // SEC 1 has other encodings of this length.
    matches!(bytes, [2 | 3, ..]).then_some(())?;
    Some(k256::PublicKey::from_sec1_bytes(bytes).ok()?.to_projective())
}

pub(super) fn decode_scalar(bytes: [u8; 32]) -> Option<Scalar> {
    Scalar::from_repr(bytes.into()).into()
}

pub(super) fn finite(point: ProjectivePoint) -> Option<ProjectivePoint> {
    (!bool::from(point.is_identity())).then_some(point)
}

/// A point's x, and the sign that makes its y even.
pub(super) fn x_and_sign(point: &ProjectivePoint) -> ([u8; 32], Scalar) {
    let point = point.to_affine();
    (point.x().into(), if point.y_is_odd().into() { -Scalar::ONE } else { Scalar::ONE })
}

pub(super) fn tagged_hash(tag: &str, fields: &[&[u8]]) -> [u8; 32] {
    let tag = Sha256::digest(tag);
    let hash = Sha256::new().chain_update(tag).chain_update(tag);
    fields.iter().fold(hash, Digest::chain_update).finalize().into()
}

pub(super) fn tagged_scalar(tag: &str, fields: &[&[u8]]) -> Scalar {
    <Scalar as Reduce<U256>>::reduce_bytes(&tagged_hash(tag, fields).into())
}

/// Two fields of a message, one after the other.
pub(super) fn join<const N: usize>(first: &[u8], second: &[u8]) -> [u8; N] {
    [first, second].concat().try_into().expect("the fields have fixed lengths")
}
