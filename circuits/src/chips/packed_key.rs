//! A key as limbs for arithmetic, and the very same cells as the words of its leaf.

use quorate_schemes::{
    bn254::{LEAF_HIGH_BITS, LEAF_LOW_BITS},
    curves::{
        bn256::{Fq, G1Affine},
        ff::PrimeField,
    },
};

use crate::{Bn254, Cell, Fr, Trace, field::Fp, gates::native, integer::power_of_two};

// The range checks let the high part of x reach twice its honest bound. Even so it stays in its
// slot, so the words determine both coordinates as integers.
const _: () = assert!((Fq::NUM_BITS as usize - LEAF_LOW_BITS) < LEAF_HIGH_BITS);

/// Coordinates that are not checked to be on the curve.
#[derive(Clone, Copy, Debug)]
pub(super) struct PackedKey {
    pub(super) coordinates: [Fp<Bn254>; 2],
    /// The low part of x, the low part of y, and both high parts.
    pub(super) words: [Cell; 3],
}

impl PackedKey {
    pub(super) fn load(t: &mut Trace, key: &G1Affine) -> Self {
        t.scope("key", |t| {
            let (x, [x_low, mut high]) = Fp::load_cut(t, key.x, LEAF_LOW_BITS as u32);
            let (y, [y_low, y_high]) = Fp::load_cut(t, key.y, LEAF_LOW_BITS as u32);
            let shift = power_of_two(LEAF_HIGH_BITS as u32);
            high.extend(y_high.into_iter().map(|(piece, weight)| (piece, weight * shift)));
            let words = [x_low, y_low, high].map(|terms| native::combine(t, &terms, Fr::zero()));
            Self { coordinates: [x, y], words }
        })
    }
}
