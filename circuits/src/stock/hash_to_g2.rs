//! The hash of a message to G2 on halo2-ecc's chips. `chips/hash_to_g2.rs` explains each step.

use halo2_base::{
    QuantumCell::Constant,
    gates::{GateInstructions, RangeInstructions},
};
use halo2_ecc::{
    bn254::{Fp2Chip, FpChip, FpPoint, FqPoint},
    ecc::{EcPoint, check_is_on_curve},
    fields::{FieldChip, Selectable, fp, vector::FieldVector},
};
use quorate_schemes::{
    Domain,
    bn254::{self, Svdw},
    curves::{
        CurveAffine,
        bn256::{BN_X, Fq, Fq2, G2Affine},
        ff::{Field, PrimeField},
    },
};

use super::{
    Ctx, Native,
    curve::{G2Point, add, multiply, psi},
    poseidon,
};
use crate::{Bn254, Curve, Fr};

pub(super) fn hash_to_g2(
    ctx: &mut Ctx,
    fp: &FpChip<Fr>,
    [high, low, prehashed]: [Native; 3],
) -> G2Point {
    let (gate, fp2) = (fp.gate(), &Fp2Chip::new(fp));
    let tag = ctx.load_constant(bn254::domain_tag(Domain::Message));
    let [first, second] = [[0, 1], [2, 3]].map(|indices| {
        let u = indices.map(|index| {
            let counter =
                gate.mul_add(ctx, prehashed, Constant(Fr::from(4)), Constant(Fr::from(index)));
            let hash = poseidon::hash(ctx, gate, [tag, high, low, counter]);
            lift(ctx, fp, hash)
        });
        map_to_twist(ctx, fp, FieldVector(u.to_vec()))
    });

    let point = add(ctx, fp2, first, 1, &second);
    let multiple = multiply(ctx, fp2, &point, BN_X.into());
    let triple = multiply(ctx, fp2, &multiple, 3);
    [&multiple, &triple, &multiple].into_iter().fold(point, |inner, term| {
        let image = psi(ctx, fp2, inner);
        add(ctx, fp2, image, 1, term)
    })
}

/// The integer below r that `hash` holds.
fn lift(ctx: &mut Ctx, fp: &FpChip<Fr>, hash: Native) -> FpPoint<Fr> {
    let lifted = fp.load_private(ctx, Fq::from_raw((*hash.value()).into()));
    ctx.constrain_equal(lifted.native(), &hash);
    fp::FpChip::<Fr, Fr>::new(fp.range, fp.limb_bits, fp.num_limbs)
        .enforce_less_than_p(ctx, lifted.clone());
    lifted
}

fn map_to_twist(ctx: &mut Ctx, fp: &FpChip<Fr>, u: FqPoint<Fr>) -> G2Point {
    let (svdw, fp2) = (Svdw::get(), &Fp2Chip::new(fp));
    let [one, c1, c2, c3, c4] =
        [Fq2::ONE, svdw.c1, svdw.c2, svdw.c3, svdw.c4].map(|c| fp2.load_constant(ctx, c));
    let square = fp2.mul(ctx, &u, &u);
    let scaled = fp2.mul(ctx, square, c1);
    let (plus, minus) =
        (fp2.add_no_carry(ctx, &one, &scaled), fp2.sub_no_carry(ctx, &one, &scaled));
    let numerator = fp2.mul_no_carry(ctx, &u, c3);
    let (offset, ratio) =
        (fp2.divide_unsafe(ctx, numerator, &plus), fp2.divide_unsafe(ctx, plus, minus));
    let square = fp2.mul(ctx, &ratio, &ratio);
    let third = fp2.mul_no_carry(ctx, square, c4);
    let third = fp2.add_constant_no_carry(ctx, third, svdw.z);

    let mut x = fp2.carry_mod(ctx, third);
    for candidate in [fp2.add_no_carry(ctx, &c2, &offset), fp2.sub_no_carry(ctx, &c2, &offset)] {
        let candidate = fp2.carry_mod(ctx, candidate);
        let is_on_curve = is_x_coordinate(ctx, fp2, &candidate);
        x = fp2.select(ctx, candidate, x, is_on_curve);
    }
    let y = fp2.load_private(ctx, svdw.map(fp2.get_assigned_value(&(&u).into())).y);
    let (left, right) = (sgn0(ctx, fp, &u), sgn0(ctx, fp, &y));
    ctx.constrain_equal(&left, &right);
    let point = EcPoint::new(x, y);
    check_is_on_curve::<Fr, _, G2Affine>(fp2, ctx, &point);
    point
}

/// The prover shows a root of x³ + b, or of ξ times it.
fn is_x_coordinate(ctx: &mut Ctx, fp2: &Fp2Chip<Fr>, x: &FqPoint<Fr>) -> Native {
    let square = fp2.mul(ctx, x, x);
    let cube = fp2.mul_no_carry(ctx, square, x);
    let value = fp2.add_constant_no_carry(ctx, cube, G2Affine::b());
    let is_square = bool::from(fp2.get_assigned_value(&value).sqrt().is_some());
    let bit = ctx.load_witness(Fr::from(is_square));
    fp2.gate().assert_bit(ctx, bit);

    let (value, nonresidue) =
        (fp2.carry_mod(ctx, value), Fq2::new(Bn254::NONRESIDUE.into(), Fq::ONE));
    let nonresidue = fp2.load_constant(ctx, nonresidue);
    let twisted = fp2.mul(ctx, &value, nonresidue);
    let square = fp2.select(ctx, value, twisted, bit);
    let root = fp2
        .load_private(ctx, fp2.get_assigned_value(&(&square).into()).sqrt().unwrap_or(Fq2::ZERO));
    let product = fp2.mul_no_carry(ctx, &root, &root);
    let difference = fp2.sub_no_carry(ctx, product, square);
    fp2.check_carry_mod_to_zero(ctx, difference);
    bit
}

/// `is_zero` constrains c0 to be canonical, and c1 is constrained beside it.
fn sgn0(ctx: &mut Ctx, fp: &FpChip<Fr>, element: &FqPoint<Fr>) -> Native {
    let zero = fp.is_zero(ctx, &element[0]);
    fp.enforce_less_than_p(ctx, element[1].clone());
    let [odd, next_odd] = [0, 1].map(|part| {
        let lowest = element[part].limbs()[0];
        let bit = ctx.load_witness(Fr::from(bool::from(lowest.value().is_odd())));
        fp.gate().assert_bit(ctx, bit);
        let half =
            fp.gate().inner_product(ctx, [lowest, bit], [Fr::TWO_INV, -Fr::TWO_INV].map(Constant));
        fp.range.range_check(ctx, half, fp.limb_bits);
        bit
    });
    fp.gate().mul_add(ctx, zero, next_odd, odd)
}
