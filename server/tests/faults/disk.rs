//! Writes that the kernel really refuses.

use std::time::{Duration, Instant};

use crate::load::{Load, total, wait_for_moves};
use crate::process::{assert_sound_database, limit_files};
use crate::support::{Duel, Server, eventually, json};

fn wait_for_readiness(server: &Server, status: u16) {
    eventually("/readyz to change", || {
        (server.get("/readyz", None).status == status).then_some(())
    });
}

#[test]
fn a_failing_disk_refuses_moves_and_flags_nobody() {
    const TIME_FOR_A_MOVE: Duration = Duration::from_secs(8);
    let server = Server::start(&["--no-rate-limits"]);
    let clock = json!({"per_move_ms": TIME_FOR_A_MOVE.as_millis()});
    let mut duel = Duel::start(&server, json!({"game": "morris", "clock": clock}));
    duel.play(&["a1", "a4"]);
    assert_eq!(duel.state(0)["clock"]["running"], "first");

    limit_files(&server, Some(0));
    // No request is needed for the server to notice.
    wait_for_readiness(&server, 503);
    let outage = Instant::now();
    let third_move = json!({"type": "move", "move": "d1", "step": duel.state(0)["step"]});
    while outage.elapsed() < TIME_FOR_A_MOVE + Duration::from_secs(1) {
        let refusal = duel.refused(0, third_move.clone(), "unavailable");
        assert_eq!(server.get("/readyz", None).status, 503);
        assert_eq!(server.get("/healthz", None).status, 200);
        std::thread::sleep(Duration::from_millis(refusal["retry_ms"].as_u64().unwrap()));
    }
    let record = format!("/api/matches/{}", duel.id);
    assert_eq!(
        server.get(&record, None).ok()["history"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    for seat in &mut duel.seats {
        seat.settle();
        let state = seat.state(&duel.id);
        assert_eq!(
            (&state["ply"], &state["status"]),
            (&json!(2), &json!("playing"))
        );
    }

    limit_files(&server, None);
    wait_for_readiness(&server, 200);
    duel.act(0, third_move);
    assert_eq!(duel.state(1)["last"]["move"], "d1");
    assert_eq!(duel.state(1)["status"], "playing");
    assert_eq!(server.get(&record, None).ok()["history"][2]["move"], "d1");
}

#[test]
fn a_disk_that_fills_up_under_load_loses_nothing() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut server = Server::start(&["--no-rate-limits"]);
    let work = "--matches 4 --spectators 2 --plies 20 --clock 10+5 --reconnect";
    let mut loads =
        ["morris", "junqi"].map(|game| Load::start(&server, &format!("--game {game} {work}")));
    for dies_while_full in [false, true, false] {
        wait_for_moves(&server, &mut loads, 100);
        // The limit cuts a write in two, unless the log is past it already.
        let log = server
            .data()
            .join("boardhall.db-wal")
            .metadata()
            .unwrap()
            .len();
        limit_files(&server, Some(log.min(3_000_000) + random.u64(..100_000)));
        wait_for_readiness(&server, 503);
        let failures = || server.metric("boardhall_store_failures_total", None);
        let enough = failures() + 10.0;
        eventually("requests to be refused", || {
            (failures() >= enough).then_some(())
        });
        match dies_while_full {
            true => server.restart(),
            false => limit_files(&server, None),
        }
        wait_for_readiness(&server, 200);
    }
    wait_for_moves(&server, &mut loads, 100);
    let reports = loads.map(Load::finish);
    assert!(total(&reports, "/unavailable") > 0, "{reports:?}");
    assert!(total(&reports, "/verified/moves") >= 400, "{reports:?}");
    server.kill();
    assert_sound_database(&server);
}
