//! The release that today's server must stay compatible with, from `.ci/released`.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::skip;

const NO_HISTORY: i32 = 3;

/// Its `boardhall` binary, for `Server::program`. The first call on a machine builds it.
pub fn server() -> Option<PathBuf> {
    ask("server")
}

/// The root of its source.
pub fn source() -> Option<PathBuf> {
    ask("source")
}

/// None, after noting the skip, in a checkout without history.
fn ask(part: &str) -> Option<PathBuf> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/released");
    let mut bash = Command::new("bash");
    let answer = bash.args([script, part]).stderr(Stdio::inherit());
    let answer = answer.output().unwrap();
    if answer.status.code() == Some(NO_HISTORY) {
        skip("the tests against the release, which need git's history");
        return None;
    }
    assert!(answer.status.success(), ".ci/released {part} failed");
    Some(String::from_utf8(answer.stdout).unwrap().trim_end().into())
}
