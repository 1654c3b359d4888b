//! A player or spectator on a bad network, who checks all that they are sent.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use boardhall_engine::{Seat, games};
use boardhall_protocol::{Message, State, Status};
use fastrand::Rng;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::World;
use crate::api::session::Session;
use crate::runtime::hall::Hall;
use crate::runtime::socket::Socket;

/// What the three clients of a match tell each other.
pub struct Table {
    create: Value,
    pub id: Option<String>,
    code: Option<String>,
}

impl Table {
    pub fn random(random: &mut Rng) -> Self {
        let game = random.choice(games()).unwrap();
        let variant = if random.bool() {
            &"classic"
        } else {
            random.choice(game.variants).unwrap()
        };
        let (has_increment, is_rated) = (random.bool(), random.u8(..4) == 0);
        let [clock, own_clock] = [(); 2].map(|()| match has_increment {
            true => {
                json!({"initial_ms": random.u64(1000..10_000), "increment_ms": random.u64(..500)})
            }
            false => json!({"per_move_ms": random.u64(1000..4000)}),
        });
        let own_clock = (!is_rated && random.bool()).then_some(own_clock);
        let move_limit = (has_increment && random.bool()).then(|| random.u64(1000..4000));
        let create = json!({"type": "create", "game": game.name, "variant": variant, "clock": clock,
                            "creator_clock": own_clock, "move_limit_ms": move_limit,
                            "seat": "first", "rated": is_rated, "key": "only"});
        Self {
            create,
            id: None,
            code: None,
        }
    }
}

pub struct Client(RefCell<Mind>);

struct Mind {
    table: usize,
    seat: Option<Seat>,
    random: Rng,
    token: Option<String>,
    /// The latest on this socket.
    state: Option<State>,
    requests: u64,
    unanswered: BTreeSet<u64>,
    /// Requests that the network holds back.
    delayed: Vec<Value>,
}

impl Client {
    pub fn new(number: usize, random: Rng) -> Self {
        Self(RefCell::new(Mind {
            table: number / 3,
            seat: Seat::BOTH.get(number % 3).copied(),
            random,
            token: None,
            state: None,
            requests: 0,
            unanswered: BTreeSet::new(),
            delayed: Vec::new(),
        }))
    }

    pub async fn run(&mut self, hall: &Arc<Hall>, world: &RefCell<World>) {
        // After a restart, clients come back one by one.
        let delay = self.0.borrow_mut().random.u64(..1500);
        sleep(Duration::from_millis(delay)).await;
        loop {
            let hello = self.0.borrow_mut().hello(&world.borrow()).to_string();
            if let Ok((mut session, resumption)) =
                Session::open(hall, Ipv4Addr::LOCALHOST.into(), Some(&hello)).await
            {
                let socket = Arc::clone(&session.socket);
                let speak = async {
                    session.resume(resumption, || ()).await;
                    self.speak(&mut session, world).await;
                };
                tokio::select! { biased; () = self.listen(&socket, world) => {}, () = speak => {} }
            }
            sleep(Duration::from_millis(200)).await;
        }
    }

    /// Reads each frame at the instant that it is sent.
    async fn listen(&self, socket: &Socket, world: &RefCell<World>) {
        loop {
            while let Some(frame) = socket.take_frame() {
                self.0.borrow_mut().read(&frame, &mut world.borrow_mut());
            }
            socket.writable().await;
        }
    }

    /// Returns when the connection breaks.
    async fn speak(&self, session: &mut Session, world: &RefCell<World>) {
        while !session.socket.is_closed() {
            let pause = self.0.borrow_mut().pause(&world.borrow());
            sleep(pause).await;
            let Some(frames) = self.0.borrow_mut().frames(&mut world.borrow_mut()) else {
                return;
            };
            for frame in frames {
                session.heed_signals().await;
                session.handle(Some(&frame)).await;
            }
        }
    }

    pub fn check_at_the_end(&self, world: &mut World) {
        let mind = self.0.borrow();
        assert!(
            mind.unanswered.is_empty(),
            "requests {:?} got no answer",
            mind.unanswered
        );
        let id = world.tables[mind.table].id.as_ref().unwrap();
        let shown = mind.state.as_ref().map(|state| state.rev);
        assert_eq!(
            shown,
            Some(world.oracle.rev(&world.disk, id)),
            "a viewer is left with an old view"
        );
    }
}

