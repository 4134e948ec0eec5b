//! Zcash's compressed points: x, big-endian and with c1 first, under three flags in its top bits.

use blstrs::{G1Affine, G2Affine};
use halo2curves_axiom::{bls12_381::Fq, ff::PrimeField};

use crate::{EncodingError, error::exactly};

const ELEMENT_BYTES: usize = 48;
const FLAGS: u8 = 0b1110_0000;
/// Compressed and finite. The third flag picks y.
const FINITE: u8 = 0b10;

pub(super) fn decode_g1(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
    let point = G1Affine::from_compressed_unchecked(exactly(bytes)?).into_option();
    let point = point.ok_or_else(|| fault(bytes))?;
    if point.is_torsion_free().into() { Ok(point) } else { Err(EncodingError::NotInSubgroup) }
}

pub(super) fn decode_g2(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
    let point = G2Affine::from_compressed_unchecked(exactly(bytes)?).into_option();
    let point = point.ok_or_else(|| fault(bytes))?;
    if point.is_torsion_free().into() { Ok(point) } else { Err(EncodingError::NotInSubgroup) }
}

/// Why blst found no point in `bytes`.
fn fault(bytes: &[u8]) -> EncodingError {
    let mut x = bytes.to_vec();
    x[0] &= !FLAGS;
    if bytes[0] >> 6 != FINITE {
        EncodingError::NotCompressed
    } else if x.chunks(ELEMENT_BYTES).any(|part| element(part).is_none()) {
        EncodingError::NotCanonical
    } else if x == [0; ELEMENT_BYTES] {
        // (0, ±2) is on the curve, with order 3.
        EncodingError::NotInSubgroup
    } else {
        EncodingError::NotOnCurve
    }
}

/// x and y. Infinity is (0, 0).
pub fn g1_coordinates(point: &G1Affine) -> [Fq; 2] {
    elements(&mut point.to_uncompressed())
}

/// x and y, each as c0 and c1. Infinity is (0, 0).
pub fn g2_coordinates(point: &G2Affine) -> [[Fq; 2]; 2] {
    let [x1, x0, y1, y0] = elements(&mut point.to_uncompressed());
    [[x0, x1], [y0, y1]]
}

fn elements<const N: usize>(uncompressed: &mut [u8]) -> [Fq; N] {
    uncompressed[0] &= !FLAGS;
    let mut parts = uncompressed.chunks(ELEMENT_BYTES);
    [(); N].map(|()| parts.next().and_then(element).expect("blst writes reduced coordinates"))
}

fn element(big_endian: &[u8]) -> Option<Fq> {
    let mut repr = <Fq as PrimeField>::Repr::default();
    repr.as_mut().copy_from_slice(big_endian);
    repr.as_mut().reverse();
    Fq::from_repr(repr).into()
}
