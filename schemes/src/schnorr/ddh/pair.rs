//! Pairs of points on P-384, and the scheme's hashes.

use std::{array, iter::Sum, sync::LazyLock};

use elliptic_curve::{
    PrimeField,
    group::GroupEncoding,
    hash2curve::{ExpandMsgXmd, GroupDigest},
};
use p384::{NistP384, ProjectivePoint, Scalar};
use sha2::Sha384;

use super::PublicKey;
use crate::schnorr::combination::combination;

const POINT_BYTES: usize = 49;
pub(super) const PAIR_BYTES: usize = 2 * POINT_BYTES;
const SCALAR_BYTES: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pair(pub(super) [ProjectivePoint; 2]);

/// (G, H). H is a hash, so nobody knows its logarithm.
pub(super) static GENERATORS: LazyLock<Pair> =
    LazyLock::new(|| Pair([ProjectivePoint::GENERATOR, hash_to_curve("generator", &[])]));

impl Pair {
    /// The key of the commitments for one message of one group.
    pub(super) fn commitment_key(group: &PublicKey, message: &[u8]) -> Self {
        Self([0, 1].map(|index| hash_to_curve("commitment-key", &[&[index], &group.0, message])))
    }

    /// In constant time.
    pub(super) fn times(&self, secret: &Scalar) -> Self {
        Self(self.0.map(|point| point * secret))
    }

    /// In variable time, for public factors.
    pub(super) fn combination(terms: &[(Self, Scalar)]) -> Self {
        Self([0, 1].map(|i| combination(terms.iter().map(|(pair, factor)| (pair.0[i], *factor)))))
    }

    /// Two compressed points. Infinity is zeros.
    pub(super) fn encode(&self) -> [u8; PAIR_BYTES] {
        let points = self.0.map(|point| point.to_bytes());
        array::from_fn(|i| points[i / POINT_BYTES][i % POINT_BYTES])
    }

    /// Two points other than infinity.
    pub(super) fn decode(bytes: &[u8; PAIR_BYTES]) -> Option<Self> {
        let point = |bytes: &[u8]| match bytes {
            [2 | 3, ..] => Some(p384::PublicKey::from_sec1_bytes(bytes).ok()?.to_projective()),
            _ => None,
        };
        Some(Self([point(&bytes[..POINT_BYTES])?, point(&bytes[POINT_BYTES..])?]))
    }
}

impl Sum for Pair {
    fn sum<I: Iterator<Item = Self>>(pairs: I) -> Self {
        let add = |sum: Self, pair: Self| Self([0, 1].map(|i| sum.0[i] + pair.0[i]));
        pairs.fold(Self([ProjectivePoint::IDENTITY; 2]), add)
    }
}

/// Big-endian, one after the other.
pub(super) fn encode_scalars<const BYTES: usize>(scalars: &[Scalar]) -> [u8; BYTES] {
    let scalars = Vec::from_iter(scalars.iter().map(Scalar::to_repr));
    array::from_fn(|i| scalars[i / SCALAR_BYTES][i % SCALAR_BYTES])
}

pub(super) fn decode_scalars<const N: usize>(bytes: &[u8]) -> Option<[Scalar; N]> {
    let scalars = bytes.chunks_exact(SCALAR_BYTES).map(|bytes| Scalar::from_slice(bytes).ok());
    scalars.collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(super) fn hash_to_scalar(purpose: &str, fields: &[&[u8]]) -> Scalar {
    NistP384::hash_to_scalar::<ExpandMsgXmd<Sha384>>(fields, &tag(purpose)).expect("there is a tag")
}

fn hash_to_curve(purpose: &str, fields: &[&[u8]]) -> ProjectivePoint {
    NistP384::hash_from_bytes::<ExpandMsgXmd<Sha384>>(fields, &tag(purpose))
        .expect("there is a tag")
}

/// The domain separation tag of RFC 9380, in parts.
fn tag(purpose: &str) -> [&[u8]; 3] {
    [b"quorate/two-round-ddh/", purpose.as_bytes(), b"/P384_XMD:SHA-384_SSWU_RO_"]
}
