//! The file of `setup --config`.

use std::{path::Path, str::FromStr};

use quorate_data_gen::json::{self, Object};

use crate::{Error, SetupConfig, error::in_file};

const FIELDS: [&str; 6] = ["degree", "lookup_bits", "limb_bits", "num_limbs", "columns", "suite"];

/// Reads a config. Every field is optional, so one that is misspelt is refused.
pub fn read_setup_config(path: impl AsRef<Path>) -> Result<SetupConfig, Error> {
    let path = path.as_ref();
    in_file(path, || {
        let document = super::document(path)?;
        let file = document.object()?;
        file.allow_only(&FIELDS, &format!("a config has {}", FIELDS.join(", ")))?;
        if file.optional("suite").is_some() {
            super::check_suite(&file)?;
        }
        Ok(SetupConfig {
            degree: number(&file, "degree")?,
            lookup_bits: number(&file, "lookup_bits")?,
            limb_bits: number(&file, "limb_bits")?,
            num_limbs: number(&file, "num_limbs")?,
            columns: number(&file, "columns")?,
        })
    })
}

fn number<T: FromStr>(file: &Object<'_>, name: &str) -> Result<Option<T>, json::Error> {
    file.optional(name).filter(|field| !field.is_null()).map(|field| field.integer()).transpose()
}
