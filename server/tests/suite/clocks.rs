//! That the real process keeps time. What the clocks and deadlines do is tested with no waiting,
//! in `src/domain/matches/tests`. Each bound here holds however slow the machine is.

use std::time::Instant;

use crate::common::*;

#[test]
fn the_server_calls_the_flag_unprompted_and_not_early() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, morris(json!({"clock": {"initial_ms": 400}})));
    duel.play(&["a1"]);
    let began = Instant::now();
    duel.play(&["b2"]);
    let end = duel.seats[0].wait_state(&duel.id, is_finished);
    assert!(began.elapsed().as_millis() >= 400);
    assert_eq!(end["result"], won("second", "timeout"));
    assert_eq!(
        end["clock"],
        json!({"first": 0, "second": 400, "running": null})
    );
    duel.refused(0, json!({"type": "move", "move": "d1"}), "wrong_status");
}

#[test]
fn a_restart_holds_the_clock_until_the_mover_is_back() {
    let mut server = Server::start(&["--resume-timeout", "10m"]);
    let mut duel = under_way(&server, json!({"clock": {"initial_ms": 600_000}}));
    server.restart();
    let mut wei = server.resume(&duel.seats[1]);
    let held = wei.state(&duel.id).clone();
    assert_eq!(held["deadline"]["kind"], "resume");
    assert_eq!(held["clock"]["running"], Value::Null);
    eventually("time to pass", || {
        let state = wei.sync(&duel.id);
        assert_eq!(state["clock"], held["clock"]);
        (number(&state["deadline"]["in_ms"]) < number(&held["deadline"]["in_ms"]) - 200)
            .then_some(())
    });
    let began = Instant::now();
    duel.seats = [server.resume(&duel.seats[0]), wei];
    let resumed = duel.seats[1].wait_state(&duel.id, |state| state["clock"]["running"] == "first");
    let charged = number(&held["clock"]["first"]) - number(&resumed["clock"]["first"]);
    assert!(
        charged <= began.elapsed().as_millis() as i64 + 2,
        "{charged}"
    );
    duel.play(&["d1"]);
}

#[test]
fn a_shortened_timeout_reaches_a_match_that_is_not_in_memory() {
    let mut server = Server::start(&[]);
    let (table, _) = create(&mut server.guest("Ola"), json!({}));
    eventually("the deadlines to be noted", || {
        let noted = "SELECT COUNT(*) FROM hall WHERE deadlines <> ''";
        server
            .database()
            .query_row(noted, [], |row| row.get::<_, bool>(0))
            .unwrap()
            .then_some(())
    });
    server.kill();
    // As it does when it unloads.
    server
        .database()
        .execute("UPDATE matches SET wake = 604800000", [])
        .unwrap();
    server.flags = vec!["--join-timeout=1ms".into()];
    server.restart();
    eventually("the table to expire", || {
        (record(&server, &table, None).ok()["result"] == no_winner("aborted")).then_some(())
    });
}
