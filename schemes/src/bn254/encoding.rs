//! BN254 as the EVM takes it: 32 big-endian bytes a coordinate, and zeros for infinity.

use halo2curves_axiom::{
    CurveAffine,
    bn256::{Fq, Fq2, G1Affine, G2Affine},
    ff::PrimeField,
};

use super::g2;
use crate::{EncodingError, error::exactly};

pub(crate) fn decode_field<F: PrimeField<Repr = [u8; 32]>>(
    bytes: &[u8],
) -> Result<F, EncodingError> {
    let mut repr = *exactly::<32>(bytes)?;
    repr.reverse();
    Option::from(F::from_repr(repr)).ok_or(EncodingError::NotCanonical)
}

pub(crate) fn encode_field<F: PrimeField<Repr = [u8; 32]>>(element: &F) -> [u8; 32] {
    let mut bytes = element.to_repr();
    bytes.reverse();
    bytes
}

pub(super) fn encode_fields(elements: &[Fq]) -> Vec<u8> {
    elements.iter().flat_map(encode_field).collect()
}

/// G1 has no cofactor, so a point on the curve is in the subgroup.
pub(super) fn decode_g1(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
    let (x, y) = exactly::<64>(bytes)?.split_at(32);
    on_curve(decode_field(x)?, decode_field(y)?)
}

pub(super) fn decode_g2(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
    let (x, y) = exactly::<128>(bytes)?.split_at(64);
    let fq2 = |half: &[u8]| Ok(Fq2::new(decode_field(&half[32..])?, decode_field(&half[..32])?));
    let point = on_curve(fq2(x)?, fq2(y)?)?;
    if g2::in_subgroup(point) { Ok(point) } else { Err(EncodingError::NotInSubgroup) }
}

fn on_curve<P: CurveAffine>(x: P::Base, y: P::Base) -> Result<P, EncodingError> {
    Option::from(P::from_xy(x, y)).ok_or(EncodingError::NotOnCurve)
}
