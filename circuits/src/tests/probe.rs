//! Lets a test lie in place of a hint, and remembers which scope wrote each block.

use std::{
    any::Any,
    fmt,
    sync::{Arc, Mutex},
};

use crate::{Strips, trace::Strip};

type Rewrite = Arc<Mutex<dyn FnMut(usize, &mut dyn Any) + Send>>;

#[derive(Clone)]
struct Lie {
    path: &'static str,
    seen: usize,
    rewrite: Rewrite,
}

#[derive(Clone, Default)]
pub struct Probe {
    /// The open scopes, each after a slash.
    path: String,
    scope_of_block: Strips<Vec<Arc<str>>>,
    lies: Vec<Lie>,
}

impl Probe {
    /// Passes each hint whose scopes and name end with `path` through `rewrite`, with a count of
    /// the earlier ones. Everything after it is computed from the lie, as a forger would.
    pub fn lie<T: Any>(
        &mut self,
        path: &'static str,
        mut rewrite: impl FnMut(usize, &mut T) + Send + 'static,
    ) {
        let rewrite = move |count: usize, hint: &mut dyn Any| {
            rewrite(count, hint.downcast_mut().expect(path))
        };
        self.lies.push(Lie { path, seen: 0, rewrite: Arc::new(Mutex::new(rewrite)) });
    }

    /// Replaces hint number `index` of those at `path`.
    pub fn lie_once<T: Any + Clone + Send>(&mut self, path: &'static str, index: usize, lie: T) {
        self.lie(path, move |count, hint: &mut T| {
            if count == index {
                *hint = lie.clone();
            }
        });
    }

    pub fn scope(&self, strip: Strip, block: usize) -> &str {
        &self.scope_of_block[strip][block]
    }

    pub fn assert_all_told(&self) {
        self.lies.iter().for_each(|lie| assert!(lie.seen > 0, "there is no hint {}", lie.path));
    }

    pub fn tamper<T: Any>(&mut self, name: &str, mut hint: T) -> T {
        for lie in &mut self.lies {
            if format!("{}/{name}", self.path).ends_with(&format!("/{}", lie.path)) {
                lie.rewrite.lock().unwrap()(lie.seen, &mut hint);
                lie.seen += 1;
            }
        }
        hint
    }

    pub fn enter(&mut self, name: &str) {
        self.path = format!("{}/{name}", self.path);
    }

    pub fn leave(&mut self) {
        self.path.truncate(self.path.rfind('/').unwrap());
    }

    pub fn end_block(&mut self, strip: Strip) {
        self.scope_of_block[strip].push(self.path.trim_start_matches('/').into());
    }
}

impl fmt::Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Probe")
    }
}
