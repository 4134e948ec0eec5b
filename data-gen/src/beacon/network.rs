//! What a signature and a state depend on, fork by fork.

use std::str::FromStr;

use tree_hash::Hash256;

use super::Fault;

const SLOTS_PER_EPOCH: u64 = 32;
const SLOTS_PER_PERIOD: u64 = 256 * SLOTS_PER_EPOCH;

/// The sync committee period that `slot` is in.
pub(super) fn period(slot: u64) -> u64 {
    slot / SLOTS_PER_PERIOD
}

/// The generalised indices of some fields of a state.
#[derive(Clone, Copy)]
pub(super) struct Places {
    pub(super) current_committee: u64,
    pub(super) next_committee: u64,
    pub(super) finalized_root: u64,
}

const ALTAIR: Places = Places { current_committee: 54, next_committee: 55, finalized_root: 105 };
const ELECTRA: Places = Places { current_committee: 86, next_committee: 87, finalized_root: 169 };
const GLOAS: Places = Places { current_committee: 2945, next_committee: 2946, finalized_root: 735 };

/// In Altair, Bellatrix, Capella, Deneb, Electra, Fulu and Gloas.
const PLACES: [Places; 7] = [ALTAIR, ALTAIR, ALTAIR, ALTAIR, ELECTRA, ELECTRA, GLOAS];

/// A network's name, its genesis validators root, and each fork's first epoch and version from
/// Altair on.
type Known = (&'static str, &'static str, &'static [(u64, u32)]);

const KNOWN: [Known; 3] = [
    (
        "mainnet",
        "4b363db94e286120d76eb905340fdd4e54bfe9f06bf33ff6cf5ad27f511bfe95",
        &[
            (74_240, 0x0100_0000),
            (144_896, 0x0200_0000),
            (194_048, 0x0300_0000),
            (269_568, 0x0400_0000),
            (364_032, 0x0500_0000),
            (411_392, 0x0600_0000),
        ],
    ),
    (
        "sepolia",
        "d8ea171f3c94aea21ebc42a1ed61052acf3f9209c00e4efbaaddac09ed9b8078",
        &[
            (50, 0x9000_0070),
            (100, 0x9000_0071),
            (56_832, 0x9000_0072),
            (132_608, 0x9000_0073),
            (222_464, 0x9000_0074),
            (272_640, 0x9000_0075),
            (353_024, 0x9000_0076),
        ],
    ),
    (
        "hoodi",
        "212f13fc4df078b6cb7db228f1c8307566dcecf900867401a92023d7ba99cb5f",
        &[
            (0, 0x2000_0910),
            (0, 0x3000_0910),
            (0, 0x4000_0910),
            (0, 0x5000_0910),
            (2_048, 0x6000_0910),
            (50_688, 0x7000_0910),
        ],
    ),
];

/// A beacon chain with mainnet's preset. `mainnet`, `sepolia` and `hoodi` parse to one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub(super) genesis_validators_root: Hash256,
    forks: Forks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Forks {
    Scheduled(&'static [(u64, u32)]),
    Only([u8; 4]),
}

impl Network {
    /// Any other network, or a fork that this build does not know. Every update is taken to be
    /// signed under `fork_version`.
    pub fn custom(fork_version: [u8; 4], genesis_validators_root: [u8; 32]) -> Self {
        let forks = Forks::Only(fork_version);
        Self { genesis_validators_root: genesis_validators_root.into(), forks }
    }

    /// The committee signs in the slot before the block that carries its signature.
    pub(super) fn signing_version(&self, signature_slot: u64) -> Result<[u8; 4], Fault> {
        match self.forks {
            Forks::Scheduled(forks) => {
                Ok(forks[fork_at(forks, signature_slot.saturating_sub(1))?].1.to_be_bytes())
            }
            Forks::Only(version) => Ok(version),
        }
    }

    /// The layouts that the state at `slot` may have. What one has at a committee's index, no other
    /// has a committee at, nor bytes that anyone is free to choose.
    pub(super) fn places(&self, slot: u64) -> Result<Vec<Places>, Fault> {
        match self.forks {
            Forks::Scheduled(forks) => Ok(vec![PLACES[fork_at(forks, slot)?]]),
            Forks::Only(_) => Ok(vec![ALTAIR, ELECTRA, GLOAS]),
        }
    }
}

fn fork_at(forks: &[(u64, u32)], slot: u64) -> Result<usize, Fault> {
    let epoch = slot / SLOTS_PER_EPOCH;
    forks.iter().rposition(|fork| fork.0 <= epoch).ok_or(Fault::BeforeAltair(slot))
}

impl FromStr for Network {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        let known = KNOWN.iter().find(|known| known.0.eq_ignore_ascii_case(name.trim()));
        let (_, root, forks) = known.ok_or_else(|| Fault::UnknownNetwork(name.to_owned()))?;
        let genesis_validators_root = root.parse().expect("the table holds 32 bytes of hex");
        Ok(Self { genesis_validators_root, forks: Forks::Scheduled(forks) })
    }
}
