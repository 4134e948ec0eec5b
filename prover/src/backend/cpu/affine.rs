//! Many independent sums of points at once, each by rounds of additions in pairs.

use std::ops::Range;

use quorate_schemes::curves::{
    bn256::{Fq, G1, G1Affine},
    group::{Curve, Group, prime::PrimeCurveAffine},
};

use super::pairs::Adder;

/// So many points stay in the second cache, and make an inversion a small part of the work.
const BATCH: usize = 4096;
/// The signs of so many picks fill a word.
const RUN: usize = 64;

/// An index into a list of points, and whether the point is negated.
#[derive(Clone, Copy, Default)]
pub(super) struct Pick(u32);

impl Pick {
    pub(super) fn new(index: usize) -> Self {
        Self((index as u32) << 1)
    }

    pub(super) fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}

/// Adds up groups of picks, which stand one after the other and have these lengths. It returns the
/// number of each group whose sum is not infinity, and those sums. No point may be infinity.
pub(super) fn sum_groups(
    points: &[G1Affine],
    mut picks: &[Pick],
    lengths: impl Iterator<Item = usize>,
) -> (Vec<u32>, Vec<G1Affine>) {
    let (mut batch, mut sums) = (Batch::default(), (Vec::new(), Vec::new()));
    let mut groups = (0..).zip(lengths).filter(|group| group.1 > 0).peekable();
    while groups.peek().is_some() {
        let mut end = 0;
        batch.groups.clear();
        while end < BATCH
            && let Some((number, length)) = groups.next()
        {
            batch.groups.push((number, end..end + length));
            end += length;
        }
        batch.load(points, picks.split_off(..end).expect("the lengths add up to the picks"));
        while batch.halve() {}
        sums.extend(batch.sums());
    }
    sums
}

#[derive(Default)]
struct Batch {
    points: Vec<G1Affine>,
    /// Each group's number, and the places of what is left of it.
    groups: Vec<(u32, Range<usize>)>,
    pairs: Vec<[u32; 2]>,
    adder: Adder,
}

impl Batch {
    fn load(&mut self, points: &[G1Affine], picks: &[Pick]) {
        self.points.clear();
        self.points.extend(picks.iter().map(|pick| points[pick.0 as usize >> 1]));
        for (points, picks) in self.points.chunks_mut(RUN).zip(picks.chunks(RUN)) {
            // A branch on each sign would be guessed wrong half of the time.
            let mut negated =
                picks.iter().rev().fold(0u64, |all, pick| all << 1 | u64::from(pick.0 & 1));
            while negated != 0 {
                let y = &mut points[negated.trailing_zeros() as usize].y;
                *y = Fq::neg(y);
                negated &= negated - 1;
            }
        }
    }

    /// Adds the second half of each group to its first. It does nothing, and says so, if no group
    /// has two points, or if some pair shares an x.
    fn halve(&mut self) -> bool {
        let Self { points, groups, pairs, adder } = self;
        pairs.clear();
        for (_, places) in &*groups {
            let (start, length) = (places.start as u32, places.len() as u32);
            pairs.extend((start..start + length / 2).map(|left| [left, left + length.div_ceil(2)]));
        }
        if pairs.is_empty() || !adder.add(points, pairs) {
            return false;
        }
        for (_, places) in groups {
            places.end -= places.len() / 2;
        }
        true
    }

    /// What `halve` left in a group is added the slow way.
    fn sums(&self) -> impl Iterator<Item = (u32, G1Affine)> {
        self.groups.iter().filter_map(|(number, places)| match &self.points[places.clone()] {
            [sum] => Some((*number, *sum)),
            rest => {
                let sum = rest.iter().fold(G1::identity(), |sum, point| sum + point).to_affine();
                (!bool::from(sum.is_identity())).then_some((*number, sum))
            }
        })
    }
}
