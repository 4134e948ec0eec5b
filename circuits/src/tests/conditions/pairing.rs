use std::sync::{Arc, Mutex};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use quorate_schemes::{
    bls12_381::{g1_coordinates, g2_coordinates},
    blstrs,
    bn254::Svdw,
    curves::{
        bn256::{BN_X, Fq, Fq2, G1Affine, G2, G2Affine},
        ff::Field,
        group::{Curve as _, Group, prime::PrimeCurveAffine},
    },
};

use crate::{
    Bls12381, Bn254, Curve, Fr, Trace,
    chips::{fq2, g1, g2},
    curve::Point,
    field::{Value, fp12::Value12},
    integer::{modulus, signed_digits},
    pairing::{assert_product_is_one, residue},
    tests::{
        checker::{Failures, failures, large_on, small},
        fixture::times,
        outside_groups::outside_g2,
    },
};

type Pair<C> = ([Value<C, 1>; 2], [Value<C, 2>; 2]);

/// The generator of G1, and `point`.
fn on_bn254(point: G2Affine) -> Pair<Bn254> {
    (g1(&G1Affine::generator()), g2(&point))
}

fn on_bls12381(point: blstrs::G2Affine) -> Pair<Bls12381> {
    let generator = g1_coordinates(&blstrs::G1Affine::generator());
    (generator.map(|z| Value([z])), g2_coordinates(&point).map(Value))
}

/// Runs a function that is generic over the curve on each one's generators.
macro_rules! on_both_curves {
    ($test:ident) => {
        $test(on_bn254(G2Affine::generator()));
        $test(on_bls12381(blstrs::G2Affine::generator()));
    };
}

/// Claims that the product of these pairings is one.
fn pairings<C: Curve>(pairs: &[Pair<C>], lies: impl FnOnce(&mut Trace)) -> Failures {
    let t = &mut large_on::<C>();
    lies(t);
    let load = |&(p, q): &Pair<C>| (Point::load(t, "p", p), Point::load(t, "q", q));
    let pairs = Vec::from_iter(pairs.iter().map(load));
    assert_product_is_one(t, &pairs);
    failures(t)
}

fn bn254_twist_cofactor() -> BigUint {
    2u8 * modulus::<Fq>() - modulus::<Fr>()
}

fn bls12381_twist_cofactor() -> BigUint {
    let x = -BigInt::from(Bls12381::MILLER_SCALAR);
    let coefficients = [1, -4, 5, 0, -4, 6, -4, -4, 13];
    coefficients.iter().fold(BigInt::ZERO, |sum, k| sum * &x + k).into_parts().1 / 9u8
}

/// A multiple of `point` that has this prime order. `cofactor` times r kills every point.
fn of_order<G: Group>(order: u32, point: G, mut cofactor: BigUint) -> G {
    while cofactor.is_multiple_of(&order.into()) {
        cofactor /= order;
    }
    let point = times(point, cofactor * modulus::<G::Scalar>());
    assert!(bool::from(!point.is_identity() & times(point, order.into()).is_identity()));
    point
}

#[test]
fn the_residue_is_invertible() {
    fn test<C: Curve>(pair: Pair<C>) {
        for (hint, lie) in [("residue", Value::ZERO), ("residue inverse", Value::one())] {
            pairings(&[pair], |t| t.probe.lie_once(hint, 0, Value12::<C>::from_fp2(lie)))
                .includes("invertible: range");
        }
    }
    on_both_curves!(test);
}

/// With a residue of 1, a scaling of 1 / f would pass any Miller value f.
#[test]
fn the_scaling_lies_in_fp6() {
    fn test<C: Curve>(pair: Pair<C>) {
        let one = Value12::<C>::from_fp2(Value::one());
        let seen = Arc::new(Mutex::new(one));
        let miller = seen.clone();
        let divide_out = |t: &mut Trace| {
            t.probe.lie("miller value", move |_, value: &mut Value12<C>| {
                *seen.lock().unwrap() = *value
            });
            t.probe.lie_once("residue", 0, one);
            t.probe.lie("scaling", move |_, scaling: &mut Value12<C>| {
                *scaling = miller.lock().unwrap().inverse_or_zero()
            });
        };
        pairings(&[pair], divide_out).only(&["product is one: range"]);
    }
    on_both_curves!(test);
}

#[test]
fn a_point_of_the_least_order_on_the_twist_is_refused() {
    let point = of_order(10069, G2::from(Svdw::get().map(Fq2::ONE)), bn254_twist_cofactor());
    pairings(&[on_bn254(point.to_affine())], |_| ()).includes("lines/subgroup: range");

    // This loop's scalar starts with 13, so it would walk through infinity.
    let point = of_order(13, outside_g2().to_curve(), bls12381_twist_cofactor());
    pairings(&[on_bls12381(point.to_affine())], |_| ()).includes("lines/add/distinct: native");
}

