//! A verifying key's protocol, as snark-verifier compiles it, in the terms of `Halo2.sol`.

use halo2_base::halo2_proofs::plonk::ConstraintSystem;
use quorate_schemes::curves::bn256::Fr;
use serde::Serialize;

use super::{
    values::{Values, closing_rows, row_point},
    word,
};
use crate::backend::{Opening, Protocol};

#[derive(Serialize)]
pub(super) struct Shape {
    digest: String,
    degree: usize,
    closing_rows: usize,
    omega: String,
    first_closing_row: String,
    inverse_of_rows: String,
    key_commitments: usize,
    commitments: usize,
    /// The index of the quotient's first piece, and those of all of them, the last first.
    first_piece: usize,
    quotient_table: String,
    evaluations: usize,
    places: Vec<(String, usize)>,
    /// Each challenge up to z, and the range of the commitments that are absorbed just before it.
    challenges: Vec<(String, usize, usize)>,
    /// Each row that is opened, and its point.
    rows: Vec<(i32, String)>,
    openings: Vec<OpeningTables>,
}

/// Each entry is two bytes, in hex.
#[derive(Serialize)]
struct OpeningTables {
    rows: Vec<i32>,
    gaps: String,
    /// Highest power first, with their names.
    commitments: Vec<(String, String)>,
}

impl Shape {
    pub(super) fn new(protocol: &Protocol, system: &ConstraintSystem<Fr>, values: &Values) -> Self {
        let (domain, closing_rows) = (&protocol.domain, closing_rows(system));
        let number = |scalar: Fr| format!("0x{}", word(&scalar));
        let (key_commitments, quotient_pieces) =
            (protocol.preprocessed.len(), protocol.quotient.num_chunk());

        let rounds = protocol.num_witness.iter().zip(&protocol.num_challenge);
        let mut names = values.names[values.first_challenge..].iter().cloned();
        let (mut challenges, mut absorbed, mut commitments) = (Vec::new(), 0, 0);
        for (points, &count) in rounds.chain([(&quotient_pieces, &1)]) {
            commitments += points;
            for name in names.by_ref().take(count) {
                challenges.push((name, absorbed, commitments));
                absorbed = commitments;
            }
        }

        let named = |place: usize| (values.names[place].clone(), place);
        let mut places: Vec<_> = ["MODULUS", "SUM"].map(|name| named(values.place(name))).into();
        places.push(("EVALUATIONS".into(), places.len()));
        places.extend((values.place("QUOTIENT")..=values.place("OVER_Z")).map(named));
        places.push(("LAGRANGES".into(), values.place("LAGRANGE") - closing_rows));

        let tables = |Opening { rows, polynomials }: &Opening| {
            let gaps: Vec<_> =
                rows.iter().map(|&row| format!("{:04x}", values.over_gap(row))).collect();
            let commitment = |&polynomial: &usize| {
                // The public inputs have an index, but no commitment.
                let index = polynomial - usize::from(polynomial > key_commitments);
                (format!("{index:04x}"), values.polynomials[polynomial].clone())
            };
            OpeningTables {
                rows: rows.iter().copied().collect(),
                gaps: gaps.join("_"),
                commitments: polynomials.iter().rev().map(commitment).collect(),
            }
        };
        let pieces = key_commitments + commitments - quotient_pieces..key_commitments + commitments;
        Self {
            digest: number(protocol.transcript_initial_state.unwrap_or_default()),
            degree: domain.k,
            closing_rows,
            omega: number(row_point(protocol, 1)),
            first_closing_row: number(row_point(protocol, -(closing_rows as i32))),
            inverse_of_rows: number(domain.n_inv),
            key_commitments,
            commitments,
            first_piece: pieces.start,
            quotient_table: pieces
                .rev()
                .map(|index| format!("{index:04x}"))
                .collect::<Vec<_>>()
                .join("_"),
            evaluations: protocol.evaluations.len(),
            places,
            challenges,
            rows: values.rows.iter().map(|&row| (row, number(row_point(protocol, row)))).collect(),
            openings: values.openings.iter().map(tables).collect(),
        }
    }
}
