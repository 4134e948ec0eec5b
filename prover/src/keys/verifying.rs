//! The verifying key and its file.

use std::path::Path;

use quorate_circuits::{
    Layout, MerkleChip, Pairing, Parameters, QuorumChip, Strips, public_input_count,
};
use quorate_data_gen::json::Object;
use quorate_schemes::{Bn254Poseidon, SuiteId, Variant, with_suite};
use serde_json::{Value, json};

use super::{Commitments, Halo2Key, VERIFYING_FILE, check_fingerprint, fingerprint_of};
use crate::{
    Ceremony, Error, Fingerprint,
    backend::{self, Hash},
    files::{self, File, hex},
    plan::Job,
};

/// Verifies proofs for every committee up to a capacity.
#[derive(Clone, Debug)]
pub struct VerifyingKey {
    stored: Stored,
    fingerprint: Fingerprint,
    pub(crate) halo2: Halo2Key,
}

/// What the file holds.
#[derive(Clone, Debug)]
struct Stored {
    job: Job,
    layout: Layout,
    commitments: Commitments,
}

impl VerifyingKey {
    pub(crate) fn new(job: Job, layout: Layout, halo2: Halo2Key) -> Self {
        let stored = Stored { job, layout, commitments: halo2.commitments() };
        Self { fingerprint: fingerprint_of(job.suite, stored.fields()), stored, halo2 }
    }

    /// Reads `verifying-key.json` in `folder`.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let opened = File::open(&folder.as_ref().join(VERIFYING_FILE))?;
        opened.parse(|file| Self::parse(opened.suite, file))
    }

    pub(crate) fn parse(suite: SuiteId, file: &Object<'_>) -> Result<Self, Error> {
        if file.optional("inner").is_some() {
            return Err(Error::damaged("these keys are from `compress setup`, not from `setup`"));
        }
        let stored = Stored::parse(suite, file)?;
        check_fingerprint(file, fingerprint_of(suite, stored.fields()))?;
        let Stored { job, layout, commitments } = stored;
        let halo2 = commitments.restore(backend::constraint_system(&layout), layout.degree())?;
        Ok(Self::new(job, layout, halo2))
    }

    /// The file, less its version and suite.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&'static str, Value)> {
        [("fingerprint", hex(&self.fingerprint.0))].into_iter().chain(self.stored.fields())
    }

    pub(super) fn render(&self) -> String {
        files::render(self.suite(), self.fields())
    }

    pub(crate) fn input_count(&self) -> usize {
        with_suite!(self.suite(), S => public_input_count::<S>(self.capacity(), self.pairing()))
    }

    /// The most members in a committee.
    pub fn capacity(&self) -> usize {
        self.stored.job.capacity
    }

    /// How the committees sign.
    pub fn suite(&self) -> SuiteId {
        self.stored.job.suite
    }

    /// Who checks the signature.
    pub fn pairing(&self) -> Pairing {
        self.stored.job.pairing
    }

    /// The circuit's degree and columns.
    pub fn layout(&self) -> &Layout {
        &self.stored.layout
    }

    /// Whose setup the key was made from, judged by the tau that proofs are checked against.
    pub fn ceremony(&self) -> Ceremony {
        Ceremony::of(&self.halo2.tau)
    }

    /// Names the key: it covers everything in the file.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Names the key's setup.
    pub fn setup(&self) -> Fingerprint {
        Fingerprint::of(&Bn254Poseidon::encode_signature(&self.halo2.tau))
    }

    /// About the peak memory of proving under this key, in bytes.
    pub fn proving_memory(&self) -> u64 {
        crate::plan::proving_memory(self.layout())
    }

    /// The length of every proof under this key but the compressible ones, which are shorter.
    pub fn proof_bytes(&self) -> usize {
        backend::proof_length(Hash::Keccak, self.halo2.key.cs())
    }
}

impl Stored {
    fn parse(suite: SuiteId, file: &Object<'_>) -> Result<Self, Error> {
        let revision = file.field("circuit_revision")?;
        if revision.integer::<u32>()? != QuorumChip::REVISION {
            let problem = format!("this build has revision {}", QuorumChip::REVISION);
            return Err(revision.error(problem).into());
        }
        let capacity = file.field("capacity")?.integer()?;
        MerkleChip::check_capacity(capacity)?;
        let pairing = match file.optional("pairing") {
            Some(field) => field.name()?,
            None => Pairing::Circuit,
        };
        let number = |name| file.field(name)?.integer::<u32>();
        let (limb_bits, num_limbs) = (Some(number("limb_bits")?), Some(number("num_limbs")?));
        let parameters =
            Parameters::with_limbs(suite, number("lookup_bits")?, limb_bits, num_limbs)?;
        let lanes = file.field("lanes")?.object()?;
        let lane = |name| lanes.field(name)?.integer::<usize>();
        let lanes = Strips {
            arithmetic: lane("arithmetic")?,
            poseidon: lane("poseidon")?,
            range: lane("range")?,
        };
        Ok(Self {
            job: Job { suite, pairing, capacity },
            layout: Layout::new(number("degree")?, parameters, lanes)?,
            commitments: Commitments::parse(file)?,
        })
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        let (parameters, lanes) = (self.layout.parameters(), self.layout.lanes());
        let mut fields = vec![
            ("circuit_revision", QuorumChip::REVISION.into()),
            ("capacity", self.job.capacity.into()),
            ("degree", self.layout.degree().into()),
            ("lookup_bits", parameters.lookup_bits().into()),
            ("limb_bits", parameters.limb_bits().into()),
            ("num_limbs", parameters.num_limbs().into()),
            (
                "lanes",
                json!({ "arithmetic": lanes.arithmetic, "poseidon": lanes.poseidon, "range": lanes.range }),
            ),
        ];
        fields.extend(self.commitments.fields());
        if self.job.pairing != Pairing::Circuit {
            fields.insert(0, ("pairing", self.job.pairing.to_string().into()));
        }
        fields
    }
}
