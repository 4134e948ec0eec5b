//! What can go wrong in a signing session, and whose fault it is.

use std::fmt;

/// Something that a signer sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name describes its variant")]
pub enum Contribution {
    Key,
    ProofOfPossession,
    Commitment,
    Nonce,
    PartialSignature,
}

impl fmt::Display for Contribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Key => "key",
            Self::ProofOfPossession => "proof of possession",
            Self::Commitment => "commitment",
            Self::Nonce => "nonce",
            Self::PartialSignature => "partial signature",
        })
    }
}

/// Why there is no key or signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("signer {signer}: its {what} is wrong")]
    Blame { signer: usize, what: Contribution },
    #[error("expected a {what} from each of {expected} signers, found {found}")]
    Count { what: Contribution, expected: usize, found: usize },
    #[error("the aggregator's sum of nonces is not two points")]
    AggregateNonce,
    #[error("this key is not one of the group's")]
    NotASigner,
    #[error("a secret key must be above zero and below the group's order")]
    SecretKey,
    #[error("a tweak must be below the group's order")]
    Tweak,
    #[error("the group's key would be the point at infinity")]
    KeyAtInfinity,
    #[error("the nonces add up to zero: start again with fresh ones")]
    NoncesCancel,
}

/// Reads one contribution from each of `signers`, and blames the first that `read` refuses.
pub(super) fn read_each<T, U>(
    what: Contribution,
    signers: usize,
    contributions: &[T],
    read: impl Fn(usize, &T) -> Option<U>,
) -> Result<Vec<U>, Error> {
    if contributions.len() != signers {
        return Err(Error::Count { what, expected: signers, found: contributions.len() });
    }
    let read = |(signer, sent)| read(signer, sent).ok_or(Error::Blame { signer, what });
    contributions.iter().enumerate().map(read).collect()
}

/// The first seat of `key` in `keys`.
pub(super) fn seat<K: PartialEq>(keys: &[K], key: &K) -> Result<usize, Error> {
    keys.iter().position(|listed| listed == key).ok_or(Error::NotASigner)
}

/// Checks that a seat of `key` holds what its signer sent: if none does, it was changed on the way.
pub(super) fn check_own<K: PartialEq, T: PartialEq>(
    what: Contribution,
    (keys, key): (&[K], &K),
    (received, sent): (&[T], &T),
) -> Result<(), Error> {
    if keys.iter().zip(received).any(|seat| seat == (key, sent)) {
        return Ok(());
    }
    Err(Error::Blame { signer: seat(keys, key)?, what })
}
