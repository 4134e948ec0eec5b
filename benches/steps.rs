//! What `quorate setup`, `prove` and `verify` do, through the library.

use std::{path::Path, time::Instant};

use quorate::{
    Plan, ProvingKey, SetupConfig, Srs, VerifyingKey,
    data_gen::{Dataset, Recipe, generate},
    files,
    schemes::with_suite,
};
use serde_json::{Value, json};

use crate::{Outcome, cases::Case};

pub fn setup(folder: &Path, case: &Case) -> Outcome<Value> {
    let recipe = Recipe::new(case.signers, case.members).seeded("benchmark");
    with_suite!(case.suite, S => {
        let Dataset { committee, attestation, .. } = generate::<S>(&recipe)?;
        files::write_committee(folder.join("committee.json"), &committee)?;
        files::write_attestation(folder.join("attestation.json"), &attestation)?;
    });
    let mut config = SetupConfig::default();
    (config.suite, config.pairing) = (case.suite, case.pairing);
    let plan = Plan::new(case.members, &config)?;
    let started = Instant::now();
    let key = ProvingKey::generate(&plan, &Srs::insecure())?;
    let seconds = started.elapsed().as_secs_f64();
    key.write(folder)?;
    let columns = key.verifying_key().layout().columns().advice;
    Ok(json!({ "degree": plan.degree(), "columns": columns, "keygen_seconds": seconds }))
}

pub fn prove(folder: &Path) -> Outcome<Value> {
    let key = ProvingKey::read(folder, VerifyingKey::read(folder)?)?;
    let proved = with_suite!(key.verifying_key().suite(), S => {
        let committee = files::read_committee::<S>(folder.join("committee.json"))?;
        let attestation = files::read_attestation(folder.join("attestation.json"), &committee)?;
        key.prove(&committee, &attestation)?
    });
    files::write_proof(folder.join("proof.json"), &proved.proof)?;
    let profile = proved.profile;
    Ok(json!({
        "prove_seconds": proved.prove_time.as_secs_f64(),
        "witness": profile.witness.0.as_secs_f64(),
        "msm": profile.msm.0.as_secs_f64(),
        "fft": profile.fft.0.as_secs_f64(),
        "quotient": profile.quotient.0.as_secs_f64(),
        "proof_bytes": proved.proof.bytes.len(),
        "peak_memory_bytes": quorate::peak_memory(),
    }))
}

pub fn verify(folder: &Path) -> Outcome<Value> {
    let (key, proof) = (VerifyingKey::read(folder)?, files::read_proof(folder.join("proof.json"))?);
    let started = Instant::now();
    key.check(&proof)?;
    Ok(json!({ "verify_seconds": started.elapsed().as_secs_f64() }))
}
