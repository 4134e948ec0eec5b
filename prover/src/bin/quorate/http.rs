//! GET requests, with a time-out and retries.

use std::{io, thread, time::Duration};

use clap::Args;
use quorate::Error;
use ureq::{Agent, Body, RequestBuilder, http::Response, typestate::WithoutBody};

use crate::output::Console;

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// How long to keep trying.
#[derive(Args, Clone, Copy)]
pub struct Patience {
    /// Give up on a request after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Repeat a request this often after a time-out, a lost connection or a busy server
    #[arg(long, value_name = "N", default_value_t = 4)]
    retries: u32,
}

/// Why one attempt failed.
pub enum Failure {
    /// Another attempt may succeed.
    Passing(String),
    Lasting(String),
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error::*;
        match error {
            Timeout(_) => Self::Passing("it timed out".into()),
            Io(_) | HostNotFound | ConnectionFailed | Protocol(_) => {
                Self::Passing(error.to_string())
            }
            // These would show the address, which may hold an API key.
            BadUri(_) | Http(_) => Self::Lasting("the address is not a valid URL".into()),
            other => Self::Lasting(other.to_string()),
        }
    }
}

pub struct Client<'a> {
    agent: Agent,
    retries: u32,
    console: &'a Console,
}

impl<'a> Client<'a> {
    pub fn new(Patience { timeout, retries }: Patience, console: &'a Console) -> Self {
        let config = Agent::config_builder()
            .timeout_global(Some(Duration::from_secs(timeout.into())))
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("quorate/", env!("CARGO_PKG_VERSION")));
        Self { agent: config.build().into(), retries, console }
    }

    /// Passes each answer to `read`, unless the server says that it is busy or broken. Messages call
    /// the request `name`, and never show `url`.
    pub fn get<T>(
        &self,
        name: &str,
        url: &str,
        read: impl FnMut(Response<Body>) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        self.retry(name, || self.agent.get(url).header("accept", "application/json"), read)
    }

    /// The same for a file from byte `start` on. It follows redirects, so its caller checks a hash.
    pub fn get_from<T>(
        &self,
        name: &str,
        url: &str,
        start: u64,
        read: impl FnMut(Response<Body>) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        let request = || self.agent.get(url).header("range", format!("bytes={start}-"));
        self.retry(name, || request().config().max_redirects(5).build(), read)
    }

    fn retry<T>(
        &self,
        name: &str,
        request: impl Fn() -> RequestBuilder<WithoutBody>,
        mut read: impl FnMut(Response<Body>) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        let mut attempt = || {
            let response = request().call()?;
            match response.status().as_u16() {
                408 | 429 | 500 | 502..=504 => {
                    Err(Failure::Passing(format!("the server answered {}", response.status())))
                }
                _ => read(response),
            }
        };
        let (mut left, mut pause) = (self.retries, FIRST_PAUSE);
        loop {
            match attempt() {
                Ok(answer) => return Ok(answer),
                Err(Failure::Passing(cause)) if left > 0 => {
                    self.console.tell(&format!("warning: {name}: {cause}. Trying again"));
                    thread::sleep(pause);
                    (left, pause) = (left - 1, LONGEST_PAUSE.min(2 * pause));
                }
                Err(Failure::Passing(cause) | Failure::Lasting(cause)) => {
                    return Err(Error::from(io::Error::other(cause)).in_file(name));
                }
            }
        }
    }
}
