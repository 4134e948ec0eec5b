//! Checks that a product of optimal ate pairings is one, without a final exponentiation
//! (Novakovic and Eagen, "On Proving Pairings").
//!
//! With λ = `MILLER_SCALAR` ± p ± p² ..., a multiple of r, the prover shows `f s = c^λ` for the
//! Miller value f, an invertible c and an s in Fp6. The final exponentiation sends both c^λ and s
//! to one, and so it sends f there too.

mod lines;
pub(crate) mod residue;

use lines::{Round, miller_rounds};

use crate::{
    Curve, Trace,
    curve::{G1Point, G2Point},
    field::{
        Value,
        fp12::{Fp12, Value12},
    },
};

/// Constrains each twist point to be in G2, and the product of the pairings to be one.
/// It does not check that the other points are in G1, where that has a cofactor.
pub(crate) fn assert_product_is_one<C: Curve>(t: &mut Trace, pairs: &[(G1Point<C>, G2Point<C>)]) {
    let rounds = t.scope("lines", |t| miller_rounds(t, pairs));
    let witness = t.hint("miller value", miller_value(&rounds));
    let witness = residue::witness(witness);

    let residue = Fp12::load(t, "residue", witness.residue);
    let inverse = Fp12::load(t, "residue inverse", residue.value().inverse_or_zero());
    let scaling = Fp12::load_in_fp6(t, "scaling", witness.scaling).factor(t);
    let (residue_factor, inverse_factor) = (residue.factor(t), inverse.factor(t));
    t.scope("invertible", |t| inverse.assert_inverse(t, &residue_factor));

    // c^-MILLER_SCALAR shares the loop's squarings.
    let mut product = inverse;
    t.scope("loop", |t| {
        for round in &rounds {
            if round.squares {
                product = product.square(t);
            }
            if round.digit != 0 {
                product = product
                    .multiply(t, if round.digit > 0 { &inverse_factor } else { &residue_factor });
            }
            for line in &round.lines {
                let line = line.factor(t);
                product = product.multiply(t, &line);
            }
        }
        for (exponent, &sign) in (1..).zip(C::FROBENIUS_SIGNS) {
            let power = if sign > 0 { inverse } else { residue }.frobenius(t, exponent).factor(t);
            product = product.multiply(t, &power);
        }
    });
    t.scope("product is one", |t| product.assert_inverse(t, &scaling));
}

fn miller_value<C: Curve>(rounds: &[Round<C>]) -> Value12<C> {
    rounds.iter().fold(Value12::from_fp2(Value::one()), |value, round| {
        let value = if round.squares { value * value } else { value };
        round.lines.iter().fold(value, |value, line| value * line.value())
    })
}
