//! `quorate import beacon` on files, and a real update's way to the chain.

use std::{fs, path::Path};

use quorate::{
    VerifyingKey,
    evm::{Call, Chain, Contracts, Solc},
    files,
    schemes::{Bls12381Ethereum, Root},
};
use serde_json::{Value, json};

use crate::{
    beacon_chain::{CAPELLA, Fork, MAINNET, PERIOD, block_root, committee},
    harness::{Run, quorate, read_json, scratch},
    outside_groups::{outside_g1, outside_g2},
    vectors::vector,
};

const START: u64 = 900 * PERIOD;
const SEPOLIA: &str = "d8ea171f3c94aea21ebc42a1ed61052acf3f9209c00e4efbaaddac09ed9b8078";

/// Imports into a scratch folder, and checks that the report lists just what was written.
fn import(bootstrap: &Value, updates: &[Value], options: &str) -> Run {
    let folder = scratch();
    fs::write(folder.path().join("b"), bootstrap.to_string()).unwrap();
    let mut line = format!("import beacon --bootstrap b --out out {options}");
    for (index, update) in updates.iter().enumerate() {
        fs::write(folder.path().join(index.to_string()), update.to_string()).unwrap();
        line += &format!(" --updates {index}");
    }
    let run = quorate(folder.path(), &line);
    let written = fs::read_dir(folder.path().join("out")).map_or(0, Iterator::count);
    if !run.stdout.is_empty() {
        assert_eq!(written as u64, run.json()["imported"].as_u64().unwrap_or(0));
    }
    run
}

fn on_mainnet(updates: &[Value]) -> Run {
    import(&CAPELLA.bootstrap(START), updates, "--network mainnet")
}

pub fn column(report: &Value, name: &str) -> Value {
    report["updates"].as_array().unwrap().iter().map(|update| update[name].clone()).collect()
}

fn import_mainnet(folder: &Path) -> Option<Value> {
    let source = vector("ethereum-mainnet")?;
    let mut line = "import beacon --network mainnet --out . --bootstrap bootstrap.json".to_owned();
    for name in ["bootstrap.json", "optimistic.json", "updates.json", "finality.json"] {
        fs::write(folder.join(name), fs::read(source.join(name)).unwrap()).unwrap();
        if name != "bootstrap.json" {
            line += &format!(" --updates {name}");
        }
    }
    let run = quorate(folder, &line);
    let report = run.succeeds();
    assert!(!run.stderr.contains("warning: update"), "{}", run.stderr);
    let expected = read_json(source.join("expected.json"));
    assert_eq!((expected.as_array()?.len(), report["imported"].as_u64()), (8, Some(8)));
    for (expected, found) in expected.as_array()?.iter().zip(report["updates"].as_array()?) {
        for field in ["period", "signature_slot", "participation", "fork_version"] {
            assert_eq!(found[field], expected[field]);
        }
        let folder = folder.join(expected["signature_slot"].to_string());
        let committee = files::read_committee::<Bls12381Ethereum>(folder.join("committee.json"));
        let committee = committee.unwrap();
        let attestation = files::read_attestation(folder.join("attestation.json"), &committee);
        let attestation = attestation.unwrap();
        let key = committee.signers_key(&attestation.signers).unwrap().to_bytes();
        let hex = |bytes: &[u8]| format!("0x{}", hex::encode(bytes));
        assert_eq!(hex(attestation.message.as_bytes()), expected["signing_root"]);
        assert_eq!(hex(&key), expected["signers_aggregate_pubkey"]);
        assert_eq!(committee.root().to_string(), found["root"]);
    }
    Some(report)
}

#[test]
fn mainnets_updates_import_and_one_is_accepted_on_chain() {
    let scratch = scratch();
    let folder = scratch.path();
    let Some(report) = import_mainnet(folder) else { return };
    let (update, next) = (&report["updates"][0], &report["updates"][1]);
    let [root, next_root, message] =
        [&update["root"], &next["root"], &update["message"]].map(|text| text.as_str().unwrap());

    let setup = "setup --suite bls12-381-ethereum --capacity 512 --insecure-srs --keys keys";
    let fingerprint = quorate(folder, setup).succeeds()["verifying_key"].clone();
    let inputs = "7061720/committee.json 7061720/attestation.json";
    quorate(folder, &format!("prove --keys keys {inputs} --out proof.json")).succeeds();
    let verify = format!("verify --keys keys proof.json --message {message} --root");
    assert_eq!(quorate(folder, &format!("{verify} {root}")).succeeds()["signed_weight"], "511");
    quorate(folder, &format!("{verify} {next_root}")).fails(1, "about another committee");

    let key = VerifyingKey::read(folder.join("keys")).unwrap();
    let compiled = Contracts::new(&key).unwrap().compile(&Solc::find(|_| ()).unwrap()).unwrap();
    let mut chain = Chain::default();
    let verifier = chain.deploy_verifier(&compiled).unwrap();
    let mut proof = files::read_proof(folder.join("proof.json")).unwrap();
    let calldata = Call::new(&key, &proof).unwrap().to_verifier();
    chain.verify(verifier, &calldata).unwrap();
    for start in (4..calldata.len()).step_by(32) {
        let mut flipped = calldata.clone();
        flipped[start + 31] ^= 1;
        assert!(chain.verify(verifier, &flipped).unwrap_err().is_false_claim());
    }
    proof.statement.root = Root::from_bytes(&hex::decode(&next_root[2..]).unwrap()).unwrap();
    let refusal = chain.verify(verifier, &Call::new(&key, &proof).unwrap().to_verifier());
    assert!(refusal.unwrap_err().to_string().contains("InvalidProof"));
    assert!(key.check(&proof).unwrap_err().is_false_claim());
    assert_eq!(fingerprint, "0x3663219bbc6ea8ed18637fbee8094852fad7b09d03fdbe333d5f56244e077fa6");
}

