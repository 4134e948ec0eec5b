//! What a proof reveals of each polynomial, and SHPLONK's two quotients (eprint 2020/081).

use halo2_base::halo2_proofs::plonk::ConstraintSystem;
use quorate_schemes::curves::{bn256::Fr, ff::Field};
use rayon::prelude::*;

use super::{
    Polys, Rows,
    constraints::{Fractions, last_row},
    form::Poly,
    polynomial::{combine, divide, powers},
};
use crate::backend::Opening;

type Queries = Vec<(Poly, i32)>;

/// The evaluations in the order in which a proof lists them, and in that in which it opens them.
pub(super) fn queries(system: &ConstraintSystem<Fr>, fractions: &Fractions) -> [Queries; 2] {
    let advice = system.advice_queries().iter().map(|(c, row)| (Poly::Advice(c.index()), row.0));
    let fixed = system.fixed_queries().iter().map(|(c, row)| (Poly::Fixed(c.index()), row.0));
    let sigmas = (0..system.permutation().get_columns().len()).map(|i| (Poly::Sigma(i), 0));
    let [advice, fixed, sigmas]: [Queries; 3] =
        [advice.collect(), fixed.collect(), sigmas.collect()];

    let mut arguments = Vec::new();
    for z in fractions.copies.iter().map(|fraction| fraction.product) {
        arguments.extend([(z, 0), (z, 1), (z, last_row(system))]);
    }
    // No later product goes on from the last one's end.
    arguments.pop();
    for (index, z) in fractions.lookups.iter().map(|fraction| fraction.product).enumerate() {
        let (input, table) = (Poly::SortedInput(index), Poly::SortedTable(index));
        arguments.extend([(z, 0), (z, 1), (input, 0), (input, -1), (table, 0)]);
    }
    let (random, quotient) = ([(Poly::Random, 0)], [(Poly::Quotient, 0)]);
    [
        [&advice[..], &fixed, &random, &sigmas, &arguments].concat(),
        [&advice[..], &arguments, &fixed, &sigmas, &quotient, &random].concat(),
    ]
}

/// For each set of points, the polynomials that are opened there, folded into one.
pub(super) struct Folded(Vec<(Vec<Fr>, Vec<Fr>)>);

impl Folded {
    pub(super) fn new(rows: &Rows, polys: &Polys<'_>, queries: Queries, [z, mu]: [Fr; 2]) -> Self {
        let fold = |opening: Opening<Poly>| {
            let factors = powers(Fr::ONE, mu, opening.polynomials.len());
            let members = opening.polynomials.iter().map(|poly| &polys[poly][..]);
            let points = opening.rows.iter().map(|&row| rows.rotate(z, row)).collect();
            (points, combine(&Vec::from_iter(factors.into_iter().zip(members))))
        };
        Self(Opening::group(queries).into_par_iter().map(fold).collect())
    }

    /// The sum of nu^k f_k / V_k, where V_k vanishes on the points of f_k. The remainders are the
    /// claimed evaluations.
    pub(super) fn first_quotient(&self, nu: Fr) -> Vec<Fr> {
        let quotient = |(points, folded): &(Vec<Fr>, Vec<Fr>)| {
            let mut quotient = folded.clone();
            points.iter().for_each(|&point| divide(&mut quotient, point));
            quotient
        };
        let quotients: Vec<_> = self.0.par_iter().with_max_len(1).map(quotient).collect();
        let factors = powers(Fr::ONE, nu, quotients.len()).into_iter();
        combine(&Vec::from_iter(factors.zip(quotients.iter().map(Vec::as_slice))))
    }

    /// The same relation with each V_k taken at u and scaled by V_0(u), over X - u.
    pub(super) fn second_quotient(&self, first: &[Fr], [nu, u]: [Fr; 2]) -> Vec<Fr> {
        let vanishing = |points: &[Fr]| points.iter().map(|point| u - point).product::<Fr>();
        let scale = vanishing(&self.0[0].0);
        let mut terms = vec![(-scale, first)];
        for (factor, (points, folded)) in powers(scale, nu, self.0.len()).into_iter().zip(&self.0) {
            terms.push((factor * vanishing(points).invert().unwrap_or(Fr::ZERO), folded));
        }
        let mut quotient = combine(&terms);
        divide(&mut quotient, u);
        quotient
    }
}
