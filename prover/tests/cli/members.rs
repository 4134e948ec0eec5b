//! From `key new` to a proof, under each registration, without Rust.

use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use crate::harness::{QUICK, edit_json, quorate, read_json, scratch};

const MESSAGE: &str = "0x0102030405060708091011121314151617181920212223242526272829303132";

/// Ada and Ben sign, Ben from two devices, and Cy does not. Gives the root.
fn attest(folder: &Path, suite: &str, registration: &str) -> String {
    let run = |line: String| quorate(folder, &line).succeeds();
    for (name, weight) in [("ada", 5), ("ben", 3), ("cy", 1)] {
        let entry = format!("--registration {registration} --weight {weight}");
        let new =
            run(format!("key new --suite {suite} {entry} --out {name}.key --public {name}.json"));
        assert_eq!(run(format!("key show {name}.key {entry}"))["pop"], new["pop"]);
        let secret = read_json(folder.join(format!("{name}.key")))["secret_key"].clone();
        assert!(!new.to_string().contains(&secret.as_str().unwrap()[2..]));
    }
    run("join ada.json ben.json --out two.json".into());
    run("join two.json cy.json --out committee.json".into());
    run("key split ben.key --out laptop.key phone.key".into());
    for key in ["ada", "ben", "laptop", "phone"] {
        run(format!("sign --key {key}.key committee.json --message {MESSAGE} --out {key}.sig"));
        let mode = folder.join(format!("{key}.key")).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
    run("combine committee.json phone.sig laptop.sig --out both.sig".into());
    assert_eq!(read_json(folder.join("both.sig")), read_json(folder.join("ben.sig")));
    let report = run("aggregate committee.json ada.sig both.sig --out attestation.json".into());
    assert_eq!([&report["signed_weight"], &report["total_weight"]], ["8", "9"]);
    run("commit committee.json".into())["root"].as_str().unwrap().into()
}

#[test]
fn every_registration_is_proved_under_one_key() {
    let keys = scratch();
    quorate(keys.path(), &format!("setup {QUICK} --keys .")).succeeds();
    let keys = format!("../{}", keys.path().file_name().unwrap().display());
    for registration in ["pop", "schnorr-pop", "smskr", "external"] {
        let folder = scratch();
        let run = |line: String| quorate(folder.path(), &line).succeeds();
        let prove = format!("prove --keys {keys} committee.json attestation.json --out proof.json");
        let root = attest(folder.path(), "bn254-eigenlayer", registration);
        run(prove.clone());
        run(format!("verify --keys {keys} proof.json --root {root} --message {MESSAGE}"));

        let line = "gen --suite bn254-eigenlayer --members 8 --signers 7 --out .";
        let generated = run(format!("{line} --registration {registration}"));
        run("aggregate committee.json signatures.json --out attestation.json".into());
        assert_eq!(run(prove)["root"], generated["root"]);
    }
}

#[test]
fn the_other_suites_take_members_too() {
    for suite in ["bn254-poseidon", "bls12-381-ethereum"] {
        let roots = ["schnorr-pop", "smskr"].map(|r| attest(scratch().path(), suite, r));
        assert_ne!(roots[0], roots[1]);
    }
}

#[test]
fn no_command_overwrites_a_key_and_mistakes_are_named() {
    let folder = scratch();
    let folder = folder.path();
    attest(folder, "bn254-poseidon", "schnorr-pop");
    let run = |line: &str| quorate(folder, line);
    let before = ["ada.key", "phone.key"].map(|name| fs::read(folder.join(name)).unwrap());
    run("key new --out dan.key --public dan.json").succeeds();
    run("sign --key phone.key committee.json --message 00 --out other.sig").succeeds();
    run("sign --key ada.key committee.json --message 00 --out stray.sig").succeeds();

    for (line, code, cause) in [
        ("key new --out ada.key", 2, "it exists"),
        ("key new --out eve.key --public ./eve.key", 2, "would overwrite"),
        ("key split ben.key --out new.key phone.key", 2, "it exists"),
        ("key split ben.key --out new.key ./new.key", 2, "named twice"),
        ("key split ben.key --out new.key", 2, "2 to 255 shares"),
        ("key split phone.key --out new.key old.key", 2, "the whole key"),
        ("key show ben.key --public ada.key", 2, "holds a secret key"),
        ("key show ben.key --public absent/../ada.key", 2, "holds a secret key"),
        ("sign --key ada.key committee.json --message 00 --out ada.key", 2, "holds a secret key"),
        ("aggregate committee.json ada.sig --out phone.key", 2, "holds a secret key"),
        (
            "sign --key dan.key committee.json --message 00 --out x",
            2,
            "dan.key: this key has no seat",
        ),
        ("sign --key ada.json committee.json --message 00 --out x", 2, "secret_key: missing"),
        ("combine committee.json phone.sig --out x", 1, "one is missing"),
        ("combine committee.json phone.sig phone.sig --out x", 1, "repeated"),
        ("combine committee.json laptop.sig other.sig --out x", 2, "other.sig: message: it and"),
        ("aggregate committee.json ben.sig stray.sig --out x", 2, "stray.sig: message: it and"),
        ("join ada.json dan.json --out x", 2, "dan.json: registration: pop, but"),
    ] {
        run(line).fails(code, cause);
    }
    assert_eq!(["ada.key", "phone.key"].map(|name| fs::read(folder.join(name)).unwrap()), before);
    assert!(["x", "new.key", "eve.key"].iter().all(|name| !folder.join(name).exists()));

    edit_json(folder.join("other.sig"), |partial| partial["message"] = MESSAGE.into());
    run("combine committee.json laptop.sig other.sig --out x")
        .fails(1, "other.sig: partial signature 1");
    edit_json(folder.join("committee.json"), |file| {
        file["members"][2]["pop"] = file["members"][0]["pop"].clone()
    });
    run("commit committee.json").fails(1, "member 2: pop");
    edit_json(folder.join("ada.key"), |key| key["secret_key"] = "01".repeat(32).into());
    run("key show ada.key").fails(2, "not the secret of the key beside it");
    fs::set_permissions(folder.join("dan.key"), PermissionsExt::from_mode(0o644)).unwrap();
    run("key show dan.key").fails(0, "chmod 600");
}

#[test]
fn smskr_warns_above_126_and_refuses_above_256() {
    let folder = scratch();
    let commit = |members: usize, flag: &str| {
        let line = format!("gen --members {members} --signers 1 --registration smskr --out .");
        quorate(folder.path(), &line).succeeds();
        quorate(folder.path(), &format!("commit committee.json {flag}"))
    };
    assert_eq!(commit(126, "").stderr, "");
    commit(127, "").fails(0, "subset-sum");
    commit(256, "").fails(0, "subset-sum");
    commit(257, "").fails(2, "--insecure-smskr");
    commit(257, "--insecure-smskr").fails(0, "INSECURE");
}

#[test]
fn the_binary_gives_its_version_and_completions() {
    let folder = scratch();
    assert_eq!(
        quorate(folder.path(), "--version").stdout,
        format!("quorate {}\n", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["bash", "zsh", "fish"] {
        let script =
            quorate(folder.path(), &format!("completions {shell}")).succeeds()["script"].clone();
        assert!(script.as_str().unwrap().contains("insecure-srs"));
    }
}
