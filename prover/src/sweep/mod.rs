//! Sweeps: the work behind `quorate bench`. It is public for that command only, and may change.
//!
//! Each row is measured by a process of its own, so that its peak memory is its own and running out
//! of memory costs one row. The results are rewritten after every row, which is what lets a sweep
//! resume.

mod config;
mod estimate;
mod hardware;
mod measure;
mod plot;
mod row;
mod stock;
mod tables;
mod worker;

use std::{
    collections::HashMap,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use quorate_circuits::QuorumChip;
use serde::{Deserialize, Serialize};

pub use config::read_config;
use hardware::Hardware;
pub use row::{Circuit, Request, Row};
pub use tables::markdown_table;
pub use worker::{WORKER_COMMAND, work};

use crate::{Device, Error, error::in_file, files, files::disk::Draft};

/// How every row of a sweep is run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Options {
    /// Proofs of each row, whose medians are reported.
    pub repeat: usize,
    /// The cores to use.
    pub threads: usize,
    /// Whether to prove on the GPU.
    pub gpu: bool,
    /// Whether to stop at the estimates.
    pub dry_run: bool,
    /// The longest that a row's keys and one proof may be estimated to take.
    pub max_seconds: Option<u64>,
}

impl Options {
    fn device(&self) -> Device {
        if self.gpu { Device::Gpu } else { Device::Cpu }
    }
}

/// results.json
#[derive(Serialize, Deserialize)]
struct Results {
    version: u32,
    #[serde(flatten)]
    conditions: Conditions,
    rows: Vec<Row>,
}

impl Results {
    fn parse(bytes: &[u8]) -> Result<Self, Error> {
        match serde_json::from_slice::<Self>(bytes).map_err(io::Error::from)? {
            results if results.version == files::VERSION => Ok(results),
            Self { version, .. } => Err(Error::Sweep(format!("it has version {version}"))),
        }
    }
}

const OTHER_CONDITIONS: &str =
    "it was measured with another version, machine, device, --threads or --repeat";

/// What must be the same for rows to stand in one table.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Conditions {
    /// The release and the revision of its circuit.
    program: String,
    hardware: Hardware,
    device: String,
    threads: usize,
    repeat: usize,
}

/// A sweep and its folder.
pub struct Sweep {
    folder: PathBuf,
    /// Held to the end: two sweeps in one folder would each erase the other's rows.
    _lock: File,
    options: Options,
    conditions: Conditions,
    /// In the config's order. A row is there from the start if an earlier run measured it.
    slots: Vec<(Request, Option<Row>)>,
}

impl Sweep {
    /// Under this machine's conditions.
    fn open_here(
        folder: &Path,
        requests: Vec<Request>,
        options: Options,
        fresh: bool,
    ) -> Result<Self, Error> {
        let device = options.device();
        device.check()?;
        let (threads, repeat) = (options.threads, options.repeat);
        let conditions = Conditions {
            program: format!(
                "quorate {}, revision {}",
                env!("CARGO_PKG_VERSION"),
                QuorumChip::REVISION
            ),
            hardware: Hardware::detect(device),
            device: device.to_string(),
            threads,
            repeat,
        };
        Self::open_under(conditions, folder, requests, options, fresh)
    }

    /// Takes over the rows that `folder` has measured, unless `fresh`, and those of `parts`: the
    /// results of parts of the config, on machines of one kind. It refuses to drop any.
    pub fn open(
        folder: &Path,
        requests: Vec<Request>,
        parts: &[PathBuf],
        options: Options,
        fresh: bool,
    ) -> Result<Self, Error> {
        let read = |path: &PathBuf| in_file(path, || Results::parse(&fs::read(path)?));
        let results = parts.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let Some(conditions) = results.first().map(|first| first.conditions.clone()) else {
            return Self::open_here(folder, requests, options, fresh);
        };
        let mut sweep = Self::open_under(conditions, folder, requests, options, fresh)?;
        let mut filled = vec![false; sweep.slots.len()];
        for (path, part) in parts.iter().zip(results) {
            let refuse = |problem: String| Error::Sweep(problem).in_file(path);
            if part.conditions != sweep.conditions {
                return Err(refuse(format!("{OTHER_CONDITIONS} than {}", parts[0].display())));
            }
            for row in part.rows {
                let slot =
                    (0..filled.len()).find(|&i| !filled[i] && sweep.slots[i].0 == row.request);
                let slot =
                    slot.ok_or_else(|| refuse("it has a row that this config does not".into()))?;
                filled[slot] = true;
                if !sweep.is_measured(slot) {
                    sweep.slots[slot].1 = Some(row);
                }
            }
        }
        Ok(sweep)
    }

