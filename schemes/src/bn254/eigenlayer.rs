//! The suite `bn254-eigenlayer`.

use halo2curves_axiom::{
    CurveAffine,
    bn256::{Fq, Fr, G1Affine, G2Affine},
    ff::{Field, FromUniformBytes},
};
use num_bigint::BigUint;
use sha3::{Digest, Sha3_256};

use super::{Bn254KeysInG2, encoding};
use crate::{
    Domain, EncodingError, Error, Suite, SuiteId, Variant, packing::Packing, poseidon::RATE,
    variant::sealed::Sealed,
};

const DIGEST_BYTES: usize = 32;

/// How EigenLayer and Symbiotic sign: keys in both groups, and signatures in G1 on 32 bytes.
///
/// **A signature means something only if its verifier got the 32 bytes by hashing something
/// itself.** They are used as an x-coordinate, so neighbouring values collide, and anyone can sign
/// the x of kG with k times the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bn254Eigenlayer;

impl Sealed for Bn254Eigenlayer {}

impl Variant for Bn254Eigenlayer {
    const NAME: &'static str = Self::ID.name();

    type Scalar = Fr;
    type KeyPoint = G1Affine;
    type PairedKey = G2Affine;
    type SignaturePoint = G1Affine;

    /// x and y, or gnark's compressed form.
    fn decode_key(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
        match bytes.try_into() {
            Ok(compressed) => encoding::decompress_g1(compressed),
            Err(_) => encoding::decode_g1(bytes),
        }
    }

    fn encode_key(key: &G1Affine) -> Vec<u8> {
        encoding::encode_g1(key)
    }

    /// With c1 first as contracts write it, with c0 first as EigenLayer's SDK does, or in gnark's
    /// compressed form.
    fn decode_paired_key(bytes: &[u8]) -> Result<G2Affine, EncodingError> {
        if let Ok(compressed) = bytes.try_into() {
            return encoding::decompress_g2(compressed);
        }
        match encoding::decode_g2(bytes) {
            Err(EncodingError::NotOnCurve) => {
                let mut swapped = bytes.to_vec();
                swapped.chunks_mut(64).for_each(|coordinate| coordinate.rotate_left(32));
                encoding::decode_g2(&swapped)
            }
            other => other,
        }
    }

    fn encode_paired_key(key: &G2Affine) -> Vec<u8> {
        encoding::encode_g2(key)
    }

    fn decode_signature(bytes: &[u8]) -> Result<G1Affine, EncodingError> {
        Self::decode_key(bytes)
    }

    fn encode_signature(signature: &G1Affine) -> Vec<u8> {
        Self::encode_key(signature)
    }

    fn as_paired_key(_: &G1Affine) -> Option<G2Affine> {
        None
    }

    fn is_same_key(key: &G1Affine, paired: &G2Affine) -> bool {
        let pairs = [(G2Affine::generator(), *key), (*paired, -G1Affine::generator())];
        Self::pairings_cancel(pairs.len(), |i| pairs[i])
    }

    fn split_key(bytes: &[u8]) -> (&[u8], Option<&[u8]>) {
        match bytes.len() {
            length @ (96 | 192) => (&bytes[..length / 3], Some(&bytes[length / 3..])),
            _ => (bytes, None),
        }
    }

    fn check_message(message: &[u8]) -> Result<(), Error> {
        match message.len() {
            DIGEST_BYTES => Ok(()),
            found => Err(Error::NotADigest { suite: Self::ID, found }),
        }
    }

    /// Every digest is a message here, so only the hash can set the other domains apart. It is
    /// SHA3-256, whose digests no payload reaches under the Keccak-256 that these services sign with.
    fn hash_to_curve(domain: Domain, message: &[u8]) -> G1Affine {
        let tag = match domain {
            Domain::Message => return try_and_increment(message),
            Domain::Possession => "quorate/bn254-eigenlayer/pop",
            Domain::Keyed => "quorate/bn254-eigenlayer/keyed",
        };
        try_and_increment(&Sha3_256::new_with_prefix(tag).chain_update(message).finalize())
    }

    fn pairings_cancel(count: usize, pair: impl Fn(usize) -> (G2Affine, G1Affine) + Sync) -> bool {
        Bn254KeysInG2::pairings_cancel(count, pair)
    }
}

impl Suite for Bn254Eigenlayer {
    const ID: SuiteId = SuiteId::Bn254Eigenlayer;

    fn leaf_words(key: &G1Affine, weight: u128) -> [Fr; RATE] {
        Packing::BN254.leaf_words([key.x, key.y], weight)
    }
}

/// The first x from `digest` on that is on the curve, with y = (x³ + 3)^((p + 1) / 4).
fn try_and_increment(digest: &[u8]) -> G1Affine {
    let minus_one = BigUint::from_bytes_be(&encoding::encode_field(&-Fq::ONE));
    let exponent = ((minus_one + 2u8) / 4u8).to_u64_digits();
    let mut wide = [0; 64];
    wide.iter_mut().zip(digest.iter().rev()).for_each(|(place, &byte)| *place = byte);
    let mut x = Fq::from_uniform_bytes(&wide);
    loop {
        let square = x.cube() + G1Affine::b();
        let y = square.pow_vartime(&exponent);
        if y.square() == square {
            return G1Affine { x, y };
        }
        x += Fq::ONE;
    }
}
