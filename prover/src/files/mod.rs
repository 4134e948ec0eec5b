//! The JSON files that users keep. `docs/formats.md` describes them.
//!
//! Readers name the file, member and field at fault. Writers replace a file whole or not at all.

mod attestation;
mod committee;
mod config;
pub(crate) mod disk;
mod proof;

use std::path::Path;

use quorate_data_gen::{
    Dataset,
    json::{self, Document, Field, Object},
    prototype,
};
use quorate_schemes::{Bn254Poseidon, Suite};
use serde_json::{Map, Value};

pub use attestation::{read_attestation, write_attestation};
pub use committee::{read_committee, read_committee_within, write_committee};
pub use config::read_setup_config;
pub use disk::{check_writable, read_message};
pub use proof::{read_proof, write_proof};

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

pub(crate) fn document(path: &Path) -> Result<Document, Error> {
    Ok(Document::decode(disk::read(path, disk::MAX_FILE_BYTES)?)?)
}

/// Checks a file's version and suite, and passes its fields to `parse`.
pub(crate) fn read<T>(
    path: &Path,
    parse: impl FnOnce(&Object<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    in_file(path, || {
        let document = document(path)?;
        let file = document.object()?;
        let version = file.field("version")?;
        match version.integer::<u32>()? {
            VERSION => {
                check_suite(&file.field("suite")?)?;
                parse(&file)
            }
            other => Err(version
                .error(format!("this build reads version {VERSION}, not {other}"))
                .into()),
        }
    })
}

pub(crate) fn check_suite(field: &Field<'_>) -> Result<(), json::Error> {
    match field.text()? {
        name if name.eq_ignore_ascii_case(Bn254Poseidon::NAME) => Ok(()),
        name => Err(field.error(format!("this build has {:?}, not {name:?}", Bn254Poseidon::NAME))),
    }
}

/// A file's text: the version and suite, then `fields`.
pub(crate) fn render(fields: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    let head = [("version", VERSION.into()), ("suite", Bn254Poseidon::NAME.into())];
    let file: Map<_, _> =
        head.into_iter().chain(fields).map(|(name, value)| (name.to_owned(), value)).collect();
    format!("{:#}\n", Value::Object(file))
}

fn write(
    path: &Path,
    fields: impl IntoIterator<Item = (&'static str, Value)>,
) -> Result<(), Error> {
    disk::Draft::with_text(path, &render(fields))?.publish()
}

pub(crate) fn hex(bytes: &[u8]) -> Value {
    format!("0x{}", hex::encode(bytes)).into()
}
