//! `quorate import beacon`

use std::{collections::BTreeMap, io, path::PathBuf};

use clap::{ArgGroup, Args};
use quorate::{
    Error,
    data_gen::beacon::{Bootstrap, Imported, Importer, Network, Update},
    files,
};
use serde_json::{Value, json};

use crate::{
    arguments::bytes,
    beacon_node::Node,
    http::{Client, Patience},
    inputs::check_out,
    output::{Console, Report, hex},
};

#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true), group = ArgGroup::new("chain").required(true))]
pub struct Beacon {
    /// A light-client bootstrap, as the beacon API returns it
    #[arg(long, value_name = "FILE", group = "source", requires = "updates")]
    bootstrap: Option<PathBuf>,
    /// Range, finality or optimistic updates. It may be repeated
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "url")]
    updates: Vec<PathBuf>,
    /// The root of a block that you trust. The bootstrap must be that block's
    #[arg(long, value_name = "ROOT", value_parser = bytes::<32>)]
    checkpoint: Option<[u8; 32]>,
    /// A beacon node to fetch the bootstrap from, and every update since
    #[arg(long, group = "source", requires = "checkpoint", value_parser = url)]
    url: Option<String>,
    #[command(flatten)]
    patience: Patience,
    /// mainnet, sepolia or hoodi
    #[arg(long, value_name = "NAME", group = "chain")]
    network: Option<Network>,
    /// For any other network or fork: the version that the updates are signed under
    #[arg(long, value_name = "HEX", group = "chain", requires = "genesis_validators_root", value_parser = bytes::<4>)]
    fork_version: Option<[u8; 4]>,
    /// That network's genesis validators root
    #[arg(long, value_name = "HEX", conflicts_with = "network", value_parser = bytes::<32>)]
    genesis_validators_root: Option<[u8; 32]>,
    /// The folder for SIGNATURE_SLOT/committee.json and attestation.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

fn url(text: &str) -> Result<String, &'static str> {
    let scheme = text.trim().split_once("://").map(|(scheme, _)| scheme.to_lowercase());
    match scheme.as_deref() {
        Some("http" | "https") => Ok(text.trim().to_owned()),
        _ => Err("it must start with http:// or https://"),
    }
}

pub fn run(arguments: &Beacon, console: &Console) -> Result<Report, Error> {
    console.step(1, 2, "checking the bootstrap");
    // clap has made sure that what is defaulted here was given.
    let run = match (&arguments.url, arguments.checkpoint) {
        (Some(url), Some(checkpoint)) => {
            let node = Node::new(url, Client::new(arguments.patience, console));
            Run::start(arguments, &node.bootstrap(checkpoint)?, console)?.follow(&node)?
        }
        _ => {
            let path = arguments.bootstrap.clone().unwrap_or_default();
            let bootstrap = files::read_bootstrap(&path)?;
            let updates = arguments.updates.iter().map(files::read_updates);
            let updates = updates.collect::<Result<Vec<_>, _>>()?.concat();
            let mut run =
                Run::start(arguments, &bootstrap, console).map_err(|error| error.in_file(path))?;
            run.import(updates)?;
            run
        }
    };
    run.finish()
}

/// Writes each update that verifies, and goes on past those that do not.
struct Run<'a> {
    arguments: &'a Beacon,
    console: &'a Console,
    importer: Importer,
    /// By signature slot, the number of signers and the entry of the report.
    written: BTreeMap<u64, (usize, Value)>,
    refused: Vec<(u64, Error)>,
}

impl<'a> Run<'a> {
    fn start(
        arguments: &'a Beacon,
        bootstrap: &Bootstrap,
        console: &'a Console,
    ) -> Result<Self, Error> {
        let network = arguments.network.clone().unwrap_or(Network::custom(
            arguments.fork_version.unwrap_or_default(),
            arguments.genesis_validators_root.unwrap_or_default(),
        ));
        let importer = Importer::new(network, bootstrap, arguments.checkpoint)?;
        if arguments.checkpoint.is_none() {
            console.tell(&format!(
                "warning: without --checkpoint, the bootstrap is taken on trust. Its block root is {}",
                hex(&importer.checkpoint())
            ));
        }
        console.step(2, 2, "checking and writing the updates");
        Ok(Self { arguments, console, importer, written: BTreeMap::new(), refused: Vec::new() })
    }

