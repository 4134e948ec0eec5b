//! The suite `bn254-eigenlayer`: the SDK's own answers, its encodings, and its two keys.

#[path = "support/vectors.rs"]
mod vectors;

use num_bigint::BigUint;
use proptest::prelude::*;
use quorate_schemes::{
    Attestation, Bn254Eigenlayer as S, Bn254Poseidon, Committee, Domain, EncodingError, Error,
    KeyError, Member, Message, Pop, PublicKey, Registration, SecretKey, Signature, Suite, Variant,
    bn254::Svdw,
    curves::{
        bn256::{Fq2, Fr, G1Affine, G2Affine},
        ff::Field,
        group::Curve,
    },
};
use serde_json::Value;
use sha3::{Digest, Keccak256};

fn vector(name: &str) -> Option<Value> {
    let path = vectors::vector(&format!("eigenlayer/{name}.json"))?;
    Some(serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
}

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(&value.as_str().unwrap()[2..]).unwrap()
}

fn g1(secret: Fr) -> Vec<u8> {
    S::encode_key(&(G1Affine::generator() * secret).to_affine())
}

fn g2(secret: Fr) -> Vec<u8> {
    S::encode_paired_key(&(G2Affine::generator() * secret).to_affine())
}

fn key(in_g1: u64, in_g2: u64) -> PublicKey<S> {
    PublicKey::from_parts(&g1(in_g1.into()), Some(&g2(in_g2.into()))).unwrap()
}

/// gnark's rule, on integers: y is the larger if its leading non-zero part is above (p - 1) / 2.
fn compress(point: &[u8]) -> Vec<u8> {
    let p = "21888242871839275222246405745257275088696311157297823662689037894645226208583";
    let (x, y) = point.split_at(point.len() / 2);
    let leading = y.chunks(32).map(BigUint::from_bytes_be).find(|part| part.bits() > 0).unwrap();
    let mut x = x.to_vec();
    x[0] |= if leading > p.parse::<BigUint>().unwrap() / 2u8 { 0xc0 } else { 0x80 };
    x
}

#[test]
fn the_hash_is_the_sdks() {
    let Some(cases) = vector("hash_to_g1") else { return };
    assert!(cases.as_array().unwrap().len() > 7);
    for case in cases.as_array().unwrap() {
        let point =
            S::encode_signature(&S::hash_to_curve(Domain::Message, &bytes(&case["digest"])));
        for (name, coordinate) in ["x", "y"].into_iter().zip(point.chunks(32)) {
            assert_eq!(case["point"][name], BigUint::from_bytes_be(coordinate).to_string());
        }
    }
}

#[test]
fn the_sdks_shares_add_up_to_its_attestation_and_key_sums() {
    let files = ["committee", "signatures", "attestation", "expected"].map(vector);
    let [Some(committee), Some(signatures), Some(attestation), Some(expected)] = files else {
        return;
    };
    let member = |member: &Value| {
        let key =
            PublicKey::<S>::from_parts(&bytes(&member["key"]), Some(&bytes(&member["key_g2"])));
        Member::new(key.unwrap(), member["weight"].as_str().unwrap().parse().unwrap(), None)
    };
    let members = committee["members"].as_array().unwrap().iter().map(member).collect();
    let committee = Committee::new(Registration::External, members).unwrap();
    let share = |share: &Value| {
        let signature = Signature::from_bytes(&bytes(&share["signature"])).unwrap();
        (share["member"].as_u64().unwrap() as usize, signature)
    };
    let shares: Vec<_> = signatures["signatures"].as_array().unwrap().iter().map(share).collect();
    let message = Message::new(bytes(&signatures["message"])).unwrap();

    let collected = Attestation::collect(&committee, message, &shares).unwrap();
    assert_eq!(collected.dropped, []);
    let ours = collected.attestation.unwrap();
    assert_eq!(ours.signature.to_bytes(), bytes(&attestation["signature"]));
    assert_eq!(ours.signers.as_bytes(), bytes(&attestation["signers"]));
    let statement = ours.verify(&committee).unwrap();
    assert_eq!(expected["signed_weight"], statement.signed_weight.to_string());
    assert_eq!(expected["total_weight"], statement.total_weight.to_string());

    let sum = committee.signers_key(&ours.signers).unwrap();
    let [key, contract_order, sdk_order] =
        ["signers_key", "signers_key_g2", "signers_key_g2_sdk_order"].map(|f| bytes(&expected[f]));
    assert_eq!(PublicKey::from_parts(&key, Some(&sdk_order)), Ok(sum));
    assert_eq!(sum.to_parts(), (key, Some(contract_order)));
}

#[test]
fn gnarks_compressed_generators_are_read() {
    let generators = "8000000000000000000000000000000000000000000000000000000000000001\
                      998e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2\
                      1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed";
    assert_eq!(PublicKey::from_bytes(&hex::decode(generators).unwrap()), Ok(key(1, 1)));
}

