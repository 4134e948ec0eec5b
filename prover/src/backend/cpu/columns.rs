//! The columns that the copy and lookup arguments add to the witness.

use std::{cmp::Reverse, iter};

use quorate_schemes::curves::{bn256::Fr, ff::Field};
use rayon::prelude::*;

/// A lookup's input with equal values together, and its table with each of those values beside the
/// first of them. `None` if the table lacks one.
///
/// The order is descending. That puts the zeros of unused rows last, where the running product then
/// stays the same, which makes it cheaper to commit to.
pub(super) fn sort_lookup(input: &[Fr], table: &[Fr]) -> Option<[Vec<Fr>; 2]> {
    let sort = |values: &[Fr]| {
        let keyed = |&value: &Fr| {
            let [a, b, c, d] = value.into();
            (Reverse([d, c, b, a]), value)
        };
        let mut keyed: Vec<(Reverse<[u64; 4]>, Fr)> = values.par_iter().map(keyed).collect();
        keyed.par_sort_unstable_by_key(|entry| entry.0);
        keyed
    };
    let (input, table) = rayon::join(|| sort(input), || sort(table));
    let runs = || input.chunk_by(|a, b| a.0 == b.0);

    let mut wanted = runs().map(|run| run[0].0).peekable();
    let spare = table.iter().filter(|entry| wanted.next_if_eq(&entry.0).is_none());
    let mut spare = Vec::from_iter(spare.map(|entry| entry.1)).into_iter();
    if wanted.next().is_some() {
        return None;
    }
    let mut beside = Vec::with_capacity(input.len());
    for run in runs() {
        beside.extend(iter::once(run[0].1).chain(spare.by_ref().take(run.len() - 1)));
    }
    Some([input.iter().map(|entry| entry.1).collect(), beside])
}

/// 1, and then the product of the fractions up to each one. `None` if a denominator is zero.
pub(super) fn running_product(mut numerators: Vec<Fr>, denominators: &[Fr]) -> Option<Vec<Fr>> {
    // Entry i is the numerators before i, times the denominators from i on, over all of those.
    let (mut above, mut below) = (Fr::ONE, Fr::ONE);
    for (entry, denominator) in iter::zip(&mut numerators, denominators) {
        (*entry, above) = (above, above * *entry);
        below *= denominator;
    }
    let mut scale = below.invert().into_option()?;
    let last = above * scale;
    for (entry, denominator) in iter::zip(&mut numerators, denominators).rev() {
        scale *= denominator;
        *entry *= scale;
    }
    numerators.push(last);
    Some(numerators)
}
