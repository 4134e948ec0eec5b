//! `join`, `commit` and `aggregate`: the commands on committees that need no keys.

use std::path::Path;

use quorate::{
    Committee, Error, Rejection,
    files::{self, CommitteeFile, Dropped},
    schemes::{MAX_MEMBERS, Suite, with_suite},
};
use serde_json::{Value, json};

use crate::{
    arguments::{Aggregate, CommitteeSource, Join},
    inputs::{check_out, read_committee, warn_about_size},
    output::{Console, Report},
    reports::{describe, with_statement},
};

pub fn join(arguments: &Join, console: &Console) -> Result<Report, Error> {
    check_out("--out", &arguments.out, &arguments.parts)?;
    with_suite!(CommitteeFile::open(&arguments.parts[0])?.suite(), S => join_in::<S>(arguments, console))
}

fn join_in<S: Suite>(
    Join { parts, policy, out }: &Join,
    console: &Console,
) -> Result<Report, Error> {
    console.step(1, 1, "checking the members");
    let read = |path: &Path| policy.open(path)?.check::<S>(MAX_MEMBERS);
    let first = read(&parts[0])?;
    let (registration, mut members) =
        (first.registration(), Vec::from_iter(first.listed_members()));
    for path in &parts[1..] {
        let part = read(path)?;
        if part.registration() != registration {
            let (found, first) = (part.registration(), parts[0].display());
            let problem = format!("registration: {found}, but {first} has {registration}");
            return Err(Error::Usage(problem).in_file(path));
        }
        members.extend(part.listed_members());
    }
    let new = if policy.insecure_smskr { Committee::new_insecure } else { Committee::new };
    let committee = new(registration, members)?;
    warn_about_size(&committee, console);
    files::write_committee(out, &committee)?;
    Ok(describe(&committee).with_text("committee", out.display()))
}

pub fn commit(source: &CommitteeSource, console: &Console) -> Result<Report, Error> {
    console.step(1, 1, "checking the committee");
    let file = source.open()?;
    with_suite!(file.suite(), S => Ok(describe(&read_committee::<S>(file, MAX_MEMBERS, console)?)))
}

pub fn aggregate(arguments: &Aggregate, console: &Console) -> Result<Report, Error> {
    console.step(1, 2, "checking the committee");
    let Aggregate { source, signatures, out, .. } = arguments;
    let file = source.open()?;
    check_out("--out", out, signatures.iter().chain([&source.committee]))?;
    with_suite!(file.suite(), S => aggregate_in::<S>(file, arguments, console))
}

fn aggregate_in<S: Suite>(
    file: CommitteeFile,
    arguments: &Aggregate,
    console: &Console,
) -> Result<Report, Error> {
    let committee = read_committee::<S>(file, MAX_MEMBERS, console)?;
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
