//! What the search needs to know of a game.

use super::levels::Ladder;
use super::network::Learnable;
use crate::Rules;

/// The worth of a position to the side to move. A man or an advanced soldier is about 100.
pub(super) type Score = i32;

/// A win on the spot. One that takes longer is worth a point less for each ply.
pub(crate) const WIN: Score = 30_000;
/// Beyond any score.
pub(super) const UNBOUNDED: Score = WIN + 1;
/// Scores beyond this are forced wins.
pub(super) const PROVEN: Score = 29_000;
/// A repetition that would be ruled in our favour if it went on.
pub(super) const FAVOURABLE_RULING: Score = 10_000;
/// Every [`Position::code`] is below this.
pub(super) const MOVE_CODES: usize = 1 << 14;
/// No line is followed further, which bounds the stack.
pub(super) const DEEPEST_PLY: i32 = 96;
/// The nodes between two questions whether to stop: a fraction of a millisecond.
pub(super) const NODES_PER_POLL: u64 = 256;

/// The scores that matter: anything up to `alpha` is too bad, and from `beta` too good.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Asks only whether a score exceeds `alpha`.
    pub fn above(alpha: Score) -> Self {
        let beta = alpha + 1;
        Self { alpha, beta }
    }

    pub fn for_opponent(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    pub fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// A board that can be searched.
pub(crate) trait Position: Copy {
    type Move: Copy + Eq;

    fn hash(&self) -> u64;

    /// Visits the legal moves, or only those that may win material, each with its likely gain:
    /// 0 for a quiet move, and less for a capture that costs more than it brings.
    fn for_each_move(&self, only_gains: bool, visit: impl FnMut(Self::Move, Score));

    /// A number from 1 by which the search remembers a move. Moves may share one.
    fn code(legal: Self::Move) -> u16;

    fn after(&self, legal: Self::Move) -> Self;

    /// Whether the mover has to deal with something at once, so that no estimate holds.
    fn is_forced(&self) -> bool;

    /// Whether the game is drawn here, other than by repetition. Otherwise having no move loses.
    fn is_drawn(&self) -> bool;

    /// The plies since the last move that cannot be undone.
    fn reversible_plies(&self) -> usize;

    /// The handwritten evaluation.
    fn evaluate(&self) -> Score;

    /// What is left of a lead as a limit on moves comes near.
    fn faded(&self, score: Score) -> Score {
        score
    }

    /// Whether the other side would have to capture, were it to move.
    fn is_threatened(&self) -> bool {
        false
    }

    /// The score with perfect play, where a table has it. Looking it up counts as some `nodes`.
    fn solved(&self, _nodes: &mut u64) -> Option<Score> {
        None
    }

    /// How many ordinary nodes' worth of time it takes to list the moves, beyond the usual.
    fn extra_effort(&self) -> u64 {
        0
    }

    /// The position with the turn handed over, where having to move is no burden.
    fn after_pass(&self) -> Option<Self> {
        None
    }

    /// The worth of coming back to this position by the moves of `cycle`.
    fn repeated(&self, _cycle: impl Iterator<Item = Self::Move>) -> Score {
        0
    }
}

/// A position on the way to the present one, and the move played in it, where that is known.
pub(super) type Step<P> = (u64, Option<<P as Position>::Move>);

/// The score of a draw, or of a position that `line` has passed through. A line that repeats once
/// is judged as if it went on repeating.
#[inline(always)]
pub(super) fn ruled<P: Position>(line: &[Step<P>], position: &P) -> Option<Score> {
    if position.is_drawn() {
        return Some(0);
    }
    let (hash, length) = (position.hash(), line.len());
    let mut distances = (4..position.reversible_plies().min(length) + 1).step_by(2);
    let distance = distances.find(|distance| line[length - distance].0 == hash)?;
    Some(position.repeated(line[length - distance..].iter().filter_map(|step| step.1)))
}

/// A game whose positions can be searched.
pub(crate) trait Searchable: Rules {
    type Position: Learnable;

    const LADDER: Ladder;

    /// Enough for the deep search to beat level 4 about as that beats level 3.
    const LEVEL_6_NODES: u64 = 2_000;

    /// The game ends when a position stands for this many times.
    const REPETITIONS: usize = 3;

    fn root(&self) -> Self::Position;

    /// The earlier positions that can come again, oldest first.
    fn steps(&self) -> Vec<Step<Self::Position>>;

    /// A move of the search as a move of the game.
    fn entry(legal: <Self::Position as Position>::Move) -> Self::Move;

    /// Drops the history, and with it any ending by repetition or by a count of moves.
    fn go_on(&mut self);

    /// Whether a legal move is an oversight that the rules let pass.
    fn is_lapse(_legal: Self::Move) -> bool {
        false
    }
}
