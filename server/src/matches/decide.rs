//! What a request does to a match: events to store, none if it is a repeat, or a refusal.

use boardhall_engine::Seat;
use boardhall_protocol::{ErrorCode, Status};
use serde::{Deserialize, Serialize};

use super::event::{Army, Ending, Event, Offer};
use super::{Match, Pace};
use crate::settings::{CHANGES_PER_MATCH, Deadlines, LAG_ALLOWANCE_MS};
use crate::{Outcome, PlayerId, errors, referee, wire};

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
    /// By a moderator, at any stage.
    CallOff,
}

/// All that a decision needs from outside the match.
pub struct Context<'a> {
    pub now: u64,
    pub limits: &'a Deadlines,
    /// Since when each seat has had no socket.
    pub away_since: [Option<u64>; 2],
    pub entropy: &'a mut dyn FnMut() -> u64,
}

type Decision = Outcome<Vec<Event>>;

const REPEAT: Decision = Ok(Vec::new());

fn end(ending: Ending) -> Decision {
    Ok(vec![Event::Ended(ending)])
}

impl Match {
    pub fn decide(&self, player: PlayerId, command: &Command, context: &mut Context) -> Decision {
        let seat = || self.seat_of(player).ok_or_else(errors::no_seat);
        match *command {
            Command::Join { has_code } => self.join(player, has_code),
            Command::DeclineChallenge => self.decline_challenge(player),
            Command::SetUp { ref layout } => self.set_up(seat()?, layout, context),
            Command::Move {
                ref text,
                step,
                lag,
            } => self.make_move(seat()?, text, step, lag, context.now),
            Command::Resign => self.give_up(seat()?, true),
            Command::Abort => self.give_up(seat()?, false),
            Command::Claim => self.claim(seat()?, context),
            Command::Offer(offer, step) => self.offer(seat()?, offer, step, context),
            Command::Accept(offer, step) => self.accept(seat()?, offer, step, context),
            Command::Decline(offer, step) => self.decline(seat()?, offer, step),
            Command::CallOff => match &self.ending {
                None => end(Ending::aborted(None)),
                Some(ending) if ending.is_aborted() => REPEAT,
                Some(_) => Err(errors::match_over()),
            },
        }
    }

    /// The ending that time alone has brought.
    pub fn expiry(&self, now: u64, limits: &Deadlines) -> Option<Event> {
        self.deadline(limits)
            .filter(|deadline| deadline.at <= now)?;
        let reason = if self.header.options.pace == Pace::Untimed {
            "abandoned"
        } else {
            "timeout"
        };
        Some(Event::Ended(match self.turn() {
            Some(late) if !self.cannot_go_on() => self.loss_of(late, reason, None),
            _ => Ending::aborted(None),
        }))
    }

    /// The hall time from which the absent player's opponent may claim.
    pub(super) fn claimable_at(
        &self,
        away_since: [Option<u64>; 2],
        limits: &Deadlines,
    ) -> Option<u64> {
        let left_at = away_since[self.turn()?.index()]?;
        self.header
            .options
            .pace
            .is_live()
            .then(|| left_at.max(self.since) + limits.claim_after)
    }

    fn loss_of(&self, loser: Seat, reason: &str, by: Option<Seat>) -> Ending {
        match self.both_have_moved() {
            true => Ending::new(Some(loser.other()), reason, by),
            false => Ending::aborted(by),
        }
    }

    fn was_ended_by(&self, seat: Seat, reasons: &[&str]) -> bool {
        self.ending.as_ref().is_some_and(|ending| {
            ending.by == Some(seat) && reasons.contains(&ending.reason.as_str())
        })
    }

    fn require_play(&self) -> Outcome<Seat> {
        self.turn().ok_or_else(|| {
            if self.ending.is_some() {
                errors::match_over()
            } else {
                errors::not_started()
            }
        })
    }

    fn require_step(&self, step: Option<u64>) -> Outcome {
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
        if !has_code && options.lobby.is_none() && options.opponent.is_none() {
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
            (true, None) => end(Ending::aborted(None)),
            (true, Some(_)) => REPEAT,
            (false, _) => Err(errors::no_offer()),
        }
    }

