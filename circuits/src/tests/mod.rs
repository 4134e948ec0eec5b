//! Every test here is judged by halo2's constraint checker, never by a native check.

mod checker;
mod completeness;
mod conditions;
mod eigenlayer;
mod ethereum;
mod fixture;
mod forgeries;
mod mutation;
mod outside_answers;
#[path = "../../../schemes/tests/support/outside_groups.rs"]
mod outside_groups;
mod parameters;
pub mod probe;
mod stock;
#[path = "../../../schemes/tests/support/svdw.rs"]
mod svdw;
#[path = "../../../schemes/tests/support/vectors.rs"]
mod vectors;
mod verifier_pairing;
