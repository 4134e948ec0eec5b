//! gnark-crypto's answers for the map to G2, for the native map and for its chip.

use quorate_schemes::curves::{
    bn256::{Fq, Fq2, G2Affine},
    ff::PrimeField,
};
use serde_json::Value;

/// Field elements, the points that they map to, and the cleared sum of those.
pub struct Case {
    pub mapped: Vec<(Fq2, G2Affine)>,
    pub cleared: G2Affine,
}

pub fn cases() -> Option<Vec<Case>> {
    let path = super::vectors::vector("bn254-svdw/vectors.json")?;
    let file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let sets = [("encodeToG2", &[("u", "Q")][..]), ("hashToG2", &[("u0", "Q0"), ("u1", "Q1")])];
    let mut cases = Vec::new();
    for (set, fields) in sets {
        for case in file[set]["vectors"].as_array().unwrap() {
            let mapped = fields.iter().map(|(u, q)| (fq2(&case[u]), point(&case[q]))).collect();
            cases.push(Case { mapped, cleared: point(&case["P"]) });
        }
    }
    assert_eq!(cases.len(), 10);
    Some(cases)
}

fn point(value: &Value) -> G2Affine {
    G2Affine { x: fq2(&value["x"]), y: fq2(&value["y"]) }
}

fn fq2(value: &Value) -> Fq2 {
    let fq = |hex: &str| {
        let number = num_bigint::BigUint::parse_bytes(&hex.as_bytes()[2..], 16).unwrap();
        Fq::from_str_vartime(&number.to_string()).unwrap()
    };
    let (c0, c1) = value.as_str().unwrap().split_once(',').unwrap();
    Fq2::new(fq(c0), fq(c1))
}
