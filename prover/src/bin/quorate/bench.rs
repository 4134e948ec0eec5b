//! `quorate bench`

use std::env;

use quorate::{
    Device, Error,
    sweep::{self, Options, Sweep},
};
use serde_json::json;

use crate::{
    arguments::Bench,
    output::{Console, Report},
};

pub fn run(arguments: &Bench, console: &Console) -> Result<Report, Error> {
    let requests = sweep::read_config(&arguments.config, arguments.circuit)?;
    let options = Options {
        repeat: arguments.repeat.get(),
        threads: arguments.threads.map_or_else(rayon::current_num_threads, usize::from),
        gpu: arguments.device == Device::Gpu,
        dry_run: arguments.dry_run,
        max_seconds: arguments.max_seconds,
    };
    let mut sweep =
        Sweep::open(&arguments.out, requests.clone(), &arguments.merge, options, arguments.fresh)?;
    let (program, count) = (env::current_exe()?, requests.len());

    let mut resumed = 0;
    for (index, request) in requests.iter().enumerate().filter(|_| arguments.merge.is_empty()) {
        let name = format!("row {} of {count} ({request})", index + 1);
        if sweep.is_measured(index) {
            resumed += 1;
            continue;
        }
        console.step(index as u64 + 1, count as u64, name.clone());
        console.tell(&format!("{name}: {}", sweep.run(index, &program)?.error().unwrap_or("done")));
    }
    sweep.save()?;

    let rows = sweep.rows();
    Ok(Report::default()
        .with("measured", rows.iter().filter(|row| row.is_measured()).count())
        .with("resumed", resumed)
        .with("failed", rows.iter().filter(|row| row.error().is_some()).count())
        .with_text("out", arguments.out.display())
        .with_table("rows", json!(rows), sweep::markdown_table(&rows)))
}
