//! Crowds come and go, after which the server must hold no more than before.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::load::{Load, total, wait_for_moves};
use crate::process::{descriptors, megabytes};
use crate::support::{GAMES, Server, Value, eventually};

/// SQLite's three page caches may still fill up, with 2 MB each.
const SLACK_IN_MEGABYTES: f64 = 8.0;
const CROWD: &str = "--matches 12 --spectators 12 --lobby 12 --house 1 --plies 8 --rate 150";
const SOCKETS: usize = 49;

#[derive(Debug)]
struct Holdings {
    tasks: f64,
    descriptors: usize,
    megabytes: f64,
}

/// The least that the server holds, once all that lingers has left.
fn at_rest(server: &Server) -> Holdings {
    let gauges = ["sockets", "matches_loaded", "live_clocks", "queued_bytes"];
    let is_zero = |gauge: &&str| server.metric(&format!("boardhall_{gauge}"), None) == 0.0;
    eventually("the hall to empty", || {
        std::thread::sleep(Duration::from_millis(100));
        gauges.iter().all(is_zero).then_some(())
    });
    Holdings {
        tasks: server.metric("boardhall_tasks", None),
        descriptors: descriptors(server),
        megabytes: megabytes(server, "VmRSS"),
    }
}

struct Churn {
    random: Rng,
    crowds: usize,
    reports: Vec<Value>,
}

impl Churn {
    /// Each crowd is of new guests. One in three vanishes in the middle of its matches.
    fn go_on(&mut self, server: &Server, time: Duration) {
        let (began, least) = (Instant::now(), self.crowds + GAMES.len());
        while self.crowds < least || began.elapsed() < time {
            let (game, vanishes) = (GAMES[self.crowds % GAMES.len()], self.crowds % 3 == 1);
            // Abandoned matches stay in memory until their clocks run out, which takes a while.
            let is_timed =
                !vanishes || time.saturating_sub(began.elapsed()) > Duration::from_secs(60);
            let clock = if is_timed { "--clock 20s+0" } else { "" };
            let mut load = [Load::start(
                server,
                &format!("--game {game} --seed {} {CROWD} {clock}", self.crowds),
            )];
            let most_moves = if time.is_zero() { 121 } else { 1200 };
            wait_for_moves(server, &mut load, self.random.u32(120..most_moves));
            if !vanishes {
                self.reports.extend(load.map(Load::finish));
            }
            self.crowds += 1;
        }
    }
}

fn soak(time: Duration) {
    let mut server = Server::unstarted(&[
        "--no-rate-limits",
        "--first-move-timeout",
        "30s",
        "--setup-timeout",
        "30s",
    ]);
    // On many cores, a few crowds would not warm up glibc's heap for each thread.
    if time.is_zero() {
        server
            .variables
            .push(("MALLOC_ARENA_MAX".into(), "1".into()));
    }
    server.restart();
    let fresh = at_rest(&server);
    let mut churn = Churn {
        random: Rng::with_seed(20),
        crowds: 0,
        reports: Vec::new(),
    };
    // Threads, caches and the database's files appear with first use.
    churn.go_on(&server, time / 10);
    let baseline = at_rest(&server);
    churn.go_on(&server, time - time / 10);
    // A connection that asked for the metrics may not have closed yet.
    let after = eventually("tasks and descriptors to be as before", || {
        let now = at_rest(&server);
        (now.tasks <= fresh.tasks && now.descriptors <= baseline.descriptors).then_some(now)
    });
    assert!(
        after.megabytes < baseline.megabytes + SLACK_IN_MEGABYTES,
        "{baseline:?} grew to {after:?}"
    );
    assert_eq!(server.metric("boardhall_panics_total", None), 0.0);
    assert!(total(&churn.reports, "/matches_finished") > 0);

    let [moves, matches] = ["moves", "matches_finished"]
        .map(|name| server.metric(&format!("boardhall_{name}_total"), None));
    let (minutes, sockets) = (time.as_secs() / 60, churn.crowds * SOCKETS);
    println!(
        "figures: {minutes} minutes of churn, with {sockets} sockets, {matches} finished matches and {moves} moves:"
    );
    println!(
        "figures: \nfigures: | At rest | Tasks | Descriptors | Memory, MB |\nfigures: |---|--:|--:|--:|"
    );
    for (when, held) in [
        ("Just started", fresh),
        ("After the first tenth", baseline),
        ("At the end", after),
    ] {
        println!(
            "figures: | {when} | {} | {} | {:.1} |",
            held.tasks, held.descriptors, held.megabytes
        );
    }
}

#[test]
fn a_few_crowds_leave_nothing_behind() {
    soak(Duration::ZERO);
}

#[test]
#[ignore = "takes over twenty minutes"]
fn twenty_minutes_leave_nothing_behind() {
    soak(Duration::from_secs(20 * 60));
}
