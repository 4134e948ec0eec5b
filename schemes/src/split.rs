//! A secret key split between devices, all of which must take part in a signature.
//!
//! The shares are random and add up to the key, so all but one of them say nothing about it. Devices
//! sign without talking to each other, and the sum of their partial signatures is the very signature
//! that the whole key makes. Make the proof of possession before dropping the whole key.
//!
//! ```
//! use quorate_schemes::{Bn254Poseidon, Message, SecretKey, split};
//!
//! let secret = SecretKey::<Bn254Poseidon>::generate();
//! let (key, shares) = (secret.public_key(), split::split(&secret, 2)?);
//!
//! let message = Message::new(b"block 42".to_vec())?;
//! let partials = [shares[0].sign(&message)?, shares[1].sign(&message)?];
//! assert_eq!(split::combine(&key, &message, &partials)?, secret.sign(&message)?);
//! # Ok::<(), quorate_schemes::Error>(())
//! ```

use crate::{Domain, Error, Message, PublicKey, SecretKey, Signature, Variant, distinct::keyed};

/// The most shares of one key.
pub const MAX_SHARES: usize = 255;

/// What one device holds.
#[derive(Debug)]
pub struct KeyShare<S: Variant> {
    secret: SecretKey<S>,
    whole_key: PublicKey<S>,
}

/// One device's part of a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartialSignature<S: Variant> {
    /// The public key of the device's share, by which a wrong part is told from the others.
    pub share_key: PublicKey<S>,
    /// The share's signature.
    pub signature: Signature<S>,
}

/// Splits `secret` into 2 to [`MAX_SHARES`] shares.
pub fn split<S: Variant>(secret: &SecretKey<S>, shares: usize) -> Result<Vec<KeyShare<S>>, Error> {
    if !(2..=MAX_SHARES).contains(&shares) {
        return Err(Error::ShareCount(shares));
    }
    let whole_key = secret.public_key();
    loop {
        let random = Vec::from_iter((1..shares).map(|_| SecretKey::<S>::generate()));
        let rest = random.iter().fold(secret.scalar(), |rest, share| rest - share.scalar());
        if let Ok(last) = SecretKey::from_scalar(rest) {
            let secrets = random.into_iter().chain([last]);
            return Ok(secrets.map(|secret| KeyShare::new(secret, whole_key)).collect());
        }
    }
}

impl<S: Variant> KeyShare<S> {
    /// A share from what [`KeyShare::secret`] and [`KeyShare::whole_key`] gave.
    pub fn new(secret: SecretKey<S>, whole_key: PublicKey<S>) -> Self {
        Self { secret, whole_key }
    }

    /// The share itself.
    pub fn secret(&self) -> &SecretKey<S> {
        &self.secret
    }

    /// The key that was split.
    pub fn whole_key(&self) -> PublicKey<S> {
        self.whole_key
    }

    /// This device's part of [`SecretKey::sign`], as a committee takes it.
    pub fn sign(&self, message: &Message) -> Result<PartialSignature<S>, Error> {
        Ok(self.partial(self.secret.sign(message)?))
    }

    /// This device's part of [`distinct::sign`](crate::distinct::sign).
    pub fn sign_distinct(&self, message: &Message) -> PartialSignature<S> {
        self.partial(self.secret.sign_in(Domain::Keyed, &keyed(&self.whole_key, message)))
    }

    fn partial(&self, signature: Signature<S>) -> PartialSignature<S> {
        PartialSignature { share_key: self.secret.public_key(), signature }
    }

    pub(crate) fn times(&self, factor: S::Scalar) -> Self {
        Self::new(self.secret.times(factor), self.whole_key.times(factor))
    }
}

/// Checks each part that [`KeyShare::sign`] made, and that none is missing, and adds them up.
pub fn combine<S: Variant>(
    whole_key: &PublicKey<S>,
    message: &Message,
    partials: &[PartialSignature<S>],
) -> Result<Signature<S>, Error> {
    S::check_message(message.as_bytes())?;
    combine_in(Domain::Message, message.as_bytes(), whole_key, partials)
}

/// The same for the parts that [`KeyShare::sign_distinct`] made.
pub fn combine_distinct<S: Variant>(
    whole_key: &PublicKey<S>,
    message: &Message,
    partials: &[PartialSignature<S>],
) -> Result<Signature<S>, Error> {
    combine_in(Domain::Keyed, &keyed(whole_key, message), whole_key, partials)
}

fn combine_in<S: Variant>(
    domain: Domain,
    bytes: &[u8],
    whole_key: &PublicKey<S>,
    partials: &[PartialSignature<S>],
) -> Result<Signature<S>, Error> {
    let is_wrong =
        |part: &PartialSignature<S>| !part.share_key.verifies_in(domain, bytes, &part.signature);
    if let Some(place) = partials.iter().position(is_wrong) {
        return Err(Error::WrongPartial(place));
    }
    if PublicKey::sum(partials.iter().map(|part| &part.share_key)).as_ref() != Some(whole_key) {
        return Err(Error::IncompleteKey(partials.len()));
    }
    Signature::sum(partials.iter().map(|part| &part.signature))
}
