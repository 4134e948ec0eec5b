//! `gen`, `import` and `commit`, and the paths that start from them.

use std::{fs, process::Command};

use crate::{
    harness::{BINARY, Run, edit_json, quorate, read_json, scratch},
    vectors::vector,
};

#[test]
fn a_seed_repeats_a_dataset_and_no_seed_never_does() {
    let folder = scratch();
    let generate = |options: &str| {
        let report =
            quorate(folder.path(), &format!("gen --members 9 --out a/b {options}")).succeeds();
        (report["root"].clone(), fs::read(folder.path().join("a/b/attestation.json")).unwrap())
    };
    assert_eq!(generate("--signers 4 --seed x"), generate("--signers 4 --seed x"));
    assert_eq!(
        generate("--signers 4 --seed x").0,
        generate("--signers 9 --seed x --registration external").0
    );
    assert_ne!(generate("--signers 4 --seed x").0, generate("--signers 4 --seed y").0);
    assert_ne!(generate("--signers 4").0, generate("--signers 4").0);

    let committee = read_json(folder.path().join("a/b/committee.json"));
    let fields: Vec<_> = committee["members"][8].as_object().unwrap().keys().collect();
    assert_eq!(fields, ["key", "weight", "pop"]);
}

#[test]
fn impossible_datasets_are_refused_and_write_nothing() {
    let folder = scratch();
    for (options, cause) in [
        ("--members 0 --signers 0", "1 to 1048576 members"),
        ("--members 1048577 --signers 1", "1 to 1048576 members"),
        ("--members 4 --signers 5", "1 to 4 of these members"),
        ("--members 4 --signers 0", "1 to 4 of these members"),
        ("--members 4 --signers 1 --suite secp256k1", "bn254-poseidon"),
        ("--members 4 --signers 1 --suite bn254-eigenlayer --message ab", "32 bytes, not 1"),
        ("--members 4 --signers 1 --message hello", "not a hex digit"),
    ] {
        quorate(folder.path(), &format!("gen {options} --out out")).fails(2, cause);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn commit_prints_the_root_and_names_a_member_without_possession() {
    let folder = scratch();
    let generated = quorate(folder.path(), "gen --members 4 --signers 3 --out .").succeeds();
    let committed = quorate(folder.path(), "commit committee.json").succeeds();
    assert_eq!(
        [&committed["root"], &committed["total_weight"]],
        [&generated["root"], &generated["total_weight"]]
    );
    let plain =
        Run::of(Command::new(BINARY).current_dir(&folder).args(["commit", "committee.json"]));
    assert_eq!(
        plain.stdout.lines().next().unwrap().split_whitespace().collect::<Vec<_>>(),
        ["root", committed["root"].as_str().unwrap()]
    );

    edit_json(folder.path().join("committee.json"), |file| {
        file["members"][2]["pop"] = file["members"][1]["pop"].clone()
    });
    let refused = quorate(folder.path(), "commit committee.json");
    refused.fails(1, "committee.json: member 2: pop:");
    assert!(refused.json()["error"].as_str().unwrap().contains("member 2"));
    quorate(folder.path(), "commit absent.json").fails(2, "absent.json");
}

#[test]
fn the_demo_proves_and_refuses_a_relabelled_proof() {
    let demo = quorate(scratch().path(), "demo");
    let report = demo.succeeds();
    assert!(report["valid"] == true && report["valid_for_another_message"] == false);
    assert!(demo.stderr.contains("INSECURE"));
}

#[test]
fn the_prototypes_512_of_1024_are_imported_proved_and_verified() {
    let Some(source) = vector("prototype/merkle_tree_from_g1_1024.json") else { return };
    let folder = scratch();
    let run = |line: &str| quorate(folder.path(), line);
    fs::copy(&source, folder.path().join("source.json")).unwrap();
    let imported = run("import prototype source.json --signers 512 --out .").succeeds();
    let (root, message) =
        (imported["root"].as_str().unwrap(), read_json(source)["message"].clone());
    assert_eq!(
        read_json(folder.path().join("attestation.json"))["signers"],
        format!("0x{}{}", "ff".repeat(64), "00".repeat(64))
    );

    let setup = run("setup --capacity 1024 --insecure-srs --keys keys").succeeds();
    assert_eq!(
        setup["verifying_key"],
        "0x71f70c99877d3648d90753f25f1e7289b88a1d652d70fac84fd340a2609014fa"
    );
    run("prove --keys keys committee.json attestation.json --out proof.json").succeeds();
    let verify = format!(
        "verify --keys keys proof.json --root {root} --message {}",
        message.as_str().unwrap()
    );
    let verdict = run(&format!("{verify} --threshold 1/2")).succeeds();
    assert!(
        verdict["valid"] == true
            && verdict["signed_weight"] == "512"
            && verdict["total_weight"] == "1024"
    );
    run(&verify).fails(1, "512 of 1024, does not meet the threshold of 2/3");
}
