//! The choices that make up a signature suite.

use std::{fmt, str::FromStr};

use halo2curves_axiom::{bn256::Fr, ff::PrimeField, group::prime::PrimeCurveAffine};

use crate::{EncodingError, Error, poseidon::RATE};

/// What a signature is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// A message to the outside world.
    Message,
    /// The signer's own key, as a proof of possession.
    Possession,
}

/// A curve, its groups, their encodings and a hash to the signature group.
///
/// The trait is sealed: the suites are those of this crate.
pub trait Suite: sealed::Sealed + Copy + fmt::Debug + Eq + Send + Sync + 'static {
    /// The suite as a value.
    const ID: SuiteId;

    /// Secret keys.
    type Scalar: PrimeField<Repr = [u8; 32]>;
    /// The group of the keys in the tree.
    type KeyPoint: PrimeCurveAffine<Scalar = Self::Scalar>;
    /// The group that pairs with the signatures'. Where it is not the keys' own, a public key has
    /// a second part in it, `key_g2`.
    type PairedKey: PrimeCurveAffine<Scalar = Self::Scalar>;
    /// The group of signatures.
    type SignaturePoint: PrimeCurveAffine<Scalar = Self::Scalar>;

    /// Reads a point of the key group's prime-order subgroup, possibly infinity.
    fn decode_key(bytes: &[u8]) -> Result<Self::KeyPoint, EncodingError>;
    /// The canonical encoding among those that [`Suite::decode_key`] reads.
    fn encode_key(key: &Self::KeyPoint) -> Vec<u8>;
    /// Reads a point of the paired group's prime-order subgroup, possibly infinity.
    fn decode_paired_key(bytes: &[u8]) -> Result<Self::PairedKey, EncodingError>;
    /// The canonical encoding among those that [`Suite::decode_paired_key`] reads.
    fn encode_paired_key(key: &Self::PairedKey) -> Vec<u8>;
    /// Reads a point of the signature group's prime-order subgroup, possibly infinity.
    fn decode_signature(bytes: &[u8]) -> Result<Self::SignaturePoint, EncodingError>;
    /// The canonical encoding among those that [`Suite::decode_signature`] reads.
    fn encode_signature(signature: &Self::SignaturePoint) -> Vec<u8>;

    /// `key` itself if it is in the paired group, and `None` if keys have a second part.
    fn as_paired_key(key: &Self::KeyPoint) -> Option<Self::PairedKey>;
    /// Whether both are the same multiple of their generators.
    fn is_same_key(key: &Self::KeyPoint, paired: &Self::PairedKey) -> bool;
    /// Cuts off the second part of a key, if `bytes` hold both.
    fn split_key(bytes: &[u8]) -> (&[u8], Option<&[u8]>) {
        (bytes, None)
    }

    /// Refuses a message that the suite cannot sign.
    fn check_message(_message: &[u8]) -> Result<(), Error> {
        Ok(())
    }
    /// The point that a signature on `message` is a multiple of. It means nothing for a message
    /// that [`Suite::check_message`] refuses.
    fn hash_to_curve(domain: Domain, message: &[u8]) -> Self::SignaturePoint;
    /// Whether the product of the pairings is one.
    fn pairings_cancel(pairs: &[(Self::PairedKey, Self::SignaturePoint)]) -> bool;
    /// Packs a whole key and a weight, injectively, into the inputs of a leaf.
    /// Infinity with weight 0 packs to zeros.
    fn leaf_words(key: &Self::KeyPoint, weight: u128) -> [Fr; RATE];
}

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// A suite as files and the command line name it. [`with_suite!`](crate::with_suite) gives its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SuiteId {
    /// [`Bn254Poseidon`](crate::Bn254Poseidon)
    #[default]
    Bn254Poseidon,
    /// [`Bn254Eigenlayer`](crate::Bn254Eigenlayer)
    Bn254Eigenlayer,
    /// [`Bls12381Ethereum`](crate::Bls12381Ethereum)
    Bls12381Ethereum,
}

impl SuiteId {
    pub(crate) const ALL: [Self; 3] =
        [Self::Bn254Poseidon, Self::Bn254Eigenlayer, Self::Bls12381Ethereum];

    /// The name in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bn254Poseidon => "bn254-poseidon",
            Self::Bn254Eigenlayer => "bn254-eigenlayer",
            Self::Bls12381Ethereum => "bls12-381-ethereum",
        }
    }
}

/// Evaluates an expression in which a name stands for the [`Suite`] that a [`SuiteId`] names.
///
/// ```
/// use quorate_schemes::{SecretKey, SuiteId, with_suite};
///
/// let suite: SuiteId = "bn254-eigenlayer".parse()?;
/// let key = with_suite!(suite, S => SecretKey::<S>::generate().public_key().to_bytes());
/// assert_eq!(key.len(), 64 + 128);
/// # Ok::<(), quorate_schemes::Error>(())
/// ```
#[macro_export]
macro_rules! with_suite {
    ($id:expr, $suite:ident => $body:expr) => {
        match $id {
            $crate::SuiteId::Bn254Poseidon => {
                type $suite = $crate::Bn254Poseidon;
                $body
            }
            $crate::SuiteId::Bn254Eigenlayer => {
                type $suite = $crate::Bn254Eigenlayer;
                $body
            }
            $crate::SuiteId::Bls12381Ethereum => {
                type $suite = $crate::Bls12381Ethereum;
                $body
            }
            #[allow(unreachable_patterns, reason = "other crates must allow for more suites")]
            _ => unreachable!("this macro lists every suite"),
        }
    };
}

impl fmt::Display for SuiteId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for SuiteId {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .into_iter()
            .find(|known| known.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::UnknownSuite(name.to_owned()))
    }
}
