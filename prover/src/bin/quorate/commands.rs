//! Each command: read, check, work, write, report.

use std::{fs, io, path::Path, time::Instant};

use quorate::{
    Committee, Error, Plan, Proved, ProvingKey, SetupConfig, Srs, Trust, VerifyingKey,
    circuits::CircuitSuite,
    files::{self, CommitteeFile},
    schemes::{Statement, Suite, with_suite},
};

use crate::{
    arguments::{Command, Import, Prove, Setup, Verify},
    bench, datasets, demo,
    output::{Console, Report},
};

pub fn run(command: Command, console: &Console) -> Result<Report, Error> {
    match command {
        Command::Demo => demo::run(console),
        Command::Gen(arguments) => datasets::generate(arguments, console),
        Command::Import(Import::Prototype { file, signers, out }) => {
            datasets::write(&out, console, || files::read_prototype(&file, signers))
        }
        Command::Commit { committee } => datasets::commit(&committee, console),
        Command::Aggregate(arguments) => datasets::aggregate(&arguments, console),
        Command::Setup(arguments) => setup(&arguments, console),
        Command::Prove(arguments) => prove(&arguments, console),
        Command::Bench(arguments) => bench::run(&arguments, console),
        Command::BenchRow => quorate::sweep::work().map(|()| Report::default()),
        Command::Verify(arguments) => verify(arguments, console),
    }
}

fn setup(arguments: &Setup, console: &Console) -> Result<Report, Error> {
    let trust = if arguments.trust_srs { Trust::Any } else { Trust::KnownCeremonies };
    // clap has made sure that without a file, --insecure-srs was given.
    let srs = arguments.srs.as_ref().map_or(Ok(Srs::insecure()), |path| Srs::open(path, trust))?;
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
        &arguments.out,
        &[&arguments.committee, &arguments.attestation, &proving, &verifying],
    )?;
    files::check_writable(&arguments.out)?;

    console.step(2, 3, "loading the proving key");
    let key = ProvingKey::read(&arguments.keys, verifier)?;

    console.step(3, 3, "proving");
    let proved = key.prove_on(arguments.device, &committee, &attestation)?;
    files::write_proof(&arguments.out, &proved.proof)?;
    Ok(with_figures(with_statement(Report::default(), &proved.proof.statement), &proved)
        .with_text("device", arguments.device))
}

pub fn check_not_an_input(out: &Path, inputs: &[&Path]) -> Result<(), Error> {
    match fs::canonicalize(out) {
        Ok(out)
            if inputs
                .iter()
                .any(|input| fs::canonicalize(input).is_ok_and(|input| input == out)) =>
        {
            Err(Error::from(io::Error::other("--out would overwrite this input")).in_file(out))
        }
        _ => Ok(()),
    }
}

fn verify(arguments: Verify, console: &Console) -> Result<Report, Error> {
    let verifier = VerifyingKey::read(&arguments.keys)?;
    console.warn_about(verifier.ceremony());
    let message = match arguments.message.message {
        Some(message) => message,
        None => files::read_message(arguments.message.message_file.unwrap_or_default())?,
    };
    let proof = files::read_proof(&arguments.proof)?;

    let started = Instant::now();
    let verdict = verifier.verify(&proof, arguments.root, &message, arguments.threshold);
    let report = Report::default()
        .with("valid", verdict.is_ok())
        .with_text("signed_weight", &proof.statement.signed_weight)
        .with_text("total_weight", &proof.statement.total_weight)
        .with_text("threshold", arguments.threshold)
        .with_text("ceremony", verifier.ceremony())
        .with_text("verifying_key", verifier.fingerprint())
        .with_seconds("verify_seconds", started.elapsed());
    match verdict {
        Ok(()) => Ok(report),
        Err(error) if error.is_false_claim() => Ok(report.rejected(error)),
        Err(error) => Err(error.in_file(&arguments.proof)),
    }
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
        bytes if bytes.len() <= LONGEST_SHOWN => {
            report.with("message", format!("0x{}", hex::encode(bytes)))
        }
        bytes => report.with("message_bytes", bytes.len()),
    }
}

pub fn with_figures(report: Report, proved: &Proved) -> Report {
    report
        .with_seconds("prove_seconds", proved.prove_time)
        .with("proof_bytes", proved.proof.bytes.len())
        .with_seconds("verify_seconds", proved.verify_time)
}
