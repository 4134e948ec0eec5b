//! Signing and verifying.

use std::fmt;

use elliptic_curve::Field;
use p384::Scalar;
use rand::rngs::OsRng;
use zeroize::Zeroizing;

use super::{
    Group, PublicKey, SecretKey,
    pair::{GENERATORS, PAIR_BYTES, Pair, decode_scalars, encode_scalars, hash_to_scalar},
};
use crate::schnorr::{
    Contribution, Error,
    error::{check_own, read_each, seat},
};

/// What a signer sends first: T = z(U₁, U₂) + r(G, H), where U is a hash of the group and message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Commitment(pub [u8; PAIR_BYTES]);

/// What it sends second: z, and s = r + ctx, where t is its coefficient.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartialSignature(pub [u8; 96]);

/// The challenge c, and the sums of z and of s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(pub [u8; 144]);

/// A signer that has sent its commitment.
pub struct Round1<'a> {
    group: &'a Group,
    secret: &'a SecretKey,
    message: &'a [u8],
    commitment_key: Pair,
    /// z and r.
    nonces: Zeroizing<[Scalar; 2]>,
    commitment: Commitment,
}

impl<'a> Round1<'a> {
    /// Draws nonces from the operating system's generator.
    pub fn new(
        group: &'a Group,
        secret: &'a SecretKey,
        message: &'a [u8],
    ) -> Result<(Self, Commitment), Error> {
        seat(group.keys(), &secret.public_key())?;
        let commitment_key = Pair::commitment_key(&group.key(), message);
        let nonces = Zeroizing::new([(); 2].map(|()| Scalar::random(OsRng)));
        let parts = [commitment_key.times(&nonces[0]), GENERATORS.times(&nonces[1])];
        let commitment = Commitment(parts.into_iter().sum::<Pair>().encode());
        Ok((Self { group, secret, message, commitment_key, nonces, commitment }, commitment))
    }

    /// Signs, given every signer's commitment.
    pub fn sign(
        self,
        commitments: &[Commitment],
    ) -> Result<(Combiner<'a>, PartialSignature), Error> {
        let combiner =
            Combiner::with_key(self.group, self.message, self.commitment_key, commitments)?;
        let (keys, key) = (self.group.keys(), self.secret.public_key());
        check_own(Contribution::Commitment, (keys, &key), (commitments, &self.commitment))?;
        let factor = combiner.challenge * self.group.terms[seat(keys, &key)?].1;
        let [z, r] = *self.nonces;
        Ok((combiner, PartialSignature(encode_scalars(&[z, r + factor * *self.secret.secret]))))
    }
}

impl fmt::Debug for Round1<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Round1").field("commitment", &self.commitment).finish_non_exhaustive()
    }
}

/// Checks the partial signatures of one session, and adds them up. It holds no secret.
#[derive(Clone, Debug)]
pub struct Combiner<'a> {
    group: &'a Group,
    commitment_key: Pair,
    commitments: Vec<Pair>,
    challenge: Scalar,
}

impl<'a> Combiner<'a> {
    /// For an aggregator that does not sign.
    pub fn new(
        group: &'a Group,
        message: &[u8],
        commitments: &[Commitment],
    ) -> Result<Self, Error> {
        Self::with_key(group, message, Pair::commitment_key(&group.key(), message), commitments)
    }

    fn with_key(
        group: &'a Group,
        message: &[u8],
        commitment_key: Pair,
        commitments: &[Commitment],
    ) -> Result<Self, Error> {
        let (what, signers) = (Contribution::Commitment, group.keys().len());
        let commitments = read_each(what, signers, commitments, |_, sent| Pair::decode(&sent.0))?;
        let challenge = challenge(&commitments.iter().copied().sum(), &group.key(), message);
        Ok(Self { group, commitment_key, commitments, challenge })
    }

    /// The signature, from every signer's part. Parts are checked one by one only if their sum fails.
    pub fn finish(&self, partials: &[PartialSignature]) -> Result<Signature, Error> {
        let (what, signers) = (Contribution::PartialSignature, self.commitments.len());
        let parts = read_each(what, signers, partials, |_, sent| decode_scalars::<2>(&sent.0))?;
        let [z, s] = [0, 1].map(|i| parts.iter().map(|part| part[i]).sum());
        let sum: Pair = self.commitments.iter().copied().sum();
        if opened(self.commitment_key, self.group.sum, [self.challenge, z, s]) != sum {
            read_each(what, signers, &parts, |signer, &[z, s]| {
                let (key, coefficient) = self.group.terms[signer];
                let opened = opened(self.commitment_key, key, [self.challenge * coefficient, z, s]);
                (opened == self.commitments[signer]).then_some(())
            })?;
        }
        Ok(Signature(encode_scalars(&[self.challenge, z, s])))
    }
}

impl PublicKey {
    /// Whether these bytes are a [group's key](Group::key), and `signature` is its on `message`.
    pub fn verifies(&self, message: &[u8], signature: &Signature) -> bool {
        Pair::decode(&self.0).zip(decode_scalars(&signature.0)).is_some_and(|(key, scalars)| {
            challenge(&opened(Pair::commitment_key(self, message), key, scalars), self, message)
                == scalars[0]
        })
    }
}

/// The commitment that z and s answer the challenge c for: zU + s(G, H) - c times the key.
fn opened(commitment_key: Pair, key: Pair, [c, z, s]: [Scalar; 3]) -> Pair {
    Pair::combination(&[(commitment_key, z), (*GENERATORS, s), (key, -c)])
}

fn challenge(commitment: &Pair, key: &PublicKey, message: &[u8]) -> Scalar {
    hash_to_scalar("challenge", &[&commitment.encode(), &key.0, message])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_hashes_bind_the_group_and_the_message() {
        let [ours, theirs] = [(); 2].map(|()| SecretKey::generate().public_key());
        let hashes = |key, message: &[u8]| {
            (Pair::commitment_key(key, message), challenge(&GENERATORS, key, message))
        };
        let own = hashes(&ours, b"pay 5");
        for other in [hashes(&theirs, b"pay 5"), hashes(&ours, b"pay 6")] {
            assert!(own.0 != other.0 && own.1 != other.1);
        }
    }
}
