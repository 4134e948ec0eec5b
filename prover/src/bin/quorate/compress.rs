//! `quorate compress`

use std::{path::PathBuf, time::Instant};

use clap::{Args, Subcommand};
use quorate::{Device, Error, compress, files};

use crate::{
    arguments::SrsSource,
    inputs::check_out,
    output::{Console, Report},
};

#[derive(Subcommand)]
pub enum Command {
    /// Make the keys that fold a number of proofs under other keys
    Setup(Setup),
    /// Fold proofs that were made with `prove --compressible`
    Prove(Prove),
}

#[derive(Args)]
pub struct Setup {
    /// A folder with the verifying-key.json of the proofs
    #[arg(long, value_name = "DIR")]
    inner_keys: PathBuf,
    /// How many proofs are folded into one
    #[arg(long, value_name = "N", default_value_t = 1)]
    proofs: usize,
    /// The circuit has 2^K rows. A lower one proves faster and costs more gas [default: for low gas]
    #[arg(long, value_name = "K")]
    degree: Option<u32>,
    #[command(flatten)]
    srs: SrsSource,
    /// The folder for proving.key and verifying-key.json
    #[arg(long, value_name = "DIR")]
    keys: PathBuf,
}

#[derive(Args)]
pub struct Prove {
    /// The folder that `compress setup` wrote
    #[arg(long, value_name = "DIR")]
    keys: PathBuf,
    /// As many proof.json as the keys are for
    #[arg(value_name = "PROOF", required = true)]
    proofs: Vec<PathBuf>,
    /// Where to write the compressed proof
    #[arg(long, value_name = "PROOF")]
    out: PathBuf,
    /// cpu, or gpu in the GPU build
    #[arg(long, default_value_t)]
    device: Device,
}

pub fn run(command: Command, console: &Console) -> Result<Report, Error> {
    match command {
        Command::Setup(arguments) => setup(&arguments, console),
        Command::Prove(arguments) => prove(&arguments, console),
    }
}

fn setup(arguments: &Setup, console: &Console) -> Result<Report, Error> {
    let (inner, srs) = (quorate::VerifyingKey::read(&arguments.inner_keys)?, arguments.srs.open()?);
    console.warn_about(inner.ceremony());
    srs.check_tau(&inner)?;
    let [_, inner_file] = quorate::ProvingKey::paths(&arguments.inner_keys);
    for path in quorate::ProvingKey::paths(&arguments.keys) {
        check_out("--keys", &path, [&inner_file])?;
    }

    console.step(1, 3, "planning the circuit");
    let plan = compress::Plan::new(inner, arguments.proofs, arguments.degree)?;

    console.step(2, 3, "checking the setup and making keys");
    let started = Instant::now();
    let key = compress::ProvingKey::generate(plan, &srs)?;
    let time = started.elapsed();

    console.step(3, 3, "writing");
    key.write(&arguments.keys)?;
    let verifier = key.verifying_key();
    Ok(Report::default()
        .with("proofs", verifier.proofs())
        .with("degree", verifier.degree())
        .with("columns", verifier.columns())
        .with("proof_bytes", verifier.proof_bytes())
        .with_text("ceremony", verifier.inner().ceremony())
        .with_text("verifying_key", verifier.fingerprint())
        .with_seconds("keygen_seconds", time))
}

fn prove(arguments: &Prove, console: &Console) -> Result<Report, Error> {
    arguments.device.check()?;
    let verifier = compress::VerifyingKey::read(&arguments.keys)?;
    console.warn_about(verifier.inner().ceremony());

    console.step(1, 3, "verifying the proofs");
    verifier.check_count(arguments.proofs.len())?;
    let read = |path: &PathBuf| {
        let proof = files::read_proof(path)?;
        verifier.check_inner(&proof).map_err(|error| error.in_file(path))?;
        Ok(proof)
    };
    let proofs = arguments.proofs.iter().map(read).collect::<Result<Vec<_>, Error>>()?;
    let key_files = quorate::ProvingKey::paths(&arguments.keys);
    check_out("--out", &arguments.out, arguments.proofs.iter().chain(&key_files))?;

    console.step(2, 3, "loading the proving key");
    let key = compress::ProvingKey::read(&arguments.keys, verifier)?;

    console.step(3, 3, "proving");
    let compressed = key.compress(arguments.device, &proofs)?;
    files::write_compressed_proof(&arguments.out, &compressed.proof)?;
    Ok(Report::default()
        .with("proofs", proofs.len())
        .with_seconds("prove_seconds", compressed.prove_time)
        .with("proof_bytes", compressed.proof.bytes.len())
        .with_seconds("verify_seconds", compressed.verify_time)
        .with_text("device", arguments.device))
}
