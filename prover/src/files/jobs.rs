//! The JSON Lines of `batch`.

use std::path::{Path, PathBuf};

use quorate_data_gen::json::{self, Document};

use super::disk;
use crate::{Error, error::in_file};

/// One proof to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Job {
    /// A committee.json.
    pub committee: PathBuf,
    /// An attestation.json.
    pub attestation: PathBuf,
    /// Where the proof goes.
    pub out: PathBuf,
}

/// A line's number, counting from 1, and its job or what is wrong with it.
pub type JobLine = (usize, Result<Job, Error>);

/// Reads each line that is not blank. Paths start at the file's folder, unless it is a pipe.
pub fn read_jobs(path: impl AsRef<Path>) -> Result<Vec<JobLine>, Error> {
    let path = path.as_ref();
    let bytes = in_file(path, || disk::read(path, disk::MAX_FILE_BYTES))?;
    let folder = path.parent().filter(|_| path.is_file() && !path.starts_with("/dev"));
    let job = |line: Result<Document, json::Error>| {
        let line = line?;
        let object = line.object()?;
        let path = |name: &str| match object.field(name)?.text()? {
            text if text.is_empty() => Err(object.error(format!("{name}: the path is empty"))),
            text => Ok(folder.unwrap_or(Path::new("")).join(text)),
        };
        Ok(Job {
            committee: path("committee")?,
            attestation: path("attestation")?,
            out: path("out")?,
        })
    };
    Ok(Document::lines(bytes).into_iter().map(|(number, line)| (number, job(line))).collect())
}
