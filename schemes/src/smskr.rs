//! SMSKR: subset multi-signatures with key randomisation.
//!
//! Each key is multiplied once by a coefficient that depends on the whole list, and its holder signs
//! with the same multiple of its secret. Signatures and keys of any subset then simply add up, and
//! nobody needs a proof of possession. Any change to the list changes every key.
//!
//! **Security falls as the list grows.** Above [`PROVEN_MEMBERS`], rogue seats can hold a subset whose
//! randomised keys cancel an honest one, and only the subset-sum assumption keeps them from finding
//! it. Wagner's algorithm needs roughly 2^66 work with 500 rogue seats, and 2^39 with 4,000.
//!
//! ```
//! use quorate_schemes::{Bn254KeysInG2, Message, SecretKey, Signature, Signers, smskr::KeyList};
//!
//! let secrets = [(); 3].map(|()| SecretKey::<Bn254KeysInG2>::generate());
//! let list = KeyList::new(secrets.iter().map(SecretKey::public_key).collect())?;
//!
//! let message = Message::new(b"block 42".to_vec())?;
//! let sign = |member: usize| list.signing_key(&secrets[member])?.sign(&message);
//! let signature = Signature::sum(&[sign(0)?, sign(2)?])?;
//! list.roster().verify(&Signers::from_indices(3, [0, 2])?, &message, &signature)?;
//! # Ok::<(), quorate_schemes::Error>(())
//! ```

use rayon::prelude::*;

use crate::{
    Error, PublicKey, Roster, SecretKey, Variant, oracle::Coefficients, possession, split::KeyShare,
};

/// Up to this many members, a forgery is as hard as one of plain BLS.
pub const PROVEN_MEMBERS: usize = 126;
/// More members than this are taken only by the constructors that are called insecure.
pub const MAX_MEMBERS: usize = 256;

/// The keys as their holders gave them, and randomised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyList<S: Variant> {
    listed: Vec<PublicKey<S>>,
    coefficients: Vec<S::Scalar>,
    roster: Roster<S>,
}

impl<S: Variant> KeyList<S> {
    /// Randomises up to [`MAX_MEMBERS`] keys.
    pub fn new(keys: Vec<PublicKey<S>>) -> Result<Self, Error> {
        check_size(keys.len())?;
        Self::new_insecure(keys)
    }

    /// Randomises any number of keys. Enough rogue ones among them can forge for the others.
    pub fn new_insecure(keys: Vec<PublicKey<S>>) -> Result<Self, Error> {
        possession::check_parts(&keys, 0)?;
        let hash = Coefficients::new("smskr", &keys);
        let randomise = |key: &PublicKey<S>| {
            let coefficient = hash.of(key);
            (coefficient, key.times(coefficient))
        };
        let (coefficients, randomised) = keys.par_iter().map(randomise).unzip();
        Ok(Self { listed: keys, coefficients, roster: Roster(randomised) })
    }

    /// The keys as they were given.
    pub fn listed(&self) -> &[PublicKey<S>] {
        &self.listed
    }

    /// The randomised keys, which signatures verify under.
    pub fn roster(&self) -> &Roster<S> {
        &self.roster
    }

    /// What the holder of `secret` signs with.
    pub fn signing_key(&self, secret: &SecretKey<S>) -> Result<SecretKey<S>, Error> {
        Ok(secret.times(self.coefficient(secret.public_key())?))
    }

    /// What the holder of a share of a listed key signs with.
    pub fn signing_share(&self, share: &KeyShare<S>) -> Result<KeyShare<S>, Error> {
        Ok(share.times(self.coefficient(share.whole_key())?))
    }

    fn coefficient(&self, key: PublicKey<S>) -> Result<S::Scalar, Error> {
        let member = self.listed.iter().position(|listed| *listed == key);
        Ok(self.coefficients[member.ok_or(Error::NotAMember)?])
    }
}

pub(crate) fn check_size(members: usize) -> Result<(), Error> {
    if members > MAX_MEMBERS { Err(Error::SmskrSize(members)) } else { Ok(()) }
}
