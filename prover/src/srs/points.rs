//! Points and scalars as setups and proving keys store them: little-endian, in Montgomery form.

use std::{
    io::Read,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use quorate_schemes::{
    Bn254Poseidon, Signature, Variant,
    curves::{
        CurveAffine,
        bn256::{Fq, Fq2, Fr, G1Affine, G2Affine},
        group::prime::PrimeCurveAffine,
        serde::SerdeObject,
    },
};
use rayon::prelude::*;

use crate::Error;

pub(crate) const SCALAR_BYTES: u64 = 32;
pub(crate) const G1_BYTES: u64 = 64;
pub(crate) const G2_BYTES: u64 = 128;

pub(crate) fn read_scalars(reader: &mut impl Read, count: usize) -> Result<Vec<Fr>, Error> {
    read_all(reader, count, SCALAR_BYTES, Fr::from_raw_bytes)?
        .ok_or_else(|| Error::damaged("a number in it is not below the field's modulus"))
}

/// Points on the curve, none of them infinity.
pub(crate) fn read_g1(reader: &mut impl Read, count: usize) -> Result<Vec<G1Affine>, Error> {
    let decode = |bytes: &[u8]| {
        let point =
            G1Affine { x: Fq::from_raw_bytes(&bytes[..32])?, y: Fq::from_raw_bytes(&bytes[32..])? };
        bool::from(point.is_on_curve() & !point.is_identity()).then_some(point)
    };
    read_all(reader, count, G1_BYTES, decode)?
        .ok_or_else(|| Error::damaged("a G1 point in it is not on the curve"))
}

/// The generator of G2, then tau times it, which is returned.
pub(crate) fn read_tau(reader: &mut impl Read) -> Result<G2Affine, Error> {
    let fq2 = |bytes: &[u8]| {
        Some(Fq2::new(Fq::from_raw_bytes(&bytes[..32])?, Fq::from_raw_bytes(&bytes[32..])?))
    };
    let decode = |bytes: &[u8]| Some(G2Affine { x: fq2(&bytes[..64])?, y: fq2(&bytes[64..])? });
    match read_all(reader, 2, G2_BYTES, decode)?.as_deref() {
        Some(&[generator, tau]) if generator == G2Affine::generator() => {
            decode_tau(&Bn254Poseidon::encode_signature(&tau))
                .map_err(|error| Error::damaged(format!("its tau in G2: {error}")))
        }
        _ => Err(Error::damaged("its G2 points are not the generator and a multiple of it")),
    }
}

/// tau in the EVM's encoding. It is held to what a signature is: in G2, and not infinity.
pub(crate) fn decode_tau(bytes: &[u8]) -> Result<G2Affine, quorate_schemes::EncodingError> {
    Signature::<Bn254Poseidon>::from_bytes(bytes).map(|point| point.point())
}

/// Decodes piece by piece, so that the bytes stay in the cache and are never all in memory.
fn read_all<T: Default + Send>(
    reader: &mut impl Read,
    count: usize,
    size: u64,
    decode: impl Fn(&[u8]) -> Option<T> + Send + Sync,
) -> Result<Option<Vec<T>>, Error> {
    const PIECE: usize = 1 << 15;
    let (mut all, mut bytes, size) = (Vec::with_capacity(count), Vec::new(), size as usize);
    let has_failed = AtomicBool::new(false);
    let failed = || {
        has_failed.store(true, Relaxed);
        T::default()
    };
    while all.len() < count {
        bytes.resize(PIECE.min(count - all.len()) * size, 0);
        reader.read_exact(&mut bytes)?;
        // The threads are the first to touch the new memory, so they share its page faults.
        all.par_extend(bytes.par_chunks(size).map(|bytes| decode(bytes).unwrap_or_else(failed)));
        if has_failed.load(Relaxed) {
            return Ok(None);
        }
    }
    Ok(Some(all))
}
