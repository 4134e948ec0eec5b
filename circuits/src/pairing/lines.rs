//! The curve's half of the Miller loop: its lines, and the subgroup check that comes with them.

use crate::{
    Curve, Trace, Twist,
    curve::{G1Point, G2Point},
    field::{Fp2, Sum, Value, fp12::Fp12},
    integer::signed_digits,
};

/// One turn of the loop, for all pairs together.
pub(super) struct Round<C: Curve> {
    pub(super) squares: bool,
    /// The digit of `MILLER_SCALAR` that this round adds.
    pub(super) digit: i64,
    pub(super) lines: Vec<Fp12<C>>,
}

/// Walks each Q to `MILLER_SCALAR` Q ± ψ(Q) ± ψ²(Q) ..., which is infinity exactly on G2. Every
/// step is a sound group operation, so comparing with the last term is a full subgroup check.
pub(super) fn miller_rounds<C: Curve>(
    t: &mut Trace,
    pairs: &[(G1Point<C>, G2Point<C>)],
) -> Vec<Round<C>> {
    let digits = signed_digits(C::MILLER_SCALAR);
    let round = |squares, digit| Round { squares, digit, lines: Vec::new() };
    let mut rounds: Vec<_> = digits[1..].iter().map(|&digit| round(true, digit)).collect();
    let mut tail = round(false, 0);
    let (last_sign, signs) = C::FROBENIUS_SIGNS.split_last().expect("λ has a term in p");

    for (p, q) in pairs {
        let mut walk = Walk { p, x: q.x(), y: q.y().into() };
        for round in &mut rounds {
            round.lines.push(walk.double(t));
            if round.digit != 0 {
                round.lines.push(walk.add(t, round.digit, q));
            }
        }
        let mut image = q.psi(t);
        for &sign in signs {
            tail.lines.push(walk.add(t, sign, &image));
            image = image.psi(t);
        }
        t.scope("subgroup", |t| {
            Sum::from(walk.x - image.x()).assert_zero(t);
            (walk.y + image.y().times(*last_sign)).assert_zero(t);
        });
    }
    rounds.push(tail);
    rounds
}

/// A point on the twist. Its y is never reduced: it is an expression in the last line,
/// `Y = slope X + intercept`, whose coefficients the Miller value needs anyway.
struct Walk<'a, C: Curve> {
    p: &'a G1Point<C>,
    x: Fp2<C>,
    y: Sum<C, 2>,
}

impl<C: Curve> Walk<'_, C> {
    /// With the intercept and the next x put in, the last equation reads `2 y slope = 3x²`. y is not
    /// zero, because the twist has no point of order 2.
    fn double(&mut self, t: &mut Trace) -> Fp12<C> {
        t.scope("double", |t| {
            let (x, y) = (self.x, self.y.value());
            let slope = (x.times(3) * x).value() * (y + y).inverse_or_zero();
            let (slope, intercept) = self.follow(t, slope, x);
            (x * (x + self.x + self.x) + slope.times(2) * intercept).assert_zero(t);
            self.line(t, slope, intercept)
        })
    }

    /// Adds `sign * other`. The line passes through two points whose x differ, so it is their chord.
    fn add(&mut self, t: &mut Trace, sign: i64, other: &G2Point<C>) -> Fp12<C> {
        t.scope("add", |t| {
            let (x, y) = (other.x(), other.y().times(sign));
            self.x.assert_distinct(t, &x);
            let slope = (y.value() - self.y.value()) * (x - self.x).value().inverse_or_zero();
            let (slope, intercept) = self.follow(t, slope, x);
            (slope * x + intercept - y).assert_zero(t);
            self.line(t, slope, intercept)
        })
    }

    /// Draws a line through this point, and moves to the reflection of its third point. The slope is
    /// the prover's choice until the caller constrains the line to meet the twist at `other_x` too.
    fn follow(&mut self, t: &mut Trace, slope: Value<C, 2>, other_x: Fp2<C>) -> (Fp2<C>, Fp2<C>) {
        let slope = Fp2::load(t, "slope", slope);
        let intercept = (self.y.clone() - slope * self.x).reduce(t);
        self.x = (slope * slope - (self.x + other_x)).reduce(t);
        self.y = Sum::zero() - slope * self.x - intercept;
        (slope, intercept)
    }

    /// The line at -P, up to a factor in a subfield. Taking -P in every pair inverts the whole
    /// product, and saves negating a coordinate.
    fn line(&self, t: &mut Trace, slope: Fp2<C>, intercept: Fp2<C>) -> Fp12<C> {
        let (x, y) = (self.p.x().embed(), self.p.y().embed());
        let scaled = if x.is(&Fp2::one()) { slope } else { (slope * x).reduce(t) };
        let zero = Fp2::ZERO;
        Fp12(match C::TWIST {
            Twist::Divisive => [y, scaled, zero, intercept, zero, zero],
            Twist::Multiplicative => [intercept, zero, scaled, y, zero, zero],
        })
    }
}
