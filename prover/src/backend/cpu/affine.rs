//! Many independent sums of points at once. Additions in affine coordinates share one inversion,
//! which leaves six multiplications for each.

use quorate_schemes::curves::{
    bn256::{Fq, G1, G1Affine},
    ff::Field,
    group::{Curve, Group, prime::PrimeCurveAffine},
};

/// So many points stay in the second cache, and make an inversion a small part of the work.
const BATCH: usize = 4096;

/// Takes groups of finite points, and gives each group's label and sum, unless that is infinity.
pub(super) struct Sums<Label> {
    points: Vec<G1Affine>,
    /// Each group's label, first place in `points`, and length.
    groups: Vec<(Label, usize, usize)>,
    /// The places of two points, and the product of the earlier pairs' denominators.
    pairs: Vec<(u32, u32, Fq)>,
    labels: Vec<Label>,
    sums: Vec<G1Affine>,
}

impl<Label> Sums<Label> {
    pub(super) fn new() -> Self {
        let (points, groups, pairs, labels, sums) = Default::default();
        Self { points, groups, pairs, labels, sums }
    }

    pub(super) fn push(&mut self, label: Label, group: impl IntoIterator<Item = G1Affine>) {
        let start = self.points.len();
        self.points.extend(group);
        if self.points.len() > start {
            self.groups.push((label, start, self.points.len() - start));
        }
        if self.points.len() >= BATCH {
            self.flush();
        }
    }

    pub(super) fn finish(mut self) -> (Vec<Label>, Vec<G1Affine>) {
        self.flush();
        (self.labels, self.sums)
    }

    fn flush(&mut self) {
        while self.halve() {}
        for (label, start, length) in self.groups.drain(..) {
            let sum = match self.points[start..start + length] {
                [sum] => sum,
                ref rest => match rest.iter().fold(G1::identity(), |sum, p| sum + p).to_affine() {
                    sum if sum.is_identity().into() => continue,
                    sum => sum,
                },
            };
            self.labels.push(label);
            self.sums.push(sum);
        }
        self.points.clear();
    }

    /// Adds the second half of each group to its first. It does nothing, and says so, if no group
    /// has two points, or if some pair shares an x. The caller then adds the rest the slow way.
    fn halve(&mut self) -> bool {
        let Self { points, groups, pairs, .. } = self;
        let mut product = Fq::ONE;
        pairs.clear();
        for &(_, start, length) in &*groups {
            for left in start..start + length / 2 {
                let right = left + length.div_ceil(2);
                pairs.push((left as u32, right as u32, product));
                product *= points[right].x - points[left].x;
            }
        }
        if pairs.is_empty() {
            return false;
        }
        let Some(mut inverse) = product.invert().into_option() else { return false };
        for (left, right, earlier) in pairs.iter().rev() {
            let (p, q) = (&points[*left as usize], &points[*right as usize]);
            let slope = (q.y - p.y) * (inverse * earlier);
            inverse *= q.x - p.x;
            let x = slope.square() - p.x - q.x;
            points[*left as usize] = G1Affine { x, y: slope * (p.x - x) - p.y };
        }
        groups.iter_mut().for_each(|group| group.2 = group.2.div_ceil(2));
        true
    }
}
