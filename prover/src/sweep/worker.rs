//! The process that measures one row, and its parent's end of the pipe.
//!
//! The job goes in as one line of JSON. The row comes back as a line each time more is known of it,
//! so that a worker that is killed still leaves its cells and columns.

use std::{
    io::{self, Write},
    path::Path,
    process::{self, Command, Stdio},
    thread,
};

use serde_json::json;

use super::{Options, Request, Row, measure::measure};
use crate::Error;

/// The hidden subcommand that calls [`work`].
pub const WORKER_COMMAND: &str = "bench-row";

pub(super) fn run(program: &Path, request: &Request, options: &Options) -> Result<Row, Error> {
    let mut child = Command::new(program)
        .arg(WORKER_COMMAND)
        .env("RAYON_NUM_THREADS", options.threads.to_string())
        .env("RUST_BACKTRACE", "0")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| Error::from(error).in_file(program))?;
    // Held open to the end: the worker exits when it closes, so it never outlives a killed sweep.
    let mut input = child.stdin.take().expect("it was piped");
    let sent = writeln!(input, "{}", json!([request, options]));
    let output = child.wait_with_output()?;
    drop(input);

    let lines = String::from_utf8_lossy(&output.stdout);
    let last = lines.lines().rev().find_map(|line| serde_json::from_str(line).ok());
    let mut row = last.unwrap_or_else(|| Row::new(request, options.device()));
    if !output.status.success() || sent.is_err() {
        let said = String::from_utf8_lossy(&output.stderr);
        let said =
            said.lines().filter(|line| !line.starts_with("note:")).collect::<Vec<_>>().join(" ");
        let cause =
            if said.trim().is_empty() { "most likely it ran out of memory" } else { said.trim() };
        row.error = Some(format!("its process ended with {}: {cause}", output.status));
    }
    Ok(row)
}

/// Measures the row that standard input asks for.
pub fn work() -> Result<(), Error> {
    let mut job = String::new();
    io::stdin().read_line(&mut job)?;
    let (request, options): (Request, Options) =
        serde_json::from_str(&job).map_err(io::Error::from)?;
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(2);
    });

    let report = |row: &Row| writeln!(io::stdout(), "{}", json!(row));
    let mut row = Row::new(&request, options.device());
    if let Err(error) = measure(&mut row, &options, report) {
        row.error = Some(error.to_string());
    }
    Ok(report(&row)?)
}
