use num_bigint::BigUint;
use quorate_schemes::{
    SuiteId,
    curves::{bn256::Fq, ff::Field},
};

use super::swap_limbs;
use crate::{
    Bn254, Fr, Parameters, Trace,
    field::{Fp, Sum, Value, canonical::Canonical},
    gates::{native::Bit, range},
    integer::{from_integer, modulus, power_of_two, to_integer},
    tests::checker::{Failures, failures, small},
};

/// Reduces 3 * (p - 1) * (p - 2), which is 6.
fn product(lies: impl FnOnce(&mut Trace)) -> Failures {
    let t = &mut small();
    lies(t);
    let [a, b] = [1, 2].map(|less| Fp::<Bn254>::load(t, "operand", Value([-Fq::from(less)])));
    t.scope("product", |t| (a.times(3) * b).reduce(t));
    failures(t)
}

#[test]
fn a_result_that_is_right_modulo_only_one_modulus_is_refused() {
    product(|_| ()).none();
    let auxiliary = to_integer(&small().parameters().derived.checks[1].modulus);
    for error in [BigUint::from(1u8), modulus::<Fr>(), auxiliary] {
        let lie = Value::<Bn254, 1>([from_integer(&(error + 6u8))]);
        // Quotients that satisfy the gate are out of range, and those in range do not satisfy it.
        product(|t| t.probe.lie_once("result", 0, lie)).only(&["product: range"]);
        let in_range = product(|t| {
            t.probe.lie_once("result", 0, lie);
            t.probe.lie("quotient", |_, quotient: &mut Fr| *quotient = Fr::ZERO);
        });
        in_range.only(&["product: foreign close"]);
    }
}

#[test]
fn limbs_are_range_checked() {
    let borrow = |_, limbs: &mut Vec<Fr>| {
        limbs[0] += power_of_two(56);
        limbs[1] -= Fr::ONE;
    };
    product(|t| t.probe.lie("product/limbs", borrow)).only(&["product: range"]);
}

/// Every limb at its bound, under the heaviest coefficient, in either direction.
#[test]
fn the_heaviest_equation_has_room_for_its_quotients() {
    for (limb_bits, num_limbs) in [(56, 5), (64, 4), (32, 8)] {
        for coefficient in [255, -255] {
            let t = &mut Trace::new(
                &Parameters::with_limbs(SuiteId::default(), 7, Some(limb_bits), Some(num_limbs))
                    .unwrap(),
            );
            let full = (BigUint::from(1u8) << 254) - 1u8;
            let widths = t.parameters().derived.widths.clone();
            t.probe.lie_once(
                "limbs",
                0,
                Vec::from_iter(widths.iter().map(|&width| power_of_two(width) - Fr::ONE)),
            );
            let a = Fp::<Bn254>::load(t, "operand", Value([from_integer(&full)]));
            (a.times(coefficient) * a).reduce(t);
            failures(t).none();
        }
    }
}

#[test]
#[should_panic(expected = "an equation of load 257 could overflow")]
fn a_heavier_equation_cannot_be_built() {
    let t = &mut small();
    let a = Fp::<Bn254>::load(t, "operand", Value([Fq::ONE]));
    Sum::from(a.times(256)).reduce(t);
}

#[test]
fn range_checks_admit_exactly_what_they_say() {
    // The best that a prover can do is to leave every chunk but the first full.
    let admits = |gadget: fn(&mut Trace, crate::Cell, u32), bits: u32, value: Fr| {
        let t = &mut small();
        if bits > 7 {
            let chunks = bits.div_ceil(7);
            t.probe.lie("running sum", move |index, z: &mut Fr| {
                *z = power_of_two(7 * (chunks - 1 - index as u32)) - Fr::ONE
            });
        }
        let cell = t.witness(value);
        gadget(t, cell, bits);
        crate::tests::checker::failing_blocks(t, &[]).is_empty()
    };
    for bits in (1..=22).chain([128]) {
        let (exact, loose) =
            (power_of_two(bits) - Fr::ONE, from_integer(&range::largest_bounded(bits, 7)));
        assert!(
            admits(range::check, bits, exact) && !admits(range::check, bits, exact + Fr::ONE),
            "{bits}"
        );
        assert!(
            admits(range::bound, bits, loose) && !admits(range::bound, bits, loose + Fr::ONE),
            "{bits}"
        );
        assert!(
            !admits(range::check, bits, -Fr::ONE) && !admits(range::bound, bits, -Fr::ONE),
            "{bits}"
        );
        assert!(exact <= loose && loose <= exact.double());
    }
}

#[test]
fn canonical_means_below_p() {
    let p = modulus::<Fq>();
    let check = |integer: &BigUint| {
        let (t, value) = (&mut small(), from_integer::<Fq>(integer));
        swap_limbs(t, "element/limbs", &to_integer(&value), integer);
        let element = t.scope("element", |t| Fp::<Bn254>::load(t, "value", Value([value])));
        Canonical::assert(t, element);
        failures(t)
    };
    check(&BigUint::ZERO).none();
    check(&(&p - 1u8)).none();
    check(&p).only(&["canonical: native"]);
    check(&(&p + 5u8)).only(&["canonical: native"]);
}

#[test]
fn a_zero_test_cannot_be_turned() {
    let t = &mut small();
    t.probe.lie_once("inverse", 0, Fr::ZERO);
    let cell = t.witness(Fr::from(5));
    let bit = Bit::is_zero(t, cell);
    assert_eq!(t.value(bit.cell()), Fr::ONE);
    failures(t).only(&["native"]);

    let t = &mut small();
    let cell = t.witness(Fr::ZERO);
    let bit = Bit::is_zero(t, cell);
    t.values[bit.cell().index()] = Fr::ZERO;
    failures(t).only(&["native"]);
}
