//! Each command: read, check, work, write, report.

use std::{fs, io, path::Path, time::Instant};

use quorate::{
    Committee, Error, Plan, Proved, ProvingKey, SetupConfig, Srs, Trust, VerifyingKey,
    data_gen::{self, Dataset, Recipe},
    files,
    schemes::{Bn254Poseidon, Statement},
};

use crate::{
    arguments::{Command, Generate, Import, Pairing, Prove, Setup, Suite, Verify},
    bench, demo,
    output::{Console, Report},
};

pub fn run(command: Command, console: &Console) -> Result<Report, Error> {
    match command {
        Command::Demo => demo::run(console),
        Command::Gen(arguments) => generate(arguments, console),
        Command::Import(Import::Prototype { file, signers, out }) => {
            write_dataset(&out, console, || files::read_prototype(&file, signers))
        }
        Command::Commit { committee } => {
            console.step(1, 1, "checking the committee");
            Ok(describe(&files::read_committee(committee)?))
        }
        Command::Setup(arguments) => setup(&arguments, console),
        Command::Prove(arguments) => prove(&arguments, console),
        Command::Bench(arguments) => bench::run(&arguments, console),
        Command::BenchRow => quorate::sweep::work().map(|()| Report::default()),
        Command::Verify(arguments) => verify(arguments, console),
    }
}

fn generate(arguments: Generate, console: &Console) -> Result<Report, Error> {
    let Suite::Bn254Poseidon = arguments.suite;
    let mut recipe = Recipe::new(arguments.signers, arguments.members);
    (recipe.seed, recipe.registration, recipe.message) =
        (arguments.seed, arguments.registration, arguments.message);
    write_dataset(&arguments.out, console, || Ok(data_gen::generate(&recipe)?))
}

fn write_dataset(
    folder: &Path,
    console: &Console,
    make: impl FnOnce() -> Result<Dataset<Bn254Poseidon>, Error>,
) -> Result<Report, Error> {
    console.step(1, 2, "registering keys and signing");
    let Dataset { committee, attestation, .. } = make()?;
    let statement = attestation.verify(&committee)?;

    console.step(2, 2, "writing");
    let (committee_path, attestation_path) =
        (folder.join("committee.json"), folder.join("attestation.json"));
    files::check_writable(&attestation_path)?;
    files::write_committee(&committee_path, &committee)?;
    files::write_attestation(&attestation_path, &attestation)?;
    Ok(with_statement(describe(&committee), &statement)
        .with_text("committee", committee_path.display())
        .with_text("attestation", attestation_path.display()))
}

fn setup(arguments: &Setup, console: &Console) -> Result<Report, Error> {
    let (Suite::Bn254Poseidon, Pairing::Circuit) = (arguments.suite, arguments.pairing);
    let trust = if arguments.trust_srs { Trust::Any } else { Trust::KnownCeremonies };
    // clap has made sure that without a file, --insecure-srs was given.
    let srs = arguments.srs.as_ref().map_or(Ok(Srs::insecure()), |path| Srs::open(path, trust))?;
    console.warn_about(srs.ceremony());

    console.step(1, 3, "planning the circuit");
    let plan = match &arguments.config {
        Some(path) => {
            Plan::new(arguments.capacity, &files::read_setup_config(path, arguments.capacity)?)?
        }
        None => Plan::new(arguments.capacity, &SetupConfig::default())?,
    };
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

    console.step(1, 3, "checking the attestation");
    let committee = files::read_committee_within(&arguments.committee, verifier.capacity())?;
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

fn check_not_an_input(out: &Path, inputs: &[&Path]) -> Result<(), Error> {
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

pub fn describe(committee: &Committee) -> Report {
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
