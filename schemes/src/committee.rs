//! Committees: ordered lists of weighted keys.

use halo2curves_axiom::{bn256::Fr, ff::PrimeField};
use num_bigint::BigUint;
use rayon::prelude::*;

use crate::{
    Error, Pop, PublicKey, Registration, Root, SecretKey, Signers, Suite, bls, possession, roster,
    smskr::{self, KeyList},
    split::KeyShare,
    tree,
};

/// The most members that a committee can have: 2^20, the leaves of the tree.
pub const MAX_MEMBERS: usize = tree::ARITY.pow(tree::DEPTH as u32);

/// One seat. A key may hold several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member<S: Suite> {
    /// The public key.
    pub key: PublicKey<S>,
    /// What the seat counts for. It may be 0.
    pub weight: u128,
    /// The proof of possession, where the registration needs one.
    pub pop: Option<Pop<S>>,
}

impl<S: Suite> Member<S> {
    /// A seat for `key`.
    pub fn new(key: PublicKey<S>, weight: u128, pop: Option<Pop<S>>) -> Self {
        Self { key, weight, pop }
    }

    /// The seat of `secret`'s holder, under [`Registration::Pop`].
    pub fn registered(secret: &SecretKey<S>, weight: u128) -> Self {
        Self::new(secret.public_key(), weight, Some(Pop::pairing(secret)))
    }
}

/// Members whose keys and registration have been checked, with their root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Committee<S: Suite> {
    registration: Registration,
    members: Vec<Member<S>>,
    /// Under [`Registration::Smskr`].
    key_list: Option<KeyList<S>>,
    total_weight: BigUint,
    key_sum: S::KeyPoint,
    root: Root,
}

impl<S: Suite> Committee<S> {
    /// Checks the size, the keys' parts and the registration, and hashes the tree. Under
    /// [`Registration::Smskr`] it randomises the keys first, and refuses over [`smskr::MAX_MEMBERS`].
    pub fn new(registration: Registration, members: Vec<Member<S>>) -> Result<Self, Error> {
        if registration == Registration::Smskr {
            smskr::check_size(members.len())?;
        }
        Self::new_insecure(registration, members)
    }

    /// The same, but under [`Registration::Smskr`] it takes so many members that rogue ones
    /// [can forge](smskr).
    pub fn new_insecure(
        registration: Registration,
        mut members: Vec<Member<S>>,
    ) -> Result<Self, Error> {
        Self::check_size(members.len())?;
        let keys = Vec::from_iter(members.iter().map(|member| member.key));
        let key_list = if registration == Registration::Smskr {
            let list = KeyList::new_insecure(keys)?;
            members.iter_mut().zip(list.roster().keys()).for_each(|(seat, &key)| seat.key = key);
            Some(list)
        } else {
            possession::check_parts(&keys, 0)?;
            registration.check_pops(&members)?;
            None
        };
        let key_sum = bls::sum(members.iter().map(|member| member.key.point));
        let weights = || members.iter().map(|member| member.weight);
        let leaves = members.par_iter().map(|m| tree::leaf::<S>(&m.key.point, m.weight)).collect();
        let root = tree::root::<S>(leaves, weights().map(Fr::from_u128).sum(), &key_sum);
        let total_weight = weights().sum();
        Ok(Self { registration, members, key_list, total_weight, key_sum, root })
    }

    /// Refuses a number of members that no committee has, before any work is spent on them.
    pub fn check_size(members: usize) -> Result<(), Error> {
        if (1..=MAX_MEMBERS).contains(&members) {
            Ok(())
        } else {
            Err(Error::CommitteeSize(members))
        }
    }

    /// How the keys were registered.
    pub fn registration(&self) -> Registration {
        self.registration
    }

    /// The members, in the order of the bitmap, with the keys that the tree holds.
    pub fn members(&self) -> &[Member<S>] {
        &self.members
    }

    /// The members as they were given. Their keys differ under [`Registration::Smskr`] alone.
    pub fn listed_members(&self) -> impl Iterator<Item = Member<S>> {
        self.members.iter().enumerate().map(|(index, &member)| match &self.key_list {
            Some(list) => Member { key: list.listed()[index], ..member },
            None => member,
        })
    }

    /// The seats of a key as it was given. There is at least one.
    pub fn seats(&self, key: &PublicKey<S>) -> Result<Vec<usize>, Error> {
        let seats = self.listed_members().enumerate().filter(|(_, member)| member.key == *key);
        let seats = Vec::from_iter(seats.map(|(index, _)| index));
        if seats.is_empty() { Err(Error::NotAMember) } else { Ok(seats) }
    }

    /// What a member signs with: its secret, or under [`Registration::Smskr`] a multiple of it.
    pub fn signing_key(&self, secret: SecretKey<S>) -> Result<SecretKey<S>, Error> {
        match &self.key_list {
            Some(list) => list.signing_key(&secret),
            None => Ok(secret),
        }
    }

    /// The same for a share of a member's secret.
    pub fn signing_share(&self, share: KeyShare<S>) -> Result<KeyShare<S>, Error> {
        match &self.key_list {
            Some(list) => list.signing_share(&share),
            None => Ok(share),
        }
    }

    /// The sum of all weights.
    pub fn total_weight(&self) -> &BigUint {
        &self.total_weight
    }

    /// The sum of all keys, which may be infinity.
    pub fn key_sum(&self) -> S::KeyPoint {
        self.key_sum
    }

    /// The sum of the marked members' keys, which their aggregate signature verifies under.
    pub fn signers_key(&self, signers: &Signers) -> Result<PublicKey<S>, Error> {
        roster::signers_key(signers, self.members.len(), |i| &self.members[i].key)
    }

    /// The root that verifiers trust.
    pub fn root(&self) -> Root {
        self.root
    }
}
