//! A key as limbs for arithmetic, and the very same cells as the words of its leaf.

use quorate_schemes::poseidon::RATE;

use crate::{
    Cell, Curve, Fr, Trace,
    curve::{G1Point, Point},
    field::{Fp, Sum, canonical::Canonical},
    gates::{native, range},
    integer::power_of_two,
};

/// Two coordinates, not checked to be on a curve. No slice can leave its slot in a word, so the
/// words determine both as integers.
#[derive(Clone, Copy, Debug)]
pub(super) struct PackedKey<C: Curve> {
    pub(super) coordinates: [Fp<C>; 2],
    /// Padded with the zero cell.
    words: [Cell; RATE],
}

/// A slice of a coordinate, as terms of a linear combination.
type Terms = Vec<(Cell, Fr)>;

impl<C: Curve> PackedKey<C> {
    pub(super) fn load(t: &mut Trace, coordinates: [C::Fq; 2]) -> Self {
        Self::load_sliced(t, coordinates).0
    }

    /// For words that no root pins, whose packing must be made unique here: the integers are below
    /// p, and no slice holds a carry for the next.
    pub(super) fn load_canonical(t: &mut Trace, coordinates: [C::Fq; 2]) -> Self {
        let (packed, slices) = Self::load_sliced(t, coordinates);
        for (coordinate, slices) in packed.coordinates.into_iter().zip(slices) {
            Canonical::assert(t, coordinate);
            for (terms, slice) in slices[..slices.len() - 1].iter().zip(C::PACKING.0) {
                let cell = native::combine(t, terms, Fr::zero());
                t.scope("low slice", |t| range::check(t, cell, slice.width));
            }
        }
        packed
    }

    /// A point of the curve other than infinity, and its one packing.
    pub(super) fn load_point(t: &mut Trace, point: [C::Fq; 2]) -> (G1Point<C>, Vec<Cell>) {
        let packed = Self::load_canonical(t, point);
        let [x, y] = packed.coordinates;
        (Point::assert_on_curve(t, x, y), packed.words().to_vec())
    }

    /// The one packing of two elements that the circuit has computed.
    pub(super) fn words_of(t: &mut Trace, elements: [Fp<C>; 2]) -> Vec<Cell> {
        let packed = Self::load_canonical(t, elements.map(|element| element.value().0[0]));
        for (copy, element) in packed.coordinates.into_iter().zip(elements) {
            t.scope("same", |t| Sum::from(copy - element).assert_zero(t));
        }
        packed.words().to_vec()
    }

    pub(super) fn words(&self) -> &[Cell] {
        &self.words[..C::PACKING.words()]
    }

    /// The inputs of the leaf's hash, for a weight that is constrained to be below 2^128.
    pub(super) fn leaf_words(&self, t: &mut Trace, weight: Cell) -> [Cell; RATE] {
        let mut words = self.words;
        words[RATE - 1] = match words[RATE - 1] {
            Cell::ZERO => weight,
            last => native::dot(t, &[(last, Cell::ONE), (weight, Cell::ONE)], Fr::zero()),
        };
        words
    }

    fn load_sliced(t: &mut Trace, coordinates: [C::Fq; 2]) -> (Self, [Vec<Terms>; 2]) {
        t.scope("key", |t| {
            let starts: Vec<u32> = C::PACKING.0.iter().map(|slice| slice.start).collect();
            let [(x, x_slices), (y, y_slices)] = coordinates.map(|z| Fp::load_cut(t, z, &starts));
            let (slices, mut words) = ([x_slices, y_slices], [const { Terms::new() }; RATE]);
            for (index, slice) in C::PACKING.0.iter().enumerate() {
                for (own, (word, shift)) in slices.iter().zip(slice.slots) {
                    let shifted = |&(piece, k): &(Cell, Fr)| (piece, k * power_of_two(shift));
                    words[word].extend(own[index].iter().map(shifted));
                }
            }
            let words = words.map(|terms| match terms.is_empty() {
                true => Cell::ZERO,
                false => native::combine(t, &terms, Fr::zero()),
            });
            (Self { coordinates: [x, y], words }, slices)
        })
    }
}
