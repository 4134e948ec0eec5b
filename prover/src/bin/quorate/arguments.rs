//! The command line.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{Args, Parser, Subcommand};
use quorate::{
    Device, Error, Pairing, Srs, Trust,
    data_gen::json::parse_hex,
    files,
    schemes::{Message, Registration, Root, SuiteId, Threshold},
    sweep::{self, Circuit},
};

const EXIT_CODES: &str =
    "Exit codes: 0 done or true, 1 well formed but false, 2 bad input or usage.";

/// Proves that enough of a committee signed a message.
#[derive(Parser)]
#[command(name = "quorate", version, after_help = EXIT_CODES)]
pub struct Arguments {
    /// Print one JSON object to standard output
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Prove and verify a quorum of a throwaway committee
    Demo,
    /// Write a committee of throwaway keys, and an attestation
    Gen(Generate),
    /// Write a committee and an attestation from another tool's data
    #[command(subcommand)]
    Import(Import),
    /// Make, show or split a member's key
    #[command(subcommand)]
    Key(crate::secret::Command),
    /// Put members' entries, or whole committees, into one committee
    Join(Join),
    /// Check a committee's keys and registration, and print its root
    Commit(CommitteeSource),
    /// Sign a message as a member, with a key or one share of it
    Sign(crate::signing::Sign),
    /// Add up the partial signatures of a split key
    Combine(crate::signing::Combine),
    /// Verify members' signatures, drop the bad ones, and add the rest up to an attestation
    Aggregate(Aggregate),
    /// Fetch the powers of tau that setup needs
    #[command(subcommand)]
    Srs(crate::srs::Command),
    /// Make the keys for every committee up to a capacity
    Setup(Setup),
    /// Prove an attestation
    Prove(Prove),
    /// Prove many attestations under keys that are loaded once
    Batch(crate::batch::Batch),
    /// Verify a proof against a root and a message
    Verify(Verify),
    /// Export a Solidity verifier, try it, and build what to send to it
    #[command(subcommand)]
    Evm(crate::evm::Command),
    /// Fold proofs into one that is cheaper to verify
    #[command(subcommand)]
    Compress(crate::compress::Command),
    /// Sweep circuits and parameters, and write tables and plots
    Bench(Bench),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Measure one row of a sweep, read from standard input
    #[command(hide = true, name = sweep::WORKER_COMMAND)]
    BenchRow,
}

