use quorate_schemes::{Signers, curves::ff::Field};

use crate::{
    CommitteeWitness, Fr, MerkleChip, Trace,
    integer::power_of_two,
    tests::{
        checker::{Failures, PUBLIC_INPUT, failures, failures_against, small},
        fixture::{Case, committee, input, scalars},
    },
};

/// Opens a committee of two, and exposes its root, which is returned as a verifier would know it.
fn open(lies: impl FnOnce(&mut Trace)) -> (Trace, Fr) {
    let committee = committee(&scalars::<2>().map(|secret| (secret, 10)));
    let mut t = small();
    lies(&mut t);
    let root = MerkleChip::open(&mut t, &CommitteeWitness::new(&committee, 3).unwrap()).root;
    t.expose(root);
    (t, committee.root().to_field())
}

fn under_the_true_root(lies: impl FnOnce(&mut Trace)) -> Failures {
    let (t, root) = open(lies);
    failures_against(&t, &[root])
}

#[test]
fn packing_is_injective() {
    under_the_true_root(|_| ()).none();
    // Each lie keeps the leaf's words, and moves value between limbs or between coordinates.
    for (raised, lowered, bits) in [(4, 9, 32), (0, 1, 56)] {
        let lie = move |index, piece: &mut Fr| match index {
            _ if index == raised => *piece += power_of_two(bits),
            _ if index == lowered => *piece -= Fr::ONE,
            _ => (),
        };
        under_the_true_root(|t| t.probe.lie("key/piece", lie)).only(&["committee/key: range"]);
    }
}

#[test]
fn weights_are_range_checked_even_under_a_dishonest_root() {
    for weight in [power_of_two(128), -Fr::ONE] {
        failures(&open(|t| t.probe.lie_once("weight", 0, weight)).0)
            .only(&["committee/weight: range"]);
    }
}

#[test]
fn the_root_binds_each_weight_and_the_number_of_members() {
    let shift = |index, weight: &mut Fr| *weight = Fr::from([20, 0, 0][index]);
    under_the_true_root(|t| t.probe.lie("weight", shift)).only(&[PUBLIC_INPUT]);
    under_the_true_root(|t| t.probe.lie_once("members", 0, Fr::from(3))).only(&[PUBLIC_INPUT]);
    let other_tag = open(|t| t.probe.lie_once("members", 0, Fr::from(2 + (1 << 24)))).0;
    failures(&other_tag).only(&["committee/members: range"]);
}

#[test]
fn the_total_weight_is_bound_by_the_root() {
    let mut case = Case::signed_by(&[0]);
    case.witness.committee.seats[1..].iter_mut().for_each(|seat| seat.1 = 0);
    case.inputs[input::TOTAL_WEIGHT] = Fr::from(10);
    case.failures().only(&[PUBLIC_INPUT]);
}

#[test]
fn an_empty_seat_cannot_be_selected() {
    let mut case = Case::signed_by(&[0]);
    case.witness.signers = Signers::from_bytes(vec![0b10_0001]);
    case.inputs[input::BITMAP] = Fr::from(0b10_0001);
    case.failures().includes("select/occupied: native");
}

#[test]
fn the_bitmap_has_one_length() {
    let eighth = Fr::from(8).invert().unwrap();
    for bytes in [Fr::ZERO, Fr::from(2), Fr::from(5) * eighth] {
        let mut case = Case::signed_by(&[0]);
        case.inputs[input::BITMAP_BYTES] = bytes;
        case.failures_with(|t| t.probe.lie_once("bytes", 0, bytes)).only(&["bitmap length: range"]);
    }
}
