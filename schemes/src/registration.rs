//! What keeps a member from choosing a key that cancels the others'.

use std::{fmt, str::FromStr};

use crate::{EncodingError, Error, Member, Pop, SecretKey, Signature, Suite, dms, possession};

/// A committee's defence against rogue keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Registration {
    /// Every member carries a [`Pop::Pairing`], and [`crate::Committee::new`] checks it.
    Pop,
    /// A registry has checked possession already. Nothing here can tell whether it did.
    External,
    /// Every member carries a [`Pop::Schnorr`], as in [`dms`].
    SchnorrPop,
    /// The keys are randomised, as in [`smskr`](crate::smskr), and members sign with
    /// [`crate::Committee::signing_key`].
    Smskr,
}

impl Registration {
    pub(crate) const ALL: [Self; 4] = [Self::Pop, Self::External, Self::SchnorrPop, Self::Smskr];

    /// The name in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pop => "pop",
            Self::External => "external",
            Self::SchnorrPop => "schnorr-pop",
            Self::Smskr => "smskr",
        }
    }

    /// The proof of possession that this registration asks of `secret`'s holder, if any.
    pub fn pop<S: Suite>(self, secret: &SecretKey<S>) -> Option<Pop<S>> {
        match self {
            Self::Pop => Some(Pop::pairing(secret)),
            Self::SchnorrPop => Some(Pop::schnorr(secret)),
            Self::External | Self::Smskr => None,
        }
    }

    /// Reads a proof of the kind that this registration asks for, or of either if it asks for none.
    pub fn decode_pop<S: Suite>(self, bytes: &[u8]) -> Result<Pop<S>, EncodingError> {
        let pairing = || Signature::from_bytes(bytes).map(Pop::Pairing);
        let schnorr = || dms::Proof::from_bytes(bytes).map(Pop::Schnorr);
        match self {
            Self::Pop => pairing(),
            Self::SchnorrPop => schnorr(),
            Self::External | Self::Smskr => schnorr().or_else(|_| pairing()),
        }
    }

    /// Names the first member that lacks the proof which this asks for, or has a wrong one.
    pub(crate) fn check_pops<S: Suite>(self, members: &[Member<S>]) -> Result<(), Error> {
        if matches!(self, Self::External | Self::Smskr) {
            return Ok(());
        }
        let claim = |(index, member): (usize, &Member<S>)| match (self, member.pop) {
            (Self::Pop, Some(pop @ Pop::Pairing(_)))
            | (Self::SchnorrPop, Some(pop @ Pop::Schnorr(_))) => Ok((member.key, pop)),
            (_, Some(_)) => Err(Error::WrongPop(index)),
            (_, None) => Err(Error::MissingPop(index)),
        };
        let claims = members.iter().enumerate().map(claim).collect::<Result<Vec<_>, Error>>()?;
        possession::check(&claims, 0)
    }
}

impl fmt::Display for Registration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Registration {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .into_iter()
            .find(|known| known.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::UnknownRegistration(name.to_owned()))
    }
}
