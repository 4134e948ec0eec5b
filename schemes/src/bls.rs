//! BLS keys and signatures.

use std::{fmt, marker::PhantomData};

use halo2curves_axiom::{
    ff::{Field, PrimeField},
    group::{Curve, prime::PrimeCurveAffine},
};
use rand::{CryptoRng, RngCore, rngs::OsRng};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{
    Domain, EncodingError, Error, KeyError, Message, Variant, bn254::encoding, error::exactly,
};

/// A non-zero scalar. It is wiped on drop, and does not print.
pub struct SecretKey<S: Variant> {
    /// Boxed, so that moving the key leaves no copy behind.
    little_endian: Box<Zeroizing<[u8; 32]>>,
    suite: PhantomData<S>,
}

impl<S: Variant> SecretKey<S> {
    /// Draws a key from the operating system's generator.
    pub fn generate() -> Self {
        Self::from_rng(&mut OsRng)
    }

    /// Draws a key from `rng`. Whoever knows its seed knows the key.
    pub fn from_rng(rng: &mut (impl RngCore + CryptoRng)) -> Self {
        loop {
            if let Ok(key) = Self::from_scalar(S::Scalar::random(&mut *rng)) {
                return key;
            }
        }
    }

    /// Reads 32 big-endian bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EncodingError> {
        let mut repr = Zeroizing::new(*exactly::<32>(bytes)?);
        repr.reverse();
        let scalar = Option::from(S::Scalar::from_repr(*repr));
        Self::from_scalar(scalar.ok_or(EncodingError::NotCanonical)?)
    }

    /// 32 big-endian bytes. Whoever sees them can sign as this key.
    pub fn expose_bytes(&self) -> Zeroizing<[u8; 32]> {
        Zeroizing::new(encoding::encode_field(&self.scalar()))
    }

    pub(crate) fn from_scalar(scalar: S::Scalar) -> Result<Self, EncodingError> {
        if scalar.is_zero().into() {
            return Err(EncodingError::ZeroSecret);
        }
        let little_endian = Box::new(Zeroizing::new(scalar.to_repr()));
        Ok(Self { little_endian, suite: PhantomData })
    }

    /// This key times a factor other than zero.
    pub(crate) fn times(&self, factor: S::Scalar) -> Self {
        Self::from_scalar(self.scalar() * factor).expect("a field has no divisors of zero")
    }

    pub(crate) fn scalar(&self) -> S::Scalar {
        S::Scalar::from_repr(**self.little_endian).expect("the bytes came from a scalar")
    }

    /// The generator times this key.
    pub fn public_key(&self) -> PublicKey<S> {
        let point = (S::KeyPoint::generator() * self.scalar()).to_affine();
        let second = || (S::PairedKey::generator() * self.scalar()).to_affine();
        PublicKey { point, paired: S::as_paired_key(&point).unwrap_or_else(second) }
    }

    /// Signs `message`, unless the variant takes no message of its length.
    pub fn sign(&self, message: &Message) -> Result<Signature<S>, Error> {
        S::check_message(message.as_bytes())?;
        Ok(self.sign_in(Domain::Message, message.as_bytes()))
    }

    pub(crate) fn sign_in(&self, domain: Domain, bytes: &[u8]) -> Signature<S> {
        Signature((S::hash_to_curve(domain, bytes) * self.scalar()).to_affine())
    }
}

impl<S: Variant> ZeroizeOnDrop for SecretKey<S> {}

impl<S: Variant> fmt::Debug for SecretKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

/// A point of the key group's prime-order subgroup, other than infinity. In `bn254-eigenlayer` it
/// comes with such a point of G2, which [`PublicKey::verifies`] and a committee check to match it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey<S: Variant> {
    pub(crate) point: S::KeyPoint,
    pub(crate) paired: S::PairedKey,
}

