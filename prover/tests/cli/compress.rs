//! `quorate compress`

use std::fs;

use serde_json::json;

use crate::{
    evm::gas,
    harness::{PROVE, SHARED, edit_json, quorate, scratch},
    vectors::vector,
};

#[test]
fn a_compressible_proof_verifies_natively_but_is_kept_from_the_evm() {
    let scratch = scratch();
    let run = |line: &str| quorate(scratch.path(), line);
    let data = run("gen --suite bn254-eigenlayer --members 4 --signers 3 --out .").succeeds();
    run(
        "setup --suite bn254-eigenlayer --pairing verifier --capacity 4 --insecure-srs --keys keys",
    )
    .succeeds();
    run(&format!("{PROVE} --compressible")).succeeds();
    let [root, message] = ["root", "message"].map(|field| data[field].as_str().unwrap());
    let verify = format!("verify --keys keys new.json --root {root} --message {message}");
    run(&verify).succeeds();
    run("evm calldata --keys keys new.json").fails(2, "made with --compressible");
    run("compress prove --keys keys new.json --out out.json").fails(2, "not from `compress setup`");

    let set =
        |value| edit_json(scratch.path().join("new.json"), |proof| proof["transcript"] = value);
    set(json!("keccak"));
    run(&verify).fails(2, "these keys give proofs of");
    set(json!("sha"));
    run(&verify).fails(2, "transcript: neither keccak nor poseidon");
}

#[test]
fn a_compression_that_cannot_work_is_refused_at_once() {
    let folder = SHARED.small_files();
    let setup =
        |rest: &str| quorate(folder.path(), &format!("compress setup --inner-keys keys {rest}"));
    setup("--keys keys --insecure-srs").fails(2, "--keys would overwrite this input");
    setup("--keys new --insecure-srs --proofs 0").fails(2, "proofs: 0 is not from 1 to 64");
    setup("--keys new --insecure-srs --degree 3").fails(2, "degree: 3 is not from 16 to 26");
    let Some(hermez) = vector("trusted-setup/powersOfTau28_hez_final_08.ptau") else { return };
    fs::write(folder.path().join("hermez.ptau"), fs::read(hermez).unwrap()).unwrap();
    setup("--keys new --srs hermez.ptau").fails(2, "has another tau than that of the inner keys");
}

#[test]
#[ignore = "takes ten minutes and 9 GB"]
fn a_compressed_proof_at_capacity_1024_is_within_its_gas_limit() {
    at_full_size("circuit");
}

#[test]
#[ignore = "takes eleven minutes and 13 GB"]
fn so_is_one_that_leaves_the_pairing_to_the_verifier() {
    at_full_size("verifier");
}

fn at_full_size(pairing: &str) {
    let scratch = scratch();
    let folder = scratch.path();
    let run = |line: &str| quorate(folder, line);
    let data = run("gen --suite bn254-eigenlayer --members 1024 --signers 700 --seed 1 --out .")
        .succeeds();
    run(&format!("setup --suite bn254-eigenlayer --pairing {pairing} --capacity 1024 --insecure-srs --keys keys")).succeeds();
    run(&format!("{PROVE} --compressible")).succeeds();
    println!("{}", run("compress setup --inner-keys keys --insecure-srs --keys outer").succeeds());
    println!("{}", run("compress prove --keys outer new.json --out small.json").succeeds());

    let [root, message] = ["root", "message"].map(|field| data[field].as_str().unwrap());
    let verify =
        |files: &str| run(&format!("verify --keys {files} --root {root} --message {message}"));
    assert_eq!(verify("outer small.json").succeeds()["signed_weight"], data["signed_weight"]);
    verify("keys small.json").fails(2, "it is compressed");
    verify("outer new.json").fails(2, "it is not compressed");
    let gas = gas(folder, "outer small.json");
    println!("gas: {gas}");

    edit_json(folder.join("small.json"), |proof| {
        proof["statements"][0]["signed_weight"] = data["total_weight"].clone()
    });
    verify("outer small.json").fails(1, "does not verify");
    run("evm verify --keys outer small.json").fails(1, "InvalidProof");
    edit_json(folder.join("outer/verifying-key.json"), |key| key["proofs"] = json!(2));
    verify("outer small.json").fails(2, "it is corrupt");
    assert!(gas <= 550_000);
}
