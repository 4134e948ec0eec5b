//! BN254 as the EVM takes it: 32 big-endian bytes a coordinate, and zeros for infinity.
//! gnark's compressed form is x alone, with two flags in its top bits.

use halo2curves_axiom::{
    CurveAffine,
    bn256::{Fq, Fq2, G1Affine, G2Affine},
    ff::{Field, PrimeField},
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

pub(super) fn encode_g1(point: &G1Affine) -> Vec<u8> {
    [point.x, point.y].iter().flat_map(encode_field).collect()
}

pub(super) fn encode_g2(point: &G2Affine) -> Vec<u8> {
    [point.x, point.y].iter().flat_map(encode_fq2).collect()
}

/// G1 has no cofactor, so a point on the curve is in the subgroup.
pub(super) fn decode_g1(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
    let (x, y) = exactly::<64>(bytes)?.split_at(32);
    on_curve(decode_field(x)?, decode_field(y)?)
}

pub(super) fn decode_g2(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
    let (x, y) = exactly::<128>(bytes)?.split_at(64);
    in_subgroup(on_curve(decode_fq2(x)?, decode_fq2(y)?)?)
}

pub(super) fn decompress_g1(bytes: [u8; 32]) -> Result<G1Affine, EncodingError> {
    decompress(bytes, decode_field, encode_field)
}

pub(super) fn decompress_g2(bytes: [u8; 64]) -> Result<G2Affine, EncodingError> {
    in_subgroup(decompress(bytes, decode_fq2, encode_fq2)?)
}

/// The flags say which of y and -y is meant: the one whose encoding sorts first, or last.
fn decompress<P: CurveAffine, const N: usize>(
    mut bytes: [u8; N],
    decode: fn(&[u8]) -> Result<P::Base, EncodingError>,
    encode: fn(&P::Base) -> [u8; N],
) -> Result<P, EncodingError> {
    let flags = bytes[0] >> 6;
    bytes[0] &= 0x3f;
    let wants_larger = match flags {
        0b01 if bytes == [0; N] => return Ok(P::identity()),
        0b10 => false,
        0b11 => true,
        _ => return Err(EncodingError::Flags(N)),
    };
    let x = decode(&bytes)?;
    let y: P::Base = Option::from((x.cube() + P::b()).sqrt()).ok_or(EncodingError::NotOnCurve)?;
    on_curve(x, if (encode(&y) > encode(&-y)) == wants_larger { y } else { -y })
}

fn decode_fq2(bytes: &[u8]) -> Result<Fq2, EncodingError> {
    let (c1, c0) = exactly::<64>(bytes)?.split_at(32);
    Ok(Fq2::new(decode_field::<Fq>(c0)?, decode_field(c1)?))
}

fn encode_fq2(element: &Fq2) -> [u8; 64] {
    let parts = [element.c1, element.c0].map(|part| encode_field(&part));
    std::array::from_fn(|i| parts[i / 32][i % 32])
}

fn on_curve<P: CurveAffine>(x: P::Base, y: P::Base) -> Result<P, EncodingError> {
    Option::from(P::from_xy(x, y)).ok_or(EncodingError::NotOnCurve)
}

fn in_subgroup(point: G2Affine) -> Result<G2Affine, EncodingError> {
    if g2::in_subgroup(point) { Ok(point) } else { Err(EncodingError::NotInSubgroup) }
}
