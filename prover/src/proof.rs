//! Proofs, and making them.

use std::{
    fmt,
    time::{Duration, Instant},
};

use quorate_circuits::{CircuitSuite, Pairing, QuorumChip, QuorumWitness};
use quorate_schemes::{EncodingError, Statement, SuiteId};
use sha3::{Digest, Keccak256};

use crate::{
    Attestation, Committee, Device, Error, PairingPoints, Profile, ProvingKey,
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

/// A statement and its proof. None of it is to be believed until [`VerifyingKey::verify`](crate::VerifyingKey::verify)
/// accepts it.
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
    pub(crate) fn hash(&self) -> Hash {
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
        let key = (&self.powers, &self.key);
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
