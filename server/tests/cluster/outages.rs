//! The database or the bus goes away, or loses something.

use std::time::Duration;

use crate::services::Service;
use crate::support::{Duel, Signal, eventually, json};
use crate::tap::{Tap, Way};
use crate::{Cluster, Turn, insist, next_move, node, wait_until_ready};

/// Clocks run for up to 1.5 s into an outage.
const OUTAGE: Duration = Duration::from_secs(4);

fn survives(service: fn(&mut Cluster<2>) -> &mut Service) {
    let Some(mut cluster) = Cluster::start(&[]) else {
        return;
    };
    for is_frozen in [false, true] {
        let mut duel = cluster.duel([1, 0], "draughts");
        let turn = Turn::begin(&mut duel);
        match is_frozen {
            true => service(&mut cluster).signal(Signal::STOP),
            false => service(&mut cluster).kill(),
        }
        std::thread::sleep(OUTAGE);
        let request = next_move(&duel);
        duel.seats[0].refused(request, "unavailable");
        duel.refused(1, json!({"type": "offer", "what": "draw"}), "unavailable");
        assert_eq!(cluster.nodes[0].get("/readyz", None).status, 503);
        match is_frozen {
            true => service(&mut cluster).signal(Signal::CONT),
            false => service(&mut cluster).restart(),
        }
        turn.end(&mut duel, 2000);
        cluster.nodes.iter().for_each(wait_until_ready);
    }
}

#[test]
fn without_the_database_requests_are_refused_and_clocks_stand() {
    survives(|cluster| &mut cluster.database);
}

#[test]
fn without_the_bus_requests_are_refused_and_clocks_stand() {
    survives(|cluster| &mut cluster.bus);
}

#[test]
fn a_commit_whose_answer_was_lost_is_shown_and_counts_once() {
    let Some((database, bus)) = Service::postgres(None).zip(Service::nats(None)) else {
        return;
    };
    let tap = Tap::before(database.port);
    let [owner, other] = [tap.port, database.port].map(|database| node(database, bus.port, &[]));
    let mut duel = Duel::between(
        [owner.guest("Ola"), other.guest("Wei")],
        json!({"game": "morris"}),
    );
    tap.cut_after(Way::FromNode, "moved ");
    let request = next_move(&duel);
    duel.seats[0].refused(request.clone(), "unavailable");
    duel.seats[1].wait_state(&duel.id, |state| state["ply"] == 1);
    insist(&mut duel.seats[0], request);
    assert_eq!(
        database.sql("SELECT COUNT(*) FROM events WHERE event LIKE 'moved %'"),
        "1"
    );
}

#[test]
fn a_move_that_the_bus_has_lost_is_delivered_again() {
    let Some((
        Cluster {
            nodes: [owner, other],
            ..
        },
        tap,
    )) = &Cluster::with_tapped_bus()
    else {
        return;
    };
    let mut duel = Duel::between(
        [owner.guest("Ola"), other.guest("Wei")],
        json!({"game": "morris"}),
    );
    duel.play(&["d2"]);
    tap.cut_after(Way::ToNode, r#""text":"a1""#);
    // Any answer but `ok` fails the test.
    duel.play(&["a1"]);
    assert!(tap.has_cut());
}

#[test]
fn a_state_or_a_ban_that_the_bus_has_lost_arrives_unasked() {
    let Some((
        Cluster {
            nodes: [other, owner],
            ..
        },
        tap,
    )) = &Cluster::with_tapped_bus()
    else {
        return;
    };
    let mut duel = Duel::between(
        [owner.admin(), other.guest("Wei")],
        json!({"game": "morris"}),
    );
    tap.cut_after(Way::ToNode, r#"\"ply\":1"#);
    duel.play(&["d2"]);
    assert!(tap.has_cut());
    assert_eq!(duel.state(1)["last"]["move"], "d2");

    eventually("the bus", || {
        (duel.seats[1].request(json!({"type": "sync", "match": duel.id}))["type"] == "ok")
            .then_some(())
    });
    tap.cut_after(Way::ToNode, "SignalSessions");
    duel.seats[0].ok(json!({"type": "moderate", "player": "Wei", "action": "ban"}));
    duel.seats[1].wait(|message| message["reason"] == "banned");
    eventually("the cut", || tap.has_cut().then_some(()));
}
