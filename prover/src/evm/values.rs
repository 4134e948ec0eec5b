//! The words that a verifier computes with, and the polynomials that they are values of.

use std::collections::{BTreeMap, BTreeSet};

use halo2_base::halo2_proofs::plonk::ConstraintSystem;
use quorate_schemes::curves::bn256::Fr;
use snark_verifier::util::arithmetic::Rotation;

use crate::backend::{Opening, Protocol};

pub(super) struct Values {
    pub(super) names: Vec<String>,
    /// The place of each polynomial's value at each row.
    pub(super) queries: BTreeMap<(usize, i32), usize>,
    pub(super) first_challenge: usize,
    pub(super) polynomials: Vec<String>,
    pub(super) openings: Vec<Opening>,
    /// Every row at which some polynomial is opened.
    pub(super) rows: BTreeSet<i32>,
}

impl Values {
    pub(super) fn new(protocol: &Protocol, system: &ConstraintSystem<Fr>) -> Self {
        let polynomials = polynomial_names(system);
        let (inputs, quotient) = (protocol.preprocessed.len(), polynomials.len() - 1);
        let sent = protocol.evaluations.iter().map(|query| (query.poly, query.rotation.0));
        let rows: BTreeSet<_> = protocol.queries.iter().map(|query| query.rotation.0).collect();

        let (mut names, mut queries) = (vec!["MODULUS".into(), "SUM".into()], BTreeMap::new());
        for (polynomial, row) in sent.chain([(quotient, 0), (inputs, 0)]) {
            queries.insert((polynomial, row), names.len());
            names.push(at_row(&polynomials[polynomial], row));
        }
        let first_challenge = names.len();
        names.extend(numbered("CHALLENGE", system.num_challenges()));
        names.extend(["THETA", "BETA", "GAMMA", "ALPHA", "Z", "MU", "NU", "U"].map(String::from));
        names.extend(["OVER_VANISHING", "OVER_Z"].map(String::from));
        names.extend(rows.iter().map(|&row| at_row("OVER_GAP", row)));
        names.extend((-(closing_rows(system) as i32)..=0).map(|row| at_row("LAGRANGE", row)));
        let openings =
            Opening::group(protocol.queries.iter().map(|query| (query.poly, query.rotation.0)));
        Self { names, queries, first_challenge, polynomials, openings, rows }
    }

    pub(super) fn place(&self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).expect("`new` names it")
    }

    /// The place of 1 / (u - x), where x is z moved by `row` rows.
    pub(super) fn over_gap(&self, row: i32) -> usize {
        self.place(&at_row("OVER_GAP", row))
    }
}

/// In snark-verifier's order.
fn polynomial_names(system: &ConstraintSystem<Fr>) -> Vec<String> {
    let (copied, lookups) = (system.permutation().get_columns().len(), system.lookups().len());
    let permuted = numbered("SORTED_INPUT", lookups).zip(numbered("SORTED_TABLE", lookups));
    numbered("FIXED", system.num_fixed_columns())
        .chain(numbered("SIGMA", copied))
        .chain(["INPUTS".into()])
        .chain(numbered("ADVICE", system.num_advice_columns()))
        .chain(permuted.flat_map(<[String; 2]>::from))
        .chain(numbered("COPY_PRODUCT", copied.div_ceil(system.degree() - 2)))
        .chain(numbered("LOOKUP_PRODUCT", lookups))
        .chain(["RANDOM".into(), "QUOTIENT".into()])
        .collect()
}

fn numbered(name: &str, count: usize) -> impl Iterator<Item = String> {
    (0..count).map(move |index| format!("{name}_{index}"))
}

fn at_row(name: &str, row: i32) -> String {
    match row {
        0 => name.to_owned(),
        1.. => format!("{name}_PLUS_{row}"),
        _ => format!("{name}_MINUS_{}", -row),
    }
}

/// The blinding rows, and the one before them.
pub(super) fn closing_rows(system: &ConstraintSystem<Fr>) -> usize {
    system.blinding_factors() + 1
}

pub(super) fn row_point(protocol: &Protocol, row: i32) -> Fr {
    protocol.domain.rotate_scalar(Fr::one(), Rotation(row))
}
