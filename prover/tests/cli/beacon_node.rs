//! `quorate import beacon --url`, against a node of our own.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::{
    beacon::column,
    beacon_chain::{CAPELLA, PERIOD, block_root},
    harness::{Run, quorate, scratch},
    server::{Answer, Server},
};

const API: &str = "/eth/v1/beacon/light_client/";

static BOOTSTRAP: LazyLock<Value> = LazyLock::new(|| CAPELLA.bootstrap(900 * PERIOD));

/// A node in period 902 that gives at most two range updates at once.
fn honest(target: &str) -> Vec<u8> {
    let wrap = |data: Value| json!({ "version": "capella", "data": data });
    let body = match target.split_once(API).unwrap().1 {
        path if path.starts_with("bootstrap/0x") => wrap(BOOTSTRAP.clone()),
        path if path.starts_with("finality_update") => {
            wrap(CAPELLA.optimistic(902 * PERIOD + 70, 500))
        }
        path if path.starts_with("optimistic_update") => {
            wrap(CAPELLA.optimistic(902 * PERIOD + 71, 9))
        }
        path => {
            let first: u64 =
                path.strip_prefix("updates?start_period=").unwrap()[..3].parse().unwrap();
            (first..=902)
                .take(2)
                .map(|period| wrap(CAPELLA.update(period * PERIOD + 5, 500)))
                .collect()
        }
    };
    body.to_string().into()
}

fn import(url: &str, options: &str) -> Run {
    let checkpoint = hex::encode(block_root(&BOOTSTRAP["header"]));
    let line = format!("import beacon --url {url} --checkpoint {checkpoint} --network mainnet");
    quorate(scratch().path(), &format!("{line} --out out {options}"))
}

#[test]
fn a_node_is_followed_from_the_checkpoint_to_its_head() {
    let server = Server::start(|target, _| Answer::Whole(200, honest(target)));
    let report = import(&format!("{}/v/?key=secret", server.url), "").succeeds();
    assert_eq!(column(&report, "period"), json!([900, 901, 902, 902, 902]));
    let ranges = ["start_period=900&count=3", "start_period=902&count=1"];
    assert_eq!(
        server.requests()[3..],
        ranges.map(|range| format!("/v{API}updates?{range}&key=secret"))
    );

    let line = format!("import beacon --url {} --network mainnet --out out", server.url);
    quorate(scratch().path(), &line).fails(2, "--checkpoint");
    import("127.0.0.1", "").fails(2, "must start with http");
    assert_eq!(server.requests().len(), 5);
}

#[test]
fn passing_faults_are_retried() {
    let server = Server::start(|target, earlier| match (target.contains("bootstrap"), earlier) {
        (true, 0) => Answer::Silence,
        (true, 1) => Answer::CutShort(honest(target)),
        (true, 2) => Answer::Whole(429, Vec::new()),
        (false, 0) => Answer::Whole(503, Vec::new()),
        _ => Answer::Whole(200, honest(target)),
    });
    let run = import(&server.url, "--timeout 3");
    assert!(run.succeeds()["imported"] == 5 && run.stderr.contains("it timed out. Trying again"));
}

#[test]
fn lasting_faults_are_named_without_the_address() {
    let failing = |answer: fn(&str) -> Answer, code, cause| {
        let server = Server::start(move |target, _| answer(target));
        let run = import(&format!("{}?key=secret", server.url), "--retries 1 --timeout 3");
        run.fails(code, cause);
        assert!(!(run.stdout + &run.stderr).contains("secret"));
        server.requests().len()
    };
    assert_eq!(failing(|_| Answer::Silence, 2, "it timed out"), 2);
    assert_eq!(failing(|_| Answer::Whole(500, Vec::new()), 2, "answered 500"), 2);
    assert_eq!(failing(|_| Answer::Whole(403, Vec::new()), 2, "answered 403"), 1);
    failing(|_| Answer::Whole(302, Vec::new()), 2, "answered 302");
    failing(|_| Answer::Whole(404, Vec::new()), 2, "no bootstrap for this checkpoint");
    failing(|_| Answer::Whole(200, b"<html>".into()), 2, "not JSON");
    let another = |_: &str| Answer::Whole(200, CAPELLA.bootstrap(901 * PERIOD).to_string().into());
    failing(another, 1, "is not the checkpoint");

    // A node that has no latest update, and answers every range alike, is not asked for ever.
    let stuck = Server::start(|target, _| match target {
        _ if target.ends_with("_update") => Answer::Whole(404, Vec::new()),
        _ => Answer::Whole(200, honest(&target.replace("period=902", "period=900"))),
    });
    assert_eq!(import(&stuck.url, "").succeeds()["imported"], 2);
}
