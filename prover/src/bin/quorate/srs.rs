//! `quorate srs download`

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek},
    path::Path,
};

use clap::Subcommand;
use quorate::{Error, files};
use ureq::{Body, http::Response};

use crate::{
    http::{Client, Failure, Patience},
    output::{Console, Report},
};

const ORIGIN: &str = "https://storage.googleapis.com/zkevm/ptau";
/// The hash and name of each file from [`LEAST_DEGREE`] up, as snarkjs publishes them.
const FILES: &str = include_str!("hermez.blake2b");
const LEAST_DEGREE: u32 = 8;

#[derive(Subcommand)]
pub enum Command {
    /// Fetch a file of the Hermez ceremony into the cache, check its hash, and print its path
    Download {
        /// The circuit's degree: 16 for up to 1,024 members. The file has 1,152 bytes times 2^K
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(i64::from(LEAST_DEGREE)..=28))]
        degree: u32,
        /// The address of a folder that holds the same files
        #[arg(long, value_name = "URL", env = "QUORATE_SRS_MIRROR", hide_env_values = true, default_value = ORIGIN)]
        mirror: String,
        #[command(flatten)]
        patience: Patience,
    },
}

pub fn run(
    Command::Download { degree, mirror, patience }: Command,
    console: &Console,
) -> Result<Report, Error> {
    let line = FILES.lines().nth((degree - LEAST_DEGREE) as usize);
    let (hash, name) = line.and_then(|line| line.split_once("  ")).expect("each degree is listed");
    let path = files::cache_folder()?.join(name);

    console.step(1, 2, "looking in the cache");
    let cached = has_hash(&path, hash).unwrap_or(false);
    if !cached {
        console.step(2, 2, format!("fetching {name}"));
        files::check_writable(&path)?;
        let url = format!("{}/{name}", mirror.trim_end_matches('/'));
        let (partial, client) = (path.with_extension("ptau.part"), Client::new(patience, console));
        let placed = |error: io::Error| Error::from(error).in_file(&partial);
        let mut download = Download::open(&partial, degree).map_err(placed)?;
        while !client.get_from(name, &url, download.length(), |answer| download.take(answer))? {}

        if !has_hash(&partial, hash).map_err(placed)? {
            fs::remove_file(&partial).map_err(placed)?;
            let problem = "what came does not have the ceremony's BLAKE2b hash, and is discarded";
            return Err(Error::Damaged(problem.into()).in_file(name));
        }
        download.file.sync_all().and_then(|()| fs::rename(&partial, &path)).map_err(placed)?;
    }
    Ok(Report::default()
        .with_text("path", path.display())
        .with("cached", cached)
        .with("blake2b", hash))
}

fn has_hash(path: &Path, hash: &str) -> io::Result<bool> {
    let mut state = blake2b_simd::State::new();
    io::copy(&mut io::BufReader::with_capacity(1 << 20, File::open(path)?), &mut state)?;
    Ok(state.finalize().to_hex().as_str() == hash)
}

/// The part of a file that has come, in this run or an earlier one.
struct Download {
    file: File,
    /// The most bytes that it has held.
    furthest: u64,
    /// More than the whole file has.
    limit: u64,
}

impl Download {
    fn open(path: &Path, degree: u32) -> io::Result<Self> {
        let file = File::options().create(true).write(true).truncate(false).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another download of it is running"));
        }
        Ok(Self { furthest: file.metadata()?.len(), file, limit: (1200 << degree) + (1 << 20) })
    }

    fn length(&self) -> u64 {
        self.file.metadata().map_or(0, |data| data.len())
    }

    /// Stores an answer, and says whether it was the last. One that breaks off has failed only if it
    /// brought nothing new, so a large file outlasts any number of time-outs.
    fn take(&mut self, answer: Response<Body>) -> Result<bool, Failure> {
        let range = answer.headers().get("content-range").and_then(|value| value.to_str().ok());
        let bounds = range.and_then(|range| {
            let (start, rest) = range.strip_prefix("bytes ")?.split_once('-')?;
            Some((start.parse::<u64>().ok()?, rest.split_once('/')?.1.parse::<u64>().ok()))
        });
        let (start, total) = match (answer.status().as_u16(), bounds) {
            (200, _) => (0, None),
            (206, Some((start, total))) if start <= self.length() => (start, total),
            // There is nothing past what we have. The hash tells whether that is the file.
            (416, _) => return Ok(true),
            _ => return Err(Failure::Lasting(format!("the server answered {}", answer.status()))),
        };
        let mut body = answer.into_body().into_reader().take(self.limit.saturating_sub(start));
        let copied =
            self.file.set_len(start).and_then(|()| self.file.seek(io::SeekFrom::Start(start)));
        let copied = copied.and_then(|_| io::copy(&mut body, &mut self.file));

        let length = self.length();
        let is_further = length > self.furthest;
        self.furthest = self.furthest.max(length);
        match copied {
            Ok(_) if total.is_none_or(|total| length >= total.min(self.limit)) => Ok(true),
            _ if is_further => Ok(false),
            Ok(_) => Err(Failure::Passing("the answer brought nothing new".into())),
            Err(error) => Err(ureq::Error::from(error).into()),
        }
    }
}
