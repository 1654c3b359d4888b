//! A game with its notes and side lines, as a study board sends and saves it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{MatchResult, MoveNote, PerSeat, Player, Record};

/// The body of `POST /api/export`: a record without what the rules can work out.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GameTree {
    /// The game's name.
    pub game: String,
    /// `classic` by default.
    pub variant: Option<String>,
    /// The first position. The normal start by default.
    pub start: Option<String>,
    /// Their names.
    pub players: Option<PerSeat<Option<String>>>,
    /// The main line, which may go on past a draw that nobody claimed.
    #[serde(default)]
    pub moves: Vec<String>,
    /// How the main line ended.
    pub result: Option<MatchResult>,
    /// A file's further tags.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tags: BTreeMap<String, String>,
    /// What is said of the main line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<MoveNote>,
    /// The side lines, each after the one that it branches from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<TreeLine>,
}

/// A side line of a tree.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TreeLine {
    /// The index of the earlier variation that it branches from. Absent for the main line.
    pub parent: Option<u64>,
    /// The index, in that line's `moves`, of the move that it replaces.
    pub index: u64,
    /// Its own moves.
    pub moves: Vec<String>,
    /// What is said of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<MoveNote>,
}

/// The body of `POST /api/studies`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewStudy {
    /// It may be empty.
    #[serde(default)]
    pub title: String,
    /// What to keep.
    pub tree: GameTree,
}

/// A saved study. It never changes.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Study {
    /// Its id. Its page is `/s/{study}`.
    pub study: String,
    /// It may be empty.
    pub title: String,
    /// The game's name.
    pub game: String,
    /// The variant's name.
    pub variant: String,
    /// When it was saved.
    pub created_at: u64,
    /// From `GET /api/studies/{study}`: who saved it.
    pub author: Option<Player>,
    /// From `GET /api/studies/{study}`: its moves, notes and variations.
    pub record: Option<Record>,
}

/// The answer of `GET /api/studies`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Studies {
    /// The asker's own, the newest first.
    pub studies: Vec<Study>,
}
