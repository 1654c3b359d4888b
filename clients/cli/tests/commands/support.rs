//! A home folder to run the client in, and a server to run it against.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use boardhall::{Server, Settings};
use boardhall_protocol::request::CreateLobby;
use boardhall_protocol::{Request, build};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;

pub const CLIENT: &str = env!("CARGO_BIN_EXE_boardhall-client");
const PATIENCE: Duration = Duration::from_secs(180);

pub fn until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Where a system program is. A missing one skips the test, except in CI.
pub fn system_program(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(["/usr/games".into()]);
    let found = folders
        .map(|folder| folder.join(name))
        .find(|file| file.is_file());
    if found.is_none() {
        assert!(env::var_os("CI").is_none(), "{name} is not installed");
        let line = format!("the terminal client's tests that need {name}\n");
        eprint!("skipped: {line}");
        if let Some(path) = env::var_os("BOARDHALL_SKIPS") {
            let mut skips = fs::File::options()
                .append(true)
                .create(true)
                .open(path)
                .unwrap();
            skips.write_all(line.as_bytes()).unwrap();
        }
    }
    found
}

pub struct Hall {
    pub url: String,
    running: (Server, Runtime, TempDir),
}

impl Hall {
    pub fn open(flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let own = [
            "--listen",
            "127.0.0.1:0",
            "--data",
            folder.path().to_str().unwrap(),
        ];
        let settings = Settings::from_flags(own.iter().chain(flags).copied()).unwrap();
        let server = runtime.block_on(Server::start(settings)).unwrap();
        Self {
            url: format!("http://{}", server.address()),
            running: (server, runtime, folder),
        }
    }

    /// Gives its id.
    pub fn create_lobby(&self, name: &str, password: Option<&str>) -> String {
        let create = build!(CreateLobby {
            name: name.into(),
            password: password.map(Into::into)
        });
        self.running.1.block_on(async {
            let owner = boardhall_sdk::Hall::new(&self.url)
                .no_token_file()
                .connect()
                .await
                .unwrap();
            owner
                .request(Request::CreateLobby(create))
                .await
                .unwrap()
                .lobby
                .unwrap()
        })
    }
}

#[derive(Debug)]
pub struct Ended {
    pub succeeded: bool,
    pub output: String,
    pub errors: String,
}

impl Ended {
    #[track_caller]
    pub fn well(self) -> Self {
        assert!(self.succeeded, "{self:?}");
        self
    }

    #[track_caller]
    pub fn badly(self, cause: &str) {
        assert!(
            !self.succeeded && self.errors.contains(cause),
            "{cause}: {self:?}"
        );
    }

    #[track_caller]
    pub fn saying(self, texts: &[&str]) -> Self {
        for text in texts {
            assert!(
                self.output.contains(text),
                "{text}:\n{}{}",
                self.output,
                self.errors
            );
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.succeeded, "{self:?}");
        serde_json::from_str(&self.output).unwrap()
    }
}

pub struct Started {
    child: Child,
    logs: TempDir,
}

impl Started {
    fn log(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.logs.path().join(name)).unwrap()).into_owned()
    }

    /// Waits for a whole line with this text, on either output.
    pub fn line_with(&self, text: &str) -> String {
        until(text, || {
            let logs = self.log("output") + &self.log("errors");
            let mut lines = logs.split_inclusive('\n');
            lines
                .find(|line| line.ends_with('\n') && line.contains(text))
                .map(|line| line.trim().to_owned())
        })
    }

    pub fn interrupt(&self) {
        self.signal(Signal::INT);
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn end(mut self) -> Ended {
        let status = until("the client ends", || self.child.try_wait().unwrap());
        Ended {
            succeeded: status.success(),
            output: self.log("output"),
            errors: self.log("errors"),
        }
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).unwrap();
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        for (name, _) in
            env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("BOARDHALL_"))
        {
            command.env_remove(name);
        }
        command.current_dir(self.path());
        command.envs(["HOME", "XDG_DATA_HOME", "TMPDIR"].map(|name| (name, self.path())));
        command
    }

    /// `arguments` are split as a shell would.
    pub fn start(&self, arguments: &str, input: &str) -> Started {
        self.start_program(CLIENT, arguments, input)
    }

    pub fn start_program(
        &self,
        program: impl AsRef<Path>,
        arguments: &str,
        input: &str,
    ) -> Started {
        let logs = TempDir::new().unwrap();
        let log = |name| fs::File::create(logs.path().join(name)).unwrap();
        let mut command = self.command(program);
        command.args(shlex::split(arguments).unwrap());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(log("output"))
            .stderr(log("errors"))
            .spawn()
            .unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Started { child, logs }
    }

    pub fn run(&self, arguments: &str) -> Ended {
        self.start(arguments, "").end()
    }

    pub fn records(&self, run: u32) -> Vec<Value> {
        let folder = fs::read_dir(self.path().join(format!("arena-records/run-{run}"))).unwrap();
        let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        let read = |path| {
            BufReader::new(fs::File::open(path).unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
        };
        paths
            .into_iter()
            .map(|path| serde_json::from_str(&read(path)).unwrap())
            .collect()
    }
}

pub fn moves(record: &Value) -> Vec<&str> {
    let history = record["history"].as_array().unwrap();
    history
        .iter()
        .map(|ply| ply["move"].as_str().unwrap())
        .collect()
}
