//! The verifying key of compressed proofs, and its file.

use std::path::Path;

use quorate_data_gen::json::Object;
use quorate_schemes::SuiteId;
use serde_json::{Value, json};

use super::{
    circuit::{self, ACCUMULATOR_BYTES, Shape},
    plan::check_limits,
};
use crate::{
    Error, Fingerprint,
    backend::{self, Hash},
    files::{self, File, hex},
    keys::{Commitments, Halo2Key, VERIFYING_FILE, check_fingerprint, fingerprint_of},
};

/// Far more than any memory holds at the least degree.
const MAX_COLUMNS: usize = 1 << 15;

/// Verifies a fixed number of proofs under one inner key, folded into one.
#[derive(Clone, Debug)]
pub struct VerifyingKey {
    inner: crate::VerifyingKey,
    proofs: usize,
    pub(super) shape: Shape,
    /// The rows at which halo2-base moves on to its next column. Only the prover needs them.
    pub(super) break_points: Vec<usize>,
    pub(crate) halo2: Halo2Key,
    fingerprint: Fingerprint,
}

impl VerifyingKey {
    pub(crate) fn new(
        inner: crate::VerifyingKey,
        proofs: usize,
        shape: Shape,
        break_points: Vec<usize>,
        halo2: Halo2Key,
    ) -> Self {
        let fields = fields(&inner, proofs, shape, &break_points, &halo2.commitments());
        let fingerprint = fingerprint_of(inner.suite(), fields);
        Self { inner, proofs, shape, break_points, halo2, fingerprint }
    }

    /// Whether `folder` holds a key of this kind, rather than a [`crate::VerifyingKey`].
    pub fn is_in(folder: impl AsRef<Path>) -> Result<bool, Error> {
        let opened = File::open(&folder.as_ref().join(VERIFYING_FILE))?;
        opened.parse(|file| Ok(file.optional("inner").is_some()))
    }

    /// Reads `verifying-key.json` in `folder`.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let opened = File::open(&folder.as_ref().join(VERIFYING_FILE))?;
        opened.parse(|file| Self::parse(opened.suite, file))
    }

    fn parse(suite: SuiteId, file: &Object<'_>) -> Result<Self, Error> {
        let Some(inner) = file.optional("inner") else {
            return Err(Error::damaged("these keys are from `setup`, not from `compress setup`"));
        };
        let inner = crate::VerifyingKey::parse(suite, &inner.object()?)?;
        let (proofs, degree) = (file.field("proofs")?.integer()?, file.field("degree")?.integer()?);
        check_limits(proofs, degree)?;
        let columns = file.field("columns")?.object()?;
        let count = |name| {
            let field = columns.field(name)?;
            match field.integer()? {
                count @ 1..=MAX_COLUMNS => Ok(count),
                _ => Err(field.error(format!("not from 1 to {MAX_COLUMNS}"))),
            }
        };
        let shape = Shape {
            num_advice: count("gates")?,
            num_lookup_advice: count("lookups")?,
            num_fixed: count("constants")?,
            ..circuit::unsized_shape(degree)
        };
        let break_points = file.field("break_points")?.items("break point")?;
        let break_points: Vec<usize> =
            break_points.iter().map(|row| row.integer()).collect::<Result<_, _>>()?;
        let commitments = Commitments::parse(file)?;
        let fields = fields(&inner, proofs, shape, &break_points, &commitments);
        check_fingerprint(file, fingerprint_of(suite, fields))?;

        let halo2 = commitments.restore(circuit::constraint_system(shape), degree)?;
        if halo2.tau != inner.halo2.tau {
            return Err(Error::damaged("tau_g2: it differs from the inner key's"));
        }
        Ok(Self::new(inner, proofs, shape, break_points, halo2))
    }

    pub(super) fn render(&self) -> String {
        let Self { inner, proofs, shape, break_points, halo2, fingerprint } = self;
        let fields = fields(inner, *proofs, *shape, break_points, &halo2.commitments());
        files::render(
            inner.suite(),
            [("fingerprint", hex(&fingerprint.0))].into_iter().chain(fields),
        )
    }

    /// The key of the proofs that are folded. Its suite, capacity and ceremony are this key's too.
    pub fn inner(&self) -> &crate::VerifyingKey {
        &self.inner
    }

    /// How many proofs are folded into one.
    pub fn proofs(&self) -> usize {
        self.proofs
    }

    /// The circuit has 2^degree rows.
    pub fn degree(&self) -> u32 {
        self.shape.degree
    }

    /// Its advice columns.
    pub fn columns(&self) -> usize {
        self.halo2.key.cs().num_advice_columns()
    }

    /// Names the key: it covers everything in the file.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// The length of every proof under this key.
    pub fn proof_bytes(&self) -> usize {
        ACCUMULATOR_BYTES + backend::proof_length(Hash::Keccak, self.halo2.key.cs())
    }
}

fn fields(
    inner: &crate::VerifyingKey,
    proofs: usize,
    shape: Shape,
    break_points: &[usize],
    commitments: &Commitments,
) -> Vec<(&'static str, Value)> {
    let Shape { degree, num_advice, num_lookup_advice, num_fixed, .. } = shape;
    let columns =
        json!({ "gates": num_advice, "lookups": num_lookup_advice, "constants": num_fixed });
    let mut fields = vec![
        ("proofs", proofs.into()),
        ("degree", degree.into()),
        ("columns", columns),
        ("break_points", break_points.into()),
    ];
    fields.extend(commitments.fields());
    fields.push(("inner", Value::from_iter(inner.fields())));
    fields
}
