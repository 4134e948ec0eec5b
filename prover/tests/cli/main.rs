//! The `quorate` binary, run as users run it.

mod aggregate;
mod compress;
mod datasets;
mod evm;
mod harness;
mod keys;
mod light_client;
mod proofs;
mod suites;
mod sweeps;
#[path = "../../../schemes/tests/support/vectors.rs"]
mod vectors;
