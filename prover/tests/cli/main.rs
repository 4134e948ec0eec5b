//! The `quorate` binary, run as users run it.

mod datasets;
mod harness;
mod keys;
mod proofs;
mod sweeps;
#[path = "../../../schemes/tests/support/vectors.rs"]
mod vectors;