    fn set_up(&self, seat: Seat, typed: &str, context: &mut Context) -> Decision {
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
            true => setup.random(context.entropy),
            false => setup
                .check(typed)
                .map_err(|cause| wire::refusal(ErrorCode::BadSetup, cause))?,
        };
        let salt = format!("{:016x}{:016x}", (context.entropy)(), (context.entropy)());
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
            Some(_) => now
                .saturating_sub(self.since)
                .saturating_sub(lag.min(LAG_ALLOWANCE_MS)),
            None => 0,
        };
        if spent > self.clocks.left(seat) {
            return Err(errors::time_up());
        }
        let played = game
            .play(typed)
            .map_err(|cause| wire::refusal(ErrorCode::IllegalMove, cause))?;
        let ending = game
            .outcome()
            .map(|outcome| Event::Ended(Ending::new(outcome.winner, outcome.reason, None)));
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
        let Ok(index) = self
            .log
            .binary_search_by_key(&step, |logged| logged.step.into())
        else {
            return false;
        };
        let (earlier, played) = (&self.log[..index], &self.log[index]);
        // Another spelling means something only in the position where it was sent.
        let canonical = || {
            let mut game = self.opening()?;
            for logged in earlier
                .iter()
                .filter(|logged| logged.taken_back_at > played.step)
            {
                game.play_on(&logged.text).ok()?;
            }
            game.canonical(typed).ok()
        };
        played.seat == seat
            && (played.text == typed || canonical().is_some_and(|text| text == played.text))
    }

    fn give_up(&self, seat: Seat, may_lose: bool) -> Decision {
        match &self.ending {
            Some(_) if self.was_ended_by(seat, &["aborted"]) => REPEAT,
            Some(_) if may_lose && self.was_ended_by(seat, &["resigned"]) => REPEAT,
            Some(_) => Err(errors::match_over()),
            None if self.both_have_moved() && !may_lose => Err(errors::both_have_moved()),
            None => end(self.loss_of(seat, "resigned", Some(seat))),
        }
    }

    fn claim(&self, seat: Seat, context: &Context) -> Decision {
        if self.was_ended_by(seat, &["abandoned", "aborted"]) {
            return REPEAT;
        }
        let turn = self.require_play()?;
        if !self.header.options.pace.is_live() {
            return Err(errors::no_live_clock());
        }
        match self
            .claimable_at(context.away_since, context.limits)
            .filter(|_| turn != seat)
        {
            None => Err(errors::opponent_not_away()),
            Some(at) if at > context.now => Err(errors::claim_too_early(at - context.now)),
            Some(_) => end(self.loss_of(turn, "abandoned", Some(seat))),
        }
    }

    fn require_offerable(&self, offer: Offer, step: Option<u64>) -> Outcome {
        let options = &self.header.options;
        match offer {
            Offer::Takeback if options.rated || options.variant.game().hidden_pieces => {
                return Err(errors::no_takebacks());
            }
            Offer::Rematch if self.ending.is_none() => return Err(errors::not_over()),
            Offer::Rematch if self.seats.contains(&None) => return Err(errors::no_opponent()),
            Offer::Rematch => {}
            Offer::Draw | Offer::Takeback => drop(self.require_play()?),
        }
        self.require_step(step)
    }

    fn offer(
        &self,
        seat: Seat,
        offer: Offer,
        step: Option<u64>,
        context: &mut Context,
    ) -> Decision {
        self.require_offerable(offer, step)?;
        match self.offered_by(offer) {
            _ if offer == Offer::Rematch && self.rematch.is_some() => REPEAT,
            Some(offerer) if offerer == seat => REPEAT,
            Some(_) => self.accept(seat, offer, step, context),
            None if self.declined.contains(&(seat, offer)) => Err(errors::offer_declined()),
            None if offer != Offer::Rematch && self.rev >= CHANGES_PER_MATCH => {
                Err(errors::too_many_changes())
            }
            None if offer == Offer::Takeback && self.plies_since_turn_of(seat) == 0 => {
                Err(errors::nothing_to_take_back())
            }
            None => Ok(vec![Event::Offered { seat, offer }]),
        }
    }

    fn accept(
        &self,
        seat: Seat,
        offer: Offer,
        step: Option<u64>,
        context: &mut Context,
    ) -> Decision {
        let stands = self.offered_by(offer) == Some(seat.other());
        let took_effect = match offer {
            Offer::Draw => {
                self.was_ended_by(seat, &["agreement"])
                    || (!self.both_have_moved() && self.was_ended_by(seat, &["aborted"]))
            }
            Offer::Takeback => {
                let just_now = self.step.checked_sub(1).filter(|_| !stands);
                step.or(just_now)
                    .is_some_and(|step| self.takebacks.contains(&(step, seat)))
            }
            Offer::Rematch => self.rematch.is_some(),
        };
        if took_effect {
            return REPEAT;
        }
        self.require_offerable(offer, step)?;
        if !stands {
            return Err(errors::no_offer());
        }
        Ok(vec![match offer {
            Offer::Draw if self.both_have_moved() => {
                Event::Ended(Ending::new(None, "agreement", Some(seat)))
            }
            Offer::Draw => Event::Ended(Ending::aborted(Some(seat))),
            Offer::Takeback => Event::TookBack {
                plies: self.plies_since_turn_of(seat.other()),
            },
            Offer::Rematch => {
                let bits = u128::from((context.entropy)()) << 64 | u128::from((context.entropy)());
                Event::Rematched(uuid::Builder::from_random_bytes(bits.to_le_bytes()).into_uuid())
            }
        }])
    }

    fn decline(&self, seat: Seat, offer: Offer, step: Option<u64>) -> Decision {
        self.require_offerable(offer, step)?;
        let offerer = seat.other();
        match self.offered_by(offer) == Some(offerer) {
            true => Ok(vec![Event::Declined {
                seat: offerer,
                offer,
            }]),
            false if self.declined.contains(&(offerer, offer)) => REPEAT,
            false => Err(errors::no_offer()),
        }
    }

    /// How many plies lie after the start of the seat's last turn, which may hold a huff too.
    fn plies_since_turn_of(&self, seat: Seat) -> usize {
        let latest_first = || self.standing_moves().rev().map(|logged| logged.seat);
        let replies = latest_first().take_while(|&mover| mover != seat).count();
        match latest_first()
            .skip(replies)
            .take_while(|&mover| mover == seat)
            .count()
        {
            0 => 0,
            own => replies + own,
        }
    }
}
