//! `prove` and `verify`.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{PROVE, SHARED, edit_json, quorate, read_json};

#[test]
fn a_proof_verifies_with_the_verifying_key_alone() {
    let (folder, proved) = (SHARED.small_files(), SHARED.prove.json());
    let proof = read_json(folder.path().join("proof.json"));
    assert!(proved["prove_seconds"].is_f64() && proved["verify_seconds"].is_f64());
    assert_eq!(proved["proof_bytes"], proof["proof"].as_str().unwrap().len() / 2 - 1);

    let verdict = SHARED.verify(folder.path()).succeeds();
    assert_eq!(verdict["valid"], true);
    for field in ["signed_weight", "total_weight"] {
        assert_eq!(verdict[field], SHARED.generated[field]);
    }

    fs::write(folder.path().join("message"), hex::decode(&SHARED.text("message")[2..]).unwrap())
        .unwrap();
    let root = SHARED.text("root")[2..].to_uppercase();
    quorate(
        folder.path(),
        &format!("verify --keys keys proof.json --root {root} --message-file message"),
    )
    .succeeds();
}

#[test]
fn the_verifier_holds_a_proof_to_its_own_root_message_and_threshold() {
    let folder = SHARED.small_files();
    let (root, message, other) = (SHARED.text("root"), SHARED.text("message"), "11".repeat(32));
    let verify = |root: &str, message: &str, threshold: &str| {
        quorate(
            folder.path(),
            &format!(
                "verify --keys keys proof.json --root {root} --message {message} --threshold {threshold}"
            ),
        )
    };
    let (signed, total) =
        (SHARED.text("signed_weight").parse::<u64>().unwrap(), SHARED.text("total_weight"));
    verify(root, message, &format!("{signed}/{total}")).succeeds();
    for (run, cause) in [
        (verify(root, message, &format!("{}/{total}", signed + 1)), "does not meet the threshold"),
        (verify(&other, message, "2/3"), "another committee"),
        (verify(root, &other, "2/3"), "another message"),
    ] {
        run.fails(1, cause);
        assert_eq!(run.json()["valid"], false);
    }
    verify(root, message, "3/2").fails(2, "a threshold is a fraction");
    verify("0x12", message, "2/3").fails(2, "expected 32 bytes");
}

#[test]
fn every_field_of_a_proof_file_is_bound() {
    let honest = read_json(SHARED.small_files().path().join("proof.json"));
    let text = |field: &str| honest[field].as_str().unwrap();
    let other = format!("0x{}", "11".repeat(32));
    let r = "21888242871839275222246405745257275088548364400416034343698204186575808495617"
        .parse::<num_bigint::BigUint>();
    let aliased = r.unwrap() + text("signed_weight").parse::<u64>().unwrap();
    for (field, value, code, cause) in [
        ("root", other.clone(), 1, "does not verify"),
        ("message", other.clone(), 1, "does not verify"),
        ("signers", "0xff03".into(), 1, "does not verify"),
        ("signers", text("signers")[..4].into(), 1, "does not verify"),
        ("signers", format!("{}00", text("signers")), 2, "signers: a bitmap of 3 bytes"),
        ("signed_weight", text("total_weight").into(), 1, "does not verify"),
        ("total_weight", text("signed_weight").into(), 1, "does not verify"),
        ("signed_weight", aliased.to_string(), 2, "signed_weight: more than"),
        ("verifying_key", other.clone(), 2, "proof.json: verifying_key:"),
        ("setup", other.clone(), 2, "proof.json: setup:"),
        ("proof", format!("{}00", text("proof")), 2, "proof.json: proof: these keys give"),
        ("proof", text("proof")[..500].into(), 2, "proof.json: proof: these keys give"),
        ("proof", format!("0xff{}", &text("proof")[4..]), 1, "not canonical"),
    ] {
        let folder = SHARED.small_files();
        let mut forged = honest.clone();
        forged[field] = json!(value);
        fs::write(folder.path().join("proof.json"), forged.to_string()).unwrap();
        let [root, message] = ["root", "message"].map(|field| forged[field].as_str().unwrap());
        quorate(
            folder.path(),
            &format!("verify --keys keys proof.json --root {root} --message {message}"),
        )
        .fails(code, cause);
    }
}

/// There is no proving key in these folders, so each fault is found before it is needed.
#[test]
fn prove_checks_its_input_first_and_keeps_the_old_output() {
    let prove_with = |file: &str, edit: &dyn Fn(&mut Value)| {
        let folder = SHARED.small_files();
        fs::write(folder.path().join("new.json"), "old").unwrap();
        edit_json(folder.path().join(file), edit);
        let run = quorate(folder.path(), PROVE);
        assert_eq!(fs::read_to_string(folder.path().join("new.json")).unwrap(), "old");
        run
    };
    prove_with("attestation.json", &|file| file["message"] = json!("0x00"))
        .fails(1, "attestation.json: signature: it does not verify");
    prove_with("attestation.json", &|file| file["signers"] = json!("0xff07"))
        .fails(2, "attestation.json: signers: member 10");
    prove_with("committee.json", &|file| file["members"][4]["key"] = json!("0x12"))
        .fails(2, "committee.json: member 4: key:");
    prove_with("committee.json", &|file| file["members"] = json!(vec![&file["members"][0]; 17]))
        .fails(2, "17 members, but the keys have a capacity of 16");

    let folder = SHARED.small_files();
    let prove_to = |out: &str| quorate(folder.path(), &PROVE.replace("new.json", out));
    prove_to("./attestation.json").fails(2, "would overwrite this input");
    prove_to("keys").fails(2, "not a regular file");
    prove_to("committee.json/proof.json").fails(2, "committee.json/proof.json");
}
