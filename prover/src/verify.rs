//! Verifying.

use quorate_circuits::{CircuitSuite, Fr, Pairing, public_inputs};
use quorate_schemes::{Message, Root, Statement, Threshold, with_suite};

use crate::{Error, PairingPoints, Proof, Rejection, VerifyingKey, backend};

impl VerifyingKey {
    /// Accepts a proof that at least `threshold` of the committee under `root` signed `message`.
    /// A proof that is well formed but false gives [`Error::Rejected`].
    ///
    /// In `bn254-eigenlayer`, `message` must be a hash that the caller computed itself: see
    /// [`Bn254Eigenlayer`](quorate_schemes::Bn254Eigenlayer).
    pub fn verify(
        &self,
        proof: &Proof,
        root: Root,
        message: &Message,
        threshold: Threshold,
    ) -> Result<(), Error> {
        self.check(proof)?;
        Ok(hold_to(&proof.statement, root, message, threshold)?)
    }

    /// Whether the proof's own statement holds, whichever that is.
    pub fn check(&self, proof: &Proof) -> Result<(), Error> {
        self.check_shape(proof)?;
        let opened = self.open(&proof.statement, proof.pairing_points.as_ref())?;
        self.halo2.verify(proof.hash(), &opened.inputs, &proof.bytes)?;
        opened.check_signature()
    }

    pub(crate) fn check_shape(&self, proof: &Proof) -> Result<(), Error> {
        Error::unless_suite(self.suite(), proof.suite)?;
        Error::unless_named("setup", self.setup(), proof.setup)?;
        Error::unless_named("verifying_key", self.fingerprint(), proof.verifying_key)?;
        Error::unless_length(backend::proof_length(proof.hash(), self.halo2.key.cs()), &proof.bytes)
    }

    /// Checks that a statement and its points are well formed for this key. It verifies nothing.
    pub(crate) fn open<'a>(
        &self,
        statement: &'a Statement,
        points: Option<&PairingPoints>,
    ) -> Result<Opened<'a>, Error> {
        with_suite!(self.suite(), S => self.open_in::<S>(statement, points))
    }

    fn open_in<'a, S: CircuitSuite>(
        &self,
        statement: &'a Statement,
        points: Option<&PairingPoints>,
    ) -> Result<Opened<'a>, Error> {
        let refuse = |problem: &str| Err(Error::damaged(format!("signature: {problem}")));
        let points = match (self.pairing(), points) {
            (Pairing::Circuit, None) => None,
            (Pairing::Verifier, Some(points)) => Some(points.decode::<S>()?),
            (Pairing::Circuit, Some(_)) => {
                return refuse("these keys check it in the circuit, so a proof carries none");
            }
            (Pairing::Verifier, None) => {
                return refuse("missing, and these keys leave the pairing to the verifier");
            }
        };
        let signers_key = points.as_ref().map(|(key, _)| key);
        let inputs = public_inputs(statement, self.capacity(), self.pairing(), signers_key)?;
        let signed = move || {
            points.is_none_or(|(key, signature)| key.verifies(&statement.message, &signature))
        };
        Ok(Opened { inputs, signed: Box::new(signed) })
    }
}

pub(crate) struct Opened<'a> {
    /// What the proof must verify against.
    pub(crate) inputs: Vec<Fr>,
    signed: Box<dyn FnOnce() -> bool + 'a>,
}

impl Opened<'_> {
    /// Does the pairing, if the keys leave it to the verifier.
    pub(crate) fn check_signature(self) -> Result<(), Error> {
        if (self.signed)() { Ok(()) } else { Err(Rejection::WrongSignature.into()) }
    }
}

/// Refuses a statement that is not the one that the verifier asks about.
pub(crate) fn hold_to(
    statement: &Statement,
    root: Root,
    message: &Message,
    threshold: Threshold,
) -> Result<(), Rejection> {
    if statement.root != root {
        return Err(Rejection::OtherRoot(statement.root));
    }
    if statement.message != *message {
        return Err(Rejection::OtherMessage);
    }
    if !threshold.is_met(statement) {
        let (signed, total) = (statement.signed_weight.clone(), statement.total_weight.clone());
        return Err(Rejection::UnderThreshold { signed, total, threshold });
    }
    Ok(())
}