impl Mind {
    fn hello(&mut self, world: &World) -> Value {
        self.state = None;
        self.unanswered.clear();
        // Until it has its seat, the second player would be a spectator.
        let table = &world.tables[self.table];
        let known = Vec::from_iter(
            table
                .id
                .as_ref()
                .filter(|_| self.seat != Some(Seat::Second)),
        );
        json!({"type": "hello", "protocol": 1, "token": self.token, "matches": known})
    }

    fn read(&mut self, frame: &str, world: &mut World) {
        frame.hash(&mut world.digest);
        let re = match serde_json::from_str(frame).unwrap() {
            Message::Welcome(welcome) => return self.token = Some(welcome.token),
            Message::State(state) => {
                assert!(
                    self.state
                        .as_ref()
                        .map_or(state.history.is_some(), |last| last.rev <= state.rev
                            && last.step <= state.step)
                );
                world.oracle.check(&world.disk, &state, frame, self.seat);
                world.tally.states_checked += 1;
                let table = &mut world.tables[self.table];
                assert_eq!(
                    *table.id.get_or_insert_with(|| state.match_id.clone()),
                    state.match_id
                );
                table.code = table.code.take().or(state.code.clone());
                return self.state = Some(state);
            }
            Message::Ok(answer) => answer.re,
            Message::Error(error) => error.re,
            _ => None,
        };
        if let Some(re) = re.and_then(|re| serde_json::to_value(re).ok()?.as_u64()) {
            assert!(
                self.unanswered.remove(&re),
                "request {re} was answered twice"
            );
            world.tally.requests_answered += 1;
        }
    }

    fn pause(&mut self, world: &World) -> Duration {
        let dozes = !world.is_calm && self.random.u8(..100) == 0;
        Duration::from_millis(self.random.u64(1..if dozes { 2500 } else { 400 }))
    }

    /// What reaches the server next. None if the connection breaks instead.
    fn frames(&mut self, world: &mut World) -> Option<Vec<String>> {
        let mut requests = Vec::from_iter(self.wish(world));
        if !world.is_calm {
            let (tally, count) = (&mut world.tally, requests.len() as u64);
            match self.random.u8(..100) {
                0..2 => return None,
                2..7 => tally.requests_lost += requests.drain(..).count() as u64,
                7..14 => {
                    requests.extend(requests.clone());
                    tally.requests_repeated += count;
                }
                14..20 => self.delayed.append(&mut requests),
                20..35 => {
                    tally.requests_late += self.delayed.len() as u64;
                    requests.append(&mut self.delayed);
                }
                _ => {}
            }
        }
        let numbered = requests.into_iter().map(|mut request| {
            self.requests += 1;
            self.unanswered.insert(self.requests);
            request["id"] = self.requests.into();
            request.to_string()
        });
        Some(numbered.collect())
    }

    fn wish(&mut self, world: &World) -> Option<Value> {
        let table = &world.tables[self.table];
        let Some(state) = &self.state else {
            return match self.seat {
                Some(Seat::First) => Some(table.create.clone()),
                Some(Seat::Second) => Some(json!({"type": "join", "code": table.code.as_ref()?})),
                None => Some(json!({"type": "watch", "match": table.id.as_ref()?})),
            };
        };
        let seat = crate::domain::wire::seat(self.seat?);
        let (id, step) = (&state.match_id, state.step);
        let on_offer = |kind, what| json!({"type": kind, "match": id, "what": what, "step": step});
        let is_offered = |by: Option<_>| by.is_some_and(|by| by != seat);
        Some(match (state.status, self.random.u16(..400)) {
            (Status::Setup, _) => json!({"type": "setup", "match": id, "layout": "random"}),
            (Status::Waiting | Status::Finished, _) => return None,
            (_, 0..3) => json!({"type": "resign", "match": id}),
            (_, 3..9) => on_offer("offer", "draw"),
            (_, 9..20) => on_offer("offer", "takeback"),
            (_, 20..24) => json!({"type": "move", "match": id, "move": "a1-z9", "step": step}),
            (_, 24..28) => json!({"type": "sync", "match": id}),
            (_, 397..) => json!({"type": "give_time", "match": id, "ms": 1000}),
            (_, 28..100) if is_offered(state.offers.draw) => on_offer("accept", "draw"),
            (_, 100..200) if is_offered(state.offers.draw) => on_offer("decline", "draw"),
            (_, 28..300) if is_offered(state.offers.takeback) => on_offer("accept", "takeback"),
            _ => {
                json!({"type": "move", "match": id, "move": self.random.choice(&state.legal)?, "step": step})
            }
        })
    }
}
