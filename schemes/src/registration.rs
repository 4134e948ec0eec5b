//! What a committee checks of its members' keys before it counts them.

use std::{fmt, str::FromStr};

use halo2curves_axiom::group::{Curve, prime::PrimeCurveAffine};

use crate::{Domain, Error, Member, PublicKey, Signature, Suite, batch, bls::multiply_vartime};

/// What keeps a member from choosing a key that cancels the others'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Registration {
    /// Every member carries a proof of possession, and [`crate::Committee::new`] checks it.
    Pop,
    /// A registry has checked possession already. Nothing here can tell whether it did.
    External,
}

impl Registration {
    /// Names the first member whose two keys differ, or else the first that is not registered.
    pub(crate) fn check<S: Suite>(self, members: &[Member<S>]) -> Result<(), Error> {
        if PublicKey::<S>::has_second_part()
            && let Some(index) = batch::first_wrong(members, parts_match)
        {
            return Err(Error::KeysDiffer(index));
        }
        if self == Self::External {
            return Ok(());
        }
        let claim = |(index, member): (usize, &Member<S>)| {
            Ok((member.key, member.pop.ok_or(Error::MissingPop(index))?))
        };
        let claims = members.iter().enumerate().map(claim).collect::<Result<Vec<_>, Error>>()?;
        batch::first_wrong(&claims, are_possessed).map_or(Ok(()), |i| Err(Error::WrongPop(i)))
    }
}

fn parts_match<S: Suite>(members: &[Member<S>]) -> bool {
    let (key, paired) = batch::combine(members.iter().map(|m| (m.key.point, m.key.paired)));
    S::is_same_key(&key, &paired)
}

fn are_possessed<S: Suite>(claims: &[(PublicKey<S>, Signature<S>)]) -> bool {
    let mut proofs = S::SignaturePoint::identity().to_curve();
    let mut pairs = Vec::with_capacity(claims.len() + 1);
    for (key, proof) in claims {
        let factor = batch::random_factor();
        proofs += multiply_vartime(proof.0.to_curve(), factor);
        pairs.push((
            multiply_vartime(key.paired.to_curve(), factor).to_affine(),
            S::hash_to_curve(Domain::Possession, &key.to_bytes()),
        ));
    }
    pairs.push((-S::PairedKey::generator(), proofs.to_affine()));
    S::pairings_cancel(&pairs)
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
