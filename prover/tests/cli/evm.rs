//! `quorate evm`, on real proofs.

use std::{env, fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use quorate::{
    VerifyingKey,
    evm::{Call, Chain, Contracts, Solc},
    files,
};
use serde_json::{Value, json};

use crate::harness::{BINARY, PROVE, Run, SHARED, edit_json, quorate, read_json, scratch};

const VERIFY: &str = "evm verify --keys keys proof.json";

#[test]
fn an_export_from_insecure_keys_says_so_everywhere() {
    let folder = SHARED.small_files();
    let run = quorate(folder.path(), "evm export --keys keys --out contracts");
    let report = run.succeeds();
    assert!(run.stderr.contains("INSECURE"));
    assert_eq!(report["verifier"], "InsecureQuorumVerifier");
    assert_eq!(report["files"].as_array().unwrap().len(), 6);
    for file in report["files"].as_array().unwrap() {
        let source = fs::read_to_string(folder.path().join(file.as_str().unwrap())).unwrap();
        assert!(source.contains("ANYONE CAN FORGE PROOFS"));
        let mut contracts = source.lines().filter_map(|line| line.strip_prefix("contract "));
        assert!(contracts.all(|name| name.starts_with("Insecure")));
    }
    quorate(folder.path(), "evm export --keys keys --out proof.json").fails(2, "proof.json");
}

#[test]
fn a_proof_is_accepted_on_chain_and_a_changed_statement_is_not() {
    let folder = SHARED.small_files();
    let (folder, path) = (folder.path(), folder.path().join("proof.json"));
    let report = quorate(folder, VERIFY).succeeds();
    assert!(report["valid"] == true && report["gas"].as_u64().unwrap() > 500_000);

    let printed = quorate(folder, "evm calldata --keys keys proof.json").succeeds();
    let calldata = hex::decode(&printed["calldata"].as_str().unwrap()[2..]).unwrap();
    assert_eq!(printed["proof"], read_json(&path)["proof"]);
    let key = VerifyingKey::read(folder.join("keys")).unwrap();
    let compiled = Contracts::new(&key).unwrap().compile(&Solc::find(|_| ()).unwrap()).unwrap();
    let mut chain = Chain::default();
    let verifier = chain.deploy_verifier(&compiled).unwrap();
    assert_eq!(chain.verify(verifier, &calldata).unwrap(), report["gas"]);
    for start in (4..calldata.len()).step_by(32) {
        let mut edited = calldata.clone();
        edited[start + 31] ^= 1;
        assert!(chain.verify(verifier, &edited).unwrap_err().is_false_claim());
    }

    let honest = read_json(&path);
    let other = json!(format!("0x{}", "01".repeat(32)));
    let changes = [
        ("root", other.clone()),
        ("message", other),
        ("signers", json!("0xff03")),
        ("signed_weight", honest["total_weight"].clone()),
        ("total_weight", honest["signed_weight"].clone()),
    ];
    for (field, value) in changes {
        fs::write(&path, honest.to_string()).unwrap();
        edit_json(&path, |proof| proof[field] = value);
        let call = Call::new(&key, &files::read_proof(&path).unwrap()).unwrap();
        let error = chain.verify(verifier, &call.to_verifier()).unwrap_err();
        assert!(error.to_string().contains("InvalidProof"), "{field}: {error}");
    }
    quorate(folder, VERIFY).fails(1, "the contract reverted with InvalidProof");
    quorate(folder, "evm calldata --keys keys proof.json").fails(1, "does not verify");
    edit_json(&path, |proof| proof["proof"] = json!("0x00"));
    quorate(folder, VERIFY).fails(2, "proof.json: proof: these keys give proofs of");
}

#[test]
fn the_sources_work_under_other_compiler_settings() {
    let folder = SHARED.small_files();
    let key = VerifyingKey::read(folder.path().join("keys")).unwrap();
    let call = Call::new(&key, &files::read_proof(folder.path().join("proof.json")).unwrap());
    let (calldata, contracts) = (call.unwrap().to_verifier(), Contracts::new(&key).unwrap());
    let optimizer = json!({"enabled": true, "runs": 200});
    for settings in
        [json!({}), json!({"optimizer": optimizer}), json!({"optimizer": optimizer, "viaIR": true})]
    {
        let solc = Solc::find(|_| ()).unwrap().with_settings(settings);
        let mut chain = Chain::default();
        let verifier = chain.deploy_verifier(&contracts.compile(&solc).unwrap()).unwrap();
        chain.verify(verifier, &calldata).unwrap();
    }
}

#[test]
fn a_compiler_comes_from_the_path_or_from_npm_or_the_user_is_told() {
    let folder = SHARED.small_files();
    let (bin, cache) = (folder.path().join("bin"), folder.path().join("cache"));
    fs::create_dir(&bin).unwrap();
    let put_solc = |version: &str| {
        let script = format!(
            "#!/bin/sh\nif [ $1 = --version ]; then echo 'Version: {version}+commit.0'; \
             else echo 'it was run' >&2; exit 1; fi\n"
        );
        fs::write(bin.join("solc"), script).unwrap();
        fs::set_permissions(bin.join("solc"), fs::Permissions::from_mode(0o755)).unwrap();
    };
    let run = |rest_of_path: &str| {
        let mut command = Command::new(BINARY);
        command.current_dir(folder.path()).arg("--json").args(VERIFY.split(' '));
        Run::of(
            command
                .env("PATH", format!("{}{rest_of_path}", bin.display()))
                .env("QUORATE_CACHE", &cache),
        )
    };

    run("").fails(2, "there is no solc on the PATH. Install solc 0.8.24");
    put_solc("0.8.30");
    run("").fails(2, "it was run");
    put_solc("0.8.19");
    run("").fails(2, "the solc on the PATH is 0.8.19");

    if Command::new("npm").arg("--version").output().is_err() {
        return eprintln!("skipped the rest: there is no npm");
    }
    let path = format!(":{}", env::var("PATH").unwrap());
    fs::create_dir(&cache).unwrap();
    fs::write(cache.join("soljson-0.8.39.cjs"), "cut short").unwrap();
    for installs in [true, false] {
        let run = run(&path);
        assert_eq!(run.succeeds()["solc"], "0.8.39");
        assert_eq!(run.stderr.contains("installing solc 0.8.39 from npm"), installs);
    }
}

/// Gas is counted, not timed. `cargo bench --bench gas` has the other suite too.
#[test]
fn gas_at_capacity_1024_is_within_its_limit_whoever_signed() {
    for (pairing, limit) in [("circuit", 1_000_000), ("verifier", 900_000)] {
        let scratch = scratch();
        let run = |line: &str| quorate(scratch.path(), line).succeeds();
        let suite = "--suite bn254-eigenlayer";
        run(&format!(
            "setup {suite} --pairing {pairing} --capacity 1024 --insecure-srs --keys keys"
        ));
        let [few, all] = [1, 1024].map(|signers| {
            run(&format!("gen {suite} --members 1024 --signers {signers} --seed 1 --registration external --out ."));
            run(PROVE);
            gas(scratch.path(), "keys new.json")
        });
        assert!(few.max(all) <= limit && few.abs_diff(all) * 100 <= few.min(all), "{few}, {all}");
    }
}

/// Of `evm verify --keys` with these arguments, which must accept.
pub fn gas(folder: &Path, arguments: &str) -> u64 {
    let report: Value = quorate(folder, &format!("evm verify --keys {arguments}")).succeeds();
    report["gas"].as_u64().unwrap()
}
