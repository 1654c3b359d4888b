//! PostgreSQL and NATS as several servers each.

use fastrand::Rng;

use crate::services::{Service, database_url, nats_url};
use crate::support::{Duel, Server, Signal, eventually, json};
use crate::tap::Tap;
use crate::{Turn, insist, node, wait_until_ready};

fn live_duel(first: &Server, second: &Server) -> Duel {
    let options = json!({"game": "morris", "clock": {"initial_ms": 600_000}});
    let mut duel = Duel::between([first.guest("Ola"), second.guest("Wei")], options);
    duel.play_random(&mut Rng::with_seed(1), 2);
    duel
}

#[test]
fn play_goes_on_at_the_standby_of_a_frozen_primary() {
    let Some((primary, bus)) = Service::postgres(None).zip(Service::nats(None)) else {
        return;
    };
    let Some(standby) = primary.synchronous_standby() else {
        return;
    };
    let both = format!(
        ",127.0.0.1:{}/postgres?target_session_attrs=read-write",
        standby.port
    );
    let url = database_url(primary.port).replace("/postgres", &both);
    let flags = ["--database-url", &url, "--nats-url", &nats_url(bus.port)];
    let mut nodes = [(); 2].map(|()| Server::start(&flags));
    let mut duel = live_duel(&nodes[0], &nodes[1]);
    let stored_moves = || standby.sql("SELECT COUNT(*) FROM events WHERE event LIKE 'moved %'");

    let turn = Turn::begin(&mut duel);
    primary.signal(Signal::STOP);
    assert_eq!(standby.sql("SELECT pg_promote()"), "t");
    for node in &nodes {
        eventually("the outage", || {
            node.logs().contains("the store fails").then_some(())
        });
        wait_until_ready(node);
    }
    // On a slow machine, one node may have been back so long before the other as to replace it.
    duel.reconnect(&nodes[0]);
    turn.end(&mut duel, 2000);
    assert_eq!(stored_moves(), "3");

    // A node starts beside the frozen primary, and beside one that has woken and still takes writes.
    for signal in [Signal::STOP, Signal::CONT] {
        primary.signal(signal);
        nodes[1].terminate();
        nodes[1].restart();
        duel.reconnect(&nodes[1]);
        duel.play_random(&mut Rng::with_seed(2), 1);
    }
    assert_eq!(stored_moves(), "5");
}

#[test]
fn a_split_in_the_bus_shows_in_readiness_and_logs_and_heals() {
    let Some((database, (east, route))) =
        Service::postgres(None).zip(Service::nats_in_cluster(None))
    else {
        return;
    };
    let between = Tap::before(route);
    let (west, _) = Service::nats_in_cluster(Some(between.port)).unwrap();
    eventually("the route", || {
        between.take_seen().contains("INFO").then_some(())
    });
    let nodes = [&east, &west].map(|bus| node(database.port, bus.port, &[]));
    let mut duel = live_duel(&nodes[0], &nodes[1]);

    let turn = Turn::begin(&mut duel);
    between.sever(true);
    for node in &nodes {
        eventually("the node to be unready", || {
            (node.get("/readyz", None).status == 503).then_some(())
        });
        eventually("the log", || {
            node.logs().contains("NATS is split").then_some(())
        });
    }
    duel.refused(1, json!({"type": "offer", "what": "draw"}), "unavailable");
    std::thread::sleep(std::time::Duration::from_secs(4));
    between.sever(false);
    nodes.iter().for_each(wait_until_ready);
    turn.end(&mut duel, 2000);
    let request = json!({"type": "chat", "match": duel.id, "text": "back"});
    insist(&mut duel.seats[1], request);
    assert!(nodes[0].logs().contains("NATS is whole again"));
}
