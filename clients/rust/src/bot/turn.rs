//! What a bot's function is given, and what it gives back.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use boardhall_engine::{Game, Rules, Variant};
use boardhall_protocol::{Ply, Seat, State};

use crate::{Board, Failure};

/// A match in which the bot has to act.
pub struct Turn {
    pub(super) state: Arc<State>,
    pub(super) received: Instant,
    pub(super) over: Arc<AtomicBool>,
}

impl Turn {
    /// The whole state, with `options`, `start` and `history`.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// All that the bot may play. Empty only when it is asked for a layout.
    pub fn legal(&self) -> &[String] {
        &self.state.legal
    }

    /// The bot's side.
    pub fn seat(&self) -> Seat {
        self.state.you.unwrap_or_default()
    }

    /// Every move so far, each with the position after it.
    pub fn history(&self) -> &[Ply] {
        self.state.history.as_deref().unwrap_or_default()
    }

    /// The points and pieces.
    pub fn board(&self) -> Result<Board, Failure> {
        let unreadable = || format!("this release cannot read a board of {}", self.state.game);
        Ok(Board::of(&self.state).ok_or_else(unreadable)?)
    }

    /// The game so far, to clone and play on with moves as text. It knows of repetitions and
    /// pending huffs. A game with hidden pieces is refused: guess the ranks, and give that
    /// position to [`Game::new`].
    pub fn game(&self) -> Result<Game, Failure> {
        let mut game = Game::new(self.open_variant()?, self.state.start.as_deref())?;
        for ply in self.history() {
            game.play_on(&ply.text)?;
        }
        Ok(game)
    }

    /// Like [`Turn::game`], with one game's own types, which search much faster.
    pub fn rules<R: Rules>(&self) -> Result<R, Failure> {
        let mut game = R::new(self.open_variant()?.name(), self.state.start.as_deref())?;
        for ply in self.history() {
            game.play(game.read_move(&ply.text)?);
        }
        Ok(game)
    }

    fn open_variant(&self) -> Result<Variant, Failure> {
        let variant = Variant::find(&self.state.game, &self.state.variant)?;
        if variant.game().hidden_pieces {
            return Err(format!(
                "{} has hidden pieces, so it cannot be replayed",
                self.state.game
            )
            .into());
        }
        Ok(variant)
    }

    /// The time until the bot's flag falls, by its clock or the limit for a move. None in an
    /// untimed match.
    pub fn time_left(&self) -> Option<Duration> {
        let clock = self.state.clock.as_ref()?;
        Some(self.left_of(match self.seat() {
            Seat::First => clock.first,
            Seat::Second => clock.second,
        }))
    }

    /// A share of the clock that can be spent on every move without losing on time. None in an
    /// untimed match.
    pub fn time_budget(&self) -> Option<Duration> {
        let (left, options) = (self.time_left()?, self.state.options.as_ref()?);
        let own = options
            .clocks
            .as_ref()
            .map(|clocks| clocks.get(self.seat()));
        let control = own.or(options.clock.as_ref())?;
        if control.per_move_ms.is_some() {
            return Some(left / 3);
        }
        let game_clock = self.state.game_clock.as_ref();
        let whole = game_clock.map_or(left, |clock| self.left_of(*clock.get(self.seat())));
        let increment = Duration::from_millis(control.increment_ms.unwrap_or(0));
        Some((whole / 40 + increment / 2).min(left / 4))
    }

    /// What remains now of a time that the state gave the bot.
    fn left_of(&self, millis: u64) -> Duration {
        let is_running =
            (self.state.clock.as_ref()).is_some_and(|clock| clock.running == self.state.you);
        let spent = if is_running {
            self.received.elapsed()
        } else {
            Duration::ZERO
        };
        Duration::from_millis(millis).saturating_sub(spent)
    }

    /// Whether the answer is no longer wanted, as after a takeback or the end of the match.
    /// A long search should ask now and then.
    pub fn is_over(&self) -> bool {
        self.over.load(Relaxed)
    }
}

/// What a bot does on its turn. A move's text converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Decision {
    /// None resigns.
    pub(super) text: Option<String>,
    pub(super) accepts_draw: bool,
}

impl Decision {
    /// Plays this move.
    pub fn play(text: impl Into<String>) -> Self {
        Self {
            text: Some(text.into()),
            accepts_draw: false,
        }
    }

    /// Gives the match up.
    pub fn resign() -> Self {
        Self {
            text: None,
            accepts_draw: false,
        }
    }

    /// Whether to accept a draw that is on offer now, or is offered before the bot's next turn.
    pub fn accepting_draw(mut self, accepts: bool) -> Self {
        self.accepts_draw = accepts;
        self
    }
}

impl From<String> for Decision {
    fn from(text: String) -> Self {
        Self::play(text)
    }
}

impl From<&str> for Decision {
    fn from(text: &str) -> Self {
        Self::play(text)
    }
}
