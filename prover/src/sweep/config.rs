//! A sweep's config: objects whose lists span a grid.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use quorate_data_gen::json::{self, Field, Object};
use quorate_schemes::SuiteId;

use super::{Circuit, Request};
use crate::{Error, error::in_file, files};

/// The dataset that is no file.
pub(super) const GENERATED: &str = "generated";
const MAX_ROWS: usize = 10_000;

/// Ours, then the prototype's. The prototype ignores its own column counts, and so do we.
const FIELDS: [&str; 16] = [
    "circuit",
    "suite",
    "dataset",
    "members",
    "signers",
    "degree",
    "lookup_bits",
    "limb_bits",
    "num_limbs",
    "columns",
    "num_origin",
    "num_aggregation",
    "strategy",
    "num_advice",
    "num_lookup_advice",
    "num_fixed",
];
const OWN_FIELDS: usize = 10;

/// Every row of the config, in its order. `circuit` overrides the config's own.
pub fn read_config(path: &Path, circuit: Option<Circuit>) -> Result<Vec<Request>, Error> {
    in_file(path, || {
        let (document, mut requests) = (files::document(path)?, Vec::new());
        for object in document.objects("entry")? {
            requests.extend(grid(&object, path.parent().unwrap_or(path), circuit)?);
            if requests.len() > MAX_ROWS {
                return Err(Error::Sweep(too_many()));
            }
        }
        if requests.is_empty() { Err(Error::Sweep("it has no rows".into())) } else { Ok(requests) }
    })
}

fn grid(
    object: &Object<'_>,
    folder: &Path,
    circuit: Option<Circuit>,
) -> Result<Vec<Request>, json::Error> {
    object.allow_only(&FIELDS, &format!("a sweep has {}", FIELDS[..OWN_FIELDS].join(", ")))?;
    object
        .optional("suite")
        .into_iter()
        .flat_map(Field::one_or_many)
        .try_for_each(|suite| check_suite(&suite))?;
    let implied =
        match ["num_origin", "num_aggregation"].map(|name| object.optional(name).is_some()) {
            [true, _] => Circuit::BlsMerkle,
            [false, true] => Circuit::Bls,
            [false, false] => Circuit::Quorum,
        };

    let mut grid = Grid {
        object,
        rows: vec![Request { circuit: circuit.unwrap_or(implied), ..Request::default() }],
    };
    if circuit.is_none() {
        grid.span(&["circuit"], |field| field.name(), |row, circuit| row.circuit = circuit)?;
    }
    grid.span(&["dataset"], |field| dataset(field, folder), |row, dataset| row.dataset = dataset)?;
    grid.span(&["members", "num_origin"], number, |row, members| row.members = members)?;
    grid.span(&["signers", "num_aggregation"], number, |row, signers| row.signers = signers)?;
    grid.span(&["degree"], number, |row, degree| row.degree = degree)?;
    grid.span(&["lookup_bits"], number, |row, bits| row.lookup_bits = bits)?;
    grid.span(&["limb_bits"], number, |row, bits| row.limb_bits = bits)?;
    grid.span(&["num_limbs"], number, |row, count| row.num_limbs = count)?;
    grid.span(&["columns"], number, |row, columns| row.columns = columns)?;
    Ok(grid.rows)
}

fn check_suite(field: &Field<'_>) -> Result<(), json::Error> {
    match field.name()? {
        SuiteId::Bn254Poseidon => Ok(()),
        other => Err(field.error(format!("sweeps take {}, not {other}", SuiteId::Bn254Poseidon))),
    }
}

struct Grid<'a> {
    object: &'a Object<'a>,
    rows: Vec<Request>,
}

impl Grid<'_> {
    /// Repeats each row for every value of the field, which has one of `names`.
    fn span<T: Clone>(
        &mut self,
        names: &[&str],
        parse: impl Fn(&Field<'_>) -> Result<T, json::Error>,
        set: impl Fn(&mut Request, T),
    ) -> Result<(), json::Error> {
        let mut given = names.iter().filter_map(|name| self.object.optional(name));
        let Some(field) = given.next() else { return Ok(()) };
        if let Some(second) = given.next() {
            return Err(
                second.error(format!("it is another name for {}, which is given too", names[0]))
            );
        }
        let values =
            field.clone().one_or_many().iter().map(parse).collect::<Result<Vec<_>, _>>()?;
        if values.is_empty() {
            return Err(field.error("the list is empty"));
        }
        if self.rows.len().saturating_mul(values.len()) > MAX_ROWS {
            return Err(field.error(too_many()));
        }
        let with = |row: &Request, value: &T| {
            let mut row = row.clone();
            set(&mut row, value.clone());
            row
        };
        self.rows =
            self.rows.iter().flat_map(|row| values.iter().map(|value| with(row, value))).collect();
        Ok(())
    }
}

fn too_many() -> String {
    format!("a sweep has at most {MAX_ROWS} rows")
}

fn number<T: FromStr>(field: &Field<'_>) -> Result<Option<T>, json::Error> {
    (!field.is_null()).then(|| field.integer()).transpose()
}

/// A path is taken from the config's folder, and resolved, so that a sweep resumes from anywhere.
fn dataset(field: &Field<'_>, folder: &Path) -> Result<Option<PathBuf>, json::Error> {
    if field.is_null() || field.text()?.eq_ignore_ascii_case(GENERATED) {
        return Ok(None);
    }
    let path = folder.join(field.text()?);
    match path.canonicalize() {
        Ok(resolved) if resolved.to_str().is_some() => Ok(Some(resolved)),
        Ok(_) => Err(field.error("the path is not UTF-8")),
        Err(error) => Err(field.error(format!("{}: {error}", path.display()))),
    }
}
