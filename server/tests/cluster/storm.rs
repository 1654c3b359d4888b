//! Three nodes under load, while nodes, the database and the bus are killed and frozen.

use std::collections::{BTreeMap, HashMap};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread::sleep;
use std::time::Duration;

use fastrand::Rng;
use tokio_tungstenite::tungstenite::{self, Message};

use crate::support::field::Field;
use crate::support::{Duel, GAMES, Signal, Value, eventually, json, text};
use crate::{Cluster, wait_until_ready};

const MATCHES: usize = 12;
const THINKING: Duration = Duration::from_millis(40);
/// After which a player tries another node, as a load balancer would have them do.
const SILENCE: Duration = Duration::from_secs(2);

/// Plays at random, asks for a rematch, and remembers all that it was shown.
struct Player<'a> {
    token: String,
    playing: String,
    random: Rng,
    /// By match and ply.
    shown: BTreeMap<(String, usize), Value>,
    moves_seen: &'a AtomicUsize,
}

impl Player<'_> {
    /// Returns on any fault.
    fn visit(&mut self, address: SocketAddr, is_over: &AtomicBool) -> Option<()> {
        let stream = TcpStream::connect(address).ok()?;
        stream.set_read_timeout(Some(SILENCE)).ok()?;
        let (mut socket, _) = tungstenite::client(format!("ws://{address}/ws"), stream).ok()?;
        let mut request = Some(
            json!({"type": "hello", "protocol": 1, "token": self.token, "matches": [self.playing]}),
        );
        let mut revs = HashMap::new();
        while !is_over.load(SeqCst) {
            if let Some(request) = request {
                socket.send(Message::text(request.to_string())).ok()?;
            }
            request = None;
            let Message::Text(frame) = socket.read().ok()? else {
                continue;
            };
            let message: Value = frame.parse().unwrap();
            match text(&message["type"]).as_str() {
                "error" if message["code"] == "unavailable" => return None,
                "error" => assert_eq!(message["code"], "stale", "{message}"),
                "state" => {
                    let rev = message["rev"].as_u64();
                    assert!(
                        revs.insert(text(&message["match"]), rev) <= Some(rev),
                        "{message}"
                    );
                    request = self.see(&message);
                }
                _ => {}
            }
        }
        None
    }

    fn see(&mut self, state: &Value) -> Option<Value> {
        let (id, ply) = (
            text(&state["match"]),
            state["ply"].as_u64().unwrap() as usize,
        );
        let history = state["history"].as_array().into_iter().flatten();
        for (ply, played) in (1..)
            .zip(history)
            .chain((ply > 0).then_some((ply, &state["last"])))
        {
            let essence = json!([played["move"], played["captured"], played["outcome"]]);
            match self.shown.insert((id.clone(), ply), essence.clone()) {
                Some(earlier) => assert_eq!(earlier, essence, "ply {ply} of {id} has changed"),
                None => _ = self.moves_seen.fetch_add(1, SeqCst),
            }
        }
        assert_ne!(state["result"]["reason"], "timeout");
        let you = state["you"].as_str().unwrap();
        if state["status"] != "finished" {
            self.playing.clone_from(&id);
        }
        match state["status"].as_str().unwrap() {
            "setup" if state["ready"][you] == false => {
                Some(json!({"type": "setup", "match": id, "layout": "random"}))
            }
            "finished" if state["rematch"].is_null() => Some(
                json!({"type": "offer", "match": id, "what": "rematch", "step": state["step"]}),
            ),
            _ => {
                let chosen = self.random.choice(state["legal"].as_array().unwrap())?;
                sleep(THINKING);
                Some(json!({"type": "move", "match": id, "move": chosen, "step": state["step"]}))
            }
        }
    }
}

/// Ends the players' threads even if the test fails.
struct Whistle<'a>(&'a AtomicBool);

impl Drop for Whistle<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

const FAULTS: usize = 8;

fn inflict(cluster: &mut Cluster<3>, fault: usize, random: &mut Rng) {
    let pause = Duration::from_millis(random.u64(500..5000));
    let Cluster {
        nodes,
        database,
        bus,
    } = cluster;
    let victim = random.usize(..3);
    let service = if fault.is_multiple_of(2) {
        database
    } else {
        bus
    };
    match fault {
        0 => nodes[victim].restart(),
        1 => {
            nodes[victim].signal(Signal::STOP);
            sleep(pause + Duration::from_secs(2));
            nodes[victim].signal(Signal::CONT);
        }
        2 | 3 => {
            service.kill();
            sleep(pause);
            service.restart();
        }
        4 | 5 => {
            service.signal(Signal::STOP);
            sleep(pause);
            service.signal(Signal::CONT);
        }
        6 => {
            assert!(nodes[victim].terminate().success());
            nodes[victim].restart();
        }
        _ => {
            nodes.iter_mut().for_each(|node| node.kill());
            nodes.iter_mut().for_each(|node| node.restart());
        }
    }
}

