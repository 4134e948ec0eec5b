//! A pairing-friendly curve, as the constants that the generic code needs.

use std::fmt::Debug;

use quorate_schemes::{
    curves::{
        bls12_381,
        bn256::{self, BN_X},
        ff::PrimeField,
    },
    packing::Packing,
};

/// How G2's curve is derived from G1's, `y² = x³ + b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Twist {
    /// `y² = x³ + b / ξ`.
    Divisive,
    /// `y² = x³ + b ξ`.
    Multiplicative,
}

/// A curve `y² = x³ + b` of embedding degree 12, over the tower Fp2 = Fp\[i\] / (i² + 1) and
/// Fp12 = Fp2\[w\] / (w⁶ - ξ).
///
/// Neither the curve nor its twist may have a point of order 2. The endomorphism
/// `MILLER_SCALAR + Σ FROBENIUS_SIGNS[k] ψ^(k + 1)` must vanish on G2, and nowhere else on the twist.
pub(crate) trait Curve: Copy + Debug + PartialEq + Send + Sync + 'static {
    /// The base field, with a little-endian representation.
    type Fq: PrimeField;
    /// b.
    const B: u64;
    /// The n in ξ = n + i.
    const NONRESIDUE: u64;
    /// The twist that G2 lies on.
    const TWIST: Twist;
    /// The length of the optimal ate pairing's loop.
    const MILLER_SCALAR: u128;
    /// The signs of p, p², ... that, added to `MILLER_SCALAR`, give a multiple of the group order.
    const FROBENIUS_SIGNS: &'static [i64];
    /// The width of a limb, unless another is asked for.
    const LIMB_BITS: u32;
    /// How two coordinates become the words of a leaf, or public inputs.
    const PACKING: Packing;

    /// The field whose modulus is the order of G1 and G2.
    type Scalar: PrimeField;
}

/// BN254, also known as alt_bn128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bn254;

impl Curve for Bn254 {
    type Fq = bn256::Fq;
    const B: u64 = 3;
    const NONRESIDUE: u64 = 9;
    const TWIST: Twist = Twist::Divisive;
    const MILLER_SCALAR: u128 = 6 * BN_X as u128 + 2;
    const FROBENIUS_SIGNS: &'static [i64] = &[1, -1, 1];
    /// Four of these are the low word of a leaf, and one auxiliary modulus is enough for them.
    const LIMB_BITS: u32 = 56;
    const PACKING: Packing = Packing::BN254;

    type Scalar = crate::Fr;
}

/// BLS12-381, whose parameter x is -0xd201000000010000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bls12381;

impl Curve for Bls12381 {
    type Fq = bls12_381::Fq;
    const B: u64 = 4;
    const NONRESIDUE: u64 = 1;
    const TWIST: Twist = Twist::Multiplicative;
    /// -x, since p = x modulo r.
    const MILLER_SCALAR: u128 = 0xd201_0000_0001_0000;
    const FROBENIUS_SIGNS: &'static [i64] = &[1];
    /// No limb of this width is cut by the packing.
    const LIMB_BITS: u32 = 56;
    const PACKING: Packing = Packing::BLS12_381;

    type Scalar = bls12_381::Fr;
}