#[test]
fn a_signature_in_the_first_slot_of_a_period_is_the_new_committees() {
    let updates = [START + 5, START + PERIOD, START + PERIOD - 1].map(|s| CAPELLA.update(s, 511));
    let report = on_mainnet(&updates).succeeds();
    assert_eq!(column(&report, "period"), json!([900, 900, 901]));
    // Its header is of the old period, so its next committee is not that of period 902.
    assert_eq!(report["committees"].as_array().unwrap().len(), 2);
    assert_eq!(report["committees"][1]["root"], report["updates"][2]["root"]);
    on_mainnet(&updates[1..2]).fails(2, "the committee of period 901 signed it");
}

#[test]
fn a_signature_in_the_first_slot_of_a_fork_is_under_the_old_version() {
    const HOODI: &str = "212f13fc4df078b6cb7db228f1c8307566dcecf900867401a92023d7ba99cb5f";
    for (name, network, epoch, version, step, indices) in [
        ("mainnet", MAINNET, 144_896, 0x0100_0000, 1 << 24, [54, 54]),
        ("mainnet", MAINNET, 364_032, 0x0400_0000, 1 << 24, [54, 86]),
        ("sepolia", SEPOLIA, 353_024, 0x9000_0075, 1, [86, 2945]),
        ("hoodi", HOODI, 50_688, 0x6000_0910, 1 << 28, [86, 86]),
    ] {
        let (first, options) = (32 * epoch, format!("--network {name}"));
        let old = Fork { version, network, index: indices[0] };
        let new = Fork { version: version + step, network, index: indices[1] };
        let (bootstrap, before) = (old.bootstrap(first - 9), old.update(first - 5, 400));
        let updates = [before.clone(), old.update(first, 400), new.update(first + 1, 400)];
        let versions = [old, old, new].map(|fork| format!("{:#010x}", fork.version));
        let report = import(&bootstrap, &updates, &options).succeeds();
        assert_eq!(column(&report, "fork_version"), json!(versions));
        import(&bootstrap, &[before, new.optimistic(first, 400)], &options)
            .fails(1, "its signature does not verify");

        let custom = format!("--fork-version {} --genesis-validators-root {network}", versions[2]);
        import(&new.bootstrap(first), &updates[2..], &custom).succeeds();
    }
    import(&CAPELLA.bootstrap(9), &[json!([])], "--network mainnet")
        .fails(2, "before this network");
}

#[test]
fn a_finalised_block_is_looked_for_where_its_fork_has_it() {
    for (epoch, version, index, finalized) in [
        (56_832, 0x9000_0072, 54, 105),
        (222_464, 0x9000_0074, 86, 169),
        (353_024, 0x9000_0076, 2945, 735),
    ] {
        let (fork, slot) = (Fork { version, network: SEPOLIA, index }, 32 * epoch);
        let warns = |place| {
            let updates = [fork.finalized(slot + 9, place)];
            let run = import(&fork.bootstrap(slot), &updates, "--network sepolia");
            assert_eq!(run.succeeds()["committees"].as_array().unwrap().len(), 2);
            run.stderr.contains("shows no finalised block")
        };
        assert!(!warns(finalized) && warns(finalized - 1));
    }
}

