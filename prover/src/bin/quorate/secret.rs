//! `quorate key`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use quorate::{
    Committee, Error,
    files::{self, Secret, SecretFile},
    schemes::{Member, Registration, SecretKey, Suite, SuiteId, split, with_suite},
};

use crate::{
    inputs::check_out,
    output::{Console, Report, hex},
};

#[derive(Subcommand)]
pub enum Command {
    /// Make a secret key, and print its public key and proof of possession
    New {
        /// bn254-poseidon, bn254-eigenlayer or bls12-381-ethereum
        #[arg(long, default_value_t)]
        suite: SuiteId,
        /// Where to write the secret. Only you can read it, and no file is replaced
        #[arg(long, value_name = "KEY")]
        out: PathBuf,
        #[command(flatten)]
        entry: Entry,
    },
    /// Print a key's public key and proof of possession again
    Show {
        /// What `key new` wrote
        key: PathBuf,
        #[command(flatten)]
        entry: Entry,
    },
    /// Split a key between devices, all of which must then sign
    Split {
        /// What `key new` wrote
        key: PathBuf,
        /// Where to write the shares: two files or more
        #[arg(long, value_name = "SHARE", required = true, num_args = 1..)]
        out: Vec<PathBuf>,
    },
}

/// A member's entry in a committee.
#[derive(Args)]
pub struct Entry {
    /// The committee's defence against rogue keys: pop, schnorr-pop, smskr or external
    #[arg(long, value_name = "R", default_value = "pop")]
    registration: Registration,
    /// What the seat counts for
    #[arg(long, default_value_t = 1)]
    weight: u128,
    /// Also write the entry as a committee of one, which `join` takes
    #[arg(long, value_name = "FILE")]
    public: Option<PathBuf>,
}

pub fn run(command: Command, console: &Console) -> Result<Report, Error> {
    match command {
        Command::New { suite, out, entry } => with_suite!(suite, S => {
            entry.public.iter().try_for_each(|public| check_out("--public", public, [&out]))?;
            let secret = SecretKey::<S>::generate();
            let member = entry.member(&secret);
            files::write_secrets(&[(&out, Secret::Whole(secret))])?;
            Ok(entry.publish(member)?.with_text("key_file", out.display()))
        }),
        Command::Show { key, entry } => {
            let file = open_key(&key, console)?;
            with_suite!(file.suite(), S => entry.publish(entry.member(&whole::<S>(file, &key)?)))
        }
        Command::Split { key, out } => {
            let file = open_key(&key, console)?;
            with_suite!(file.suite(), S => {
                let shares = split::split(&whole::<S>(file, &key)?, out.len())?.into_iter();
                let placed = out.iter().map(PathBuf::as_path).zip(shares.map(Secret::Share));
                files::write_secrets(&Vec::from_iter(placed))?;
            });
            let key = key.display();
            console.tell(&format!(
                "Move each share to its device. {key} still signs alone: put it away"
            ));
            Ok(Report::default().with("shares", out.len()))
        }
    }
}

impl Entry {
    fn member<S: Suite>(&self, secret: &SecretKey<S>) -> Member<S> {
        Member::new(secret.public_key(), self.weight, self.registration.pop(secret))
    }

    fn publish<S: Suite>(&self, member: Member<S>) -> Result<Report, Error> {
        if let Some(path) = &self.public {
            files::write_committee(path, &Committee::new(self.registration, vec![member])?)?;
        }
        let (key, key_g2) = member.key.to_parts();
        let fields =
            [("key", Some(key)), ("key_g2", key_g2), ("pop", member.pop.map(|pop| pop.to_bytes()))];
        let given = fields.into_iter().filter_map(|(name, bytes)| Some((name, hex(&bytes?))));
        let report = Report::default().with_text("suite", S::ID);
        Ok(given
            .fold(report, |report, (name, text)| report.with(name, text))
            .with_text("weight", self.weight))
    }
}

#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has modes"))]
pub fn open_key(path: &Path, console: &Console) -> Result<SecretFile, Error> {
    let file = SecretFile::open(path)?;
    #[cfg(unix)]
    if path.metadata().is_ok_and(|data| std::os::unix::fs::MetadataExt::mode(&data) & 0o077 != 0) {
        console.tell(&format!("warning: others can open {}: chmod 600 it", path.display()));
    }
    Ok(file)
}

fn whole<S: Suite>(file: SecretFile, path: &Path) -> Result<SecretKey<S>, Error> {
    match file.check()? {
        Secret::Whole(secret) => Ok(secret),
        Secret::Share(_) => {
            Err(Error::Usage("this needs the whole key, not a share".into()).in_file(path))
        }
    }
}
