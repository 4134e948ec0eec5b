//! One SVG for each measure, against the parameter that the sweep varies most.

use std::collections::{BTreeSet, HashSet};

use plotters::prelude::*;
use serde_json::{Value, json};

use super::Row;
use crate::Error;

/// The field, its axis, and what it is divided by.
const MEASURES: [(&str, &str, f64); 4] = [
    ("prove_seconds", "proving (s)", 1.0),
    ("proof_bytes", "proof size (kB)", 1e3),
    ("verify_seconds", "verifying (ms)", 1e-3),
    ("peak_memory_bytes", "peak memory (GB)", 1e9),
];
/// Those that can be the x axis, the first winning a tie.
const PARAMETERS: [&str; 7] =
    ["members", "signers", "degree", "limb_bits", "num_limbs", "lookup_bits", "columns"];
/// Okabe and Ito's, which people with colour blindness can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

struct Series {
    label: String,
    rows: Vec<Value>,
}

/// Each plot's file name, and its text unless nothing was measured for it.
pub(super) fn plots(rows: &[Row]) -> Result<Vec<(String, Option<String>)>, Error> {
    let rows: Vec<Value> =
        rows.iter().filter(|row| row.is_measured()).map(|row| json!(row)).collect();
    let asked = |name: &&str| {
        rows.iter().filter_map(|row| row["request"][name].as_u64()).collect::<HashSet<_>>().len()
    };
    let axis = PARAMETERS.into_iter().rev().max_by_key(asked).expect("there are parameters");
    let series = split(&rows, axis);
    let plot = |(field, title, unit): (&str, &str, f64)| {
        let has_values = rows.iter().any(|row| row[field].is_number());
        let svg = has_values.then(|| draw(&series, axis, field, title, unit)).transpose();
        Ok((
            format!("{field}.svg"),
            svg.map_err(|error| Error::Sweep(format!("plotting {field}: {error}")))?,
        ))
    };
    MEASURES.into_iter().map(plot).collect()
}

/// One line for each circuit, split further by each parameter that tells rows at one x apart.
fn split(rows: &[Value], axis: &str) -> Vec<Series> {
    let mut labels: Vec<String> =
        rows.iter().map(|row| row["circuit"].as_str().unwrap_or_default().into()).collect();
    let points = |labels: &[String]| {
        labels
            .iter()
            .zip(rows)
            .map(|(label, row)| (label.clone(), row[axis].as_u64()))
            .collect::<HashSet<_>>()
            .len()
    };
    for name in [
        "degree",
        "limb_bits",
        "num_limbs",
        "lookup_bits",
        "columns",
        "members",
        "signers",
        "dataset",
    ] {
        let extend = |(label, row): (&String, &Value)| match &row["request"][name] {
            Value::Null => label.clone(),
            Value::String(path) => format!(
                "{label}, {}",
                path.rsplit(['/', '\\']).next().unwrap_or(path).escape_debug()
            ),
            number => format!("{label}, {name} {number}"),
        };
        let finer: Vec<String> = labels.iter().zip(rows).map(extend).collect();
        if points(&finer) > points(&labels) {
            labels = finer;
        }
    }

    let mut series: Vec<Series> = Vec::new();
    for (label, row) in labels.into_iter().zip(rows.iter().cloned()) {
        match series.iter_mut().find(|series| series.label == label) {
            Some(series) => series.rows.push(row),
            None => series.push(Series { label, rows: vec![row] }),
        }
    }
    series
}

