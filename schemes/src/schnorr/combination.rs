//! Sums of multiples of public points.

use elliptic_curve::{PrimeField, group::Group};

/// Straus's method with windows of four bits, in variable time. Scalars are big-endian on both curves.
pub(super) fn combination<G: Group>(terms: impl IntoIterator<Item = (G, G::Scalar)>) -> G {
    let table = |point: G| {
        let mut multiples = [G::identity(); 16];
        (1..16).for_each(|digit| multiples[digit] = multiples[digit - 1] + point);
        multiples
    };
    let terms = Vec::from_iter(terms.into_iter().map(|(point, k)| (table(point), k.to_repr())));
    let windows = (0..G::Scalar::NUM_BITS.div_ceil(8) as usize).flat_map(|i| [(i, 4), (i, 0)]);
    windows.fold(G::identity(), |sum, (byte, shift): (usize, u8)| {
        let shifted = sum.double().double().double().double();
        terms.iter().fold(shifted, |sum, (multiples, scalar)| {
            match usize::from(scalar.as_ref()[byte] >> shift & 15) {
                0 => sum,
                digit => sum + multiples[digit],
            }
        })
    })
}
