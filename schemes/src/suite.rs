//! The choices that make up a signature suite.

use std::fmt::Debug;

use halo2curves_axiom::{CurveAffine, bn256::Fr, ff::PrimeField};

use crate::{EncodingError, poseidon::RATE};

/// What a signature is for. The two domains hash to unrelated points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// A message to the outside world.
    Message,
    /// The signer's own key, as a proof of possession.
    Possession,
}

/// A curve, its two groups, their encodings and a hash to the signature group.
///
/// The trait is sealed: the suites are those of this crate.
pub trait Suite: sealed::Sealed + Copy + Debug + Eq + Send + Sync + 'static {
    /// The name in files and on the command line.
    const NAME: &'static str;

    /// Secret keys.
    type Scalar: PrimeField<Repr = [u8; 32]>;
    /// The group of public keys.
    type KeyPoint: CurveAffine<ScalarExt = Self::Scalar>;
    /// The group of signatures.
    type SignaturePoint: CurveAffine<ScalarExt = Self::Scalar>;

    /// Reads a point of the key group's prime-order subgroup, possibly infinity.
    fn decode_key(bytes: &[u8]) -> Result<Self::KeyPoint, EncodingError>;
    /// The inverse of [`Suite::decode_key`].
    fn encode_key(key: &Self::KeyPoint) -> Vec<u8>;
    /// Reads a point of the signature group's prime-order subgroup, possibly infinity.
    fn decode_signature(bytes: &[u8]) -> Result<Self::SignaturePoint, EncodingError>;
    /// The inverse of [`Suite::decode_signature`].
    fn encode_signature(signature: &Self::SignaturePoint) -> Vec<u8>;

    /// The point that a signature on `message` is a multiple of.
    fn hash_to_curve(domain: Domain, message: &[u8]) -> Self::SignaturePoint;
    /// Whether the product of the pairings is one.
    fn pairings_cancel(pairs: &[(Self::KeyPoint, Self::SignaturePoint)]) -> bool;
    /// Packs a whole key and a weight, injectively, into the inputs of a leaf.
    /// Infinity with weight 0 packs to zeros.
    fn leaf_words(key: &Self::KeyPoint, weight: u128) -> [Fr; RATE];
}

pub(crate) mod sealed {
    pub trait Sealed {}
}
