//! A tournament's entrants, who play short games through any fault, and remember what they saw.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{JoinHandle, sleep};
use std::time::Duration;

use fastrand::Rng;
use tokio_tungstenite::tungstenite::{self, Message};

use super::{Server, Value, eventually, json, text};

/// After which an entrant connects again, perhaps to another node.
const SILENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Shared {
    /// Each match that anyone was shown, with its result once that was.
    seen: Mutex<BTreeMap<String, Value>>,
    is_over: AtomicBool,
}

/// They know nothing of tournaments but that matches arrive.
pub struct Field {
    pub id: String,
    pub organiser: String,
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
}

impl Field {
    /// Creates a tournament with these fields, enters new guests, and starts it.
    pub fn start(nodes: &[&Server], entrants: u64, thinking: Duration, fields: Value) -> Self {
        let mut organiser = nodes[0].guest("Organiser");
        let usual = json!({"type": "create_tournament", "name": "Club night", "game": "morris",
                           "clock": {"initial_ms": 600_000}, "pause_ms": 0});
        let id = text(&organiser.ok(super::merged(usual, fields))["tournament"]);
        let (shared, addresses) = (
            Arc::<Shared>::default(),
            Vec::from_iter(nodes.iter().map(|node| node.address)),
        );
        let enter = |number: u64| {
            let mut guest = nodes[number as usize % nodes.len()].guest("Entrant");
            guest.ok(json!({"type": "join_tournament", "tournament": id}));
            let mut entrant = Entrant {
                token: guest.token().into(),
                random: Rng::with_seed(number),
                shared: Arc::clone(&shared),
                thinking,
            };
            let addresses = addresses.clone();
            std::thread::spawn(move || {
                while !entrant.shared.is_over.load(SeqCst) {
                    let address = addresses[entrant.random.usize(..addresses.len())];
                    entrant.visit(address);
                    sleep(Duration::from_millis(50));
                }
            })
        };
        let threads = (0..entrants).map(enter).collect();
        organiser.ok(json!({"type": "start_tournament", "tournament": id}));
        Self {
            id,
            organiser: organiser.token().into(),
            shared,
            threads,
        }
    }

    pub fn results_seen(&self) -> usize {
        let seen = self.shared.seen.lock().unwrap();
        seen.values().filter(|result| !result.is_null()).count()
    }

    /// Waits for the end, checks it against the matches' records and all that was seen, and gives it.
    pub fn finish(mut self, server: &Server) -> Value {
        let (path, mut results) = (format!("/api/tournaments/{}", self.id), None);
        let tournament = loop {
            let progress = eventually("the tournament to go on", || {
                sleep(Duration::from_millis(100));
                let tournament = server.get(&path, Some(&self.organiser)).json();
                let has_gone_on = results.replace(self.results_seen()) != results;
                (has_gone_on || tournament["status"] == "finished").then_some(tournament)
            });
            if progress["status"] == "finished" {
                break progress;
            }
        };
        self.shared.is_over.store(true, SeqCst);
        self.threads
            .drain(..)
            .for_each(|thread| thread.join().unwrap());
        self.audit(server, &tournament);
        tournament
    }

    fn audit(&self, server: &Server, tournament: &Value) {
        let seen = self.shared.seen.lock().unwrap();
        let (mut points, mut matches) = (BTreeMap::<String, u64>::new(), BTreeSet::new());
        for game in games(tournament) {
            for (seat, side) in ["first", "second"].into_iter().enumerate() {
                if let Some(player) = game[side].as_str() {
                    *points.entry(player.into()).or_default() +=
                        game["points"][seat].as_u64().unwrap();
                }
            }
            if game["second"].is_null() {
                continue;
            }
            let id = text(&game["match"]);
            let record = server
                .get(&format!("/api/matches/{id}"), Some(&self.organiser))
                .ok();
            let due = match record["result"]["winner"].as_str() {
                Some("first") => [2, 0],
                Some(_) => [0, 2],
                None => [1, 1],
            };
            assert_eq!(game["points"], json!(due), "{record}");
            assert_eq!(
                [&game["first"], &game["second"]],
                ["first", "second"].map(|seat| &record["players"][seat]["id"])
            );
            assert!(
                seen[&id].is_null() || seen[&id] == record["result"],
                "{record}"
            );
            matches.insert(id);
        }
        assert_eq!(
            matches,
            seen.keys().cloned().collect(),
            "a match is in no pairing"
        );
        for row in tournament["standings"].as_array().unwrap() {
            assert_eq!(row["points"], points[&text(&row["player"]["id"])], "{row}");
        }
        if tournament["options"]["format"] == "swiss" && tournament["options"]["games"] == 1 {
            let pair = |game: &&Value| {
                BTreeSet::from([game["first"].to_string(), game["second"].to_string()])
            };
            assert_eq!(
                BTreeSet::from_iter(games(tournament).iter().map(pair)).len(),
                games(tournament).len(),
                "a pair met twice"
            );
        }
    }
}

/// Ends the threads even if the test fails.
impl Drop for Field {
    fn drop(&mut self) {
        self.shared.is_over.store(true, SeqCst);
    }
}

/// Those of all rounds.
pub fn games(tournament: &Value) -> Vec<&Value> {
    let rounds = tournament["rounds"].as_array().unwrap().iter();
    rounds.flat_map(|round| round.as_array().unwrap()).collect()
}

struct Entrant {
    token: String,
    random: Rng,
    shared: Arc<Shared>,
    thinking: Duration,
}

impl Entrant {
    /// Returns on any fault.
    fn visit(&mut self, address: SocketAddr) -> Option<()> {
        let stream = TcpStream::connect(address).ok()?;
        stream.set_read_timeout(Some(SILENCE)).ok()?;
        let (mut socket, _) = tungstenite::client(format!("ws://{address}/ws"), stream).ok()?;
        let mut request = Some(json!({"type": "hello", "protocol": 1, "token": self.token}));
        while !self.shared.is_over.load(SeqCst) {
            if let Some(request) = request.take() {
                socket.send(Message::text(request.to_string())).ok()?;
            }
            if let Message::Text(frame) = socket.read().ok()? {
                let message: Value = frame.parse().unwrap();
                if message["code"] == "unavailable" {
                    return None;
                }
                request = (message["type"] == "state")
                    .then(|| self.see(&message))
                    .flatten();
            }
        }
        None
    }

    fn see(&mut self, state: &Value) -> Option<Value> {
        let (id, step, you) = (text(&state["match"]), &state["step"], text(&state["you"]));
        let mut seen = self.shared.seen.lock().unwrap();
        let result = seen.entry(id.clone()).or_default();
        if result.is_null() {
            result.clone_from(&state["result"]);
        }
        drop(seen);
        if state["ready"][&you] == false {
            return Some(json!({"type": "setup", "match": id, "layout": "random"}));
        }
        let chosen = self.random.choice(state["legal"].as_array().unwrap())?;
        sleep(self.thinking);
        Some(
            match (state["offers"]["draw"].as_str(), self.random.u8(..10)) {
                (Some(offerer), _) if offerer != you => {
                    json!({"type": "accept", "match": id, "what": "draw", "step": step})
                }
                (None, 0) => json!({"type": "offer", "match": id, "what": "draw", "step": step}),
                (_, 1 | 2) if state["ply"].as_u64() > Some(2) => {
                    json!({"type": "resign", "match": id})
                }
                _ => json!({"type": "move", "match": id, "move": chosen, "step": step}),
            },
        )
    }
}
