//! Real proofs of the other suites, and with the pairing in the verifier.

use std::{fs, path::Path};

use quorate::schemes::{
    Bls12381Ethereum, Bn254Eigenlayer, Bn254Poseidon, Message, SecretKey, Suite, Variant,
    bn254::Svdw,
    curves::{bn256::Fq2, ff::Field},
};
use serde_json::{Value, json};

use crate::{
    evm::gas,
    harness::{PROVE, Run, SHARED, edit_json, quorate, read_json, scratch},
    outside_groups,
    vectors::vector,
};

/// Proves the attestation in `folder` into `new.json`, and returns the verifying key's fingerprint.
/// Tests pin that: a change to it needs a new `QuorumChip::REVISION`.
fn prove(folder: &Path, options: &str) -> Value {
    let setup = quorate(folder, &format!("setup {options} --insecure-srs --keys keys")).succeeds();
    quorate(folder, PROVE).succeeds();
    setup["verifying_key"].clone()
}

/// Verifies an edited `new.json` against the root and message that it then claims.
fn verify(folder: &Path, edits: &[(&str, Value)]) -> Run {
    let mut proof = read_json(folder.join("new.json"));
    edits.iter().for_each(|(field, value)| proof[field] = value.clone());
    fs::write(folder.join("edited.json"), proof.to_string()).unwrap();
    let [root, message] = ["root", "message"].map(|field| proof[field].as_str().unwrap());
    quorate(folder, &format!("verify --keys keys edited.json --root {root} --message {message}"))
}

fn hex(bytes: impl AsRef<[u8]>) -> Value {
    hex::encode(bytes).into()
}

/// What holds in every suite with the pairing in the verifier.
fn points_are_checked<S: Suite>(folder: &Path) {
    let proof = read_json(folder.join("new.json"));
    let bytes = |field: &str| hex::decode(&proof[field].as_str().unwrap()[2..]).unwrap();
    verify(folder, &[]).succeeds();

    let forger = SecretKey::<S>::generate();
    let signature = forger.sign(&Message::new(bytes("message")).unwrap()).unwrap();
    let (signature, (key, key_g2)) = (hex(signature.to_bytes()), forger.public_key().to_parts());
    let own = [
        ("signature", signature),
        ("signers_key_g2", key_g2.map_or(Value::Null, hex)),
        ("signers_key", hex(key)),
    ];
    verify(folder, &own[..1]).fails(1, "the proof's signature does not verify");
    verify(folder, &own[..2]).fails(1, "the proof's signature does not verify");
    verify(folder, &own).fails(1, "the proof does not verify");

    for field in ["signature", "signers_key"] {
        let length = bytes(field).len();
        let point = |first: u8, last: u8| {
            [(field, hex([&[first][..], &vec![0; length - 2], &[last]].concat()))]
        };
        let (finite, infinite) = if S::ID == Bls12381Ethereum::ID { (0x80, 0xc0) } else { (0, 0) };
        verify(folder, &point(infinite, 0)).fails(1, &format!("{field}: the point at"));
        verify(folder, &point(finite, 1)).fails(1, "not on the curve");
        verify(folder, &point(finite | 0x3f, 0)).fails(1, "not below");
        verify(folder, &[(field, hex([bytes(field), vec![0]].concat()))]).fails(2, "expected");
    }
    verify(folder, &own.map(|(field, _)| (field, Value::Null))).fails(2, "signature: missing");
    verify(folder, &[("message", hex([0x11; 32]))]).fails(1, "the proof does not verify");
    verify(folder, &[("signed_weight", proof["total_weight"].clone())]).fails(1, "does not verify");
}

fn outside_g2() -> Value {
    hex(Bn254Poseidon::encode_signature(&Svdw::get().map(Fq2::ONE.double())))
}

#[test]
fn the_sdks_operators_go_from_shares_to_an_accepted_transaction() {
    let Some(source) = vector("eigenlayer") else { return };
    let scratch = scratch();
    let folder = scratch.path();
    for name in ["committee.json", "signatures.json"] {
        fs::write(folder.join(name), fs::read(source.join(name)).unwrap()).unwrap();
    }
    let expected = read_json(source.join("expected.json"));
    quorate(folder, "aggregate committee.json signatures.json --out attestation.json").succeeds();
    assert_eq!(
        read_json(folder.join("attestation.json")),
        read_json(source.join("attestation.json"))
    );

    prove(folder, "--suite bn254-eigenlayer --capacity 64 --pairing verifier");
    let (verdict, proof) = (verify(folder, &[]).succeeds(), read_json(folder.join("new.json")));
    ["signed_weight", "total_weight"].iter().for_each(|f| assert_eq!(verdict[f], expected[f]));
    ["signers_key", "signers_key_g2"].iter().for_each(|f| assert_eq!(proof[f], expected[f]));
    verify(folder, &[("signers_key_g2", expected["signers_key_g2_sdk_order"].clone())])
        .fails(1, "not in its canonical encoding");
    gas(folder, "keys new.json");

    let key = prove(folder, "--suite bn254-eigenlayer --capacity 64");
    gas(folder, "keys new.json");
    assert_eq!(verify(folder, &[]).succeeds()["signed_weight"], expected["signed_weight"]);
    verify(folder, &[("message", hex([0x11; 32]))]).fails(1, "the proof does not verify");
    assert_eq!(key, "0x3b501c44025e667bc0f0e8a669774d961f9d067d62e83db6469a4bd0a1352b74");
}

