//! What can be wrong with keys, signatures, committees and attestations.

use crate::{MAX_MEMBERS, MAX_MESSAGE_BYTES, Registration, SuiteId, smskr, split};

/// Why bytes are not a key, a signature or a root.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum EncodingError {
    #[error("expected {expected} bytes, found {found}")]
    Length { expected: usize, found: usize },
    #[error("a number in it is not below the field's modulus")]
    NotCanonical,
    #[error("the point is not on the curve")]
    NotOnCurve,
    #[error("the point is outside the prime-order subgroup")]
    NotInSubgroup,
    #[error("the point at infinity is not allowed")]
    Infinity,
    #[error("a secret key must not be zero")]
    ZeroSecret,
    #[error("{0} bytes would be a compressed point, but its top two bits are not gnark's flags")]
    Flags(usize),
    #[error("its top three bits are not the flags of a compressed BLS12-381 point")]
    NotCompressed,
    #[error("missing: in {0} a key comes with the same key in G2")]
    MissingPart(&'static str),
    #[error("in {0} a key has no part in G2")]
    UnwantedPart(&'static str),
}

/// Which part of a public key is at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum KeyError {
    #[error("key: {0}")]
    Key(EncodingError),
    #[error("key_g2: {0}")]
    KeyG2(EncodingError),
}

/// Why a committee, a signature or a threshold is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("members: a committee has 1 to {MAX_MEMBERS} members, not {0}")]
    CommitteeSize(usize),
    #[error("member {0}: pop: missing, but the registration needs one")]
    MissingPop(usize),
    #[error("member {0}: pop: not a proof of possession of this member's key")]
    WrongPop(usize),
    #[error("member {0}: key_g2: not the same key as its key in G1")]
    KeysDiffer(usize),
    #[error("this build has the suites {known}, not {0:?}", known = SuiteId::ALL.map(SuiteId::name).join(", "))]
    UnknownSuite(String),
    #[error("message: {suite} signs a digest of 32 bytes, not {found}")]
    NotADigest { suite: SuiteId, found: usize },
    #[error("unknown registration {0:?}: this build has {known}", known = Registration::ALL.map(Registration::name).join(", "))]
    UnknownRegistration(String),
    #[error("{0} bytes are over the limit of {MAX_MESSAGE_BYTES} for a message")]
    MessageTooLong(usize),
    #[error("signers: {members} members need a bitmap of {} bytes, found {found}", members.div_ceil(8))]
    BitmapLength { members: usize, found: usize },
    #[error("signers: member {member} is marked, but the committee has {members} members")]
    SignerOutOfRange { member: usize, members: usize },
    #[error("signers: member {0} is listed twice")]
    RepeatedSigner(usize),
    #[error("signers: nobody is marked")]
    NoSigners,
    #[error("signers: their keys add up to infinity, under which a signature proves nothing")]
    KeysCancel,
    #[error("signature: it does not verify on this message under the keys that `signers` marks")]
    WrongSignature,
    #[error("a threshold is a fraction of whole numbers from 0 to 1, such as 2/3, not {0:?}")]
    Threshold(String),
    #[error(
        "members: smskr is not safe for {0}: above {limit}, rogue seats can forge for the others. \
         Register with schnorr-pop, or for a test pass --insecure-smskr", limit = smskr::MAX_MEMBERS
    )]
    SmskrSize(usize),
    #[error("this key has no seat in the committee")]
    NotAMember,
    #[error("expected {expected} {what}, found {found}")]
    Count { what: &'static str, expected: usize, found: usize },
    #[error("signer {0}: not its signature on its message")]
    WrongShare(usize),
    #[error("a key is split into 2 to {limit} shares, not {0}", limit = split::MAX_SHARES)]
    ShareCount(usize),
    #[error("partial signature {0}: it does not verify on this message under its share's key")]
    WrongPartial(usize),
    #[error(
        "the shares of these {0} partial signatures do not add up to the key: one is missing, \
         repeated or from another split"
    )]
    IncompleteKey(usize),
    #[error("a value has 1 to 64 bits, not {0}")]
    ValueBits(usize),
    #[error("the value {value} does not fit in {bits} bits")]
    ValueTooLarge { value: u64, bits: usize },
    #[error("{earlier} was signed under this tag, so {value} cannot be")]
    SecondValue { earlier: u64, value: u64 },
    #[error("signer {signer}: bit {bit} is marked under both of its keys, or under neither")]
    NotAValue { signer: usize, bit: usize },
}

impl Error {
    /// Whether the input was well formed, and what it claims is false.
    pub fn is_false_claim(&self) -> bool {
        matches!(
            self,
            Self::WrongPop(_)
                | Self::KeysDiffer(_)
                | Self::NoSigners
                | Self::KeysCancel
                | Self::WrongSignature
                | Self::WrongShare(_)
                | Self::WrongPartial(_)
                | Self::IncompleteKey(_)
                | Self::NotAValue { .. }
        )
    }
}

/// `bytes` as an array, or the error that names both lengths.
pub(crate) fn exactly<const N: usize>(bytes: &[u8]) -> Result<&[u8; N], EncodingError> {
    bytes.try_into().map_err(|_| EncodingError::Length { expected: N, found: bytes.len() })
}
