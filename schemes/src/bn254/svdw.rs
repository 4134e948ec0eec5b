//! The Shallue-van de Woestijne map (RFC 9380, section 6.6.1), with Z = 1 on the curve and its twist.

use std::sync::LazyLock;

use halo2curves_axiom::{
    CurveAffine,
    bn256::{Fq, Fq2, G1Affine, G2Affine},
    ff::{Field, PrimeField},
};

/// The map's constants, under the names that the RFC gives them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Svdw<F = Fq2> {
    /// Z.
    pub z: F,
    /// g(Z), where g(x) = x³ + b.
    pub c1: F,
    /// -Z / 2.
    pub c2: F,
    /// The root of -3Z² g(Z) whose `sgn0` is 0.
    pub c3: F,
    /// -4 g(Z) / 3Z².
    pub c4: F,
}

impl Svdw {
    /// The constants for the BN254 twist.
    pub fn get() -> &'static Self {
        static CONSTANTS: LazyLock<Svdw> = LazyLock::new(constants);
        &CONSTANTS
    }

    /// Maps `u` to the twist, and almost never to the subgroup.
    pub fn map(&self, u: Fq2) -> G2Affine {
        let (x, y) = map(self, u);
        G2Affine { x, y }
    }
}

pub(super) fn map_to_g1(u: Fq) -> G1Affine {
    static CONSTANTS: LazyLock<Svdw<Fq>> = LazyLock::new(constants);
    let (x, y) = map(&CONSTANTS, u);
    G1Affine { x, y }
}

/// The sign of RFC 9380, section 4.1: the parity of c0, or of c1 where c0 is zero.
pub fn sgn0(z: &Fq2) -> bool {
    (z.c0.is_odd() | (z.c0.is_zero() & z.c1.is_odd())).into()
}

/// The field of the curve's coordinates, or of the twist's.
trait Base: Field + From<u64> {
    /// x³ + b
    fn g(self) -> Self;
    fn sign(&self) -> bool;
    fn root(self) -> Option<Self>;
}

impl Base for Fq {
    fn g(self) -> Self {
        self.cube() + G1Affine::b()
    }

    fn sign(&self) -> bool {
        self.is_odd().into()
    }

    fn root(self) -> Option<Self> {
        self.sqrt().into()
    }
}

impl Base for Fq2 {
    fn g(self) -> Self {
        self.cube() + G2Affine::b()
    }

    fn sign(&self) -> bool {
        sgn0(self)
    }

    /// By roots in the base field, which cost a third of one here: if (x + yi)² = a + bi, then
    /// x² + y² is a root of a² + b², and x² - y² = a.
    fn root(self) -> Option<Self> {
        if self.c1.is_zero().into() {
            return self.sqrt().into();
        }
        let norm = (self.c0.square() + self.c1.square()).root()?;
        let x = [norm, -norm].into_iter().find_map(|n| ((self.c0 + n) * Fq::TWO_INV).root())?;
        Some(Self::new(x, self.c1 * inv0(x.double())))
    }
}

fn constants<F: Base>() -> Svdw<F> {
    let z = F::ONE;
    let three_z_squared = F::from(3) * z.square();
    let root = (-z.g() * three_z_squared).root().expect("Z was chosen for it");
    Svdw {
        z,
        c1: z.g(),
        c2: -z * inv0(F::from(2)),
        c3: if root.sign() { -root } else { root },
        c4: -F::from(4) * z.g() * inv0(three_z_squared),
    }
}

fn map<F: Base>(svdw: &Svdw<F>, u: F) -> (F, F) {
    let scaled = u.square() * svdw.c1;
    let (minus, plus) = (F::ONE - scaled, F::ONE + scaled);
    let inverse = inv0(minus * plus);
    let offset = u * minus * inverse * svdw.c3;
    let third = svdw.z + svdw.c4 * (plus.square() * inverse).square();
    let (x, y) = [svdw.c2 - offset, svdw.c2 + offset, third]
        .into_iter()
        .find_map(|x| x.g().root().map(|y| (x, y)))
        .expect("the three values of g multiply to a square");
    (x, if y.sign() == u.sign() { y } else { -y })
}

fn inv0<F: Field>(z: F) -> F {
    z.invert().unwrap_or(F::ZERO)
}

#[cfg(test)]
mod tests {
    use rand::rngs::OsRng;

    use super::*;

    #[test]
    fn the_fast_root_exists_where_the_plain_one_does() {
        let on_an_axis = (0..8).map(Fq::from).flat_map(|n| [(n, Fq::ZERO), (Fq::ZERO, n)]);
        let random = (0..200).map(|_| Fq2::random(OsRng));
        for z in on_an_axis.map(|(c0, c1)| Fq2::new(c0, c1)).chain(random) {
            let expected = bool::from(z.sqrt().is_some()).then_some(z);
            assert_eq!(z.root().map(|root| root.square()), expected);
        }
    }
}