/// The values of `axis` stand at even steps, since sweeps mostly double them or count them up.
fn draw(
    series: &[Series],
    axis: &str,
    field: &str,
    title: &str,
    unit: f64,
) -> Result<String, Box<dyn std::error::Error>> {
    const WIDTH: u32 = 640;
    const LINE_HEIGHT: i32 = 22;
    let rows = || series.iter().flat_map(|series| &series.rows);
    let steps =
        Vec::from_iter(rows().filter_map(|row| row[axis].as_u64()).collect::<BTreeSet<_>>());
    let point = |row: &Value| {
        Some((steps.binary_search(&row[axis].as_u64()?).ok()? as i32, row[field].as_f64()? / unit))
    };
    let highest = rows().filter_map(point).map(|point| point.1).fold(f64::MIN_POSITIVE, f64::max);
    let font = || ("sans-serif", 17).into_font();

    let mut svg = String::new();
    {
        let legend_width =
            60 + 8 * series.iter().map(|series| series.label.len()).max().unwrap_or(0) as u32;
        let height = 420.max(LINE_HEIGHT as u32 * (series.len() as u32 + 2));
        let page =
            SVGBackend::with_string(&mut svg, (WIDTH + legend_width, height)).into_drawing_area();
        page.fill(&WHITE)?;
        let (left, legend) = page.split_horizontally(WIDTH);
        let mut chart = ChartBuilder::on(&left)
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(68)
            .build_cartesian_2d(-1..steps.len() as i32, 0.0..highest * 1.08)?;
        let step_label =
            |step: &i32| steps.get(*step as usize).map(u64::to_string).unwrap_or_default();
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.1))
            .x_labels((steps.len() + 2).min(14))
            .x_label_formatter(&step_label)
            .x_desc(axis)
            .y_desc(title)
            .label_style(font())
            .draw()?;

        for ((series, colour), line) in series.iter().zip(COLOURS.iter().cycle()).zip(1..) {
            let mut points: Vec<_> = series.rows.iter().filter_map(point).collect();
            points.sort_by_key(|point| point.0);
            chart.draw_series(
                LineSeries::new(points, colour.filled().stroke_width(2)).point_size(4),
            )?;
            legend.draw(&Circle::new((10, LINE_HEIGHT * line + 6), 5, colour.filled()))?;
            legend.draw(&Text::new(&*series.label, (22, LINE_HEIGHT * line), font()))?;
        }
        page.present()?;
    }
    Ok(svg)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Device,
        sweep::{Circuit, Request},
    };

    #[test]
    fn lines_are_split_only_by_what_the_axis_does_not_explain() {
        let mut rows = Vec::new();
        for (circuit, degree) in [
            (Circuit::BlsMerkle, Some(17)),
            (Circuit::BlsMerkle, Some(19)),
            (Circuit::Quorum, None),
        ] {
            for signers in [16, 32, 64] {
                let request = Request {
                    circuit,
                    degree,
                    signers: Some(signers),
                    members: Some(2 * signers),
                    ..Request::default()
                };
                rows.push(Row {
                    prove_seconds: Some(signers as f64),
                    ..Row::new(&request, Device::Cpu)
                });
            }
        }
        let labels: Vec<_> = split(&Vec::from_iter(rows.iter().map(|row| json!(row))), "members")
            .into_iter()
            .map(|series| series.label)
            .collect();
        assert_eq!(labels, ["bls-merkle, degree 17", "bls-merkle, degree 19", "quorum"]);

        let plots = plots(&rows).unwrap();
        let svg = plots[0].1.as_ref().unwrap();
        assert!(svg.contains("\nmembers\n") && svg.contains("\n128\n"));
        assert_eq!(svg.matches("<circle").count(), rows.len() + labels.len());
        assert!(!svg.contains("x1=\"-"), "a line is off the page");
        assert!(plots[1].1.is_none());
    }

    #[test]
    fn text_stays_text() {
        let rows = ["<script>&\u{1}", "plain"].map(|name| {
            let request = Request { dataset: Some(name.into()), ..Request::default() };
            Row { prove_seconds: Some(1.0), ..Row::new(&request, Device::Cpu) }
        });
        let svg = plots(&rows).unwrap().remove(0).1.unwrap();
        assert!(svg.contains("&lt;script&gt;&amp;\\u{1}") && !svg.contains("<script"));
    }
}
