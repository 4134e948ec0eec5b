//! dms: plain BLS multi-signatures under Schnorr proofs of possession.
//!
//! A proof is checked without a pairing, and any number of them with one multi-scalar
//! multiplication. Keys do not depend on each other, so members can [join](crate::Roster::join)
//! later, and only theirs are checked.
//!
//! ```
//! use quorate_schemes::{Bls12381KeysInG2, Message, Pop, Roster, SecretKey, Signature, Signers};
//!
//! let secrets = [(); 3].map(|()| SecretKey::<Bls12381KeysInG2>::generate());
//! let entries = secrets.each_ref().map(|secret| (secret.public_key(), Pop::schnorr(secret)));
//! let mut roster = Roster::default();
//! roster.join(&entries[..2])?;
//! roster.join(&entries[2..])?;
//!
//! let message = Message::new(b"block 42".to_vec())?;
//! let signature = Signature::sum(&[secrets[0].sign(&message)?, secrets[2].sign(&message)?])?;
//! roster.verify(&Signers::from_indices(3, [0, 2])?, &message, &signature)?;
//! # Ok::<(), quorate_schemes::Error>(())
//! ```

use halo2curves_axiom::{
    ff::{Field, PrimeField},
    group::{Curve, Group, prime::PrimeCurveAffine},
};

use crate::{
    EncodingError, Point, PublicKey, SecretKey, Variant, batch, bls::finite, bn254::encoding,
    oracle::Oracle,
};

/// (R, z), with zG = R + cX for the key X and c = H(X, X, R).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof<S: Variant> {
    commitment: S::KeyPoint,
    response: S::Scalar,
}

impl<S: Variant> Proof<S> {
    /// A key proves one statement only, so its nonce can be a hash of the secret.
    pub(crate) fn new(secret: &SecretKey<S>) -> Self {
        let nonce: S::Scalar = Oracle::new::<S>("dms/nonce").absorb(secret.expose_bytes()).scalar();
        let commitment = (S::KeyPoint::generator() * nonce).to_affine();
        let response = nonce + challenge(&secret.public_key(), &commitment) * secret.scalar();
        Self { commitment, response }
    }

    /// Reads R, as a key is encoded, and then z in 32 big-endian bytes. It checks R's subgroup,
    /// without which a batch could pass a proof that fails alone.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EncodingError> {
        let point_bytes = S::encode_key(&S::KeyPoint::generator()).len();
        if bytes.len() != point_bytes + 32 {
            return Err(EncodingError::Length { expected: point_bytes + 32, found: bytes.len() });
        }
        let (commitment, response) = bytes.split_at(point_bytes);
        let commitment = finite(S::decode_key(commitment)?)?;
        Ok(Self { commitment, response: encoding::decode_field(response)? })
    }

    /// R and then z.
    pub fn to_bytes(&self) -> Vec<u8> {
        [S::encode_key(&self.commitment), encoding::encode_field(&self.response).into()].concat()
    }
}

fn challenge<S: Variant>(key: &PublicKey<S>, commitment: &S::KeyPoint) -> S::Scalar {
    let key = key.to_bytes();
    Oracle::new::<S>("dms/pop").absorb(&key).absorb(&key).absorb(S::encode_key(commitment)).scalar()
}

/// Whether a random combination of R + cX - zG is zero.
pub(crate) fn all_hold<S: Variant>(claims: &[(PublicKey<S>, Proof<S>)]) -> bool {
    let (mut points, mut factors) = (vec![S::KeyPoint::generator()], vec![S::Scalar::ZERO]);
    for (key, proof) in claims {
        let factor = S::Scalar::from_u128(batch::random_factor());
        points.extend([proof.commitment, key.point]);
        factors.extend([factor, factor * challenge(key, &proof.commitment)]);
        factors[0] -= factor * proof.response;
    }
    S::KeyPoint::combination(&points, &factors).is_identity().into()
}
