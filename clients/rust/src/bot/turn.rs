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

    /// What is left on the bot's clock now. None in an untimed match.
    pub fn time_left(&self) -> Option<Duration> {
        let clock = self.state.clock.as_ref()?;
        let left = match self.seat() {
            Seat::First => Duration::from_millis(clock.first),
            Seat::Second => Duration::from_millis(clock.second),
        };
        let is_running = clock.running == self.state.you;
        Some(if is_running {
            left.saturating_sub(self.received.elapsed())
        } else {
            left
        })
    }

    /// A share of the clock that can be spent on every move without losing on time. None in an
    /// untimed match.
    pub fn time_budget(&self) -> Option<Duration> {
        let left = self.time_left()?;
        let control = self.state.options.as_ref()?.clock.as_ref()?;
        let increment = Duration::from_millis(control.increment_ms.unwrap_or(0));
        Some(match control.per_move_ms {
            Some(_) => left / 3,
            None => (left / 40 + increment / 2).min(left / 4),
        })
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
