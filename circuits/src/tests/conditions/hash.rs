use quorate_schemes::{
    SuiteId,
    bn254::{MessageWords, Svdw},
    curves::{
        CurveAffine,
        bn256::{Fq, Fq2, G2Affine},
        ff::Field,
    },
};

use super::swap_limbs;
use crate::{
    BlsChip, Bn254, Fr, Parameters, Trace,
    chips::{fq2, hash_to_g2::map_to_twist},
    field::{
        Fp2, Value,
        canonical::{self, Canonical},
    },
    integer::{from_integer, modulus, power_of_two, to_integer},
    tests::checker::{Failures, failures, small},
};

/// The failures of mapping `u`, and the point that came out.
fn map(u: Fq2, lies: impl FnOnce(&mut Trace)) -> (Failures, G2Affine) {
    let t = &mut Trace::new(&Parameters::new(SuiteId::default(), 11).unwrap());
    lies(t);
    let u = Fp2::load(t, "u", fq2(u));
    let parts = canonical::assert_parts(t, u);
    let point = map_to_twist(t, parts);
    let [x, y] = [point.x(), point.y()].map(|part| Fq2::new(part.value().0[0], part.value().0[1]));
    (failures(t), G2Affine { x, y })
}

fn inputs() -> impl Iterator<Item = Fq2> {
    (1..).map(|n| Fq2::new(Fq::from(n), Fq::from(7)))
}

#[test]
fn the_map_takes_the_first_candidate_on_the_curve_and_no_other() {
    let svdw = Svdw::get();
    let is_square = |x: Fq2| bool::from((x.cube() + G2Affine::b()).sqrt().is_some());
    let pattern = |u: Fq2| {
        let offset = u * svdw.c3 * (Fq2::ONE + u.square() * svdw.c1).invert().unwrap();
        [is_square(svdw.c2 + offset), is_square(svdw.c2 - offset)]
    };
    for squares in [[false, false], [false, true], [true, false], [true, true]] {
        let u = inputs().find(|&u| pattern(u) == squares).unwrap();
        let (honest, point) = map(u, |_| ());
        honest.none();
        assert_eq!(point, svdw.map(u));
        for (candidate, square) in squares.into_iter().enumerate() {
            let (turned, _) =
                map(u, |t| t.probe.lie_once("is square", candidate, Fr::from(!square)));
            turned.includes("map/is square: range");
        }
    }
}

#[test]
fn the_sign_of_y_is_that_of_u() {
    // With c0 zero the sign is c1's.
    for u in [
        Fq2::ZERO,
        Fq2::new(Fq::ZERO, Fq::ONE),
        Fq2::new(Fq::ZERO, Fq::from(2)),
        Fq2::new(Fq::from(2), Fq::ONE),
    ] {
        let (honest, point) = map(u, |_| ());
        honest.none();
        assert_eq!(point, Svdw::get().map(u));
        map(u, |t| t.probe.lie_once("map/y", 0, fq2(-point.y))).0.only(&["map/sign: native"]);
    }
}

/// p is odd, so adding it to -y restores the parity of y.
#[test]
fn the_sign_is_taken_of_a_canonical_value() {
    let p = modulus::<Fq>();
    let negated = |u: Fq2| -Svdw::get().map(u).y;
    let u = inputs().find(|&u| (to_integer(&negated(u).c0) + &p).bits() <= 254).unwrap();
    let c0 = to_integer(&negated(u).c0);
    let unreduced = |t: &mut Trace| {
        t.probe.lie_once("map/y", 0, fq2(negated(u)));
        swap_limbs(t, "map/limbs", &c0, &(&c0 + &p));
    };
    map(u, unreduced).0.only(&["sign/canonical: native"]);

    let wrong_parity = |t: &mut Trace| {
        t.probe.lie_once("map/y", 0, fq2(negated(u)));
        t.probe.lie_once("sign/parity", 2, Fr::from(!c0.bit(0)));
    };
    map(u, wrong_parity).0.only(&["sign/parity: range"]);
}

#[test]
fn the_maps_divisions_by_zero_are_unsatisfiable() {
    let inverse = Svdw::get().c1.invert().unwrap();
    for u in [inverse, -inverse].map(|square| square.sqrt().unwrap()) {
        map(u, |_| ()).0.includes("map: range");
    }
}

/// 5 + r is below p, and the same native value as 5.
#[test]
fn a_hash_is_lifted_to_one_integer() {
    let t = &mut small();
    t.probe.lie_once("lifted", 0, Value::<Bn254, 1>([from_integer(&(modulus::<Fr>() + 5u8))]));
    let hash = t.witness(Fr::from(5));
    Canonical::<Bn254>::from_native(t, hash);
    failures(t).only(&["canonical: native"]);
}

#[test]
fn a_message_is_two_halves_and_a_bit() {
    for (hint, lie, failure) in [
        ("half", power_of_two(128), "message: range"),
        ("prehashed", Fr::from(2), "message/boolean: native"),
    ] {
        let t = &mut small();
        t.probe.lie_once(hint, 0, lie);
        BlsChip::load_message(t, &MessageWords::new(b""));
        failures(t).only(&[failure]);
    }
}
