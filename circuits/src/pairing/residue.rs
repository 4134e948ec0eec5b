//! The hint that replaces the final exponentiation. Nothing here is a constraint.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::One;

use crate::{
    Curve,
    field::{fp12::Value12, power},
    integer::modulus,
};

/// `miller * scaling = residue^λ`.
pub(super) struct Witness<C: Curve> {
    pub(super) residue: Value12<C>,
    pub(super) scaling: Value12<C>,
}

/// λ = `MILLER_SCALAR` ± p ± p² ...
pub(crate) fn lambda<C: Curve>() -> BigUint {
    let p = BigInt::from(modulus::<C::Fq>());
    let terms = (1..).zip(C::FROBENIUS_SIGNS).map(|(exponent, &sign)| p.pow(exponent) * sign);
    (terms.sum::<BigInt>() + C::MILLER_SCALAR).into_parts().1
}

/// Splits h = (p¹² - 1) / r into the part made of primes that divide λ, and the rest.
pub(crate) fn split_cofactor<C: Curve>() -> (BigUint, BigUint) {
    let cofactor = (modulus::<C::Fq>().pow(12) - 1u8) / modulus::<C::Scalar>();
    let (lambda, mut coprime) = (lambda::<C>(), cofactor.clone());
    loop {
        let common = coprime.gcd(&lambda);
        if common.is_one() {
            return (cofactor / &coprime, coprime);
        }
        coprime /= common;
    }
}

/// When the pairings cancel, the Miller value's order divides h. Its component of order coprime to
/// λ has a λ-th root. The other has an order that divides p⁶ - 1, so its inverse is the scaling.
/// When they do not cancel, the result is of no use.
pub(super) fn witness<C: Curve>(miller: Value12<C>) -> Witness<C> {
    let (lambda, (shared, coprime)) = (lambda::<C>(), split_cofactor::<C>());
    let inverse = (&lambda * &shared).modinv(&coprime).expect("the split made them coprime");
    let residue = power(miller, &(shared * inverse));
    Witness { residue, scaling: power(residue, &lambda) * miller.inverse_or_zero() }
}
