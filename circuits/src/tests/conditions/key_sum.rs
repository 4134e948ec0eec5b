use quorate_schemes::{
    bls12_381::g1_coordinates,
    blstrs,
    curves::{
        bn256::{Fq, G1Affine},
        ff::Field,
        group::prime::PrimeCurveAffine,
    },
};

use super::swap_limbs;
use crate::{
    Bls12381, BlsChip, Bn254, Curve, Fr, Parameters, Trace,
    chips::g1,
    curve::key_sum::sum_selected,
    field::{Fp, Value},
    gates::native::Bit,
    integer::{modulus, power_of_two, to_integer},
    tests::{
        checker::{Failures, failures, small},
        fixture::{key, public_key, scalars},
    },
};

fn sum(terms: &[(bool, G1Affine)], lies: impl FnOnce(&mut Trace)) -> Failures {
    sum_on(&Vec::from_iter(terms.iter().map(|(bit, key)| (*bit, g1(key)))), lies)
}

fn sum_on<C: Curve>(terms: &[(bool, [Value<C, 1>; 2])], lies: impl FnOnce(&mut Trace)) -> Failures {
    let t = &mut Trace::new(&Parameters::of::<C>(9, None, None).unwrap());
    lies(t);
    let mut load = |(bit, key): &(bool, [Value<C, 1>; 2])| {
        (Bit::load(t, "bit", *bit), key.map(|part| Fp::load(t, "key", part)))
    };
    let terms: Vec<_> = terms.iter().map(&mut load).collect();
    sum_selected(t, &terms);
    failures(t)
}

/// The secret of a key whose x can also be written as x + p.
fn small_x() -> Fr {
    scalars::<32>()
        .into_iter()
        .find(|&secret| (to_integer(&key(secret).x) + modulus::<Fq>()).bits() <= 254)
        .unwrap()
}

fn tangent(point: G1Affine) -> Value<Bn254, 1> {
    Value([Fq::from(3) * point.x.square() * point.y.double().invert().unwrap()])
}

/// With the offset equal to the key, the slope's equation reads 0 = 0.
#[test]
fn each_step_proves_that_its_x_differ_modulo_p() {
    let point = key(small_x());
    sum(&[(true, point)], |_| ()).none();
    let start_at_the_key = |t: &mut Trace| {
        t.probe.lie_once("offset", 0, g1(&point));
        t.probe.lie_once("step/slope", 0, tangent(point));
    };
    sum(&[(true, point)], start_at_the_key).only(&["step/distinct: native"]);

    let x = to_integer(&point.x);
    let disguised = sum(&[(true, point)], |t| {
        start_at_the_key(t);
        swap_limbs(t, "offset/limbs", &x, &(&x + modulus::<Fq>()));
    });
    disguised.only(&["step/distinct: native"]);
}

/// BLS12-381 has the point (0, 2), of order 3. An empty seat shares its x, which would free the slope.
#[test]
fn no_offset_meets_an_empty_seat() {
    let key = g1_coordinates(&blstrs::G1Affine::generator()).map(|z| Value::<Bls12381, 1>([z]));
    let terms = [(false, [Value::ZERO; 2]), (true, key)];
    sum_on(&terms, |_| ()).none();
    let order_three = [Value::<Bls12381, 1>::ZERO, Value([2.into()])];
    sum_on(&terms, |t| t.probe.lie_once("offset", 0, order_three)).only(&["step/distinct: native"]);
}

/// The running sum ends at minus the offset, where the last slope's equation reads 0 = 0.
#[test]
fn the_offset_comes_off_only_where_the_x_differ() {
    let [a] = scalars();
    let offset = key(-a * Fr::from(2).invert().unwrap());
    let opposite = sum(&[(true, key(a))], |t| {
        t.probe.lie_once("offset", 0, g1(&offset));
        t.probe.lie_once("remove offset/add/slope", 0, tangent(-offset));
    });
    opposite.only(&["remove offset/add/distinct: native"]);
}

#[test]
fn a_sum_at_infinity_is_unsatisfiable() {
    let [a] = scalars();
    for terms in [[(true, key(a)), (true, key(-a))], [(false, key(a)); 2]] {
        sum(&terms, |_| ()).includes("remove offset/add/distinct: native");
    }
}

#[test]
fn the_offset_is_on_the_curve() {
    let [a, b] = scalars();
    let off_curve = |t: &mut Trace| {
        t.probe.lie_once("offset", 0, g1(&G1Affine { x: Fq::from(5), y: Fq::from(5) }))
    };
    sum(&[(true, key(a)), (true, key(b))], off_curve).includes("offset/on curve: range");
}

#[test]
fn a_key_that_is_not_selected_changes_nothing() {
    let [a, b] = scalars();
    let tilt = |t: &mut Trace| t.probe.lie_once("step/slope", 1, Value::<Bn254, 1>([Fq::ONE]));
    sum(&[(true, key(a)), (false, key(b))], tilt).includes("step: range");
}

#[test]
fn a_key_outside_a_tree_has_one_packing_and_is_on_the_curve() {
    let (secret, p) = (small_x(), modulus::<Fq>());
    let load = |lies: &dyn Fn(&mut Trace)| {
        let t = &mut small();
        lies(t);
        BlsChip::load_key(t, &public_key(secret));
        failures(t)
    };
    load(&|_| ()).none();
    let x = to_integer(&key(secret).x);
    load(&|t| t.probe.lie_once("key/coordinate", 0, &x + &p)).only(&["canonical: native"]);
    load(&|t| t.probe.lie_once("key/coordinate", 0, &x + 1u8)).only(&["on curve: range"]);
    let borrow = |index, piece: &mut Fr| match index {
        3 => *piece += power_of_two(56),
        4 => *piece -= Fr::ONE,
        _ => (),
    };
    load(&|t| t.probe.lie("key/piece", borrow)).includes("low slice: range");
}
