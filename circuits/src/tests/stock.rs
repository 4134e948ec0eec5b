//! The report's designs on stock chips, against the tuned circuit and against forgers.

use halo2_base::gates::circuit::builder::BaseCircuitBuilder;
use halo2_ecc::bn254::{Fp2Chip, FpChip};
use quorate_schemes::{
    Message, Signers, Statement,
    bn254::{MessageWords, Svdw},
    curves::{
        bn256::{Fq2, G2Affine},
        group::Curve as _,
    },
};

use super::{
    checker::failing_blocks,
    fixture::{Case, MESSAGE, committee, input, key, scalars, sign, signature},
};
use crate::{
    Error, Fr,
    halo2_proofs::dev::MockProver,
    stock::{Design, Limbs, Witness, curve},
};

fn accepts(design: Design, limbs: (u32, u32), witness: &Witness, inputs: &[Fr]) -> bool {
    let degree = if design == Design::Merkle { 14 } else { 17 };
    let mut builder = BaseCircuitBuilder::new(false).use_k(degree as usize);
    design.build(&mut builder, Limbs::new(degree - 1, limbs.0, limbs.1).unwrap(), witness);
    assert_eq!(builder.assigned_instances[0].len(), inputs.len());
    builder.calculate_params(Some(20));
    MockProver::run(degree, &builder, vec![inputs.to_vec()]).unwrap().verify().is_ok()
}

/// Two signers among four members, under a capacity of five, and the verdict of both circuits.
fn both_say(expected: bool, secrets: [Fr; 4], edit: impl FnOnce(&mut Case)) {
    let mut case = Case::new(
        &[(secrets[0], 0), (secrets[1], u128::MAX), (secrets[2], 3), (secrets[3], 4)],
        &[1, 3],
        5,
        &MESSAGE,
    );
    edit(&mut case);
    assert_eq!(failing_blocks(&case.trace(|_| ()), &case.inputs).is_empty(), expected);
    let witness = Witness::new(case.witness, &[]).unwrap();
    assert_eq!(accepts(Design::BlsMerkle, (88, 3), &witness, &case.inputs), expected);
}

#[test]
fn both_accept_an_honest_attestation() {
    both_say(true, scalars(), |_| ());
}

#[test]
fn both_accept_one_key_in_two_seats() {
    both_say(true, [scalars::<1>()[0]; 4], |_| ());
}

#[test]
fn both_reject_a_signature_on_another_message() {
    both_say(false, scalars(), |case| {
        case.witness.message = MessageWords::new(b"another");
        case.inputs[input::MESSAGE].copy_from_slice(&case.witness.message.to_fields());
    });
}

#[test]
fn both_reject_a_negated_key() {
    let secrets @ [_, a, _, b] = scalars();
    both_say(false, secrets, |case| {
        case.witness.committee.seats[1].0 = key(-a);
        case.witness.signed.signature = sign(b - a, &MESSAGE);
    });
}

#[test]
fn both_reject_a_signature_outside_the_subgroup() {
    both_say(false, scalars(), |case| {
        let outside = Svdw::get().map(Fq2::one());
        case.witness.signed.signature =
            (outside * -Fr::one() + outside + case.witness.signed.signature).to_affine();
    });
}

#[test]
fn both_reject_keys_that_cancel_with_a_signature_at_infinity() {
    let [a, b, c] = scalars();
    both_say(false, [a, b, -b, c], |case| {
        case.witness.signers = Signers::from_bytes(vec![0b0110]);
        case.inputs[input::BITMAP] = Fr::from(0b0110);
        case.inputs[input::SIGNED_WEIGHT] -= Fr::one();
        case.witness.signed.signature = G2Affine::default();
    });
}

