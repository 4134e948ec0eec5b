//! Runs the binary in scratch folders, with one setup and one proof shared by all tests.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_quorate");

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }

    /// The one object on standard output.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn succeeds(&self) -> Value {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self.json()
    }

    #[track_caller]
    pub fn fails(&self, code: i32, cause: &str) {
        assert!(
            self.code == code && self.stderr.contains(cause),
            "exit {}: {}",
            self.code,
            self.stderr
        );
    }
}

/// Runs `quorate --json` with the words of `line`, in `folder`.
pub fn quorate(folder: &Path, line: &str) -> Run {
    Run::of(&mut command(folder, line))
}

pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(BINARY);
    // halo2 would take MAX_DEGREE as the highest degree of a gate.
    command.envs([("MAX_DEGREE", "many"), ("NO_PROXY", "*"), ("no_proxy", "*")]);
    command.current_dir(folder).arg("--json").args(line.split_whitespace());
    command
}

pub fn scratch() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

pub fn edit_json(path: impl AsRef<Path>, edit: impl FnOnce(&mut Value)) {
    let mut value = read_json(&path);
    edit(&mut value);
    fs::write(path, value.to_string()).unwrap();
}

/// Seven of ten members, proved under a capacity of 16.
pub struct Shared {
    folder: PathBuf,
    pub generated: Value,
    pub setup: Run,
    pub prove: Run,
}

pub const PROVE: &str = "prove --keys keys committee.json attestation.json --out new.json";

pub static SHARED: LazyLock<Shared> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shared-proof");
    fs::create_dir_all(&folder).unwrap();
    let generated =
        quorate(&folder, "gen --suite bn254-poseidon --members 10 --signers 7 --seed 1 --out .")
            .succeeds();
    let setup = quorate(
        &folder,
        "setup --suite bn254-poseidon --capacity 16 --pairing circuit --insecure-srs --keys keys",
    );
    let prove =
        quorate(&folder, "prove --keys keys committee.json attestation.json --out proof.json");
    prove.succeeds();
    Shared { folder, generated, setup, prove }
});

impl Shared {
    /// A copy of everything but the proving key.
    pub fn small_files(&self) -> TempDir {
        let copy = scratch();
        fs::create_dir(copy.path().join("keys")).unwrap();
        for name in ["committee.json", "attestation.json", "proof.json", "keys/verifying-key.json"]
        {
            fs::copy(self.folder.join(name), copy.path().join(name)).unwrap();
        }
        copy
    }

    pub fn proving_key(&self) -> Vec<u8> {
        fs::read(self.folder.join("keys/proving.key")).unwrap()
    }

    pub fn text(&self, field: &str) -> &str {
        self.generated[field].as_str().unwrap()
    }

    pub fn verify(&self, folder: &Path) -> Run {
        quorate(
            folder,
            &format!(
                "verify --keys keys proof.json --root {} --message {}",
                self.text("root"),
                self.text("message")
            ),
        )
    }
}

/// The flags that give keys for 8 members which prove in a fraction of a second.
pub const QUICK: &str = "--suite bn254-eigenlayer --pairing verifier --capacity 8 --insecure-srs";