#[test]
fn a_bad_part_of_a_key_is_named() {
    use {EncodingError as Fault, KeyError::*};
    let read =
        |key: &[u8], key_g2: &[u8]| PublicKey::<S>::from_parts(key, Some(key_g2)).unwrap_err();
    let (one, two) = (g1(Fr::ONE), g2(Fr::ONE));
    let flagged = |flags: u8, last: u8, length: usize| {
        [vec![flags], vec![0; length - 2], vec![last]].concat()
    };
    assert_eq!(read(&flagged(0x40, 0, 32), &two), Key(Fault::Infinity));
    assert_eq!(read(&flagged(0x40, 1, 32), &two), Key(Fault::Flags(32)));
    assert_eq!(read(&flagged(0, 1, 32), &two), Key(Fault::Flags(32)));
    assert_eq!(read(&flagged(0x80, 0, 32), &two), Key(Fault::NotOnCurve));
    assert_eq!(read(&[0xff; 32], &two), Key(Fault::NotCanonical));
    assert_eq!(read(&one, &flagged(0x40, 0, 64)), KeyG2(Fault::Infinity));
    assert_eq!(read(&one, &[0; 128]), KeyG2(Fault::Infinity));
    assert_eq!(read(&one, &[1; 128]), KeyG2(Fault::NotOnCurve));
    assert_eq!(read(&one, &one), KeyG2(Fault::Flags(64)));

    let outside = S::encode_paired_key(&Svdw::get().map(Fq2::ONE.double()));
    let swapped: Vec<u8> = outside.chunks(64).flat_map(|c| [&c[32..], &c[..32]].concat()).collect();
    for encoding in [compress(&outside), swapped, outside] {
        assert_eq!(read(&one, &encoding), KeyG2(Fault::NotInSubgroup));
    }
    assert_eq!(PublicKey::<S>::from_bytes(&one), Err(Fault::MissingPart("bn254-eigenlayer")));
    assert_eq!(
        PublicKey::<Bn254Poseidon>::from_parts(&one, Some(&two)),
        Err(KeyG2(Fault::UnwantedPart("bn254-poseidon")))
    );
}

#[test]
fn keys_that_differ_are_named_even_if_their_sums_agree() {
    let mut members: Vec<_> = (1..=70).map(|i| Member::new(key(i, i), 1, None)).collect();
    assert!(Committee::new(Registration::External, members.clone()).is_ok());
    (members[66].key, members[68].key) = (key(5, 6), key(6, 5));
    assert_eq!(Committee::new(Registration::External, members), Err(Error::KeysDiffer(66)));
}

#[test]
fn a_signature_verifies_only_under_both_parts_and_on_32_bytes() {
    let secret = SecretKey::<S>::from_bytes(&[[0; 31].as_slice(), &[6]].concat()).unwrap();
    let message = Message::from([7; 32]);
    let signature = secret.sign(&message).unwrap();
    assert!(key(6, 6).verifies(&message, &signature));
    assert!(!key(5, 6).verifies(&message, &signature) && !key(6, 5).verifies(&message, &signature));

    // The same number in 33 bytes.
    let padded = Message::new([[0].as_slice(), message.as_bytes()].concat()).unwrap();
    assert!(!key(6, 6).verifies(&padded, &signature));
    assert_eq!(secret.sign(&padded), Err(Error::NotADigest { suite: S::ID, found: 33 }));
}

#[test]
fn possession_is_proved_and_the_root_names_the_suite() {
    let bytes = |last: u8| [[0; 31].as_slice(), &[last]].concat();
    let member = |last| Member::registered(&SecretKey::<S>::from_bytes(&bytes(last)).unwrap(), 1);
    let ours = Committee::new(Registration::Pop, vec![member(2)]).unwrap();
    let stolen = Member::new(member(2).key, 1, member(3).pop);
    assert_eq!(Committee::new(Registration::Pop, vec![stolen]), Err(Error::WrongPop(0)));

    // What an operator signs when it is handed the bytes of a proof of possession as a payload.
    let payload = [b"quorate/bn254-eigenlayer/pop".as_slice(), &member(2).key.to_bytes()].concat();
    let digest = Message::new(Keccak256::digest(payload).to_vec()).unwrap();
    let lured = SecretKey::from_bytes(&bytes(2)).unwrap().sign(&digest).ok().map(Pop::Pairing);
    let lured = Member::new(member(2).key, 1, lured);
    assert_eq!(Committee::new(Registration::Pop, vec![lured]), Err(Error::WrongPop(0)));

    let other = Member::registered(&SecretKey::<Bn254Poseidon>::from_bytes(&bytes(2)).unwrap(), 1);
    assert_eq!(other.key.point(), member(2).key.point());
    assert_ne!(Committee::new(Registration::Pop, vec![other]).unwrap().root(), ours.root());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn every_form_of_a_key_reads_the_same(secret in 1u64..) {
        let (whole, in_g1, in_g2) = (key(secret, secret), g1(secret.into()), g2(secret.into()));
        prop_assert_eq!(PublicKey::from_bytes(&whole.to_bytes()), Ok(whole));
        prop_assert_eq!(PublicKey::from_bytes(&[compress(&in_g1), compress(&in_g2)].concat()), Ok(whole));
        prop_assert_eq!(PublicKey::from_parts(&in_g1, Some(&compress(&in_g2))), Ok(whole));
    }

    #[test]
    fn any_compressed_point_is_refused_or_compresses_to_itself(bytes: [u8; 32]) {
        if let Ok(signature) = Signature::<S>::from_bytes(&bytes) {
            prop_assert_eq!(compress(&signature.to_bytes()), bytes);
        }
    }
}
