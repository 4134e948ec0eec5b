//! The eleven holes of the published prototype, each tried against this circuit.
//!
//! A foreign equation that does not hold shows as its quotient failing a range check.

use quorate_schemes::{
    Bn254Poseidon as S, Committee, Domain, Error, Member, Pop, Registration, Signers, Suite,
    bn254::{MessageWords, Svdw, domain_tag},
    curves::{
        bn256::{BN_X, Fq, Fq2, G1Affine, G2Affine},
        ff::Field,
        group::Curve as _,
    },
    poseidon, tree,
};

use super::{
    checker::{PUBLIC_INPUT, failures, failures_against, large},
    fixture::{Case, MESSAGE, committee, input, key, public_key, scalars, sign, signature},
};
use crate::{
    Bn254, CommitteeWitness, Fr, MerkleChip, Trace,
    chips::{g1, g2},
    curve::Point,
    field::Value,
    integer::signed_digits,
    pairing,
    trace::Strip,
};

const WRONG_PAIRING: &str = "pairing/product is one: range";
const OTHER_MESSAGE: [u8; 32] = *b"what the forger wishes they had.";

/// The secret of someone outside the committee.
fn attacker() -> Fr {
    scalars::<6>()[5]
}

/// An honest attestation, relabelled as being about another message.
fn relabelled() -> Case {
    let (mut case, words) = (Case::signed_by(&[0, 2, 3]), MessageWords::new(&OTHER_MESSAGE));
    case.witness.message = words;
    case.inputs[input::MESSAGE].copy_from_slice(&words.to_fields());
    case
}

/// Member 0 alone signs, but the attacker's key is in the seat and made the signature.
fn impersonation() -> Case {
    let mut case = Case::signed_by(&[0]);
    case.witness.committee.seats[0].0 = key(attacker());
    case.witness.signed.signature = sign(attacker(), &MESSAGE);
    case
}

fn hash_inputs(message: &[u8], index: u64) -> [Fr; 4] {
    let [high, low, _] = MessageWords::new(message).to_fields();
    [domain_tag(Domain::Message), high, low, Fr::from(index)]
}

fn state([a, b, c, d]: [Fr; 4]) -> [Fr; 5] {
    [Fr::ZERO, a, b, c, d]
}

#[test]
fn forgery_01_the_result_is_constrained_and_the_statement_is_public() {
    let mut case = Case::signed_by(&[0, 2, 3]);
    let honest = case.trace(|_| ());
    failures_against(&honest, &case.inputs).none();
    assert_eq!(honest.exposed.len(), case.inputs.len());
    for index in 0..case.inputs.len() {
        let mut inputs = case.inputs.clone();
        inputs[index] += Fr::ONE;
        failures_against(&honest, &inputs).only(&[PUBLIC_INPUT]);
    }
    case.witness.signed.signature = sign(attacker(), &MESSAGE);
    case.failures().only(&[WRONG_PAIRING]);
}

/// With the key for a generator, the hashed message is its own signature.
#[test]
fn forgery_02_the_generator_is_a_constant() {
    let mut case = Case::signed_by(&[0]);
    let hash = sign(Fr::ONE, &MESSAGE);
    let with_generator = |generator: G1Affine| {
        let mut t = large();
        let pair = (
            Point::load(&mut t, "key", g1(&key(case.secret))),
            Point::load(&mut t, "hash", g2(&hash)),
        );
        let generator = t.scope("generator", |t| Point::constant(t, g1(&-generator)));
        pairing::assert_product_is_one(&mut t, &[pair, (generator, pair.1)]);
        t
    };
    // The forger's cells satisfy the forger's constants, and not those of the verifying key.
    let (mut forged, keygen) = (with_generator(key(case.secret)), with_generator(key(attacker())));
    failures(&forged).none();
    forged.strips = keygen.strips;
    failures(&forged).only(&["generator: native"]);

    // The real circuit loads no witness for it: one would be range-checked.
    case.witness.signed.signature = hash;
    let real = case.trace(|_| ());
    let scopes = |strip| (0..real.strips[strip].block_ends.len()).map(move |block| (strip, block));
    let in_generator = |(strip, block)| real.probe.scope(strip, block).starts_with("generator");
    assert!(scopes(Strip::Arithmetic).any(in_generator) && !scopes(Strip::Range).any(in_generator));
    failures_against(&real, &case.inputs).only(&[WRONG_PAIRING]);
}

