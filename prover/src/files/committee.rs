//! committee.json

use std::path::Path;

use quorate_data_gen::json::{self, Field};
use quorate_schemes::{MAX_MEMBERS, Member, PublicKey, Registration, Signature, Suite, SuiteId};
use rayon::prelude::*;
use serde_json::Value;

use super::{File, hex, key};
use crate::{Committee, Error};

const KEY: [&str; 2] = ["key", "key_g2"];

/// Reads a committee, and checks every key and its registration.
pub fn read_committee<S: Suite>(path: impl AsRef<Path>) -> Result<Committee<S>, Error> {
    CommitteeFile::open(path)?.check(MAX_MEMBERS)
}

/// A committee that has been read but not checked, for callers that learn the suite from it.
pub struct CommitteeFile(File);

impl CommitteeFile {
    /// Reads the file, and checks its version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        File::open(path.as_ref()).map(Self)
    }

    /// The suite that the file names.
    pub fn suite(&self) -> SuiteId {
        self.0.suite
    }

    /// Checks every key and its registration, unless there are more than `capacity`.
    pub fn check<S: Suite>(self, capacity: usize) -> Result<Committee<S>, Error> {
        self.0.parse_as(S::ID, |file| {
            let field = file.field("registration")?;
            let registration =
                field.text()?.parse::<Registration>().map_err(|error| field.error(error))?;
            let items = file.field("members")?.items("member")?;
            Committee::<S>::check_size(items.len())?;
            if items.len() > capacity {
                let members = items.len();
                return Err(quorate_circuits::Error::OverCapacity { members, capacity }.into());
            }
            // Collected in two steps, so that the fault reported is always the first.
            let members: Vec<_> = items.par_iter().map(member).collect();
            Ok(Committee::new(registration, members.into_iter().collect::<Result<_, _>>()?)?)
        })
    }
}

fn member<S: Suite>(item: &Field<'_>) -> Result<Member<S>, json::Error> {
    let fields = item.object()?;
    let (key, key_g2) = key::read(&fields, KEY)?;
    let key = PublicKey::from_parts(&key, key_g2.as_deref()).map_err(|error| item.error(error))?;
    let weight = match fields.optional("weight") {
        Some(weight) => weight.integer()?,
        None => fields
            .allow_only(&["key", "key_g2", "pop"], "call it \"weight\", or add a weight beside it")
            .map(|()| 1)?,
    };
    let pop = fields.optional("pop").filter(|pop| !pop.is_null());
    Ok(Member::new(key, weight, pop.map(|pop| pop.decode(Signature::from_bytes)).transpose()?))
}

/// Writes a committee.
pub fn write_committee<S: Suite>(
    path: impl AsRef<Path>,
    committee: &Committee<S>,
) -> Result<(), Error> {
    let member = |member: &Member<S>| {
        let mut fields = key::fields(KEY, &member.key.to_parts());
        fields.push(("weight", member.weight.to_string().into()));
        fields.extend(member.pop.map(|pop| ("pop", hex(&pop.to_bytes()))));
        Value::from_iter(fields)
    };
    let members: Value = committee.members().iter().map(member).collect();
    super::write(
        path.as_ref(),
        S::ID,
        [("registration", committee.registration().to_string().into()), ("members", members)],
    )
}
