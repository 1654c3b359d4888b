//! Programs that a test starts by itself.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Output, Stdio};

use crate::support::{Server, boardhall, eventually};

/// Killed when dropped.
pub struct Process(pub Child);

impl Process {
    pub fn exit(&mut self) -> ExitStatus {
        eventually("a program to exit", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A command of the binary on a server's data folder.
pub fn on_data(server: &Server, arguments: &[&str]) -> Command {
    let mut command = boardhall();
    command.args(arguments).arg("--data").arg(server.data());
    command
}

/// A second start on a server's data folder.
pub fn serve(server: &Server) -> Command {
    on_data(server, &["serve", "--listen", "127.0.0.1:0"])
}

/// The standard output of a command that must succeed.
#[track_caller]
pub fn success(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", printed(&output.stderr));
    output.stdout
}

/// The message of a command that must fail, print no result, and not go on to serve.
#[track_caller]
pub fn failure(command: &mut Command) -> String {
    let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = Process(piped.spawn().unwrap());
    let output = Output {
        status: process.exit(),
        stdout: read_all(process.0.stdout.take()),
        stderr: read_all(process.0.stderr.take()),
    };
    let message = printed(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    assert_eq!(printed(&output.stdout), "", "{message}");
    message
}

fn read_all(pipe: Option<impl std::io::Read>) -> Vec<u8> {
    let mut bytes = Vec::new();
    pipe.unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn printed(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "no `{part}` in: {message}");
    }
}

/// The files of a folder, with their contents.
pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().is_file());
    let read = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        (name, std::fs::read(entry.path()).unwrap())
    };
    files.map(read).collect()
}
