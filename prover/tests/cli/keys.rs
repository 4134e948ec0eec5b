//! `setup`, and keys that are damaged or do not belong together.

use std::{fs, process::Command};

use serde_json::{Value, json};
use sha3::{Digest, Keccak256};

use crate::{
    harness::{BINARY, PROVE, Run, SHARED, edit_json, quorate, scratch},
    vectors::vector,
};

/// It covers the gates, every fixed cell and every copy constraint. A change to it needs a new
/// `QuorumChip::REVISION`.
#[test]
fn the_verifying_key_is_pinned() {
    assert_eq!(
        SHARED.setup.succeeds()["verifying_key"],
        "0x5a7a6627063dd7dec21439bc837563c7a9817d55163934fb323bb39ab86c5fe9"
    );
}

/// Edits a key, and gives it the fingerprint that docs/formats.md says it then has.
fn reissue(key: &mut Value, edit: impl FnOnce(&mut Value)) {
    edit(key);
    key.as_object_mut().unwrap().shift_remove("fingerprint");
    key["fingerprint"] = hex::encode(Keccak256::digest(key.to_string())).into();
}

#[test]
fn every_command_warns_of_insecure_keys_by_their_tau() {
    let folder = SHARED.small_files();
    let path = folder.path().join("keys/verifying-key.json");
    edit_json(&path, |key| (key["ceremony"], key["insecure"]) = (json!("hermez"), json!(false)));
    let verify = SHARED.verify(folder.path());
    assert_eq!(verify.succeeds()["ceremony"], "insecure");
    for run in [&SHARED.setup, &SHARED.prove, &verify] {
        assert!(run.stderr.contains("warning: INSECURE"), "{}", run.stderr);
    }

    // Any other tau silences that warning, and no proof verifies under it.
    let folder = SHARED.small_files();
    let signature =
        crate::harness::read_json(folder.path().join("attestation.json"))["signature"].clone();
    edit_json(folder.path().join("keys/verifying-key.json"), |key| {
        reissue(key, |key| key["tau_g2"] = signature)
    });
    let verify = SHARED.verify(folder.path());
    verify.fails(2, "setup: the proof names");
    assert!(verify.stderr.contains("unknown ceremony") && !verify.stderr.contains("INSECURE"));
}

#[test]
fn setup_never_falls_back_and_leaves_no_keys_when_it_fails() {
    let folder = scratch();
    let setup = |options: &str| quorate(folder.path(), &format!("setup --keys keys {options}"));
    fs::write(folder.path().join("noise"), "not a setup").unwrap();
    fs::write(folder.path().join("limbs.json"), r#"{"limb_bits": 88, "num_limbs": 3}"#).unwrap();
    setup("--capacity 4").fails(2, "--srs");
    setup("--capacity 4 --srs noise --insecure-srs").fails(2, "cannot be used with");
    setup("--capacity 4 --srs absent.ptau").fails(2, "absent.ptau");
    setup("--capacity 4 --srs noise").fails(2, "noise: neither a snarkjs .ptau nor");
    setup("--capacity 0 --insecure-srs").fails(2, "capacity: 0 is outside");
    setup("--capacity 1048577 --insecure-srs").fails(2, "capacity: 1048577 is outside");
    setup("--capacity 4 --insecure-srs --config limbs.json")
        .fails(2, "3 limbs of 88 bits are refused");
    if let Some(files) = vector("trusted-setup") {
        for (name, cause) in [
            ("NOT-hermez_misnamed_final_10.ptau", "--trust-srs"),
            ("hermez-raw-11", "needs a setup of degree 16"),
        ] {
            fs::copy(files.join(name), folder.path().join(name)).unwrap();
            setup(&format!("--capacity 4 --srs {name}")).fails(2, cause);
        }
    }
    assert_eq!(fs::read_dir(folder.path().join("keys")).map_or(0, Iterator::count), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_too_big_for_memory_is_refused() {
    let folder = SHARED.small_files();
    let limited = |kilobytes: u32, line: &str| {
        let script = format!("ulimit -v {kilobytes} && exec \"$0\" {line}");
        Run::of(
            Command::new("sh")
                .current_dir(&folder)
                .env("RAYON_NUM_THREADS", "2")
                .args(["-c", &script, BINARY]),
        )
    };
    limited(2_000_000, "setup --capacity 1048576 --insecure-srs --keys big")
        .fails(2, "GB of memory");
    limited(400_000, PROVE).fails(2, "proving needs about");
}

#[test]
fn a_damaged_proving_key_is_refused() {
    let (folder, honest) = (SHARED.small_files(), SHARED.proving_key());
    quorate(folder.path(), PROVE).fails(2, "proving.key");
    let prove_with = |bytes: &[u8]| {
        fs::write(folder.path().join("keys/proving.key"), bytes).unwrap();
        quorate(folder.path(), PROVE)
    };
    for length in [0, 30, 1000, honest.len() - 1] {
        prove_with(&honest[..length]).fails(2, "proving.key: it is truncated");
    }
    let flips = [
        (0, "not a Quorate proving key"),
        (30, "does not belong"),
        (56, "corrupt"),
        (1000, "corrupt"),
    ];
    for (place, cause) in
        flips.into_iter().chain([(honest.len() / 2, "corrupt"), (honest.len() - 1, "corrupt")])
    {
        let mut bytes = honest.clone();
        bytes[place] ^= 1;
        prove_with(&bytes).fails(2, cause);
    }
    assert!(!folder.path().join("new.json").exists());
}

#[test]
fn a_damaged_verifying_key_is_refused() {
    let verify_with = |edit: &dyn Fn(&mut Value)| {
        let folder = SHARED.small_files();
        edit_json(folder.path().join("keys/verifying-key.json"), edit);
        SHARED.verify(folder.path())
    };
    let swap = |key: &mut Value| key["fixed_commitments"].as_array_mut().unwrap().swap(0, 1);
    verify_with(&|key| reissue(key, |_| ())).succeeds();
    verify_with(&|key| key["capacity"] = json!(17)).fails(2, "verifying-key.json: it is corrupt");
    verify_with(&|key| key["degree"] = json!(26)).fails(2, "it is corrupt");
    verify_with(&swap).fails(2, "it is corrupt");
    verify_with(&|key| key["fixed_commitments"][3] = json!("01".repeat(64)))
        .fails(2, "fixed_commitments 3: the point is not on");
    verify_with(&|key| key["circuit_revision"] = json!(0))
        .fails(2, "circuit_revision: this build has revision");
    verify_with(&|key| reissue(key, swap)).fails(2, "other gates");
    verify_with(&|key| reissue(key, |key| key["lanes"]["range"] = json!(0)))
        .fails(2, "other gates");
    verify_with(&|key| reissue(key, |key| key["capacity"] = json!(17)))
        .fails(2, "verifying_key: the proof names");
}
