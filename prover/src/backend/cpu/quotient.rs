//! The sum of the constraints, divided by the polynomial that vanishes on the rows.
//!
//! Each constraint is divisible on its own, and the quotient of one of degree d has d - 1 pieces of
//! as many coefficients as there are rows. So it is evaluated on only d - 1 cosets of the rows. On a
//! coset X^n is a constant t, and the quotient is the sum of piece k times t^k.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use halo2_base::halo2_proofs::arithmetic::lagrange_interpolate;
use quorate_schemes::curves::{
    bn256::Fr,
    ff::{Field, PrimeField},
};
use rayon::prelude::*;

use super::{
    Polys, ProvingKey, Rows,
    fft::Fft,
    form::{Form, Poly},
    key_polys,
    polynomial::{combine, powers},
    products::multiply,
    profile::Profile,
    program::Program,
};

/// The cosets are the rows times its powers, from the first on.
const SHIFT: Fr = Fr::MULTIPLICATIVE_GENERATOR;

/// The key's polynomials on the first coset. They depend on no witness, so the threads that have no
/// part in writing the trace compute them meanwhile.
pub(crate) struct HeadStart(BTreeMap<Poly, Vec<Fr>>);

impl HeadStart {
    pub(crate) fn new(key: &ProvingKey) -> Self {
        let domain = key.get_vk().get_domain();
        let fft = Fft::new(1 << domain.k(), domain.get_omega(), SHIFT);
        let evaluate = |(poly, coefficients): (Poly, Cow<'_, [Fr]>)| {
            let mut values = Vec::new();
            fft.evaluate(&coefficients, &mut values);
            (poly, values)
        };
        Self(key_polys(key).into_par_iter().map(evaluate).collect())
    }
}

/// The `count` pieces of the quotient of the constraints, folded by Horner's rule in `challenge`.
pub(super) fn pieces(
    rows: &Rows,
    coefficients: &Polys<'_>,
    HeadStart(mut values): HeadStart,
    (constraints, challenge): (Vec<Form>, Fr),
    count: usize,
    profile: &mut Profile,
) -> Vec<Vec<Fr>> {
    let programs = profile.quotient.time(|| by_cosets_needed(constraints, challenge));
    let shifts = powers(SHIFT, SHIFT, count);
    let constants: Vec<Fr> = shifts.iter().map(|g| g.pow_vartime([rows.count as u64])).collect();

    // For each program and coset, its values there and what each piece takes of them.
    let mut parts: Vec<(Vec<Fr>, usize, Vec<Fr>)> = Vec::new();
    for (coset, &shift) in shifts.iter().enumerate() {
        let programs = programs.range(coset + 1..);
        let needed: BTreeSet<Poly> = programs.clone().flat_map(|(_, p)| p.polys()).collect();
        values.retain(|poly, _| needed.contains(poly));
        needed.into_iter().for_each(|poly| _ = values.entry(poly).or_default());
        profile.fft.time(|| {
            let fft = Fft::new(rows.count, rows.root, shift);
            let missing = values.iter_mut().filter(|(_, values)| coset > 0 || values.is_empty());
            Vec::from_iter(missing).into_par_iter().for_each(|(poly, values)| match poly {
                Poly::Point => *values = powers(shift, rows.root, rows.count),
                _ => fft.evaluate(&coefficients[poly], values),
            });
        });
        for (&cosets, program) in programs {
            let mut unit = vec![Fr::ZERO; cosets];
            unit[coset] = (constants[coset] - Fr::ONE).invert().expect("a coset holds no row");
            let shares = lagrange_interpolate(&constants[..cosets], &unit);
            let values = profile.quotient.time(|| program.run(rows.count, |poly| &values[&poly]));
            parts.push((values, coset, shares));
        }
    }
    drop(values);

    profile.fft.time(|| {
        parts.par_iter_mut().for_each(|(values, coset, _)| {
            rows.inverse.interpolate(values);
            let unshift = shifts[*coset].invert().expect("a shift is not zero");
            let factors = powers(Fr::ONE, unshift, rows.count);
            multiply(values, &factors);
        });
    });
    let piece = |piece: usize| {
        let terms =
            parts.iter().filter_map(|(part, _, shares)| Some((*shares.get(piece)?, &part[..])));
        combine(&Vec::from_iter(terms))
    };
    profile.quotient.time(|| (0..count).into_par_iter().map(piece).collect())
}

fn by_cosets_needed(constraints: Vec<Form>, challenge: Fr) -> BTreeMap<usize, Program> {
    let (mut sums, mut factor) = (BTreeMap::<usize, Form>::new(), Fr::ONE);
    for constraint in constraints.into_iter().rev() {
        let cosets = constraint.degree().saturating_sub(1);
        let sum = sums.remove(&cosets).unwrap_or_default() + constraint * factor;
        sums.insert(cosets, sum);
        factor *= challenge;
    }
    sums.into_par_iter().map(|(cosets, sum)| (cosets, Program::new(&sum))).collect()
}
