//! Powers of tau in both bases, and the checks that tie them to tau.

use halo2_base::halo2_proofs::{
    arithmetic::{best_multiexp, g_to_lagrange},
    poly::commitment::ParamsProver,
};
use quorate_schemes::{
    Bn254Poseidon, Variant,
    curves::{
        bn256::{Fr, G1Affine, G2Affine},
        ff::{Field, PrimeField},
        fft::best_fft,
        group::{Curve, prime::PrimeCurveAffine},
    },
};
use rand::rngs::OsRng;

use crate::{
    Error,
    backend::{Params, cpu::polynomial},
};

#[derive(Clone, Debug)]
pub(crate) struct Powers {
    /// tau^i times the generator of G1.
    pub(crate) monomial: Vec<G1Affine>,
    /// Lagrange polynomial i at tau, times that generator.
    pub(crate) lagrange: Vec<G1Affine>,
    /// tau times the generator of G2.
    pub(crate) tau: G2Affine,
}

impl Powers {
    /// Checks `monomial` against `tau` and `lagrange` against `monomial`, each by one random
    /// combination. Without `lagrange` it computes it, which is far slower.
    pub(super) fn checked(
        monomial: Vec<G1Affine>,
        lagrange: Option<Vec<G1Affine>>,
        tau: G2Affine,
    ) -> Result<Self, Error> {
        let (size, degree) = (monomial.len(), monomial.len().ilog2());
        let mut random = powers_of(Fr::random(OsRng), size);
        let combine =
            |points: &[G1Affine]| best_multiexp(&random[..points.len()], points).to_affine();
        let (lower, upper) = (combine(&monomial[..size - 1]), combine(&monomial[1..]));
        if monomial[0] != G1Affine::generator()
            || !Bn254Poseidon::pairings_cancel(2, |i| {
                [(lower, tau), (-upper, G2Affine::generator())][i]
            })
        {
            return Err(Error::damaged("its G1 points are not the powers of its tau"));
        }

        let expected = combine(&monomial);
        let lagrange = lagrange.unwrap_or_else(|| {
            g_to_lagrange(monomial.iter().map(G1Affine::to_curve).collect(), degree)
        });
        if lagrange.iter().any(|point| point.is_identity().into()) {
            return Err(Error::damaged("its tau is a root of unity, which anyone can find"));
        }
        best_fft(&mut random, root_of_unity(degree), degree);
        if best_multiexp(&random, &lagrange).to_affine() != expected {
            return Err(Error::damaged("its Lagrange points do not match its powers"));
        }
        Ok(Self { monomial, lagrange, tau })
    }

    /// All that a verifier needs.
    pub(crate) fn for_verifier(tau: G2Affine) -> Self {
        Self { monomial: vec![G1Affine::generator()], lagrange: Vec::new(), tau }
    }

    /// A copy, for halo2's own key generation and prover.
    pub(crate) fn to_params(&self) -> Params {
        self.clone().into_params(self.lagrange.len().ilog2())
    }

    pub(crate) fn into_params(self, degree: u32) -> Params {
        // `from_parts` is a method, though it takes nothing from the value that it is called on.
        Params::new(0).from_parts(
            degree,
            self.monomial,
            Some(self.lagrange),
            G2Affine::generator(),
            self.tau,
        )
    }
}

/// The generator of halo2's domain of 2^`degree` points.
pub(crate) fn root_of_unity(degree: u32) -> Fr {
    Fr::ROOT_OF_UNITY.pow([1 << (Fr::S - degree)])
}

pub(super) fn powers_of(base: Fr, count: usize) -> Vec<Fr> {
    polynomial::powers(Fr::ONE, base, count)
}
