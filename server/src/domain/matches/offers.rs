//! Offering, accepting, declining and withdrawing a draw, a takeback or a rematch.

use boardhall_engine::Seat;

use super::decide::{Decision, Entropy, REPEAT};
use super::ending::{Ender, Ending, Reason};
use super::{Event, Match, Offer};
use crate::base::errors::{self, Outcome};
use crate::base::ids::MatchId;
use crate::base::limits::CHANGES_PER_MATCH;

impl Match {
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

    pub(super) fn offer(
        &self,
        seat: Seat,
        offer: Offer,
        step: Option<u64>,
        entropy: Entropy,
    ) -> Decision {
        self.require_offerable(offer, step)?;
        // Even the longest match can have a rematch, but not offers of one without end.
        let most_changes = CHANGES_PER_MATCH * if offer == Offer::Rematch { 2 } else { 1 };
        match self.offered_by(offer) {
            _ if offer == Offer::Rematch && self.rematch.is_some() => REPEAT,
            Some(offerer) if offerer == seat => REPEAT,
            Some(_) => self.accept(seat, offer, step, entropy),
            None if self.declined.contains(&(seat, offer)) => Err(errors::offer_declined()),
            None if self.rev >= most_changes => Err(errors::too_many_changes()),
            None if offer == Offer::Takeback && self.plies_since_turn_of(seat) == 0 => {
                Err(errors::nothing_to_take_back())
            }
            None => Ok(vec![Event::Offered { seat, offer }]),
        }
    }

    pub(super) fn accept(
        &self,
        seat: Seat,
        offer: Offer,
        step: Option<u64>,
        entropy: Entropy,
    ) -> Decision {
        let stands = self.offered_by(offer) == Some(seat.other());
        let took_effect = match offer {
            Offer::Draw => {
                self.was_ended_by(seat, Reason::Agreement)
                    || (!self.both_have_moved() && self.was_ended_by(seat, Reason::Aborted))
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
            Offer::Draw if self.must_have_result() => Event::Ended(Ending {
                winner: None,
                reason: Reason::Agreement,
                by: Some(Ender::Seat(seat)),
            }),
            Offer::Draw => Event::Ended(Ending::aborted(Ender::Seat(seat))),
            Offer::Takeback => Event::TookBack {
                plies: self.plies_since_turn_of(seat.other()),
            },
            Offer::Rematch => {
                let bits = u128::from(entropy()) << 64 | u128::from(entropy());
                let id = uuid::Builder::from_random_bytes(bits.to_le_bytes());
                Event::Rematched(MatchId(id.into_uuid()))
            }
        }])
    }

    pub(super) fn decline(&self, seat: Seat, offer: Offer, step: Option<u64>) -> Decision {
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

    pub(super) fn withdraw(&self, seat: Seat, offer: Offer, step: Option<u64>) -> Decision {
        if self.offered_by(offer) != Some(seat) {
            return REPEAT;
        }
        self.require_step(step)?;
        Ok(vec![Event::Withdrew { seat, offer }])
    }

    /// How many plies lie after the start of the seat's last turn, which may hold a huff too.
    fn plies_since_turn_of(&self, seat: Seat) -> usize {
        let latest_first = || self.log.standing().map(|(_, logged)| logged.seat);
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
