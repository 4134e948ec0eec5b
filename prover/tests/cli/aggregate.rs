//! `aggregate`.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{edit_json, quorate, read_json, scratch};

const AGGREGATE: &str = "aggregate committee.json signatures.json --out sum.json";

#[test]
fn bad_shares_are_named_and_the_rest_add_up_in_every_suite() {
    for suite in ["bn254-poseidon", "bn254-eigenlayer"] {
        let folder = scratch();
        let (run, file) = (|line: &str| quorate(folder.path(), line), |f| folder.path().join(f));
        let generated =
            run(&format!("gen --suite {suite} --members 9 --signers 5 --out .")).succeeds();
        let shares = read_json(file("signatures.json"))["signatures"].clone();
        let [first, second] = [0, 1].map(|place| &shares[place]["member"]);
        edit_json(file("signatures.json"), |file| {
            let list = file["signatures"].as_array_mut().unwrap();
            list.insert(0, json!({ "member": first, "signature": shares[1]["signature"] }));
            list.insert(1, json!({ "member": second, "signature": "0x1234" }));
            list.push(json!({ "member": 9, "signature": shares[0]["signature"] }));
            list.extend([shares[1].clone(), json!({ "member": -1 }), Value::Null]);
        });

        let aggregated = run(AGGREGATE);
        let report = aggregated.succeeds();
        assert_eq!(read_json(file("sum.json")), read_json(file("attestation.json")));
        assert_eq!(report["signed_weight"], generated["signed_weight"]);
        let expected = [
            (0, first, "not this member's signature"),
            (1, second, "signature: expected"),
            (7, &json!(9), "the committee has no such member"),
            (8, second, "a repeat"),
            (9, &Value::Null, "member: expected a whole number"),
            (10, &Value::Null, "expected an object"),
        ];
        assert_eq!(report["dropped"].as_array().unwrap().len(), expected.len());
        for (index, (share, member, reason)) in expected.into_iter().enumerate() {
            let dropped = &report["dropped"][index];
            assert_eq!((&dropped["share"], &dropped["member"]), (&json!(share), member));
            assert!(dropped["reason"].as_str().unwrap().starts_with(reason), "{dropped}");
        }
        assert!(aggregated.stderr.contains("dropped share 7 (member 9): the committee has no"));
    }
}

#[test]
fn too_little_weight_or_no_good_share_writes_nothing() {
    let folder = scratch();
    let (run, file) = (|line: &str| quorate(folder.path(), line), |f| folder.path().join(f));
    let generated = run("gen --suite bn254-eigenlayer --members 9 --signers 5 --out .").succeeds();
    run(&format!("{AGGREGATE} --threshold 1/2")).succeeds();
    fs::write(file("sum.json"), "old").unwrap();

    let missed = run(&format!("{AGGREGATE} --threshold 2/3"));
    missed.fails(1, "does not meet the threshold of 2/3");
    assert_eq!(missed.json()["signed_weight"], generated["signed_weight"]);
    run(&AGGREGATE.replace("sum.json", "signatures.json")).fails(2, "would overwrite this input");

    let edited = |field: &str, value: Value| {
        edit_json(file("signatures.json"), |file| file[field] = value);
        run(AGGREGATE)
    };
    let none = edited("message", json!("11".repeat(32)));
    none.fails(1, "there is no good share");
    assert!(none.json()["dropped_count"] == 5 && none.json()["signed_weight"] == "0");
    edited("signatures", json!([])).fails(1, "there is no good share");
    edited("message", json!("0xab")).fails(2, "signatures.json: message: bn254-eigenlayer signs");
    edited("suite", json!("bn254-poseidon")).fails(2, "signatures.json: suite:");
    assert_eq!(fs::read_to_string(file("sum.json")).unwrap(), "old");
}