#[test]
fn a_next_committee_needs_two_thirds_a_signature_and_a_branch() {
    let later = CAPELLA.optimistic(START + PERIOD + 5, 1);
    let with = |update: Value| on_mainnet(&[later.clone(), update]);
    let report = with(CAPELLA.update(START + 5, 342)).succeeds();
    assert_eq!(column(&report, "participation"), json!([342, 1]));

    let short = with(CAPELLA.update(START + 5, 341));
    short
        .fails(2, "the committee of period 901 signed it, and the last one known is of period 900");
    assert!(short.stderr.contains("only 341 signed") && short.json()["imported"] == 1);

    let edited = |pointer: &str, value: Value| {
        let mut update = CAPELLA.update(START + 5, 500);
        *update.pointer_mut(pointer).unwrap() = value;
        let run = with(update);
        assert!(run.json()["imported"].as_u64().unwrap_or(0) == 0);
        run
    };
    let (bits, signature) =
        ("/sync_aggregate/sync_committee_bits", "/sync_aggregate/sync_committee_signature");
    edited(bits, json!("ff".repeat(64))).fails(1, "its signature does not verify");
    edited(bits, json!("00".repeat(64))).fails(1, "nobody signed");
    edited(bits, json!("ff")).fails(2, "sync_committee_bits: expected 64 bytes, found 1");
    edited(signature, json!(hex::encode(outside_g2().to_compressed()))).fails(2, "outside the");
    edited("/next_sync_committee", committee(1)).fails(1, "next_sync_committee: its branch");
    edited("/next_sync_committee_branch", json!(["01".repeat(32)])).fails(1, "its branch");
    edited("/next_sync_committee/pubkeys", json!([])).fails(2, "has 512 keys, not 0");
    edited("/next_sync_committee/pubkeys/3", json!(5)).fails(2, "pubkeys: item 3: expected hex");
    edited("/signature_slot", json!(START + 4)).fails(1, "not before the signature's");

    let rival = CAPELLA.update_to(START + 6, 500, committee(1));
    on_mainnet(&[CAPELLA.update(START + 5, 500), rival]).fails(1, "already known for period 901");
    on_mainnet(&[CAPELLA.update(START - 5, 500)]).fails(2, "period 899 signed it");
}

#[test]
fn the_bootstrap_is_checked_against_its_state_and_the_checkpoint() {
    let (mut bootstrap, updates) = (CAPELLA.bootstrap(START), [CAPELLA.update(START + 5, 500)]);
    let pinned =
        format!("--network mainnet --checkpoint {}", hex::encode(block_root(&bootstrap["header"])));
    let run = import(&bootstrap, &updates, &pinned);
    assert!(run.succeeds()["imported"] == 1 && !run.stderr.contains("taken on trust"));
    assert!(run.stderr.contains("shows no finalised block"));
    assert!(on_mainnet(&updates).stderr.contains("taken on trust"));
    import(&CAPELLA.bootstrap(START + 1), &updates, &pinned).fails(1, "is not the checkpoint");

    bootstrap["current_sync_committee"]["pubkeys"].as_array_mut().unwrap().swap(0, 1);
    import(&bootstrap, &updates, &pinned).fails(1, "current_sync_committee: its branch");
    // The next committee's place in the state is not the current one's.
    import(&Fork { index: 55, ..CAPELLA }.bootstrap(START), &updates, "--network mainnet")
        .fails(1, "its branch");

    let mut rogue = committee(900);
    rogue["pubkeys"][4] = json!(format!("0x{}", hex::encode(outside_g1().to_compressed())));
    import(&CAPELLA.bootstrap_of(START, rogue), &updates, "--network mainnet")
        .fails(2, "key 4: the point is outside the prime-order subgroup");
    import(&bootstrap, &updates, "--network holesky").fails(2, "knows mainnet, sepolia and hoodi");
    import(&bootstrap, &updates, "--fork-version 03000000").fails(2, "--genesis-validators-root");
}

#[test]
fn wrappers_and_padding_change_nothing() {
    let (bootstrap, update) = (CAPELLA.bootstrap(START), CAPELLA.update(START + 5, 500));
    let expected = on_mainnet(std::slice::from_ref(&update)).succeeds();
    let wrap = |data: &Value| json!({ "version": "capella", "data": data });
    let (mut bare_bootstrap, mut bare, mut padded) =
        (bootstrap.clone(), update.clone(), update.clone());
    bare_bootstrap["header"] = bootstrap["header"]["beacon"].clone();
    bare["attested_header"] = update["attested_header"]["beacon"].clone();
    padded["next_sync_committee_branch"].as_array_mut().unwrap().insert(0, json!("00".repeat(32)));
    for (bootstrap, updates) in [
        (wrap(&bootstrap), json!([wrap(&update), wrap(&update)])),
        (bare_bootstrap, wrap(&json!([bare]))),
        (bootstrap, wrap(&padded)),
    ] {
        assert_eq!(import(&bootstrap, &[updates], "--network mainnet").succeeds(), expected);
    }

    padded["next_sync_committee_branch"] = json!(vec!["00".repeat(32); 5]);
    assert_eq!(on_mainnet(&[padded]).succeeds()["committees"].as_array().unwrap().len(), 1);
    let one_slot = [500, 510, 505].map(|signers| CAPELLA.optimistic(START + 5, signers));
    assert_eq!(column(&on_mainnet(&one_slot).succeeds(), "participation"), json!([510]));
    on_mainnet(&[json!([])]).fails(2, "there is no update");
    on_mainnet(&[json!({ "code": 404, "message": "not found" })]).fails(2, "a beacon node's error");
}
