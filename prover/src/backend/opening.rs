//! How SHPLONK groups polynomials. The prover and the EVM verifier must agree on the order.

use std::collections::BTreeSet;

/// Polynomials that are opened at the same rows.
pub(crate) struct Opening<Polynomial = usize> {
    pub(crate) rows: BTreeSet<i32>,
    pub(crate) polynomials: Vec<Polynomial>,
}

impl<Polynomial: PartialEq> Opening<Polynomial> {
    /// Groups `(polynomial, row)` queries, in the order of first mention.
    pub(crate) fn group(queries: impl IntoIterator<Item = (Polynomial, i32)>) -> Vec<Self> {
        let mut polynomials: Vec<(Polynomial, BTreeSet<i32>)> = Vec::new();
        for (polynomial, row) in queries {
            entry(&mut polynomials, polynomial).insert(row);
        }
        let mut groups: Vec<(BTreeSet<i32>, Vec<Polynomial>)> = Vec::new();
        for (polynomial, rows) in polynomials {
            entry(&mut groups, rows).push(polynomial);
        }
        groups.into_iter().map(|(rows, polynomials)| Self { rows, polynomials }).collect()
    }
}

/// The entry of a map that keeps its order.
fn entry<K: PartialEq, V: Default>(map: &mut Vec<(K, V)>, key: K) -> &mut V {
    let index = map.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
        map.push((key, V::default()));
        map.len() - 1
    });
    &mut map[index].1
}
