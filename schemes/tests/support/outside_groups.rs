//! Points of BLS12-381 and its twist that are outside G1 and G2.

use quorate_schemes::blstrs::{G1Affine, G2Affine};

fn compressed<const N: usize>(x: u8) -> [u8; N] {
    let mut bytes = [0; N];
    (bytes[0], bytes[N - 1]) = (0x80, x);
    bytes
}

pub fn outside_g1() -> G1Affine {
    let decode = |x| G1Affine::from_compressed_unchecked(&compressed(x)).into_option();
    (1..).filter_map(decode).find(|point| (!point.is_torsion_free()).into()).unwrap()
}

pub fn outside_g2() -> G2Affine {
    let decode = |x| G2Affine::from_compressed_unchecked(&compressed(x)).into_option();
    (1..).filter_map(decode).find(|point| (!point.is_torsion_free()).into()).unwrap()
}