fn storm(rounds: usize) {
    let Some(mut cluster) = Cluster::<3>::start(&[]) else {
        return;
    };
    let addresses = cluster.nodes.each_ref().map(|node| node.address);
    let (is_over, moves_seen) = (
        AtomicBool::new(false),
        [(); 2 * MATCHES].map(|()| AtomicUsize::new(0)),
    );
    let mut players = Vec::new();
    for number in 0..MATCHES {
        let seats = [number, number + 1].map(|node| cluster.nodes[node % 3].guest("Player"));
        let clock = json!({"initial_ms": 120_000, "increment_ms": 2000});
        let duel = Duel::between(
            seats,
            json!({"game": GAMES[number % 4], "clock": clock, "rated": true}),
        );
        for seat in duel.seats {
            players.push(Player {
                token: seat.token().into(),
                playing: duel.id.clone(),
                random: Rng::with_seed(players.len() as u64),
                shown: BTreeMap::new(),
                moves_seen: &moves_seen[players.len()],
            });
        }
    }
    let swiss = json!({"format": "swiss", "rounds": (7 * rounds).min(11), "rated": true});
    let field = Field::start(&cluster.nodes.each_ref(), 14, THINKING * 8, swiss);
    let everyone_plays_on = |after: &str| {
        let before = moves_seen.each_ref().map(|count| count.load(SeqCst));
        eventually(&format!("every match to go on after {after}"), || {
            moves_seen
                .iter()
                .zip(before)
                .all(|(count, before)| count.load(SeqCst) > before + 4)
                .then_some(())
        });
    };
    std::thread::scope(|scope| {
        let (_whistle, is_over) = (Whistle(&is_over), &is_over);
        for player in &mut players {
            scope.spawn(move || {
                while !is_over.load(SeqCst) {
                    let address = addresses[player.random.usize(..3)];
                    player.visit(address, is_over);
                    sleep(THINKING * 3);
                }
            });
        }
        everyone_plays_on("the start");
        let mut random = Rng::with_seed(8);
        for _ in 0..rounds {
            let mut faults = Vec::from_iter(0..FAULTS);
            random.shuffle(&mut faults);
            for fault in faults {
                inflict(&mut cluster, fault, &mut random);
                everyone_plays_on(&format!("fault {fault}"));
                cluster.nodes.iter().for_each(wait_until_ready);
            }
        }
    });

    assert!(field.finish(&cluster.nodes[0])["round"].as_u64() >= Some(7));
    let mut records = HashMap::new();
    for ((id, ply), essence) in players.iter().flat_map(|player| &player.shown) {
        let read = || {
            cluster.nodes[0]
                .get(&format!("/api/matches/{id}"), None)
                .text
                .parse::<Value>()
                .unwrap()
        };
        let stored = &records.entry(id).or_insert_with(read)["history"][ply - 1];
        assert_eq!(
            *essence,
            json!([stored["move"], stored["captured"], stored["outcome"]]),
            "ply {ply} of {id}"
        );
    }
    let count = |query| cluster.database.sql(query).parse::<usize>().unwrap();
    let (results, rated) = (
        count(
            "SELECT COUNT(*) FROM events WHERE event LIKE 'ended %' AND event NOT LIKE '%aborted%'",
        ),
        count("SELECT COALESCE(SUM(matches), 0) FROM ratings"),
    );
    assert_eq!(2 * results, rated);
    assert_eq!(
        count(
            "SELECT COUNT(*) FROM (SELECT 1 FROM events GROUP BY match_key HAVING MAX(rev) <> COUNT(*)) gaps"
        ),
        0
    );
    let takeovers = count("SELECT COUNT(*) FROM events WHERE event LIKE 'excused %'");
    assert!(takeovers >= MATCHES);
    let shown: usize = players.iter().map(|player| player.shown.len()).sum();
    println!(
        "{} faults, {} matches, {takeovers} gaps excused; all {shown} moves shown are stored",
        FAULTS * rounds,
        records.len()
    );
}

#[test]
fn every_shown_move_survives_each_kind_of_fault() {
    storm(1);
}

#[test]
#[ignore = "takes minutes"]
fn long_storm() {
    storm(10);
}
