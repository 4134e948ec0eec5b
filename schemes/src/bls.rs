//! BLS keys and signatures.

use std::{fmt, marker::PhantomData};

use halo2curves_axiom::{
    ff::{Field, PrimeField},
    group::{Curve, prime::PrimeCurveAffine},
};
use rand::{CryptoRng, RngCore, rngs::OsRng};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{Domain, EncodingError, Message, Suite, error::exactly};

/// A non-zero scalar. It is wiped on drop, and neither prints nor serialises.
pub struct SecretKey<S: Suite> {
    /// Boxed, so that moving the key leaves no copy behind.
    little_endian: Box<Zeroizing<[u8; 32]>>,
    suite: PhantomData<S>,
}

impl<S: Suite> SecretKey<S> {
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

    fn from_scalar(scalar: S::Scalar) -> Result<Self, EncodingError> {
        if scalar.is_zero().into() {
            return Err(EncodingError::ZeroSecret);
        }
        let little_endian = Box::new(Zeroizing::new(scalar.to_repr()));
        Ok(Self { little_endian, suite: PhantomData })
    }

    fn scalar(&self) -> S::Scalar {
        S::Scalar::from_repr(**self.little_endian).expect("the bytes came from a scalar")
    }

    /// The generator times this key.
    pub fn public_key(&self) -> PublicKey<S> {
        PublicKey((S::KeyPoint::generator() * self.scalar()).to_affine())
    }

    /// Signs `message`.
    pub fn sign(&self, message: &Message) -> Signature<S> {
        self.sign_in(Domain::Message, message.as_bytes())
    }

    /// Signs the whole encoded public key, in a domain of its own.
    pub fn prove_possession(&self) -> Signature<S> {
        self.sign_in(Domain::Possession, &self.public_key().to_bytes())
    }

    fn sign_in(&self, domain: Domain, bytes: &[u8]) -> Signature<S> {
        Signature((S::hash_to_curve(domain, bytes) * self.scalar()).to_affine())
    }
}

impl<S: Suite> ZeroizeOnDrop for SecretKey<S> {}

impl<S: Suite> fmt::Debug for SecretKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

/// A point of the key group's prime-order subgroup, other than infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey<S: Suite>(pub(crate) S::KeyPoint);

impl<S: Suite> PublicKey<S> {
    /// Reads the suite's encoding, and checks the curve, the subgroup and infinity.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EncodingError> {
        finite(S::decode_key(bytes)?).map(Self)
    }

    /// The suite's encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        S::encode_key(&self.0)
    }

    /// The point.
    pub fn point(&self) -> S::KeyPoint {
        self.0
    }

    /// Whether `signature` is this key's on `message`.
    pub fn verifies(&self, message: &Message, signature: &Signature<S>) -> bool {
        self.verifies_in(Domain::Message, message.as_bytes(), signature)
    }

    pub(crate) fn verifies_in(
        &self,
        domain: Domain,
        bytes: &[u8],
        signature: &Signature<S>,
    ) -> bool {
        S::pairings_cancel(&[
            (self.0, S::hash_to_curve(domain, bytes)),
            (-S::KeyPoint::generator(), signature.0),
        ])
    }
}

/// A point of the signature group's prime-order subgroup, other than infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature<S: Suite>(pub(crate) S::SignaturePoint);

impl<S: Suite> Signature<S> {
    /// Reads the suite's encoding, and checks the curve, the subgroup and infinity.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EncodingError> {
        finite(S::decode_signature(bytes)?).map(Self)
    }

    /// The suite's encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        S::encode_signature(&self.0)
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