#[test]
fn no_slope_on_the_twist_is_zero_over_zero() {
    let (t, point) = (&mut small(), G2Affine::generator());
    t.probe.lie_once("add/slope", 0, fq2(Fq2::ONE));
    let point = Point::load(t, "q", g2(&point));
    point.add(t, 1, &point);
    failures(t).only(&["add/distinct: native"]);
}

/// The loop draws its own chords. Here each doubling claims to end at the x of the point to add.
#[test]
fn no_chord_of_the_loop_is_zero_over_zero() {
    fn test<C: Curve>(pair @ (_, [x, _]): Pair<C>) {
        let stay = move |count: usize, hint: &mut Value<C, 2>| {
            if count % 2 == 1 {
                *hint = x;
            }
        };
        pairings(&[pair], |t| t.probe.lie("lines/double/result", stay))
            .includes("lines/add/distinct: native");
    }
    on_both_curves!(test);
}

#[test]
fn a_wrong_slope_is_refused() {
    let t = &mut small();
    t.probe.lie_once("double/slope", 0, fq2(Fq2::ONE));
    Point::load(t, "q", g2(&G2Affine::generator())).double(t);
    failures(t).only(&["double: range"]);
}

/// Each line of the Miller loop has one slope, though the point that it starts from has no y.
#[test]
fn a_line_of_the_loop_is_the_tangent_or_the_chord() {
    fn test<C: Curve>(pair @ ([x, y], q): Pair<C>) {
        let cancelling = |path: &'static str, index| {
            let lie = move |count, hint: &mut Value<C, 2>| {
                hint.0[index % 2] += C::Fq::from(u64::from(count == index))
            };
            pairings(&[pair, ([x, -y], q)], |t| t.probe.lie(path, lie))
        };
        // The hints of a step are its slope, then as results its intercept and the next x.
        for index in [0, 1] {
            cancelling("lines/double/slope", index).includes("lines/double: range");
            cancelling("lines/double/result", index).includes("lines/double: range");
            cancelling("lines/add/slope", index).includes("lines/add: range");
            cancelling("lines/add/result", index).includes("lines/add: range");
        }
    }
    on_both_curves!(test);
}

/// For a curve with this trace of Frobenius, and these cofactors of G1 and G2.
fn has_the_properties_that_the_arguments_use<C: Curve>(trace: BigInt, twist_cofactor: BigUint) {
    let (p, r) = (modulus::<C::Fq>(), modulus::<C::Scalar>());
    assert!(residue::lambda::<C>().is_multiple_of(&r));
    let (shared, coprime) = residue::split_cofactor::<C>();
    assert!((p.pow(6) - 1u8).is_multiple_of(&shared), "an honest scaling is in Fp6");
    assert!(
        (shared * coprime).is_multiple_of(&(p.pow(6) - 1u8)),
        "the final exponentiation kills Fp6"
    );
    let norm = C::Fq::from(C::NONRESIDUE.pow(2) + 1);
    assert!(bool::from(norm.sqrt().is_none()), "ξ is no square");

    let p = BigInt::from(p);
    let points: BigInt = &p + 1 - &trace;
    assert!(points.is_multiple_of(&r.clone().into()));
    assert!(points.is_odd() && twist_cofactor.is_odd(), "no point has order 2");

    // The subgroup check is a + bψ, by ψ² = tψ - p. Its kernel's size is its norm, so it holds no
    // point of the twist outside G2 if that is coprime to the cofactor.
    let times_psi = |(a, b): (BigInt, BigInt)| (-&b * &p, a + b * &trace);
    let horner = |(a, b): (BigInt, BigInt), sign: &i64| times_psi((a + sign, b));
    let (a, b) = C::FROBENIUS_SIGNS.iter().rev().fold(Default::default(), horner);
    let a: BigInt = a + C::MILLER_SCALAR;
    let norm = (&a * &a + &a * &b * &trace + &b * &b * &p).into_parts().1;
    assert!(norm.is_multiple_of(&r));
    assert_eq!((norm * &r).gcd(&twist_cofactor), 1u8.into());
}

#[test]
fn the_curves_constants_have_the_properties_that_the_arguments_use() {
    let trace = BigInt::from(BN_X).pow(2) * 6 + 1;
    has_the_properties_that_the_arguments_use::<Bn254>(trace, bn254_twist_cofactor());
    let trace = 1 - BigInt::from(Bls12381::MILLER_SCALAR);
    has_the_properties_that_the_arguments_use::<Bls12381>(trace, bls12381_twist_cofactor());

    for scalar in [1, 2, 3, 7, u128::from(BN_X), Bn254::MILLER_SCALAR, Bls12381::MILLER_SCALAR] {
        let digits = signed_digits(scalar);
        assert_eq!(
            (digits[0], digits.iter().fold(0, |sum, &digit| 2 * sum + i128::from(digit))),
            (1, scalar as i128)
        );
    }
}
