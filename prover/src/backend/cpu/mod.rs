//! A faster prover of halo2's protocol, for circuits of one phase and one instance column. It takes
//! halo2's keys, and halo2's verifier takes its proofs, so no soundness rests on it.

mod affine;
mod butterflies;
mod columns;
mod constraints;
mod fft;
mod form;
#[cfg(all(feature = "asm", target_arch = "x86_64"))]
mod ifma;
mod msm;
mod opening;
mod pairs;
pub(crate) mod polynomial;
pub(crate) mod products;
mod profile;
mod program;
mod quotient;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, collections::BTreeMap, iter};

use constraints::{Fraction, Fractions};
use fft::InverseFft;
use form::{Form, Poly};
use halo2_base::halo2_proofs::transcript::{EncodedChallenge, Transcript as _, TranscriptWrite};
use opening::Folded;
use polynomial::{combine, evaluate, powers};
pub use profile::Profile;
use program::Program;
use quorate_schemes::curves::{
    bn256::{Fr, G1Affine},
    ff::Field,
    group::Curve,
};
pub(super) use quotient::HeadStart;
use rand::rngs::OsRng;
use rayon::prelude::*;

use super::{Hash, ProvingKey, Transcript};
use crate::{Error, srs::Powers};

/// Either the values of each polynomial on the rows, or its coefficients.
type Polys<'a> = BTreeMap<Poly, Cow<'a, [Fr]>>;

struct Rows {
    count: usize,
    /// Those that hold the witness. A running product ends on the next, and the rest are random.
    usable: usize,
    /// Row i is the point root^i.
    root: Fr,
    inverse: InverseFft,
}

impl Rows {
    fn rotate(&self, point: Fr, by: i32) -> Fr {
        point * self.root.pow_vartime([i64::from(by).rem_euclid(self.count as i64) as u64])
    }
}

struct Prover<'a> {
    powers: &'a Powers,
    key: &'a ProvingKey,
    rows: Rows,
    values: Polys<'a>,
    transcript: Transcript<Vec<u8>>,
    profile: &'a mut Profile,
}

/// A false witness gives an error, or a proof that does not verify.
pub(super) fn prove(
    hash: Hash,
    (powers, key): (&Powers, &ProvingKey),
    inputs: &[Fr],
    advice: Vec<Vec<Fr>>,
    head_start: HeadStart,
    profile: &mut Profile,
) -> Result<Vec<u8>, Error> {
    let system = key.get_vk().cs();
    let mut prover = Prover::new(hash, powers, key, inputs, profile)?;
    prover.commit_advice(advice)?;

    let lookups = constraints::lookups(system, prover.challenge());
    prover.commit_sorted(&lookups)?;

    let fractions = Fractions::new(system, &lookups, [prover.challenge(), prover.challenge()]);
    prover.commit_products(&fractions)?;

    let mut coefficients = prover.interpolate()?;
    let folded = (fractions.constraints(system), prover.challenge());
    let count = system.degree() - 1;
    let pieces =
        quotient::pieces(&prover.rows, &coefficients, head_start, folded, count, prover.profile);
    prover.commit(pieces.iter().map(Vec::as_slice).collect(), &powers.monomial)?;

    let z = prover.challenge();
    let factors = polynomial::powers(Fr::ONE, z.pow_vartime([prover.rows.count as u64]), count);
    let terms = Vec::from_iter(factors.into_iter().zip(pieces.iter().map(Vec::as_slice)));
    coefficients.insert(Poly::Quotient, combine(&terms).into());
    prover.open(&coefficients, &fractions, z)?;
    Ok(prover.transcript.finalize())
}

impl<'a> Prover<'a> {
    fn new(
        hash: Hash,
        setup: &'a Powers,
        key: &'a ProvingKey,
        inputs: &[Fr],
        profile: &'a mut Profile,
    ) -> Result<Self, Error> {
        let (verifier, mut transcript) = (key.get_vk(), Transcript::new(hash, Vec::new()));
        verifier.hash_into(&mut transcript)?;
        inputs.iter().try_for_each(|&input| transcript.common_scalar(input))?;

        let (count, root) = (1 << verifier.get_domain().k(), verifier.get_domain().get_omega());
        let usable = count - verifier.cs().blinding_factors() - 1;
        let inverse = profile.fft.time(|| InverseFft::new(count, root));
        let mut values = Polys::from_iter(
            borrowed(Poly::Fixed, key.fixed_values())
                .chain(borrowed(Poly::Sigma, key.permutation().permutations())),
        );
        values.insert(Poly::Point, powers(Fr::ONE, root, count).into());
        let padded = inputs.iter().copied().chain(iter::repeat(Fr::ZERO));
        values.insert(Poly::Inputs, padded.take(count).collect());
        let rows = Rows { count, usable, root, inverse };
        Ok(Self { powers: setup, key, rows, values, transcript, profile })
    }

    fn commit_advice(&mut self, mut advice: Vec<Vec<Fr>>) -> Result<(), Error> {
        advice.iter_mut().for_each(|column| column.truncate(self.rows.usable));
        self.commit_columns((0..).map(Poly::Advice).zip(advice).collect())
    }

