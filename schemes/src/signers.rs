//! The bitmap of who signed.

use crate::Error;

/// Member `i` is bit `i % 8` of byte `i / 8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signers(Vec<u8>);

impl Signers {
    /// Takes a bitmap as it is. [`Signers::check_fits`] compares it with a committee.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    /// Marks each of `signers`, once, in a committee of `members`.
    pub fn from_indices(
        members: usize,
        signers: impl IntoIterator<Item = usize>,
    ) -> Result<Self, Error> {
        let mut bitmap = Self(vec![0; members.div_ceil(8)]);
        for member in signers {
            if member >= members {
                return Err(Error::SignerOutOfRange { member, members });
            }
            if bitmap.contains(member) {
                return Err(Error::RepeatedSigner(member));
            }
            bitmap.0[member / 8] |= 1 << (member % 8);
        }
        Ok(bitmap)
    }

    /// The bitmap.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Whether `member` is marked.
    pub fn contains(&self, member: usize) -> bool {
        self.0.get(member / 8).is_some_and(|byte| byte >> (member % 8) & 1 == 1)
    }

    /// The marked members, in order.
    pub fn indices(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.0.len() * 8).filter(|&member| self.contains(member))
    }

    /// Refuses a bitmap of the wrong length, or with a bit past the last of `members`.
    pub fn check_fits(&self, members: usize) -> Result<(), Error> {
        if self.0.len() != members.div_ceil(8) {
            return Err(Error::BitmapLength { members, found: self.0.len() });
        }
        match self.indices().find(|&member| member >= members) {
            Some(member) => Err(Error::SignerOutOfRange { member, members }),
            None => Ok(()),
        }
    }
}
