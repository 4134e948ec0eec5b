//! The Solidity sources for a verifying key.

use std::path::{Path, PathBuf};

use minijinja::{Environment, UndefinedBehavior, context};
use quorate_circuits::{Pairing, WEIGHT_SUM_BITS};
use quorate_schemes::{
    Bn254Poseidon, MAX_MESSAGE_BYTES, SuiteId, Variant,
    curves::{
        bn256::{Fq, Fr, G2Affine},
        ff::PrimeField,
    },
};
use serde::Serialize;
use serde_json::json;
use sha3::{Digest, Keccak256};

use super::{
    Compiled, Solc, eip2537, folds,
    shape::Shape,
    update::{PAYLOAD_TAG, ROTATION_TAG},
    values::Values,
    yul::PART_BYTES,
};
use crate::{
    Ceremony, Error, Fingerprint, VerifyingKey, backend, compress, files::disk::Draft,
    keys::Halo2Key,
};

/// Each costs about 10,000 gas with its calldata, and a transaction has 2^24.
const MAX_COMMITMENTS: usize = 1200;

const HEADER: &str = include_str!("solidity/header.j2");
/// Each file's name, whether it depends on the keys, and its template.
const FILES: [(&str, bool, &str); 7] = [
    ("IQuorumVerifier", false, include_str!("solidity/IQuorumVerifier.sol.j2")),
    ("Bn254", false, include_str!("solidity/Bn254.sol.j2")),
    ("Bls12381", false, include_str!("solidity/Bls12381.sol.j2")),
    ("Parts", true, include_str!("solidity/Parts.sol.j2")),
    ("Halo2", true, include_str!("solidity/Halo2.sol.j2")),
    ("QuorumVerifier", true, include_str!("solidity/QuorumVerifier.sol.j2")),
    ("QuorumLightClient", true, include_str!("solidity/QuorumLightClient.sol.j2")),
];

/// A verifier in Solidity, the parts that it is split into, and a light client.
#[derive(Clone, Debug)]
pub struct Contracts {
    pub(super) sources: Vec<(String, String)>,
    parts: Vec<String>,
    verifier: String,
}

#[derive(Serialize)]
struct Part {
    name: String,
    field: String,
    id: String,
    lines: Vec<String>,
}

impl Contracts {
    /// The contracts that verify what `key` does.
    pub fn new(key: &VerifyingKey) -> Result<Self, Error> {
        Self::of(key, &key.halo2, key.fingerprint(), None)
    }

    /// The same for compressed proofs. There is no light client if each holds several statements.
    pub fn compressed(key: &compress::VerifyingKey) -> Result<Self, Error> {
        Self::of(key.inner(), &key.halo2, key.fingerprint(), Some(key.proofs()))
    }

