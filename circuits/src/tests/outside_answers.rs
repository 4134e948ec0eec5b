//! The chips against implementations that share no code with them.

use quorate_schemes::curves::{
    bls12_381,
    bn256::{self, G1Affine, G2Affine},
    ff::Field,
    group::{Curve as _, Group},
};

use super::{
    checker::{failing_blocks, failures, large},
    fixture::{rng, scalars},
    svdw,
};
use crate::{
    Bls12381, Curve, Fr, Parameters, Trace,
    chips::{
        fq2, g1, g2,
        hash_to_g2::{clear_cofactor, map_to_twist},
    },
    curve::Point,
    field::{Fp2, Value, canonical},
    pairing::assert_product_is_one,
};

#[test]
fn the_map_and_cofactor_clearing_are_gnarks() {
    let Some(cases) = svdw::cases() else { return };
    let t = &mut large();
    let value = |point: &Point<_, 2>| [point.x().value(), point.y().value()];
    for case in cases {
        let mut map = |&(u, expected): &(bn256::Fq2, G2Affine)| {
            let u = Fp2::load(t, "u", fq2(u));
            let parts = canonical::assert_parts(t, u);
            let point = map_to_twist(t, parts);
            assert_eq!(value(&point), g2(&expected));
            point
        };
        let points: Vec<_> = case.mapped.iter().map(&mut map).collect();
        let sum = points.into_iter().reduce(|sum, point| sum.add(t, 1, &point)).unwrap();
        assert_eq!(value(&clear_cofactor(t, &sum)), g2(&case.cleared));
    }
    failures(t).none();
}

type Pair<C> = ([Value<C, 1>; 2], [Value<C, 2>; 2]);

fn chip_accepts<C: Curve>(pairs: &[Pair<C>]) -> bool {
    let t = &mut Trace::new(&Parameters::of::<C>(15, None, None).unwrap());
    let pairs: Vec<_> =
        pairs.iter().map(|&(p, q)| (Point::load(t, "p", p), Point::load(t, "q", q))).collect();
    assert_product_is_one(t, &pairs);
    failing_blocks(t, &[]).is_empty()
}

#[test]
fn the_pairing_chip_agrees_with_the_native_pairing() {
    let [a, b, c, d] = scalars();
    let one = Fr::ONE;
    let products = [
        (vec![(a, b), (-a * b, one)], true),
        (vec![(a, b), (b, -a)], true),
        (vec![(a, b), (c, d), (one, -a * b - c * d)], true),
        (vec![(a, b), (a * b, one)], false),
        (vec![(a, b), (c, d), (one, -a * b)], false),
        (vec![(one, one)], false),
    ];
    for (logarithms, cancels) in products {
        let point = |&(p, q): &(Fr, Fr)| {
            ((G1Affine::generator() * p).to_affine(), (G2Affine::generator() * q).to_affine())
        };
        let points: Vec<_> = logarithms.iter().map(point).collect();
        let native: bn256::Gt = points.iter().map(|(p, q)| bn256::pairing(p, q)).sum();
        assert_eq!(bool::from(native.is_identity()), cancels);
        assert_eq!(
            chip_accepts(&Vec::from_iter(points.iter().map(|(p, q)| (g1(p), g2(q))))),
            cancels
        );
    }
}

/// The field, tower, curve and pairing code is generic: another curve is these constants.
#[test]
fn the_same_code_checks_a_bls12_381_pairing() {
    let pair = |p: bls12_381::Fr, q: bls12_381::Fr| -> Pair<Bls12381> {
        let (p, q) = (
            (bls12_381::G1::generator() * p).to_affine(),
            (bls12_381::G2::generator() * q).to_affine(),
        );
        ([Value([p.x]), Value([p.y])], [Value([q.x.c0, q.x.c1]), Value([q.y.c0, q.y.c1])])
    };
    let rng = &mut rng();
    let [a, b] = [(); 2].map(|()| bls12_381::Fr::random(&mut *rng));
    assert!(chip_accepts(&[pair(a, b), pair(b, -a)]));
    assert!(!chip_accepts(&[pair(a, b), pair(b, a)]));
}