    fn open_under(
        conditions: Conditions,
        folder: &Path,
        requests: Vec<Request>,
        options: Options,
        fresh: bool,
    ) -> Result<Self, Error> {
        let path = folder.join("results.json");
        files::check_writable(&path)?;
        let lock = in_file(folder, || {
            let lock = File::create(folder.join(".lock"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    Err(Error::Sweep("another sweep is running there".into()))
                }
                // Some network file systems have no locks, which is no reason to refuse them.
                Ok(()) | Err(TryLockError::Error(_)) => Ok(lock),
            }
        })?;

        let mut measured: HashMap<Request, Vec<Row>> = HashMap::new();
        if !fresh {
            for row in in_file(&path, || measured_rows(&path, &conditions))?.into_iter().rev() {
                measured.entry(row.request.clone()).or_default().push(row);
            }
        }
        let slot = |request: Request| {
            let row = measured.get_mut(&request).and_then(Vec::pop);
            (request, row)
        };
        let slots = requests.into_iter().map(slot).collect();
        if measured.values().any(|rows| !rows.is_empty()) {
            return Err(conflict("it has measured rows that this config does not").in_file(path));
        }
        Ok(Self { folder: folder.to_owned(), _lock: lock, options, conditions, slots })
    }

    /// Whether row `index` has been measured.
    pub fn is_measured(&self, index: usize) -> bool {
        self.slots[index].1.as_ref().is_some_and(Row::is_measured)
    }

    /// Runs row `index` in `program`, which must be the `quorate` binary, and saves the results.
    /// A row that fails is recorded with its reason, and is no error here.
    pub fn run(&mut self, index: usize, program: &Path) -> Result<Row, Error> {
        let row = worker::run(program, &self.slots[index].0, &self.options)?;
        self.slots[index].1 = Some(row.clone());
        self.save().map(|()| row)
    }

    /// The rows so far.
    pub fn rows(&self) -> Vec<Row> {
        self.slots.iter().filter_map(|(_, row)| row.clone()).collect()
    }

    /// Writes results.json, which a later run resumes from, and then everything derived from it.
    pub fn save(&self) -> Result<(), Error> {
        let results = Results {
            version: files::VERSION,
            conditions: self.conditions.clone(),
            rows: self.rows(),
        };
        let write =
            |name: &str, text: &str| Draft::with_text(&self.folder.join(name), text)?.publish();
        write("results.json", &format!("{:#}\n", serde_json::json!(results)))?;
        write("results.csv", &tables::csv(&results.rows, self.options.dry_run)?)?;
        write("results.md", &tables::markdown(&results))?;
        for (name, svg) in plot::plots(&results.rows)? {
            match svg {
                Some(svg) => write(&name, &svg)?,
                // A plot of rows that --fresh discarded must not outlive them.
                None => drop(fs::remove_file(self.folder.join(name))),
            }
        }
        Ok(())
    }
}

fn measured_rows(path: &Path, conditions: &Conditions) -> Result<Vec<Row>, Error> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        other => other?,
    };
    let mut results = Results::parse(&bytes)
        .map_err(|error| conflict(&format!("it cannot be resumed from ({error})")))?;
    results.rows.retain(Row::is_measured);
    if !results.rows.is_empty() && results.conditions != *conditions {
        return Err(conflict(OTHER_CONDITIONS));
    }
    Ok(results.rows)
}

fn conflict(problem: &str) -> Error {
    Error::Sweep(format!("{problem}: take another folder, or discard it with --fresh"))
}
