//! The verifying key and its file.

use std::path::Path;

use halo2_base::halo2_proofs::{plonk::permutation, poly::EvaluationDomain};
use quorate_circuits::{Layout, MerkleChip, Pairing, Parameters, QuorumChip, Strips};
use quorate_data_gen::json::{self, Object};
use quorate_schemes::{
    Bn254Poseidon, Suite, SuiteId,
    curves::{
        bn256::{G1Affine, G2Affine},
        ff::PrimeField,
    },
};
use serde_json::{Value, json};

use super::VERIFYING_FILE;
use crate::{
    Ceremony, Error, Fingerprint, backend,
    files::{self, File, hex},
    machine::check_memory,
    plan::{Job, verifying_memory},
    srs::{Powers, points::decode_tau},
};

/// Verifies proofs for every committee up to a capacity.
#[derive(Clone, Debug)]
pub struct VerifyingKey {
    stored: Stored,
    fingerprint: Fingerprint,
    pub(crate) params: backend::Params,
    pub(crate) key: backend::VerifyingKey,
}

/// What the file holds.
#[derive(Clone, Debug)]
struct Stored {
    job: Job,
    layout: Layout,
    tau: G2Affine,
    /// halo2's digest of the gates and the commitments, which starts every transcript.
    digest: Fingerprint,
    fixed: Vec<G1Affine>,
    permutation: Vec<G1Affine>,
}

impl VerifyingKey {
    pub(super) fn new(job: Job, layout: Layout, tau: G2Affine, key: backend::VerifyingKey) -> Self {
        let (fixed, permutation) =
            (key.fixed_commitments().clone(), key.permutation().commitments().clone());
        let params = Powers::for_verifier(tau).into_params(layout.degree());
        let stored = Stored { job, layout, tau, digest: digest(&key), fixed, permutation };
        Self { fingerprint: stored.fingerprint(), stored, params, key }
    }

    /// Reads `verifying-key.json` in `folder`.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let opened = File::open(&folder.as_ref().join(VERIFYING_FILE))?;
        opened.parse(|file| {
            let stored = Stored::parse(opened.suite, file)?;
            if file.field("fingerprint")?.decode(Fingerprint::from_bytes)? != stored.fingerprint() {
                return Err(Error::damaged(
                    "it is corrupt: its contents do not match its fingerprint",
                ));
            }
            let Stored { job, layout, tau, fixed, permutation, .. } = stored;
            check_memory("verifying", verifying_memory(layout.degree()))?;

            let system = backend::constraint_system(&layout);
            let fits = fixed.len() == system.num_fixed_columns()
                && permutation.len() == system.permutation().get_columns().len();
            let domain = EvaluationDomain::new(system.degree() as u32, layout.degree());
            let permutation = permutation::VerifyingKey::from_commitments(permutation);
            let key = backend::VerifyingKey::from_parts(
                domain,
                fixed,
                permutation,
                system,
                Vec::new(),
                false,
            );
            if !fits || digest(&key) != stored.digest {
                return Err(Error::damaged("it was made for other gates than this build has"));
            }
            Ok(Self::new(job, layout, tau, key))
        })
    }

    pub(super) fn render(&self) -> String {
        files::render(
            self.suite(),
            [("fingerprint", hex(&self.fingerprint.0))].into_iter().chain(self.stored.fields()),
        )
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
        Ceremony::of(&self.stored.tau)
    }

    /// Names the key: it covers everything in the file.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Names the key's setup.
    pub fn setup(&self) -> Fingerprint {
        Fingerprint::of(&Bn254Poseidon::encode_signature(&self.stored.tau))
    }

    /// The length of every proof under this key.
    pub fn proof_bytes(&self) -> usize {
        backend::proof_length(self.key.cs())
    }
}

fn digest(key: &backend::VerifyingKey) -> Fingerprint {
    let mut bytes = key.transcript_repr().to_repr();
    bytes.reverse();
    Fingerprint(bytes)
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
            Some(field) => field.text()?.parse::<Pairing>().map_err(|error| field.error(error))?,
            None => Pairing::Circuit,
        };
        let number = |name| file.field(name)?.integer::<u32>();
        let parameters =
            Parameters::new(number("lookup_bits")?, number("limb_bits")?, number("num_limbs")?)?;
        let lanes = file.field("lanes")?.object()?;
        let lane = |name| lanes.field(name)?.integer::<usize>();
        let lanes = Strips {
            arithmetic: lane("arithmetic")?,
            poseidon: lane("poseidon")?,
            range: lane("range")?,
        };
        let points = |name| -> Result<Vec<G1Affine>, json::Error> {
            file.field(name)?
                .items(name)?
                .iter()
                .map(|point| point.decode(Bn254Poseidon::decode_key))
                .collect()
        };
        Ok(Self {
            job: Job { suite, pairing, capacity },
            layout: Layout::new(number("degree")?, parameters, lanes)?,
            tau: file.field("tau_g2")?.decode(decode_tau)?,
            digest: file.field("digest")?.decode(Fingerprint::from_bytes)?,
            fixed: points("fixed_commitments")?,
            permutation: points("permutation_commitments")?,
        })
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        let (parameters, lanes) = (self.layout.parameters(), self.layout.lanes());
        let points = |points: &[G1Affine]| {
            points.iter().map(|point| hex(&Bn254Poseidon::encode_key(point))).collect()
        };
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
            ("tau_g2", hex(&Bn254Poseidon::encode_signature(&self.tau))),
            ("digest", hex(&self.digest.0)),
            ("fixed_commitments", points(&self.fixed)),
            ("permutation_commitments", points(&self.permutation)),
        ];
        if self.job.pairing != Pairing::Circuit {
            fields.insert(0, ("pairing", self.job.pairing.to_string().into()));
        }
        fields
    }

    /// The hash of the file as it is written, without its fingerprint and its white space.
    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(
            files::render(self.job.suite, self.fields())
                .split_whitespace()
                .collect::<String>()
                .as_bytes(),
        )
    }
}
