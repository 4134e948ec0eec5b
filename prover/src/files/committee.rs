//! committee.json

use std::path::Path;

use quorate_data_gen::json::{self, Field};
use quorate_schemes::{MAX_MEMBERS, Member, Registration, Suite, SuiteId};
use rayon::prelude::*;
use serde_json::Value;

use super::{
    File, hex,
    key::{self, KEY},
};
use crate::{Committee, Error};

/// Reads a committee, and checks every key and its registration.
pub fn read_committee<S: Suite>(path: impl AsRef<Path>) -> Result<Committee<S>, Error> {
    CommitteeFile::open(path)?.check(MAX_MEMBERS)
}

/// A committee that has been read but not checked, for callers that learn the suite from it.
pub struct CommitteeFile {
    file: File,
    insecure_smskr: bool,
}

impl CommitteeFile {
    /// Reads the file, and checks its version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { file: File::open(path.as_ref())?, insecure_smskr: false })
    }

    /// Whether to check it as [`Committee::new_insecure`] does.
    pub fn insecure_smskr(self, insecure_smskr: bool) -> Self {
        Self { insecure_smskr, ..self }
    }

    /// The suite that the file names.
    pub fn suite(&self) -> SuiteId {
        self.file.suite
    }

    /// Checks every key and its registration, unless there are more than `capacity`.
    pub fn check<S: Suite>(self, capacity: usize) -> Result<Committee<S>, Error> {
        self.file.parse_as(S::ID, |file| {
            let registration: Registration = file.field("registration")?.name()?;
            let items = file.field("members")?.items("member")?;
            Committee::<S>::check_size(items.len())?;
            if items.len() > capacity {
                let members = items.len();
                return Err(quorate_circuits::Error::OverCapacity { members, capacity }.into());
            }
            // Collected in two steps, so that the fault reported is always the first.
            let members: Vec<_> = items.par_iter().map(|item| member(item, registration)).collect();
            let new = if self.insecure_smskr { Committee::new_insecure } else { Committee::new };
            Ok(new(registration, members.into_iter().collect::<Result<_, _>>()?)?)
        })
    }
}

fn member<S: Suite>(
    item: &Field<'_>,
    registration: Registration,
) -> Result<Member<S>, json::Error> {
    let fields = item.object()?;
    let key = key::decode(&fields, KEY)?;
    let weight = match fields.optional("weight") {
        Some(weight) => weight.integer()?,
        None => fields
            .allow_only(&["key", "key_g2", "pop"], "call it \"weight\", or add a weight beside it")
            .map(|()| 1)?,
    };
    let pop = fields.given("pop");
    let pop = pop.map(|pop| pop.decode(|bytes| registration.decode_pop(bytes)));
    Ok(Member::new(key, weight, pop.transpose()?))
}

/// Writes a committee.
pub fn write_committee<S: Suite>(
    path: impl AsRef<Path>,
    committee: &Committee<S>,
) -> Result<(), Error> {
    let member = |member: Member<S>| {
        let mut fields = key::fields(KEY, &member.key.to_parts());
        fields.push(("weight", member.weight.to_string().into()));
        fields.extend(member.pop.map(|pop| ("pop", hex(&pop.to_bytes()))));
        Value::from_iter(fields)
    };
    let members: Value = committee.listed_members().map(member).collect();
    super::write(
        path.as_ref(),
        S::ID,
        [("registration", committee.registration().to_string().into()), ("members", members)],
    )
}
