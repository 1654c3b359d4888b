//! What the server sends to a browser through Web Push.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{MatchResult, Player, Seat};

/// What a push tells of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PushKind {
    /// The receiver is to move.
    #[default]
    Turn,
    /// Someone keeps a seat for the receiver.
    Challenge,
    /// An invite was taken, or the receiver was given a seat in a new match.
    Begun,
    /// The match has ended.
    Result,
    /// The receiver is to move, and has a fifth of their time left.
    TimeLow,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The payload of a push. It holds no words, so that the device can use its own language.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Push {
    /// What it tells of.
    pub kind: PushKind,
    /// The match, if it is about one.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// That match's game.
    pub game: Option<String>,
    /// Its variant.
    pub variant: Option<String>,
    /// The receiver's opponent or challenger.
    pub opponent: Option<Player>,
    /// The receiver's seat.
    pub you: Option<Seat>,
    /// For `result`.
    pub result: Option<MatchResult>,
    /// For `time_low`: the time left when the push was sent.
    pub left_ms: Option<u64>,
}
