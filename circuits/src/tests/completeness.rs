//! Awkward but honest committees are all accepted.

use quorate_schemes::SuiteId;

use super::{
    checker::{failures, failures_against, large},
    fixture::{Case, MESSAGE, public_key, scalars, signature},
};
use crate::{BlsChip, Fr, Pairing, Parameters, QuorumChip};

fn accepts(secrets: &[Fr], signers: &[usize]) {
    let seats: Vec<_> = secrets.iter().copied().zip(1..).collect();
    Case::new(&seats, signers, seats.len(), &MESSAGE).failures().none();
}

#[test]
fn one_member() {
    accepts(&scalars::<1>(), &[0]);
}

#[test]
fn all_sign() {
    accepts(&scalars::<4>(), &[0, 1, 2, 3]);
}

#[test]
fn the_first_is_absent() {
    accepts(&scalars::<4>(), &[1, 3]);
}

#[test]
fn fewer_members_than_capacity_under_one_root() {
    let seats = scalars::<9>().map(|secret| (secret, 7));
    let cases = [9, 17, 300].map(|capacity| Case::new(&seats, &[0, 8], capacity, &MESSAGE));
    for case in &cases {
        assert_eq!(case.inputs[0], cases[0].inputs[0]);
        case.failures().none();
    }
}

#[test]
fn signers_on_both_sides_of_a_bitmap_word() {
    Case::new(&scalars::<250>().map(|secret| (secret, 1)), &[0, 247, 248, 249], 250, &MESSAGE)
        .failures()
        .none();
}

#[test]
fn equal_keys() {
    let [a] = scalars();
    accepts(&[a, a, a], &[0, 1, 2]);
}

#[test]
fn opposite_keys() {
    let [a, b] = scalars();
    accepts(&[a, -a, b], &[0, 1, 2]);
}

#[test]
fn all_keys_add_up_to_infinity() {
    let [a] = scalars();
    accepts(&[a, -a], &[1]);
}

#[test]
fn a_key_equal_to_the_running_sum() {
    let [a, b] = scalars();
    accepts(&[a, b, a + b, (a + b).double()], &[0, 1, 2]);
}

#[test]
fn the_generator_as_a_key() {
    accepts(&[Fr::one(), -Fr::one()], &[0]);
}

#[test]
fn the_least_and_greatest_weights() {
    let [a, b, c, d] = scalars();
    Case::new(&[(a, 0), (b, u128::MAX), (c, u128::MAX), (d, 0)], &[0, 1, 2], 4, &MESSAGE)
        .failures()
        .none();
}

#[test]
fn messages_of_other_lengths_and_extreme_bytes() {
    for message in [&[][..], &[0; 32], &[0xff; 32], &[7; 33]] {
        Case::new(&[(scalars::<1>()[0], 1)], &[0], 1, message).failures().none();
    }
}

/// These cut the leaf's words inside a limb, and need one to three auxiliary moduli.
#[test]
fn other_limbs_prove_the_same_statement() {
    let case = Case::signed_by(&[1, 2, 4]);
    for (lookup_bits, limb_bits, num_limbs) in [(13, 52, 5), (15, 64, 4), (14, 43, 6), (15, 84, 4)]
    {
        let parameters = Parameters::with_limbs(
            SuiteId::default(),
            lookup_bits,
            Some(limb_bits),
            Some(num_limbs),
        )
        .unwrap();
        failures_against(
            &QuorumChip::trace(&parameters, Pairing::Circuit, &case.witness),
            &case.inputs,
        )
        .none();
    }
}

#[test]
fn the_bls_chip_stands_alone() {
    let [secret, other] = scalars();
    let verify = |signer: Fr| {
        let t = &mut large();
        let key = BlsChip::load_key(t, &public_key(secret));
        let message =
            BlsChip::load_message(t, &quorate_schemes::bn254::MessageWords::new(&MESSAGE));
        BlsChip::assert_signed(t, &key, &message, &signature(signer, &MESSAGE));
        failures(t)
    };
    verify(secret).none();
    verify(other).only(&["product is one: range"]);
}
