//! A stop tells the clients, exits with 0 in the time that Docker allows, and loses no play.

use std::fs::{self, File};
use std::io::Write;
use std::net::TcpStream;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::{Pid, kill_process};

use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use crate::process::{Process, files_in, serve};
use crate::support::{Duel, Server, Signal, eventually, json, note_skip};

/// Docker kills a container this long after its SIGTERM.
const GRACE: Duration = Duration::from_secs(10);
const SERVICE_RESTART: u16 = 1012;

fn assert_clean_stop(mut server: Server, stop: impl FnOnce(&mut Server) -> ExitStatus) {
    let clock = json!({"initial_ms": 600_000, "increment_ms": 0});
    let mut duel = Duel::start(&server, json!({"game": "morris", "clock": clock}));
    duel.play(&["a1", "d1", "a4"]);
    let before = duel.state(1).clone();
    // Neither these nor the players, who read nothing meanwhile, may hold the stop up.
    let mut silent = server.connect();
    let mut halfway = TcpStream::connect(server.address).unwrap();
    halfway.write_all(b"GET /api/games HTTP/1.1\r\n").unwrap();

    let began = Instant::now();
    assert_eq!(stop(&mut server).code(), Some(0));
    assert!(began.elapsed() < GRACE, "it took {:?}", began.elapsed());
    assert_eq!(silent.wait_for("error")["reason"], "shutting_down");
    for seat in &mut duel.seats {
        let notice = seat.wait_for("error");
        assert_eq!(notice["reason"], "shutting_down");
        assert!(notice["retry_ms"].as_u64() > Some(0), "{notice}");
        seat.wait_closed();
        assert_eq!(seat.close_code, Some(SERVICE_RESTART));
    }

    server.restart();
    duel.reconnect(&server);
    for field in ["status", "position", "step", "legal"] {
        assert_eq!(duel.state(1)[field], before[field], "{field}");
    }
    duel.play(&["d2"]);
}

#[test]
fn a_close_is_answered_before_hello_as_after_it() {
    let server = Server::start(&[]);
    for mut client in [server.connect(), server.guest("Ola")] {
        let goodbye = CloseFrame {
            code: CloseCode::Away,
            reason: "".into(),
        };
        client.socket.close(Some(goodbye)).unwrap();
        client.wait_closed();
        assert_eq!(client.close_code, Some(1001));
    }
}

#[test]
fn sigterm_tells_clients_and_loses_nothing() {
    assert_clean_stop(Server::start(&[]), Server::terminate);
}

#[test]
fn ctrl_c_does_the_same() {
    assert_clean_stop(Server::start(&[]), |server| {
        server.signal(Signal::INT);
        server.wait_for_exit()
    });
}

/// The kernel drops any signal for which PID 1 has no handler.
#[test]
fn sigterm_works_as_pid_1() {
    let Some(mut unshare) = pid_namespace() else {
        return note_skip("SIGTERM as PID 1: `unshare` cannot make a PID namespace here");
    };
    let mut server = Server::unstarted(&[]);
    let inner = serve(&server);
    unshare.arg(inner.get_program()).args(inner.get_args());
    unshare.stdout(File::create(server.file("stdout")).unwrap());
    unshare.stderr(File::create(server.file("logs")).unwrap());
    let mut namespace = Process(unshare.spawn().unwrap());
    server.address = eventually("the server to start", || {
        let stdout = server.stdout();
        let address = stdout.split_once("http://")?.1.split_once('/')?.0;
        address.parse().ok()
    });
    let pid = first_process_under(namespace.0.id()).expect("a process with the inner PID 1");

    assert_clean_stop(server, |_| {
        kill_process(pid, Signal::TERM).unwrap();
        namespace.exit()
    });
}

fn pid_namespace() -> Option<Command> {
    let unshare = |as_user: &[&str]| {
        let mut command = Command::new("unshare");
        command.env_clear().env("PATH", "/usr/bin:/bin");
        command.args(as_user).args(["--pid", "--kill-child"]);
        command
    };
    let works = |flags: &&[&str]| {
        let output = unshare(flags).arg("true").output();
        output.is_ok_and(|output| output.status.success())
    };
    let ways: [&[&str]; 2] = [&[], &["--map-root-user"]];
    ways.into_iter().find(works).map(unshare)
}

fn first_process_under(parent: u32) -> Option<Pid> {
    fs::read_dir("/proc").unwrap().find_map(|entry| {
        let status = fs::read_to_string(entry.ok()?.path().join("status")).ok()?;
        let field = |name| status.lines().find_map(|line| line.strip_prefix(name));
        let pids: Vec<_> = field("NSpid:")?.split_whitespace().collect();
        let fits = field("PPid:")?.trim() == parent.to_string() && pids.last() == Some(&"1");
        Pid::from_raw(pids[0].parse().ok()?).filter(|_| fits)
    })
}

#[test]
fn a_stopped_hall_is_one_file() {
    let mut server = Server::start(&[]);
    Duel::start(&server, json!({"game": "morris"})).play(&["a1"]);
    server.terminate();
    let names: Vec<_> = files_in(&server.data()).into_keys().collect();
    assert_eq!(names, ["boardhall.db", "lock"]);
}