#[test]
fn bls_adds_real_shares_and_binds_its_keys_with_four_limbs() {
    let seats = scalars::<3>().map(|secret| (secret, 1));
    let case = Case::new(&seats, &[0, 2], 3, &MESSAGE);
    let witness =
        Witness::new(case.witness, &[0, 2].map(|member| signature(seats[member].0, &MESSAGE)))
            .unwrap();
    let committee = committee(&seats);
    let inputs = |bitmap: u8| {
        let statement = Statement {
            root: committee.root(),
            message: Message::from(MESSAGE),
            signers: Signers::from_bytes(vec![bitmap]),
            signed_weight: 2u8.into(),
            total_weight: 3u8.into(),
        };
        Design::Bls.public_inputs(&statement, &committee, (2, 3))
    };
    assert!(accepts(Design::Bls, (68, 4), &witness, &inputs(0b101).unwrap()));
    assert!(!accepts(Design::Bls, (68, 4), &witness, &inputs(0b011).unwrap()));
    assert_eq!(inputs(0b111), Err(Error::SignerCount { expected: 2, found: 3 }));
    assert_eq!(inputs(0b001), Err(Error::SignerCount { expected: 2, found: 1 }));
    assert!(matches!(inputs(0b1001), Err(Error::Scheme(_))));
}

/// On its own, since in a whole circuit the pairing objects to the same points.
#[test]
fn the_subgroup_check_takes_g2_and_nothing_else() {
    let in_g2 = |point: G2Affine| {
        let mut builder = BaseCircuitBuilder::<Fr>::new(false).use_k(15).use_lookup_bits(14);
        let range = builder.range_chip();
        let fp = FpChip::new(&range, 88, 3);
        let (ctx, fp2) = (builder.main(0), Fp2Chip::new(&fp));
        let point = curve::load(ctx, &fp2, point);
        curve::assert_in_subgroup(ctx, &fp2, &point);
        builder.calculate_params(Some(20));
        MockProver::run(15, &builder, vec![]).unwrap().verify().is_ok()
    };
    assert!(in_g2(sign(Fr::one(), &MESSAGE)));
    assert!(!in_g2(Svdw::get().map(Fq2::one())));
    assert!(!in_g2(G2Affine::default()));
}

#[test]
fn merkle_takes_distinct_members_only() {
    let seats = scalars::<250>().map(|secret| (secret, 10));
    let case = Case::new(&seats, &[3, 248], 260, &MESSAGE);
    let mut inputs = case.inputs.clone();
    inputs.drain(input::MESSAGE);
    let honest = Witness::new(case.witness, &[]).unwrap();
    let accepts =
        |witness: &Witness, inputs: &[Fr]| accepts(Design::Merkle, (88, 3), witness, inputs);
    assert!(accepts(&honest, &inputs));
    for index in 0..inputs.len() {
        let mut changed = inputs.clone();
        changed[index] += Fr::one();
        assert!(!accepts(&honest, &changed), "input {index}");
    }

    // Each forger claims exactly what their cells add up to: member 3 twice, and an empty seat.
    for (signers, weight, bitmap) in [([3, 3], 20, [16, 0]), ([3, 250], 10, [8, 4])] {
        let forged = Witness { signers: signers.to_vec(), ..honest.clone() };
        let claimed =
            [&inputs[..1], &[Fr::from(weight)], &inputs[2..4], &bitmap.map(Fr::from)].concat();
        assert!(!accepts(&forged, &claimed), "{signers:?}");
    }
}

#[test]
fn limbs_that_halo2_ecc_cannot_use_are_refused() {
    for (bits, count) in [(88, 3), (91, 3), (66, 4), (84, 4)] {
        Limbs::new(21, bits, count).unwrap();
    }
    for (bits, count) in
        [(56, 5), (64, 4), (85, 3), (87, 3), (88, 4), (120, 3), (127, 2), (88, 0), (88, u32::MAX)]
    {
        assert!(
            matches!(Limbs::new(16, bits, count), Err(Error::Limbs { .. })),
            "{bits} x {count}"
        );
    }
}
