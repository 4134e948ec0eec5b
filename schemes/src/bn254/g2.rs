//! The twist's endomorphism ψ, and the two shortcuts that it gives.

use halo2curves_axiom::{
    bn256::{BN_X, FROBENIUS_COEFF_FQ6_C1, Fq2, G2, G2Affine, XI_TO_Q_MINUS_1_OVER_2},
    group::Group,
};

use crate::bls::multiply_vartime;

/// Untwist, Frobenius, twist. On the subgroup it multiplies by p.
fn psi(point: G2) -> G2 {
    let conjugate = |z: Fq2| Fq2::new(z.c0, -z.c1);
    G2 {
        x: conjugate(point.x) * FROBENIUS_COEFF_FQ6_C1[1],
        y: conjugate(point.y) * XI_TO_Q_MINUS_1_OVER_2,
        z: conjugate(point.z),
    }
}

/// Takes any point of the twist into the subgroup: `xQ + ψ(3xQ) + ψ²(xQ) + ψ³(Q)`
/// (Fuentes-Castañeda, Knapp and Rodríguez-Henríquez), the multiple that gnark takes.
pub fn clear_cofactor(point: G2) -> G2 {
    let multiple = multiply_vartime(point, BN_X.into());
    multiple + psi(multiple.double() + multiple + psi(multiple + psi(point)))
}

/// `(6x + 2)Q + ψ(Q) - ψ²(Q) + ψ³(Q)` is infinity on the subgroup and nowhere else on the twist.
pub(super) fn in_subgroup(point: G2Affine) -> bool {
    let point = G2::from(point);
    let multiple = multiply_vartime(point, 6 * u128::from(BN_X) + 2);
    (multiple + psi(point - psi(point - psi(point)))).is_identity().into()
}
