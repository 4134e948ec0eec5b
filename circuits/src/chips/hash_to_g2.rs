//! The hash of a message to G2. It mirrors `quorate_schemes::bn254`, step for step.

use quorate_schemes::{
    Domain,
    bn254::{self, Svdw},
    curves::{
        bn256::{BN_X, Fq2},
        ff::Field,
    },
};

use super::{bls::MessageCells, fq2};
use crate::{
    Bn254, Fr, Trace,
    curve::{G2Point, coefficient},
    field::{
        Fp2, Sum, Value,
        canonical::{self, Canonical},
    },
    gates::{
        native::{self, Bit},
        poseidon,
    },
};

type Element = Fp2<Bn254>;

/// The result is in G2. The special cases of the map and of the additions are unsatisfiable; a
/// message meets one with a probability below 2^-230.
pub(crate) fn hash_to_g2(t: &mut Trace, message: &MessageCells) -> G2Point<Bn254> {
    t.scope("hash to G2", |t| {
        let tag = t.constant(bn254::domain_tag(Domain::Message));
        let [first, second] = [[0, 1], [2, 3]].map(|indices| {
            let u = indices.map(|index| {
                let counter =
                    native::combine(t, &[(message.prehashed(), Fr::from(4))], Fr::from(index));
                let hash = poseidon::hash(t, [tag, message.high(), message.low(), counter]);
                t.scope("lift", |t| Canonical::from_native(t, hash))
            });
            map_to_twist(t, u)
        });
        let sum = first.add(t, 1, &second);
        clear_cofactor(t, &sum)
    })
}

/// The Shallue-van de Woestijne map.
pub(crate) fn map_to_twist(t: &mut Trace, parts: [Canonical<Bn254>; 2]) -> G2Point<Bn254> {
    t.scope("map", |t| {
        let svdw = Svdw::get();
        let [z, c1, c2, c3, c4] =
            [svdw.z, svdw.c1, svdw.c2, svdw.c3, svdw.c4].map(|c| Fp2::constant(t, fq2(c)));
        let (u, one) = (Fp2::from_parts(parts.map(Canonical::element)), Fp2::one());
        let scaled = ((u * u).reduce(t) * c1).reduce(t);
        // Neither is 0 / 0: where 1 + scaled is zero u is not, and 1 ± scaled are never both zero.
        let offset = Fp2::quotient_unchecked(t, "offset", u * c3, one + scaled);
        let ratio = Fp2::quotient_unchecked(t, "ratio", one + scaled, one - scaled);
        let mut x = ((ratio * ratio).reduce(t) * c4 + z).reduce(t);
        // The first candidate on the curve wins, so the first is looked at last.
        for candidate in [c2 + offset, c2 - offset] {
            let candidate = Sum::from(candidate).reduce(t);
            let is_on_curve = is_x_coordinate(t, candidate);
            x = (is_on_curve * (candidate - x) + x).reduce(t);
        }

        let root = curve_equation(x.value()).sqrt().unwrap_or(Fq2::ZERO);
        let root =
            if bn254::sgn0(&root) == bn254::sgn0(&native_fq2(u.value())) { root } else { -root };
        let y = Fp2::load(t, "y", fq2(root));
        t.scope("sign", |t| {
            let y = canonical::assert_parts(t, y);
            let (left, right) = (canonical::sgn0(t, parts), canonical::sgn0(t, y));
            t.assert_equal(left, right);
        });
        G2Point::assert_on_curve(t, x, y)
    })
}

/// 1 if x³ + b is a square, else 0. The prover shows a root of it, or of ξ times it. Exactly one
/// of the two has a root, since ξ is no square and x³ + b is never zero on the twist's field.
fn is_x_coordinate(t: &mut Trace, x: Element) -> Element {
    t.scope("is square", |t| {
        let value = ((x * x).reduce(t) * x + Fp2::constant(t, coefficient())).reduce(t);
        let bit = Bit::load(t, "is square", native_fq2(value.value()).sqrt().is_some().into());
        let bit = Fp2::from_bit(t, bit);
        let twisted = value.times_nonresidue(t);
        let square = bit * (twisted.clone().times(-1) + value) + twisted;
        let root = native_fq2(square.value()).sqrt().unwrap_or(Fq2::ZERO);
        let root = Fp2::load(t, "root", fq2(root));
        (square - root * root).assert_zero(t);
        bit
    })
}

/// `xQ + ψ(3xQ + ψ(xQ + ψ(Q)))`.
pub(crate) fn clear_cofactor(t: &mut Trace, point: &G2Point<Bn254>) -> G2Point<Bn254> {
    t.scope("clear cofactor", |t| {
        let multiple = point.multiply(t, BN_X.into());
        let triple = multiple.multiply(t, 3);
        [multiple, triple, multiple].iter().fold(*point, |inner, term| inner.psi(t).add(t, 1, term))
    })
}

fn native_fq2(Value([c0, c1]): Value<Bn254, 2>) -> Fq2 {
    Fq2::new(c0, c1)
}

fn curve_equation(x: Value<Bn254, 2>) -> Fq2 {
    native_fq2(x * x * x + coefficient())
}
