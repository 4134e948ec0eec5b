//! The commands on committees and signatures, which need no keys.

use std::path::Path;

use quorate::{
    Error, Rejection,
    data_gen::{self, Dataset, Recipe},
    files::{self, CommitteeFile, Dropped},
    schemes::{MAX_MEMBERS, Suite, with_suite},
};
use serde_json::{Value, json};

use crate::{
    arguments::{Aggregate, Generate},
    commands::{check_not_an_input, describe, with_statement},
    output::{Console, Report},
};

pub fn generate(arguments: Generate, console: &Console) -> Result<Report, Error> {
    let mut recipe = Recipe::new(arguments.signers, arguments.members);
    (recipe.seed, recipe.registration, recipe.message) =
        (arguments.seed, arguments.registration, arguments.message);
    with_suite!(arguments.suite, S => {
        write(&arguments.out, console, || Ok(data_gen::generate::<S>(&recipe)?))
    })
}

pub fn write<S: Suite>(
    folder: &Path,
    console: &Console,
    make: impl FnOnce() -> Result<Dataset<S>, Error>,
) -> Result<Report, Error> {
    console.step(1, 2, "registering keys and signing");
    let Dataset { committee, attestation, shares, .. } = make()?;
    let statement = attestation.verify(&committee)?;

    console.step(2, 2, "writing");
    let paths = ["committee.json", "signatures.json", "attestation.json"].map(|f| folder.join(f));
    paths.iter().try_for_each(files::check_writable)?;
    let [committee_path, signatures_path, attestation_path] = paths;
    files::write_committee(&committee_path, &committee)?;
    files::write_signatures(&signatures_path, &attestation.message, &shares)?;
    files::write_attestation(&attestation_path, &attestation)?;
    Ok(with_statement(describe(&committee), &statement)
        .with_text("committee", committee_path.display())
        .with_text("signatures", signatures_path.display())
        .with_text("attestation", attestation_path.display()))
}

pub fn commit(path: &Path, console: &Console) -> Result<Report, Error> {
    console.step(1, 1, "checking the committee");
    let file = CommitteeFile::open(path)?;
    with_suite!(file.suite(), S => Ok(describe(&file.check::<S>(MAX_MEMBERS)?)))
}

pub fn aggregate(arguments: &Aggregate, console: &Console) -> Result<Report, Error> {
    console.step(1, 2, "checking the committee");
    let file = CommitteeFile::open(&arguments.committee)?;
    check_not_an_input("--out", &arguments.out, &[&arguments.committee, &arguments.signatures])?;
    files::check_writable(&arguments.out)?;
    with_suite!(file.suite(), S => aggregate_in::<S>(file, arguments, console))
}

fn aggregate_in<S: Suite>(
    file: CommitteeFile,
    arguments: &Aggregate,
    console: &Console,
) -> Result<Report, Error> {
    let committee = file.check::<S>(MAX_MEMBERS)?;
    console.step(2, 2, "checking the shares");
    let shares = files::aggregate_signatures(&arguments.signatures, &committee)?;
    for Dropped { share, member, reason, .. } in &shares.dropped {
        let whose = member.map_or(String::new(), |member| format!(" (member {member})"));
        console.tell(&format!("warning: dropped share {share}{whose}: {reason}"));
    }
    let dropped = |d: &Dropped| json!({ "share": d.share, "member": d.member, "reason": d.reason });
    let report = describe(&committee)
        .with("dropped_count", shares.dropped.len())
        .with_json_only("dropped", Value::from_iter(shares.dropped.iter().map(dropped)));

    let Some(attestation) = shares.attestation else {
        let report = report.with_text("signed_weight", 0).with("signer_count", 0);
        return Ok(report.rejected(Rejection::NoGoodShare.into()));
    };
    let statement = attestation.verify(&committee)?;
    let report = with_statement(report, &statement);
    if let Some(threshold) = arguments.threshold.filter(|threshold| !threshold.is_met(&statement)) {
        let (signed, total) = (statement.signed_weight, statement.total_weight);
        return Ok(report.rejected(Rejection::UnderThreshold { signed, total, threshold }.into()));
    }
    files::write_attestation(&arguments.out, &attestation)?;
    Ok(report.with_text("attestation", arguments.out.display()))
}
