//! What a request does to a match: events to store, none if it is a repeat, or a refusal.

use boardhall_engine::Seat;
use boardhall_protocol::{ErrorCode, Status};
use serde::{Deserialize, Serialize};

use super::ending::{Ender, Ending, Reason};
use super::event::{Army, Event, Offer};
use super::options::DAY_MS;
use super::{Match, Pace, Situation};
use crate::base::errors::{self, Outcome};
use crate::base::ids::PlayerId;
use crate::base::limits::CHANGES_PER_MATCH;
use crate::domain::{referee, wire};

const USUAL_GIFT_MS: u64 = 15_000;
const LEAST_GIFT_MS: u64 = 1000;

#[derive(Clone, Serialize, Deserialize)]
pub enum Command {
    Join {
        has_code: bool,
    },
    DeclineChallenge,
    SetUp {
        layout: String,
    },
    /// `lag` is the round trip that the server measured to the mover.
    Move {
        text: String,
        step: Option<u64>,
        lag: u64,
    },
    Resign,
    Abort,
    Claim,
    Offer(Offer, Option<u64>),
    Accept(Offer, Option<u64>),
    Decline(Offer, Option<u64>),
    Withdraw(Offer, Option<u64>),
    /// To the opponent, in milliseconds.
    GiveTime {
        ms: Option<u64>,
    },
    /// By a moderator, at any stage.
    CallOff,
    /// The same, but only while nobody has joined.
    ClearTable,
}

impl Command {
    fn is_only_for_friendly_matches(&self) -> bool {
        match *self {
            Self::Offer(offer, _) | Self::Accept(offer, _) => offer != Offer::Draw,
            _ => matches!(self, Self::Abort | Self::GiveTime { .. }),
        }
    }
}

pub(super) type Decision = Outcome<Vec<Event>>;
pub(super) type Entropy<'a> = &'a mut dyn FnMut() -> u64;

pub(super) const REPEAT: Decision = Ok(Vec::new());

fn end(ending: Ending) -> Decision {
    Ok(vec![Event::Ended(ending)])
}

impl Match {
    pub fn decide(
        &self,
        player: PlayerId,
        command: &Command,
        situation: &Situation,
        entropy: Entropy,
    ) -> Decision {
        let seat = || self.seat_of(player).ok_or_else(errors::no_seat);
        if self.header.options.fixture.is_some() && command.is_only_for_friendly_matches() {
            return seat().and(Err(errors::not_in_tournament()));
        }
        match *command {
            Command::Join { has_code } => self.join(player, has_code),
            Command::DeclineChallenge => self.decline_challenge(player),
            Command::SetUp { ref layout } => self.set_up(seat()?, layout, entropy),
            Command::Move {
                ref text,
                step,
                lag,
            } => self.make_move(seat()?, text, step, lag, situation.now),
            Command::Resign => self.give_up(seat()?, true),
            Command::Abort => self.give_up(seat()?, false),
            Command::Claim => self.claim(seat()?, situation),
            Command::Offer(offer, step) => self.offer(seat()?, offer, step, entropy),
            Command::Accept(offer, step) => self.accept(seat()?, offer, step, entropy),
            Command::Decline(offer, step) => self.decline(seat()?, offer, step),
            Command::Withdraw(offer, step) => self.withdraw(seat()?, offer, step),
            Command::GiveTime { ms } => self.give_time(seat()?, ms.unwrap_or(USUAL_GIFT_MS)),
            Command::ClearTable if self.status() != Status::Waiting => REPEAT,
            Command::CallOff | Command::ClearTable => match &self.ending {
                None => end(Ending::aborted(Ender::Moderator)),
                Some(ending) if ending.is_aborted() => REPEAT,
                Some(_) => Err(errors::match_over()),
            },
        }
    }

    pub fn is_slow_to_decide(&self, player: PlayerId, command: &Command) -> bool {
        match *command {
            Command::Move { .. } if self.seat_of(player).is_none() => false,
            Command::Move {
                step: Some(step), ..
            } if step != self.step => self.was_ever_intricate,
            Command::Move { .. } => self.is_intricate && self.seat_of(player) == self.turn(),
            _ => false,
        }
    }

    /// Until both have moved, a match outside a tournament can end with no result.
    pub(super) fn must_have_result(&self) -> bool {
        self.both_have_moved() || self.header.options.fixture.is_some()
    }

    pub(super) fn loss_of(&self, loser: Seat, reason: Reason, by: Ender) -> Ending {
        let has_come = self.both_have_moved() || reason == Reason::Resigned;
        match self.must_have_result() {
            true => Ending {
                winner: Some(loser.other()),
                reason: if has_come { reason } else { Reason::Forfeit },
                by: Some(by),
            },
            false => Ending::aborted(by),
        }
    }

    pub(super) fn was_ended_by(&self, seat: Seat, reason: Reason) -> bool {
        let ending = self.ending.as_ref();
        ending.is_some_and(|ending| ending.by == Some(Ender::Seat(seat)) && ending.reason == reason)
    }

    pub(super) fn require_play(&self) -> Outcome<Seat> {
        self.turn().ok_or_else(|| {
            if self.ending.is_some() {
                errors::match_over()
            } else {
                errors::not_started()
            }
        })
    }

    pub(super) fn require_step(&self, step: Option<u64>) -> Outcome {
        match step {
            Some(step) if step != self.step => Err(errors::stale(self.step)),
            _ => Ok(()),
        }
    }

