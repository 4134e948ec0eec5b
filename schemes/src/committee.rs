//! Committees: ordered lists of weighted keys.

use halo2curves_axiom::{bn256::Fr, ff::PrimeField};
use num_bigint::BigUint;
use rayon::prelude::*;

use crate::{
    Error, PublicKey, Registration, Root, SecretKey, Signature, Signers, Suite, bls, tree,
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
    pub pop: Option<Signature<S>>,
}

impl<S: Suite> Member<S> {
    /// A seat for `key`.
    pub fn new(key: PublicKey<S>, weight: u128, pop: Option<Signature<S>>) -> Self {
        Self { key, weight, pop }
    }

    /// The seat of `secret`'s holder, with its proof of possession.
    pub fn registered(secret: &SecretKey<S>, weight: u128) -> Self {
        Self::new(secret.public_key(), weight, Some(secret.prove_possession()))
    }
}

/// Members whose keys and registration have been checked, with their root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Committee<S: Suite> {
    registration: Registration,
    members: Vec<Member<S>>,
    total_weight: BigUint,
    key_sum: S::KeyPoint,
    root: Root,
}

impl<S: Suite> Committee<S> {
    /// Checks the size, the keys' parts and the registration, and hashes the tree.
    pub fn new(registration: Registration, members: Vec<Member<S>>) -> Result<Self, Error> {
        Self::check_size(members.len())?;
        registration.check(&members)?;
        let key_sum = bls::sum(members.iter().map(|member| member.key.point));
        let weights = || members.iter().map(|member| member.weight);
        let leaves = members.par_iter().map(|m| tree::leaf::<S>(&m.key.point, m.weight)).collect();
        let root = tree::root::<S>(leaves, weights().map(Fr::from_u128).sum(), &key_sum);
        let total_weight = weights().sum();
        Ok(Self { registration, members, total_weight, key_sum, root })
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

    /// The members, in the order of the bitmap.
    pub fn members(&self) -> &[Member<S>] {
        &self.members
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
        signers.check_fits(self.members.len())?;
        if signers.indices().next().is_none() {
            return Err(Error::NoSigners);
        }
        PublicKey::sum(signers.indices().map(|i| &self.members[i].key)).ok_or(Error::KeysCancel)
    }

    /// The root that verifiers trust.
    pub fn root(&self) -> Root {
        self.root
    }
}
