//! Every test here is judged by halo2's constraint checker, never by a native check.

mod checker;
mod completeness;
mod conditions;
mod eigenlayer;
mod fixture;
mod forgeries;
mod mutation;
mod outside_answers;
mod parameters;
pub mod probe;
mod stock;
#[path = "../../../schemes/tests/support/svdw.rs"]
mod svdw;
#[path = "../../../schemes/tests/support/vectors.rs"]
mod vectors;
mod verifier_pairing;
