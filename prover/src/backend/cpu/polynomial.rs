//! Polynomials as their coefficients, lowest first.

use std::iter;

use quorate_schemes::curves::{bn256::Fr, ff::Field};
use rayon::prelude::*;

use super::products::{multiply, scale};

/// The coefficients in one task. They stay in the first cache while many terms are added to them.
const TASK: usize = 256;

/// The threads share the page faults.
pub(super) fn zeros(count: usize) -> Vec<Fr> {
    rayon::iter::repeat_n(Fr::ZERO, count).with_min_len(16 * TASK).collect()
}

/// `first`, `first * ratio`, and so on.
pub(crate) fn powers(first: Fr, ratio: Fr, count: usize) -> Vec<Fr> {
    let mut all = zeros(count);
    all.par_chunks_mut(16 * TASK).enumerate().for_each(|(task, chunk)| {
        let mut power = first * ratio.pow_vartime([(16 * TASK * task) as u64]);
        for value in chunk {
            *value = power;
            power *= ratio;
        }
    });
    all
}

/// Horner's rule, on several chains at once so that no multiplication waits for the last.
pub(super) fn evaluate(polynomial: &[Fr], point: Fr) -> Fr {
    const CHAINS: usize = 32;
    let step = [point.pow_vartime([CHAINS as u64]); CHAINS];
    let mut sums = [Fr::ZERO; CHAINS];
    for chunk in polynomial.chunks(CHAINS).rev() {
        multiply(&mut sums, &step);
        add(&mut sums, chunk);
    }
    sums.iter().rev().fold(Fr::ZERO, |total, sum| total * point + sum)
}

/// The sum of the polynomials, each times its factor.
pub(super) fn combine(terms: &[(Fr, &[Fr])]) -> Vec<Fr> {
    let mut total = zeros(terms.iter().map(|term| term.1.len()).max().unwrap_or(0));
    total.par_chunks_mut(TASK).enumerate().for_each(|(task, sums)| {
        let mut scaled = Vec::with_capacity(TASK);
        for (factor, polynomial) in terms {
            polynomial.chunks(TASK).nth(task).unwrap_or_default().clone_into(&mut scaled);
            scale(&mut scaled, *factor);
            add(sums, &scaled);
        }
    });
    total
}

/// Divides by X - `root`, and drops the remainder.
pub(super) fn divide(polynomial: &mut [Fr], root: Fr) {
    let mut carried = Fr::ZERO;
    for coefficient in polynomial.iter_mut().rev() {
        (*coefficient, carried) = (carried, *coefficient + carried * root);
    }
}

fn add(sums: &mut [Fr], terms: &[Fr]) {
    iter::zip(sums, terms).for_each(|(sum, term)| *sum += term);
}
