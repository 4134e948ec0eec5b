//! results.csv and results.md

use std::io;

use serde_json::{Value, json};

use super::{Results, Row};
use crate::Error;

pub(super) fn csv(rows: &[Row], with_estimates: bool) -> Result<String, Error> {
    let last = if with_estimates { "estimated_memory_bytes" } else { "error" };
    let fields = &Row::FIELDS
        [..=Row::FIELDS.iter().position(|&field| field == last).expect("it is a field")];
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        // A spreadsheet would run it as a formula.
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        number => number.to_string(),
    };
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    writer.write_record(fields).map_err(io::Error::from)?;
    for row in rows.iter().map(|row| json!(row)) {
        writer
            .write_record(fields.iter().map(|&field| cell(&row[field])))
            .map_err(io::Error::from)?;
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(super) fn markdown(results: &Results) -> String {
    let conditions = &results.conditions;
    format!(
        "# Results\n\n{}. Device: {}. Threads: {}. Proofs for each median: {}.\n\n{}\nA figure after ~ is an estimate for the CPU.\n",
        escape(&conditions.hardware.to_string()),
        escape(&conditions.device),
        conditions.threads,
        conditions.repeat,
        markdown_table(&results.rows),
    )
}

/// The rows, with estimates where there are no measurements.
pub fn markdown_table(rows: &[Row]) -> String {
    let head = [
        "circuit",
        "signers",
        "members",
        "degree",
        "lookup bits",
        "limbs",
        "columns",
        "cells",
        "keygen",
        "proving",
        "proof bytes",
        "verifying",
        "memory",
        "error",
    ];
    let lines: Vec<_> =
        [head.map(String::from)].into_iter().chain(rows.iter().map(cells)).collect();
    // The errors are left ragged: one long message would widen every line.
    let width = |i: usize| {
        if i + 1 == head.len() {
            5
        } else {
            lines.iter().map(|line| line[i].len()).max().unwrap_or(0)
        }
    };
    let widths: Vec<usize> = (0..head.len()).map(width).collect();
    let render = |line: &[String]| {
        let cells: Vec<_> =
            line.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let rule: Vec<_> = widths.iter().map(|&width| "-".repeat(width)).collect();
    [render(&lines[0]), render(&rule)]
        .into_iter()
        .chain(lines[1..].iter().map(|line| render(line)))
        .collect()
}

fn cells(row: &Row) -> [String; 14] {
    fn shown(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let either = |measured: Option<f64>, estimated: Option<f64>, unit: &str| {
        shown(
            measured
                .map(|x| format!("{x:.1} {unit}"))
                .or(estimated.map(|x| format!("~{x:.1} {unit}"))),
        )
    };
    let gigabytes = |bytes: Option<u64>| bytes.map(|bytes| bytes as f64 / 1e9);
    [
        row.circuit.to_string(),
        shown(row.signers),
        shown(row.members),
        shown(row.degree),
        shown(row.lookup_bits),
        shown(row.num_limbs.zip(row.limb_bits).map(|(count, bits)| format!("{count} x {bits}"))),
        shown(row.columns),
        shown(row.cells),
        either(row.keygen_seconds, row.estimated_keygen_seconds, "s"),
        either(row.prove_seconds, row.estimated_prove_seconds, "s"),
        shown(row.proof_bytes),
        either(row.verify_seconds.map(|seconds| seconds * 1e3), None, "ms"),
        either(gigabytes(row.peak_memory_bytes), gigabytes(row.estimated_memory_bytes), "GB"),
        shown(row.error.as_deref().map(escape)),
    ]
}

/// Keeps text that may come from a user's file from being read as markup.
fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '\\' | '|' | '<' | '[' | '*' | '`' | '&' => format!("\\{c}"),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_of_fields_is_the_rows_own() {
        assert!(json!(Row::default()).as_object().unwrap().keys().eq(Row::FIELDS));
    }

    #[test]
    fn text_stays_text() {
        let row = [Row { error: Some("=1+1, \"a|b\"\n<i>".into()), ..Row::default() }];
        assert!(csv(&row, false).unwrap().ends_with(",\"'=1+1, \"\"a|b\"\"\n<i>\"\n"));
        assert!(markdown_table(&row).ends_with("| =1+1, \"a\\|b\" \\<i> |\n"));
    }
}
