//! The signature check of `bn254-eigenlayer`, against a prover who may aim at its challenge.

use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use quorate_schemes::{
    Bn254Eigenlayer, bn254,
    curves::{
        bn256::{Fq, Fq2, G1Affine, G2Affine},
        ff::Field,
        group::Curve,
    },
    packing::Packing,
};

use super::{
    checker::PUBLIC_INPUT,
    fixture::{self, MESSAGE, input, key, scalars},
    mutation::change_cells_throughout,
};
use crate::{Fr, Pairing, Trace, integer::from_integer};

type Case = fixture::Case<Bn254Eigenlayer>;

const WRONG_PAIRING: &str = "product is one: range";

fn honest() -> Case {
    Case::of_five(Pairing::Circuit, &[0, 2, 3])
}

/// The hash that the challenge is cut from.
fn hash_of(case: &Case) -> BigUint {
    let seen = Arc::new(Mutex::new(BigUint::ZERO));
    let writer = seen.clone();
    case.trace(|t| {
        t.probe.lie("challenge/integer", move |_, hash: &mut BigUint| {
            writer.lock().unwrap().clone_from(hash);
        })
    });
    seen.lock().unwrap().clone()
}

/// A pair that passes for the challenge of `hash`, made without the signers' secret: the key in G2
/// is the generator, and the signature H + γ (G - K).
fn forged_for(hash: &BigUint) -> Case {
    let digits = (0..128).rev().map(|i| if hash.bit(i) { -Fr::ONE } else { Fr::ONE });
    let gamma = digits.fold(Fr::ONE, |gamma, digit| gamma.double() + digit);
    let mut case = honest();
    let signed = &mut case.witness.signed;
    signed.signature =
        ((G1Affine::generator() - key(case.secret)) * gamma + signed.hash).to_affine();
    signed.paired_key = G2Affine::generator();
    case
}

#[test]
fn awkward_committees_pass_and_changed_cells_do_not() {
    let [a, b] = scalars();
    let awkward = [(b, 1), (a, 0), (a, u128::MAX), (-b, 1), (b, 5)];
    // The generator as the key sum, and as the hashed point.
    let lone = Case::with(Pairing::Circuit, &[(Fr::ONE, 1)], &[0], 1, &[0; 32]);
    for case in [Case::with(Pairing::Circuit, &awkward, &[1, 2, 3, 4], 5, &[0xff; 32]), lone] {
        case.failures().none();
        case.assert_has_the_shape_of_the_keys();
    }
    let case = Case::with(Pairing::Circuit, &awkward, &[0, 1], 5, &MESSAGE);
    change_cells_throughout(&case.trace(|_| ()), &case.inputs, 1000);
}

#[test]
fn the_key_in_g2_is_the_signers() {
    let (mut case, attacker) = (honest(), Fr::from(77));
    let signed = &mut case.witness.signed;
    signed.signature = (signed.hash * attacker).to_affine();
    case.failures().only(&[WRONG_PAIRING]);
    case.witness.signed.paired_key = (G2Affine::generator() * attacker).to_affine();
    case.failures().only(&[WRONG_PAIRING]);
}

#[test]
fn the_challenge_binds_the_message_and_all_four_points() {
    let changes: [fn(&mut Case); 11] = [
        |case| case.witness.message.high ^= 1,
        |case| case.witness.message.low ^= 1,
        |case| case.witness.signers = Case::of_five(Pairing::Circuit, &[0]).witness.signers,
        |case| case.witness.signed.hash.x += Fq::ONE,
        |case| case.witness.signed.hash.y += Fq::ONE,
        |case| case.witness.signed.signature.x += Fq::ONE,
        |case| case.witness.signed.signature.y += Fq::ONE,
        |case| case.witness.signed.paired_key.x.c0 += Fq::ONE,
        |case| case.witness.signed.paired_key.x.c1 += Fq::ONE,
        |case| case.witness.signed.paired_key.y.c0 += Fq::ONE,
        |case| case.witness.signed.paired_key.y.c1 += Fq::ONE,
    ];
    let unchanged = hash_of(&honest());
    for change in changes {
        let mut case = honest();
        change(&mut case);
        assert_ne!(hash_of(&case), unchanged);
    }
    forged_for(&unchanged).failures().only(&[WRONG_PAIRING]);
}

#[test]
fn the_challenge_is_not_the_provers_choice() {
    let chosen = BigUint::from(0xc0ffee_u32);
    let case = forged_for(&chosen);
    let choose = |t: &mut Trace| t.probe.lie_once("challenge/integer", 0, chosen.clone());
    case.failures_with(choose).only(&["challenge/split: native"]);

    // The unused part of the hash makes up the difference, in the field.
    let difference = from_integer::<Fr>(&hash_of(&case)) - from_integer::<Fr>(&chosen);
    let unused = difference * crate::integer::power_of_two(128).invert().unwrap();
    let failures = case.failures_with(|t| {
        choose(t);
        t.probe.lie_once("challenge/unused", 0, unused);
    });
    failures.only(&["challenge/unused: range"]);

    let two = |t: &mut Trace| t.probe.lie_once("challenge/bit", 5, Fr::from(2));
    honest().failures_with(two).includes("challenge/boolean: native");
}

/// kG is signed by k times the key sum, with no secret.
#[test]
fn the_hashed_point_is_the_verifiers() {
    let (mut case, k) = (honest(), Fr::from(12345));
    case.witness.signed.hash = key(k);
    case.witness.signed.signature = (key(case.secret) * k).to_affine();
    case.failures().only(&[PUBLIC_INPUT]);

    // So a verifier who takes the point, or its x as the message, on trust is forged against.
    case.inputs.splice(input::BITMAP + 1.., Packing::BN254.pack([key(k).x, key(k).y]));
    case.failures().none();
}

#[test]
fn each_point_is_on_its_curve_and_in_its_subgroup() {
    let lying = |change: fn(&mut Case)| {
        let mut case = honest();
        change(&mut case);
        case.failures()
    };
    lying(|case| case.witness.signed.signature = G1Affine::default())
        .includes("signature/on curve: range");
    lying(|case| case.witness.signed.hash.y += Fq::ONE).includes("hashed point/on curve: range");
    lying(|case| case.witness.signed.paired_key = G2Affine::default())
        .includes("key in G2/on curve: range");
    lying(|case| case.witness.signed.paired_key = bn254::Svdw::get().map(Fq2::ONE.double()))
        .includes("subgroup: range");
}
