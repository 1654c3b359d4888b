//! House bots for every game, at six levels.
//!
//! A bot is told only what any client is told, and keeps nothing from one move to the next.
//!
//! ```
//! use std::time::Instant;
//!
//! use boardhall_engine::bot::{Level, Seen, choose};
//! use boardhall_engine::{Game, Seat, Variant, Viewer};
//!
//! let (variant, viewer) = (Variant::find("morris", "classic")?, Viewer::Player(Seat::Second));
//! let mut game = Game::new(variant, None)?;
//! let start = game.position(viewer);
//! let played = game.play("d2")?;
//! let history = [Seen::new(played.text, played.effects.fight, game.position(viewer))];
//!
//! let level = Level::new(2)?;
//! let deadline = Instant::now() + level.thinking_time();
//! let choice = choose(variant, &start, &history, level, 7, &mut || Instant::now() >= deadline)?;
//! game.play(&choice.text)?;
//! # Ok::<(), boardhall_engine::Refusal>(())
//! ```

pub(crate) mod alphabeta;
pub(crate) mod junqi;

use std::time::Duration;

use crate::typed_text::tidy;
use crate::{Refusal, Variant};
#[doc(hidden)]
pub use alphabeta::practice;
#[doc(hidden)]
pub use junqi::learnt::training as junqi_training;

/// How well a house bot plays: from 1 to 5, or 6, which lies between 4 and 5 and sorts there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    half_steps: u8,
    number: u8,
    tracks_ranks: bool,
}

impl Level {
    /// The level with this number.
    pub fn new(number: u8) -> Result<Self, Refusal> {
        if !(1..=6).contains(&number) {
            let message = format!("there is no house bot of level {number}; choose from 1 to 6");
            return Err(Refusal::new("unknown_level", message).with("level", u64::from(number)));
        }
        Ok(Self {
            half_steps: if number == 6 { 9 } else { 2 * number },
            number,
            tracks_ranks: true,
        })
    }

    /// From 1 to 6.
    pub const fn number(self) -> u8 {
        self.number
    }

    /// How long to let it think, when the clock allows. Levels 1 and 2 need next to no time.
    pub const fn thinking_time(self) -> Duration {
        Duration::from_millis(match self.number {
            1 | 2 => 50,
            3 => 150,
            4 | 6 => 400,
            _ => 1000,
        })
    }

    /// The same Junqi search with no memory of moves and fights, to measure what that is worth.
    #[doc(hidden)]
    #[must_use]
    pub const fn without_tracking(mut self) -> Self {
        self.tracks_ranks = false;
        self
    }
}

/// A past move as a client saw it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seen {
    /// The move.
    pub text: String,
    /// Junqi: `moved`, `won`, `lost` or `both`, from the mover's side.
    pub fight: Option<String>,
    /// The position after it, in the client's view.
    pub position: String,
}

impl Seen {
    /// Takes the `move`, `outcome` and `position` of an entry in a match's history.
    pub fn new(text: impl Into<String>, fight: Option<&str>, position: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            fight: fight.map(str::to_owned),
            position: position.into(),
        }
    }
}

/// What a bot does on its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// An entry of the legal list.
    pub text: String,
    /// Whether to accept a draw instead, if one is on offer.
    pub accepts_draw: bool,
}

/// Chooses for the seat to move, given the first position and every move since as that seat saw
/// them.
///
/// The bot calls `stop` often, and soon after it returns `true` answers with the best move so far.
/// It also ends by itself, though at level 5 that can take minutes. Calls with the same arguments
/// that are stopped at the same point give the same choice.
///
/// A game that is over, or a history that cannot have happened, is refused.
pub fn choose(
    variant: Variant,
    start: &str,
    history: &[Seen],
    level: Level,
    seed: u64,
    stop: &mut dyn FnMut() -> bool,
) -> Result<Choice, Refusal> {
    (variant.game().bot)(Request {
        variant,
        start: &tidy(start),
        history,
        level,
        random: fastrand::Rng::with_seed(seed),
        stop,
    })
}

/// The arguments of [`choose`], for one game's bot.
pub(crate) struct Request<'a> {
    pub(crate) variant: Variant,
    pub(crate) start: &'a str,
    pub(crate) history: &'a [Seen],
    pub(crate) level: Level,
    pub(crate) random: fastrand::Rng,
    pub(crate) stop: &'a mut dyn FnMut() -> bool,
}
