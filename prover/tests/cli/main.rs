//! The `quorate` binary, run as users run it.

mod aggregate;
mod beacon;
mod beacon_chain;
mod beacon_node;
mod compress;
mod datasets;
mod evm;
mod harness;
mod keys;
mod light_client;
#[path = "../../../schemes/tests/support/outside_groups.rs"]
mod outside_groups;
mod proofs;
mod server;
mod suites;
mod sweeps;
#[path = "../../../schemes/tests/support/vectors.rs"]
mod vectors;
