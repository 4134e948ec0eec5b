//! A message, who signed it, and their aggregate signature.

use crate::{Committee, Error, Message, Signature, Signers, Statement, Suite};

/// The claim that the marked members signed the message. [`Attestation::verify`] checks it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attestation<S: Suite> {
    /// What was signed.
    pub message: Message,
    /// Who signed it.
    pub signers: Signers,
    /// The sum of their signatures.
    pub signature: Signature<S>,
}

impl<S: Suite> Attestation<S> {
    /// Puts the parts together, unchecked.
    pub fn new(message: Message, signers: Signers, signature: Signature<S>) -> Self {
        Self { message, signers, signature }
    }

    /// Adds up `(member, signature)` shares without verifying them. For shares that may be
    /// wrong, there is [`Attestation::collect`].
    pub fn aggregate(
        committee: &Committee<S>,
        message: Message,
        shares: &[(usize, Signature<S>)],
    ) -> Result<Self, Error> {
        let members = committee.members().len();
        let signers = Signers::from_indices(members, shares.iter().map(|share| share.0))?;
        let signature = Signature::sum(shares.iter().map(|(_, signature)| signature))?;
        Ok(Self { message, signers, signature })
    }

    /// Checks the signature under the sum of the marked keys, and says what that establishes.
    pub fn verify(&self, committee: &Committee<S>) -> Result<Statement, Error> {
        S::check_message(self.message.as_bytes())?;
        committee.signers_key(&self.signers)?.check(&self.message, &self.signature)?;
        Ok(Statement {
            root: committee.root(),
            message: self.message.clone(),
            signers: self.signers.clone(),
            signed_weight: self.signers.indices().map(|i| committee.members()[i].weight).sum(),
            total_weight: committee.total_weight().clone(),
        })
    }
}
