//! committee.json

use std::path::Path;

use quorate_data_gen::json::{self, Field};
use quorate_schemes::{Bn254Poseidon, MAX_MEMBERS, Member, PublicKey, Registration, Signature};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::hex;
use crate::{Committee, Error};

/// Reads a committee, and checks every key and its registration.
pub fn read_committee(path: impl AsRef<Path>) -> Result<Committee, Error> {
    read_committee_within(path, MAX_MEMBERS)
}

/// Like [`read_committee`], but refuses more than `capacity` members before it checks any.
pub fn read_committee_within(path: impl AsRef<Path>, capacity: usize) -> Result<Committee, Error> {
    super::read(path.as_ref(), |file| {
        let field = file.field("registration")?;
        let registration =
            field.text()?.parse::<Registration>().map_err(|error| field.error(error))?;
        let items = file.field("members")?.items("member")?;
        Committee::check_size(items.len())?;
        if items.len() > capacity {
            return Err(
                quorate_circuits::Error::OverCapacity { members: items.len(), capacity }.into()
            );
        }
        // Collected in two steps, so that the fault reported is always the first.
        let members: Vec<_> = items.par_iter().map(member).collect();
        Ok(Committee::new(registration, members.into_iter().collect::<Result<_, _>>()?)?)
    })
}

fn member(item: &Field<'_>) -> Result<Member<Bn254Poseidon>, json::Error> {
    let fields = item.object()?;
    let key = fields.field("key")?.decode(PublicKey::from_bytes)?;
    let weight = match fields.optional("weight") {
        Some(weight) => weight.integer()?,
        None => fields
            .allow_only(&["key", "pop"], "call it \"weight\", or add a weight beside it")
            .map(|()| 1)?,
    };
    let pop = fields.optional("pop").filter(|pop| !pop.is_null());
    Ok(Member::new(key, weight, pop.map(|pop| pop.decode(Signature::from_bytes)).transpose()?))
}

/// Writes a committee.
pub fn write_committee(path: impl AsRef<Path>, committee: &Committee) -> Result<(), Error> {
    let member = |member: &Member<Bn254Poseidon>| {
        let mut fields =
            json!({ "key": hex(&member.key.to_bytes()), "weight": member.weight.to_string() });
        if let Some(pop) = member.pop {
            fields["pop"] = hex(&pop.to_bytes());
        }
        fields
    };
    let members: Value = committee.members().iter().map(member).collect();
    super::write(
        path.as_ref(),
        [("registration", committee.registration().to_string().into()), ("members", members)],
    )
}
