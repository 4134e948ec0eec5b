use std::sync::{Arc, Mutex};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use quorate_schemes::{
    bn254::Svdw,
    curves::{
        bn256::{BN_X, Fq, Fq2, G1Affine, G2, G2Affine},
        ff::Field,
        group::{Curve as _, Group},
    },
};

use crate::{
    Bls12381, Bn254, Curve, Fr, Trace,
    chips::{fq2, g1, g2},
    curve::Point,
    field::{Value, fp12::Value12},
    integer::{modulus, signed_digits},
    pairing::{assert_product_is_one, residue},
    tests::checker::{Failures, failures, large, small},
};

/// Claims that e(G, point) alone is one.
fn lone_pairing(point: G2Affine, lies: impl FnOnce(&mut Trace)) -> Failures {
    let t = &mut large();
    lies(t);
    let pair = (Point::load(t, "p", g1(&G1Affine::generator())), Point::load(t, "q", g2(&point)));
    assert_product_is_one(t, &[pair]);
    failures(t)
}

fn twist_cofactor() -> BigUint {
    2u8 * modulus::<Fq>() - modulus::<Fr>()
}

#[test]
fn the_residue_is_invertible() {
    let zero = Value12::<Bn254>::from_fp2(Value::ZERO);
    lone_pairing(G2Affine::generator(), |t| t.probe.lie_once("residue", 0, zero))
        .includes("invertible: range");
    let unrelated = |t: &mut Trace| {
        t.probe.lie_once("residue inverse", 0, Value12::<Bn254>::from_fp2(Value::one()))
    };
    lone_pairing(G2Affine::generator(), unrelated).includes("invertible: range");
}

/// With a residue of 1, a scaling of 1 / f would pass any Miller value f.
#[test]
fn the_scaling_lies_in_fp6() {
    let one = Value12::<Bn254>::from_fp2(Value::one());
    let seen = Arc::new(Mutex::new(one));
    let miller = seen.clone();
    let divide_out = |t: &mut Trace| {
        t.probe.lie("miller value", move |_, value: &mut Value12<Bn254>| {
            *seen.lock().unwrap() = *value
        });
        t.probe.lie_once("residue", 0, one);
        t.probe.lie("scaling", move |_, scaling: &mut Value12<Bn254>| {
            *scaling = miller.lock().unwrap().inverse_or_zero()
        });
    };
    lone_pairing(G2Affine::generator(), divide_out).only(&["product is one: range"]);
}

#[test]
fn a_point_of_the_least_order_on_the_twist_fails_the_subgroup_check() {
    let scalar = twist_cofactor() / 10069u32 * modulus::<Fr>();
    let outside = G2::from(Svdw::get().map(Fq2::ONE));
    let bits = (0..scalar.bits()).rev();
    let point = bits.fold(G2::identity(), |sum, bit| {
        if scalar.bit(bit) { sum.double() + outside } else { sum.double() }
    });
    assert!(bool::from(!point.is_identity() & (point * Fr::from(10069)).is_identity()));
    lone_pairing(point.to_affine(), |_| ()).includes("lines/subgroup: range");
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
    let point = G2Affine::generator();
    let stay = move |count: usize, hint: &mut Value<Bn254, 2>| {
        if count % 2 == 1 {
            *hint = fq2(point.x);
        }
    };
    lone_pairing(point, |t| t.probe.lie("lines/double/result", stay))
        .includes("lines/add/distinct: native");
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
    let cancelling = |path: &'static str, index| {
        let t = &mut large();
        t.probe.lie(path, move |count, hint: &mut Value<Bn254, 2>| {
            hint.0[index % 2] += Fq::from(count == index)
        });
        let q = Point::load(t, "q", g2(&G2Affine::generator()));
        let points = [G1Affine::generator(), -G1Affine::generator()];
        let pairs = points.map(|p| (Point::load(t, "p", g1(&p)), q));
        assert_product_is_one(t, &pairs);
        failures(t)
    };
    // The hints of a step are its slope, then as results its intercept and the next x.
    for index in [0, 1] {
        cancelling("lines/double/slope", index).includes("lines/double: range");
        cancelling("lines/double/result", index).includes("lines/double: range");
        cancelling("lines/add/slope", index).includes("lines/add: range");
        cancelling("lines/add/result", index).includes("lines/add: range");
    }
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
    has_the_properties_that_the_arguments_use::<Bn254>(trace, twist_cofactor());

    let x = -BigInt::from(Bls12381::MILLER_SCALAR);
    let coefficients = [1, -4, 5, 0, -4, 6, -4, -4, 13];
    let cofactor: BigInt = coefficients.iter().fold(BigInt::ZERO, |sum, k| sum * &x + k) / 9;
    has_the_properties_that_the_arguments_use::<Bls12381>(x + 1, cofactor.into_parts().1);

    for scalar in [1, 2, 3, 7, u128::from(BN_X), Bn254::MILLER_SCALAR, Bls12381::MILLER_SCALAR] {
        let digits = signed_digits(scalar);
        assert_eq!(
            (digits[0], digits.iter().fold(0, |sum, &digit| 2 * sum + i128::from(digit))),
            (1, scalar as i128)
        );
    }
}
