//! What several commands do with the files that they are given.

use std::path::Path;

use quorate::{
    Committee, Error,
    files::{self, CommitteeFile},
    schemes::{Registration, Suite, smskr},
};

use crate::{
    arguments::{CommitteeSource, Policy},
    output::Console,
};

impl Policy {
    pub fn open(self, committee: &Path) -> Result<CommitteeFile, Error> {
        Ok(CommitteeFile::open(committee)?.insecure_smskr(self.insecure_smskr))
    }
}

impl CommitteeSource {
    pub fn open(&self) -> Result<CommitteeFile, Error> {
        self.policy.open(&self.committee)
    }
}

pub fn read_committee<S: Suite>(
    file: CommitteeFile,
    capacity: usize,
    console: &Console,
) -> Result<Committee<S>, Error> {
    file.check(capacity).inspect(|committee| warn_about_size(committee, console))
}

pub fn warn_about_size<S: Suite>(committee: &Committee<S>, console: &Console) {
    let (members, limit) = (committee.members().len(), smskr::PROVEN_MEMBERS);
    if committee.registration() == Registration::Smskr && members > limit {
        let label = if members > smskr::MAX_MEMBERS { "INSECURE: " } else { "" };
        console.tell(&format!(
            "warning: {label}smskr with {members} members: above {limit} it rests on the subset-sum \
             assumption, and each further rogue seat makes a forgery cheaper"
        ));
    }
}

/// Fails now, rather than after long work, if `out` is one of the inputs or cannot be written.
pub fn check_out(
    option: &str,
    out: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    let place = files::resolve(out);
    if inputs.into_iter().any(|input| files::resolve(input) == place) {
        return Err(Error::Usage(format!("{option} would overwrite this input")).in_file(place));
    }
    files::check_writable(out)
}
