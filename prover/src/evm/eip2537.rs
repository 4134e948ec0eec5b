//! BLS12-381 as the precompiles take it: each element in 64 big-endian bytes, c0 before c1.

use num_bigint::BigUint;
use quorate_schemes::{
    Bls12381Ethereum, Domain,
    bls12_381::{g1_coordinates, g2_coordinates},
    blstrs::{G1Affine, G2Affine},
    curves::{
        bls12_381::Fq,
        ff::{Field, PrimeField},
        group::prime::PrimeCurveAffine,
    },
};
use serde_json::{Value, json};

const ELEMENT_BYTES: usize = 64;

pub(super) fn encode_g1(point: &G1Affine) -> Vec<u8> {
    encode(g1_coordinates(point).iter().map(integer))
}

pub(super) fn encode_g2(point: &G2Affine) -> Vec<u8> {
    encode(g2_coordinates(point).as_flattened().iter().map(integer))
}

/// The constants of `Bls12381.sol`.
pub(super) fn constants() -> Value {
    let words = |bytes: Vec<u8>| Vec::from_iter(bytes.chunks(32).map(hex::encode));
    json!({
        "modulus": words(encode([integer(&-Fq::ONE) + 1u8])),
        "negated_generator": words(encode_g1(&-G1Affine::generator())),
        "tag": Bls12381Ethereum::tag(Domain::Message),
    })
}

fn integer(element: &Fq) -> BigUint {
    BigUint::from_bytes_le(element.to_repr().as_ref())
}

fn encode(integers: impl IntoIterator<Item = BigUint>) -> Vec<u8> {
    let padded = |integer: BigUint| {
        let mut bytes = integer.to_bytes_le();
        bytes.resize(ELEMENT_BYTES, 0);
        bytes.into_iter().rev()
    };
    integers.into_iter().flat_map(padded).collect()
}
