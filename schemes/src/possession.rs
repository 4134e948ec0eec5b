//! Proofs that a key's holder knows its secret, and so has not made it from the others' keys.

use halo2curves_axiom::group::{Curve, prime::PrimeCurveAffine};
use rayon::{iter::Either, prelude::*};

use crate::{
    Domain, Error, PublicKey, SecretKey, Signature, Variant, batch,
    bls::{multiply_vartime, pairs_with},
    dms,
};

/// A proof of possession. Either kind covers the whole encoded key, in a domain of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pop<S: Variant> {
    /// A BLS signature on the key.
    Pairing(Signature<S>),
    /// A Schnorr signature on the key, which is cheaper to check.
    Schnorr(dms::Proof<S>),
}

impl<S: Variant> Pop<S> {
    /// The proof that [`Registration::Pop`](crate::Registration::Pop) needs.
    pub fn pairing(secret: &SecretKey<S>) -> Self {
        Self::Pairing(secret.sign_in(Domain::Possession, &secret.public_key().to_bytes()))
    }

    /// The proof that [`Registration::SchnorrPop`](crate::Registration::SchnorrPop) needs.
    pub fn schnorr(secret: &SecretKey<S>) -> Self {
        Self::Schnorr(dms::Proof::new(secret))
    }

    /// The encoding of the signature or proof within.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Pairing(signature) => signature.to_bytes(),
            Self::Schnorr(proof) => proof.to_bytes(),
        }
    }
}

/// Names the first key whose two parts differ. The list starts at member `first`.
pub(crate) fn check_parts<S: Variant>(keys: &[PublicKey<S>], first: usize) -> Result<(), Error> {
    let parts_match = |keys: &[PublicKey<S>]| {
        let (key, paired) = batch::combine(keys.iter().map(|key| (key.point, key.paired)));
        S::is_same_key(&key, &paired)
    };
    let wrong = PublicKey::<S>::has_second_part().then(|| batch::first_wrong(keys, parts_match));
    wrong.flatten().map_or(Ok(()), |index| Err(Error::KeysDiffer(first + index)))
}

/// Names the first key that its proof is not for. The list starts at member `first`.
pub(crate) fn check<S: Variant>(
    claims: &[(PublicKey<S>, Pop<S>)],
    first: usize,
) -> Result<(), Error> {
    type Placed<T> = (Vec<usize>, Vec<T>);
    let ((pairing_at, pairing), (schnorr_at, schnorr)): (Placed<_>, Placed<_>) =
        claims.par_iter().enumerate().partition_map(|(index, &(key, pop))| match pop {
            Pop::Pairing(signature) => Either::Left((first + index, (key, signature))),
            Pop::Schnorr(proof) => Either::Right((first + index, (key, proof))),
        });
    // One multiplication over all Schnorr proofs is cheaper than one for each batch.
    let suspects = if schnorr.is_empty() || dms::all_hold(&schnorr) { &[] } else { &schnorr[..] };
    let wrong = [
        batch::first_wrong(&pairing, signatures_hold).map(|i| pairing_at[i]),
        batch::first_wrong(suspects, dms::all_hold).map(|i| schnorr_at[i]),
    ];
    wrong.into_iter().flatten().min().map_or(Ok(()), |member| Err(Error::WrongPop(member)))
}

fn signatures_hold<S: Variant>(claims: &[(PublicKey<S>, Signature<S>)]) -> bool {
    signed_by_each(claims, |i| S::hash_to_curve(Domain::Possession, &claims[i].0.to_bytes()))
}

/// Whether each signature is its key's on a hash of its own, by one random combination of them.
/// There is at least one.
pub(crate) fn signed_by_each<S: Variant>(
    claims: &[(PublicKey<S>, Signature<S>)],
    hash: impl Fn(usize) -> S::SignaturePoint + Sync,
) -> bool {
    let factors = Vec::from_iter(claims.iter().map(|_| batch::random_factor()));
    let signatures = Vec::from_iter(claims.iter().map(|claim| claim.1.0));
    let sum = batch::weighted_sum(&signatures, &factors);
    let key = |i: usize| multiply_vartime(claims[i].0.paired.to_curve(), factors[i]).to_affine();
    pairs_with::<S>(claims.len(), |i| (key(i), hash(i)), sum)
}
