//! The suite `bls12-381-ethereum`, against Ethereum's and the IETF's vectors.

#[path = "support/outside_groups.rs"]
mod outside_groups;
#[path = "support/vectors.rs"]
mod vectors;

use std::{fs, path::Path};

use num_bigint::BigUint;
use outside_groups::{outside_g1, outside_g2};
use quorate_schemes::{
    Attestation, Bls12381Ethereum as S, Committee, EncodingError, Error, Member, Message, Pop,
    PublicKey, Registration, SecretKey, Signature, Signers, Suite, Variant,
    bls12_381::{g1_coordinates, g2_coordinates},
    blstrs::{G1Affine, G1Projective, G2Projective},
    curves::{
        bls12_381::Fq,
        bn256::Fr,
        ff::PrimeField,
        group::{Group, prime::PrimeCurveAffine},
    },
};
use serde_json::Value;
use vectors::vector;

fn read(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn cases(folder: &Path, kind: &str) -> Vec<Value> {
    fs::read_dir(folder.join(kind)).unwrap().map(|file| read(file.unwrap().path())).collect()
}

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(&value.as_str().unwrap()[2..]).unwrap()
}

fn integer<F: PrimeField>(element: &F) -> BigUint {
    BigUint::from_bytes_le(element.to_repr().as_ref())
}

#[test]
fn ethereums_vectors_pass() {
    let Some(folder) = vector("ethereum-bls") else { return };
    let [single, several, sums] =
        ["verify", "fast_aggregate_verify", "aggregate"].map(|kind| cases(&folder, kind));
    assert_eq!([single.len(), several.len(), sums.len()], [19, 6, 5]);

    for case in single.iter().chain(&several) {
        let input = &case["input"];
        let keys = input["pubkeys"].as_array().cloned().unwrap_or(vec![input["pubkey"].clone()]);
        let member = |key| Member::new(PublicKey::from_bytes(&bytes(key)).unwrap(), 1, None);
        let committee =
            Committee::<S>::new(Registration::External, keys.iter().map(member).collect()).unwrap();
        let attestation = Attestation::new(
            Message::new(bytes(&input["message"])).unwrap(),
            Signers::from_indices(keys.len(), 0..keys.len()).unwrap(),
            Signature::from_bytes(&bytes(&input["signature"])).unwrap(),
        );
        assert_eq!(attestation.verify(&committee).is_ok(), case["output"], "{case}");
    }
    for case in sums {
        let points = case["input"].as_array().unwrap().iter();
        let sum = points.fold(G2Projective::identity(), |sum, point| {
            sum + S::decode_signature(&bytes(point)).unwrap()
        });
        assert_eq!(S::encode_signature(&sum.into()), bytes(&case["output"]));
    }
}

/// The tests of the contract's own hash have the vectors of expand_message_xmd too.
#[test]
fn the_hashes_to_both_groups_are_those_of_rfc_9380() {
    let Some(folder) = vector("rfc9380") else { return };
    type Hash = fn(&[u8], &[u8]) -> Vec<Fq>;
    let to_g1: Hash =
        |text, tag| g1_coordinates(&G1Projective::hash_to_curve(text, tag, &[]).into()).into();
    let to_g2: Hash =
        |text, tag| g2_coordinates(&G2Projective::hash_to_curve(text, tag, &[]).into()).concat();
    for (group, hash) in [("G1", to_g1), ("G2", to_g2)] {
        let file = read(folder.join(format!("BLS12381{group}_XMD_SHA-256_SSWU_RO_.json")));
        let cases = file["vectors"].as_array().unwrap();
        assert_eq!(cases.len(), 5);
        for case in cases {
            let [text, tag] = [&case["msg"], &file["dst"]].map(|v| v.as_str().unwrap().as_bytes());
            let parts =
                ["x", "y"].into_iter().flat_map(|z| case["P"][z].as_str().unwrap().split(','));
            let expected = parts.map(|part| BigUint::from_bytes_be(&bytes(&part.into())));
            assert!(hash(text, tag).iter().map(integer).eq(expected));
        }
    }
}

#[test]
fn each_fault_of_a_point_is_named() {
    let (key, signature) = (PublicKey::<S>::from_bytes, Signature::<S>::from_bytes);
    assert_eq!(key(&outside_g1().to_compressed()), Err(EncodingError::NotInSubgroup));
    assert_eq!(signature(&outside_g2().to_compressed()), Err(EncodingError::NotInSubgroup));
    let point =
        |length: usize, first: u8, last: u8| [&[first][..], &vec![0; length - 2], &[last]].concat();
    assert_eq!(key(&point(48, 0x80, 0)), Err(EncodingError::NotInSubgroup));
    for (first, last, fault) in [
        (0xc0, 0, EncodingError::Infinity),
        (0xc0, 1, EncodingError::NotCompressed),
        (0xe0, 0, EncodingError::NotCompressed),
        (0x00, 0, EncodingError::NotCompressed),
        (0x9f, 0, EncodingError::NotCanonical),
        (0x80, 1, EncodingError::NotOnCurve),
    ] {
        assert_eq!(key(&point(48, first, last)), Err(fault.clone()));
        assert_eq!(signature(&point(96, first, last)), Err(fault));
    }
    let uncompressed = G1Affine::generator().to_uncompressed();
    assert_eq!(key(&uncompressed), Err(EncodingError::Length { expected: 48, found: 96 }));
}

#[test]
fn possession_has_its_own_domain() {
    let secret = SecretKey::<S>::generate();
    let mut member = Member::registered(&secret, 1);
    assert!(Committee::new(Registration::Pop, vec![member]).is_ok());
    member.pop = secret.sign(&Message::new(member.key.to_bytes()).unwrap()).ok().map(Pop::Pairing);
    assert_eq!(Committee::new(Registration::Pop, vec![member]), Err(Error::WrongPop(0)));
}

/// The formula of docs/statement.md.
#[test]
fn a_leaf_holds_the_whole_key_and_the_weight() {
    let key = SecretKey::<S>::generate().public_key().point();
    let [x, y] = g1_coordinates(&key).each_ref().map(integer);
    let bits = |z: &BigUint, from: u32, to: u32| (z % (BigUint::from(1u8) << to)) >> from;
    let expected = [
        bits(&x, 0, 224),
        bits(&y, 0, 224),
        bits(&x, 224, 336) + (bits(&y, 224, 336) << 120),
        u128::MAX + ((x >> 336) << 128) + ((y >> 336) << 176),
    ];
    assert_eq!(S::leaf_words(&key, u128::MAX).each_ref().map(integer), expected);
    assert_eq!(S::leaf_words(&G1Affine::identity(), 0), [Fr::zero(); 4]);
}
