//! Finds outside test data. The tests of every crate include this file.

use std::{
    env,
    io::{Write, stderr},
    path::{Path, PathBuf},
};

/// The path of `name` under `QUORATE_VECTORS`, by default `../shared/vectors` beside the checkout.
/// Where it is absent the test is told to skip, or fails if `QUORATE_REQUIRE_VECTORS` is set.
pub fn vector(name: &str) -> Option<PathBuf> {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/vectors");
    let path = env::var_os("QUORATE_VECTORS").map_or_else(default, PathBuf::from).join(name);
    if path.exists() {
        return Some(path);
    }
    assert!(env::var_os("QUORATE_REQUIRE_VECTORS").is_none(), "{} is missing", path.display());
    // Written past the harness's capture, which would hide it for a test that passes.
    let notice = format!("skipped: the outside test data {name} is absent\n");
    stderr().write_all(notice.as_bytes()).unwrap();
    None
}
