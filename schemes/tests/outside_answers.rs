//! The native hashes against other people's implementations.

#[path = "support/svdw.rs"]
mod svdw;
#[path = "support/vectors.rs"]
mod vectors;

use quorate_schemes::{
    bn254::{Svdw, clear_cofactor},
    curves::{
        bn256::{Fr, G2},
        ff::PrimeField,
        group::Curve,
    },
    poseidon,
};
use serde_json::Value;

#[test]
fn poseidon_is_circomlibs() {
    let Some(path) = vectors::vector("poseidon-circomlib/vectors.json") else { return };
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let field = |value: &Value| Fr::from_str_vartime(value.as_str().unwrap()).unwrap();
    let fields = |list: &Value| list.as_array().unwrap().iter().map(field).collect::<Vec<_>>();

    let cases: Vec<_> = cases.iter().filter(|case| case["width"] == poseidon::WIDTH).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let [a, b, c, d] = fields(&case["inputs"]).try_into().unwrap();
        assert_eq!(poseidon::hash([a, b, c, d]), field(&case["hash"]));
        let mut state = [Fr::zero(), a, b, c, d];
        poseidon::permute(&mut state);
        assert_eq!(state.to_vec(), fields(&case["permutation_output"]));
    }
}

#[test]
fn the_map_and_cofactor_clearing_are_gnarks() {
    for case in svdw::cases().into_iter().flatten() {
        for (u, point) in &case.mapped {
            assert_eq!(Svdw::get().map(*u), *point);
        }
        let sum: G2 = case.mapped.iter().map(|(_, point)| G2::from(point)).sum();
        assert_eq!(clear_cofactor(sum).to_affine(), case.cleared);
    }
}
