//! One signature for many signers' own messages (Boneh, Gentry, Lynn and Shacham).
//!
//! Each signs the hash of its key and then its message, so nobody needs a proof of possession, and
//! messages may repeat. Verifying takes a pairing for each signer. These signatures have a domain of
//! their own: a committee's members sign with [`SecretKey::sign`].
//!
//! ```
//! use quorate_schemes::{Bls12381Ethereum, Message, SecretKey, distinct};
//!
//! let (mut claims, mut signatures) = (Vec::new(), Vec::new());
//! for text in ["pay Ada 5", "pay Ben 7"] {
//!     let secret = SecretKey::<Bls12381Ethereum>::generate();
//!     let message = Message::new(text.into())?;
//!     signatures.push(distinct::sign(&secret, &message));
//!     claims.push((secret.public_key(), message));
//! }
//! distinct::verify(&claims, &distinct::aggregate(&claims, &signatures)?)?;
//! # Ok::<(), quorate_schemes::Error>(())
//! ```

use crate::{
    Domain, Error, Message, PublicKey, SecretKey, Signature, Variant, batch, bls::pairs_with,
    possession,
};

/// A signer, and what it signed.
pub type Claim<S> = (PublicKey<S>, Message);

/// Signs `message` together with the signer's key.
pub fn sign<S: Variant>(secret: &SecretKey<S>, message: &Message) -> Signature<S> {
    secret.sign_in(Domain::Keyed, &keyed(&secret.public_key(), message))
}

/// Verifies one signature for each claim, in batches, and adds them up. It names the first wrong one.
pub fn aggregate<S: Variant>(
    claims: &[Claim<S>],
    signatures: &[Signature<S>],
) -> Result<Signature<S>, Error> {
    if claims.len() != signatures.len() {
        let (expected, found) = (claims.len(), signatures.len());
        return Err(Error::Count { what: "signatures", expected, found });
    }
    let all_hold = |signed: &[(&Claim<S>, &Signature<S>)]| {
        let pairs = Vec::from_iter(signed.iter().map(|((key, _), signature)| (*key, **signature)));
        possession::signed_by_each(&pairs, |i| hash(signed[i].0))
    };
    match batch::first_wrong(&Vec::from_iter(claims.iter().zip(signatures)), all_hold) {
        Some(signer) => Err(Error::WrongShare(signer)),
        None => Signature::sum(signatures),
    }
}

/// Checks that each key signed its message. A lone signature is an aggregate of one.
pub fn verify<S: Variant>(claims: &[Claim<S>], signature: &Signature<S>) -> Result<(), Error> {
    claims.first().ok_or(Error::NoSigners)?;
    possession::check_parts(&Vec::from_iter(claims.iter().map(|(key, _)| *key)), 0)?;
    let pair = |i: usize| (claims[i].0.paired, hash(&claims[i]));
    if pairs_with::<S>(claims.len(), pair, signature.0) {
        Ok(())
    } else {
        Err(Error::WrongSignature)
    }
}

fn hash<S: Variant>((key, message): &Claim<S>) -> S::SignaturePoint {
    S::hash_to_curve(Domain::Keyed, &keyed(key, message))
}

pub(crate) fn keyed<S: Variant>(key: &PublicKey<S>, message: &Message) -> Vec<u8> {
    [&key.to_bytes(), message.as_bytes()].concat()
}
