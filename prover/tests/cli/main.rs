//! The `quorate` binary, run as users run it.

mod aggregate;
mod datasets;
mod harness;
mod keys;
mod proofs;
mod suites;
mod sweeps;
#[path = "../../../schemes/tests/support/vectors.rs"]
mod vectors;
