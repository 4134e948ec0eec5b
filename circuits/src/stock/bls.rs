//! Keys and signatures added up in the circuit, then halo2-ecc's pairing with its final exponentiation.

use halo2_base::{
    QuantumCell::Constant,
    gates::{GateInstructions, RangeInstructions},
};
use halo2_ecc::{
    bn254::{Fp2Chip, Fp12Chip, FpChip, FpPoint, pairing::PairingChip},
    ecc::{EcPoint, EccChip},
    fields::FieldChip,
};
use num_bigint::BigUint;
use quorate_schemes::{
    curves::{
        bn256::{Fq12, G1Affine, G2Affine},
        ff::Field,
    },
    packing::{Packing, Slice},
};

use super::{Ctx, Native, Witness, curve, hash_to_g2::hash_to_g2};
use crate::{Fr, integer::power_of_two};

/// The bits of a coordinate that go in the shared word.
const TOP: Slice = Packing::BN254.0[1];

type Key = EcPoint<Fr, FpPoint<Fr>>;

/// A key, and the words of its leaf made of the same limbs. It is not checked to be on the curve:
/// the words are public, or under the root.
pub(super) fn load_key(ctx: &mut Ctx, fp: &FpChip<Fr>, key: &G1Affine) -> (Key, [Native; 3]) {
    let point = EccChip::new(fp).load_private_unchecked(ctx, (key.x, key.y));
    let [(x_low, x_high), (y_low, y_high)] =
        [&point.x, &point.y].map(|coordinate| cut(ctx, fp, coordinate));
    let high = fp.gate().mul_add(ctx, y_high, Constant(power_of_two(TOP.slots[1].1)), x_high);
    (point, [x_low, y_low, high])
}

/// The low 224 bits and the rest. halo2-ecc checks each limb exactly, and the limb in which the cut
/// falls is divided with a remainder.
fn cut(ctx: &mut Ctx, fp: &FpChip<Fr>, coordinate: &FpPoint<Fr>) -> (Native, Native) {
    let (whole, odd_bits) = (TOP.start as usize / fp.limb_bits, TOP.start as usize % fp.limb_bits);
    let (below, rest) = coordinate.limbs().split_at(whole);
    let (above, remainder) =
        fp.range.div_mod(ctx, rest[0], BigUint::from(1u8) << odd_bits, fp.limb_bits);
    let low = below.iter().copied().chain([remainder]);
    let low =
        fp.gate().inner_product(ctx, low, fp.limb_bases[..=whole].iter().copied().map(Constant));
    let shifts =
        (1..rest.len()).map(|i| Constant(power_of_two((i * fp.limb_bits - odd_bits) as u32)));
    let high = [above].into_iter().chain(rest[1..].iter().copied());
    (low, fp.gate().inner_product(ctx, high, [Constant(Fr::ONE)].into_iter().chain(shifts)))
}

/// Constrains the sum of the signatures to be in G2, and to verify under the sum of `keys`.
/// Returns the message's cells.
pub(super) fn assert_signed(
    ctx: &mut Ctx,
    fp: &FpChip<Fr>,
    keys: &[Key],
    witness: &Witness,
) -> [Native; 3] {
    let (fp2, fp12, pairing) = (Fp2Chip::new(fp), Fp12Chip::new(fp), PairingChip::new(fp));
    let message = witness.quorum.message.to_fields().map(|word| ctx.load_witness(word));
    for (word, bits) in message.into_iter().zip([128, 128, 1]) {
        fp.range.range_check(ctx, word, bits);
    }
    let hash = hash_to_g2(ctx, fp, message);

    let key = curve::sum::<_, G1Affine>(ctx, fp, keys);
    let signatures: Vec<_> =
        witness.signatures.iter().map(|&point| curve::load(ctx, &fp2, point)).collect();
    let signature = curve::sum::<_, G2Affine>(ctx, &fp2, &signatures);
    curve::assert_in_subgroup(ctx, &fp2, &signature);

    let generator = EccChip::new(fp).assign_constant_point(ctx, -G1Affine::generator());
    let product = pairing.multi_miller_loop(ctx, vec![(&key, &hash), (&generator, &signature)]);
    let (product, one) = (pairing.final_exp(ctx, product), fp12.load_constant(ctx, Fq12::ONE));
    fp12.assert_equal(ctx, product, one);
    message
}
