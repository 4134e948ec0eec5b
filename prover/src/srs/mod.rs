//! The structured reference string: where it comes from, and whether to trust it.

mod ceremony;
mod format;
mod insecure;
pub(crate) mod points;
mod powers;
#[cfg(test)]
mod tests;

use std::{
    fs::File,
    path::{Path, PathBuf},
};

pub use ceremony::Ceremony;
use format::Contents;
pub(crate) use powers::{Powers, root_of_unity};

use crate::{Error, VerifyingKey, error::in_file};

/// Which setup files to accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// Only those whose tau is that of a public ceremony.
    KnownCeremonies,
    /// Any whose powers are consistent. Whoever knows its tau can forge proofs.
    Any,
}

/// A source of powers of tau.
#[derive(Debug)]
pub struct Srs(Source);

#[derive(Debug)]
enum Source {
    File { path: PathBuf, contents: Box<Contents> },
    Insecure,
}

impl Srs {
    /// Opens a snarkjs `.ptau` or a raw halo2 file, told apart by content, and identifies its
    /// ceremony by its tau. The powers are read and checked when keys are made.
    pub fn open(path: impl AsRef<Path>, trust: Trust) -> Result<Self, Error> {
        let path = path.as_ref();
        in_file(path, || {
            let contents = Contents::read(&mut File::open(path)?)?;
            match (Ceremony::of(&contents.tau), trust) {
                (Ceremony::Unknown, Trust::KnownCeremonies) => Err(Error::UnknownCeremony),
                (Ceremony::Insecure, Trust::KnownCeremonies) => Err(Error::InsecureCeremony),
                _ => Ok(Self(Source::File { path: path.to_owned(), contents: Box::new(contents) })),
            }
        })
    }

    /// halo2-base's zero-seed setup. Its tau is public, so anyone can forge proofs: for tests only.
    pub fn insecure() -> Self {
        Self(Source::Insecure)
    }

    /// Whose tau this is.
    pub fn ceremony(&self) -> Ceremony {
        match &self.0 {
            Source::File { contents, .. } => Ceremony::of(&contents.tau),
            Source::Insecure => Ceremony::Insecure,
        }
    }

    /// Refuses any tau but the one that `key` was made from.
    pub fn check_tau(&self, key: &VerifyingKey) -> Result<(), Error> {
        let tau = match &self.0 {
            Source::File { contents, .. } => contents.tau,
            Source::Insecure => insecure::tau_g2(),
        };
        if tau == key.halo2.tau {
            return Ok(());
        }
        Err(Error::Compression(format!(
            "this setup ({}) has another tau than that of the inner keys ({}), and both must have the same",
            self.ceremony(),
            key.ceremony()
        )))
    }

    /// Checks that the file has 2^`degree` powers of its tau, as making keys of that degree would.
    pub fn check(&self, degree: u32) -> Result<(), Error> {
        quorate_circuits::Layout::check_degree(degree)?;
        self.load(degree).map(drop)
    }

    /// The first 2^`degree` powers, checked against tau.
    pub(crate) fn load(&self, degree: u32) -> Result<Powers, Error> {
        match &self.0 {
            Source::File { path, contents } => {
                in_file(path, || contents.load(&mut File::open(path)?, degree))
            }
            Source::Insecure => Ok(insecure::powers(degree)),
        }
    }
}
