//! Files of format version 1. Users hold their like, so every later build must read and verify them:
//! never regenerate these, only add to them.

use std::{fs, path::Path};

use crate::harness::{quorate, read_json, scratch};

#[test]
fn stored_files_of_version_1_still_verify() {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    let folders = Vec::from_iter(fs::read_dir(all).unwrap().map(|entry| entry.unwrap().path()));
    assert!(folders.len() >= 6);
    for folder in folders {
        let (run, out) = (|line: String| quorate(&folder, &line).succeeds(), scratch());
        let (proof, out) = (read_json(folder.join("proof.json")), out.path().display());
        let [root, message] = ["root", "message"].map(|field| proof[field].as_str().unwrap());

        assert_eq!(run("commit committee.json".into())["root"], root);
        run(format!("verify --keys . proof.json --root {root} --message {message}"));
        let other =
            format!("verify --keys . proof.json --root {root} --message {}", "07".repeat(32));
        quorate(&folder, &other).fails(1, "another message");

        // The stored key and shares still sign, and add up to the stored attestation.
        run(format!("sign --key whole.key committee.json --message {message} --out {out}/0.json"));
        run(format!(
            "sign --key share.key committee.json --message {message} --out {out}/part.json"
        ));
        run(format!("combine committee.json {out}/part.json partial.json --out {out}/1.json"));
        run(format!("aggregate committee.json {out}/0.json {out}/1.json --out {out}/sum.json"));
        assert_eq!(
            read_json(format!("{out}/sum.json")),
            read_json(folder.join("attestation.json"))
        );

        // A batch skips a job once it has read its attestation and found the proof to be of it.
        let [committee, attestation, proof] =
            ["committee", "attestation", "proof"].map(|f| folder.join(f).with_extension("json"));
        let job =
            serde_json::json!({ "committee": committee, "attestation": attestation, "out": proof });
        fs::write(format!("{out}/jobs"), job.to_string()).unwrap();
        assert_eq!(run(format!("batch --keys . {out}/jobs --dry-run"))["skipped"], 1);
    }
}
