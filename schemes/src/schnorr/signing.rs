//! The last round, which the schemes on secp256k1 share.

use k256::{ProjectivePoint, Scalar};

use super::{
    Contribution, Error, Group, SecretKey, Signature,
    bip340::{decode_scalar, join, tagged_scalar, x_and_sign},
    combination::combination,
    error::{read_each, seat},
};

/// One signer's part of s, in 32 big-endian bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartialSignature(pub [u8; 32]);

/// What follows from the message and the sum of the nonces. BIP-340 takes the nonce and the key with
/// even y, so signers negate their parts of either where it is odd.
#[derive(Clone, Debug)]
pub(super) struct Challenge<'a> {
    group: &'a Group,
    nonce_x: [u8; 32],
    nonce_sign: Scalar,
    /// BIP-340's challenge, times the sign of the group's key.
    signed_challenge: Scalar,
}

impl<'a> Challenge<'a> {
    pub(super) fn new(group: &'a Group, nonce: &ProjectivePoint, message: &[u8]) -> Self {
        let ((nonce_x, nonce_sign), (key_x, key_sign)) =
            (x_and_sign(nonce), x_and_sign(&group.point));
        let challenge = tagged_scalar("BIP0340/challenge", &[&nonce_x, &key_x, message]);
        Self { group, nonce_x, nonce_sign, signed_challenge: challenge * key_sign }
    }

    /// What a signer's secret is multiplied by.
    fn factor(&self, signer: usize) -> Scalar {
        self.signed_challenge * self.group.sign * self.group.terms[signer].1
    }

    pub(super) fn respond(
        &self,
        secret: &SecretKey,
        nonce: Scalar,
    ) -> Result<PartialSignature, Error> {
        let signer = seat(self.group.keys(), &secret.public_key())?;
        let response = self.nonce_sign * nonce + self.factor(signer) * secret.scalar();
        Ok(PartialSignature(response.to_bytes().into()))
    }
}

/// Checks the partial signatures of one session, and adds them up. It holds no secret.
#[derive(Clone, Debug)]
pub struct Combiner<'a> {
    pub(super) challenge: Challenge<'a>,
    /// Each signer's part of the nonce, as multiples of points to be added.
    pub(super) nonces: Vec<Vec<(ProjectivePoint, Scalar)>>,
}

impl Combiner<'_> {
    /// Whether `partial` is what `signer` owes.
    pub fn verifies(&self, signer: usize, partial: &PartialSignature) -> bool {
        let (challenge, response) = (&self.challenge, decode_scalar(partial.0));
        self.nonces.get(signer).zip(response).is_some_and(|(nonce, response)| {
            let nonce = nonce.iter().map(|&(point, factor)| (point, factor * challenge.nonce_sign));
            let key = (challenge.group.terms[signer].0, challenge.factor(signer));
            let terms = nonce.chain([key, (ProjectivePoint::GENERATOR, -response)]);
            combination(terms) == ProjectivePoint::IDENTITY
        })
    }

    /// The signature, from every signer's part.
    pub fn finish(&self, partials: &[PartialSignature]) -> Result<Signature, Error> {
        let (what, challenge) = (Contribution::PartialSignature, &self.challenge);
        let parts = read_each(what, self.nonces.len(), partials, |_, part| decode_scalar(part.0))?;
        read_each(what, parts.len(), partials, |i, part| self.verifies(i, part).then_some(()))?;
        let sum = parts.iter().sum::<Scalar>() + challenge.signed_challenge * challenge.group.tweak;
        Ok(Signature(join(&challenge.nonce_x, &sum.to_bytes())))
    }
}