#[derive(Args)]
pub struct Generate {
    /// bn254-poseidon, bn254-eigenlayer (EigenLayer and Symbiotic) or bls12-381-ethereum
    #[arg(long, default_value_t)]
    pub suite: SuiteId,
    /// The size of the committee
    #[arg(long, value_name = "N")]
    pub members: usize,
    /// How many of them, picked at random, sign
    #[arg(long, value_name = "T")]
    pub signers: usize,
    /// Any text: it makes the output repeatable, and the secret keys guessable
    #[arg(long, value_name = "X")]
    pub seed: Option<String>,
    /// The defence against rogue keys: pop, schnorr-pop, smskr, or external for none
    #[arg(long, value_name = "R", default_value = "pop")]
    pub registration: Registration,
    /// What they sign, in hex [default: 32 random bytes]
    #[arg(long, value_name = "HEX", value_parser = message)]
    pub message: Option<Message>,
    /// The folder for committee.json, signatures.json and attestation.json
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

#[derive(Subcommand)]
pub enum Import {
    /// A dataset of the published prototype: its keys, each with weight 1, and its message
    Prototype {
        /// A merkle_tree_from_g1_N.json
        file: PathBuf,
        /// The first T members sign
        #[arg(long, value_name = "T")]
        signers: usize,
        /// The folder for committee.json, signatures.json and attestation.json
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Ethereum's sync committees and their signatures, from a beacon node's light-client data
    Beacon(Box<crate::beacon::Beacon>),
}

#[derive(Args)]
pub struct CommitteeSource {
    /// A committee.json
    pub committee: PathBuf,
    #[command(flatten)]
    pub policy: Policy,
}

#[derive(Args, Clone, Copy)]
pub struct Policy {
    /// Take an smskr committee of over 256 members, in which rogue seats can forge. For tests only
    #[arg(long)]
    pub insecure_smskr: bool,
}

#[derive(Args)]
pub struct Join {
    /// What `key new --public` wrote, or committees, in the order of their seats
    #[arg(required = true)]
    pub parts: Vec<PathBuf>,
    #[command(flatten)]
    pub policy: Policy,
    /// Where to write the committee
    #[arg(long, value_name = "COMMITTEE")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Aggregate {
    #[command(flatten)]
    pub source: CommitteeSource,
    /// One signatures.json or several, all on one message
    #[arg(required = true)]
    pub signatures: Vec<PathBuf>,
    /// Where to write the attestation
    #[arg(long, value_name = "ATTESTATION")]
    pub out: PathBuf,
    /// Write nothing, and exit with 1, unless this share of the total weight has signed
    #[arg(long, value_name = "NUM/DEN")]
    pub threshold: Option<Threshold>,
}

#[derive(Args)]
pub struct Setup {
    /// bn254-poseidon, bn254-eigenlayer or bls12-381-ethereum [default: the config's, or else bn254-poseidon]
    #[arg(long)]
    pub suite: Option<SuiteId>,
    /// The most members in a committee
    #[arg(long, value_name = "N")]
    pub capacity: usize,
    /// JSON with any of suite, degree, lookup_bits, limb_bits, num_limbs and columns, or a sweep's results.json
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Who checks the signature: circuit, or verifier for faster proofs
    #[arg(long, default_value_t)]
    pub pairing: Pairing,
    #[command(flatten)]
    pub srs: SrsSource,
    /// The folder for proving.key and verifying-key.json
    #[arg(long, value_name = "DIR")]
    pub keys: PathBuf,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct SrsSource {
    /// Powers of tau: a snarkjs .ptau or a raw halo2 file
    #[arg(long, value_name = "FILE", group = "source")]
    srs: Option<PathBuf>,
    /// Accept a file that is not from the Hermez ceremony
    #[arg(long, conflicts_with = "insecure_srs")]
    trust_srs: bool,
    /// Use a setup whose tau is public, so that anyone can forge proofs. For tests only
    #[arg(long, group = "source")]
    insecure_srs: bool,
}

impl SrsSource {
    pub fn open(&self) -> Result<Srs, Error> {
        let trust = if self.trust_srs { Trust::Any } else { Trust::KnownCeremonies };
        // clap has made sure that without a file, --insecure-srs was given.
        self.srs.as_ref().map_or(Ok(Srs::insecure()), |path| Srs::open(path, trust))
    }
}

#[derive(Args)]
pub struct Prove {
    #[command(flatten)]
    pub options: ProverOptions,
    #[command(flatten)]
    pub source: CommitteeSource,
    /// An attestation.json
    pub attestation: PathBuf,
    /// Where to write the proof
    #[arg(long, value_name = "PROOF")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct ProverOptions {
    /// The folder that setup wrote
    #[arg(long, value_name = "DIR")]
    pub keys: PathBuf,
    /// cpu, or gpu in the GPU build
    #[arg(long, default_value_t)]
    pub device: Device,
    /// Make proofs that `compress` takes, and that the EVM does not
    #[arg(long)]
    pub compressible: bool,
}

#[derive(Args)]
pub struct Bench {
    /// JSON: an object, several of them, or a list. Any value may be a list, swept as a grid
    pub config: PathBuf,
    /// The folder for results.csv, results.json, results.md and the plots. A sweep there resumes
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// quorum, bls, merkle or bls-merkle, for every row whatever the config says
    #[arg(long)]
    pub circuit: Option<Circuit>,
    /// Prove and verify each row this many times, and report medians
    #[arg(long, value_name = "N", default_value = "1")]
    pub repeat: NonZeroUsize,
    /// The cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,
    /// cpu, or gpu in the GPU build
    #[arg(long, default_value_t)]
    pub device: Device,
    /// Give cells, columns, and estimated time and memory, without proving
    #[arg(long)]
    pub dry_run: bool,
    /// Skip rows whose keys and one proof are estimated to take longer than this
    #[arg(long, value_name = "SECONDS")]
    pub max_seconds: Option<u64>,
    /// Discard the results already in DIR
    #[arg(long)]
    pub fresh: bool,
    /// Measure nothing: take the rows from these results.json, which parts of the config gave
    #[arg(long, value_name = "RESULTS", num_args = 1.., conflicts_with = "dry_run")]
    pub merge: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Verify {
    /// A folder with verifying-key.json
    #[arg(long, value_name = "DIR")]
    pub keys: PathBuf,
    /// A proof.json. If it is compressed, one of its statements must have this root and message
    pub proof: PathBuf,
    /// The root of the committee that you trust, in hex
    #[arg(long, value_name = "HEX", value_parser = root)]
    pub root: Root,
    #[command(flatten)]
    pub message: MessageSource,
    /// The share of the total weight that must have signed
    #[arg(long, value_name = "NUM/DEN", default_value_t = Threshold::TWO_THIRDS)]
    pub threshold: Threshold,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct MessageSource {
    /// The message, in hex. In bn254-eigenlayer, a hash that you computed
    #[arg(long, value_name = "HEX", value_parser = message)]
    message: Option<Message>,
    /// A file whose bytes are that message
    #[arg(long, value_name = "FILE")]
    pub message_file: Option<PathBuf>,
}

impl MessageSource {
    pub fn read(&self) -> Result<Message, Error> {
        // clap has made sure that there is one or the other.
        let from_file = || files::read_message(self.message_file.clone().unwrap_or_default());
        self.message.clone().map_or_else(from_file, Ok)
    }
}

pub fn root(text: &str) -> Result<Root, String> {
    Root::from_bytes(&parse_hex(text)?).map_err(|error| error.to_string())
}

pub fn bytes<const N: usize>(text: &str) -> Result<[u8; N], String> {
    let wrong = |bytes: Vec<u8>| format!("expected {N} bytes, found {}", bytes.len());
    parse_hex(text)?.try_into().map_err(wrong)
}

fn message(text: &str) -> Result<Message, String> {
    Message::new(parse_hex(text)?).map_err(|error| error.to_string())
}
