//! A key as limbs for arithmetic, and the very same cells as the words of its leaf.

use quorate_schemes::{
    bn254::{LEAF_HIGH_BITS, LEAF_LOW_BITS},
    curves::{
        bn256::{Fq, G1Affine},
        ff::PrimeField,
    },
};

use crate::{
    Bn254, Cell, Fr, Trace,
    curve::{G1Point, Point},
    field::{Fp, Sum, canonical::Canonical},
    gates::{native, range},
    integer::power_of_two,
};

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
    pub(super) fn load(t: &mut Trace, [x, y]: [Fq; 2]) -> Self {
        t.scope("key", |t| {
            let (x, [x_low, mut high]) = Fp::load_cut(t, x, LEAF_LOW_BITS as u32);
            let (y, [y_low, y_high]) = Fp::load_cut(t, y, LEAF_LOW_BITS as u32);
            let shift = power_of_two(LEAF_HIGH_BITS as u32);
            high.extend(y_high.into_iter().map(|(piece, weight)| (piece, weight * shift)));
            let words = [x_low, y_low, high].map(|terms| native::combine(t, &terms, Fr::zero()));
            Self { coordinates: [x, y], words }
        })
    }

    /// A point of G1 other than infinity, and its one packing.
    pub(super) fn load_point(t: &mut Trace, point: &G1Affine) -> (G1Point<Bn254>, [Cell; 3]) {
        let Self { coordinates: [x, y], words } = Self::load_canonical(t, [point.x, point.y]);
        (Point::assert_on_curve(t, x, y), words)
    }

    /// The one packing of two elements that the circuit has computed.
    pub(super) fn words_of(t: &mut Trace, elements: [Fp<Bn254>; 2]) -> [Cell; 3] {
        let packed = Self::load_canonical(t, elements.map(|element| element.value().0[0]));
        for (copy, element) in packed.coordinates.into_iter().zip(elements) {
            t.scope("same", |t| Sum::from(copy - element).assert_zero(t));
        }
        packed.words
    }

    /// For words that no root pins, whose packing must be made unique here.
    fn load_canonical(t: &mut Trace, coordinates: [Fq; 2]) -> Self {
        let packed = Self::load(t, coordinates);
        for (coordinate, low) in packed.coordinates.into_iter().zip(packed.words) {
            Canonical::assert(t, coordinate);
            t.scope("low word", |t| range::check(t, low, LEAF_LOW_BITS as u32));
        }
        packed
    }
}
