//! `srs download`, from a server on loopback.

use std::{fs, path::Path};

use crate::{
    harness::{Run, command, quorate, scratch},
    server::{Answer, Server},
    vectors::vector,
};

const NAME: &str = "powersOfTau28_hez_final_08.ptau";

fn download(cache: &Path, server: &Server) -> Run {
    let line =
        format!("srs download --degree 8 --retries 1 --timeout 5 --mirror {}/ptau/", server.url);
    Run::of(command(cache, &line).env("QUORATE_CACHE", cache))
}

#[test]
fn it_resumes_checks_and_caches() {
    let Some(path) = vector(&format!("trusted-setup/{NAME}")) else { return };
    let (file, cache) = (fs::read(path).unwrap(), scratch());
    let (cache, served) = (cache.path(), file.clone());
    let server = Server::start(move |_, earlier| match earlier {
        1 | 2 => Answer::Whole(503, Vec::new()),
        _ => Answer::Ranged(served.clone(), 100_000),
    });
    download(cache, &server).fails(2, "503");
    assert_eq!(fs::read(cache.join(format!("{NAME}.part"))).unwrap(), file[..100_000]);

    let report = download(cache, &server).succeeds();
    assert_eq!(fs::read(report["path"].as_str().unwrap()).unwrap(), file);
    assert_eq!(server.requests(), vec![format!("/ptau/{NAME}"); 3 + 3]);
    assert_eq!(fs::read_dir(cache).unwrap().count(), 1);
    assert_eq!(download(cache, &server).succeeds()["cached"], true);
    assert_eq!(server.requests().len(), 6);

    // A damaged copy is replaced, here from a part that was whole when its run was killed.
    fs::write(cache.join(NAME), &file[1..]).unwrap();
    fs::write(cache.join(format!("{NAME}.part")), &file).unwrap();
    assert_eq!(download(cache, &server).succeeds()["cached"], false);
    assert_eq!(fs::read(cache.join(NAME)).unwrap(), file);

    // A server that knows no ranges starts again.
    fs::rename(cache.join(NAME), cache.join(format!("{NAME}.part"))).unwrap();
    let served = file.clone();
    download(cache, &Server::start(move |_, _| Answer::Whole(200, served.clone()))).succeeds();
    assert_eq!(fs::read(cache.join(NAME)).unwrap(), file);
}

#[test]
fn another_file_is_never_kept() {
    let cache = scratch();
    for length in [0, 1000, 3 << 20] {
        let server = Server::start(move |_, _| Answer::Whole(200, vec![7; length]));
        download(cache.path(), &server).fails(2, "does not have the ceremony's BLAKE2b hash");
        assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 0);
    }
    download(cache.path(), &Server::start(|_, _| Answer::Whole(404, Vec::new()))).fails(2, "404");
    let stuck = Server::start(|_, _| Answer::CutShort(vec![7; 1000]));
    download(cache.path(), &stuck).fails(2, NAME);
    assert_eq!(stuck.requests().len(), 3);
    quorate(cache.path(), "srs download --degree 29").fails(2, "8..=28");
}

#[test]
fn the_hashes_are_the_published_ones() {
    let Some(path) = vector("trusted-setup/downloads.json") else { return };
    let listed = crate::harness::read_json(path);
    let line = |file: &serde_json::Value| {
        let name = file["url"].as_str().unwrap().rsplit('/').next().unwrap();
        format!("{}  {name}\n", file["blake2b_512"].as_str().unwrap())
    };
    let expected: String = listed["hermez_ptau"].as_array().unwrap().iter().map(line).collect();
    assert_eq!(include_str!("../../src/bin/quorate/hermez.blake2b"), expected);
}
