//! Finds a Solidity compiler, or installs one, and runs it through its standard JSON interface.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use sha3::{Digest, Sha3_256};

use crate::{Error, error::in_file, files::disk::Draft};

/// The first 0.8 release with `mcopy`.
const LEAST_PATCH: u32 = 24;
const PINNED: &str = "0.8.39";
/// The SHA3-256 of that npm package's `soljson.js`, the only file of it that is run.
const PINNED_HASH: &str = "048c0507cb60eec383e65aead6e78d40d32f3a8d783375363683aa701ae98781";

const RUN_SOLJSON: &str = "
    const solc = require(process.argv[1]);
    const compile = solc.cwrap('solidity_compile', 'string', ['string', 'number', 'number']);
    process.stdout.write(compile(require('fs').readFileSync(0, 'utf8'), 0, 0));";

/// A Solidity compiler.
#[derive(Clone, Debug)]
pub struct Solc {
    version: String,
    /// The compiler as a script for node. Without it, `solc` on the PATH.
    soljson: Option<PathBuf>,
    settings: Option<Value>,
}

impl Solc {
    /// Takes a suitable `solc` from the PATH, or else the pinned npm package from the cache. It
    /// calls `tell` before it installs that.
    pub fn find(tell: impl FnOnce(&str)) -> Result<Self, Error> {
        let found = version_of("solc");
        if let Some(version) = found.as_ref().filter(|version| is_suitable(version)) {
            return Ok(Self { version: version.clone(), soljson: None, settings: None });
        }
        let lacking = match found {
            Some(version) => format!("the solc on the PATH is {version}"),
            None => "there is no solc on the PATH".to_owned(),
        };
        let path = crate::files::cache_folder()?.join(format!("soljson-{PINNED}.cjs"));
        let cached = fs::read(&path).is_ok_and(|script| is_pinned(&script));
        if version_of("node").is_none() || !cached && version_of("npm").is_none() {
            return Err(Error::Evm(format!(
                "{lacking}. Install solc 0.8.{LEAST_PATCH} or a later 0.8 \
                 (https://docs.soliditylang.org/en/latest/installing-solidity.html), or Node.js \
                 with npm, and Quorate fetches one itself"
            )));
        }
        if !cached {
            tell(&format!("{lacking}: installing solc {PINNED} from npm as {}", path.display()));
            install(&path)?;
        }
        Ok(Self { version: PINNED.to_owned(), soljson: Some(path), settings: None })
    }

    /// Such as 0.8.39.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Replaces the standard JSON `settings`, which by default turn the optimiser on.
    pub fn with_settings(self, settings: Value) -> Self {
        Self { settings: Some(settings), ..self }
    }

    /// The creation code of each contract in `sources`, which are file names and texts.
    pub fn compile(
        &self,
        sources: &[(String, String)],
    ) -> Result<BTreeMap<String, Vec<u8>>, Error> {
        let optimised = || json!({ "optimizer": { "enabled": true, "runs": 10_000 } });
        let mut settings = self.settings.clone().unwrap_or_else(optimised);
        settings["evmVersion"] = "cancun".into();
        settings["outputSelection"] = json!({ "*": { "*": ["evm.bytecode.object"] } });
        let sources = sources.iter().map(|(name, text)| (name, json!({ "content": text })));
        let input = json!({ "language": "Solidity", "sources": Value::from_iter(sources), "settings": settings });

        let mut command = Command::new(if self.soljson.is_some() { "node" } else { "solc" });
        match &self.soljson {
            Some(script) => command.args(["-e", RUN_SOLJSON]).arg(script),
            None => command.arg("--standard-json"),
        };
        let mut file = tempfile::tempfile()?;
        file.write_all(input.to_string().as_bytes())?;
        file.rewind()?;
        let output = run(command.stdin(file)).map_err(|error| failed("solc", error))?;
        let output: Value =
            serde_json::from_slice(&output).map_err(|error| failed("solc", error))?;

        let mut problems = output["errors"].as_array().into_iter().flatten();
        if let Some(error) = problems.find(|problem| problem["severity"] == "error") {
            return Err(failed("solc", error["formattedMessage"].as_str().unwrap_or_default()));
        }
        let files = output["contracts"].as_object().into_iter().flat_map(|files| files.values());
        let code = |(name, contract): (&String, &Value)| {
            let code = contract["evm"]["bytecode"]["object"].as_str().unwrap_or_default();
            Ok((name.clone(), hex::decode(code).map_err(|error| failed("solc", error))?))
        };
        files.filter_map(Value::as_object).flatten().map(code).collect()
    }
}

fn failed(program: &str, cause: impl std::fmt::Display) -> Error {
    Error::Evm(format!("{program} failed: {cause}"))
}

/// Standard output, or else standard error as the error.
fn run(command: &mut Command) -> io::Result<Vec<u8>> {
    let output = command.output()?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(format!("{}. {}", output.status, errors.trim())))
}

/// The last word that `program --version` prints, less its build details.
fn version_of(program: &str) -> Option<String> {
    let output = run(Command::new(program).arg("--version").stdin(Stdio::null())).ok()?;
    let text = String::from_utf8_lossy(&output);
    Some(text.split_whitespace().last()?.split(['+', '-']).next()?.to_owned())
}

fn is_suitable(version: &str) -> bool {
    let patch = version.strip_prefix("0.8.").and_then(|patch| patch.parse::<u32>().ok());
    patch.is_some_and(|patch| patch >= LEAST_PATCH)
}

fn is_pinned(script: &[u8]) -> bool {
    hex::encode(Sha3_256::digest(script)) == PINNED_HASH
}

fn install(path: &Path) -> Result<(), Error> {
    let folder = tempfile::tempdir()?;
    let mut npm = Command::new("npm");
    npm.args(["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix"]);
    npm.arg(folder.path()).arg(format!("solc@{PINNED}")).stdin(Stdio::null());
    run(&mut npm).map_err(|error| failed("npm", error))?;

    let fetched = folder.path().join("node_modules/solc/soljson.js");
    let script = in_file(&fetched, || Ok(fs::read(&fetched)?))?;
    if !is_pinned(&script) {
        return Err(failed("npm", format!("what it fetched is not the published solc {PINNED}")));
    }
    Draft::new(path, |file| file.write_all(&script))?.publish()
}