    fn commit_sorted(&mut self, lookups: &[[Form; 2]]) -> Result<(), Error> {
        let sort = |(index, [input, table]): (usize, &[Form; 2])| {
            let [input, table] = columns::sort_lookup(&self.run(input), &self.run(table))?;
            Some([(Poly::SortedInput(index), input), (Poly::SortedTable(index), table)])
        };
        let sorted: Option<Vec<_>> = lookups.par_iter().enumerate().map(sort).collect();
        let sorted = sorted.ok_or(Error::Backend("the witness fails a range check".into()))?;
        self.commit_columns(sorted.into_flattened())
    }

    fn commit_products(&mut self, Fractions { copies, lookups }: &Fractions) -> Result<(), Error> {
        let multiply = |Fraction { product, numerator, denominator }: &Fraction| {
            Some((*product, columns::running_product(self.run(numerator), &self.run(denominator))?))
        };
        let products: Option<Vec<_>> = copies.par_iter().chain(lookups).map(multiply).collect();
        let mut products = products.ok_or(Error::Backend("a challenge hit a zero".into()))?;
        // Each product of the copies goes on from where the one before it ended.
        let mut carried = Fr::ONE;
        for (_, product) in &mut products[..copies.len()] {
            product.par_chunks_mut(1 << 12).for_each(|chunk| products::scale(chunk, carried));
            carried = product[self.rows.usable];
        }
        self.commit_columns(products)
    }

    /// Turns to coefficients. halo2 hides the quotient's value with one more random polynomial. Our
    /// proofs promise no privacy, so it is a constant, whose commitment is free.
    fn interpolate(&mut self) -> Result<Polys<'a>, Error> {
        let mut polys = std::mem::take(&mut self.values);
        polys.retain(|poly, _| *poly >= Poly::Inputs);
        self.profile.fft.time(|| {
            let columns = Vec::from_iter(polys.values_mut()).into_par_iter();
            columns.for_each(|values| self.rows.inverse.interpolate(values.to_mut()));
        });
        polys.extend(key_polys(self.key));

        let random = vec![Fr::random(OsRng)];
        self.commit(vec![&random], &self.powers.monomial)?;
        polys.insert(Poly::Random, random.into());
        Ok(polys)
    }

    fn open(&mut self, polys: &Polys<'_>, fractions: &Fractions, z: Fr) -> Result<(), Error> {
        let [listed, opened] = opening::queries(self.key.get_vk().cs(), fractions);
        let value = |(poly, row): &(Poly, i32)| evaluate(&polys[poly], self.rows.rotate(z, *row));
        for value in listed.par_iter().map(value).collect::<Vec<_>>() {
            self.transcript.write_scalar(value)?;
        }
        let (mu, nu) = (self.challenge(), self.challenge());
        let folded = Folded::new(&self.rows, polys, opened, [z, mu]);
        let first = folded.first_quotient(nu);
        self.commit(vec![&first], &self.powers.monomial)?;
        let second = folded.second_quotient(&first, [nu, self.challenge()]);
        self.commit(vec![&second], &self.powers.monomial)
    }

    fn challenge(&mut self) -> Fr {
        self.transcript.squeeze_challenge().get_scalar()
    }

    /// The value of `form` on each usable row.
    fn run(&self, form: &Form) -> Vec<Fr> {
        let mut values = Program::new(form).run(self.rows.count, |poly| &self.values[&poly]);
        values.truncate(self.rows.usable);
        values
    }

    /// Fills each column up with random values, commits to it, and keeps it.
    fn commit_columns(&mut self, mut columns: Vec<(Poly, Vec<Fr>)>) -> Result<(), Error> {
        for (_, column) in &mut columns {
            column.reserve_exact(self.rows.count - column.len());
            column.resize_with(self.rows.count, || Fr::random(OsRng));
        }
        self.commit(columns.iter().map(|column| &column.1[..]).collect(), &self.powers.lagrange)?;
        self.values.extend(columns.into_iter().map(|(poly, column)| (poly, column.into())));
        Ok(())
    }

    fn commit(&mut self, polynomials: Vec<&[Fr]>, bases: &[G1Affine]) -> Result<(), Error> {
        let commit = |scalars: &&[Fr]| msm::msm(scalars, bases).to_affine();
        let points: Vec<_> = self.profile.msm.time(|| polynomials.par_iter().map(commit).collect());
        Ok(points.into_iter().try_for_each(|point| self.transcript.write_point(point))?)
    }
}

/// The coefficients that the key holds.
fn key_polys(key: &ProvingKey) -> Polys<'_> {
    let rows = [Poly::FirstRow, Poly::LastRow, Poly::ActiveRows].into_iter();
    borrowed(Poly::Fixed, key.fixed_polys())
        .chain(borrowed(Poly::Sigma, key.permutation().polys()))
        .chain(rows.zip([key.l0(), key.l_last(), key.l_active_row()].map(|p| p[..].into())))
        .collect()
}

fn borrowed<'a>(
    name: fn(usize) -> Poly,
    polys: &'a [impl std::ops::Deref<Target = [Fr]>],
) -> impl Iterator<Item = (Poly, Cow<'a, [Fr]>)> {
    (0..).map(name).zip(polys.iter().map(|poly| Cow::Borrowed(&**poly)))
}
