//! signatures.json

use std::path::Path;

use quorate_data_gen::json::{self, Field};
use quorate_schemes::{Message, Signature, Suite};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{File, attestation::message, hex};
use crate::{Attestation, Committee, Error};

/// What files of shares came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Aggregated<S: Suite> {
    /// The sum of the good shares, if there are any.
    pub attestation: Option<Attestation<S>>,
    /// The others, in the files' order.
    pub dropped: Vec<Dropped>,
}

/// A share that is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// Where it stands in the files' lists, one after the other, counting from 0.
    pub share: usize,
    /// Whose it claims to be, if that can be read.
    pub member: Option<usize>,
    /// Why it is left out.
    pub reason: String,
}

/// Reads shares, verifies them, and adds up the good ones: see [`Attestation::collect`]. A share
/// that cannot be read is dropped like a wrong one, so that no member can hold up the others.
/// All files must be about one message.
pub fn aggregate_signatures<S: Suite>(
    paths: &[impl AsRef<Path>],
    committee: &Committee<S>,
) -> Result<Aggregated<S>, Error> {
    let (mut first, mut read) = (None, Vec::new());
    for path in paths {
        File::open(path.as_ref())?.parse_as(S::ID, |file| {
            let (own, items) = (message(file)?, file.field("signatures")?.items("share")?);
            S::check_message(own.as_bytes())?;
            if *first.get_or_insert_with(|| own.clone()) != own {
                let other = paths[0].as_ref().display();
                return Err(Error::Usage(format!(
                    "message: it and {other} disagree, so leave one out"
                )));
            }
            let places = read.len()..read.len() + items.len();
            read.par_extend(places.into_par_iter().zip(&items).map(share));
            Ok(())
        })?;
    }
    let message = first.ok_or(quorate_schemes::Error::NoSigners)?;

    let (mut places, mut shares, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
    for (place, share) in read.into_iter().enumerate() {
        match share {
            Ok(share) => {
                places.push(place);
                shares.push(share);
            }
            Err(unreadable) => dropped.push(unreadable),
        }
    }

    let collected = Attestation::collect(committee, message, &shares)?;
    dropped.extend(collected.dropped.into_iter().map(|(i, fault)| Dropped {
        share: places[i],
        member: Some(shares[i].0),
        reason: fault.to_string(),
    }));
    dropped.sort_by_key(|dropped| dropped.share);
    Ok(Aggregated { attestation: collected.attestation, dropped })
}

fn share<S: Suite>((place, item): (usize, &Field<'_>)) -> Result<(usize, Signature<S>), Dropped> {
    let drop = |member: Option<usize>, error: json::Error| Dropped {
        share: place,
        member,
        reason: error.to_string(),
    };
    let fields = item.unplaced().object().map_err(|error| drop(None, error))?;
    let member = fields.field("member").and_then(|field| field.integer());
    let member = member.map_err(|error| drop(None, error))?;
    let signature = fields.field("signature").and_then(|field| field.decode(Signature::from_bytes));
    Ok((member, signature.map_err(|error| drop(Some(member), error))?))
}

/// Writes `(member, signature)` shares.
pub fn write_signatures<S: Suite>(
    path: impl AsRef<Path>,
    message: &Message,
    shares: &[(usize, Signature<S>)],
) -> Result<(), Error> {
    let share = |(member, signature): &(usize, Signature<S>)| {
        let signature = hex(&signature.to_bytes());
        json!({ "member": member, "signature": signature })
    };
    let shares: Value = shares.iter().map(share).collect();
    super::write(
        path.as_ref(),
        S::ID,
        [("message", hex(message.as_bytes())), ("signatures", shares)],
    )
}
