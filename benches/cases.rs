//! What `quorum.rs` measures, and its targets.

use std::fmt;

use quorate::{Pairing, schemes::SuiteId};

#[derive(Clone, Copy)]
pub struct Case {
    pub suite: SuiteId,
    pub pairing: Pairing,
    pub signers: usize,
    pub members: usize,
    /// With it come the targets for the proof's size and for verifying.
    pub max_yardsticks: Option<f64>,
    pub max_gigabytes: Option<f64>,
    /// The members of a smaller case, and how many times its time per member this one may take.
    pub max_growth_from: Option<(usize, f64)>,
    /// Of two threads over one.
    pub min_speedup: Option<f64>,
}

const USUAL: Case = Case {
    suite: SuiteId::Bn254Poseidon,
    pairing: Pairing::Circuit,
    signers: 512,
    members: 1024,
    max_yardsticks: None,
    max_gigabytes: None,
    max_growth_from: None,
    min_speedup: None,
};
const LARGE: Case = Case { max_gigabytes: Some(24.0), ..USUAL };
const EIGENLAYER: Case = Case { suite: SuiteId::Bn254Eigenlayer, ..USUAL };
const ETHEREUM: Case =
    Case { suite: SuiteId::Bls12381Ethereum, signers: 500, members: 512, ..USUAL };

pub const CASES: [Case; 11] = [
    Case { signers: 16, members: 32, max_yardsticks: Some(0.15), ..USUAL },
    Case { max_yardsticks: Some(0.23), max_gigabytes: Some(2.0), min_speedup: Some(1.8), ..USUAL },
    Case { pairing: Pairing::Verifier, ..USUAL },
    EIGENLAYER,
    Case { pairing: Pairing::Verifier, signers: 16, members: 32, ..EIGENLAYER },
    Case { pairing: Pairing::Verifier, max_yardsticks: Some(0.10), ..EIGENLAYER },
    Case { max_yardsticks: Some(0.50), max_gigabytes: Some(6.0), ..ETHEREUM },
    Case { pairing: Pairing::Verifier, ..ETHEREUM },
    Case {
        signers: 2048,
        members: 4096,
        max_yardsticks: Some(0.55),
        max_gigabytes: Some(5.0),
        ..USUAL
    },
    Case { signers: 8192, members: 16_384, max_growth_from: Some((4096, 1.2)), ..LARGE },
    Case { signers: 5000, members: 10_000, ..LARGE },
];

/// Three cells of a table.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {} | {} of {}", self.suite, self.pairing, self.signers, self.members)
    }
}
