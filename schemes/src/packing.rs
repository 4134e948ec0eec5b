//! How the two coordinates of a point become words of the BN254 scalar field.
//!
//! Each coordinate is cut into slices, and each slice has a slot in one word. A slot has at least
//! one bit to spare, because a circuit's range checks let a slice reach twice its honest bound.

use halo2curves_axiom::{
    bn256::Fr,
    ff::{Field, PrimeField},
};
use num_bigint::BigUint;

use crate::poseidon::RATE;

/// The same bits of x and of y.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    /// The lowest of them.
    pub start: u32,
    /// How many there are.
    pub width: u32,
    /// For x and for y, the word and the bit in it where they go.
    pub slots: [(usize, u32); 2],
}

/// The slices of a coordinate, lowest first.
#[derive(Clone, Copy, Debug)]
pub struct Packing(pub &'static [Slice]);

impl Packing {
    /// Three words, which leaves the fourth input of a leaf to the weight.
    pub const BN254: Self = Self(&[
        Slice { start: 0, width: 224, slots: [(0, 0), (1, 0)] },
        Slice { start: 224, width: 30, slots: [(2, 0), (2, 32)] },
    ]);

    /// Four words. The low 128 bits of the last are left to the weight.
    pub const BLS12_381: Self = Self(&[
        Slice { start: 0, width: 224, slots: [(0, 0), (1, 0)] },
        Slice { start: 224, width: 112, slots: [(2, 0), (2, 120)] },
        Slice { start: 336, width: 45, slots: [(3, 128), (3, 176)] },
    ]);

    /// The number of words.
    pub fn words(self) -> usize {
        self.0.iter().flat_map(|slice| slice.slots).map(|(word, _)| word + 1).max().unwrap_or(0)
    }

    /// Packs two elements of a field that encodes little-endian.
    pub fn pack<F: PrimeField>(self, coordinates: [F; 2]) -> Vec<Fr> {
        self.leaf_words(coordinates, 0)[..self.words()].to_vec()
    }

    /// The inputs of a leaf's hash: the words, with the weight added to the last input.
    pub fn leaf_words<F: PrimeField>(self, coordinates: [F; 2], weight: u128) -> [Fr; RATE] {
        let coordinates = coordinates.map(|z| BigUint::from_bytes_le(z.to_repr().as_ref()));
        let mut words = [Fr::ZERO; RATE];
        for Slice { start, width, slots } in self.0 {
            for (coordinate, &(word, shift)) in coordinates.iter().zip(slots) {
                let bits = (coordinate >> start) & ((BigUint::from(1u8) << width) - 1u8);
                let mut digits = (bits << shift).to_u64_digits().into_iter();
                words[word] += Fr::from_raw([(); 4].map(|()| digits.next().unwrap_or(0)));
            }
        }
        words[RATE - 1] += Fr::from_u128(weight);
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slices_cover_a_coordinate_and_no_slot_can_spill() {
        for (packing, bits) in [(Packing::BN254, 254), (Packing::BLS12_381, 381)] {
            let (mut next, mut taken) = (0, vec![(RATE - 1, 0..u128::BITS)]);
            for slice in packing.0 {
                assert_eq!(slice.start, next);
                next += slice.width;
                for (word, shift) in slice.slots {
                    let slot = shift..shift + slice.width + 1;
                    assert!(slot.end <= Fr::CAPACITY);
                    for (_, other) in taken.iter().filter(|other| other.0 == word) {
                        assert!(other.end <= slot.start || slot.end <= other.start);
                    }
                    taken.push((word, slot));
                }
            }
            assert_eq!(next, bits);
        }
    }
}
