//! halo2-base's zero-seed setup, computed from its tau, which is public.

use std::iter::successors;

use quorate_schemes::curves::{
    bn256::{Fr, G1, G1Affine, G2Affine},
    ff::{BatchInvert, Field, PrimeField},
    group::{Curve, Group},
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use rayon::prelude::*;

use super::{
    Powers,
    powers::{powers_of, root_of_unity},
};

fn tau() -> Fr {
    Fr::random(ChaCha20Rng::from_seed([0; 32]))
}

pub(super) fn tau_g2() -> G2Affine {
    (G2Affine::generator() * tau()).to_affine()
}

pub(super) fn powers(degree: u32) -> Powers {
    let (tau, size) = (tau(), 1 << degree);
    // Lagrange polynomial i at tau is (tau^n - 1) / n * ω^i / (tau - ω^i).
    let roots = powers_of(root_of_unity(degree), size);
    let mut lagrange: Vec<Fr> =
        roots.iter().map(|root| (tau - root) * Fr::from(size as u64)).collect();
    lagrange.iter_mut().batch_invert();
    let vanishing = tau.pow([size as u64]) - Fr::ONE;
    lagrange.iter_mut().zip(roots).for_each(|(value, root)| *value *= vanishing * root);

    let table = GeneratorTable::new();
    Powers {
        monomial: table.multiply(&powers_of(tau, size)),
        lagrange: table.multiply(&lagrange),
        tau: tau_g2(),
    }
}

/// For each byte of a scalar, the generator's multiple for each of its values.
struct GeneratorTable(Vec<Vec<G1Affine>>);

impl GeneratorTable {
    fn new() -> Self {
        let bases = successors(Some(G1::generator()), |base| Some(base * Fr::from(256)));
        let row = |base: G1| {
            normalize(&Vec::from_iter(
                successors(Some(G1::identity()), |sum| Some(sum + base)).take(256),
            ))
        };
        Self(bases.take(32).map(row).collect())
    }

    fn multiply(&self, scalars: &[Fr]) -> Vec<G1Affine> {
        let product = |scalar: &Fr| {
            self.0
                .iter()
                .zip(scalar.to_repr())
                .fold(G1::identity(), |sum, (row, byte)| sum + row[usize::from(byte)])
        };
        scalars
            .par_chunks(1024)
            .flat_map_iter(|chunk| normalize(&Vec::from_iter(chunk.iter().map(product))))
            .collect()
    }
}

fn normalize(points: &[G1]) -> Vec<G1Affine> {
    let mut affine = vec![G1Affine::default(); points.len()];
    G1::batch_normalize(points, &mut affine);
    affine
}
