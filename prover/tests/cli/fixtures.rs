//! Files of format version 1. Users hold their like, so every later build must read and verify them:
//! never regenerate these, only add to them.

use std::{fs, path::Path};

use sha2::{Digest, Sha256};

use crate::harness::{PROVE, quorate, read_json, scratch};

#[test]
fn stored_files_of_version_1_still_verify() {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    let folders = Vec::from_iter(fs::read_dir(all).unwrap().map(|entry| entry.unwrap().path()));
    assert!(folders.len() >= 6);
    for stored in folders {
        let copy = scratch();
        let folder = copy.path();
        for entry in fs::read_dir(stored).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
        }
        let run = |line: String| quorate(folder, &line).succeeds();
        let proof = read_json(folder.join("proof.json"));
        let [root, message] = ["root", "message"].map(|field| proof[field].as_str().unwrap());

        assert_eq!(run("commit committee.json".into())["root"], root);
        run(format!("verify --keys . proof.json --root {root} --message {message}"));
        let other =
            format!("verify --keys . proof.json --root {root} --message {}", "07".repeat(32));
        quorate(folder, &other).fails(1, "another message");

        // The stored key and shares still sign, and add up to the stored attestation.
        run(format!("sign --key whole.key committee.json --message {message} --out 0.json"));
        run(format!("sign --key share.key committee.json --message {message} --out part.json"));
        run("combine committee.json part.json partial.json --out 1.json".into());
        run("aggregate committee.json 0.json 1.json --out sum.json".into());
        assert_eq!(read_json(folder.join("sum.json")), read_json(folder.join("attestation.json")));

        // A batch skips a job once it has read its attestation and found the proof to be of it.
        let job = r#"{"committee": "committee.json", "attestation": "attestation.json", "out": "proof.json"}"#;
        fs::write(folder.join("jobs"), job).unwrap();
        assert_eq!(run("batch --keys . jobs --dry-run".into())["skipped"], 1);
    }
}

#[test]
fn stored_compressed_proofs_of_version_1_still_verify() {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1-compressed");
    for name in ["bn254-eigenlayer-circuit", "bn254-eigenlayer-verifier"] {
        let folder = all.join(name);
        let statement = &read_json(folder.join("proof.json"))["statements"][0];
        let [root, message] = ["root", "message"].map(|field| statement[field].as_str().unwrap());
        let verify = format!("verify --keys . proof.json --root {root} --message {message}");
        let report = quorate(&folder, &verify).succeeds();
        assert_eq!(report["signed_weight"], statement["signed_weight"]);
    }
}

/// A proving key is too large to keep, but `setup` is deterministic: these are the bytes that users hold.
#[test]
fn proving_keys_of_version_1_are_still_written_and_read() {
    let folder = scratch();
    let run = |line: &str| quorate(folder.path(), line).succeeds();
    let keys = "--suite bn254-eigenlayer --pairing verifier --capacity 4 --insecure-srs";
    run(&format!("setup {keys} --keys keys"));
    let key = fs::read(folder.path().join("keys/proving.key")).unwrap();
    assert_eq!(
        hex::encode(Sha256::digest(key)),
        "003371325ab3da646dd3ec2891cee6304fe41bea7da5996d47ddec8aba81adda"
    );
    run("gen --suite bn254-eigenlayer --members 4 --signers 3 --out .");
    run(PROVE);
}
