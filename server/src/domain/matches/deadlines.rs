//! What time and absence do to a match, with nobody asking.

use boardhall_engine::Seat;
use boardhall_protocol::Status;

use super::ending::{Ender, Ending, Reason};
use super::{Event, Match, Offer, Pace};
use crate::base::limits::LAG_ALLOWANCE_MS;
use crate::base::settings::Deadlines;

/// The host's deadlines are for clocks up to this length, and stretch with a longer one.
const USUAL_CLOCK_MS: u64 = 20 * 60_000;

/// What a decision or a view needs from outside the match. Times are hall time.
#[derive(Clone, Copy)]
pub struct Situation {
    pub now: u64,
    pub deadlines: Deadlines,
    /// Since when each seat has had no socket.
    pub away_since: [Option<u64>; 2],
    /// For a seat that lost its sockets through the hall's fault, until it has one again.
    pub grace: [Option<Grace>; 2],
}

/// The time in which a player who was cut off may come back at no cost.
#[derive(Clone, Copy)]
pub struct Grace {
    pub from: u64,
    pub until: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Join,
    Setup,
    FirstMove,
    Idle,
    Claim,
    Resume,
    Flag,
}

impl Wait {
    /// None for the flag, which the clock shows.
    pub fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::Join => "join",
            Self::Setup => "setup",
            Self::FirstMove => "first_move",
            Self::Idle => "idle",
            Self::Claim => "claim",
            Self::Resume => "resume",
            Self::Flag => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deadline {
    pub wait: Wait,
    pub at: u64,
}

impl Match {
    fn stretched(&self, usual: u64) -> u64 {
        let clock = self.header.options.pace.starting_time();
        usual.saturating_mul(clock.max(USUAL_CLOCK_MS)) / USUAL_CLOCK_MS
    }

    /// When time alone will next change the match.
    pub fn deadline(&self, deadlines: &Deadlines) -> Option<Deadline> {
        let pace = self
            .header
            .options
            .pace_of(self.turn().unwrap_or(Seat::First));
        let patience = |wait, usual| match pace {
            Pace::Untimed => (Wait::Idle, deadlines.idle_timeout),
            Pace::PerMove(time) if pace.is_correspondence() => (wait, time),
            _ => (wait, self.stretched(usual)),
        };
        let at = |wait, at| Some(Deadline { wait, at });
        let (wait, length) = match (self.status(), self.running_clock(), &self.wait.hold) {
            (Status::Finished, ..) => return None,
            _ if self.cannot_go_on() => return at(Wait::Flag, 0),
            (.., Some(hold)) => return at(Wait::Resume, hold.end),
            (Status::Waiting, ..) => (Wait::Join, deadlines.join_timeout),
            (Status::Setup, ..) => patience(Wait::Setup, deadlines.setup_timeout),
            // A move may still be on its way.
            (_, Some(seat), _) => (Wait::Flag, self.clocks.allowance(seat) + LAG_ALLOWANCE_MS),
            (_, None, _) => patience(Wait::FirstMove, deadlines.first_move_timeout),
        };
        at(wait, self.wait.since + length)
    }

    /// From when the absent player's opponent may claim.
    pub(super) fn claimable_at(&self, situation: &Situation) -> Option<u64> {
        let left_at = situation.away_since[self.turn()?.index()]?;
        let patience = self.stretched(situation.deadlines.claim_after);
        let is_live = self.header.options.pace.is_live();
        is_live.then(|| (left_at + patience).max(self.wait.reaches(patience)))
    }

    /// The next event that is due. Applying it may make another due.
    pub fn due_event(&self, situation: &Situation) -> Option<Event> {
        let is_live = self.header.options.pace.is_live();
        let is_away = |seat: Seat| situation.away_since[seat.index()].is_some();
        if let Some(seat) = self.offered_by(Offer::Rematch) {
            // Otherwise a clock would start for someone who is not there.
            let offer = Offer::Rematch;
            return (is_live && is_away(seat)).then_some(Event::Withdrew { seat, offer });
        }
        if let Some(seat) = self.running_clock().filter(|_| is_live) {
            let grace = situation.grace[seat.index()].filter(|grace| situation.now < grace.until);
            let owed = grace.map(|grace| grace.from..grace.until);
            if owed != self.wait.hold {
                return Some(owed.map_or(Event::Resumed, Event::Held));
            }
        }
        let deadline = self.deadline(&situation.deadlines)?;
        (deadline.at <= situation.now).then(|| Event::Ended(self.ending_by_time(situation)))
    }

    /// Who has kept the other waiting before the clocks began. None if neither has come.
    fn only_absentee(&self, situation: &Situation) -> Option<Seat> {
        let Some(late) = self.turn() else {
            return Seat::BOTH
                .into_iter()
                .find(|seat| !self.lacks_army(seat.other()));
        };
        let has_set_up = self.header.options.variant.game().setup.is_some();
        let is_away = self.header.options.pace.is_live()
            && situation.away_since[late.other().index()].is_some();
        (has_set_up || self.log.plies() > 0 || !is_away).then_some(late)
    }

    fn ending_by_time(&self, situation: &Situation) -> Ending {
        if self.must_have_result() && !self.both_have_moved() && !self.cannot_go_on() {
            return match self.only_absentee(situation) {
                Some(absent) => self.loss_of(absent, Reason::Forfeit, Ender::Deadline),
                None => Ending::aborted(Ender::Deadline),
            };
        }
        let (Some(late), Some(game), false) = (self.turn(), &self.game, self.cannot_go_on()) else {
            return Ending::aborted(Ender::Deadline);
        };
        if self.header.options.pace == Pace::Untimed {
            return self.loss_of(late, Reason::Abandoned, Ender::Deadline);
        }
        let mut ending = self.loss_of(late, Reason::Timeout, Ender::Deadline);
        ending.winner.take_if(|winner| !game.can_win(*winner));
        ending
    }
}
