//! With the pairing in the verifier, the points that the circuit hands over.

use quorate_schemes::{
    Bn254Eigenlayer, Bn254Poseidon, Domain, Signers, Variant, curves::bn256::Fq, packing::Packing,
};

use super::{
    checker::{PUBLIC_INPUT, failures},
    fixture::{Case, MESSAGE, input, key, scalars},
    mutation::change_cells_throughout,
};
use crate::{
    CircuitSuite, Fr, Pairing,
    integer::{modulus, to_integer},
};

fn the_key_sum_is_the_signers<S: CircuitSuite<Scalar = Fr>>() {
    let mut case = Case::<S>::of_five(Pairing::Verifier, &[1, 4]);
    case.failures().none();
    case.assert_has_the_shape_of_the_keys();
    let full =
        Case::<S>::with(Pairing::Verifier, &scalars::<5>().map(|s| (s, 3)), &[1], 5, &MESSAGE);
    change_cells_throughout(&full.trace(|_| ()), &full.inputs, 100);

    // A key that the prover can sign for, in place of theirs.
    let (own, start) = (key(Fr::from(7)), case.inputs.len() - 3);
    case.inputs.splice(start.., Packing::BN254.pack([own.x, own.y]));
    case.failures().only(&[PUBLIC_INPUT]);
    let swapped = case.failures_with(|t| {
        t.probe.lie_once("signers' key/key/coordinate", 0, to_integer(&own.x));
        t.probe.lie_once("signers' key/key/coordinate", 1, to_integer(&own.y));
    });
    swapped.only(&["signers' key/same: range"]);

    case.witness.signers = Signers::from_bytes(vec![0]);
    failures(&case.trace(|_| ())).includes("remove offset/add/distinct: native");
}

#[test]
fn the_key_sum_is_the_signers_in_each_suite() {
    the_key_sum_is_the_signers::<Bn254Poseidon>();
    the_key_sum_is_the_signers::<Bn254Eigenlayer>();
}

#[test]
fn the_key_sum_is_canonical() {
    let secret = Fr::from(1);
    let case = Case::<Bn254Eigenlayer>::with(Pairing::Verifier, &[(secret, 1)], &[0], 1, &MESSAGE);
    for (index, coordinate) in [key(secret).x, key(secret).y].iter().enumerate() {
        let alias = to_integer(coordinate) + modulus::<Fq>();
        let t = case.trace(|t| t.probe.lie_once("signers' key/key/coordinate", index, alias));
        failures(&t).only(&["signers' key/canonical: native"]);
    }
}

#[test]
fn the_hashed_point_is_the_messages() {
    let mut case = Case::<Bn254Poseidon>::of_five(Pairing::Verifier, &[0]);
    let other = Bn254Poseidon::hash_to_curve(Domain::Message, b"signed long ago");
    let parts = [[other.x.c0, other.x.c1], [other.y.c0, other.y.c1]];
    let start = input::BITMAP + 1;
    case.inputs.splice(start..start + 6, parts.into_iter().flat_map(|z| Packing::BN254.pack(z)));
    let swapped = case.failures_with(|t| {
        for (index, part) in parts.as_flattened().iter().enumerate() {
            t.probe.lie_once("hashed point/key/coordinate", index, to_integer(part));
        }
    });
    swapped.only(&["hashed point/same: range"]);
}
