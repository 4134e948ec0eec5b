//! halo2's domain without its FFT tables. They take 450 MB at degree 20, and only halo2's own
//! prover reads them.

use std::{collections::HashMap, iter};

use halo2_base::halo2_proofs::poly::EvaluationDomain;
use quorate_schemes::curves::{
    bn256::Fr,
    ff::{Field, PrimeField, WithSmallOrderMulGroup},
};

use crate::srs::root_of_unity;

/// As `EvaluationDomain::new`, or `None` if the field has too few roots of unity.
pub(super) fn without_tables(gate_degree: u32, k: u32) -> Option<EvaluationDomain<Fr>> {
    let pieces = u64::from(gate_degree - 1);
    let cosets = pieces.next_power_of_two();
    let extended_k = k.checked_add(cosets.ilog2()).filter(|&bits| bits <= Fr::S)?;
    let (n, invert) = (1 << k, |number: Fr| number.invert().into_option());
    let (omega, extended_omega) = (root_of_unity(k), root_of_unity(extended_k));
    // X^n - 1 is constant on each coset.
    let shifts = iter::successors(Some(Fr::ZETA), |shift| Some(shift * extended_omega));
    let t_evaluations = shifts.map(|shift| invert(shift.pow_vartime([n]) - Fr::ONE));
    let over_n = invert(Fr::from(n))?;
    Some(EvaluationDomain {
        n,
        k,
        extended_k,
        omega,
        omega_inv: invert(omega)?,
        extended_omega,
        extended_omega_inv: invert(extended_omega)?,
        g_coset: Fr::ZETA,
        g_coset_inv: Fr::ZETA.square(),
        quotient_poly_degree: pieces,
        ifft_divisor: over_n,
        extended_ifft_divisor: invert(Fr::from(n * cosets))?,
        t_evaluations: t_evaluations.take(cosets as usize).collect::<Option<_>>()?,
        barycentric_weight: over_n,
        fft_data: HashMap::new(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_halo2s_domain_but_for_the_tables() {
        for (gate_degree, k) in (3..=9).flat_map(|degree| [(degree, 6), (degree, 11)]) {
            let mut expected = EvaluationDomain::<Fr>::new(gate_degree, k);
            expected.fft_data.clear();
            let found = without_tables(gate_degree, k).unwrap();
            assert_eq!(format!("{found:?}"), format!("{expected:?}"));
        }
    }

    #[test]
    fn the_field_limits_the_degree() {
        assert!(without_tables(5, 26).is_some());
        assert!(without_tables(5, 27).is_none());
        assert!(without_tables(5, u32::MAX).is_none());
    }
}
