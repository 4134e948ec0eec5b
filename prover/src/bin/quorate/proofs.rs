//! `setup`, `prove` and `verify`: read, check, work, write, report.

use std::time::Instant;

use quorate::{
    Attestation, Committee, Error, Plan, Proved, ProvingKey, SetupConfig, VerifyingKey,
    circuits::CircuitSuite, files, schemes::with_suite,
};

use crate::{
    arguments::{Prove, ProverOptions, Setup, Verify},
    inputs::{check_out, read_committee},
    keys::Keys,
    output::{Console, Report},
    reports::{with_figures, with_statement, with_weights},
};

pub fn setup(arguments: &Setup, console: &Console) -> Result<Report, Error> {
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

pub fn prove(arguments: &Prove, console: &Console) -> Result<Report, Error> {
    let verifier = arguments.options.verifier(console)?;
    with_suite!(verifier.suite(), S => prove_in::<S>(verifier, arguments, console))
}

fn prove_in<S: CircuitSuite>(
    verifier: VerifyingKey,
    arguments: &Prove,
    console: &Console,
) -> Result<Report, Error> {
    console.step(1, 3, "checking the attestation");
    let Prove { options, source, attestation: attestation_path, out } = arguments;
    let committee = read_committee::<S>(source.open()?, verifier.capacity(), console)?;
    let attestation = files::read_attestation(attestation_path, &committee)?;
    let [proving, verifying] = ProvingKey::paths(&options.keys);
    check_out("--out", out, [&source.committee, attestation_path, &proving, &verifying])?;

    console.step(2, 3, "loading the proving key");
    let key = ProvingKey::read(&options.keys, verifier)?;

    console.step(3, 3, "proving");
    let proved = options.prove(&key, &committee, &attestation)?;
    files::write_proof(out, &proved.proof)?;
    Ok(with_figures(with_statement(Report::default(), &proved.proof.statement), &proved)
        .with_text("device", options.device))
}

impl ProverOptions {
    /// Checks the device, and warns about the keys' ceremony.
    pub fn verifier(&self, console: &Console) -> Result<VerifyingKey, Error> {
        self.device.check()?;
        let verifier = VerifyingKey::read(&self.keys)?;
        console.warn_about(verifier.ceremony());
        Ok(verifier)
    }

    pub fn prove<S: CircuitSuite>(
        &self,
        key: &ProvingKey,
        committee: &Committee<S>,
        attestation: &Attestation<S>,
    ) -> Result<Proved, Error> {
        match self.compressible {
            true => key.prove_compressible(self.device, committee, attestation),
            false => key.prove_on(self.device, committee, attestation),
        }
    }
}

pub fn verify(arguments: Verify, console: &Console) -> Result<Report, Error> {
    let Verify { keys, proof: path, root, message, threshold } = arguments;
    let keys = Keys::read(&keys, console)?;
    let message = message.read()?;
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