#[test]
fn the_verifier_pairs_in_bn254_eigenlayer() {
    let scratch = scratch();
    let folder = scratch.path();
    // x = 0 is not on the curve, so this message has the same point as the next.
    let message = "00".repeat(32);
    let options = "--suite bn254-eigenlayer --members 6 --signers 5 --out .";
    quorate(folder, &format!("gen {options} --message {message}")).succeeds();
    fs::write(folder.join("config.json"), r#"{"suite": "bn254-eigenlayer"}"#).unwrap();
    let key = prove(folder, "--config config.json --capacity 8 --pairing verifier");
    points_are_checked::<Bn254Eigenlayer>(folder);
    verify(folder, &[("message", json!(format!("{}1", &message[1..])))])
        .fails(1, "the proof does not verify");
    verify(folder, &[("message", json!("0x00"))]).fails(2, "a digest of 32 bytes, not 1");
    verify(folder, &[("signers_key_g2", outside_g2())])
        .fails(1, "signers_key_g2: the point is out");
    verify(folder, &[("signers_key_g2", Value::Null)]).fails(2, "signers_key_g2: missing");
    verify(folder, &[("suite", json!("bn254-poseidon"))])
        .fails(2, "suite: bn254-poseidon does not");

    // Without this field the key would ask for no signature at all.
    edit_json(folder.join("keys/verifying-key.json"), |key| key["pairing"] = json!("circuit"));
    verify(folder, &[]).fails(2, "verifying-key.json: it is corrupt");
    assert_eq!(key, "0xb089e9a7e87b971cd5f96b74f2ba9e3f35d9461b20de6b94fcda354447334c3b");
}

#[test]
fn the_verifier_pairs_in_bn254_poseidon() {
    let scratch = scratch();
    let folder = scratch.path();
    quorate(folder, "gen --members 6 --signers 5 --message abcdef --out .").succeeds();
    let key = prove(folder, "--capacity 8 --pairing verifier");
    points_are_checked::<Bn254Poseidon>(folder);
    gas(folder, "keys new.json");
    verify(folder, &[("signature", outside_g2())]).fails(1, "signature: the point is outside");
    assert_eq!(key, "0x5be7d7fdcf0e2868017abb44fc24b78276ab1f31307b022cadddb5216a92f4e7");
}

#[test]
fn the_verifier_pairs_in_bls12_381_ethereum() {
    let scratch = scratch();
    let folder = scratch.path();
    let suite = "--suite bls12-381-ethereum";
    quorate(folder, &format!("gen {suite} --members 6 --signers 5 --out .")).succeeds();
    quorate(folder, "aggregate committee.json signatures.json --out attestation.json").succeeds();
    let key = prove(folder, &format!("{suite} --capacity 8 --pairing verifier"));
    points_are_checked::<Bls12381Ethereum>(folder);
    gas(folder, "keys new.json");
    verify(folder, &[("signature", hex(outside_groups::outside_g2().to_compressed()))])
        .fails(1, "signature: the point is outside");
    verify(folder, &[("signers_key", hex(outside_groups::outside_g1().to_compressed()))])
        .fails(1, "signers_key: the point is outside");
    assert_eq!(key, "0xb84a96aef6bfc9a360ba098cd918af88d666e1ab24978377e3084756bb372983");
}

#[test]
fn keys_take_only_their_own_suite_and_pairing() {
    let folder = SHARED.small_files();
    let path = |name| folder.path().join(name);
    let signature = read_json(path("attestation.json"))["signature"].clone();
    edit_json(path("proof.json"), |proof| {
        (proof["signature"], proof["signers_key"]) = (signature, json!("0x01"));
    });
    SHARED.verify(folder.path()).fails(2, "these keys check it in the circuit");

    quorate(folder.path(), "gen --suite bn254-eigenlayer --members 2 --signers 2 --out .")
        .succeeds();
    quorate(folder.path(), PROVE).fails(2, "committee.json: suite: bn254-eigenlayer does not go");
    edit_json(path("committee.json"), |file| {
        file["members"][1]["key_g2"] = file["members"][0]["key_g2"].clone();
    });
    quorate(folder.path(), "commit committee.json").fails(1, "member 1: key_g2: not the same key");
}
