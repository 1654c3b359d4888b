//! What needs real time to pass: lag, downtime, and deadlines across a restart. Each bound holds however slow the machine is.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::common::*;

const INITIAL: i64 = 600_000;
const INCREMENT: i64 = 100_000;
const LAG_ALLOWANCE: i64 = 300;
const DAY: i64 = 86_400_000;

fn live() -> Value {
    json!({"clock": {"initial_ms": INITIAL, "increment_ms": INCREMENT}})
}

fn left(duel: &Duel, seat: usize) -> i64 {
    number(&duel.state(0)["clock"][SEATS[seat]])
}

fn millis(since: Instant) -> i64 {
    since.elapsed().as_millis() as i64 + 2
}

/// Waits until the server has counted this much of the first seat's turn.
fn think(duel: &mut Duel, time: i64) -> i64 {
    let until = left(duel, 0) - time;
    eventually("time to pass", || {
        sleep(Duration::from_millis(40));
        duel.act(0, json!({"type": "sync"}));
        Some(left(duel, 0)).filter(|&left| left <= until)
    })
}

/// Short limits would race with a test's preparations, so they come with a restart.
fn shorten(server: &mut Server, flags: &[&str]) {
    server.flags = flags.iter().map(|flag| format!("--{flag}=200ms")).collect();
    server.restart();
}

/// Looks over HTTP, which does not wake a match.
fn result_of(server: &Server, id: &str) -> Value {
    eventually("the match to end", || {
        Some(record(server, id, None).ok()["result"].clone()).filter(|result| !result.is_null())
    })
}

#[test]
fn a_slow_link_is_excused_but_only_up_to_the_allowance() {
    let server = Server::start(&[]);
    let mut slow = server.connect();
    slow.send(json!({"type": "hello", "protocol": 1}));
    // The pong goes out only when the ping has been read.
    slow.socket.get_ref().peek(&mut [0]).unwrap();
    sleep(Duration::from_millis(1500));
    slow.welcome = slow.wait_for("welcome");
    assert_eq!(slow.welcome["limits"]["lag_allowance_ms"], LAG_ALLOWANCE);
    let mut duel = Duel::between([slow, server.guest("Wei")], morris(live()));
    duel.play(&["a1"]);
    let began = Instant::now();
    duel.play(&["b2"]);
    let thought = INITIAL - think(&mut duel, 600);
    duel.play(&["d1"]);
    let uncharged = INITIAL + INCREMENT - left(&duel, 0) + LAG_ALLOWANCE;
    assert!(
        (thought..=millis(began)).contains(&uncharged),
        "{uncharged} of {thought}"
    );
}

#[test]
fn a_live_match_that_never_starts_is_aborted() {
    let mut server = Server::start(&[]);
    let players = [server.guest("Ola"), server.guest("Wei")];
    let mut half_set_up = Duel::seated(players, merged(live(), json!({"game": "junqi"})));
    half_set_up.act(0, json!({"type": "setup", "layout": LAYOUT}));
    let unmoved = Duel::start(&server, morris(live()));
    let mut unanswered = Duel::start(&server, morris(live()));
    unanswered.play(&["a1"]);
    let spared = [
        under_way(&server, live()),
        Duel::start(&server, morris(json!({}))),
        Duel::start(&server, morris(json!({"clock": {"per_move_ms": DAY}}))),
    ];
    shorten(&mut server, &["setup-timeout", "first-move-timeout"]);
    for duel in [half_set_up, unmoved, unanswered] {
        assert_eq!(result_of(&server, &duel.id), no_winner("aborted"));
    }
    for duel in spared {
        assert_eq!(
            server.resume(&duel.seats[0]).state(&duel.id)["status"],
            "playing"
        );
    }
}

#[test]
fn idle_matches_and_unjoined_tables_expire_and_leave_memory() {
    let mut server = Server::start(&[]);
    let (table, _) = create(&mut server.guest("Ola"), json!({"lobby": "main"}));
    let (unmoved, idle) = (
        Duel::start(&server, morris(json!({}))),
        under_way(&server, json!({})),
    );
    let _by_post = under_way(&server, json!({"clock": {"per_move_ms": DAY}}));
    shorten(&mut server, &["idle-timeout", "join-timeout"]);
    assert_eq!(result_of(&server, &table), no_winner("aborted"));
    assert_eq!(result_of(&server, &unmoved.id), no_winner("aborted"));
    assert_eq!(result_of(&server, &idle.id), won("second", "abandoned"));
    assert_eq!(enter(&mut server.guest("Wei"), "main")["tables"], json!([]));
    eventually("the counts to return to zero", || {
        sleep(Duration::from_millis(200));
        let count = |name| server.metric(&format!("boardhall_{name}"), None);
        (["matches_loaded", "sockets", "live_clocks"].map(count) == [0.0; 3]).then_some(())
    });
}

/// The time that the player to move loses across a pause, beyond the time that the server ran.
fn charged_for_downtime(stop: impl Fn(&mut Server), go_on: impl Fn(&mut Server)) -> i64 {
    const DOWNTIME: Duration = Duration::from_millis(2500);
    let mut server = Server::start(&[]);
    let mut duel = under_way(&server, live());
    let began = Instant::now();
    let before = think(&mut duel, 0);
    stop(&mut server);
    sleep(DOWNTIME);
    go_on(&mut server);
    duel.reconnect(&server);
    let running = millis(began) - DOWNTIME.as_millis() as i64;
    assert_eq!(left(&duel, 1), INITIAL);
    before - left(&duel, 0) - running
}

#[test]
fn downtime_after_a_crash_is_charged_to_nobody() {
    assert!(charged_for_downtime(Server::kill, Server::restart) <= 0);
}

#[test]
fn downtime_after_a_clean_stop_is_charged_to_nobody() {
    let stop = |server: &mut Server| assert!(server.terminate().success());
    assert!(charged_for_downtime(stop, Server::restart) <= 0);
}

#[test]
fn a_frozen_server_charges_a_second_and_a_half_at_most() {
    let signal = |signal| move |server: &mut Server| server.signal(signal);
    assert!(charged_for_downtime(signal(Signal::STOP), signal(Signal::CONT)) <= 1500);
}

#[test]
fn a_crash_does_not_give_back_a_long_thought_or_stop_the_flag() {
    let mut server = Server::start(&["--resume-timeout", "1s"]);
    let mut duel = under_way(&server, live());
    think(&mut duel, 3500);
    let hurried = under_way(&server, json!({"clock": {"initial_ms": 1000}}));
    server.restart();
    duel.reconnect(&server);
    assert!(left(&duel, 0) <= INITIAL - 500);
    assert_eq!(result_of(&server, &hurried.id), won("second", "timeout"));
}
