//! Eight transforms side by side, each small enough to stay in the second cache.

use std::iter;

use quorate_schemes::curves::bn256::Fr;

use super::products::{LANES, multiply};

/// The processor overlaps so many rows of multiplications far better than it does whole butterflies.
const RUN: usize = 8;

/// One value of each transform.
pub(super) type Row = [Fr; LANES];

pub(super) trait Butterflies: Send + Sync {
    /// Turns coefficients, in the order of their indices' reversed bits, into values.
    fn apply(&self, rows: &mut [Row]);
}

/// From index m - 1 on, `twiddles` has the m factors of the layer that joins two transforms of size m.
pub(super) fn butterflies(twiddles: Vec<Row>) -> Box<dyn Butterflies> {
    #[cfg(all(feature = "asm", target_arch = "x86_64"))]
    if let Some(ifma) = super::ifma::Ifma::detect() {
        return ifma.butterflies(&twiddles);
    }
    Box::new(Twiddles(twiddles))
}

struct Twiddles(Vec<Row>);

impl Butterflies for Twiddles {
    fn apply(&self, rows: &mut [Row]) {
        for half in (0..rows.len().ilog2()).map(|layer| 1 << layer) {
            for block in rows.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                let runs = iter::zip(low.chunks_mut(RUN), high.chunks_mut(RUN));
                for ((low, high), twiddles) in runs.zip(self.0[half - 1..].chunks(RUN)) {
                    multiply(high.as_flattened_mut(), twiddles.as_flattened());
                    for (low, high) in iter::zip(low.as_flattened_mut(), high.as_flattened_mut()) {
                        (*low, *high) = (Fr::add(low, high), Fr::sub(low, high));
                    }
                }
            }
        }
    }
}
