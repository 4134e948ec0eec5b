//! Committees: ordered lists of weighted keys.

use std::{fmt, str::FromStr};

use halo2curves_axiom::{bn256::Fr, ff::PrimeField};
use num_bigint::BigUint;
use rayon::prelude::*;

use crate::{Error, PublicKey, Root, SecretKey, Signature, Suite, bls, pop, tree};

/// The most members that a committee can have: 2^20, the leaves of the tree.
pub const MAX_MEMBERS: usize = tree::ARITY.pow(tree::DEPTH as u32);

/// What keeps a member from choosing a key that cancels the others'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Registration {
    /// Every member carries a proof of possession, and [`Committee::new`] checks it.
    Pop,
    /// A registry has checked possession already. Nothing here can tell whether it did.
    External,
}

impl fmt::Display for Registration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pop => "pop",
            Self::External => "external",
        })
    }
}

impl FromStr for Registration {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        [Self::Pop, Self::External]
            .into_iter()
            .find(|known| known.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::UnknownRegistration(name.to_owned()))
    }
}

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
    /// Checks the size and the registration, and hashes the tree.
    pub fn new(registration: Registration, members: Vec<Member<S>>) -> Result<Self, Error> {
        Self::check_size(members.len())?;
        if registration == Registration::Pop {
            check_possession(&members)?;
        }
        let key_sum = bls::sum(members.iter().map(|member| member.key.0));
        let weights = || members.iter().map(|member| member.weight);
        let leaves = members.par_iter().map(|m| tree::leaf::<S>(&m.key.0, m.weight)).collect();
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

    /// The root that verifiers trust.
    pub fn root(&self) -> Root {
        self.root
    }
}

fn check_possession<S: Suite>(members: &[Member<S>]) -> Result<(), Error> {
    let claims = members
        .iter()
        .enumerate()
        .map(|(index, member)| Ok((member.key, member.pop.ok_or(Error::MissingPop(index))?)))
        .collect::<Result<Vec<_>, Error>>()?;
    pop::first_wrong(&claims).map_or(Ok(()), |index| Err(Error::WrongPop(index)))
}
