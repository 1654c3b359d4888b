//! `boardhall-client load` against a real server.

use std::net::SocketAddr;
use std::process::{Output, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use boardhall::{Server, Settings};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::process::{Child, Command};
use tokio::sync::RwLock;
use tokio::time::{sleep, timeout};

const PATIENCE: Duration = Duration::from_secs(90);

struct Hall {
    server: Option<Server>,
    address: SocketAddr,
    data: TempDir,
    flags: &'static str,
}

impl Hall {
    async fn open(flags: &'static str) -> Self {
        let data = tempfile::tempdir().unwrap();
        let mut hall = Self {
            server: None,
            address: ([127, 0, 0, 1], 0).into(),
            data,
            flags,
        };
        hall.start().await;
        hall
    }

    async fn start(&mut self) {
        let (address, data) = (self.address.to_string(), self.data.path().to_str().unwrap());
        let flags = ["--listen", &address, "--data", data]
            .into_iter()
            .chain(self.flags.split(' '));
        let server = Server::start(Settings::from_flags(flags).unwrap())
            .await
            .unwrap();
        self.address = server.address();
        self.server = Some(server);
    }

    async fn stop(&mut self) {
        self.server.take().unwrap().stop().await;
    }

    async fn moves(&self) -> u64 {
        let (mut stream, mut page) = (
            TcpStream::connect(self.address).await.unwrap(),
            String::new(),
        );
        stream
            .write_all(b"GET /metrics HTTP/1.0\r\n\r\n")
            .await
            .unwrap();
        stream.read_to_string(&mut page).await.unwrap();
        let count = page
            .lines()
            .find_map(|line| line.strip_prefix("boardhall_moves_total "));
        count.unwrap().parse().unwrap()
    }

    async fn wait_for_more_moves(&self, more: u64) {
        let enough = self.moves().await + more;
        let wait = async {
            while self.moves().await < enough {
                sleep(Duration::from_millis(20)).await;
            }
        };
        timeout(PATIENCE, wait).await.expect("more moves");
    }
}

/// Passes bytes on to a server, except while `valve` is held.
struct Relay {
    address: SocketAddr,
    valve: Arc<RwLock<()>>,
    connections: Arc<AtomicUsize>,
}

impl Relay {
    async fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let relay = Self {
            address: listener.local_addr().unwrap(),
            valve: Arc::default(),
            connections: Arc::default(),
        };
        let (valve, connections) = (relay.valve.clone(), relay.connections.clone());
        tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                connections.fetch_add(1, Relaxed);
                let (near, far) = (
                    near.into_split(),
                    TcpStream::connect(server).await.unwrap().into_split(),
                );
                for (mut from, mut to) in [(near.0, far.1), (far.0, near.1)] {
                    let (valve, mut bytes) = (valve.clone(), vec![0; 4096]);
                    tokio::spawn(async move {
                        while let Ok(length @ 1..) = from.read(&mut bytes).await {
                            drop(valve.read().await);
                            let _ = to.write_all(&bytes[..length]).await;
                        }
                    });
                }
            }
        });
        relay
    }
}

fn load(address: SocketAddr, flags: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_boardhall-client"))
        .args([
            "load",
            "--url",
            &format!("http://{address}/"),
            "--warm-up",
            "0s",
        ])
        .args(flags.split(' '))
        .env_remove("BOARDHALL_PASSWORD")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap()
}

async fn output(load: Child) -> Output {
    timeout(PATIENCE, load.wait_with_output())
        .await
        .expect("the load to end")
        .unwrap()
}

async fn success(load: Child) -> String {
    let output = output(load).await;
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

async fn failure(load: Child) -> String {
    let output = output(load).await;
    assert!(
        !output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stdout)
    );
    String::from_utf8(output.stderr).unwrap()
}

#[cfg(unix)]
async fn interrupt(load: Child) -> Value {
    use rustix::process::{Pid, Signal, kill_process};
    kill_process(
        Pid::from_raw(load.id().unwrap() as i32).unwrap(),
        Signal::INT,
    )
    .unwrap();
    let report: Value = success(load).await.parse().unwrap();
    assert_eq!(report["problems"], json!([]));
    report
}

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("not a number: {value}"))
}

