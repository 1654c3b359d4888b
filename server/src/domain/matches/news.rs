//! What a player who is not looking should be told of a match.

use boardhall_engine::{Action, Seat};

use super::ending::Ender;
use super::{Event, Match, Offer};
use crate::domain::pushes::News;
use crate::domain::wire;

/// Time is low once a player has only this part of what they began with.
const LOW_TIME_DIVISOR: u64 = 5;

impl Match {
    /// For events that are yet to be applied. Nobody is told of their own doing.
    pub fn news_for(&self, seat: Seat, events: &[Event]) -> Option<News> {
        match events {
            [Event::Moved { .. }, ..] if self.turn() == Some(seat) => None,
            [.., Event::Ended(ending)] => (ending.by != Some(Ender::Seat(seat)))
                .then(|| News::Result(wire::result(ending.winner, ending.reason.name()))),
            [Event::Moved { text, .. }] => self.passes_the_turn(text).then_some(News::Turn),
            [Event::Joined { .. }] => Some(News::InviteTaken),
            [Event::SetUp { .. }] => {
                (seat == Seat::First && !self.lacks_army(seat)).then_some(News::Turn)
            }
            [Event::TookBack { .. }] => {
                (self.offered_by(Offer::Takeback) == Some(seat)).then_some(News::Turn)
            }
            _ => None,
        }
    }

    /// Where finding out would be slow, a push too many is the lesser harm.
    fn passes_the_turn(&self, text: &str) -> bool {
        let game = self.game.as_ref().filter(|_| !self.is_intricate);
        let played = game.and_then(|game| game.clone().play_on(text).ok());
        played.is_none_or(|played| played.effects.action != Action::Interlude)
    }

    /// The hall time at which the mover's time gets low, unless it was low when their turn began.
    pub fn time_is_low_at(&self) -> Option<u64> {
        let seat = self.running_clock().filter(|_| self.wait.hold.is_none())?;
        let low = self.clocks.first_allowance(seat) / LOW_TIME_DIVISOR;
        let plenty = self.clocks.allowance(seat).saturating_sub(low);
        (plenty > 0).then(|| self.wait.since + plenty)
    }
}
