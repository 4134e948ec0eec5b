//! `bench`, and `setup --config` on its results.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::{
    harness::{BINARY, PROVE, Run, edit_json, quorate, read_json, scratch},
    vectors::vector,
};

/// Writes `config`, sweeps it into `out`, and returns the report.
fn bench(folder: &Path, config: Value, options: &str) -> Run {
    fs::write(folder.join("config.json"), config.to_string()).unwrap();
    quorate(folder, &format!("bench config.json --out out {options}"))
}

fn column(report: &Value, field: &str) -> Value {
    report["rows"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn a_grid_is_measured_in_order_past_its_impossible_rows() {
    let folder = scratch();
    let config = json!({ "circuit": "merkle", "members": 4, "signers": [2, 1], "degree": [12, 5], "columns": 1 });
    let estimated =
        bench(folder.path(), config.clone(), "--dry-run --threads 1 --repeat 2").succeeds();
    let report = bench(folder.path(), config, "--threads 1 --repeat 2").succeeds();
    assert_eq!([&estimated["measured"], &report["measured"], &report["failed"]], [0, 2, 2]);
    assert_eq!(column(&report, "signers"), json!([2, 2, 1, 1]));
    assert_eq!(report["rows"][1]["error"], "degree: 5 is outside 8 to 26");
    for field in ["cells", "columns"] {
        assert_eq!(column(&estimated, field), column(&report, field));
    }
    assert!(report["rows"][0]["columns"].as_u64() > Some(1));
    assert!(
        estimated["rows"][0]["estimated_prove_seconds"].is_f64()
            && estimated["rows"][0]["prove_seconds"].is_null()
    );

    let out = folder.path().join("out");
    let results = read_json(out.join("results.json"));
    assert!(
        results["threads"] == 1
            && results["device"] == "cpu"
            && results["hardware"]["cpu"].is_string()
    );
    assert_eq!(results["rows"], report["rows"]);
    let csv = fs::read_to_string(out.join("results.csv")).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert!(lines[0].ends_with(
        ",cells,keygen_seconds,prove_seconds,proof_bytes,verify_seconds,peak_memory_bytes,error"
    ));
    assert!(
        lines.len() == 5 && lines[1].contains(&format!(",{},", report["rows"][0]["prove_seconds"]))
    );
    assert_eq!(fs::read_to_string(out.join("results.md")).unwrap().matches("| merkle ").count(), 4);
    assert!(fs::read_to_string(out.join("prove_seconds.svg")).unwrap().contains("signers"));
}

#[test]
fn a_killed_sweep_resumes_and_no_other_overwrites_it() {
    let folder = scratch();
    let config = json!({ "circuit": "merkle", "members": 4, "signers": [1, 2, 3], "degree": 13 });
    fs::write(folder.path().join("config.json"), config.to_string()).unwrap();
    let mut command = Command::new(BINARY);
    let command = command.current_dir(&folder).args(["bench", "config.json", "--out", "out"]);
    let mut sweep = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let results = folder.path().join("out/results.json");
    while !results.exists() {
        assert!(sweep.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    sweep.kill().unwrap();
    sweep.wait().unwrap();
    let lock = fs::File::open(folder.path().join("out/.lock")).unwrap();
    lock.lock().unwrap();
    bench(folder.path(), config.clone(), "").fails(2, "another sweep is running");
    lock.unlock().unwrap();
    let before = read_json(&results)["rows"].as_array().unwrap().clone();

    let report = bench(folder.path(), config.clone(), "").succeeds();
    assert!(
        report["measured"] == 3
            && report["resumed"] == before.len()
            && report["rows"][0] == before[0]
    );

    let other = json!({ "circuit": "merkle", "members": 4, "signers": 1, "degree": 13 });
    bench(folder.path(), other.clone(), "").fails(2, "--fresh");
    bench(folder.path(), config.clone(), "--repeat 2").fails(2, "--fresh");
    assert_eq!(bench(folder.path(), config, "--dry-run").succeeds()["rows"], report["rows"]);
    assert_eq!(bench(folder.path(), other, "--fresh --dry-run").succeeds()["measured"], 0);
    assert!(!folder.path().join("out/prove_seconds.svg").exists());
}

#[test]
fn parts_merge_only_if_they_are_of_the_config_and_measured_alike() {
    let folder = scratch();
    let folder = folder.path();
    let config =
        |signers| json!({ "circuit": "merkle", "members": 4, "signers": signers, "degree": 12 });
    let [first, second] = [1, 2].map(|signers| {
        let report = bench(folder, config(json!(signers)), "--fresh").succeeds();
        fs::rename(folder.join("out/results.json"), folder.join(signers.to_string())).unwrap();
        report["rows"][0].clone()
    });
    let merge = |signers| bench(folder, config(signers), "--fresh --merge 2 1");
    assert_eq!(merge(json!([1, 2])).succeeds()["rows"], json!([first, second]));
    merge(json!([2, 3])).fails(2, "1: it has a row that this config does not");
    edit_json(folder.join("1"), |part| part["hardware"]["cpu"] = "another".into());
    merge(json!([1, 2])).fails(2, "1: it was measured with another version, machine");
}

#[test]
fn rows_that_cannot_run_say_why() {
    let config = json!([
        { "members": 8, "limb_bits": 88 },
        { "circuit": "bls", "signers": 2, "limb_bits": 64, "num_limbs": 4 },
        { "circuit": "bls", "signers": 2, "degree": 9 },
        { "circuit": "merkle", "signers": 2, "degree": 12, "lookup_bits": 12 },
        { "members": 4, "signers": 5 },
        { "degree": 16 },
        { "members": 8 },
    ]);
    let report = bench(scratch().path(), config, "--max-seconds 0").succeeds();
    let causes = [
        "overflow",
        "264 bits",
        "too small",
        "lookup_bits",
        "1 to 4 of",
        "needs signers",
        "not run",
    ];
    for (error, cause) in column(&report, "error").as_array().unwrap().iter().zip(causes) {
        assert!(error.as_str().unwrap().contains(cause), "{error}");
    }
    assert!(report["rows"][6]["cells"].is_u64());
}

#[test]
fn columns_without_a_degree_choose_the_least_degree_that_fits() {
    let config = json!([
        { "circuit": "merkle", "signers": 2, "limb_bits": 104, "columns": [3, 6] },
        { "members": 1024, "columns": 20 },
    ]);
    let report = bench(scratch().path(), config, "--dry-run").succeeds();
    assert_eq!(column(&report, "degree"), json!([15, 14, 17]));
    assert_eq!(column(&report, "columns"), json!([3, 5, 20]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_row_too_big_for_memory_keeps_its_cell_count() {
    let folder = scratch();
    fs::write(folder.path().join("config.json"), r#"{"members": [65536, 8]}"#).unwrap();
    let script =
        "ulimit -v 3000000 && exec \"$0\" --json bench config.json --out out --dry-run --threads 2";
    let report =
        Run::of(Command::new("sh").current_dir(&folder).args(["-c", script, BINARY])).succeeds();
    assert!(report["rows"][0]["error"].as_str().unwrap().contains("GB of memory"));
    assert!(report["rows"][0]["cells"].is_u64() && report["rows"][1]["error"].is_null());
}

#[test]
fn a_bad_config_or_a_gpu_is_refused_before_any_row() {
    let folder = scratch();
    for (config, cause) in [
        (json!({ "members": 4, "degre": 12 }), "config.json: unknown field \"degre\""),
        (
            json!([{ "members": 4 }, { "members": [4, "many"] }]),
            "entry 1: members: expected a whole number",
        ),
        (json!({ "members": [] }), "members: the list is empty"),
        (json!({ "members": 4, "num_origin": 4 }), "another name for members"),
        (json!({ "circuit": "groth16" }), "circuit: a circuit is quorum"),
        (json!({ "suite": ["bn254-poseidon", "other"] }), "suite: this build has"),
        (json!({ "suite": "bn254-eigenlayer" }), "suite: sweeps take bn254-poseidon"),
        (json!({ "dataset": "absent" }), "dataset: absent"),
        (json!({ "members": vec![1; 101], "degree": vec![9; 100] }), "at most 10000 rows"),
        (json!([]), "no rows"),
    ] {
        bench(folder.path(), config, "").fails(2, cause);
    }
    if !cfg!(feature = "cuda") {
        bench(folder.path(), json!({ "members": 4 }), "--device gpu")
            .fails(2, "this is the CPU build");
        quorate(folder.path(), &format!("{PROVE} --device gpu")).fails(2, "this is the CPU build");
    }
    assert!(!folder.path().join("out").exists());
}

#[test]
fn a_stored_dataset_is_proved_and_setup_takes_the_winning_row() {
    let folder = scratch();
    let run = |line: &str| quorate(folder.path(), line);
    run("gen --members 3 --signers 2 --out data").succeeds();
    let config = json!([
        { "dataset": "data", "members": 4, "degree": 15, "limb_bits": 52 },
        { "dataset": "data", "circuit": "merkle", "degree": 12, "members": 4 },
        { "dataset": "data", "signers": 3 },
    ]);
    let report = bench(folder.path(), config, "").succeeds();
    assert!(
        report["measured"] == 2
            && report["rows"][2]["error"] == "the dataset has 2 signers of 3 members"
    );

    // Beside the real row: a slower one, and a faster one for larger committees.
    crate::harness::edit_json(folder.path().join("out/results.json"), |results| {
        let rows = results["rows"].as_array_mut().unwrap();
        for (members, seconds) in [(4, 1e9), (8, 0.0)] {
            let mut row = rows[0].clone();
            (row["members"], row["prove_seconds"], row["degree"]) =
                (json!(members), json!(seconds), json!(5));
            rows.insert(0, row);
        }
    });
    let setup =
        run("setup --capacity 4 --insecure-srs --keys keys --config out/results.json").succeeds();
    for field in ["degree", "lookup_bits", "limb_bits", "num_limbs", "columns", "proof_bytes"] {
        assert_eq!(setup[field], report["rows"][0][field]);
    }
    run("setup --capacity 9 --insecure-srs --keys keys --config out/results.json")
        .fails(2, "9 members or more");
    fs::write(folder.path().join("row.json"), report["rows"][1].to_string()).unwrap();
    run("setup --capacity 4 --insecure-srs --keys keys --config row.json")
        .fails(2, "for sweeps only");
}

#[test]
fn the_prototypes_configs_are_read_unchanged() {
    let Some(files) = vector("prototype") else { return };
    let read = |name: &str| quorate::sweep::read_config(&files.join(name), None).unwrap();
    assert_eq!(read("bench_bls_signature.config")[8].to_string(), "bls, signers 2, degree 22");
    assert_eq!(read("bench_merkle_tree.config").len(), 10);
    assert_eq!(read("bench_combine_bls_mt.config").len(), 24);

    let folder = scratch();
    fs::copy(files.join("combine_bls_mt.config"), folder.path().join("one.config")).unwrap();
    for (option, circuit) in [("", "bls-merkle"), ("--circuit merkle", "merkle")] {
        let row =
            &quorate(folder.path(), &format!("bench one.config --out out --dry-run {option}"))
                .succeeds()["rows"][0];
        assert!(
            row["circuit"] == circuit
                && row["signers"] == 16
                && row["members"] == 32
                && row["limb_bits"] == 90
        );
        assert!(row["cells"].is_u64() && row["columns"] != 6);
    }
}

#[test]
fn our_own_configs_hold_every_row_of_the_reports_tables() {
    let rows = |name: &str| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../configs/{name}.json"));
        quorate::sweep::read_config(&path, None).unwrap().len()
    };
    assert_eq!(["table-1", "table-2", "table-3", "table-4", "table-5"].map(rows), [9, 7, 8, 8, 8]);
    assert_eq!(["quorum", "quick"].map(rows), [15, 5]);
}
