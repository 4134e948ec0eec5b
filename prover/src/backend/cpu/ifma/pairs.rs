//! Additions of pairs of points, eight at once, which stay in limbs from the slope to the sum.

use std::{array, iter};

use quorate_schemes::curves::{
    bn256::{Fq, G1Affine},
    ff::{BatchInvert, Field},
};

use super::{
    Ifma,
    lanes::{Factor, Sum, elements, modulus, product, shrink},
};
use crate::backend::cpu::products::LANES;

/// What eight additions keep while their gaps are inverted.
#[derive(Clone, Copy)]
pub(in crate::backend::cpu) struct Kept {
    /// The difference in x.
    gap: Factor,
    /// The difference in y times the product of the earlier gaps, and then the slope.
    slope: Factor,
}

impl Ifma {
    /// As `Adder::add`.
    pub(in crate::backend::cpu) fn add_pairs(
        self,
        points: &mut [G1Affine],
        pairs: &[[u32; 2]],
        kept: &mut Vec<Kept>,
    ) -> bool {
        // SAFETY: `self` shows that the processor has IFMA.
        unsafe { add_pairs(points, pairs, kept) }
    }
}

#[target_feature(enable = "avx512ifma")]
fn add_pairs(points: &mut [G1Affine], pairs: &[[u32; 2]], kept: &mut Vec<Kept>) -> bool {
    let p = modulus::<Fq>();
    // Spare lanes repeat a pair.
    let (whole, rest) = pairs.as_chunks::<LANES>();
    let padded = rest.first().map(|first| array::from_fn(|i| *rest.get(i).unwrap_or(first)));
    let eights = || whole.iter().chain(&padded);

    // Montgomery's trick, with a chain in each lane.
    let mut total = Sum::load(&[Fq::ONE; LANES]);
    kept.clear();
    for pairs in eights() {
        let ([x0, y0], [x1, y1]) = (load(points, pairs, 0), load(points, pairs, 1));
        let (gap, rise) = (x1.plus(p).minus(x0).carried(), y1.plus(p).minus(y0).carried());
        kept.push(Kept { gap, slope: product::<Fq>(rise, total.carried()).carried() });
        total = product::<Fq>(gap, total.carried());
    }
    let mut totals: [Fq; LANES] = elements(total);
    if totals.contains(&Fq::ZERO) {
        return false;
    }
    totals.iter_mut().batch_invert();
    // This shift leaves each slope times 2^258, so that its square has the elements' form. With
    // factors below twice the modulus, the products here stay below three times it.
    let mut running = Factor::load(&totals, 6);
    for Kept { gap, slope } in kept.iter_mut().rev() {
        *slope = product::<Fq>(*slope, running).carried();
        running = product::<Fq>(*gap, running).carried();
    }

    for (pairs, &Kept { slope, .. }) in iter::zip(eights(), &*kept) {
        let ([x0, y0], [x1, _]) = (load(points, pairs, 0), load(points, pairs, 1));
        let x = shrink::<Fq>(product::<Fq>(slope, slope).plus(p.doubled()).minus(x0).minus(x1));
        let run = x0.plus(p.doubled()).minus(x).doubled().doubled().carried();
        let y = shrink::<Fq>(product::<Fq>(slope, run).plus(p).minus(y0));
        let (x, y): ([Fq; LANES], [Fq; LANES]) = (elements(x), elements(y));
        for (lane, &[first, _]) in pairs.iter().enumerate() {
            points[first as usize] = G1Affine { x: x[lane], y: y[lane] };
        }
    }
    true
}

/// The x and the y of one side of each pair.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn load(points: &[G1Affine], pairs: &[[u32; 2]; LANES], side: usize) -> [Sum; 2] {
    let (mut x, mut y) = ([Fq::ZERO; LANES], [Fq::ZERO; LANES]);
    for (lane, pair) in pairs.iter().enumerate() {
        G1Affine { x: x[lane], y: y[lane] } = points[pair[side] as usize];
    }
    [Sum::load(&x), Sum::load(&y)]
}
