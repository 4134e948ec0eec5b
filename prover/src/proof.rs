//! Proving and verifying.

use std::{
    fmt,
    time::{Duration, Instant},
};

use quorate_circuits::{CircuitSuite, Fr, Pairing, QuorumChip, QuorumWitness, public_inputs};
use quorate_schemes::{EncodingError, Message, Root, Statement, SuiteId, Threshold, with_suite};
use sha3::{Digest, Keccak256};

use crate::{
    Attestation, Committee, Device, Error, PairingPoints, Profile, ProvingKey, Rejection,
    VerifyingKey,
    backend::{self, Hash},
};

/// The Keccak-256 that names a verifying key or a setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub(crate) [u8; 32]);

impl Fingerprint {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self(Keccak256::digest(bytes).into())
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, EncodingError> {
        bytes
            .try_into()
            .map(Self)
            .map_err(|_| EncodingError::Length { expected: 32, found: bytes.len() })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{}", hex::encode(self.0))
    }
}

/// A statement and its proof. None of it is to be believed until [`VerifyingKey::verify`] accepts it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// How the committee signs.
    pub suite: SuiteId,
    /// What is claimed.
    pub statement: Statement,
    /// The verifying key that it was made for.
    pub verifying_key: Fingerprint,
    /// That key's setup.
    pub setup: Fingerprint,
    /// halo2's transcript.
    pub bytes: Vec<u8>,
    /// Whether its challenges come from Poseidon, as [`compress`](crate::compress) needs, rather
    /// than from Keccak-256, as the EVM does.
    pub compressible: bool,
    /// What the verifier pairs, if the keys leave that to it.
    pub pairing_points: Option<PairingPoints>,
}

impl Proof {
    fn hash(&self) -> Hash {
        if self.compressible { Hash::Poseidon } else { Hash::Keccak }
    }
}

/// A new proof, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proved {
    /// The proof, already verified once.
    pub proof: Proof,
    /// Witness generation and proving.
    pub prove_time: Duration,
    /// That verification.
    pub verify_time: Duration,
    #[doc(hidden)]
    pub profile: Profile,
}

impl ProvingKey {
    /// Checks the attestation natively, proves it, and verifies the proof.
    pub fn prove<S: CircuitSuite>(
        &self,
        committee: &Committee<S>,
        attestation: &Attestation<S>,
    ) -> Result<Proved, Error> {
        self.prove_on(Device::default(), committee, attestation)
    }

    /// The same on a given device. The proof does not tell which.
    pub fn prove_on<S: CircuitSuite>(
        &self,
        device: Device,
        committee: &Committee<S>,
        attestation: &Attestation<S>,
    ) -> Result<Proved, Error> {
        self.prove_with(device, Hash::Keccak, committee, attestation)
    }

    /// A proof that [`compress`](crate::compress) takes, and the EVM does not.
    pub fn prove_compressible<S: CircuitSuite>(
        &self,
        device: Device,
        committee: &Committee<S>,
        attestation: &Attestation<S>,
    ) -> Result<Proved, Error> {
        self.prove_with(device, Hash::Poseidon, committee, attestation)
    }

    fn prove_with<S: CircuitSuite>(
        &self,
        device: Device,
        hash: Hash,
        committee: &Committee<S>,
        attestation: &Attestation<S>,
    ) -> Result<Proved, Error> {
        let verifier = self.verifying_key();
        Error::unless_suite(verifier.suite(), S::ID)?;
        let statement = attestation.verify(committee)?;

        let (started, mut profile, layout) =
            (Instant::now(), Profile::default(), verifier.layout());
        let witness = QuorumWitness::new(committee, attestation, verifier.capacity())?;
        let trace = || QuorumChip::trace(layout.parameters(), verifier.pairing(), &witness);
        let (trace, key) = (profile.witness.time(trace), (&self.powers, &self.key));
        let bytes = backend::prove_trace(device, hash, key, layout, trace, &mut profile)?;
        let prove_time = started.elapsed();

        let pairing_points = match verifier.pairing() {
            Pairing::Circuit => None,
            Pairing::Verifier => Some(PairingPoints::new(committee, attestation)?),
        };
        let proof = Proof {
            suite: S::ID,
            statement,
            verifying_key: verifier.fingerprint(),
            setup: verifier.setup(),
            bytes,
            compressible: hash == Hash::Poseidon,
            pairing_points,
        };
        let started = Instant::now();
        verifier.check(&proof).map_err(Error::own_proof_refused)?;
        Ok(Proved { proof, prove_time, verify_time: started.elapsed(), profile })
    }
}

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
