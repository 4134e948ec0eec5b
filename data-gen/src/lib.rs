//! Committees and attestations to prove: generated from a seed, or imported from other tools.

pub mod beacon;
mod generate;
pub mod json;
pub mod prototype;

use quorate_schemes::{Attestation, Committee, Signature, Suite};

pub use generate::{Recipe, generate};

/// A committee, and an attestation by some of its members.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dataset<S: Suite> {
    /// The members.
    pub committee: Committee<S>,
    /// What some of them signed.
    pub attestation: Attestation<S>,
    /// Each signer's index and own signature.
    pub shares: Vec<(usize, Signature<S>)>,
}

/// Why there is no dataset.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("signers: 1 to {members} of these members can sign, not {signers}")]
    Signers { signers: usize, members: usize },
    #[error(transparent)]
    Scheme(#[from] quorate_schemes::Error),
    #[error(transparent)]
    Json(#[from] json::Error),
}
