//! halo2 chips, and the circuit that proves that a quorum of a committee signed a message.
//!
//! Chips write into a [`Trace`]: rows of gates, not yet tied to a degree. A [`Layout`] cuts the
//! trace into columns. [`TraceCircuit`] makes a halo2 circuit of the two, and [`Config`] puts them
//! inside a circuit of your own. Start reading at [`QuorumChip::assert_quorum`].

mod chips;
mod circuit;
mod curve;
mod error;
mod field;
mod gates;
mod integer;
mod layout;
mod mode;
mod pairing;
mod parameters;
pub mod stock;
#[cfg(test)]
mod tests;
mod trace;

pub use halo2_base::halo2_proofs;
pub use halo2_proofs::halo2curves::bn256::Fr;

pub use chips::{
    bls::{BlsChip, Key, MessageCells},
    merkle::{CommitteeCells, CommitteeWitness, MerkleChip, Seat},
    quorum::QuorumChip,
    statement::{StatementCells, WEIGHT_SUM_BITS, public_input_count, public_inputs},
    suite::CircuitSuite,
    witness::QuorumWitness,
};
pub use circuit::{Config, TraceCircuit};
pub use error::Error;
pub use layout::{Columns, Layout, MAX_DEGREE, MIN_DEGREE};
pub use mode::Pairing;
pub use parameters::Parameters;
pub use trace::{Cell, Strips, Trace};

use curve::model::{Bls12381, Bn254, Curve, Twist};
