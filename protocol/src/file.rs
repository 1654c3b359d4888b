//! What a game file holds besides its main line.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::Ply;

/// What a file says at one place of a line.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MoveNote {
    /// How many of the line's own moves are played there. At 0 it has only a comment.
    pub ply: u64,
    /// Plain text.
    pub comment: Option<String>,
    /// Each is `!`, `?`, `!!`, `??`, `!?`, `?!`, or a numbered glyph of PGN such as `$14`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<String>,
    /// The mover's time left after the move.
    pub clock_ms: Option<u64>,
    /// How long the move took.
    pub spent_ms: Option<u64>,
}

/// A line that could have been played in place of a move.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Variation {
    /// The index of the earlier variation that it branches from. Absent for the main line.
    pub parent: Option<u64>,
    /// The index, in that line's `history`, of the move that it replaces.
    pub index: u64,
    /// Its own moves.
    pub history: Vec<Ply>,
    /// What is said of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<MoveNote>,
}

/// Another way to understand a game's file, which is legal throughout as well.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct OtherReading {
    /// Import with this as `reading` to get it.
    pub reading: String,
    /// What differs: the `variant`, the numbering of the `ranks`, whose `turn` it is, or a `move`.
    pub about: String,
    /// Its game.
    pub game: String,
    /// Its variant.
    pub variant: String,
    /// If a move differs: its index in the history.
    pub index: Option<u64>,
    /// If a move differs: what else it can be.
    #[serde(rename = "move")]
    pub text: Option<String>,
}

/// A game of a file whose moves are not checked yet. All but `number` is as the file has it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListedGame {
    /// Its place in the file, from 1.
    pub number: u64,
    /// In an archive: the name of the packed file.
    pub file: Option<String>,
    /// The names that it has, in its own order.
    pub players: Vec<String>,
    /// Its title.
    pub title: Option<String>,
    /// Its event.
    pub event: Option<String>,
    /// Its date.
    pub date: Option<String>,
    /// Its score.
    pub result: Option<String>,
    /// The game as a file of its own. Import this, with its `reading`, to get its record.
    pub text: String,
    /// What the rest of the file says of its dialect.
    pub reading: Option<String>,
}
