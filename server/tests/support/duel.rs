//! Two sockets at one match.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Client, Server, merged, text};

/// After each method, both sockets have read the latest state.
pub struct Duel {
    /// The match's.
    pub id: String,
    pub code: String,
    /// The first seat, then the second.
    pub seats: [Client; 2],
}

impl Duel {
    /// Two new guests, playing. `options` are the fields of `create`.
    #[track_caller]
    pub fn start(server: &Server, options: Value) -> Self {
        Self::between([server.guest("Ola"), server.guest("Wei")], options)
    }

    /// These players, playing. Junqi gets random layouts.
    #[track_caller]
    pub fn between(seats: [Client; 2], options: Value) -> Self {
        let mut duel = Self::seated(seats, options);
        if duel.state(0)["status"] == "setup" {
            duel.set_up(["random"; 2]);
        }
        duel
    }

    /// These players, before any set-up.
    #[track_caller]
    pub fn seated(mut seats: [Client; 2], options: Value) -> Self {
        let created = seats[0].ok(merged(json!({"type": "create", "seat": "first"}), options));
        let (id, code) = (text(&created["match"]), text(&created["code"]));
        seats[1].ok(json!({"type": "join", "code": code}));
        let mut duel = Self { id, code, seats };
        duel.catch_up(1);
        duel
    }

    #[track_caller]
    pub fn set_up(&mut self, layouts: [&str; 2]) {
        for (seat, layout) in layouts.into_iter().enumerate() {
            self.act(seat, json!({"type": "setup", "layout": layout}));
        }
    }

    /// The latest state that a seat has read.
    #[track_caller]
    pub fn state(&self, seat: usize) -> &Value {
        self.seats[seat].state(&self.id)
    }

    /// The seat to move. `None` unless playing.
    pub fn turn(&self) -> Option<usize> {
        let turn = &self.state(0)["turn"];
        ["first", "second"].iter().position(|seat| turn == seat)
    }

    /// Sends a request about this match, which must be `ok`.
    #[track_caller]
    pub fn act(&mut self, seat: usize, request: Value) -> Value {
        let answer = self.seats[seat].ok(merged(request, json!({"match": self.id})));
        self.catch_up(seat);
        answer
    }

    /// Sends a request about this match, which must be refused with this code.
    #[track_caller]
    pub fn refused(&mut self, seat: usize, request: Value, code: &str) -> Value {
        self.seats[seat].refused(merged(request, json!({"match": self.id})), code)
    }

    /// Plays these moves, each for the seat to move.
    #[track_caller]
    pub fn play(&mut self, moves: &[&str]) {
        for played in moves {
            let seat = self.turn().expect("a running match");
            let step = &self.state(seat)["step"];
            self.act(seat, json!({"type": "move", "move": played, "step": step}));
        }
    }

    /// Plays up to `most` random legal moves, and gives them.
    #[track_caller]
    pub fn play_random(&mut self, random: &mut Rng, most: usize) -> Vec<String> {
        let mut moves = Vec::new();
        while let Some(seat) = self.turn().filter(|_| moves.len() < most) {
            let legal = self.state(seat)["legal"].as_array().unwrap();
            let chosen = text(random.choice(legal).expect("a legal move"));
            self.play(&[&chosen]);
            moves.push(chosen);
        }
        moves
    }

    /// New sockets for both, as after a restart.
    #[track_caller]
    pub fn reconnect(&mut self, server: &Server) {
        for seat in &mut self.seats {
            *seat = server.hello(json!({"token": seat.token(), "matches": [self.id]}));
        }
    }

    #[track_caller]
    fn catch_up(&mut self, ahead: usize) {
        let rev = self.state(ahead)["rev"].as_u64();
        self.seats[1 - ahead].wait_state(&self.id, |state| state["rev"].as_u64() >= rev);
    }
}
