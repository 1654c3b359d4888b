//! A PostgreSQL and a NATS server of the test's own, on loopback.
#![allow(dead_code, reason = "each test binary uses a part")]

mod more;

use std::fs::File;
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, getuid, kill_process};
use tempfile::TempDir;

pub const PASSWORD: &str = "hunter2/@x";
const PASSWORD_IN_URL: &str = "hunter2%2F%40x";
/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

/// None, after noting the skip, if it is not installed.
pub fn program(name: &str) -> Option<PathBuf> {
    let debian = std::fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .flatten();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = debian
        .map(|version| version.path().join("bin"))
        .chain(std::env::split_paths(&path));
    let found = folders
        .chain(["/usr/sbin".into()])
        .map(|folder| folder.join(name))
        .find(|file| file.is_file());
    if found.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{name} is not installed");
        eprintln!("skipped: {name} is not installed");
        if let Some(skips) = std::env::var_os("BOARDHALL_SKIPS") {
            let mut skips = File::options()
                .create(true)
                .append(true)
                .open(skips)
                .unwrap();
            let line = format!("the PostgreSQL and cluster tests that need {name}\n");
            std::io::Write::write_all(&mut skips, line.as_bytes()).unwrap();
        }
    }
    found
}

/// Below the ports that the system hands out, so that no connection takes it during a restart.
fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| fastrand::u16(10_000..30_000));
    ports
        .find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok())
        .unwrap()
}

fn give(path: &Path) {
    if getuid().is_root() {
        std::os::unix::fs::chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
}

fn private_folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    give(folder.path());
    folder
}

fn unprivileged(program: PathBuf, folder: &Path) -> Command {
    let mut command = Command::new(program);
    if getuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.current_dir(folder);
    command
}

fn postgres_command(folder: &Path, port: u16) -> Option<Command> {
    let mut command = unprivileged(program("postgres")?, folder);
    command.args([
        "-D",
        "data",
        "-h",
        "127.0.0.1",
        "-k",
        "",
        "-p",
        &port.to_string(),
    ]);
    // So that a crash leaves little shared memory behind.
    command.args(["--dynamic_shared_memory_type=mmap", "--shared_buffers=32MB"]);
    Some(command)
}

fn nats_command(port: u16) -> Option<Command> {
    let mut command = Command::new(program("nats-server")?);
    command.args(["-a", "127.0.0.1", "-p", &port.to_string()]);
    command.args(["--user", "hall", "--pass", PASSWORD]);
    Some(command)
}

/// A process that can be killed, frozen and started again with the same arguments.
pub struct Service {
    pub port: u16,
    pub folder: TempDir,
    command: Command,
    is_ready: fn(&Service) -> bool,
    child: Option<Child>,
}

impl Service {
    /// `tls` is a certificate and its key.
    pub fn postgres(tls: Option<[&Path; 2]>) -> Option<Self> {
        program("psql")?;
        let (folder, port) = (private_folder(), free_port());
        std::fs::write(folder.path().join("password"), PASSWORD).unwrap();
        let flags = "-D data --no-sync --no-locale -E UTF8 -U hall -A password --pwfile password";
        let mut initdb = unprivileged(program("initdb")?, folder.path());
        let made = initdb.args(flags.split(' ')).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        let mut command = postgres_command(folder.path(), port)?;
        for (source, name) in tls.into_iter().flatten().zip(["server.crt", "server.key"]) {
            let target = folder.path().join("data").join(name);
            std::fs::copy(source, &target).unwrap();
            give(&target);
            command.arg("-l");
        }
        Some(Self::start(command, folder, port, Self::answers_sql))
    }

    pub fn nats(tls: Option<[&Path; 2]>) -> Option<Self> {
        let port = free_port();
        let mut command = nats_command(port)?;
        if let Some([certificate, key]) = tls {
            command
                .arg("--tls")
                .arg("--tlscert")
                .arg(certificate)
                .arg("--tlskey")
                .arg(key);
        }
        Some(Self::start(
            command,
            tempfile::tempdir().unwrap(),
            port,
            Self::accepts,
        ))
    }

    fn start(command: Command, folder: TempDir, port: u16, is_ready: fn(&Self) -> bool) -> Self {
        let mut service = Self {
            port,
            folder,
            command,
            is_ready,
            child: None,
        };
        service.restart();
        service
    }

    pub fn restart(&mut self) {
        self.kill();
        let (began, logs) = (Instant::now(), self.folder.path().join("logs"));
        while self.child.is_none() || !(self.is_ready)(self) {
            // PostgreSQL exits while a process of its last run is still going down.
            if self
                .child
                .as_mut()
                .is_none_or(|child| child.try_wait().unwrap().is_some())
            {
                let command = self
                    .command
                    .stdout(Stdio::null())
                    .stderr(File::create(&logs).unwrap());
                self.child = Some(command.spawn().unwrap());
            }
            assert!(
                began.elapsed() < Duration::from_secs(90),
                "{:?}",
                std::fs::read_to_string(&logs)
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// The process, and then those that it has started.
    pub fn processes(&self) -> Vec<Pid> {
        let Some(child) = &self.child else {
            return Vec::new();
        };
        let children = Command::new("pgrep")
            .args(["-P", &child.id().to_string()])
            .output()
            .unwrap();
        let children = String::from_utf8(children.stdout).unwrap();
        let children = children
            .lines()
            .filter_map(|pid| Pid::from_raw(pid.parse().ok()?));
        [Pid::from_child(child)]
            .into_iter()
            .chain(children)
            .collect()
    }

    pub fn signal(&self, signal: Signal) {
        for process in self.processes() {
            let _ = kill_process(process, signal);
        }
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.signal(Signal::KILL);
        if let Some(mut child) = self.child.take() {
            child.wait().unwrap();
        }
    }

    /// What `psql` prints.
    pub fn sql(&self, query: &str) -> String {
        self.try_sql(query)
            .unwrap_or_else(|| panic!("PostgreSQL refused {query}"))
    }

    pub fn sql_in(&self, database: &str, query: &str) -> String {
        let url = format!("{}?dbname={database}", database_url(self.port));
        psql(&url, query).unwrap_or_else(|| panic!("PostgreSQL refused {query}"))
    }

    fn try_sql(&self, query: &str) -> Option<String> {
        psql(&database_url(self.port), query)
    }
}

fn psql(url: &str, query: &str) -> Option<String> {
    let mut psql = Command::new(program("psql")?);
    let output = psql.args(["-XAtc", query, url]).output().unwrap();
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

impl Drop for Service {
    fn drop(&mut self) {
        // PostgreSQL frees its shared memory on the first, and the second thaws it if need be.
        if let Some(mut child) = self.child.take() {
            let _ = kill_process(Pid::from_child(&child), Signal::QUIT);
            let _ = kill_process(Pid::from_child(&child), Signal::CONT);
            // A shell's background job ignores SIGQUIT, and PgBouncer inherits that.
            let began = Instant::now();
            while matches!(child.try_wait(), Ok(None)) && began.elapsed() < Duration::from_secs(5) {
                std::thread::sleep(Duration::from_millis(10));
            }
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

pub fn database_url(port: u16) -> String {
    format!("postgres://hall:{PASSWORD_IN_URL}@127.0.0.1:{port}/postgres")
}

pub fn nats_url(port: u16) -> String {
    format!("nats://hall:{PASSWORD_IN_URL}@127.0.0.1:{port}")
}
