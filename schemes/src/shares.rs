//! From the signatures that members sent, some of them bad, to an attestation.

use std::collections::HashSet;

use halo2curves_axiom::group::prime::PrimeCurveAffine;

use crate::{
    Attestation, Committee, Domain, Error, Message, Signature, Suite, batch,
    bls::{pairs_with, sum},
};

/// Why a share is left out of an attestation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum ShareFault {
    #[error("the committee has no such member")]
    Unknown,
    #[error("not this member's signature on this message")]
    Wrong,
    #[error("a repeat of an earlier share")]
    Repeated,
    #[error("with it the signers' keys would add up to infinity")]
    Cancels,
}

/// What came of a list of shares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collected<S: Suite> {
    /// The sum of the good shares, if there are any.
    pub attestation: Option<Attestation<S>>,
    /// Where each of the others stood in the list, in order, and why it is left out.
    pub dropped: Vec<(usize, ShareFault)>,
}

impl<S: Suite> Attestation<S> {
    /// Verifies `(member, signature)` shares in batches, and adds up one copy of each good one.
    ///
    /// No signature verifies under keys that add up to infinity. If theirs do, the lightest signer
    /// is left out.
    pub fn collect(
        committee: &Committee<S>,
        message: Message,
        shares: &[(usize, Signature<S>)],
    ) -> Result<Collected<S>, Error> {
        S::check_message(message.as_bytes())?;
        let (members, hash) =
            (committee.members(), S::hash_to_curve(Domain::Message, message.as_bytes()));
        let (known, unknown): (Vec<usize>, Vec<usize>) =
            (0..shares.len()).partition(|&place| shares[place].0 < members.len());
        let member = |place: usize| &members[shares[place].0];
        let verdicts = batch::verdicts(&known, |places| {
            let pairs = places.iter().map(|&place| (member(place).key.paired, shares[place].1.0));
            let (key, signature) = batch::combine(pairs);
            pairs_with::<S>(1, |_| (key, hash), signature)
        });

        let mut dropped = Vec::from_iter(unknown.iter().map(|&place| (place, ShareFault::Unknown)));
        let (mut kept, mut signers) = (Vec::new(), HashSet::new());
        for (place, holds) in known.into_iter().zip(verdicts) {
            if !holds {
                dropped.push((place, ShareFault::Wrong));
            } else if signers.insert(shares[place].0) {
                kept.push(place);
            } else {
                dropped.push((place, ShareFault::Repeated));
            }
        }
        if sum(kept.iter().map(|&place| member(place).key.point)).is_identity().into()
            && let Some(lightest) = (0..kept.len()).min_by_key(|&i| member(kept[i]).weight)
        {
            dropped.push((kept.remove(lightest), ShareFault::Cancels));
        }
        dropped.sort_by_key(|&(place, _)| place);

        let good: Vec<_> = kept.iter().map(|&place| shares[place]).collect();
        let attestation = (!good.is_empty()).then(|| Self::aggregate(committee, message, &good));
        Ok(Collected { attestation: attestation.transpose()?, dropped })
    }
}
