//! Drives the real `boardhall` binary over real sockets. Everything blocks, and panics on a fault.
#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

mod client;
mod duel;
pub mod field;
mod http;
pub mod push;
pub mod released;
mod server;

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

pub use client::{Client, cause, text};
pub use duel::Duel;
pub use http::{Reply, http};
pub use rustix::process::Signal;
pub use serde_json::{Value, json};
pub use server::Server;

/// The longest wait for anything, on a loaded machine.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const GAMES: [&str; 4] = ["draughts", "morris", "xiangqi", "junqi"];

/// The binary, with none of the caller's settings.
pub fn boardhall() -> Command {
    without_settings(env!("CARGO_BIN_EXE_boardhall").as_ref())
}

pub fn without_settings(program: &std::path::Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("BOARDHALL_") {
            command.env_remove(name);
        }
    }
    command.env_remove("RUST_LOG");
    command
}

/// Runs a command of the binary to its end.
pub fn run(arguments: &[&str], input: &[u8]) -> Output {
    let mut child = boardhall()
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    })
}

/// Asks until there is an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// `base` with the fields of `more`.
pub fn merged(mut base: Value, more: Value) -> Value {
    for (name, value) in more.as_object().expect("an object") {
        base[name] = value.clone();
    }
    base
}

pub fn json_lines(lines: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap_or_else(|cause| panic!("{cause}: {line}"));
    lines.lines().map(parse).collect()
}

/// Notes that a test lacks a system program, after which the test returns. In CI it fails.
#[track_caller]
pub fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "cannot run: {reason}");
    note_skip(reason);
}

/// Notes a skip that CI allows too.
pub fn note_skip(reason: &str) {
    eprintln!("skipped: {reason}");
    if let Some(path) = std::env::var_os("BOARDHALL_SKIPS") {
        let file = std::fs::File::options()
            .create(true)
            .append(true)
            .open(path);
        let line = format!("{reason}\n");
        file.unwrap().write_all(line.as_bytes()).unwrap();
    }
}
