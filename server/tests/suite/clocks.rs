//! Clocks and deadlines. Each bound holds however slow the machine is.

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
fn clocks_run_once_both_have_moved_and_gain_the_increment() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, morris(live()));
    duel.play(&["a1"]);
    let still = json!({"first": INITIAL, "second": INITIAL, "running": null});
    assert_eq!(duel.state(0)["clock"], still);
    let began = Instant::now();
    duel.play(&["b2"]);
    assert_eq!(duel.state(0)["clock"]["running"], "first");
    assert_eq!(duel.state(0).get("deadline"), None);
    think(&mut duel, 500);
    assert_eq!(left(&duel, 1), INITIAL);
    duel.play(&["d1"]);
    let charged = INITIAL + INCREMENT - left(&duel, 0);
    assert!(
        (500 - LAG_ALLOWANCE..=millis(began)).contains(&charged),
        "{charged}"
    );
    assert_eq!(duel.state(0)["clock"]["running"], "second");
}

#[test]
fn a_clock_by_the_move_is_full_again_each_turn() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({"clock": {"per_move_ms": INITIAL}}));
    think(&mut duel, 400);
    duel.play(&["d1"]);
    assert_eq!(left(&duel, 0), INITIAL);
}

#[test]
fn the_server_calls_the_flag_unprompted_and_not_early() {
    let server = Server::start(&[]);
    for clock in [json!({"initial_ms": 400}), json!({"per_move_ms": 400})] {
        let mut duel = Duel::start(&server, morris(json!({"clock": clock})));
        duel.play(&["a1"]);
        let began = Instant::now();
        duel.play(&["b2"]);
        let end = duel.seats[0].wait_state(&duel.id, is_finished);
        assert!(millis(began) >= 400);
        assert_eq!(end["result"], won("second", "timeout"));
        assert_eq!(
            end["clock"],
            json!({"first": 0, "second": 400, "running": null})
        );
        duel.refused(0, json!({"type": "move", "move": "d1"}), "wrong_status");
    }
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
fn huff_and_demand_earn_no_increment() {
    let server = Server::start(&[]);
    for answer in ["huff:d4", "demand"] {
        let mut duel = Duel::start(&server, merged(live(), json!({"game": "draughts"})));
        duel.play(&["c3-d4", "f6-e5", "a3-b4"]);
        let (after_lapse, began) = (left(&duel, 0), Instant::now());
        duel.play(&[answer]);
        assert!(after_lapse > INITIAL && left(&duel, 1) <= INITIAL);
        let expected = after_lapse - if answer == "demand" { INCREMENT } else { 0 };
        assert!((0..=millis(began)).contains(&(expected - left(&duel, 0))));
    }
}

#[test]
fn a_takeback_refunds_no_time() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({"clock": {"initial_ms": INITIAL}}));
    think(&mut duel, 400);
    duel.play(&["d1"]);
    duel.act(0, about("offer", "takeback"));
    let before = [left(&duel, 0), left(&duel, 1)];
    duel.act(1, about("accept", "takeback"));
    assert!(before[0] < INITIAL && left(&duel, 0) <= before[0] && left(&duel, 1) <= before[1]);
    assert_eq!(duel.state(0)["clock"]["running"], "first");
}

#[test]
fn each_wait_tells_its_deadline() {
    let server = Server::start(&[]);
    let began = Instant::now();
    let by_post = json!({"clock": {"per_move_ms": 3 * DAY}});
    let junqi = |options| merged(options, json!({"game": "junqi"}));
    for (options, kind, limit) in [
        (junqi(live()), "setup", 300_000),
        (morris(live()), "first_move", 120_000),
        (junqi(by_post.clone()), "setup", 3 * DAY),
        (morris(by_post), "first_move", 3 * DAY),
        (morris(json!({})), "idle", 30 * DAY),
    ] {
        let duel = Duel::seated([server.guest("Ola"), server.guest("Wei")], options);
        let states = duel.seats[0].received("state");
        for (state, kind, limit) in [(&states[0], "join", 7 * DAY), (&states[1], kind, limit)] {
            assert_eq!(state["deadline"]["kind"], kind);
            let used = limit - number(&state["deadline"]["in_ms"]);
            assert!((0..=millis(began)).contains(&used), "{state}");
        }
    }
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

#[test]
fn a_claim_needs_a_live_clock_and_an_opponent_long_away_on_their_turn() {
    let mut server = Server::start(&[]);
    let claim = json!({"type": "claim"});
    for options in [json!({}), json!({"clock": {"per_move_ms": DAY}})] {
        under_way(&server, options).refused(1, claim.clone(), "wrong_status/no_live_clock");
    }
    let mut duel = under_way(&server, live());
    duel.refused(1, claim, "wrong_status/opponent_not_away");
    let (id, [ola, mut wei]) = (duel.id, duel.seats);
    let olas_token = json!({"token": ola.token()});
    drop(ola);
    wei.wait_state(&id, |state| state["deadline"]["kind"] == "claim");
    let early = wei.refused(on("claim", &id), "wrong_status/claim_too_early");
    assert!((60_000..=120_000).contains(&number(&early["params"]["in_ms"])));

    shorten(&mut server, &["claim-after"]);
    let mut ola = server.hello(olas_token);
    sleep(Duration::from_millis(300));
    ola.refused(on("claim", &id), "wrong_status/opponent_not_away");
    let began = Instant::now();
    ola.ok(json!({"type": "move", "match": id, "move": "d1"}));
    eventually("the claim", || {
        (ola.request(on("claim", &id))["type"] == "ok").then_some(())
    });
    assert!(millis(began) >= 200);
    assert_eq!(ola.state(&id)["result"], won("first", "abandoned"));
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
    let mut server = Server::start(&[]);
    let mut duel = under_way(&server, live());
    think(&mut duel, 3500);
    let hurried = under_way(&server, json!({"clock": {"initial_ms": 1000}}));
    server.restart();
    duel.reconnect(&server);
    assert!(left(&duel, 0) <= INITIAL - 500);
    assert_eq!(result_of(&server, &hurried.id), won("second", "timeout"));
}
