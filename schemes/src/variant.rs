//! The choices that make up a variant of BLS.

use std::fmt;

use halo2curves_axiom::{ff::PrimeField, group::prime::PrimeCurveAffine};

use crate::{EncodingError, Error};

/// What a signature is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Domain {
    /// A message to the outside world.
    Message,
    /// The signer's own key, as a proof of possession.
    Possession,
    /// The signer's key and then a message, as [`distinct`](crate::distinct) signs them.
    Keyed,
}

/// A curve, the group that its keys are in, their encodings and a hash to the other group.
///
/// | | keys in G1 | keys in G2 |
/// |---|---|---|
/// | BN254 | [`Bn254Poseidon`](crate::Bn254Poseidon) | [`Bn254KeysInG2`](crate::Bn254KeysInG2) |
/// | BLS12-381 | [`Bls12381Ethereum`](crate::Bls12381Ethereum) | [`Bls12381KeysInG2`](crate::Bls12381KeysInG2) |
///
/// [`Bn254Eigenlayer`](crate::Bn254Eigenlayer) has its keys in both. A variant with keys in G1 is
/// also a [`Suite`](crate::Suite). The trait is sealed: the variants are those of this crate.
pub trait Variant: sealed::Sealed + Copy + fmt::Debug + Eq + Send + Sync + 'static {
    /// What sets its hashes apart from the other variants'.
    const NAME: &'static str;

    /// Secret keys.
    type Scalar: PrimeField<Repr = [u8; 32]>;
    /// The group of the keys.
    type KeyPoint: Point<Scalar = Self::Scalar>;
    /// The group that pairs with the signatures'. Where it is not the keys' own, a public key has
    /// a second part in it, `key_g2`.
    type PairedKey: Point<Scalar = Self::Scalar>;
    /// The group of signatures.
    type SignaturePoint: Point<Scalar = Self::Scalar>;

    /// Reads a point of the key group's prime-order subgroup, possibly infinity.
    fn decode_key(bytes: &[u8]) -> Result<Self::KeyPoint, EncodingError>;
    /// The canonical encoding among those that [`Variant::decode_key`] reads.
    fn encode_key(key: &Self::KeyPoint) -> Vec<u8>;
    /// Reads a point of the paired group's prime-order subgroup, possibly infinity.
    fn decode_paired_key(bytes: &[u8]) -> Result<Self::PairedKey, EncodingError>;
    /// The canonical encoding among those that [`Variant::decode_paired_key`] reads.
    fn encode_paired_key(key: &Self::PairedKey) -> Vec<u8>;
    /// Reads a point of the signature group's prime-order subgroup, possibly infinity.
    fn decode_signature(bytes: &[u8]) -> Result<Self::SignaturePoint, EncodingError>;
    /// The canonical encoding among those that [`Variant::decode_signature`] reads.
    fn encode_signature(signature: &Self::SignaturePoint) -> Vec<u8>;

    /// `key` itself if it is in the paired group, and `None` if keys have a second part.
    fn as_paired_key(key: &Self::KeyPoint) -> Option<Self::PairedKey>;
    /// Whether both are the same multiple of their generators.
    fn is_same_key(key: &Self::KeyPoint, paired: &Self::PairedKey) -> bool;
    /// Cuts off the second part of a key, if `bytes` hold both.
    fn split_key(bytes: &[u8]) -> (&[u8], Option<&[u8]>) {
        (bytes, None)
    }

    /// Refuses a message that the variant cannot sign.
    fn check_message(_message: &[u8]) -> Result<(), Error> {
        Ok(())
    }
    /// The point that a signature on `message` is a multiple of. In [`Domain::Message`], it means
    /// nothing for a message that [`Variant::check_message`] refuses.
    fn hash_to_curve(domain: Domain, message: &[u8]) -> Self::SignaturePoint;
    /// Whether the product of `count` pairings is one. The thread that pairs a pair also makes it.
    fn pairings_cancel(
        count: usize,
        pair: impl Fn(usize) -> (Self::PairedKey, Self::SignaturePoint) + Sync,
    ) -> bool;
}

/// The methods of a [`Variant`] whose keys have one part.
macro_rules! keys_of_one_part {
    () => {
        fn decode_paired_key(bytes: &[u8]) -> Result<Self::KeyPoint, $crate::EncodingError> {
            Self::decode_key(bytes)
        }

        fn encode_paired_key(key: &Self::KeyPoint) -> Vec<u8> {
            Self::encode_key(key)
        }

        fn as_paired_key(key: &Self::KeyPoint) -> Option<Self::KeyPoint> {
            Some(*key)
        }

        fn is_same_key(key: &Self::KeyPoint, paired: &Self::KeyPoint) -> bool {
            key == paired
        }
    };
}
pub(crate) use keys_of_one_part;

/// A point of one of the variants' groups.
pub trait Point: sealed::Sealed + PrimeCurveAffine {
    /// The sum of each point times its factor, in variable time. The lists have one length, above 0.
    #[doc(hidden)]
    fn combination(points: &[Self], factors: &[Self::Scalar]) -> Self::Curve;
}

pub(crate) mod sealed {
    pub trait Sealed {}
}
