//! The file of `setup --config`.

use std::{path::Path, str::FromStr};

use quorate_data_gen::json::{self, Object};

use crate::{
    Error, SetupConfig,
    error::in_file,
    sweep::{Circuit, Row},
};

/// Reads a config, one row of a sweep, or a sweep's results.json. From the last it takes the
/// fastest `quorum` row with the fewest members that is at least `capacity`.
pub fn read_setup_config(path: impl AsRef<Path>, capacity: usize) -> Result<SetupConfig, Error> {
    let path = path.as_ref();
    in_file(path, || {
        let document = super::document(path)?;
        let file = document.object()?;
        Ok(match file.optional("rows") {
            Some(rows) => parse(&winner(&rows, capacity)?)?,
            None => parse(&file)?,
        })
    })
}

fn winner<'a>(rows: &json::Field<'a>, capacity: usize) -> Result<Object<'a>, json::Error> {
    let mut candidates = Vec::new();
    for row in rows.items("row")? {
        let row = row.object()?;
        let (members, seconds) = (number::<usize>(&row, "members")?, row.field("prove_seconds")?);
        if is_quorum(&row)? && members >= Some(capacity) && !seconds.is_null() {
            candidates.push(((members, seconds.real()?), row));
        }
    }
    let best =
        candidates.into_iter().reduce(|best, next| if next.0 < best.0 { next } else { best });
    let none =
        || rows.error(format!("none is a measured quorum row with {capacity} members or more"));
    best.map(|(_, row)| row).ok_or_else(none)
}

/// Every field is optional, so one that is misspelt is refused.
fn parse(file: &Object<'_>) -> Result<SetupConfig, json::Error> {
    file.allow_only(
        &Row::FIELDS,
        "a config has suite, degree, lookup_bits, limb_bits, num_limbs and columns",
    )?;
    let suite = file.optional("suite").map(|field| field.name()).transpose()?;
    if !is_quorum(file)? {
        return Err(file
            .field("circuit")?
            .error("keys are for \"quorum\"; the others are for sweeps only"));
    }
    Ok(SetupConfig {
        suite: suite.unwrap_or_default(),
        degree: number(file, "degree")?,
        lookup_bits: number(file, "lookup_bits")?,
        limb_bits: number(file, "limb_bits")?,
        num_limbs: number(file, "num_limbs")?,
        columns: number(file, "columns")?,
        ..SetupConfig::default()
    })
}

fn is_quorum(row: &Object<'_>) -> Result<bool, json::Error> {
    row.optional("circuit")
        .map_or(Ok(true), |field| Ok(field.text()?.parse() == Ok(Circuit::Quorum)))
}

fn number<T: FromStr>(file: &Object<'_>, name: &str) -> Result<Option<T>, json::Error> {
    file.given(name).map(|field| field.integer()).transpose()
}
