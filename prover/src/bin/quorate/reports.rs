//! The fields that several commands print.

use quorate::{
    Committee, Proved,
    schemes::{Statement, Suite},
};

use crate::output::{Report, hex};

pub fn with_weights(report: Report, statement: &Statement) -> Report {
    report
        .with_text("signed_weight", &statement.signed_weight)
        .with_text("total_weight", &statement.total_weight)
}

pub fn describe<S: Suite>(committee: &Committee<S>) -> Report {
    Report::default()
        .with_text("root", committee.root())
        .with("members", committee.members().len())
        .with_text("total_weight", committee.total_weight())
}

pub fn with_statement(report: Report, statement: &Statement) -> Report {
    /// A longer message would bury the rest, and is in the file anyway.
    const LONGEST_SHOWN: usize = 256;
    let report = report
        .with_text("root", statement.root)
        .with_text("total_weight", &statement.total_weight)
        .with_text("signed_weight", &statement.signed_weight)
        .with("signer_count", statement.signers.indices().count());
    match statement.message.as_bytes() {
        bytes if bytes.len() <= LONGEST_SHOWN => report.with("message", hex(bytes)),
        bytes => report.with("message_bytes", bytes.len()),
    }
}

pub fn with_figures(report: Report, proved: &Proved) -> Report {
    report
        .with_seconds("prove_seconds", proved.prove_time)
        .with("proof_bytes", proved.proof.bytes.len())
        .with_seconds("verify_seconds", proved.verify_time)
}
