//! `quorate batch`. It keeps no record but the proofs, so a rerun goes on from wherever it was killed.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    time::SystemTime,
};

use clap::Args;
use quorate::{
    Attestation, Committee, Error, Proof, ProvingKey, VerifyingKey,
    circuits::CircuitSuite,
    files::{self, Job},
    schemes::{Statement, with_suite},
};
use serde_json::{Value, json};

use crate::{
    arguments::{Policy, ProverOptions},
    inputs::read_committee,
    output::{Console, Report},
};

#[derive(Args)]
pub struct Batch {
    #[command(flatten)]
    options: ProverOptions,
    /// JSON Lines, each with the paths committee, attestation and out. They start at this file's folder
    jobs: PathBuf,
    #[command(flatten)]
    policy: Policy,
    /// Check the jobs and say which are pending, without proving
    #[arg(long)]
    dry_run: bool,
}

pub fn run(arguments: &Batch, console: &Console) -> Result<Report, Error> {
    let verifier = arguments.options.verifier(console)?;
    with_suite!(verifier.suite(), S => run_in::<S>(verifier, arguments, console))
}

fn run_in<S: CircuitSuite>(
    verifier: VerifyingKey,
    arguments: &Batch,
    console: &Console,
) -> Result<Report, Error> {
    let lines = files::read_jobs(&arguments.jobs)?;
    let jobs = lines.iter().filter_map(|(_, job)| job.as_ref().ok());
    let inputs = jobs.flat_map(|job| [job.committee.clone(), job.attestation.clone()]);
    let inputs =
        inputs.chain(ProvingKey::paths(&arguments.options.keys)).chain([arguments.jobs.clone()]);
    let mut runner = Runner::<S> {
        arguments,
        console,
        verifier,
        key: None,
        committee: None,
        inputs: inputs.map(files::resolve).collect(),
        outputs: HashMap::new(),
    };

    let (count, mut rows, mut malformed) = (lines.len() as u64, Vec::new(), false);
    for (number, (line, job)) in (1..).zip(lines) {
        console.step(number, count, format!("job {number} of {count}"));
        let mut row = json!({ "line": line });
        if let Ok(Job { committee, attestation, out, .. }) = &job {
            for (name, path) in
                [("committee", committee), ("attestation", attestation), ("out", out)]
            {
                row[name] = path.display().to_string().into();
            }
        }
        let outcome = match job {
            Ok(job) => runner.run(line, &job)?.inspect_err(|_| runner.forget(line)),
            Err(error) => Err(error),
        };
        row["status"] = outcome.as_ref().map_or("failed", |status| status).into();
        match outcome {
            Ok(status) => console.tell(&format!("line {line}: {status}")),
            Err(error) => {
                console.tell(&format!("line {line}: error: {error}"));
                malformed |= !error.is_false_claim();
                row["error"] = error.to_string().into();
            }
        }
        rows.push(row);
    }

    let with_status = |status: &str| rows.iter().filter(|row| row["status"] == status).count();
    let failed = with_status("failed");
    let report = match arguments.dry_run {
        true => Report::default()
            .with("memory_bytes", runner.verifier.proving_memory())
            .with("pending", with_status("pending")),
        false => Report::default().with("proved", with_status("proved")),
    };
    let report = report.with("skipped", with_status("skipped")).with("failed", failed);
    let report = report.with_json_only("jobs", Value::from(rows));
    let reason = format!("{failed} of {count} jobs failed");
    Ok(if failed == 0 { report } else { report.failed(reason, !malformed) })
}

/// A file's place, length and time: while they stay, so does its committee.
type Stamp = (PathBuf, u64, SystemTime);

struct Runner<'a, S: CircuitSuite> {
    arguments: &'a Batch,
    console: &'a Console,
    verifier: VerifyingKey,
    /// Loaded for the first job that needs it.
    key: Option<ProvingKey>,
    /// The last one read. Jobs in a row mostly share it.
    committee: Option<(Option<Stamp>, Committee<S>)>,
    inputs: HashSet<PathBuf>,
    /// The first sound job of each output: its line, and what it proves.
    outputs: HashMap<PathBuf, (usize, Statement)>,
}

impl<S: CircuitSuite> Runner<'_, S> {
    /// The job's status or its fault. The outer error is one that no other job would escape.
    fn run(&mut self, line: usize, job: &Job) -> Result<Result<&'static str, Error>, Error> {
        let attestation = match self.pending(line, job) {
            Ok(Some(_)) if self.arguments.dry_run => return Ok(Ok("pending")),
            Ok(Some(attestation)) => attestation,
            other => return Ok(other.map(|_| "skipped")),
        };
        let options = &self.arguments.options;
        let key = match self.key.take() {
            Some(key) => key,
            None => ProvingKey::read(&options.keys, self.verifier.clone())?,
        };
        let (_, committee) =
            self.committee.as_ref().expect("the attestation was checked against it");
        let proved = options.prove(self.key.insert(key), committee, &attestation);
        Ok(proved.and_then(|proved| files::write_proof(&job.out, &proved.proof)).map(|()| "proved"))
    }

    /// A job that failed has no output for a later one to rely on.
    fn forget(&mut self, line: usize) {
        self.outputs.retain(|_, (owner, _)| *owner != line);
    }

    /// Checks the job, and gives its attestation unless its output is a valid proof of it already.
    fn pending(&mut self, line: usize, job: &Job) -> Result<Option<Attestation<S>>, Error> {
        let (out, refuse) =
            (files::resolve(&job.out), |why: String| Error::Usage(why).in_file(&job.out));
        if self.inputs.contains(&out) {
            return Err(refuse("out would overwrite an input of this batch".into()));
        }

        let committee = self.read_committee(&job.committee)?;
        let attestation = files::read_attestation(&job.attestation, committee)?;
        let statement = attestation.verify(committee)?;
        match self.outputs.get(&out) {
            Some((_, earlier)) if *earlier == statement => return Ok(None),
            Some((owner, _)) => {
                return Err(refuse(format!("it is the output of line {owner} too")));
            }
            None => self.outputs.insert(out, (line, statement.clone())),
        };
        let is_of_job = |proof: Proof| {
            proof.statement == statement
                && proof.compressible == self.arguments.options.compressible
                && self.verifier.check(&proof).is_ok()
        };
        if job.out.is_file() && files::read_proof(&job.out).is_ok_and(is_of_job) {
            return Ok(None);
        }
        files::check_writable(&job.out).map(|()| Some(attestation))
    }

    fn read_committee(&mut self, path: &Path) -> Result<&Committee<S>, Error> {
        let data = path.metadata().ok();
        let stamp =
            data.and_then(|data| Some((files::resolve(path), data.len(), data.modified().ok()?)));
        let committee = match self.committee.take() {
            Some((known, committee)) if known.is_some() && known == stamp => committee,
            _ => read_committee(
                self.arguments.policy.open(path)?,
                self.verifier.capacity(),
                self.console,
            )?,
        };
        Ok(&self.committee.insert((stamp, committee)).1)
    }
}
