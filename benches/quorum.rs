//! Proving time in yardsticks, and peak memory. Run it with nothing else running:
//! `cargo bench`, or `cargo bench -- 1024` for the cases with that many members.
//!
//! Each step is a process of its own, so that the peak memory is that of proving alone.

mod yardstick;

use std::{
    env,
    error::Error,
    path::Path,
    process::{Command, ExitCode, Stdio},
};

use quorate::{
    Pairing, Plan, ProvingKey, SetupConfig, Srs, VerifyingKey,
    data_gen::{Dataset, Recipe, generate},
    files,
    schemes::{SuiteId, with_suite},
};
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
struct Case {
    suite: SuiteId,
    pairing: Pairing,
    signers: usize,
    members: usize,
    max_yardsticks: Option<f64>,
    max_gigabytes: Option<f64>,
}

const USUAL: Case = Case {
    suite: SuiteId::Bn254Poseidon,
    pairing: Pairing::Circuit,
    signers: 512,
    members: 1024,
    max_yardsticks: None,
    max_gigabytes: None,
};

const ETHEREUM: Case =
    Case { suite: SuiteId::Bls12381Ethereum, signers: 500, members: 512, ..USUAL };

const CASES: [Case; 9] = [
    Case { signers: 16, members: 32, ..USUAL },
    Case { max_yardsticks: Some(0.7), max_gigabytes: Some(4.0), ..USUAL },
    Case { signers: 2048, members: 4096, max_gigabytes: Some(8.0), ..USUAL },
    Case { pairing: Pairing::Verifier, ..USUAL },
    Case { suite: SuiteId::Bn254Eigenlayer, ..USUAL },
    Case {
        suite: SuiteId::Bn254Eigenlayer,
        pairing: Pairing::Verifier,
        signers: 16,
        members: 32,
        ..USUAL
    },
    Case { suite: SuiteId::Bn254Eigenlayer, pairing: Pairing::Verifier, ..USUAL },
    Case { max_yardsticks: Some(1.0), max_gigabytes: Some(6.0), ..ETHEREUM },
    Case { pairing: Pairing::Verifier, ..ETHEREUM },
];

fn main() -> Outcome<ExitCode> {
    quorate::check_processor()?;
    let arguments: Vec<String> = env::args().skip(1).collect();
    let figures = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["step", "yardstick"] => yardstick::measure()?,
        ["step", "setup", folder, case] => setup(folder.as_ref(), &CASES[case.parse::<usize>()?])?,
        ["step", "prove", folder] => prove(folder.as_ref())?,
        _ => {
            return compare(&Vec::from_iter(arguments.iter().filter_map(|text| text.parse().ok())));
        }
    };
    println!("{figures}");
    Ok(ExitCode::SUCCESS)
}

/// Prints the table, and fails if a target is missed.
fn compare(only: &[usize]) -> Outcome<ExitCode> {
    let yardstick = step(&["yardstick"])?;
    let unit = number(&yardstick, "prove_seconds");
    println!(
        "yardstick: {unit:.1} s for {} cells, on {} threads\n",
        yardstick["cells"],
        rayon::current_num_threads()
    );
    println!(
        "| suite | pairing | signers of members | degree | columns | keygen | proving | yardsticks | peak memory | proof bytes | verifying | target |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|---|---|");

    let mut all_met = true;
    let is_wanted = |case: &Case| only.is_empty() || only.contains(&case.members);
    for (index, case) in CASES.iter().enumerate().filter(|(_, case)| is_wanted(case)) {
        let temporary = tempfile::tempdir()?;
        let folder = temporary.path().to_str().ok_or("the temporary folder's name is not UTF-8")?;
        let keys = step(&["setup", folder, &index.to_string()])?;
        let proof = step(&["prove", folder])?;
        let seconds = number(&proof, "prove_seconds");
        let (yardsticks, gigabytes) = (seconds / unit, number(&proof, "peak_memory_bytes") / 1e9);

        let mut targets = Vec::new();
        for (figure, limit, name) in
            [(yardsticks, case.max_yardsticks, "yardsticks"), (gigabytes, case.max_gigabytes, "GB")]
        {
            if let Some(limit) = limit {
                all_met &= figure <= limit;
                targets.push(format!(
                    "{limit} {name}: {}",
                    if figure <= limit { "met" } else { "MISSED" }
                ));
            }
        }
        println!(
            "| {} | {} | {} of {} | {} | {} | {:.1} s | {seconds:.1} s | {yardsticks:.2} | {gigabytes:.2} GB | {} | {:.1} ms | {} |",
            case.suite,
            case.pairing,
            case.signers,
            case.members,
            keys["degree"],
            keys["columns"],
            number(&keys, "keygen_seconds"),
            proof["proof_bytes"],
            number(&proof, "verify_seconds") * 1e3,
            targets.join("; "),
        );
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn step(arguments: &[&str]) -> Outcome<Value> {
    let output = Command::new(env::current_exe()?)
        .arg("step")
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(format!("the step {arguments:?} ended with {}", output.status).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// A figure that was not measured is NaN, which meets no target.
fn number(figures: &Value, name: &str) -> f64 {
    figures[name].as_f64().unwrap_or(f64::NAN)
}

fn setup(folder: &Path, case: &Case) -> Outcome<Value> {
    let recipe = Recipe::new(case.signers, case.members).seeded("benchmark");
    with_suite!(case.suite, S => {
        let Dataset { committee, attestation, .. } = generate::<S>(&recipe)?;
        files::write_committee(folder.join("committee.json"), &committee)?;
        files::write_attestation(folder.join("attestation.json"), &attestation)?;
    });
    let mut config = SetupConfig::default();
    (config.suite, config.pairing) = (case.suite, case.pairing);
    let plan = Plan::new(case.members, &config)?;
    let started = std::time::Instant::now();
    let key = ProvingKey::generate(&plan, &Srs::insecure())?;
    let seconds = started.elapsed().as_secs_f64();
    key.write(folder)?;
    let columns = key.verifying_key().layout().columns().advice;
    Ok(json!({ "degree": plan.degree(), "columns": columns, "keygen_seconds": seconds }))
}

fn prove(folder: &Path) -> Outcome<Value> {
    let key = ProvingKey::read(folder, VerifyingKey::read(folder)?)?;
    let proved = with_suite!(key.verifying_key().suite(), S => {
        let committee = files::read_committee::<S>(folder.join("committee.json"))?;
        let attestation = files::read_attestation(folder.join("attestation.json"), &committee)?;
        key.prove(&committee, &attestation)?
    });
    Ok(json!({
        "prove_seconds": proved.prove_time.as_secs_f64(),
        "proof_bytes": proved.proof.bytes.len(),
        "verify_seconds": proved.verify_time.as_secs_f64(),
        "peak_memory_bytes": quorate::peak_memory(),
    }))
}
