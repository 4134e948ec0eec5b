//! The `quorate` binary, run as users run it.

mod aggregate;
mod batch;
mod beacon;
mod beacon_chain;
mod beacon_node;
mod compress;
mod datasets;
mod evm;
mod fixtures;
mod harness;
mod keys;
mod light_client;
mod members;
#[path = "../../../schemes/tests/support/outside_groups.rs"]
mod outside_groups;
mod proofs;
mod server;
mod srs;
mod suites;
mod sweeps;
#[path = "../../../schemes/tests/support/vectors.rs"]
mod vectors;
