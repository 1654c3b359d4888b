//! How a match has ended.

use boardhall_engine::Seat;
use compact_str::CompactString;

use super::Verdict;

#[derive(Clone, PartialEq)]
pub struct Ending {
    pub winner: Option<Seat>,
    pub reason: Reason,
    /// None if the rules ended it. Format 1 names only a seat.
    pub by: Option<Ender>,
}

#[derive(Clone, PartialEq)]
pub enum Reason {
    Aborted,
    Resigned,
    Timeout,
    Abandoned,
    Agreement,
    /// The loser never came to a tournament's match.
    Forfeit,
    /// By the engine's name for it, such as `checkmate`.
    Rules(CompactString),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ender {
    /// Kept so that repeating the request is harmless.
    Seat(Seat),
    Deadline,
    /// The challenged player, who has no seat.
    Decliner,
    Moderator,
}

impl Ending {
    pub fn aborted(by: Ender) -> Self {
        Self {
            winner: None,
            reason: Reason::Aborted,
            by: Some(by),
        }
    }

    pub fn changes_ratings(&self) -> bool {
        !matches!(self.reason, Reason::Aborted | Reason::Forfeit)
    }

    pub fn is_aborted(&self) -> bool {
        self.reason == Reason::Aborted
    }

    pub fn verdict(&self) -> Option<Verdict> {
        (!self.is_aborted()).then(|| self.winner.map_or(Verdict::Drawn, Verdict::WonBy))
    }
}

/// The names are the same in the store and in the protocol.
impl Reason {
    pub fn name(&self) -> &str {
        match self {
            Self::Aborted => "aborted",
            Self::Resigned => "resigned",
            Self::Timeout => "timeout",
            Self::Abandoned => "abandoned",
            Self::Agreement => "agreement",
            Self::Forfeit => "forfeit",
            Self::Rules(name) => name,
        }
    }

    pub fn named(name: &str) -> Self {
        use Reason::*;
        let mut own = [Aborted, Resigned, Timeout, Abandoned, Agreement, Forfeit].into_iter();
        own.find(|reason| reason.name() == name)
            .unwrap_or_else(|| Rules(name.into()))
    }
}

impl Ender {
    pub fn name(self) -> &'static str {
        match self {
            Self::Seat(Seat::First) => "first",
            Self::Seat(Seat::Second) => "second",
            Self::Deadline => "deadline",
            Self::Decliner => "declined",
            Self::Moderator => "moderator",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let others = [Self::Deadline, Self::Decliner, Self::Moderator];
        let mut all = Seat::BOTH.map(Self::Seat).into_iter().chain(others);
        all.find(|ender| ender.name() == name)
    }
}
