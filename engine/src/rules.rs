//! The interface that every game implements.

use std::fmt::Debug;

use crate::{Hints, Refusal, Viewer};

/// A side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Moves first from the variant's normal start.
    First,
    /// The other side.
    Second,
}

impl Seat {
    /// Both seats, in the order of [`Seat::index`].
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opposite seat.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 or 1, for arrays with an entry per seat.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// An ending by the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Seat>,
    /// A stable identifier, such as `checkmate`.
    pub reason: &'static str,
}

impl Outcome {
    pub(crate) const fn win(winner: Seat, reason: &'static str) -> Self {
        Self {
            winner: Some(winner),
            reason,
        }
    }

    pub(crate) const fn draw(reason: &'static str) -> Self {
        Self {
            winner: None,
            reason,
        }
    }
}

/// How an entry of the legal list takes part in the order of turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// An ordinary move, which ends the turn.
    #[default]
    Move,
    /// Comes before the same player's move, as a huff does.
    Interlude,
    /// Undoes the opponent's last move and gives them the turn again, as `demand` does.
    Recall,
}

/// What a move did. Everyone may know all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects {
    /// Its part in the order of turns.
    pub action: Action,
    /// The points from which it removed an enemy piece.
    pub captured: Vec<String>,
    /// Junqi: `moved`, `won`, `lost` or `both`, from the mover's side.
    pub fight: Option<&'static str>,
    /// What is called out to the table, such as `check` or `coupled_mills`.
    pub announces: Vec<&'static str>,
}

/// A game in progress: a position, and as much of its past as the endings need.
///
/// The past is bounded, so a clone costs as much late in a game as early.
pub trait Rules: Clone + Debug + Send + Sync + 'static {
    /// A legal move of one position.
    type Move: Copy + Debug + Eq;

    /// Starts `variant` from its normal start, or from a position text with no history.
    fn new(variant: &str, position: Option<&str>) -> Result<Self, Refusal>;

    /// The seat that acts next.
    fn turn(&self) -> Seat;

    /// The ending that holds now. A game played on past a draw is judged afresh after each move.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether the seat has what it would take to win, should the other run out of time.
    fn can_win(&self, _seat: Seat) -> bool {
        true
    }

    /// Whether the position has so many ways to move that listing or reading them is slow.
    fn is_intricate(&self) -> bool {
        false
    }

    /// Visits each legal move once. Endings that depend on history or material are ignored.
    fn for_each_move(&self, visit: impl FnMut(Self::Move));

    /// Finds the one legal move that `text` spells, or says why there is none.
    fn read_move(&self, text: &str) -> Result<Self::Move, Refusal>;

    /// The canonical spelling of a legal move.
    fn write_move(&self, legal: Self::Move) -> String;

    /// A legal move in the game's other notations, by the name of each system.
    fn notation(&self, _legal: Self::Move) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Plays a move that is legal in this position.
    fn play(&mut self, legal: Self::Move) -> Effects;

    /// The position text as `viewer` may know it.
    fn position(&self, viewer: Viewer) -> String;

    /// Hints drawn from what `viewer` may know.
    fn hints(&self, viewer: Viewer) -> Hints;

    /// The number of move sequences of this length, with draws ignored.
    fn perft(&self, depth: u32) -> u64;
}
