//! Proving time in yardsticks, and peak memory. Run it with nothing else running:
//! `cargo bench`, or `cargo bench --bench quorum -- 1024` for the cases with that many members.
//!
//! Each step is a process of its own, so that the peak memory is that of proving alone.

mod cases;
mod steps;
mod yardstick;

use std::{
    env,
    error::Error,
    process::{Command, ExitCode, Stdio},
    time::Instant,
};

use cases::{CASES, Case};
use serde_json::Value;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The speed of a shared machine drifts, so one thread and two take turns so many times.
const PAIRS: usize = 9;

fn main() -> Outcome<ExitCode> {
    quorate::check_processor()?;
    let arguments: Vec<String> = env::args().skip(1).collect();
    let figures = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["step", "yardstick"] => yardstick::measure()?,
        ["step", "setup", folder, case] => {
            steps::setup(folder.as_ref(), &CASES[case.parse::<usize>()?])?
        }
        ["step", "prove", folder] => steps::prove(folder.as_ref())?,
        ["step", "verify", folder] => steps::verify(folder.as_ref())?,
        _ => {
            return compare(&Vec::from_iter(arguments.iter().filter_map(|text| text.parse().ok())));
        }
    };
    println!("{figures}");
    Ok(ExitCode::SUCCESS)
}

/// What one case came to.
struct Measured {
    case: Case,
    keys: Value,
    proof: Value,
    verify_seconds: f64,
    /// The same proof on one thread and on two: the pair of runs with the median ratio.
    by_threads: Option<[Value; 2]>,
}

/// Prints the tables, and fails if a target is missed.
fn compare(only: &[usize]) -> Outcome<ExitCode> {
    let yardstick = step(&["yardstick"], None)?;
    let (unit, threads) = (seconds(&yardstick), rayon::current_num_threads());
    println!("yardstick: {unit:.1} s for {} cells, on {threads} threads\n", yardstick["cells"]);

    print_head(
        "suite | pairing | signers of members | degree | columns | keygen | proving | yardsticks \
         | whole process | peak memory | proof bytes | verifying",
    );
    let mut all = Vec::new();
    let is_wanted = |case: &Case| only.is_empty() || only.contains(&case.members);
    for (index, &case) in CASES.iter().enumerate().filter(|(_, case)| is_wanted(case)) {
        let measured = measure(index, case)?;
        let Measured { keys, proof, verify_seconds, .. } = &measured;
        println!(
            "| {case} | {} | {} | {:.1} s | {:.1} s | {:.3} | {:.1} s | {:.2} GB | {} | {:.1} ms |",
            keys["degree"],
            keys["columns"],
            number(keys, "keygen_seconds"),
            seconds(proof),
            seconds(proof) / unit,
            number(proof, "process_seconds"),
            number(proof, "peak_memory_bytes") / 1e9,
            proof["proof_bytes"],
            verify_seconds * 1e3,
        );
        all.push(measured);
    }

    println!();
    print_head("suite | pairing | signers of members | witness | MSM | FFT | quotient | the rest");
    for Measured { case, proof, .. } in &all {
        let shares =
            ["witness", "msm", "fft", "quotient"].map(|s| number(proof, s) / seconds(proof));
        let shares = shares.into_iter().chain([1.0 - shares.iter().sum::<f64>()]);
        let cells = Vec::from_iter(shares.map(|share| format!("{:.0}%", 100.0 * share)));
        println!("| {case} | {} |", cells.join(" | "));
    }

    println!();
    print_head("suite | pairing | signers of members | what | measured | limit | verdict");
    let mut all_met = true;
    for measured in &all {
        for (what, figure, limit) in targets(measured, &all, unit) {
            let verdict = if figure <= limit { "met" } else { "MISSED" };
            println!("| {} | {what} | {figure:.3} | {limit:.3} | {verdict} |", measured.case);
            all_met &= figure <= limit;
        }
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn measure(index: usize, case: Case) -> Outcome<Measured> {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path().to_str().ok_or("the temporary folder's name is not UTF-8")?;
    let keys = step(&["setup", folder, &index.to_string()], None)?;
    let prove = |threads| step(&["prove", folder], threads);
    let proof = prove(None)?;
    // On one thread, the time on the wall is that of the CPU.
    let verify_seconds = number(&step(&["verify", folder], Some(1))?, "verify_seconds");
    let mut pairs = Vec::new();
    for _ in 0..case.min_speedup.map_or(0, |_| PAIRS) {
        pairs.push([prove(Some(1))?, prove(Some(2))?]);
    }
    let speedup = |[one, two]: &[Value; 2]| seconds(one) / seconds(two);
    pairs.sort_by(|a, b| speedup(a).total_cmp(&speedup(b)));
    let by_threads = pairs.get(PAIRS / 2).cloned();
    Ok(Measured { case, keys, proof, verify_seconds, by_threads })
}

/// Each figure that has a target, and the most that it may be.
fn targets(measured: &Measured, all: &[Measured], unit: f64) -> Vec<(&'static str, f64, f64)> {
    let Measured { case, proof, verify_seconds, by_threads, .. } = measured;
    let per_member = |one: &Measured| seconds(&one.proof) / one.case.members as f64;
    let mut targets = Vec::new();
    if let Some(limit) = case.max_yardsticks {
        targets.extend([
            ("yardsticks", seconds(proof) / unit, limit),
            ("proof, KB", number(proof, "proof_bytes") / 1e3, 8.0),
            ("verifying, ms", verify_seconds * 1e3, 20.0),
        ]);
    }
    targets.push((
        "whole process, s",
        number(proof, "process_seconds"),
        1.3 * seconds(proof) + 1.0,
    ));
    let gigabytes = number(proof, "peak_memory_bytes") / 1e9;
    targets.extend(case.max_gigabytes.map(|limit| ("memory, GB", gigabytes, limit)));
    if let Some((members, limit)) = case.max_growth_from
        && let Some(smaller) = all.iter().find(|other| other.case.members == members)
    {
        targets.push((
            "growth of the time per member",
            per_member(measured) / per_member(smaller),
            limit,
        ));
    }
    if let (Some([one, two]), Some(speedup)) = (by_threads, case.min_speedup) {
        targets.push(("two threads, s", seconds(two), seconds(one) / speedup));
    }
    targets
}

fn print_head(names: &str) {
    println!("| {names} |\n|{}", "---|".repeat(names.split('|').count()));
}

/// A step's figures, and as `process_seconds` the time from its start to its end.
fn step(arguments: &[&str], threads: Option<usize>) -> Outcome<Value> {
    let mut command = Command::new(env::current_exe()?);
    command.arg("step").args(arguments).stderr(Stdio::inherit());
    command.envs(threads.map(|threads| ("RAYON_NUM_THREADS", threads.to_string())));
    let started = Instant::now();
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("the step {arguments:?} ended with {}", output.status).into());
    }
    let mut figures: Value = serde_json::from_slice(&output.stdout)?;
    figures["process_seconds"] = started.elapsed().as_secs_f64().into();
    Ok(figures)
}

fn seconds(figures: &Value) -> f64 {
    number(figures, "prove_seconds")
}

/// A figure that was not measured is NaN, which meets no target.
fn number(figures: &Value, name: &str) -> f64 {
    figures[name].as_f64().unwrap_or(f64::NAN)
}
