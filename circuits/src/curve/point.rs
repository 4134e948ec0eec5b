//! The group law, without its special cases: a case that it cannot express is unsatisfiable.

use std::array;

use crate::{
    Curve, Trace, Twist,
    field::{Element, Fp, Fp2, Linear, Value, fp12::frobenius_factors},
    integer::signed_digits,
};

/// A point on the curve (`N` = 1) or its twist (`N` = 2). It is never infinity, which has no affine
/// coordinates: (0, 0) is on neither curve. It need not be in the subgroup.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point<C: Curve, const N: usize> {
    pub(super) x: Element<C, N>,
    pub(super) y: Element<C, N>,
}

pub(crate) type G1Point<C> = Point<C, 1>;
pub(crate) type G2Point<C> = Point<C, 2>;

/// The constant term of the curve's equation, or the twist's.
pub(crate) fn coefficient<C: Curve, const N: usize>() -> Value<C, N> {
    let twist = match (N, C::TWIST) {
        (1, _) => Value::one(),
        (_, Twist::Divisive) => Value::nonresidue().inverse_or_zero(),
        (_, Twist::Multiplicative) => Value::<C, 2>::nonresidue(),
    };
    Value::real(C::B.into()) * Value(array::from_fn(|part| twist.0[part]))
}

impl<C: Curve, const N: usize> Point<C, N> {
    /// A witness: the hint `name`.
    pub(crate) fn load(t: &mut Trace, name: &'static str, point: [Value<C, N>; 2]) -> Self {
        let [x, y] = t.hint(name, point).map(|value| Element::load(t, "coordinate", value));
        Self::assert_on_curve(t, x, y)
    }

    pub(crate) fn assert_on_curve(t: &mut Trace, x: Element<C, N>, y: Element<C, N>) -> Self {
        t.scope("on curve", |t| {
            let square = (x * x).reduce(t);
            (square * x + Element::constant(t, coefficient()) - y * y).assert_zero(t);
        });
        Self { x, y }
    }

    /// A point that the verifying key fixes.
    pub(crate) fn constant(t: &mut Trace, [x, y]: [Value<C, N>; 2]) -> Self {
        assert!(y * y == x * x * x + coefficient(), "a constant point is on the curve");
        Self { x: Element::constant(t, x), y: Element::constant(t, y) }
    }

    pub(crate) fn x(&self) -> Element<C, N> {
        self.x
    }

    pub(crate) fn y(&self) -> Element<C, N> {
        self.y
    }

    /// `self + sign * other`, for a sign of 1 or -1. Unsatisfiable where the two share an x.
    pub(crate) fn add(&self, t: &mut Trace, sign: i64, other: &Self) -> Self {
        t.scope("add", |t| {
            self.x.assert_distinct(t, &other.x);
            let rise = other.y.times(sign) + self.y.times(-1);
            let slope = Element::quotient_unchecked(t, "slope", rise, other.x - self.x);
            self.follow(t, slope, other.x)
        })
    }

    /// The tangent's denominator 2y is not zero, because neither curve has a point of order 2.
    pub(crate) fn double(&self, t: &mut Trace) -> Self {
        t.scope("double", |t| {
            let slope =
                Element::quotient_unchecked(t, "slope", self.x.times(3) * self.x, self.y.times(2));
            self.follow(t, slope, self.x)
        })
    }

    /// A fixed, positive multiple. Unsatisfiable for some points of small order.
    pub(crate) fn multiply(&self, t: &mut Trace, scalar: u128) -> Self {
        signed_digits(scalar)[1..].iter().fold(*self, |multiple, &digit| {
            let doubled = multiple.double(t);
            if digit == 0 { doubled } else { doubled.add(t, digit, self) }
        })
    }

    /// Follows the line to its third point, and reflects that.
    fn follow(&self, t: &mut Trace, slope: Element<C, N>, other_x: Element<C, N>) -> Self {
        let x = (slope * slope - (self.x + other_x)).reduce(t);
        let y = (slope * (self.x - x) - self.y).reduce(t);
        Self { x, y }
    }
}

impl<C: Curve> G1Point<C> {
    /// `self + sign * other`, for a sign of 1 or -1 that is a witness. Where the two share an x
    /// the result may be free: the caller must rule that out.
    pub(crate) fn add_signed_unchecked(
        &self,
        t: &mut Trace,
        sign: Linear<C, 1>,
        other: &Self,
    ) -> Self {
        t.scope("add signed", |t| {
            let rise = sign * other.y - self.y;
            let slope = Fp::quotient_unchecked(t, "slope", rise, other.x - self.x);
            self.follow(t, slope, other.x)
        })
    }
}

impl<C: Curve> G2Point<C> {
    /// ψ: untwist, Frobenius, twist. On G2 it multiplies by p.
    pub(crate) fn psi(&self, t: &mut Trace) -> Self {
        let factors = frobenius_factors::<C>();
        let [x, y] = [(self.x, factors[2]), (self.y, factors[3])].map(|(coordinate, factor)| {
            let factor = match C::TWIST {
                Twist::Divisive => factor,
                Twist::Multiplicative => factor.inverse_or_zero(),
            };
            (coordinate.conjugate() * Fp2::constant(t, factor)).reduce(t)
        });
        Self { x, y }
    }
}
