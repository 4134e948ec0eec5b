//! The Shallue-van de Woestijne map to the twist (RFC 9380, section 6.6.1, with Z = 1).

use std::sync::LazyLock;

use halo2curves_axiom::{
    CurveAffine,
    bn256::{Fq2, G2Affine},
    ff::{Field, PrimeField},
};

/// The map's constants, under the names that the RFC gives them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Svdw {
    /// Z.
    pub z: Fq2,
    /// g(Z), where g(x) = x³ + b.
    pub c1: Fq2,
    /// -Z / 2.
    pub c2: Fq2,
    /// The root of -3Z² g(Z) whose `sgn0` is 0.
    pub c3: Fq2,
    /// -4 g(Z) / 3Z².
    pub c4: Fq2,
}

impl Svdw {
    /// The constants for the BN254 twist.
    pub fn get() -> &'static Self {
        static CONSTANTS: LazyLock<Svdw> = LazyLock::new(|| {
            let z = Fq2::ONE;
            let three_z_squared = Fq2::from(3) * z.square();
            let root = (-g(z) * three_z_squared).sqrt().expect("Z was chosen for it");
            Svdw {
                z,
                c1: g(z),
                c2: -z * inv0(Fq2::from(2)),
                c3: if sgn0(&root) { -root } else { root },
                c4: -Fq2::from(4) * g(z) * inv0(three_z_squared),
            }
        });
        &CONSTANTS
    }

    /// Maps `u` to the twist, and almost never to the subgroup.
    pub fn map(&self, u: Fq2) -> G2Affine {
        let scaled = u.square() * self.c1;
        let (minus, plus) = (Fq2::ONE - scaled, Fq2::ONE + scaled);
        let inverse = inv0(minus * plus);
        let offset = u * minus * inverse * self.c3;
        let third = self.z + self.c4 * (plus.square() * inverse).square();
        let (x, y) = [self.c2 - offset, self.c2 + offset, third]
            .into_iter()
            .find_map(|x| Option::<Fq2>::from(g(x).sqrt()).map(|y| (x, y)))
            .expect("the three values of g multiply to a square");
        G2Affine { x, y: if sgn0(&y) == sgn0(&u) { y } else { -y } }
    }
}

/// The sign of RFC 9380, section 4.1: the parity of c0, or of c1 where c0 is zero.
pub fn sgn0(z: &Fq2) -> bool {
    (z.c0.is_odd() | (z.c0.is_zero() & z.c1.is_odd())).into()
}

fn g(x: Fq2) -> Fq2 {
    x.square() * x + G2Affine::b()
}

fn inv0(z: Fq2) -> Fq2 {
    z.invert().unwrap_or(Fq2::ZERO)
}
