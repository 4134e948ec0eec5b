//! Why a circuit cannot be built as asked.

use quorate_schemes::MAX_MEMBERS;

use crate::{MAX_DEGREE, MIN_DEGREE};

/// Why parameters, a layout, a witness or a statement are refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("degree: {0} is outside {MIN_DEGREE} to {MAX_DEGREE}")]
    Degree(u32),
    #[error("lookup_bits: {bits} is outside {min} to {max}")]
    LookupBits { bits: u32, min: u32, max: u32 },
    #[error("{num_limbs} limbs of {limb_bits} bits are refused: {reason}")]
    Limbs { limb_bits: u32, num_limbs: u32, reason: String },
    #[error("a layout has at most {max} lanes of a kind, not {lanes}: raise the degree")]
    TooManyLanes { lanes: usize, max: usize },
    #[error("the pairing is done by \"circuit\" or \"verifier\", not {0:?}")]
    UnknownPairing(String),
    #[error("the signers' key is a public input exactly when the verifier does the pairing")]
    SignersKey,
    #[error("the layout was made for another circuit")]
    LayoutMismatch,
    #[error("capacity: {0} is outside 1 to {MAX_MEMBERS}")]
    Capacity(usize),
    #[error("the committee has {members} members, but the keys have a capacity of {capacity}")]
    OverCapacity { members: usize, capacity: usize },
    #[error("signers: a bitmap of {bytes} bytes fits no committee of 1 to {capacity} members")]
    BitmapLength { bytes: usize, capacity: usize },
    #[error("the circuit is for exactly {expected} signers, not {found}")]
    SignerCount { expected: usize, found: usize },
    #[error(transparent)]
    Scheme(#[from] quorate_schemes::Error),
    #[error("{0}: more than the weight of any committee")]
    WeightTooLarge(&'static str),
}
