//! A compressed proof, and verifying it.

use quorate_schemes::{Message, Root, Statement, SuiteId, Threshold};

use super::{
    VerifyingKey,
    circuit::{ACCUMULATOR_BYTES, Accumulator},
};
use crate::{
    Error, Fingerprint, PairingPoints, Rejection,
    backend::Hash,
    verify::{Opened, hold_to},
};

/// What is left of an inner proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// What is claimed.
    pub statement: Statement,
    /// What the verifier pairs, if the inner keys leave that to it.
    pub pairing_points: Option<PairingPoints>,
}

/// Statements and their one proof. None of it is to be believed until [`VerifyingKey::verify`]
/// accepts it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// How the committees sign.
    pub suite: SuiteId,
    /// In the order in which their proofs were given.
    pub claims: Vec<Claim>,
    /// The verifying key that it was made for.
    pub verifying_key: Fingerprint,
    /// That key's setup.
    pub setup: Fingerprint,
    /// The accumulator's two points, then halo2's transcript.
    pub bytes: Vec<u8>,
}

impl VerifyingKey {
    /// Accepts a proof whose statements all hold, and returns the first that says that at least
    /// `threshold` of the committee under `root` signed `message`. Otherwise it is like
    /// [`crate::VerifyingKey::verify`].
    pub fn verify<'a>(
        &self,
        proof: &'a Proof,
        root: Root,
        message: &Message,
        threshold: Threshold,
    ) -> Result<&'a Statement, Error> {
        self.check(proof)?;
        let verdicts = proof.claims.iter().map(|Claim { statement, .. }| {
            hold_to(statement, root, message, threshold).map(|()| statement)
        });
        Ok(verdicts.min_by_key(distance).expect("keys are for at least one statement")?)
    }

    /// Whether the proof's own statements hold, whichever they are.
    pub fn check(&self, proof: &Proof) -> Result<(), Error> {
        self.check_shape(proof)?;
        let (accumulator, transcript) = proof.bytes.split_at(ACCUMULATOR_BYTES);
        let accumulator = Accumulator::from_bytes(accumulator)?;
        let (mut inputs, mut statements) = (accumulator.to_inputs(), Vec::new());
        for Claim { statement, pairing_points } in &proof.claims {
            let opened = self.inner().open(statement, pairing_points.as_ref())?;
            inputs.extend(&opened.inputs);
            statements.push(opened);
        }
        self.halo2.verify(Hash::Keccak, &inputs, transcript)?;
        if !accumulator.holds(self.halo2.tau) {
            return Err(Rejection::Invalid.into());
        }
        statements.into_iter().try_for_each(Opened::check_signature)
    }

    /// Refuses a proof that these keys cannot fold.
    pub fn check_inner(&self, proof: &crate::Proof) -> Result<(), Error> {
        if !proof.compressible {
            return Err(Error::NotCompressible);
        }
        self.inner().check(proof)
    }

    /// Refuses any number of proofs but the keys' own.
    pub fn check_count(&self, found: usize) -> Result<(), Error> {
        match self.proofs() {
            expected if expected == found => Ok(()),
            expected => Err(Error::Compression(format!(
                "these keys are for {expected} statement(s) in a proof, not {found}"
            ))),
        }
    }

    pub(crate) fn check_shape(&self, proof: &Proof) -> Result<(), Error> {
        Error::unless_suite(self.inner().suite(), proof.suite)?;
        Error::unless_named("setup", self.inner().setup(), proof.setup)?;
        Error::unless_named("verifying_key", self.fingerprint(), proof.verifying_key)?;
        self.check_count(proof.claims.len())?;
        Error::unless_length(self.proof_bytes(), &proof.bytes)
    }
}

/// How far a statement is from the one that was asked about.
fn distance(verdict: &Result<&Statement, Rejection>) -> u8 {
    match verdict {
        Ok(_) => 0,
        Err(Rejection::OtherRoot(_)) => 3,
        Err(Rejection::OtherMessage) => 2,
        Err(_) => 1,
    }
}
