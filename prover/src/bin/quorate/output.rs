//! Results on standard output; progress, warnings and errors on standard error.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
    process::ExitCode,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use quorate::{Ceremony, Error};
use serde_json::{Map, Value};

const FALSE: u8 = 1;
const BAD_INPUT: u8 = 2;

/// What a command found: named values, in the order that they are printed.
#[derive(Default)]
pub struct Report {
    fields: Map<String, Value>,
    /// Fields that people do not see, each with the table that they may see in its place.
    hidden: Vec<(&'static str, Option<String>)>,
    /// Why the answer is no, or why some of the work is not done, and the exit code for that.
    failure: Option<(String, u8)>,
}

impl Report {
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(name.to_owned(), value.into());
        self
    }

    /// For numbers that JSON would round, and anything else that prints itself.
    pub fn with_text(self, name: &str, value: impl ToString) -> Self {
        self.with(name, value.to_string())
    }

    pub fn with_seconds(self, name: &str, time: Duration) -> Self {
        self.with(name, time.as_micros() as f64 / 1e6)
    }

    pub fn with_table(mut self, name: &'static str, value: Value, table: String) -> Self {
        self.hidden.push((name, Some(table)));
        self.with(name, value)
    }

    pub fn with_json_only(mut self, name: &'static str, value: Value) -> Self {
        self.hidden.push((name, None));
        self.with(name, value)
    }

    /// A false claim in the file at `path` is a result. Any other failure is an error.
    pub fn judged(self, verdict: Result<(), Error>, path: &Path) -> Result<Self, Error> {
        match verdict {
            Ok(()) => Ok(self),
            Err(error) if error.is_false_claim() => Ok(self.rejected(error)),
            Err(error) => Err(error.in_file(path)),
        }
    }

    pub fn rejected(self, error: Error) -> Self {
        self.failed(error.to_string(), error.is_false_claim())
    }

    pub fn failed(self, reason: String, is_false_claim: bool) -> Self {
        let report = self.with_text("reason", &reason);
        Self { failure: Some((reason, if is_false_claim { FALSE } else { BAD_INPUT })), ..report }
    }
}

pub fn hex(bytes: &[u8]) -> String {
    format!("0x{}", hex::encode(bytes))
}

pub struct Console {
    json: bool,
    /// Drawn on a terminal only.
    bar: ProgressBar,
}

impl Console {
    pub fn new(json: bool) -> Self {
        let style = ProgressStyle::with_template("{spinner} [{bar:20}] {msg} ({elapsed})");
        let style = style.expect("the template is valid").progress_chars("=> ");
        Self { json, bar: ProgressBar::new(0).with_style(style) }
    }

    /// Shows that step `number` of `count`, counting from 1, has begun.
    pub fn step(&self, number: u64, count: u64, what: impl Into<Cow<'static, str>>) {
        self.bar.set_length(count);
        self.bar.set_position(number - 1);
        self.bar.set_message(what);
        self.bar.enable_steady_tick(Duration::from_millis(200));
    }

    /// Says who could forge proofs, unless it is nobody.
    pub fn warn_about(&self, ceremony: Ceremony) {
        match ceremony {
            Ceremony::Hermez => {}
            Ceremony::Insecure => self.tell(
                "warning: INSECURE setup: its tau is public, so anyone can forge proofs for these keys. \
                 Use them for tests only",
            ),
            _ => self.tell("warning: unknown ceremony: whoever knows its tau can forge proofs for these keys"),
        }
    }

    pub fn tell(&self, line: &str) {
        // With standard error closed there is nowhere left to complain.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }

    pub fn finish(self, outcome: Result<Report, Error>) -> ExitCode {
        self.bar.finish_and_clear();
        let (report, code) = match outcome {
            Ok(report) => match report.failure.clone() {
                Some((reason, code)) => {
                    let label = if code == FALSE { "rejected" } else { "error" };
                    self.tell(&format!("{label}: {reason}"));
                    (report, code)
                }
                None => (report, 0),
            },
            Err(error) => {
                self.tell(&format!("error: {error}"));
                let report = if self.json {
                    Report::default().with_text("error", &error)
                } else {
                    Report::default()
                };
                (report, if error.is_false_claim() { FALSE } else { BAD_INPUT })
            }
        };
        match self.print(report) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.tell(&format!("error: standard output: {error}"));
                BAD_INPUT.into()
            }
            _ => code.into(),
        }
    }

    fn print(&self, Report { mut fields, hidden, .. }: Report) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if self.json {
            return writeln!(out, "{}", Value::Object(fields));
        }
        for (name, table) in hidden {
            fields.shift_remove(name);
            table.iter().try_for_each(|table| writeln!(out, "{table}"))?;
        }
        let width = fields.keys().map(String::len).max().unwrap_or(0);
        fields.iter().try_for_each(|(name, value)| match value {
            Value::String(text) => writeln!(out, "{name:width$}  {text}"),
            other => writeln!(out, "{name:width$}  {other}"),
        })
    }
}