impl<S: Variant> PublicKey<S> {
    /// Reads all parts, one after the other, and checks the curve, the subgroup and infinity.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EncodingError> {
        Self::from_parts(bytes, None)
            .map_err(|(KeyError::Key(error) | KeyError::KeyG2(error))| error)
    }

    /// The same for a key whose part in G2 may come apart.
    pub fn from_parts(key: &[u8], key_g2: Option<&[u8]>) -> Result<Self, KeyError> {
        let (key, key_g2) = if key_g2.is_some() { (key, key_g2) } else { S::split_key(key) };
        let point = S::decode_key(key).and_then(finite).map_err(KeyError::Key)?;
        let paired = match (S::as_paired_key(&point), key_g2) {
            (Some(itself), None) => Ok(itself),
            (None, Some(bytes)) => S::decode_paired_key(bytes).and_then(finite),
            (Some(_), Some(_)) => Err(EncodingError::UnwantedPart(S::NAME)),
            (None, None) => Err(EncodingError::MissingPart(S::NAME)),
        };
        Ok(Self { point, paired: paired.map_err(KeyError::KeyG2)? })
    }

    /// All parts, one after the other.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (key, key_g2) = self.to_parts();
        [key, key_g2.unwrap_or_default()].concat()
    }

    /// The key, and the same in G2 where the variant has that.
    pub fn to_parts(&self) -> (Vec<u8>, Option<Vec<u8>>) {
        let key_g2 = Self::has_second_part().then(|| S::encode_paired_key(&self.paired));
        (S::encode_key(&self.point), key_g2)
    }

    /// The point that the tree holds.
    pub fn point(&self) -> S::KeyPoint {
        self.point
    }

    /// The point that signatures are paired with.
    pub fn paired_point(&self) -> S::PairedKey {
        self.paired
    }

    /// Whether `signature` is this key's on `message`.
    pub fn verifies(&self, message: &Message, signature: &Signature<S>) -> bool {
        let message = message.as_bytes();
        S::check_message(message).is_ok() && self.verifies_in(Domain::Message, message, signature)
    }

    /// The same, with the reason why not.
    pub(crate) fn check(&self, message: &Message, signature: &Signature<S>) -> Result<(), Error> {
        S::check_message(message.as_bytes())?;
        if self.verifies(message, signature) { Ok(()) } else { Err(Error::WrongSignature) }
    }

    pub(crate) fn verifies_in(
        &self,
        domain: Domain,
        bytes: &[u8],
        signature: &Signature<S>,
    ) -> bool {
        S::is_same_key(&self.point, &self.paired)
            && pairs_with::<S>(1, |_| (self.paired, S::hash_to_curve(domain, bytes)), signature.0)
    }

    /// This key times a factor other than zero.
    pub(crate) fn times(&self, factor: S::Scalar) -> Self {
        let point = (self.point * factor).to_affine();
        let second = || (self.paired * factor).to_affine();
        Self { point, paired: S::as_paired_key(&point).unwrap_or_else(second) }
    }

    pub(crate) fn has_second_part() -> bool {
        S::as_paired_key(&S::KeyPoint::generator()).is_none()
    }

    /// The sum of keys whose parts match, unless it is infinity.
    pub(crate) fn sum<'a>(keys: impl Iterator<Item = &'a Self> + Clone) -> Option<Self> {
        let point = finite(sum(keys.clone().map(|key| key.point))).ok()?;
        let paired = S::as_paired_key(&point).unwrap_or_else(|| sum(keys.map(|key| key.paired)));
        Some(Self { point, paired })
    }
}

/// Whether the product of `count` pairings `e(key, hash)` is `e(generator, signature)`.
pub(crate) fn pairs_with<S: Variant>(
    count: usize,
    key_and_hash: impl Fn(usize) -> (S::PairedKey, S::SignaturePoint) + Sync,
    signature: S::SignaturePoint,
) -> bool {
    let last = (-S::PairedKey::generator(), signature);
    S::pairings_cancel(count + 1, |i| if i < count { key_and_hash(i) } else { last })
}

/// A point of the signature group's prime-order subgroup, other than infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature<S: Variant>(pub(crate) S::SignaturePoint);

impl<S: Variant> Signature<S> {
    /// Reads the variant's encoding, and checks the curve, the subgroup and infinity.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EncodingError> {
        finite(S::decode_signature(bytes)?).map(Self)
    }

    /// The variant's encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        S::encode_signature(&self.0)
    }

    /// Adds up signatures, without verifying them.
    pub fn sum<'a>(signatures: impl IntoIterator<Item = &'a Self>) -> Result<Self, Error> {
        let mut points = signatures.into_iter().map(Self::point).peekable();
        points.peek().ok_or(Error::NoSigners)?;
        finite(sum(points)).map(Self).map_err(|_| Error::KeysCancel)
    }

    /// The point.
    pub fn point(&self) -> S::SignaturePoint {
        self.0
    }
}

pub(crate) fn finite<P: PrimeCurveAffine>(point: P) -> Result<P, EncodingError> {
    if point.is_identity().into() { Err(EncodingError::Infinity) } else { Ok(point) }
}

pub(crate) fn sum<P: PrimeCurveAffine>(points: impl Iterator<Item = P>) -> P {
    points.fold(P::identity().to_curve(), |sum, point| sum + point).to_affine()
}

/// Double-and-add in variable time: for public or single-use factors only.
pub(crate) fn multiply_vartime<G: halo2curves_axiom::group::Group>(point: G, factor: u128) -> G {
    (0..u128::BITS - factor.leading_zeros()).rev().fold(G::identity(), |product, bit| {
        if factor >> bit & 1 == 1 { product.double() + point } else { product.double() }
    })
}
