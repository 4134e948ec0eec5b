//! `quorate evm`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use quorate::{
    Error,
    data_gen::json::parse_hex,
    evm::{Chain, Solc, Update},
    files,
    schemes::{Root, SuiteId},
};

use crate::{
    arguments,
    keys::Keys,
    output::{Console, Report, hex},
    reports::with_weights,
};

#[derive(Subcommand)]
pub enum Command {
    /// Write the verifier and a light client, in Solidity
    Export {
        /// A folder with verifying-key.json
        #[arg(long, value_name = "DIR")]
        keys: PathBuf,
        /// The folder for the sources
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Compile the verifier, deploy it on a chain in memory, send it a proof, and print the gas
    Verify(Target),
    /// Print the calldata for the verifier or, given an update, for the light client
    Calldata {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        update: UpdateArguments,
    },
    /// Print the message that a committee must sign for a light client to take an update
    #[command(mut_group("action", |group| group.required(true)))]
    Message(UpdateArguments),
}

#[derive(Args)]
pub struct Target {
    /// A folder with verifying-key.json
    #[arg(long, value_name = "DIR")]
    keys: PathBuf,
    /// A proof.json
    proof: PathBuf,
}

#[derive(Args)]
#[command(
    next_help_heading = "A light client's update",
    group = clap::ArgGroup::new("action").requires_all(["chain", "contract", "epoch"])
)]
pub struct UpdateArguments {
    /// The chain's ID
    #[arg(long, value_name = "ID", requires = "action")]
    chain: Option<u64>,
    /// The light client's address
    #[arg(long, value_name = "HEX", requires = "action", value_parser = arguments::bytes::<20>)]
    contract: Option<[u8; 20]>,
    /// The epoch of the committee that signs
    #[arg(long, value_name = "N", requires = "action")]
    epoch: Option<u64>,
    /// The payload to accept, in hex
    #[arg(long, value_name = "HEX", group = "action", value_parser = parse_hex)]
    payload: Option<::std::vec::Vec<u8>>,
    /// A file whose bytes are that payload
    #[arg(long, value_name = "FILE", group = "action")]
    payload_file: Option<PathBuf>,
    /// The root of the committee to move to
    #[arg(long, value_name = "HEX", group = "action", value_parser = arguments::root)]
    next_root: Option<Root>,
}

impl UpdateArguments {
    /// clap has made sure that an update is given whole or not at all.
    fn read(self) -> Result<Option<Update>, Error> {
        let (Some(chain), Some(contract), Some(epoch)) = (self.chain, self.contract, self.epoch)
        else {
            return Ok(None);
        };
        let payload = match self.payload_file {
            Some(path) => files::read_message(path)?.as_bytes().to_vec(),
            None => self.payload.unwrap_or_default(),
        };
        Ok(Some(match self.next_root {
            Some(root) => Update::rotate(chain, contract, epoch, root),
            None => Update::accept(chain, contract, epoch, payload),
        }))
    }
}

pub fn run(command: Command, console: &Console) -> Result<Report, Error> {
    match command {
        Command::Export { keys, out } => export(&keys, &out, console),
        Command::Verify(target) => verify(&target, console),
        Command::Calldata { target, update } => calldata(&target, update.read()?, console),
        Command::Message(update) => {
            let message = update.read()?.map(|update| hex(update.message().as_bytes()));
            Ok(Report::default().with("message", message))
        }
    }
}

fn export(keys: &Path, out: &Path, console: &Console) -> Result<Report, Error> {
    let keys = Keys::read(keys, console)?;
    let contracts = keys.contracts()?;
    let paths = contracts.write(out)?;
    if keys.innermost().suite() == SuiteId::Bn254Eigenlayer {
        console.tell(
            "note: whoever calls the verifier must compute the message by hashing something itself, \
             as the light client does. Anyone can sign 32 bytes of their own choosing in this suite",
        );
    }
    let report = Report::default()
        .with("files", paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>())
        .with("parts", contracts.parts())
        .with("verifier", contracts.verifier());
    Ok(keys.describe(report))
}

fn verify(target: &Target, console: &Console) -> Result<Report, Error> {
    let keys = Keys::read(&target.keys, console)?;
    let proof = keys.read_proof(&target.proof)?;
    let calldata = match proof.call() {
        Ok(call) => call.to_verifier(),
        Err(error) => {
            return Report::default().with("valid", false).judged(Err(error), &target.proof);
        }
    };
    let contracts = keys.contracts()?;

    console.step(1, 2, "compiling");
    let solc = Solc::find(|news| console.tell(news))?;
    let compiled = contracts.compile(&solc)?;

    console.step(2, 2, "deploying and calling");
    let mut chain = Chain::default();
    let verifier = chain.deploy_verifier(&compiled)?;
    let gas = chain.verify(verifier, &calldata);
    let mut report = Report::default().with("valid", gas.is_ok());
    if let Ok(gas) = gas {
        report = report.with("gas", gas);
    }
    if let Some(statement) = proof.only_statement() {
        report = with_weights(report, statement);
    }
    let report = report
        .with("calldata_bytes", calldata.len())
        .with("deployment_gas", chain.deployment_gas())
        .with_text("fork", Chain::FORK)
        .with("solc", solc.version());
    keys.describe(report).judged(gas.map(drop), &target.proof)
}

fn calldata(target: &Target, update: Option<Update>, console: &Console) -> Result<Report, Error> {
    let keys = Keys::read(&target.keys, console)?;
    let proof = keys.read_proof(&target.proof)?;
    let build = || {
        let call = proof.call()?;
        proof.check()?;
        let calldata =
            update.map_or(Ok(call.to_verifier()), |update| call.to_light_client(&update))?;
        Ok(Report::default()
            .with("calldata", hex(&calldata))
            .with_json_only("proof", hex(call.proof()).into()))
    };
    build().map_err(|error: Error| error.in_file(&target.proof))
}
