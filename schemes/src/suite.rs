//! The variants of BLS that the circuit proves.

use std::{fmt, str::FromStr};

use halo2curves_axiom::bn256::Fr;

use crate::{Error, Variant, poseidon::RATE};

/// A [`Variant`] whose keys a [`Committee`](crate::Committee) can hold.
pub trait Suite: Variant {
    /// The suite as a value.
    const ID: SuiteId;

    /// Packs a whole key and a weight, injectively, into the inputs of a leaf.
    /// Infinity with weight 0 packs to zeros.
    fn leaf_words(key: &Self::KeyPoint, weight: u128) -> [Fr; RATE];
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
