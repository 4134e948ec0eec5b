//! One point of a sweep: what was asked for, and what came of it.

use std::{fmt, path::PathBuf, str::FromStr};

use quorate_circuits::stock::Design;
use quorate_schemes::SuiteId;
use serde::{Deserialize, Serialize};

/// What to prove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Circuit {
    /// The tuned circuit.
    #[default]
    Quorum,
    /// [`Design::Bls`].
    Bls,
    /// [`Design::Merkle`].
    Merkle,
    /// [`Design::BlsMerkle`].
    BlsMerkle,
}

impl Circuit {
    pub(super) fn stock_design(self) -> Option<Design> {
        match self {
            Self::Quorum => None,
            Self::Bls => Some(Design::Bls),
            Self::Merkle => Some(Design::Merkle),
            Self::BlsMerkle => Some(Design::BlsMerkle),
        }
    }
}

impl fmt::Display for Circuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Circuit {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        serde_json::from_value(name.to_lowercase().into())
            .map_err(|_| format!("a circuit is quorum, bls, merkle or bls-merkle, not {name:?}"))
    }
}

/// One cell of a config's grid. What is `None` is worked out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    pub(super) circuit: Circuit,
    /// `None` for a generated one.
    pub(super) dataset: Option<PathBuf>,
    pub(super) members: Option<usize>,
    pub(super) signers: Option<usize>,
    pub(super) degree: Option<u32>,
    pub(super) lookup_bits: Option<u32>,
    pub(super) limb_bits: Option<u32>,
    pub(super) num_limbs: Option<u32>,
    pub(super) columns: Option<usize>,
}

/// A line of the results, with the parameters that were actually used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub(super) circuit: Circuit,
    pub(super) suite: String,
    pub(super) degree: Option<u32>,
    pub(super) lookup_bits: Option<u32>,
    pub(super) limb_bits: Option<u32>,
    pub(super) num_limbs: Option<u32>,
    /// All advice columns, those for lookups included.
    pub(super) columns: Option<usize>,
    pub(super) lookup_columns: Option<usize>,
    pub(super) signers: Option<usize>,
    pub(super) members: Option<usize>,
    pub(super) dataset: String,
    pub(super) device: String,
    pub(super) cells: Option<usize>,
    pub(super) keygen_seconds: Option<f64>,
    pub(super) prove_seconds: Option<f64>,
    pub(super) proof_bytes: Option<usize>,
    pub(super) verify_seconds: Option<f64>,
    pub(super) peak_memory_bytes: Option<u64>,
    pub(super) error: Option<String>,
    pub(super) estimated_keygen_seconds: Option<f64>,
    pub(super) estimated_prove_seconds: Option<f64>,
    pub(super) estimated_memory_bytes: Option<u64>,
    pub(super) request: Request,
}

impl Row {
    /// The fields, in the order of results.csv, which ends at `error` unless the run is dry.
    pub(crate) const FIELDS: [&str; 23] = [
        "circuit",
        "suite",
        "degree",
        "lookup_bits",
        "limb_bits",
        "num_limbs",
        "columns",
        "lookup_columns",
        "signers",
        "members",
        "dataset",
        "device",
        "cells",
        "keygen_seconds",
        "prove_seconds",
        "proof_bytes",
        "verify_seconds",
        "peak_memory_bytes",
        "error",
        "estimated_keygen_seconds",
        "estimated_prove_seconds",
        "estimated_memory_bytes",
        "request",
    ];

    /// A row that knows only what was asked for.
    pub(super) fn new(request: &Request, device: crate::Device) -> Self {
        let Request {
            circuit,
            dataset,
            members,
            signers,
            degree,
            lookup_bits,
            limb_bits,
            num_limbs,
            ..
        } = request.clone();
        Self {
            circuit,
            suite: SuiteId::Bn254Poseidon.to_string(),
            degree,
            lookup_bits,
            limb_bits,
            num_limbs,
            signers,
            members,
            dataset: dataset
                .map_or(super::config::GENERATED.into(), |path| path.display().to_string()),
            device: device.to_string(),
            request: request.clone(),
            ..Self::default()
        }
    }

    /// Whether it was proved and verified.
    pub fn is_measured(&self) -> bool {
        self.prove_seconds.is_some() && self.error.is_none()
    }

    /// Why it was not.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.circuit)?;
        let numbers = [
            ("signers", self.signers),
            ("members", self.members),
            ("degree", self.degree.map(|k| k as usize)),
        ];
        numbers.iter().try_for_each(|(name, number)| {
            number.map_or(Ok(()), |number| write!(f, ", {name} {number}"))
        })
    }
}
