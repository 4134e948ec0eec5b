//! The two ways to divide a statement between the circuit and the verifier.

use std::{fmt, str::FromStr};

use crate::Error;

/// Who checks the signature. The statement is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pairing {
    /// The proof covers the pairing.
    #[default]
    Circuit,
    /// The proof gives the sum of the signers' keys, and the verifier checks a signature under it.
    Verifier,
}

impl fmt::Display for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Circuit => "circuit",
            Self::Verifier => "verifier",
        })
    }
}

impl FromStr for Pairing {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        [Self::Circuit, Self::Verifier]
            .into_iter()
            .find(|known| known.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::UnknownPairing(name.to_owned()))
    }
}
