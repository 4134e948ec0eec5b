//! `quorate sign` and `quorate combine`

use std::path::{Path, PathBuf};

use clap::Args;
use quorate::{
    Error,
    files::{self, CommitteeFile, Partial, Secret},
    schemes::{self, MAX_MEMBERS, Message, Signature, Suite, split, with_suite},
};

use crate::{
    arguments::{CommitteeSource, MessageSource},
    inputs::{check_out, read_committee},
    output::{Console, Report, hex},
    secret::open_key,
};

#[derive(Args)]
pub struct Sign {
    /// What `key new` or `key split` wrote
    #[arg(long)]
    key: PathBuf,
    #[command(flatten)]
    source: CommitteeSource,
    #[command(flatten)]
    message: MessageSource,
    /// Where to write the signature for `aggregate`, or a share's part of it for `combine`
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(Args)]
pub struct Combine {
    #[command(flatten)]
    source: CommitteeSource,
    /// What `sign` wrote with each share of one key
    #[arg(required = true)]
    partials: Vec<PathBuf>,
    /// Where to write the signature for `aggregate`
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn sign(arguments: &Sign, console: &Console) -> Result<Report, Error> {
    let file = open_key(&arguments.key, console)?;
    with_suite!(file.suite(), S => sign_in(file.check::<S>()?, arguments, console))
}

fn sign_in<S: Suite>(
    secret: Secret<S>,
    arguments: &Sign,
    console: &Console,
) -> Result<Report, Error> {
    let Sign { key: key_path, source, message, out } = arguments;
    check_out("--out", out, message.message_file.iter().chain([&source.committee]))?;
    let (message, key) = (message.read()?, secret.public_key());
    console.step(1, 1, "checking the committee");
    let committee = read_committee::<S>(source.open()?, MAX_MEMBERS, console)?;
    let seats = committee.seats(&key).map_err(|error| Error::from(error).in_file(key_path))?;
    match secret {
        Secret::Whole(secret) => {
            let signature = committee.signing_key(secret)?.sign(&message)?;
            write_shares(out, &message, seats, signature)
        }
        Secret::Share(share) => {
            let part = committee.signing_share(share)?.sign(&message)?;
            files::write_partial(out, &Partial { key, message, part })?;
            Ok(Report::default().with("seats", seats).with_text("partial", out.display()))
        }
    }
}

pub fn combine(arguments: &Combine, console: &Console) -> Result<Report, Error> {
    check_out(
        "--out",
        &arguments.out,
        arguments.partials.iter().chain([&arguments.source.committee]),
    )?;
    let file = arguments.source.open()?;
    with_suite!(file.suite(), S => combine_in::<S>(file, arguments, console))
}

fn combine_in<S: Suite>(
    file: CommitteeFile,
    arguments: &Combine,
    console: &Console,
) -> Result<Report, Error> {
    let paths = &arguments.partials;
    let read = paths.iter().map(files::read_partial::<S>).collect::<Result<Vec<_>, _>>()?;
    let Partial { key, message, .. } = &read[0];
    if let Some(other) =
        read.iter().position(|other| (&other.key, &other.message) != (key, message))
    {
        let field = if read[other].key == *key { "message" } else { "key" };
        let problem = format!("{field}: it and {} disagree", paths[0].display());
        return Err(Error::Usage(problem).in_file(&paths[other]));
    }
    console.step(1, 1, "checking the committee");
    let committee = read_committee::<S>(file, MAX_MEMBERS, console)?;
    let seats = committee.seats(key).map_err(|error| Error::from(error).in_file(&paths[0]))?;
    let parts = Vec::from_iter(read.iter().map(|partial| partial.part));
    match split::combine(&committee.members()[seats[0]].key, message, &parts) {
        Ok(signature) => write_shares(&arguments.out, message, seats, signature),
        Err(error @ schemes::Error::WrongPartial(place)) => {
            Err(Error::from(error).in_file(&paths[place]))
        }
        Err(error) => Err(error.into()),
    }
}

/// One signature serves every seat of a key.
fn write_shares<S: Suite>(
    out: &Path,
    message: &Message,
    seats: Vec<usize>,
    signature: Signature<S>,
) -> Result<Report, Error> {
    files::write_signatures(
        out,
        message,
        &Vec::from_iter(seats.iter().map(|&seat| (seat, signature))),
    )?;
    Ok(Report::default()
        .with("seats", seats)
        .with("signature", hex(&signature.to_bytes()))
        .with_text("signatures", out.display()))
}
