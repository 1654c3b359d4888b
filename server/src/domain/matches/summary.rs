//! A match without its events: enough to tell who may see or join it.

use boardhall_engine::Seat;

use super::Header;
use crate::base::ids::PlayerId;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Waiting,
    /// In set-up or in play.
    Running,
    Finished,
}

/// How a match has ended that was not aborted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    WonBy(Seat),
    Drawn,
}

pub struct Summary {
    pub header: Header,
    pub stage: Stage,
    pub finished_at: Option<u64>,
    pub verdict: Option<Verdict>,
    /// Whom the code has let into a closed hall or lobby.
    pub code_taker: Option<PlayerId>,
    pub seats: [Option<PlayerId>; 2],
    /// The hall time by which the match must be in memory.
    pub wake: Option<u64>,
}

impl Summary {
    pub fn seats(&self, player: PlayerId) -> bool {
        self.seats.contains(&Some(player))
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        let is_theirs = |seat: &Seat| self.seats[seat.index()] == Some(player);
        Seat::BOTH.into_iter().find(is_theirs)
    }

    pub fn is_waiting(&self) -> bool {
        self.stage == Stage::Waiting
    }

    pub fn opponent_of(&self, player: PlayerId) -> Option<PlayerId> {
        let mut players = self.seats.into_iter().flatten();
        players.find(|&other| other != player)
    }
}
