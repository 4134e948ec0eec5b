//! SpeedyMuSig (Crites, Komlo and Maller): MuSig2's rounds, under the plain sum of keys that have
//! proved possession.
//!
//! A signer can shift that sum by any multiple of the generator, and so hide a Taproot commitment in
//! it. [Tweak](super::Group::tweaked) the key as BIP-341 says before using it as an output.
//!
//! ```
//! use quorate_schemes::schnorr::{SecretKey, speedy};
//!
//! let (ada, ben) = (SecretKey::generate(), SecretKey::generate());
//! let group = speedy::group(&[&ada, &ben].map(|key| (key.public_key(), speedy::Pop::new(key))))?;
//!
//! let (ada, first) = speedy::Round1::new(&group, &ada)?;
//! let (ben, second) = speedy::Round1::new(&group, &ben)?;
//! let nonces = [first, second];
//! let ((combiner, first), (_, second)) = (ada.sign(&nonces, b"pay 5")?, ben.sign(&nonces, b"pay 5")?);
//!
//! assert!(group.key().verifies(b"pay 5", &combiner.finish(&[first, second])?));
//! # Ok::<(), quorate_schemes::schnorr::Error>(())
//! ```

use k256::{ProjectivePoint, Scalar};

pub use super::musig2::{AggregateNonce, Nonce, Round1, aggregate_nonces, combiner};
use super::{
    Contribution, Error, Group, PublicKey, SecretKey,
    bip340::{decode, decode_scalar, join, tagged_scalar},
    combination::combination,
    error::read_each,
};

/// A proof of possession: R and z, with zG = R + cX for the key X and c = H(X, X, R).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pop(pub [u8; 65]);

impl Pop {
    /// Proves possession of `secret`.
    pub fn new(secret: &SecretKey) -> Self {
        let nonce = SecretKey::generate();
        let commitment = nonce.public_key().0;
        let response =
            nonce.scalar() + challenge(&secret.public_key(), &commitment) * secret.scalar();
        Self(join(&commitment, &response.to_bytes()))
    }

    fn check(&self, key: &PublicKey) -> Option<()> {
        let (commitment, response) = self.0.split_last_chunk()?;
        let terms = [
            (ProjectivePoint::GENERATOR, decode_scalar(*response)?),
            (decode(&key.0)?, -challenge(key, commitment)),
        ];
        (combination(terms) == decode(commitment)?).then_some(())
    }
}

/// Checks each proof, and adds up the keys.
pub fn group(signers: &[(PublicKey, Pop)]) -> Result<Group, Error> {
    let keys = Vec::from_iter(signers.iter().map(|(key, _)| *key));
    let group = Group::new(&keys, |_| Scalar::ONE)?;
    read_each(Contribution::ProofOfPossession, keys.len(), signers, |_, (key, pop)| {
        pop.check(key)
    })?;
    Ok(group)
}

fn challenge(key: &PublicKey, commitment: &[u8]) -> Scalar {
    tagged_scalar("quorate/speedy-musig/pop", &[&key.0, &key.0, commitment])
}
