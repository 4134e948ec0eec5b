//! Everything that can go wrong, and which of it means "false" rather than "malformed".

use std::{
    io,
    path::{Path, PathBuf},
};

use num_bigint::BigUint;
use quorate_data_gen::{beacon, json};
use quorate_schemes::{EncodingError, Root, SuiteId, Threshold};

use crate::Fingerprint;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("{}: {error}", path.display())]
    File { path: PathBuf, error: Box<Error> },
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Json(#[from] json::Error),
    #[error(transparent)]
    Scheme(#[from] quorate_schemes::Error),
    #[error(transparent)]
    Dataset(#[from] quorate_data_gen::Error),
    #[error(transparent)]
    Beacon(#[from] beacon::Fault),
    #[error(transparent)]
    Circuit(#[from] quorate_circuits::Error),
    #[error(transparent)]
    Rejected(#[from] Rejection),

    #[error("larger than the limit of {} MiB", limit >> 20)]
    TooLarge { limit: u64 },
    #[error("{0}")]
    Damaged(String),
    #[error(
        "its tau is not the Hermez ceremony's, whatever the file is called. Whoever knows that tau \
         can forge proofs: pass --trust-srs only if you trust where it came from"
    )]
    UnknownCeremony,
    #[error(
        "this is halo2-base's zero-seed setup, whose tau is public, so anyone can forge proofs. \
         For a test, pass --insecure-srs"
    )]
    InsecureCeremony,
    #[error(
        "it has degree {available}, and this circuit needs a setup of degree {needed} or more \
         (powersOfTau28_hez_final_{needed:02}.ptau)"
    )]
    SrsTooSmall { available: u32, needed: u32 },
    #[error(
        "columns: the circuit needs {needed} advice columns at degree {degree}, over the {allowed} allowed"
    )]
    TooFewColumns { needed: usize, allowed: usize, degree: u32 },
    #[error("{job} needs about {:.1} GB of memory, and {:.1} GB are available", *needed as f64 / 1e9, *available as f64 / 1e9)]
    Memory { job: &'static str, needed: u64, available: u64 },
    #[error("{field}: the proof names {found}, but these keys have {expected}")]
    OtherKeys { field: &'static str, expected: Fingerprint, found: Fingerprint },
    #[error("suite: {found} does not go with the {expected} of the other inputs")]
    OtherSuite { expected: SuiteId, found: SuiteId },
    #[error("proof: these keys give proofs of {expected} bytes, not {found}")]
    ProofLength { expected: usize, found: usize },
    #[error(
        "this build's field arithmetic needs a processor with {0}. Build the portable one: \
         cargo build --release --no-default-features"
    )]
    Processor(String),
    #[error(
        "this is the CPU build, which cannot use a GPU. scripts/gpu-build makes the one that can"
    )]
    NoGpu,
    #[error("{0}")]
    Sweep(String),
    #[error("{0}")]
    Evm(String),
    #[error("{0}")]
    Compression(String),
    #[error("it was made with --compressible, so the EVM takes it only once it is compressed")]
    Compressible,
    #[error("only a proof that was made with `prove --compressible` can be compressed")]
    NotCompressible,
    #[error("{0}")]
    Usage(String),
    #[error("the prover failed: {0}")]
    Backend(String),
}

/// Why a well-formed proof, or list of shares, is not accepted.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Rejection {
    #[error("the proof is about another committee, whose root is {0}")]
    OtherRoot(Root),
    #[error("the proof is about another message")]
    OtherMessage,
    #[error(
        "the proof holds a point off the curve or at infinity, or a number that is not canonical"
    )]
    NotCanonical,
    #[error("the proof does not verify for this root, message, bitmap and weights")]
    Invalid,
    #[error("{field}: {error}")]
    Point { field: &'static str, error: EncodingError },
    #[error("the proof's signature or key sum is not in its canonical encoding")]
    OtherEncoding,
    #[error("the proof's signature does not verify on this message under its signers' key")]
    WrongSignature,
    #[error("the signers have no weight")]
    NoSignedWeight,
    #[error("the contract reverted with {0}")]
    Reverted(String),
    #[error("there is no good share to aggregate")]
    NoGoodShare,
    #[error("the signed weight, {signed} of {total}, does not meet the threshold of {threshold}")]
    UnderThreshold { signed: BigUint, total: BigUint, threshold: Threshold },
}

impl Error {
    /// Whether the input was well formed, and what it claims is false.
    pub fn is_false_claim(&self) -> bool {
        match self {
            Self::File { error, .. } => error.is_false_claim(),
            Self::Scheme(error) => error.is_false_claim(),
            Self::Beacon(fault) => fault.is_false_claim(),
            Self::Rejected(_) => true,
            _ => false,
        }
    }

    /// Names the file that the error is about.
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        Self::File { path: path.as_ref().to_owned(), error: Box::new(self) }
    }

    pub(crate) fn unless_suite(expected: SuiteId, found: SuiteId) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::OtherSuite { expected, found }) }
    }

    pub(crate) fn unless_named(
        field: &'static str,
        expected: Fingerprint,
        found: Fingerprint,
    ) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::OtherKeys { field, expected, found }) }
    }

    pub(crate) fn unless_length(expected: usize, proof: &[u8]) -> Result<(), Self> {
        let found = proof.len();
        if found == expected { Ok(()) } else { Err(Self::ProofLength { expected, found }) }
    }

    pub(crate) fn own_proof_refused(self) -> Self {
        Self::Backend(format!(
            "its own proof was refused, so the keys do not fit this build ({self})"
        ))
    }

    pub(crate) fn damaged(problem: impl Into<String>) -> Self {
        Self::Damaged(problem.into())
    }
}

/// Runs `work`, and names `path` in its error.
pub(crate) fn in_file<T>(path: &Path, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    work().map_err(|error| error.in_file(path))
}
