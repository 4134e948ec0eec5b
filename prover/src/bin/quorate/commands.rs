//! Each command: read, check, work, write, report.

use std::{fs, io, path::Path, time::Instant};

use quorate::{
    Committee, Error, Plan, Proved, ProvingKey, SetupConfig, VerifyingKey,
    circuits::CircuitSuite,
    files::{self, CommitteeFile},
    schemes::{Statement, Suite, with_suite},
};

use crate::{
    arguments::{Command, Import, Prove, Setup, Verify},
    beacon, bench, compress, datasets, demo, evm,
    keys::Keys,
    output::{Console, Report, hex},
};

pub fn run(command: Command, console: &Console) -> Result<Report, Error> {
    match command {
        Command::Demo => demo::run(console),
        Command::Gen(arguments) => datasets::generate(arguments, console),
        Command::Import(Import::Prototype { file, signers, out }) => {
            datasets::write(&out, console, || files::read_prototype(&file, signers))
        }
        Command::Import(Import::Beacon(arguments)) => beacon::run(&arguments, console),
        Command::Commit { committee } => datasets::commit(&committee, console),
        Command::Aggregate(arguments) => datasets::aggregate(&arguments, console),
        Command::Setup(arguments) => setup(&arguments, console),
        Command::Prove(arguments) => prove(&arguments, console),
        Command::Bench(arguments) => bench::run(&arguments, console),
        Command::BenchRow => quorate::sweep::work().map(|()| Report::default()),
        Command::Verify(arguments) => verify(arguments, console),
        Command::Evm(command) => evm::run(command, console),
        Command::Compress(command) => compress::run(command, console),
    }
}

fn setup(arguments: &Setup, console: &Console) -> Result<Report, Error> {
    let srs = arguments.srs.open()?;
    console.warn_about(srs.ceremony());

    console.step(1, 3, "planning the circuit");
    let mut config = match &arguments.config {
        Some(path) => files::read_setup_config(path, arguments.capacity)?,
        None => SetupConfig::default(),
    };
    (config.suite, config.pairing) = (arguments.suite.unwrap_or(config.suite), arguments.pairing);
    let plan = Plan::new(arguments.capacity, &config)?;
    ProvingKey::paths(&arguments.keys).iter().try_for_each(files::check_writable)?;

    console.step(2, 3, "checking the setup and making keys");
    let started = Instant::now();
    let key = ProvingKey::generate(&plan, &srs)?;
    let time = started.elapsed();

    console.step(3, 3, "writing");
    key.write(&arguments.keys)?;
    let verifier = key.verifying_key();
    let (layout, parameters) = (verifier.layout(), verifier.layout().parameters());
    Ok(Report::default()
        .with_text("suite", verifier.suite())
        .with_text("pairing", verifier.pairing())
        .with("capacity", verifier.capacity())
        .with("degree", layout.degree())
        .with("lookup_bits", parameters.lookup_bits())
        .with("limb_bits", parameters.limb_bits())
        .with("num_limbs", parameters.num_limbs())
        .with("columns", layout.columns().advice)
        .with("proof_bytes", verifier.proof_bytes())
        .with_text("ceremony", verifier.ceremony())
        .with_text("verifying_key", verifier.fingerprint())
        .with_seconds("keygen_seconds", time))
}

fn prove(arguments: &Prove, console: &Console) -> Result<Report, Error> {
    arguments.device.check()?;
    let verifier = VerifyingKey::read(&arguments.keys)?;
    console.warn_about(verifier.ceremony());
    with_suite!(verifier.suite(), S => prove_in::<S>(verifier, arguments, console))
}

fn prove_in<S: CircuitSuite>(
    verifier: VerifyingKey,
    arguments: &Prove,
    console: &Console,
) -> Result<Report, Error> {
    console.step(1, 3, "checking the attestation");
    let committee = CommitteeFile::open(&arguments.committee)?.check::<S>(verifier.capacity())?;
    let attestation = files::read_attestation(&arguments.attestation, &committee)?;
    let [proving, verifying] = ProvingKey::paths(&arguments.keys);
    check_not_an_input(
        "--out",
        &arguments.out,
        &[&arguments.committee, &arguments.attestation, &proving, &verifying],
    )?;
    files::check_writable(&arguments.out)?;

    console.step(2, 3, "loading the proving key");
    let key = ProvingKey::read(&arguments.keys, verifier)?;

    console.step(3, 3, "proving");
    let proved = match arguments.compressible {
        true => key.prove_compressible(arguments.device, &committee, &attestation)?,
        false => key.prove_on(arguments.device, &committee, &attestation)?,
    };
    files::write_proof(&arguments.out, &proved.proof)?;
    Ok(with_figures(with_statement(Report::default(), &proved.proof.statement), &proved)
        .with_text("device", arguments.device))
}

pub fn check_not_an_input(option: &str, out: &Path, inputs: &[&Path]) -> Result<(), Error> {
    match fs::canonicalize(out) {
        Ok(out)
            if inputs
                .iter()
                .any(|input| fs::canonicalize(input).is_ok_and(|input| input == out)) =>
        {
            Err(Error::from(io::Error::other(format!("{option} would overwrite this input")))
                .in_file(out))
        }
        _ => Ok(()),
    }
}

fn verify(arguments: Verify, console: &Console) -> Result<Report, Error> {
    let Verify { keys, proof: path, root, message, threshold } = arguments;
    let keys = Keys::read(&keys, console)?;
    let message = match message.message {
        Some(message) => message,
        None => files::read_message(message.message_file.unwrap_or_default())?,
    };
    let proof = keys.read_proof(&path)?;

    let started = Instant::now();
    let verdict = proof.verify(root, &message, threshold);
    let time = started.elapsed();
    let mut report = Report::default().with("valid", verdict.is_ok());
    if let Some(statement) = verdict.as_ref().ok().copied().or(proof.only_statement()) {
        report = with_weights(report, statement);
    }
    let report = keys.describe(report.with_text("threshold", threshold));
    report.with_seconds("verify_seconds", time).judged(verdict.map(drop), &path)
}

pub fn with_weights(report: Report, statement: &Statement) -> Report {
    report
        .with_text("signed_weight", &statement.signed_weight)
        .with_text("total_weight", &statement.total_weight)
}

pub fn describe<S: Suite>(committee: &Committee<S>) -> Report {
    Report::default()
        .with_text("root", committee.root())
        .with("members", committee.members().len())
        .with_text("total_weight", committee.total_weight())
}

pub fn with_statement(report: Report, statement: &Statement) -> Report {
    /// A longer message would bury the rest, and is in the file anyway.
    const LONGEST_SHOWN: usize = 256;
    let report = report
        .with_text("root", statement.root)
        .with_text("total_weight", &statement.total_weight)
        .with_text("signed_weight", &statement.signed_weight)
        .with("signer_count", statement.signers.indices().count());
    match statement.message.as_bytes() {
        bytes if bytes.len() <= LONGEST_SHOWN => report.with("message", hex(bytes)),
        bytes => report.with("message_bytes", bytes.len()),
    }
}

pub fn with_figures(report: Report, proved: &Proved) -> Report {
    report
        .with_seconds("prove_seconds", proved.prove_time)
        .with("proof_bytes", proved.proof.bytes.len())
        .with_seconds("verify_seconds", proved.verify_time)
}
