//! Verifying keys and proofs of either kind, plain or compressed, for the commands that take both.

use std::path::Path;

use quorate::{
    Error, Proof, VerifyingKey, compress,
    evm::{Call, Contracts},
    files,
    schemes::{Message, Root, Statement, Threshold},
};

use crate::output::{Console, Report};

pub enum Keys {
    Plain(Box<VerifyingKey>),
    Compressed(Box<compress::VerifyingKey>),
}

/// A proof, with the keys of its kind.
pub enum KeyedProof<'a> {
    Plain(&'a VerifyingKey, Box<Proof>),
    Compressed(&'a compress::VerifyingKey, compress::Proof),
}

impl Keys {
    /// Warns about their ceremony.
    pub fn read(folder: &Path, console: &Console) -> Result<Self, Error> {
        let keys = match compress::VerifyingKey::is_in(folder)? {
            true => Self::Compressed(compress::VerifyingKey::read(folder)?.into()),
            false => Self::Plain(VerifyingKey::read(folder)?.into()),
        };
        console.warn_about(keys.innermost().ceremony());
        Ok(keys)
    }

    pub fn innermost(&self) -> &VerifyingKey {
        match self {
            Self::Plain(key) => key,
            Self::Compressed(key) => key.inner(),
        }
    }

    pub fn describe(&self, report: Report) -> Report {
        let fingerprint = match self {
            Self::Plain(key) => key.fingerprint(),
            Self::Compressed(key) => key.fingerprint(),
        };
        report
            .with_text("ceremony", self.innermost().ceremony())
            .with_text("verifying_key", fingerprint)
    }

    pub fn contracts(&self) -> Result<Contracts, Error> {
        match self {
            Self::Plain(key) => Contracts::new(key),
            Self::Compressed(key) => Contracts::compressed(key),
        }
    }

    pub fn read_proof(&self, path: &Path) -> Result<KeyedProof<'_>, Error> {
        Ok(match self {
            Self::Plain(key) => KeyedProof::Plain(key, files::read_proof(path)?.into()),
            Self::Compressed(key) => {
                KeyedProof::Compressed(key, files::read_compressed_proof(path)?)
            }
        })
    }
}

impl KeyedProof<'_> {
    pub fn verify(
        &self,
        root: Root,
        message: &Message,
        threshold: Threshold,
    ) -> Result<&Statement, Error> {
        match self {
            Self::Plain(key, proof) => {
                key.verify(proof, root, message, threshold).map(|()| &proof.statement)
            }
            Self::Compressed(key, proof) => key.verify(proof, root, message, threshold),
        }
    }

    pub fn check(&self) -> Result<(), Error> {
        match self {
            Self::Plain(key, proof) => key.check(proof),
            Self::Compressed(key, proof) => key.check(proof),
        }
    }

    pub fn call(&self) -> Result<Call, Error> {
        match self {
            Self::Plain(key, proof) => Call::new(key, proof),
            Self::Compressed(key, proof) => Call::compressed(key, proof),
        }
    }

    pub fn only_statement(&self) -> Option<&Statement> {
        match self {
            Self::Plain(_, proof) => Some(&proof.statement),
            Self::Compressed(_, proof) => match &proof.claims[..] {
                [claim] => Some(&claim.statement),
                _ => None,
            },
        }
    }
}