#[test]
fn forgery_03_the_hashed_point_is_tied_to_the_message() {
    let case = relabelled();
    case.failures().only(&[WRONG_PAIRING]);

    let lift_the_signed_hash = |t: &mut Trace| {
        t.probe.lie("lift/lifted", |index, lifted: &mut Value<Bn254, 1>| {
            *lifted =
                Value([Fq::from_raw(poseidon::hash(hash_inputs(&MESSAGE, index as u64)).into())]);
        });
    };
    case.failures_with(lift_the_signed_hash).only(&["hash to G2/lift: native"]);

    let hash_the_signed_message = |t: &mut Trace| {
        for index in 0..4 {
            t.probe.lie_once(
                "hash to G2/state",
                20 * index,
                state(hash_inputs(&MESSAGE, index as u64)),
            );
        }
    };
    case.failures_with(hash_the_signed_message).only(&["hash to G2: start"]);
}

#[test]
fn forgery_04_the_hashed_point_has_no_known_logarithm() {
    let mut case = relabelled();
    let [signed, wished] =
        [MESSAGE, OTHER_MESSAGE].map(|message| poseidon::hash(hash_inputs(&message, 0)));
    case.witness.signed.signature =
        (case.witness.signed.signature * (wished * signed.invert().unwrap())).to_affine();
    case.failures().only(&[WRONG_PAIRING]);

    // Nor can the prover put the prototype's point in place of the hash.
    let point = (G2Affine::generator() * wished).to_affine();
    case.witness.signed.signature = (point * case.secret).to_affine();
    let additions = signed_digits(BN_X.into()).iter().filter(|&&digit| digit != 0).count() + 3;
    let substitute = |t: &mut Trace| {
        for (part, value) in g2(&point).into_iter().enumerate() {
            t.probe.lie_once("clear cofactor/add/result", 2 * (additions - 1) + part, value);
        }
    };
    case.failures_with(substitute).only(&["clear cofactor/add: range"]);
}

#[test]
fn forgery_05_the_key_that_is_summed_is_the_key_that_is_hashed() {
    let honest_leaf = state(S::leaf_words(&key(scalars::<1>()[0]), 10));
    let hash_the_member = |t: &mut Trace| t.probe.lie_once("tree/state", 0, honest_leaf);
    impersonation().failures_with(hash_the_member).only(&["committee/tree: start"]);

    let mut case = Case::signed_by(&[0]);
    case.witness.signed.signature = sign(attacker(), &MESSAGE);
    let sum_the_attacker = |t: &mut Trace| {
        for (part, value) in g1(&key(attacker())).into_iter().enumerate() {
            t.probe.lie_once("remove offset/add/result", part, value);
        }
    };
    case.failures_with(sum_the_attacker).only(&["remove offset/add: range"]);
}

#[test]
fn forgery_06_a_member_counts_once() {
    let [member] = scalars();
    let mut case = Case::signed_by(&[0, 1, 2, 3, 4]);
    case.witness.signed.signature = sign(member * Fr::from(5), &MESSAGE);
    case.failures().only(&[WRONG_PAIRING]);
    case.witness.committee.seats[..5].fill((key(member), 10));
    case.failures().only(&[PUBLIC_INPUT]);

    // A bit of 31 reads as the bitmap of all five, and weighs more than they do.
    let mut case = Case::signed_by(&[0]);
    (case.inputs[input::BITMAP], case.inputs[input::SIGNED_WEIGHT]) = (Fr::from(31), Fr::from(310));
    case.failures_with(|t| t.probe.lie_once("signed", 0, Fr::from(31)))
        .includes("select/boolean: native");
}

