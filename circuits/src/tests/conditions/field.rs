use num_bigint::BigUint;
use quorate_schemes::curves::{
    bn256::Fq,
    ff::{Field, PrimeField},
};

use super::swap_limbs;
use crate::{
    Bls12381, Bn254, Curve, Fr, Parameters, Trace,
    field::{Fp, Sum, Value, canonical::Canonical},
    gates::{native::Bit, range},
    integer::{from_integer, modulus, power_of_two, to_integer},
    tests::checker::{Failures, failures, small, small_on},
};

/// Reduces 3 * (p - 1) * (p - 2), which is 6.
fn product<C: Curve>(lies: impl FnOnce(&mut Trace)) -> Failures {
    let t = &mut small_on::<C>();
    lies(t);
    let [a, b] = [1, 2].map(|less| Fp::<C>::load(t, "operand", Value([-C::Fq::from(less)])));
    t.scope("product", |t| (a.times(3) * b).reduce(t));
    failures(t)
}

#[test]
fn a_result_that_is_right_modulo_all_moduli_but_one_is_refused() {
    fn on<C: Curve>(count: usize) {
        product::<C>(|_| ()).none();
        let derived = small_on::<C>().parameters().derived.clone();
        let auxiliary = derived.checks[1..].iter().map(|check| to_integer(&check.modulus));
        let moduli = Vec::from_iter(auxiliary.chain([modulus::<Fr>()]));
        assert_eq!(moduli.len(), count);
        let all: BigUint = moduli.iter().product();
        for error in moduli.iter().map(|left_out| &all / left_out).chain([1u8.into()]) {
            let lie = Value::<C, 1>([from_integer(&(error + 6u8))]);
            // Quotients that satisfy the gate are out of range, and those in range do not satisfy it.
            product::<C>(|t| t.probe.lie_once("result", 0, lie)).only(&["product: range"]);
            let in_range = product::<C>(|t| {
                t.probe.lie_once("result", 0, lie);
                t.probe.lie("quotient", |_, quotient: &mut Fr| *quotient = Fr::ZERO);
            });
            in_range.only(&["product: foreign close"]);
        }
    }
    on::<Bn254>(2);
    on::<Bls12381>(3);
}

#[test]
fn limbs_are_range_checked() {
    let borrow = |_, limbs: &mut Vec<Fr>| {
        limbs[0] += power_of_two(56);
        limbs[1] -= Fr::ONE;
    };
    product::<Bn254>(|t| t.probe.lie("product/limbs", borrow)).only(&["product: range"]);
    product::<Bls12381>(|t| t.probe.lie("product/limbs", borrow)).only(&["product: range"]);
}

/// Every limb at its bound, under the heaviest coefficient, in either direction.
#[test]
fn the_heaviest_equation_has_room_for_its_quotients() {
    fn on<C: Curve>(limb_bits: u32) {
        for coefficient in [255, -255] {
            let t = &mut Trace::new(&Parameters::of::<C>(7, Some(limb_bits), None).unwrap());
            let full = (BigUint::from(1u8) << C::Fq::NUM_BITS) - 1u8;
            let widths = t.parameters().derived.widths.clone();
            t.probe.lie_once(
                "limbs",
                0,
                Vec::from_iter(widths.iter().map(|&width| power_of_two(width) - Fr::ONE)),
            );
            let a = Fp::<C>::load(t, "operand", Value([from_integer(&full)]));
            (a.times(coefficient) * a).reduce(t);
            failures(t).none();
        }
    }
    [56, 64, 32].into_iter().for_each(on::<Bn254>);
    [56, 64, 32].into_iter().for_each(on::<Bls12381>);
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
