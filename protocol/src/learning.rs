//! The engine's view of a position, its review of a game, and puzzles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{PerSeat, Ply, Seat, is_false};

/// The body of `POST /api/analyse`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AnalysisQuery {
    /// The game's name.
    pub game: String,
    /// `classic` by default.
    pub variant: Option<String>,
    /// The normal start by default.
    pub position: Option<String>,
    /// Played from that position, also past a draw that nobody claimed.
    pub moves: Option<Vec<String>>,
    /// The longest that the engine may think: 200 by default. More than 5,000 counts as that.
    pub think_ms: Option<u64>,
    /// How many lines are wanted: 1 by default. More than 5 counts as that.
    pub lines: Option<u64>,
}

/// What the engine makes of a position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// How many plies ahead it has looked.
    pub depth: u32,
    /// The side to move.
    pub turn: Seat,
    /// The best first, each with another first move. Empty if nobody can move.
    pub lines: Vec<AnalysisLine>,
}

/// A move, and the best play after it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AnalysisLine {
    /// Both sides' moves.
    pub moves: Vec<String>,
    /// In hundredths of a man, for the side to move. A horse in xiangqi is about 400.
    pub score: i32,
    /// The plies to a forced result. Negative for a loss.
    pub wins_in: Option<i32>,
    /// The share of the points, from 0 to 1, that the side to move can expect.
    pub chance: f64,
    /// The same moves, with their positions and notation.
    pub history: Vec<Ply>,
}

/// How far a review has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReviewStatus {
    /// It waits for its turn.
    #[default]
    Queued,
    /// The engine is at work on it.
    Running,
    /// It has its `accuracy` and `moves`.
    Done,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The engine's review of a game.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    /// How far it has come.
    pub status: ReviewStatus,
    /// From 0 to 1.
    pub progress: f64,
    /// Once done: from 0 to 100.
    pub accuracy: Option<PerSeat<f64>>,
    /// Once done: one for each entry of the game's history.
    pub moves: Option<Vec<ReviewedMove>>,
}

/// How much a move threw away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MoveVerdict {
    /// A little of the chance of winning.
    Inaccuracy,
    /// Much of it.
    Mistake,
    /// Very much of it.
    Blunder,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// One move of a review. All figures are the mover's.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Of the position before the move, as an analysis has it.
    pub score: i32,
    /// Before the move: the plies to a forced result. Negative for a loss.
    pub wins_in: Option<i32>,
    /// The engine's move in its place, which may be the same.
    pub best: String,
    /// Null for a sound move.
    #[serialize_always]
    pub verdict: Option<MoveVerdict>,
    /// The share of the points, from 0 to 1, that could be expected before the move.
    pub chance: f64,
    /// The same after it.
    pub chance_after: f64,
    /// With a verdict: the better line, which begins with `best`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Ply>,
}

/// A position with one clearly winning line.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Puzzle {
    /// Its id.
    pub puzzle: String,
    /// The game's name.
    pub game: String,
    /// The variant's name.
    pub variant: String,
    /// Where it starts.
    pub position: String,
    /// The solver's seat, which is to move.
    pub turn: Seat,
    /// How hard it is.
    pub rating: i32,
    /// With a token: the asker's rating at this variant's puzzles.
    pub solver_rating: Option<i32>,
    /// With a token: how the asker's first try ended, if they have made one.
    pub result: Option<PuzzleVerdict>,
}

/// The body of `POST /api/puzzles/{puzzle}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PuzzleTry {
    /// The line so far, with both sides' moves. It ends with the solver's.
    #[serde(default)]
    pub moves: Vec<String>,
    /// Asks for the solution, which counts as a miss.
    #[serde(default, skip_serializing_if = "is_false")]
    pub give_up: bool,
}

/// Where a try at a puzzle stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PuzzleVerdict {
    /// Right so far.
    #[default]
    GoOn,
    /// Right to the end.
    Solved,
    /// A move was wrong.
    Failed,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The answer to a try.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PuzzleAnswer {
    /// Where it stands.
    pub verdict: PuzzleVerdict,
    /// With `go_on`: the other side's move. Absent if the solver moves again, as after a huff.
    pub reply: Option<String>,
    /// With `failed`: the whole line, from the puzzle's position.
    pub solution: Option<Vec<String>>,
    /// From the puzzle's position: the line so far with the reply, or else the solution.
    pub history: Vec<Ply>,
    /// The puzzle's.
    pub rating: i32,
    /// With a token: the solver's.
    pub solver_rating: Option<i32>,
    /// What this try did to the solver's rating. Only a first try is rated.
    pub change: Option<i32>,
}
