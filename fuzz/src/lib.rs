//! Each function gives bytes to the readers of one kind of file, and uses what they accept.
//! An error is a fine answer. A panic, a hang or a huge allocation is a fault.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use quorate::{
    Committee, Error, Srs, Trust, VerifyingKey, compress,
    data_gen::beacon::{Importer, Network},
    files::{self, CommitteeFile, SecretFile},
    schemes::{Bls12381Ethereum, Bn254Eigenlayer, Bn254Poseidon, Suite, with_suite},
    sweep,
};
use tempfile::TempDir;

static SCRATCH: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().expect("a scratch folder"));

fn stored(bytes: &[u8]) -> PathBuf {
    // The one name that a reader insists on.
    let path = SCRATCH.path().join("verifying-key.json");
    fs::write(&path, bytes).expect("room for the input");
    path
}

fn fixtures() -> impl Iterator<Item = PathBuf> {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("../prover/tests/fixtures/v1");
    fs::read_dir(all).expect("the fixtures").map(|entry| entry.expect("a fixture").path())
}

fn committees<S: Suite>() -> Vec<Committee<S>> {
    fixtures()
        .filter_map(|folder| files::read_committee(folder.join("committee.json")).ok())
        .collect()
}

/// Committees, key files and the prototype's datasets. A committee must survive being written.
pub fn committee(bytes: &[u8]) {
    let path = stored(bytes);
    drop(files::read_prototype(&path, 1));
    let _ = SecretFile::open(&path)
        .and_then(|file| with_suite!(file.suite(), S => file.check::<S>().map(drop)));
    let _: Result<(), Error> = CommitteeFile::open(&path).and_then(|file| {
        with_suite!(file.suite(), S => {
            let (read, copy) = (file.check::<S>(64)?, SCRATCH.path().join("copy.json"));
            files::write_committee(&copy, &read)?;
            assert_eq!(files::read_committee(&copy).ok(), Some(read));
            Ok(())
        })
    });
}

/// Attestations, signatures and partial signatures.
pub fn attestation(bytes: &[u8]) {
    fn against<S: Suite>(path: &Path, committees: &[Committee<S>]) {
        drop(files::read_partial::<S>(path));
        for committee in committees {
            drop(files::read_attestation(path, committee));
            drop(files::aggregate_signatures(&[path], committee));
        }
    }
    static POSEIDON: LazyLock<Vec<Committee<Bn254Poseidon>>> = LazyLock::new(committees);
    static EIGENLAYER: LazyLock<Vec<Committee<Bn254Eigenlayer>>> = LazyLock::new(committees);
    static ETHEREUM: LazyLock<Vec<Committee<Bls12381Ethereum>>> = LazyLock::new(committees);
    let path = stored(bytes);
    against(&path, &POSEIDON);
    against(&path, &EIGENLAYER);
    against(&path, &ETHEREUM);
}

/// Proofs and verifying keys, plain and compressed.
pub fn proof(bytes: &[u8]) {
    static KEYS: LazyLock<Vec<VerifyingKey>> = LazyLock::new(|| {
        fixtures().map(|folder| VerifyingKey::read(folder).expect("a key")).collect()
    });
    let path = stored(bytes);
    if let Ok(proof) = files::read_proof(&path) {
        KEYS.iter().for_each(|key| drop(key.check(&proof)));
    }
    drop(files::read_compressed_proof(&path));
    drop(VerifyingKey::read(SCRATCH.path()));
    drop(compress::VerifyingKey::read(SCRATCH.path()));
}

/// The configs of `setup` and `bench`, and the jobs of `batch`.
pub fn config(bytes: &[u8]) {
    let path = stored(bytes);
    if let Ok(config) = files::read_setup_config(&path, 4) {
        let (bits, limbs) = (config.limb_bits, config.num_limbs);
        drop(quorate::circuits::Parameters::with_limbs(
            config.suite,
            config.lookup_bits.unwrap_or(15),
            bits,
            limbs,
        ));
    }
    drop(sweep::read_config(&path, None));
    drop(files::read_jobs(&path));
}

/// Powers of tau.
pub fn setup(bytes: &[u8]) {
    drop(Srs::open(stored(bytes), Trust::Any).and_then(|srs| srs.check(8)));
}

/// Light-client bootstraps and updates. The updates are imported if `QUORATE_BOOTSTRAP` names a
/// bootstrap of mainnet.
pub fn beacon(bytes: &[u8]) {
    fn importer(bootstrap: &Path) -> Option<Importer> {
        Importer::new(
            "mainnet".parse::<Network>().ok()?,
            &files::read_bootstrap(bootstrap).ok()?,
            None,
        )
        .ok()
    }
    static KNOWN: LazyLock<Option<Importer>> =
        LazyLock::new(|| importer(std::env::var_os("QUORATE_BOOTSTRAP")?.as_ref()));
    let path = stored(bytes);
    drop(importer(&path));
    if let (Ok(updates), Some(mut known)) = (files::read_updates(&path), KNOWN.clone()) {
        updates.iter().for_each(|update| drop(known.import(update)));
    }
}
