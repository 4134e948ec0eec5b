//! Keys that are safe to add up, without weights or a tree.

use crate::{Error, Message, Pop, PublicKey, Signature, Signers, Variant, possession};

/// A list of keys, none of which was chosen to cancel others, in any [`Variant`]. Each has proved
/// possession, or else the list came from [`smskr`](crate::smskr).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster<S: Variant>(pub(crate) Vec<PublicKey<S>>);

impl<S: Variant> Default for Roster<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Variant> Roster<S> {
    /// Checks the newcomers' proofs in batches, and appends their keys: all of them, or none.
    pub fn join(&mut self, newcomers: &[(PublicKey<S>, Pop<S>)]) -> Result<(), Error> {
        let keys = Vec::from_iter(newcomers.iter().map(|(key, _)| *key));
        possession::check_parts(&keys, self.0.len())?;
        possession::check(newcomers, self.0.len())?;
        self.0.extend(keys);
        Ok(())
    }

    /// The keys, in the order of the bitmap.
    pub fn keys(&self) -> &[PublicKey<S>] {
        &self.0
    }

    /// Checks that `signature` is the sum of the marked members' signatures on `message`.
    pub fn verify(
        &self,
        signers: &Signers,
        message: &Message,
        signature: &Signature<S>,
    ) -> Result<(), Error> {
        signers_key(signers, self.0.len(), |i| &self.0[i])?.check(message, signature)
    }
}

/// The sum of the marked ones among the keys of `members`.
pub(crate) fn signers_key<'a, S: Variant>(
    signers: &Signers,
    members: usize,
    key: impl Fn(usize) -> &'a PublicKey<S> + Clone,
) -> Result<PublicKey<S>, Error> {
    signers.check_fits(members)?;
    signers.indices().next().ok_or(Error::NoSigners)?;
    PublicKey::sum(signers.indices().map(key)).ok_or(Error::KeysCancel)
}
