//! The part of a statement that [`Pairing::Verifier`](crate::Pairing) leaves to the verifier.

use quorate_schemes::{EncodingError, Error as SchemeError, KeyError, PublicKey, Signature, Suite};

use crate::{Attestation, Committee, Error, Rejection};

/// The points that a proof carries for the verifier's pairing, in the suite's canonical encodings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PairingPoints {
    /// The aggregate signature.
    pub signature: Vec<u8>,
    /// The sum of the signers' keys, which the proof binds.
    pub signers_key: Vec<u8>,
    /// The same in G2, where the suite has that. The verifier checks that it matches.
    pub signers_key_g2: Option<Vec<u8>>,
}

impl PairingPoints {
    pub(crate) fn new<S: Suite>(
        committee: &Committee<S>,
        attestation: &Attestation<S>,
    ) -> Result<Self, SchemeError> {
        let (signers_key, signers_key_g2) = committee.signers_key(&attestation.signers)?.to_parts();
        Ok(Self { signature: attestation.signature.to_bytes(), signers_key, signers_key_g2 })
    }

    /// Checks each point's curve and subgroup, that it is not infinity, and that it is written in
    /// the one way that a proof allows.
    pub(crate) fn decode<S: Suite>(&self) -> Result<(PublicKey<S>, Signature<S>), Error> {
        let signature = Signature::from_bytes(&self.signature).map_err(refuse("signature"))?;
        let key = PublicKey::from_parts(&self.signers_key, self.signers_key_g2.as_deref());
        let key = key.map_err(|error| match error {
            KeyError::Key(error) => refuse("signers_key")(error),
            KeyError::KeyG2(error) => refuse("signers_key_g2")(error),
        })?;
        let (signers_key, signers_key_g2) = key.to_parts();
        if *self != (Self { signature: signature.to_bytes(), signers_key, signers_key_g2 }) {
            return Err(Rejection::OtherEncoding.into());
        }
        Ok((key, signature))
    }
}

/// Bytes of the right shape that are no valid point make a proof false. Others make it malformed.
fn refuse(field: &'static str) -> impl Fn(EncodingError) -> Error {
    use EncodingError::{Infinity, NotCanonical, NotInSubgroup, NotOnCurve};
    move |error| match error {
        NotCanonical | NotOnCurve | NotInSubgroup | Infinity => {
            Rejection::Point { field, error }.into()
        }
        _ => Error::damaged(format!("{field}: {error}")),
    }
}