    fn join(&self, player: PlayerId, has_code: bool) -> Decision {
        let options = &self.header.options;
        let free = Seat::BOTH
            .into_iter()
            .find(|seat| self.seats[seat.index()].is_none());
        if self.seat_of(player).is_some() {
            return if free.is_some() {
                Err(errors::own_match())
            } else {
                REPEAT
            };
        }
        if !has_code && !options.is_listed() && options.opponent.is_none() {
            return Err(errors::code_needed());
        }
        let seat = free.ok_or_else(errors::match_full)?;
        if options.opponent.is_some_and(|invited| invited != player) {
            return Err(errors::seat_reserved());
        }
        match self.ending {
            Some(_) => Err(errors::match_over()),
            None => Ok(vec![Event::Joined { seat, player }]),
        }
    }

    fn decline_challenge(&self, player: PlayerId) -> Decision {
        if self.header.options.opponent != Some(player) {
            return Err(errors::not_challenged());
        }
        match (self.seats.contains(&None), &self.ending) {
            (true, None) => end(Ending::aborted(Ender::Decliner)),
            (true, Some(_)) => REPEAT,
            (false, _) => Err(errors::no_offer()),
        }
    }

    fn set_up(&self, seat: Seat, typed: &str, entropy: Entropy) -> Decision {
        let setup = self
            .header
            .options
            .variant
            .game()
            .setup
            .ok_or_else(errors::no_setup)?;
        let drawn = referee::asks_for_random(typed);
        if let Some(army) = &self.armies[seat.index()] {
            let same = if drawn {
                army.drawn
            } else {
                setup.check(typed).is_ok_and(|layout| layout == army.layout)
            };
            return if same {
                REPEAT
            } else {
                Err(errors::layout_final())
            };
        }
        if self.status() != Status::Setup {
            return Err(errors::no_setup());
        }
        let layout = match drawn {
            true => setup.random(entropy),
            false => setup
                .check(typed)
                .map_err(|cause| wire::refusal(ErrorCode::BadSetup, cause))?,
        };
        let salt = format!("{:016x}{:016x}", entropy(), entropy());
        Ok(vec![Event::SetUp {
            seat,
            army: Box::new(Army {
                layout,
                salt,
                drawn,
            }),
        }])
    }

    fn make_move(
        &self,
        seat: Seat,
        typed: &str,
        step: Option<u64>,
        lag: u64,
        now: u64,
    ) -> Decision {
        if let Some(step) = step.filter(|&step| step != self.step) {
            return if self.was_played(seat, typed, step) {
                REPEAT
            } else {
                Err(errors::stale(self.step))
            };
        }
        let turn = self.require_play()?;
        let mut game = self
            .game
            .as_ref()
            .filter(|_| turn == seat)
            .ok_or_else(errors::not_your_turn)?
            .clone();
        let spent = match self.running_clock() {
            Some(_) => self.clocks.cost(seat, self.wait.elapsed(now), lag),
            None => 0,
        };
        if spent > self.clocks.allowance(seat) {
            return Err(errors::time_up());
        }
        let played = game
            .play(typed)
            .map_err(|cause| wire::refusal(ErrorCode::IllegalMove, cause))?;
        let ending = game.outcome().map(|outcome| {
            Event::Ended(Ending {
                winner: outcome.winner,
                reason: Reason::Rules(outcome.reason.into()),
                by: None,
            })
        });
        Ok([Event::Moved {
            spent,
            text: played.text.into(),
        }]
        .into_iter()
        .chain(ending)
        .collect())
    }

    /// Whether `typed` spells the move that this seat played at `step`.
    fn was_played(&self, seat: Seat, typed: &str, step: u64) -> bool {
        let Some(played) = self.log.played_at(step) else {
            return false;
        };
        // Another spelling means something only in the position where it was sent.
        let canonical = || {
            let game = self.log.game_after(played.after, || self.opening())?;
            game.canonical(typed).ok()
        };
        played.seat == seat
            && (played.text == typed || canonical().is_some_and(|text| text == played.text))
    }

    fn give_up(&self, seat: Seat, may_lose: bool) -> Decision {
        match &self.ending {
            Some(_) if self.was_ended_by(seat, Reason::Aborted) => REPEAT,
            Some(_) if may_lose && self.was_ended_by(seat, Reason::Resigned) => REPEAT,
            Some(_) => Err(errors::match_over()),
            None if self.both_have_moved() && !may_lose => Err(errors::both_have_moved()),
            None => end(self.loss_of(seat, Reason::Resigned, Ender::Seat(seat))),
        }
    }

    fn give_time(&self, giver: Seat, time: u64) -> Decision {
        self.require_play()?;
        if self.header.options.pace == Pace::Untimed {
            return Err(errors::no_clock());
        }
        if !(LEAST_GIFT_MS..=DAY_MS).contains(&time) {
            let range = format!("must be from {LEAST_GIFT_MS} to {DAY_MS}");
            return Err(errors::bad_field("ms", &range));
        }
        if self.rev >= CHANGES_PER_MATCH {
            return Err(errors::too_many_changes());
        }
        Ok(vec![Event::GaveTime {
            to: giver.other(),
            time,
        }])
    }

    fn claim(&self, seat: Seat, situation: &Situation) -> Decision {
        let claimed = [Reason::Abandoned, Reason::Aborted, Reason::Forfeit];
        if claimed
            .into_iter()
            .any(|reason| self.was_ended_by(seat, reason))
        {
            return REPEAT;
        }
        let turn = self.require_play()?;
        if !self.header.options.pace.is_live() {
            return Err(errors::no_live_clock());
        }
        match self.claimable_at(situation).filter(|_| turn != seat) {
            None => Err(errors::opponent_not_away()),
            Some(at) if at > situation.now => Err(errors::claim_too_early(at - situation.now)),
            Some(_) => end(self.loss_of(turn, Reason::Abandoned, Ender::Seat(seat))),
        }
    }
}
