//! A pairing-friendly curve, as the constants that the generic code needs.

use std::fmt::Debug;

use halo2_base::halo2_proofs::halo2curves::{
    bn256::{BN_X, Fq},
    ff::PrimeField,
};

/// How G2's curve is derived from G1's, `y² = x³ + b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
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
pub trait Curve: Copy + Debug + PartialEq + Send + Sync + 'static {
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

    /// The field whose modulus is the order of G1 and G2.
    type Scalar: PrimeField;
}

/// BN254, also known as alt_bn128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bn254;

impl Curve for Bn254 {
    type Fq = Fq;
    const B: u64 = 3;
    const NONRESIDUE: u64 = 9;
    const TWIST: Twist = Twist::Divisive;
    const MILLER_SCALAR: u128 = 6 * BN_X as u128 + 2;
    const FROBENIUS_SIGNS: &'static [i64] = &[1, -1, 1];
    /// Four of these are the low word of a leaf, and one auxiliary modulus is enough for them.
    const LIMB_BITS: u32 = 56;

    type Scalar = crate::Fr;
}
