//! `batch`: bad jobs, reruns and kills.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::Stdio,
    thread,
    time::Duration,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{QUICK, command, edit_json, quorate, read_json, scratch};

const BATCH: &str = "batch --keys keys work/jobs.jsonl";

/// Keys, and the datasets `work/0` to `work/2`.
fn prepare() -> TempDir {
    let folder = scratch();
    quorate(folder.path(), &format!("setup {QUICK} --keys keys")).succeeds();
    for seed in 0..3 {
        let line = format!(
            "gen --suite bn254-eigenlayer --members 6 --signers 5 --seed {seed} --out work/{seed}"
        );
        quorate(folder.path(), &line).succeeds();
    }
    folder
}

fn job(dataset: usize, out: &str) -> String {
    let [committee, attestation] =
        ["committee", "attestation"].map(|f| format!("{dataset}/{f}.json"));
    json!({ "committee": committee, "attestation": attestation, "out": out }).to_string()
}

fn statuses(report: &Value) -> Vec<&str> {
    report["jobs"].as_array().unwrap().iter().map(|job| job["status"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_proves(folder: &Path, dataset: usize, out: &str) {
    let root = quorate(folder, &format!("commit work/{dataset}/committee.json")).succeeds()["root"]
        .clone();
    let message =
        read_json(folder.join(format!("work/{dataset}/attestation.json")))["message"].clone();
    let [root, message] = [&root, &message].map(|value| value.as_str().unwrap());
    quorate(folder, &format!("verify --keys keys work/{out} --root {root} --message {message}"))
        .succeeds();
}

#[test]
fn bad_jobs_are_named_and_the_rest_go_on() {
    let folder = prepare();
    let folder = folder.path();
    let lines = [
        format!("\u{feff}{}", job(0, "out/a.json")),
        "{ not JSON".into(),
        " ".into(),
        job(7, "out/b.json"),
        job(1, "out/../out/a.json"),
        job(1, "2/committee.json"),
        r#"{"committee": "1/committee.json", "out": "out/c.json"}"#.into(),
        job(0, "out/a.json"),
        job(2, "out/d.json"),
    ];
    fs::write(folder.join("work/jobs.jsonl"), [lines.join("\r\n").as_bytes(), b"\n\xff"].concat())
        .unwrap();
    let run = quorate(folder, BATCH);
    for cause in [
        "line 2: error: not JSON",
        "line 4: error: work/7/committee.json",
        "the output of line 1 too",
        "would overwrite an input",
        "line 7: error: attestation: missing",
        "line 10: error: the line is not text",
        "6 of 9 jobs failed",
    ] {
        run.fails(2, cause);
    }
    assert_eq!([&run.json()["proved"], &run.json()["skipped"]], [2, 1]);
    assert_proves(folder, 0, "out/a.json");
    assert_proves(folder, 2, "out/d.json");

    // A proof that an earlier line is about to replace does not count as done.
    let lines = [job(1, "out/d.json"), job(2, "out/d.json"), job(1, "out/d.json")];
    fs::write(folder.join("work/jobs.jsonl"), lines.join("\n")).unwrap();
    let plan = quorate(folder, &format!("{BATCH} --dry-run")).json();
    assert_eq!(statuses(&plan), ["pending", "failed", "skipped"]);

    // Nor does one that an earlier line failed to write.
    fs::write(folder.join("work/jobs.jsonl"), [job(1, "out"), job(1, "out")].join("\n")).unwrap();
    assert_eq!(statuses(&quorate(folder, BATCH).json()), ["failed"; 2]);

    // Only false claims: exit 1.
    edit_json(folder.join("work/1/attestation.json"), |file| {
        file["message"] = "11".repeat(32).into()
    });
    fs::write(folder.join("work/jobs.jsonl"), job(1, "out/e.json")).unwrap();
    quorate(folder, BATCH).fails(1, "does not verify");
}

#[test]
fn a_rerun_skips_only_valid_proofs_of_the_job() {
    let folder = prepare();
    let (folder, out) = (folder.path(), |i: usize| folder.path().join(format!("work/{i}.json")));
    let jobs = (0..4).map(|i| job(i % 3, &format!("{i}.json")) + "\n");
    fs::write(folder.join("work/jobs.jsonl"), String::from_iter(jobs)).unwrap();
    assert_eq!(
        statuses(&quorate(folder, &format!("{BATCH} --dry-run")).succeeds()),
        ["pending"; 4]
    );
    assert_eq!(statuses(&quorate(folder, BATCH).succeeds()), ["proved"; 4]);

    let kept = fs::read(out(0)).unwrap();
    fs::copy(out(0), out(1)).unwrap();
    fs::write(out(2), &kept[..kept.len() / 2]).unwrap();
    let other_bytes = read_json(out(0))["proof"].as_str().unwrap()[..130].to_owned();
    edit_json(out(3), |proof| {
        proof["proof"] = (other_bytes + &proof["proof"].as_str().unwrap()[130..]).into()
    });
    assert_eq!(
        statuses(&quorate(folder, BATCH).succeeds()),
        ["skipped", "proved", "proved", "proved"]
    );
    assert_eq!(fs::read(out(0)).unwrap(), kept);
    (0..4).for_each(|i| assert_proves(folder, i % 3, &format!("{i}.json")));

    // With nothing to prove, the proving key is not even read. Without it, nothing is tried.
    fs::remove_file(folder.join("keys/proving.key")).unwrap();
    assert_eq!(statuses(&quorate(folder, BATCH).succeeds()), ["skipped"; 4]);
    quorate(folder, &format!("{BATCH} --compressible")).fails(2, "proving.key");
}

#[test]
fn a_kill_at_any_moment_loses_only_the_proof_in_progress() {
    const JOBS: usize = 24;
    let folder = prepare();
    let folder = folder.path();
    let jobs = (0..JOBS).map(|i| job(i % 3, &format!("{i}.json")) + "\n");
    fs::write(folder.join("work/jobs.jsonl"), String::from_iter(jobs)).unwrap();
    let outputs = || {
        Vec::from_iter(
            (0..JOBS).map_while(|i| fs::read(folder.join(format!("work/{i}.json"))).ok()),
        )
    };

    let mut done = Vec::new();
    for delay in [0, 3, 20, 60, 150] {
        let mut child =
            command(folder, BATCH).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(said.any(|line| line.ends_with("proved")));
        thread::sleep(Duration::from_millis(delay));
        child.kill().unwrap();
        child.wait().unwrap();

        let (reported, now) = (done.len() + 1 + said.count(), outputs());
        assert!(now.starts_with(&done) && now.len() >= reported);
        let plan = quorate(folder, &format!("{BATCH} --dry-run")).succeeds();
        assert_eq!(plan["skipped"], now.len(), "an output is not a valid proof");
        done = now;
    }
    assert_eq!(quorate(folder, BATCH).succeeds()["proved"], JOBS - done.len());
    assert!(outputs().starts_with(&done) && outputs().len() == JOBS);
}
