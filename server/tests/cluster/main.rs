//! Real nodes on a real PostgreSQL and NATS.
#![cfg(unix)]

#[path = "../services/mod.rs"]
mod services;
#[path = "../support/mod.rs"]
mod support;

mod across;
mod certificates;
mod connections;
mod failover;
mod figures;
mod outages;
mod pushes;
mod replicas;
mod storm;
mod tap;
mod upgrade;

use std::time::Instant;

use services::{Service, database_url, nats_url};
use support::{Client, Duel, Server, Value, eventually, json};
use tap::Tap;

/// The nodes go first when it is dropped.
struct Cluster<const NODES: usize> {
    nodes: [Server; NODES],
    database: Service,
    bus: Service,
}

impl<const NODES: usize> Cluster<NODES> {
    /// None if a service is not installed.
    fn start(flags: &[&str]) -> Option<Self> {
        let (database, bus) = (Service::postgres(None)?, Service::nats(None)?);
        let nodes = [(); NODES].map(|()| node(database.port, bus.port, flags));
        Some(Self {
            nodes,
            database,
            bus,
        })
    }

    /// A match that the first node owns, between players on these nodes. Its clocks run.
    fn duel(&self, [first, second]: [usize; 2], game: &str) -> Duel {
        let seats = [self.nodes[0].guest("Ola"), self.nodes[second].guest("Wei")];
        let mut duel = Duel::between(
            seats,
            json!({"game": game, "clock": {"initial_ms": 600_000}}),
        );
        duel.play_random(&mut fastrand::Rng::with_seed(1), 2);
        duel.seats[0] = self.nodes[first].resume(&duel.seats[0]);
        duel
    }
}

impl Cluster<2> {
    /// The first node reaches the bus through the tap.
    fn with_tapped_bus() -> Option<(Self, Tap)> {
        let (database, bus) = Service::postgres(None).zip(Service::nats(None))?;
        let tap = Tap::before(bus.port);
        let nodes = [tap.port, bus.port].map(|bus| node(database.port, bus, &[]));
        Some((
            Self {
                nodes,
                database,
                bus,
            },
            tap,
        ))
    }
}

fn node(database: u16, bus: u16, flags: &[&str]) -> Server {
    let urls = [
        "--database-url",
        &database_url(database),
        "--nats-url",
        &nats_url(bus),
    ];
    Server::start(&[&urls, flags, &["--no-rate-limits"]].concat())
}

fn wait_until_ready(node: &Server) {
    eventually("the node to be ready", || {
        (node.get("/readyz", None).status == 200).then_some(())
    });
}

/// Sends a request again for as long as the answer is `unavailable`, as clients do.
fn insist(client: &mut Client, request: Value) -> Value {
    let answer = eventually("the hall to serve", || {
        Some(client.request(request.clone())).filter(|answer| answer["code"] != "unavailable")
    });
    assert_eq!(answer["type"], "ok", "{request} gave {answer}");
    answer
}

/// The first legal move of the first seat.
fn next_move(duel: &Duel) -> Value {
    let state = duel.state(0);
    json!({"type": "move", "match": duel.id, "move": state["legal"][0], "step": state["step"]})
}

/// Times the first seat's turn, to tell how much of it the seat did not pay for.
struct Turn {
    began: Instant,
    left: u64,
}

impl Turn {
    fn begin(duel: &mut Duel) -> Self {
        let began = Instant::now();
        let left = duel.seats[0].sync(&duel.id)["clock"]["first"]
            .as_u64()
            .unwrap();
        Self { began, left }
    }

    /// Makes the move, and sees the opponent get it.
    fn end(self, duel: &mut Duel, least_excused_ms: u64) {
        let request = next_move(duel);
        insist(&mut duel.seats[0], request.clone());
        let passed = self.began.elapsed().as_millis() as u64;
        let state = duel.seats[1].wait_state(&duel.id, |state| state["turn"] == "second");
        assert_eq!(state["last"]["move"], request["move"]);
        let charged = self
            .left
            .saturating_sub(state["clock"]["first"].as_u64().unwrap());
        assert!(
            charged + least_excused_ms <= passed,
            "{charged} of {passed} ms were charged"
        );
        duel.seats[0].wait_state(&duel.id, |state| state["turn"] == "second");
    }
}
