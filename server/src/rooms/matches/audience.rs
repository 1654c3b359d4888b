//! The sockets at a match, and what they have been shown. It outlives a reload of the match.

use std::sync::Arc;

use boardhall_engine::Seat;
use boardhall_protocol::{Message, Status};

use super::spectators::Spectators;
use crate::base::ids::MatchId;
use crate::domain::house;
use crate::domain::matches::{Cards, Grace, Match, Situation};
use crate::runtime::presence::Presence;
use crate::runtime::socket::{Delivery, Following, Reply, Socket, encode_with};

pub struct Audience {
    pub id: MatchId,
    seated: Vec<Seated>,
    pub spectators: Spectators,
    /// Since when each seat has had no socket, in hall time.
    pub away_since: [Option<u64>; 2],
    pub grace: [Option<Grace>; 2],
    pub shown: Option<Shown>,
    /// The status under which the lobby lists the match, once it has been told.
    pub listed: Option<Option<Status>>,
    /// How much of the time that the hall's clock has skipped was made good to these players.
    pub skipped: u64,
    /// The revision of the last commit, which if it failed may still be on its way to the database.
    pub unconfirmed_rev: Option<u64>,
}

struct Seated {
    socket: Arc<Socket>,
    seat: Seat,
    /// Whether it still needs its first full state.
    is_new: bool,
}

#[derive(Clone, Copy)]
pub struct Shown {
    pub rev: u64,
    pub status: Status,
}

/// Who gets a state. A socket's first is always full.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    ToNewcomers,
    Change,
    Full,
}

impl Audience {
    pub fn new(id: MatchId) -> Self {
        Self {
            id,
            seated: Vec::new(),
            spectators: Spectators::default(),
            away_since: [None; 2],
            grace: [None; 2],
            shown: None,
            listed: None,
            skipped: 0,
            unconfirmed_rev: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.seated.is_empty() && self.spectators.is_empty()
    }

    pub fn has_players(&self) -> bool {
        !self.seated.is_empty()
    }

    /// `afresh` is for a socket that wants the full state again.
    pub fn seat(&mut self, socket: &Arc<Socket>, seat: Seat, afresh: bool) {
        match self
            .seated
            .iter_mut()
            .find(|seated| seated.socket.id == socket.id)
        {
            Some(seated) => seated.is_new |= afresh,
            None if socket.enter(self.id.into()) => {
                self.spectators.remove(socket.id, None, Reply::default());
                self.seated.push(Seated {
                    socket: Arc::clone(socket),
                    seat,
                    is_new: true,
                });
            }
            None => {}
        }
    }

    /// Seats every socket that the players have open.
    pub fn gather(&mut self, game: &Match, presence: &Presence) {
        for (seat, player) in Seat::BOTH.into_iter().zip(game.seats) {
            for socket in player
                .into_iter()
                .flat_map(|player| presence.sockets_of(player))
            {
                self.seat(&socket, seat, false);
            }
        }
    }

    pub fn add_spectator(&mut self, socket: Arc<Socket>, mut states: States, reply: Reply) {
        if socket.enter(self.id.into()) {
            self.spectators.add(socket, states.make(None, true), reply);
        }
    }

    pub fn drop_socket(&mut self, socket: &Socket, reply: Reply) {
        self.seated.retain(|seated| seated.socket.id != socket.id);
        self.spectators.remove(socket.id, Some(self.id), reply);
    }

    pub fn dismiss(self) {
        for seated in self.seated {
            seated.socket.leave(&self.id.into());
        }
    }

    /// Whether anyone has come or gone.
    pub fn check_presence(&mut self, game: &Match, presence: &Presence, now: u64) -> bool {
        let before = self.away_since;
        for (away_since, player) in self.away_since.iter_mut().zip(game.seats) {
            let is_away =
                player.is_some_and(|player| !house::is_bot(player) && !presence.is_present(player));
            *away_since = is_away.then(|| away_since.unwrap_or(now));
        }
        before != self.away_since
    }

    /// The seats, and `None` for spectators, whom `show` would give a full state.
    pub fn due_full_states(&self, showing: Showing) -> Vec<Option<Seat>> {
        let is_due = |you: &Option<Seat>| match *you {
            None => showing == Showing::Full && !self.spectators.is_empty(),
            Some(seat) => self
                .seated
                .iter()
                .any(|seated| seated.seat == seat && (seated.is_new || showing == Showing::Full)),
        };
        [Some(Seat::First), Some(Seat::Second), None]
            .into_iter()
            .filter(is_due)
            .collect()
    }

    /// Each state is encoded once. The seat to move gets its own first, the spectators last.
    pub fn show(&mut self, mut states: States, showing: Showing) {
        let first = states.game.turn().unwrap_or(Seat::First);
        for seat in [first, first.other()] {
            let mut made = [None, None];
            for seated in self.seated.iter_mut().filter(|seated| seated.seat == seat) {
                let is_new = std::mem::take(&mut seated.is_new);
                if is_new || showing != Showing::ToNewcomers {
                    let full = is_new || showing == Showing::Full;
                    let state = made[usize::from(full)]
                        .get_or_insert_with(|| states.make(Some(seat), full));
                    seated.socket.deliver_at_once(state);
                }
            }
        }
        if showing != Showing::ToNewcomers {
            self.spectators
                .send(|| states.make(None, showing == Showing::Full));
        }
        self.shown = Some(Shown {
            rev: states.game.rev,
            status: states.game.status(),
        });
    }
}

/// The states of one moment, of a match that is prepared for them.
pub struct States<'a> {
    game: &'a Match,
    cards: &'a Cards,
    situation: Situation,
    /// One that is not full, which is cheaper to readdress than to make again.
    last: Option<Message>,
}

impl<'a> States<'a> {
    pub fn new(game: &'a Match, cards: &'a Cards, situation: Situation) -> Self {
        Self {
            game,
            cards,
            situation,
            last: None,
        }
    }

    fn make(&mut self, you: Option<Seat>, full: bool) -> Delivery {
        let game = self.game;
        let state = match self.last.take() {
            Some(Message::State(other)) => game.readdress(other, you),
            _ => game.state(you, self.cards, &self.situation),
        };
        let frame = match full {
            true => encode_with(&Message::State(game.fill(state, you)), |json| {
                game.add_history(you, json)
            }),
            false => encode_with(self.last.insert(Message::State(state)), |_| {}),
        };
        let following = Following {
            id: game.header.id,
            rev: game.rev,
            step: game.step,
            finished: game.ending.is_some(),
        };
        Delivery {
            frame,
            following: Some(following),
            skip: Vec::new(),
        }
    }
}
