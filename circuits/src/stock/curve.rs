//! halo2-ecc's group law, used only in the ways that are sound: every point is on its curve, which
//! (0, 0) is not, and every addition is strict.

use halo2_ecc::{
    bn254::{Fp2Chip, FqPoint, pairing::twisted_frobenius},
    ecc::{EcPoint, EccChip, check_is_on_curve, ec_add_unequal, ec_double, ec_sub_unequal},
    fields::FieldChip,
};
use quorate_schemes::curves::{
    CurveAffine, CurveAffineExt,
    bn256::{FROBENIUS_COEFF_FQ6_C1, XI_TO_Q_MINUS_1_OVER_2},
    ff::{FromUniformBytes, PrimeField},
    group::Curve as _,
};
use sha3::{Digest, Keccak512};

use super::Ctx;
use crate::{Bn254, Curve, Fr, integer::signed_digits};

pub(super) type Point<Chip> = EcPoint<Fr, <Chip as FieldChip<Fr>>::FieldPoint>;
pub(super) type G2Point = EcPoint<Fr, FqPoint<Fr>>;

pub(crate) fn load<Chip, P>(ctx: &mut Ctx, chip: &Chip, point: P) -> Point<Chip>
where
    Chip: FieldChip<Fr>,
    P: CurveAffineExt<Base = Chip::FieldType>,
{
    let point = EccChip::new(chip).load_private_unchecked(ctx, point.into_coordinates());
    check_is_on_curve::<Fr, Chip, P>(chip, ctx, &point);
    point
}

/// Adds from an offset hashed from the points, as the tuned circuit does, so that equal and opposite
/// points work. Unsatisfiable if the sum is infinity.
pub(super) fn sum<Chip, P>(ctx: &mut Ctx, chip: &Chip, points: &[Point<Chip>]) -> Point<Chip>
where
    Chip: FieldChip<Fr, FieldType: PrimeField>,
    P: CurveAffineExt<Base = Chip::FieldType> + CurveAffine<ScalarExt = Fr>,
{
    let mut hasher = Keccak512::new();
    for coordinate in points.iter().flat_map(|point| [&point.x, &point.y]) {
        hasher.update(chip.get_assigned_value(&coordinate.into()).to_repr());
    }
    let offset = (P::generator() * Fr::from_uniform_bytes(&hasher.finalize().into())).to_affine();
    let offset = load(ctx, chip, offset);
    let shifted = points.iter().fold(offset.clone(), |sum, point| add(ctx, chip, sum, 1, point));
    add(ctx, chip, shifted, -1, &offset)
}

/// `left + sign * right`. Unsatisfiable where the two share an x.
pub(super) fn add<Chip: FieldChip<Fr>>(
    ctx: &mut Ctx,
    chip: &Chip,
    left: Point<Chip>,
    sign: i64,
    right: &Point<Chip>,
) -> Point<Chip> {
    if sign > 0 {
        ec_add_unequal(chip, ctx, left, right, true)
    } else {
        ec_sub_unequal(chip, ctx, left, right, true)
    }
}

pub(super) fn multiply(ctx: &mut Ctx, fp2: &Fp2Chip<Fr>, point: &G2Point, scalar: u128) -> G2Point {
    signed_digits(scalar)[1..].iter().fold(point.clone(), |multiple, &digit| {
        let doubled = ec_double(fp2, ctx, multiple);
        if digit == 0 { doubled } else { add(ctx, fp2, doubled, digit, point) }
    })
}

pub(super) fn psi(ctx: &mut Ctx, fp2: &Fp2Chip<Fr>, point: G2Point) -> G2Point {
    let [x, y] = [FROBENIUS_COEFF_FQ6_C1[1], XI_TO_Q_MINUS_1_OVER_2]
        .map(|factor| fp2.load_constant(ctx, factor));
    twisted_frobenius(&EccChip::new(fp2), ctx, point, x, y)
}

/// `(6x + 2)Q + ψ(Q) - ψ²(Q) = -ψ³(Q)`. halo2-ecc's Miller loop walks the same way, but unchecked.
pub(crate) fn assert_in_subgroup(ctx: &mut Ctx, fp2: &Fp2Chip<Fr>, point: &G2Point) {
    let (mut walk, mut image) =
        (multiply(ctx, fp2, point, Bn254::MILLER_SCALAR), psi(ctx, fp2, point.clone()));
    for sign in [1, -1] {
        walk = add(ctx, fp2, walk, sign, &image);
        image = psi(ctx, fp2, image);
    }
    for zero in [fp2.sub_no_carry(ctx, walk.x, image.x), fp2.add_no_carry(ctx, walk.y, image.y)] {
        fp2.check_carry_mod_to_zero(ctx, zero);
    }
}