    /// Asks for more only while each update brings a committee, so no node can keep it going.
    fn follow(mut self, node: &Node<'_>) -> Result<Self, Error> {
        let latest = node.latest()?;
        let head = latest.iter().map(Update::period).max().unwrap_or(u64::MAX);
        loop {
            let known = self.importer.last_period();
            let range = if known <= head { node.range(known, head)? } else { Vec::new() };
            let expected = known + range.len().max(1) as u64;
            self.import(range)?;
            if self.importer.last_period() < expected {
                return self.import(latest).map(|()| self);
            }
        }
    }

    fn import(&mut self, mut updates: Vec<Update>) -> Result<(), Error> {
        updates.sort_by_key(Update::signature_slot);
        for update in &updates {
            let slot = update.signature_slot();
            match self.importer.import(update) {
                Ok(imported) => self.write(update, &imported)?,
                Err(fault) => self.refused.push((slot, fault.into())),
            }
        }
        Ok(())
    }

    /// Of several updates with one signature slot, the one with the most signers stays.
    fn write(&mut self, update: &Update, imported: &Imported) -> Result<(), Error> {
        let slot = update.signature_slot();
        let signers = imported.attestation.signers.indices().count();
        let warn = |text: &str| self.console.tell(&format!("warning: update {slot}: {text}"));
        if !imported.has_quorum {
            warn(&format!(
                "only {signers} signed, under two thirds, so it names no next committee"
            ));
        }
        if imported.adopted_unfinalized {
            warn("its next committee is adopted, though it shows no finalised block of its period");
        }
        if self.written.get(&slot).is_some_and(|(most, _)| *most >= signers) {
            return Ok(());
        }
        let Beacon { bootstrap, updates, out, .. } = self.arguments;
        let folder = out.join(slot.to_string());
        let paths = ["committee.json", "attestation.json"].map(|name| folder.join(name));
        for path in &paths {
            check_out("--out", path, bootstrap.iter().chain(updates))?;
        }
        files::write_committee(&paths[0], &imported.committee)?;
        files::write_attestation(&paths[1], &imported.attestation)?;
        let entry = json!({
            "signature_slot": slot,
            "period": update.period(),
            "participation": signers,
            "has_quorum": imported.has_quorum,
            "fork_version": hex(&imported.fork_version),
            "attested_slot": imported.attested_slot,
            "block_root": hex(&imported.block_root),
            "message": hex(imported.attestation.message.as_bytes()),
            "root": imported.committee.root().to_string(),
            "folder": folder.display().to_string(),
        });
        self.written.insert(slot, (signers, entry));
        Ok(())
    }

    fn finish(mut self) -> Result<Report, Error> {
        if self.written.is_empty() && self.refused.is_empty() {
            return Err(io::Error::other("there is no update to import").into());
        }
        let updates: Vec<Value> = self.written.into_values().map(|(_, entry)| entry).collect();
        let committees = self.importer.committees().map(
            |(period, committee)| json!({ "period": period, "root": committee.root().to_string() }),
        );
        let refused = self
            .refused
            .iter()
            .map(|(slot, error)| json!({ "signature_slot": slot, "reason": error.to_string() }));
        let report = Report::default()
            .with("checkpoint", hex(&self.importer.checkpoint()))
            .with("imported", updates.len())
            .with_text("out", self.arguments.out.display())
            .with_json_only("committees", committees.collect())
            .with_json_only("refused", refused.collect())
            .with_table("updates", json!(updates), table(&updates));

        // The first refusal is often the cause of the others, so it decides the exit code.
        let named = self.refused.drain(..).map(|(slot, e)| e.in_file(format!("update {slot}")));
        let mut named = named.collect::<Vec<_>>().into_iter();
        let first = named.next();
        named.for_each(|error| self.console.tell(&format!("warning: left out {error}")));
        Ok(first.into_iter().fold(report, Report::rejected))
    }
}

fn table(updates: &[Value]) -> String {
    let row = |update: &Value| {
        let [slot, period, signers] =
            ["signature_slot", "period", "participation"].map(|name| &update[name]);
        let [root, message] = ["root", "message"].map(|name| update[name].as_str().unwrap_or(""));
        format!(
            "{slot}  period {period}, {signers} signed\n  root     {root}\n  message  {message}\n"
        )
    };
    updates.iter().map(row).collect()
}
