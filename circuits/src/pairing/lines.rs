//! The curve's half of the Miller loop: its lines, and the subgroup check that comes with them.

use crate::{
    Curve, Trace, Twist,
    curve::{G1Point, G2Point, Step},
    field::{Fp2, Sum, fp12::Fp12},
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
    t: &mut Trace<C>,
    pairs: &[(G1Point<C>, G2Point<C>)],
) -> Vec<Round<C>> {
    let digits = signed_digits(C::MILLER_SCALAR);
    let round = |squares, digit| Round { squares, digit, lines: Vec::new() };
    let mut rounds: Vec<_> = digits[1..].iter().map(|&digit| round(true, digit)).collect();
    let mut tail = round(false, 0);
    let (last_sign, signs) = C::FROBENIUS_SIGNS.split_last().expect("λ has a term in p");

    for (p, q) in pairs {
        let mut walk = Walk { p, point: *q };
        for round in &mut rounds {
            round.lines.push(walk.step(t, |t, point| point.double(t)));
            if round.digit != 0 {
                round.lines.push(walk.step(t, |t, point| point.add(t, round.digit, q)));
            }
        }
        let mut image = q.psi(t);
        for &sign in signs {
            tail.lines.push(walk.step(t, |t, point| point.add(t, sign, &image)));
            image = image.psi(t);
        }
        t.scope("subgroup", |t| {
            Sum::from(walk.point.x() - image.x()).assert_zero(t);
            Sum::from(image.y().times(*last_sign) + walk.point.y()).assert_zero(t);
        });
    }
    rounds.push(tail);
    rounds
}

struct Walk<'a, C: Curve> {
    p: &'a G1Point<C>,
    point: G2Point<C>,
}

impl<C: Curve> Walk<'_, C> {
    /// Moves on, and returns the step's line at -P, up to a factor in a subfield. Taking -P in every
    /// pair inverts the whole product, and saves negating a coordinate.
    fn step(
        &mut self,
        t: &mut Trace<C>,
        step: impl FnOnce(&mut Trace<C>, &G2Point<C>) -> Step<C, 2>,
    ) -> Fp12<C> {
        let Step { slope, sum } = step(t, &self.point);
        let intercept = (Sum::from(self.point.y()) - slope * self.point.x()).reduce(t);
        self.point = sum;

        let (x, y) = (self.p.x().embed(), self.p.y().embed());
        let scaled = if x.is(&Fp2::one()) { slope } else { (slope * x).reduce(t) };
        let zero = Fp2::ZERO;
        Fp12(match C::TWIST {
            Twist::Divisive => [y, scaled, zero, intercept, zero, zero],
            Twist::Multiplicative => [intercept, zero, scaled, y, zero, zero],
        })
    }
}
