//! The light-client part of a beacon node's API.

use std::io;

use quorate::{
    Error,
    data_gen::{
        beacon::{Bootstrap, Update},
        json::{self, Document},
    },
};

use crate::http::{Client, Failure};

const API: &str = "/eth/v1/beacon/light_client";
/// About 2 MB of updates, which a slow line brings within the time-out.
const PERIODS_AT_ONCE: u64 = 32;
const MAX_ANSWER_BYTES: u64 = 64 << 20;

pub struct Node<'a> {
    client: Client<'a>,
    base: &'a str,
    /// What follows the `?` in the node's address, such as an API key.
    query: &'a str,
}

impl<'a> Node<'a> {
    pub fn new(url: &'a str, client: Client<'a>) -> Self {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        Self { client, base: base.trim_end_matches('/'), query }
    }

    pub fn bootstrap(&self, checkpoint: [u8; 32]) -> Result<Bootstrap, Error> {
        let path = format!("bootstrap/0x{}", hex::encode(checkpoint));
        self.get(&path, Bootstrap::read)?.ok_or_else(|| {
            let advice = "the node has no bootstrap for this checkpoint. It must be a recent \
                          finalised block at the start of an epoch, and the node must serve light clients";
            io::Error::other(advice).into()
        })
    }

    /// The latest finality and optimistic updates, as far as the node has them.
    pub fn latest(&self) -> Result<Vec<Update>, Error> {
        Ok([self.updates("finality_update", 1)?, self.updates("optimistic_update", 1)?].concat())
    }

    /// The range updates of some periods from `first` on, and of none after `last`.
    pub fn range(&self, first: u64, last: u64) -> Result<Vec<Update>, Error> {
        let count = (last - first).min(PERIODS_AT_ONCE - 1) + 1;
        self.updates(&format!("updates?start_period={first}&count={count}"), count)
    }

    /// Any past the `most` that were asked for are dropped, since each would get a folder.
    fn updates(&self, path: &str, most: u64) -> Result<Vec<Update>, Error> {
        let mut updates = self.get(path, Update::read_all)?.unwrap_or_default();
        updates.truncate(most as usize);
        Ok(updates)
    }

    /// `None` if the node does not have it.
    fn get<T>(
        &self,
        path: &str,
        parse: impl FnOnce(&Document) -> Result<T, json::Error>,
    ) -> Result<Option<T>, Error> {
        let name = format!("{API}/{path}");
        let separator = match self.query {
            "" => "",
            _ if path.contains('?') => "&",
            _ => "?",
        };
        let url = format!("{}{name}{separator}{}", self.base, self.query);
        let body =
            self.client.get(&name, &url, |mut response| match response.status().as_u16() {
                200 => Ok(Some(
                    response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?,
                )),
                404 => Ok(None),
                _ => Err(Failure::Lasting(format!("the server answered {}", response.status()))),
            })?;
        let parsed = body.map(|bytes| parse(&Document::decode(bytes)?)).transpose();
        parsed.map_err(|error| Error::from(error).in_file(name))
    }
}
