//! The load tool as a process, which fails at any wrong state, refusal or lost move.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, kill_process};

use crate::support::{Server, Signal, Value, eventually, json};

/// Dropping it cuts all its sockets in the middle of their matches.
pub struct Load {
    child: Child,
    report: File,
    errors: File,
}

fn program() -> PathBuf {
    let beside_server =
        Path::new(env!("CARGO_BIN_EXE_boardhall")).with_file_name("boardhall-client");
    std::env::var_os("BOARDHALL_CLIENT_BIN").map_or(beside_server, PathBuf::from)
}

fn written_to(mut file: &File) -> String {
    let mut text = String::new();
    file.rewind().unwrap();
    file.read_to_string(&mut text).unwrap();
    text
}

impl Load {
    /// It plays until `finish`.
    pub fn start(server: &Server, flags: &str) -> Self {
        let [report, errors] = [(); 2].map(|()| tempfile::tempfile().unwrap());
        let child = Command::new(program())
            .args(["load", "--url", &server.url("")])
            .args("--json --verify --warm-up 0s --duration 2h --patience 60s".split(' '))
            .args(flags.split_whitespace())
            .env_remove("BOARDHALL_PASSWORD")
            .stdin(Stdio::null())
            .stdout(report.try_clone().unwrap())
            .stderr(errors.try_clone().unwrap())
            .spawn()
            .expect("boardhall-client; run `cargo build --workspace` first");
        Self {
            child,
            report,
            errors,
        }
    }

    #[track_caller]
    pub fn assert_running(&mut self) {
        let has_ended = self.child.try_wait().unwrap().is_some();
        assert!(!has_ended, "the load ended: {}", written_to(&self.errors));
    }

    /// Ends the matches, checks their records, and gives the report.
    #[track_caller]
    pub fn finish(mut self) -> Value {
        self.assert_running();
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        assert!(
            self.child.wait().unwrap().success(),
            "{}",
            written_to(&self.errors)
        );
        let report: Value = written_to(&self.report).parse().unwrap();
        assert_eq!(report["problems"], json!([]));
        report
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Returns once the server has stored this many further moves.
#[track_caller]
pub fn wait_for_moves(server: &Server, loads: &mut [Load], more: u32) {
    let moves = || server.metric("boardhall_moves_total", None);
    let enough = moves() + f64::from(more);
    eventually("more moves", || {
        loads.iter_mut().for_each(Load::assert_running);
        // Keeps these requests within the rate limits.
        std::thread::sleep(std::time::Duration::from_millis(50));
        (moves() >= enough).then_some(())
    });
}

/// Adds a number up over reports.
pub fn total(reports: &[Value], pointer: &str) -> u64 {
    let number = |report: &Value| report.pointer(pointer).and_then(Value::as_u64).unwrap();
    reports.iter().map(number).sum()
}
