//! A server process with a folder of its own.

use std::fs::File;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpSocket;

use super::{Client, Reply, eventually, http, without_settings};

/// Dropping it kills the process, and fails the test if the server has panicked.
pub struct Server {
    pub address: SocketAddr,
    /// A restart reads it again.
    pub program: PathBuf,
    /// The flags besides `--listen` and `--data`. A restart reads them again.
    pub flags: Vec<String>,
    /// A restart reads them again.
    pub variables: Vec<(String, String)>,
    /// Holds `data`, `stdout` and `logs`, and any file of the test's.
    pub folder: TempDir,
    child: Option<Child>,
    /// Keeps other tests off the port while the server is down.
    placeholder: Option<TcpSocket>,
}

impl Server {
    /// Returns once the server is ready, on a free port.
    pub fn start(flags: &[&str]) -> Self {
        let mut server = Self::unstarted(flags);
        server.restart();
        server
    }

    /// For a test that first fills `data()` or sets `variables`, and then calls `restart`.
    pub fn unstarted(flags: &[&str]) -> Self {
        Self {
            address: ([127, 0, 0, 1], 0).into(),
            program: env!("CARGO_BIN_EXE_boardhall").into(),
            flags: flags.iter().map(|&flag| flag.into()).collect(),
            variables: Vec::new(),
            folder: tempfile::tempdir().unwrap(),
            child: None,
            placeholder: None,
        }
    }

    /// Starts on the same folder and port, after a `kill` if it still runs.
    pub fn restart(&mut self) {
        self.kill();
        self.placeholder = None;
        let (stdout, logs) = (self.file("stdout"), self.file("logs"));
        let earlier = self.logs().len();
        let child = without_settings(&self.program)
            .args(["serve", "--listen", &self.address.to_string(), "--data"])
            .arg(self.data())
            .args(&self.flags)
            .envs(self.variables.clone())
            .stdin(Stdio::null())
            .stdout(File::create(stdout).unwrap())
            .stderr(
                File::options()
                    .create(true)
                    .append(true)
                    .open(logs)
                    .unwrap(),
            )
            .spawn();
        self.child = Some(child.unwrap());
        self.address = eventually("the server to start", || {
            assert!(self.is_running(), "the server did not start");
            // With `--public-url`, only the log tells the port.
            address_after(&self.stdout(), "open at http://")
                .filter(|_| !self.flags.iter().any(|flag| flag.contains("public-url")))
                .or_else(|| address_after(&self.logs()[earlier..], "listen="))
                .or_else(|| address_after(&self.logs()[earlier..], "\"listen\":\""))
        });
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().unwrap();
            child.wait().unwrap();
            self.hold_port();
        }
    }

    fn hold_port(&mut self) {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        self.placeholder = socket.bind(self.address).ok().map(|()| socket);
    }

    /// Sends SIGTERM and waits for the exit.
    pub fn terminate(&mut self) -> ExitStatus {
        self.signal(Signal::TERM);
        self.wait_for_exit()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
        // On a busy machine, threads run on for a while after the signal is sent.
        if signal == Signal::STOP {
            eventually("the server to stand still", || {
                (!self.has_running_thread()).then_some(())
            });
        }
    }

    fn has_running_thread(&self) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.pid().as_raw_nonzero()));
        threads.into_iter().flatten().flatten().any(|thread| {
            let status = std::fs::read_to_string(thread.path().join("status"));
            status.is_ok_and(|status| !status.contains("(stopped)") && !status.contains("(zombie)"))
        })
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let child = self.child.as_mut().expect("a started server");
        let status = eventually("the server to exit", || child.try_wait().unwrap());
        self.child = None;
        self.hold_port();
        status
    }

    pub fn is_running(&mut self) -> bool {
        let child = self.child.as_mut();
        child.is_some_and(|child| child.try_wait().unwrap().is_none())
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(self.child.as_ref().expect("a started server"))
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The `--data` folder.
    pub fn data(&self) -> PathBuf {
        self.file("data")
    }

    /// Of the latest start.
    pub fn stdout(&self) -> String {
        self.read("stdout")
    }

    /// Of every start.
    pub fn logs(&self) -> String {
        self.read("logs")
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.file(name)).unwrap_or_default()).into()
    }

    /// The secret of the host's link.
    pub fn host_secret(&self) -> String {
        eventually("the host's link", || {
            let stdout = self.stdout();
            Some(stdout.split_once("/host#")?.1.split_once('\n')?.0.into())
        })
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// A socket that has not said `hello`.
    pub fn connect(&self) -> Client {
        Client::connect(self.address)
    }

    /// A socket that was welcomed after a `hello` with these fields.
    #[track_caller]
    pub fn hello(&self, fields: Value) -> Client {
        let mut client = self.connect();
        let answer = client.hello(fields);
        assert_eq!(answer["type"], "welcome", "{answer}");
        client
    }

    #[track_caller]
    pub fn guest(&self, name: &str) -> Client {
        self.hello(json!({"name": name}))
    }

    /// Another socket of the same player, which has its first states.
    #[track_caller]
    pub fn resume(&self, player: &Client) -> Client {
        self.hello(json!({"token": player.token()}))
    }

    /// Uses the host's link up.
    #[track_caller]
    pub fn admin(&self) -> Client {
        let fields = json!({"name": "Host", "invite": self.host_secret()});
        let admin = self.hello(fields);
        assert_eq!(admin.welcome["admin"], true, "{}", admin.welcome);
        admin
    }

    pub fn get(&self, path: &str, token: Option<&str>) -> Reply {
        self.http("GET", path, token, b"")
    }

    pub fn post(&self, path: &str, token: Option<&str>, body: &Value) -> Reply {
        self.http("POST", path, token, body.to_string().as_bytes())
    }

    pub fn http(&self, method: &str, path: &str, token: Option<&str>, body: &[u8]) -> Reply {
        let bearer = token.map(|token| format!("Bearer {token}"));
        let headers = Vec::from_iter(bearer.as_deref().map(|value| ("authorization", value)));
        http(method, &self.url(path), &headers, body)
    }

    /// The value of one series of `/metrics`, such as `boardhall_sockets`.
    #[track_caller]
    pub fn metric(&self, series: &str, token: Option<&str>) -> f64 {
        let page = self.get("/metrics", token).text;
        let mut lines = page.lines();
        let value = lines.find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        let value = value.unwrap_or_else(|| panic!("no {series} in {page}"));
        value.parse().unwrap()
    }
}

fn address_after(text: &str, mark: &str) -> Option<SocketAddr> {
    let (address, _) = text.split_once(mark)?.1.split_once(['/', '"', ' ', '\n'])?;
    address.parse().ok()
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        let logs = self.logs();
        if std::thread::panicking() {
            let latest = logs.floor_char_boundary(logs.len().saturating_sub(3000));
            eprintln!("--- the server's latest logs\n{}", &logs[latest..]);
        } else {
            assert!(!logs.contains("panicked at"), "{logs}");
        }
    }
}