    /// For statements under `inner` and proofs under `outer`, which folds `compressed` of them.
    fn of(
        inner: &VerifyingKey,
        outer: &Halo2Key,
        fingerprint: Fingerprint,
        compressed: Option<usize>,
    ) -> Result<Self, Error> {
        let inputs = compressed.map_or(inner.input_count(), |n| compress::input_count(inner, n));
        let (protocol, system) = (outer.protocol(inputs), outer.key.cs());
        let values = Values::new(&protocol, system);
        if values.polynomials.len() > MAX_COMMITMENTS {
            return Err(Error::Evm(format!(
                "these keys have {} advice columns, too many to verify in one transaction. Set up \
                 with a higher degree",
                system.num_advice_columns()
            )));
        }

        let ceremony = Ceremony::of(&outer.tau);
        let prefix = if ceremony == Ceremony::Insecure { "Insecure" } else { "" };
        let bodies = [
            key_lines(&protocol, &values),
            folds::constraints(&protocol, system, &values).parts(&values),
            folds::evaluations(&protocol, &values).parts(&values),
        ];
        let parts_hash =
            Fingerprint::of(json!([fingerprint.0, values.names, bodies]).to_string().as_bytes());
        let mut names = Vec::new();
        let mut parts = |kind: &str, bodies: Vec<Vec<String>>| -> Vec<Part> {
            let part = |(index, lines)| {
                let id = part_id(parts_hash, names.len());
                let name = format!("{prefix}Quorum{kind}{index}");
                names.push(name.clone());
                Part { name, field: format!("{}{index}", kind.to_lowercase()), id, lines }
            };
            bodies.into_iter().enumerate().map(part).collect()
        };
        let [key, constraints, evaluations] = bodies;
        let key_parts = parts("Key", key);
        let constraint_parts = parts("Constraints", constraints);
        let evaluation_parts = parts("Evaluations", evaluations);

        let [eigenlayer, ethereum] =
            [SuiteId::Bn254Eigenlayer, SuiteId::Bls12381Ethereum].map(|id| inner.suite() == id);
        let statements = compressed.unwrap_or(1);
        let points_bytes = match inner.pairing() {
            Pairing::Circuit => 0,
            Pairing::Verifier if ethereum => 128 + 256,
            Pairing::Verifier if eigenlayer => 64 + 128 + 64,
            Pairing::Verifier => 64 + 128 + 128,
        };
        let context = context! {
            prefix, eigenlayer, ethereum, statements, inputs, points_bytes, key_parts,
            constraint_parts, evaluation_parts,
            bls12_381 => eip2537::constants(),
            parts_hash => hex::encode(parts_hash.0),
            ceremony => ceremony.to_string(),
            fingerprint => fingerprint.to_string(),
            suite => inner.suite().name(),
            pairing => inner.pairing().to_string(),
            capacity => inner.capacity(),
            compressed => compressed.is_some(),
            shape => Shape::new(&protocol, system, &values),
            values => values.names,
            p => Fq::MODULUS,
            r => Fr::MODULUS,
            g2_generator => g2_words(&G2Affine::generator()),
            tau => g2_words(&outer.tau),
            weight_bits => WEIGHT_SUM_BITS,
            max_message_bytes => MAX_MESSAGE_BYTES,
            payload_tag => PAYLOAD_TAG,
            rotation_tag => ROTATION_TAG,
        };

        let environment = environment();
        let files = FILES.iter().filter(|(name, ..)| match *name {
            "Bls12381" => ethereum,
            "QuorumLightClient" => statements == 1,
            _ => true,
        });
        let render = |&(name, keyed, template): &(&str, bool, &str)| {
            let text = environment
                .render_str(&[HEADER, template].concat(), &context)
                .expect("the templates are valid");
            (format!("{}{name}.sol", if keyed { prefix } else { "" }), text + "\n")
        };
        let verifier = format!("{prefix}QuorumVerifier");
        Ok(Self { sources: files.map(render).collect(), parts: names, verifier })
    }

    /// The contracts to deploy first, in the order that the verifier's constructor takes them.
    pub fn parts(&self) -> &[String] {
        &self.parts
    }

    /// The verifier's name.
    pub fn verifier(&self) -> &str {
        &self.verifier
    }

    /// Writes the sources into `folder`, and returns their paths. None replaces a file until all
    /// are whole.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let paths: Vec<_> =
            self.sources.iter().map(|(name, _)| folder.as_ref().join(name)).collect();
        let drafts =
            paths.iter().zip(&self.sources).map(|(path, file)| Draft::with_text(path, &file.1));
        drafts.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Draft::publish)?;
        Ok(paths)
    }

    #[doc(hidden)]
    pub fn compile(&self, solc: &Solc) -> Result<Compiled, Error> {
        let (parts, verifier) = (self.parts.clone(), self.verifier.clone());
        Ok(Compiled { code: solc.compile(&self.sources)?, parts, verifier })
    }
}

fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment
}

/// `keccak256(abi.encode(PARTS, index))`
fn part_id(parts: Fingerprint, index: usize) -> String {
    let hash = Keccak256::new_with_prefix(parts.0).chain_update([0; 24]);
    hex::encode(hash.chain_update((index as u64).to_be_bytes()).finalize())
}

fn key_lines(protocol: &backend::Protocol, values: &Values) -> Vec<Vec<String>> {
    let line = |(point, name)| {
        format!("hex\"{}\" // {name}", hex::encode(Bn254Poseidon::encode_key(point)))
    };
    let lines: Vec<_> = protocol.preprocessed.iter().zip(&values.polynomials).map(line).collect();
    // Through the IR, solc spends 39 bytes of code on each word.
    lines.chunks(PART_BYTES / 80).map(<[String]>::to_vec).collect()
}

fn g2_words(point: &G2Affine) -> Vec<String> {
    Bn254Poseidon::encode_signature(point).chunks(32).map(hex::encode).collect()
}