#[cfg(unix)]
#[tokio::test]
async fn plays_each_game_with_spectators_and_finds_every_move_in_the_records() {
    for game in ["draughts", "morris", "xiangqi", "junqi"] {
        let hall = Hall::open("--no-rate-limits").await;
        let flags = format!(
            "--game {game} --matches 1 --spectators 2 --clock 10+5 --verify --json --duration 5m"
        );
        let load = load(hall.address, &flags);
        hall.wait_for_more_moves(400).await;
        let report = interrupt(load).await;
        assert_eq!(report["verified"]["moves"], hall.moves().await, "{report}");
        assert!(number(&report["moves"]) >= 399.0, "{report}");
        assert!(
            number(&report["spectator_latency_ms"]["count"]) > 0.0,
            "{report}"
        );
    }
}

#[cfg(unix)]
#[tokio::test]
async fn seats_a_lobby_and_the_house_and_spreads_over_nodes() {
    let hall = Hall::open("--no-rate-limits").await;
    let relays = [Relay::to(hall.address).await, Relay::to(hall.address).await];
    let flags = format!(
        "--url {} --matches 3 --plies 10 --rate 50 --lobby 4 --house 2 --clock 20s+0 --json --duration 5m",
        relays[1].address
    );
    let load = load(relays[0].address, &flags);
    hall.wait_for_more_moves(100).await;
    let report = interrupt(load).await;
    assert_eq!(relays.map(|relay| relay.connections.load(Relaxed)), [6, 6]);
    assert!(number(&report["matches_finished"]) >= 3.0, "{report}");
    assert!(
        number(&report["lobby_latency_ms"]["count"]) > 0.0,
        "{report}"
    );
    assert!(number(&report["house_moves"]) > 0.0, "{report}");
    assert!(
        number(&report["moves"]) <= 50.0 * number(&report["seconds"]) + 3.0,
        "{report}"
    );
}

#[cfg(unix)]
#[tokio::test]
async fn a_stall_counts_for_every_move_that_it_holds_up() {
    let hall = Hall::open("--no-rate-limits").await;
    let relay = Relay::to(hall.address).await;
    let load = load(
        relay.address,
        "--matches 1 --plies 300 --rate 50 --json --duration 5m",
    );
    hall.wait_for_more_moves(5).await;
    let stall = relay.valve.write().await;
    sleep(Duration::from_secs(2)).await;
    drop(stall);
    hall.wait_for_more_moves(110).await;
    // Only one move was under way, but a hundred fell due.
    let report = interrupt(load).await;
    assert!(number(&report["latency_ms"]["p90"]) > 1000.0, "{report}");
}

#[cfg(unix)]
#[tokio::test]
async fn resumes_after_a_restart() {
    let mut hall = Hall::open("--no-rate-limits").await;
    let load = load(
        hall.address,
        "--game junqi --matches 4 --plies 6 --spectators 2 --reconnect --verify --json --duration 5m",
    );
    for _ in 0..3 {
        hall.wait_for_more_moves(30).await;
        hall.stop().await;
        hall.start().await;
    }
    let report = interrupt(load).await;
    assert!(number(&report["reconnects"]) >= 4.0, "{report}");
    assert!(number(&report["verified"]["moves"]) >= 90.0, "{report}");
}

#[tokio::test]
async fn notices_when_the_server_goes_back_to_older_data() {
    let mut hall = Hall::open("--no-rate-limits").await;
    let load = load(
        hall.address,
        "--matches 1 --plies 500 --rate 20 --reconnect --duration 5m",
    );
    let file = hall.data.path().join("boardhall.db");
    hall.wait_for_more_moves(2).await;
    hall.stop().await;
    let older = std::fs::read(&file).unwrap();
    hall.start().await;
    hall.wait_for_more_moves(3).await;
    hall.stop().await;
    std::fs::write(&file, older).unwrap();
    hall.start().await;
    let said = failure(load).await;
    assert!(said.contains("a shown move was lost"), "{said}");
}

#[tokio::test]
async fn stops_by_itself_and_tells_people_the_figures() {
    let hall = Hall::open("--password sesame").await;
    let said = success(load(
        hall.address,
        "--password sesame --matches 2 --rate 20 --duration 1s --verify",
    ))
    .await;
    for part in [
        "2 matches on 4 sockets, at 20 moves/s",
        "move to opponent",
        "in the records of 2 matches",
    ] {
        assert!(said.contains(part), "{said}");
    }
}

#[tokio::test]
async fn says_what_keeps_it_from_starting() {
    let hall = Hall::open("--guests-per-hour 2").await;
    for (flags, cause) in [
        ("--game chess", "chess"),
        ("--matches 0", "--matches"),
        ("--duration soon", "with its unit"),
        ("--plies 5 --from-ply 5", "less than --plies"),
        ("--matches 2", "start it with --no-rate-limits"),
    ] {
        let said = failure(load(hall.address, flags)).await;
        assert!(said.contains(cause), "{said}");
    }
}