#[test]
fn forgery_07_the_negated_key_does_not_match() {
    let mut case = Case::signed_by(&[0]);
    case.witness.committee.seats[0].0 = key(-case.secret);
    case.witness.signed.signature = sign(-case.secret, &MESSAGE);
    case.failures().only(&[PUBLIC_INPUT]);
}

#[test]
fn forgery_08_the_circuit_does_not_depend_on_who_signed() {
    let lone = Case::new(&[(Fr::ONE, 0)], &[0], 6, b"");
    for case in [Case::signed_by(&[0, 1, 2, 3, 4]), Case::signed_by(&[4]), lone] {
        case.assert_has_the_shape_of_the_keys();
    }
    // So positions are bound by constraints: member 4 cannot sign as member 3.
    let mut case = Case::signed_by(&[3]);
    case.witness.signed.signature = Case::signed_by(&[4]).witness.signed.signature;
    case.failures().only(&[WRONG_PAIRING]);
    case.witness.committee.seats.swap(3, 4);
    case.failures().only(&[PUBLIC_INPUT]);
}

#[test]
fn forgery_09_padding_and_depth_are_fixed() {
    let mut case = Case::signed_by(&[0]);
    case.witness.committee.seats[5] = (key(attacker()), 0);
    case.witness.signers = Signers::from_bytes(vec![0b10_0001]);
    case.witness.signed.signature = sign(case.secret + attacker(), &MESSAGE);
    case.inputs[input::BITMAP] = Fr::from(0b10_0001);
    case.failures().only(&[PUBLIC_INPUT]);

    // One seat whose words are four leaves: its hash is their parent.
    let seats = scalars::<4>().map(|secret| (secret, 0));
    let (committee, leaves) =
        (committee(&seats), seats.map(|(secret, _)| tree::leaf::<S>(&key(secret), 0)));
    let mut witness = CommitteeWitness::new(&committee, 4).unwrap();
    witness.seats = vec![(G1Affine::default(), 0)];
    let t = &mut large();
    t.probe.lie("key/piece", move |index, piece: &mut Fr| match index {
        0 => *piece = leaves[0],
        5 => *piece = leaves[1],
        4 => *piece = leaves[2],
        _ => (),
    });
    t.probe.lie_once("weight", 0, leaves[3]);
    let root = MerkleChip::open(t, &witness).root;
    t.expose(root);
    let failures = failures_against(t, &[committee.root().to_field()]);
    failures.only(&["committee/key: range", "committee/weight: range", PUBLIC_INPUT]);
}

#[test]
fn forgery_10_the_signature_is_in_the_subgroup_and_not_infinity() {
    let mut case = Case::signed_by(&[0, 2, 3]);
    let outside = Svdw::get().map(Fq2::ONE);
    // r times a point of the twist has no component in G2.
    let torsion = outside * -Fr::ONE + outside;
    case.witness.signed.signature = (torsion + case.witness.signed.signature).to_affine();
    case.failures().includes("lines/subgroup: range");

    case.witness.signed.signature = G2Affine::default();
    case.failures().includes("signature/on curve: range");

    // Nobody signs: the key sum is infinity, whose signature on anything is infinity.
    case.witness.signers = Signers::from_bytes(vec![0]);
    (case.inputs[input::BITMAP], case.inputs[input::SIGNED_WEIGHT]) = (Fr::ZERO, Fr::ZERO);
    case.failures().includes("remove offset/add/distinct: native");
}

/// A rogue key cannot be registered, so it is under no trusted root, and the circuit takes no key
/// that is not under the root.
#[test]
fn forgery_11_a_rogue_key_gets_no_seat() {
    let [victim] = scalars();
    let rogue = public_key(attacker() - victim);
    let member =
        Member::new(rogue, 1, Some(Pop::Pairing(signature(attacker(), &rogue.to_bytes()))));
    assert_eq!(Committee::new(Registration::Pop, vec![member]), Err(Error::WrongPop(0)));

    let mut case = Case::signed_by(&[0, 1]);
    case.witness.committee.seats[1].0 = rogue.point();
    case.witness.signed.signature = sign(attacker(), &MESSAGE);
    case.failures().only(&[PUBLIC_INPUT]);
}
