//! The sockets at a match, and what they have been shown. It outlives a reload of the match.

use std::sync::Arc;

use boardhall_engine::Seat;
use boardhall_protocol::{Message, Status};

use super::gallery::Gallery;
use super::view::Scene;
use super::{Match, house};
use crate::MatchId;
use crate::people::People;
use crate::socket::{Delivery, Following, Reply, Socket};

pub struct Company {
    id: MatchId,
    seated: Vec<Seated>,
    pub gallery: Gallery,
    /// Since when each seat has had no socket, in hall time.
    pub away_since: [Option<u64>; 2],
    pub shown: Option<Shown>,
    /// The status under which the lobby lists the match, once it has been told.
    pub listed: Option<Option<Status>>,
    /// How much of the time that the hall's clock has skipped was made good to these players.
    pub skipped: u64,
    /// The revision of the last commit, which if it failed may still be on its way to the database.
    pub doubted_rev: Option<u64>,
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

impl Company {
    pub fn new(id: MatchId) -> Self {
        Self {
            id,
            seated: Vec::new(),
            gallery: Gallery::default(),
            away_since: [None; 2],
            shown: None,
            listed: None,
            skipped: 0,
            doubted_rev: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.seated.is_empty() && self.gallery.is_empty()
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
            None if socket.follow(self.id) => {
                self.gallery.remove(socket.id, None, Reply::default());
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
    pub fn gather(&mut self, game: &Match, people: &People) {
        for seat in Seat::BOTH {
            for socket in game.seats[seat.index()]
                .map(|player| people.sockets_of(player))
                .unwrap_or_default()
            {
                self.seat(&socket, seat, false);
            }
        }
    }

    pub fn add_spectator(
        &mut self,
        socket: Arc<Socket>,
        game: &Match,
        scene: &Scene,
        reply: Reply,
    ) {
        if socket.follow(self.id) {
            self.gallery
                .add(socket, States::new(game, scene).make(None, true), reply);
        }
    }

    pub fn drop_socket(&mut self, socket: &Socket, reply: Reply) {
        self.seated.retain(|seated| seated.socket.id != socket.id);
        self.gallery.remove(socket.id, Some(self.id), reply);
    }

    /// Lets the players' sockets go, as the match unloads.
    pub fn release(&mut self) {
        for seated in std::mem::replace(self, Self::new(self.id)).seated {
            seated.socket.unfollow(self.id);
        }
    }

    /// Whether anyone has come or gone.
    pub fn check_presence(&mut self, game: &Match, people: &People, now: u64) -> bool {
        let before = self.away_since;
        for (away_since, player) in self.away_since.iter_mut().zip(game.seats) {
            let is_away = player.is_some_and(|player| {
                house::level_of(player).is_none() && !people.is_present(player)
            });
            *away_since = is_away.then(|| away_since.unwrap_or(now));
        }
        before != self.away_since
    }

    /// Each state is encoded once. The seat to move gets its own first, the spectators last.
    pub fn show(&mut self, game: &Match, scene: &Scene, showing: Showing) {
        let mut states = States::new(game, scene);
        let first = game.turn().unwrap_or(Seat::First);
        for seat in [first, first.other()] {
            let mut made = [None, None];
            for seated in self.seated.iter_mut().filter(|seated| seated.seat == seat) {
                let is_new = std::mem::take(&mut seated.is_new);
                if is_new || showing != Showing::ToNewcomers {
                    let full = is_new || showing == Showing::Full;
                    seated.socket.deliver_at_once(
                        made[usize::from(full)]
                            .get_or_insert_with(|| states.make(Some(seat), full)),
                    );
                }
            }
        }
        if showing != Showing::ToNewcomers {
            self.gallery
                .send(|| states.make(None, showing == Showing::Full));
        }
        self.shown = Some(Shown {
            rev: game.rev,
            status: game.status(),
        });
    }
}

/// The states of one moment.
struct States<'a> {
    game: &'a Match,
    scene: &'a Scene<'a>,
    last: Option<Message>,
}

impl<'a> States<'a> {
    fn new(game: &'a Match, scene: &'a Scene<'a>) -> Self {
        Self {
            game,
            scene,
            last: None,
        }
    }

    fn make(&mut self, you: Option<Seat>, full: bool) -> Delivery {
        let state = match self.last.take() {
            Some(Message::State(other)) if !full && other.history.is_none() => {
                self.game.readdress(other, you)
            }
            _ => self.game.state(you, full, self.scene),
        };
        let mut delivery = Delivery::of(self.last.insert(Message::State(state)));
        delivery.following = Some(Following {
            id: self.game.header.id,
            rev: self.game.rev,
            finished: self.game.ending.is_some(),
        });
        delivery
    }
}
