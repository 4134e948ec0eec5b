//! The JSON files that users keep. `docs/formats.md` describes them.
//!
//! Readers name the file, member and field at fault. Writers replace a file whole or not at all.

mod attestation;
mod committee;
mod config;
pub(crate) mod disk;
mod jobs;
mod key;
mod partial;
mod proof;
mod secret;
mod signatures;

use std::path::{Path, PathBuf};

use quorate_data_gen::{
    Dataset,
    beacon::{Bootstrap, Update},
    json::{Document, Object},
    prototype,
};
use quorate_schemes::{Bn254Poseidon, SuiteId};
use serde_json::Value;

pub use attestation::{read_attestation, write_attestation};
pub use committee::{CommitteeFile, read_committee, write_committee};
pub use config::read_setup_config;
pub use disk::{cache_folder, check_writable, read_message, resolve};
pub use jobs::{Job, JobLine, read_jobs};
pub use partial::{Partial, read_partial, write_partial};
pub use proof::{read_compressed_proof, read_proof, write_compressed_proof, write_proof};
pub use secret::{Secret, SecretFile, write_secrets};
pub use signatures::{Aggregated, Dropped, aggregate_signatures, write_signatures};

use crate::{Error, error::in_file};

pub(crate) const VERSION: u32 = 1;

/// Imports a dataset of the published prototype: see [`prototype::import`].
pub fn read_prototype(
    path: impl AsRef<Path>,
    signers: usize,
) -> Result<Dataset<Bn254Poseidon>, Error> {
    let path = path.as_ref();
    in_file(path, || Ok(prototype::import(&document(path)?, signers)?))
}

/// Reads a beacon chain's light-client bootstrap, without checking it.
pub fn read_bootstrap(path: impl AsRef<Path>) -> Result<Bootstrap, Error> {
    in_file(path.as_ref(), || Ok(Bootstrap::read(&document(path.as_ref())?)?))
}

/// Reads a beacon chain's light-client updates, without checking them.
pub fn read_updates(path: impl AsRef<Path>) -> Result<Vec<Update>, Error> {
    in_file(path.as_ref(), || Ok(Update::read_all(&document(path.as_ref())?)?))
}

pub(crate) fn document(path: &Path) -> Result<Document, Error> {
    Ok(Document::decode(disk::read(path, disk::MAX_FILE_BYTES)?)?)
}

/// A file of this build's version, and of one of its suites.
pub(crate) struct File {
    path: PathBuf,
    document: Document,
    pub(crate) suite: SuiteId,
}

impl File {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        in_file(path, || {
            let document = document(path)?;
            let file = document.object()?;
            let version = file.field("version")?;
            match version.integer::<u32>()? {
                VERSION => {
                    let suite = file.field("suite")?.name()?;
                    Ok(Self { path: path.to_owned(), document, suite })
                }
                other => Err(version
                    .error(format!("this build reads version {VERSION}, not {other}"))
                    .into()),
            }
        })
    }

    /// Passes the fields to `parse`, and names the file in its error.
    pub(crate) fn parse<T>(
        &self,
        parse: impl FnOnce(&Object<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        in_file(&self.path, || parse(&self.document.object()?))
    }

    fn parse_as<T>(
        &self,
        expected: SuiteId,
        parse: impl FnOnce(&Object<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        in_file(&self.path, || Error::unless_suite(expected, self.suite))?;
        self.parse(parse)
    }
}

/// A file's text: the version and suite, then `fields`.
pub(crate) fn render(
    suite: SuiteId,
    fields: impl IntoIterator<Item = (&'static str, Value)>,
) -> String {
    let head = [("version", VERSION.into()), ("suite", suite.name().into())];
    format!("{:#}\n", Value::from_iter(head.into_iter().chain(fields)))
}

fn write(
    path: &Path,
    suite: SuiteId,
    fields: impl IntoIterator<Item = (&'static str, Value)>,
) -> Result<(), Error> {
    disk::Draft::with_text(path, &render(suite, fields))?.publish()
}

pub(crate) fn hex(bytes: &[u8]) -> Value {
    format!("0x{}", hex::encode(bytes)).into()
}
