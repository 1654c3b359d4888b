//! The measurements of docs/cluster.md. They run the release build, which must have been made.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::Pid;

use crate::support::{Server, Signal, Value, eventually, json, without_settings};
use crate::{Cluster, database_url, next_move};

const MATCHES: usize = 500;

fn released(program: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .with_file_name("release")
        .join(program);
    assert!(
        path.is_file(),
        "run `cargo build --release --workspace` first"
    );
    path
}

fn run_release(server: &mut Server) {
    if server.is_running() {
        server.terminate();
    }
    server.program = released("boardhall");
    server.restart();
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
    let load = without_settings(&released("boardhall-client"))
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
    }) = &mut Cluster::<2>::start(&[])
    else {
        return;
    };
    nodes.iter_mut().for_each(run_release);
    measure("Two nodes", nodes, || {
        [database.processes(), bus.processes()]
    });
    nodes.iter_mut().for_each(Server::kill);

    let mut alone = Server::unstarted(&[
        "--no-rate-limits",
        "--database-url",
        &database_url(database.port),
    ]);
    run_release(&mut alone);
    measure("One node, PostgreSQL", &[alone], || {
        [database.processes(), Vec::new()]
    });

    let mut plain = Server::unstarted(&["--no-rate-limits"]);
    run_release(&mut plain);
    measure("One node, SQLite", &[plain], Default::default);
}

#[test]
#[ignore = "a measurement"]
fn takeover_time() {
    let Some(mut cluster) = Cluster::<3>::start(&[]) else {
        return;
    };
    cluster.nodes.iter_mut().for_each(run_release);
    for signal in [Signal::KILL, Signal::STOP, Signal::TERM].repeat(3) {
        let mut duels = Vec::from_iter((0..MATCHES).map(|_| cluster.duel([1, 2], "morris")));
        let began = Instant::now();
        cluster.nodes[0].signal(signal);
        for duel in &mut duels {
            let request = next_move(duel);
            duel.seats[0].send(request);
        }
        let waits = Vec::from_iter(duels.iter_mut().map(|duel| {
            duel.seats[1].wait_state(&duel.id, |state| state["ply"] == 3);
            began.elapsed()
        }));
        println!(
            "{signal:?}: the first move is seen after {:.2?}, and all after {:.2?}",
            waits[0],
            waits[MATCHES - 1]
        );
        for duel in &mut duels {
            duel.act(0, json!({"type": "resign"}));
        }
        cluster.nodes[0].restart();
    }
}
