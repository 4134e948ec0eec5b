//! The suite `bls12-381-ethereum`: its packing, its public points and its subgroups.

use quorate_schemes::{
    Bls12381Ethereum as S, Domain, Suite, Variant,
    bls12_381::g1_coordinates,
    blstrs::{G1Affine, G2Affine, G2Projective, Scalar},
    curves::{bls12_381::Fq, ff::Field, group::prime::PrimeCurveAffine},
    packing::Packing,
};

use super::{
    checker::{PUBLIC_INPUT, failures, failures_against},
    fixture::{self, MESSAGE, elements, times},
    mutation::change_cells_throughout,
    outside_groups::{outside_g1, outside_g2},
};
use crate::{
    Fr, Pairing, Parameters, QuorumChip,
    integer::{modulus, power_of_two, to_integer},
};

type Case = fixture::Case<S>;

const WRONG_PAIRING: &str = "product is one: range";

fn key(secret: Scalar) -> G1Affine {
    (G1Affine::generator() * secret).into()
}

/// The first member is absent, one key has two seats, and one is another's negation.
fn awkward(pairing: Pairing) -> Case {
    let [a, b]: [Scalar; 2] = elements();
    let seats = [(b, 1), (a, 0), (a, u128::MAX), (-b, 1), (b, 5)];
    Case::with(pairing, &seats, &[1, 2, 3, 4], 5, b"not 32 bytes")
}

#[test]
fn awkward_committees_pass_and_changed_cells_do_not() {
    for (pairing, cells) in [(Pairing::Circuit, 1000), (Pairing::Verifier, 100)] {
        let case = awkward(pairing);
        case.failures().none();
        case.assert_has_the_shape_of_the_keys();
        change_cells_throughout(&case.trace(|_| ()), &case.inputs, cells);
        Case::with(pairing, &[(Scalar::ONE, 1)], &[0], 3, &MESSAGE).failures().none();
    }
}

/// These cut a limb at each slice of the packing.
#[test]
fn other_limbs_prove_the_same_statement() {
    for (pairing, limb_bits) in [(Pairing::Circuit, 48), (Pairing::Verifier, 39)] {
        let parameters = Parameters::with_limbs(S::ID, 13, Some(limb_bits), None).unwrap();
        let case = awkward(pairing);
        failures_against(&QuorumChip::trace(&parameters, pairing, &case.witness), &case.inputs)
            .none();
    }
}

#[test]
fn the_signature_is_the_signers_on_the_verifiers_hash() {
    let mut case = Case::of_five(Pairing::Circuit, &[0, 2, 3]);
    case.witness.signed.signature = (case.witness.signed.hash * Scalar::from(77)).into();
    case.failures().only(&[WRONG_PAIRING]);

    let other = S::hash_to_curve(Domain::Message, b"signed long ago");
    case.witness.signed.hash = other;
    case.witness.signed.signature = (other * case.secret).into();
    case.failures().only(&[PUBLIC_INPUT]);
}

#[test]
fn both_points_of_the_twist_are_in_g2_and_finite() {
    let honest = Case::of_five(Pairing::Circuit, &[1, 4]);
    // r times a point of the twist has no component in G2.
    let outside = G2Projective::from(outside_g2());
    let torsion = times(outside, modulus::<Scalar>());
    for signature in [outside, torsion + honest.witness.signed.signature] {
        let mut case = honest.clone();
        case.witness.signed.signature = signature.into();
        case.failures().includes("lines/subgroup: range");
    }
    let mut case = honest.clone();
    case.witness.signed.hash = outside_g2();
    case.failures().includes("lines/subgroup: range");

    let mut case = honest;
    case.witness.signed.signature = G2Affine::identity();
    case.failures().includes("signature/on curve: range");
    case.witness.signed.hash = G2Affine::identity();
    case.failures().includes("hashed point/on curve: range");
}

/// The pairing does not see a key's component outside G1, so the root must pin the whole key.
#[test]
fn a_key_outside_g1_is_under_no_root() {
    let mut case = Case::of_five(Pairing::Verifier, &[0]);
    case.witness.committee.seats[0].0 = outside_g1();
    let start = case.inputs.len() - 4;
    case.inputs.splice(start.., Packing::BLS12_381.pack(g1_coordinates(&outside_g1())));
    case.failures().only(&[PUBLIC_INPUT]);
}

/// Each lie keeps the leaf's words, and moves value from one slot of a word to the next.
#[test]
fn packing_is_injective() {
    let case = Case::of_five(Pairing::Verifier, &[1]);
    // The limbs of x are the pieces 0 to 6, and those of y 7 to 13.
    for (raised, lowered, bits) in [(5, 11, 64), (6, 13, 48)] {
        let lie = move |index, piece: &mut Fr| match index {
            _ if index == raised => *piece += power_of_two(bits),
            _ if index == lowered => *piece -= Fr::ONE,
            _ => (),
        };
        case.failures_with(|t| t.probe.lie("committee/key/piece", lie))
            .includes("committee/key: range");
    }
    let into_the_weight = case.failures_with(|t| {
        t.probe.lie("committee/key/piece", |index, piece: &mut Fr| *piece -= Fr::from(index == 6));
        t.probe.lie_once("weight", 0, power_of_two(128) + Fr::from(10));
    });
    into_the_weight.includes("committee/weight: range");
}

#[test]
fn the_key_sum_is_the_signers_and_has_one_packing() {
    let mut case = Case::of_five(Pairing::Verifier, &[1, 4]);
    let own = g1_coordinates(&key(Scalar::from(7)));
    let start = case.inputs.len() - 4;
    case.inputs.splice(start.., Packing::BLS12_381.pack(own));
    let swapped = case.failures_with(|t| {
        for (index, coordinate) in own.iter().enumerate() {
            t.probe.lie_once("signers' key/key/coordinate", index, to_integer(coordinate));
        }
    });
    swapped.only(&["signers' key/same: range"]);

    let alias = |secret| to_integer(&g1_coordinates(&key(secret))[0]) + modulus::<Fq>();
    let secret = (1..).map(Scalar::from).find(|&secret| alias(secret).bits() <= 381).unwrap();
    let case = Case::with(Pairing::Verifier, &[(secret, 1)], &[0], 1, &MESSAGE);
    let t = case.trace(|t| t.probe.lie_once("signers' key/key/coordinate", 0, alias(secret)));
    failures(&t).only(&["signers' key/canonical: native"]);

    for last_of_slice in [3, 5] {
        let borrow = move |index, piece: &mut Fr| match index {
            _ if index == last_of_slice => *piece += power_of_two(56),
            _ if index == last_of_slice + 1 => *piece -= Fr::ONE,
            _ => (),
        };
        failures(&case.trace(|t| t.probe.lie("signers' key/key/piece", borrow)))
            .includes("low slice: range");
    }
}
