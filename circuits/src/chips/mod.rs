//! The statement's chips, and each suite's signature check.

pub(crate) mod bls;
mod eigenlayer;
mod ethereum;
pub(crate) mod hash_to_g2;
pub(crate) mod merkle;
mod packed_key;
mod poseidon_suite;
pub(crate) mod quorum;
pub(crate) mod statement;
pub(crate) mod suite;
pub(crate) mod witness;

use quorate_schemes::curves::bn256::{Fq2, G1Affine, G2Affine};

use crate::{Bn254, field::Value};

pub(crate) fn fq2(value: Fq2) -> Value<Bn254, 2> {
    Value([value.c0, value.c1])
}

pub(crate) fn g1(point: &G1Affine) -> [Value<Bn254, 1>; 2] {
    [Value([point.x]), Value([point.y])]
}

pub(crate) fn g2(point: &G2Affine) -> [Value<Bn254, 2>; 2] {
    [fq2(point.x), fq2(point.y)]
}
