//! The measurements of docs/cluster.md. They run the release build, which must have been made.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, getrlimit, setrlimit};

use crate::services::{Service, nats_url};
use crate::support::{Client, Server, Signal, Value, eventually, without_settings};
use crate::{Cluster, database_url, next_move};

const MATCHES: usize = 500;
const TAKEN_OVER: usize = 5000;

/// `BOARDHALL_MEASURED` names another folder of programs, to compare with.
fn optimised(program: &str) -> PathBuf {
    let own = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release");
    let path = std::env::var_os("BOARDHALL_MEASURED")
        .map_or(own, PathBuf::from)
        .join(program);
    assert!(
        path.is_file(),
        "run `cargo build --release --workspace` first"
    );
    path
}

fn start(flags: &[&str]) -> Server {
    let mut server = Server::unstarted(&[flags, &["--no-rate-limits"]].concat());
    server.program = optimised("boardhall");
    server.restart();
    server
}

fn start_cluster<const NODES: usize>() -> Option<Cluster<NODES>> {
    let (database, bus) = Service::postgres(None).zip(Service::nats(None))?;
    let (url, bus_url) = (database_url(database.port), nats_url(bus.port));
    let nodes = [(); NODES].map(|()| start(&["--database-url", &url, "--nats-url", &bus_url]));
    Some(Cluster {
        nodes,
        database,
        bus,
    })
}

fn cpu_microseconds(processes: &[Pid]) -> f64 {
    let threads = |pid: &Pid| std::fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid()));
    let nanoseconds = processes
        .iter()
        .flat_map(threads)
        .flatten()
        .flatten()
        .filter_map(|thread| {
            let times = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
            times.split(' ').next()?.parse::<f64>().ok()
        });
    nanoseconds.sum::<f64>() / 1000.0
}

/// Prints a row: the CPU per move of the nodes and of each service, and the latency.
fn measure(name: &str, nodes: &[Server], services: impl Fn() -> [Vec<Pid>; 2]) {
    let work = format!(
        "load --json --matches {MATCHES} --plies 800 --rate 1000 --warm-up 6s --duration 20s"
    );
    let load = without_settings(&optimised("boardhall-client"))
        .args(work.split(' '))
        .args(nodes.iter().flat_map(|node| ["--url".into(), node.url("")]))
        .stdout(Stdio::piped())
        .spawn();
    let moves = || {
        nodes
            .iter()
            .map(|node| node.metric("boardhall_moves_total", None))
            .sum::<f64>()
    };
    eventually("the load to start", || (moves() > 0.0).then_some(()));
    // By then the threads that served the set-up have ended.
    sleep(Duration::from_secs(12));
    let [database, bus] = services();
    let parts = [nodes.iter().map(Server::pid).collect(), database, bus];
    let sample = || (moves(), parts.each_ref().map(|part| cpu_microseconds(part)));
    let (before, (), after) = (sample(), sleep(Duration::from_secs(10)), sample());
    let [nodes, database, bus] =
        [0, 1, 2].map(|part| (after.1[part] - before.1[part]) / (after.0 - before.0));
    let report: Value =
        serde_json::from_slice(&load.unwrap().wait_with_output().unwrap().stdout).unwrap();
    let [p50, p99] = ["p50", "p99"].map(|part| report["latency_ms"][part].as_f64().unwrap());
    println!("| {name} | {nodes:.0} | {database:.0} | {bus:.0} | {p50:.2} | {p99:.2} |");
}

#[test]
#[ignore = "a measurement"]
fn cost_of_a_move() {
    let Some(Cluster {
        nodes,
        database,
        bus,
    }) = &mut start_cluster::<2>()
    else {
        return;
    };
    measure("Two nodes", nodes, || {
        [database.processes(), bus.processes()]
    });
    nodes.iter_mut().for_each(Server::kill);

    let alone = start(&["--database-url", &database_url(database.port)]);
    measure("One node, PostgreSQL", &[alone], || {
        [database.processes(), Vec::new()]
    });
    measure("One node, SQLite", &[start(&[])], Default::default);
}

/// Parses nothing, so that this unoptimised program takes little of the nodes' CPU.
fn wait_for_text(client: &mut Client, text: &str) {
    let (mut seen, mut buffer) = (String::new(), [0; 4096]);
    while !seen.contains(text) {
        let length = client.socket.get_mut().read(&mut buffer).unwrap();
        assert!(length > 0, "closed after {seen}");
        seen += &String::from_utf8_lossy(&buffer[..length]);
    }
}

#[test]
#[ignore = "a measurement"]
fn takeover_time() {
    let mut files = getrlimit(Resource::Nofile);
    files.current = files.maximum;
    setrlimit(Resource::Nofile, files).unwrap();
    for signal in [Signal::KILL, Signal::STOP, Signal::TERM] {
        let Some(cluster) = start_cluster::<3>() else {
            return;
        };
        let some = || Vec::from_iter((0..TAKEN_OVER / 10).map(|_| cluster.duel([1, 2], "morris")));
        let mut duels = std::thread::scope(|scope| {
            let threads = [(); 10].map(|()| scope.spawn(some));
            Vec::from_iter(
                threads
                    .into_iter()
                    .flat_map(|thread| thread.join().unwrap()),
            )
        });
        let requests = Vec::from_iter(duels.iter().map(|duel| next_move(duel).to_string()));
        let began = Instant::now();
        cluster.nodes[0].signal(signal);
        for (duel, request) in duels.iter_mut().zip(&requests) {
            duel.seats[0].send_text(request);
        }
        let waits = Vec::from_iter(duels.iter_mut().map(|duel| {
            wait_for_text(&mut duel.seats[1], r#""ply":3"#);
            began.elapsed()
        }));
        println!(
            "{signal:?}: the first move is seen after {:.2?}, and all after {:.2?}",
            waits[0],
            waits[TAKEN_OVER - 1]
        );
    }
}
