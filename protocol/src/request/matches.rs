//! The fields of requests that start or play a match.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::strict;
use crate::{Opponent, SeatChoice, TimeControl};

/// A new match.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Create {
    /// `draughts`, `morris`, `xiangqi` or `junqi`.
    pub game: String,
    /// `classic` by default.
    pub variant: Option<String>,
    /// `random` by default.
    #[serde(default, deserialize_with = "strict::seat")]
    pub seat: Option<SeatChoice>,
    /// Untimed by default.
    #[serde(default, deserialize_with = "strict::clock")]
    #[schemars(transform = strict::only_fields_of::<TimeControl>)]
    pub clock: Option<TimeControl>,
    /// Lists the match there. Without it, only the code gives the seat.
    pub lobby: Option<String>,
    /// A house bot, or a player to challenge.
    #[serde(default, deserialize_with = "strict::opponent")]
    #[schemars(transform = strict::only_fields_of::<Opponent>)]
    pub opponent: Option<Opponent>,
    /// A custom start. Never rated, and not for hidden pieces.
    pub position: Option<String>,
    /// False by default.
    pub rated: Option<bool>,
    /// True by default.
    pub spectators: Option<bool>,
    /// Repeating a key gives the same match again.
    pub key: Option<String>,
    /// With false, the match belongs to its `lobby` but is not in its list. True by default.
    pub listed: Option<bool>,
    /// The creator's own clock, of the same kind as `clock`, which is then the opponent's. Never rated.
    #[serde(default, deserialize_with = "strict::clock")]
    #[schemars(transform = strict::only_fields_of::<TimeControl>)]
    pub creator_clock: Option<TimeControl>,
    /// The longest that one move may take, on top of a clock with `initial_ms`.
    pub move_limit_ms: Option<u64>,
    /// One of the variant's `handicaps`, which the first seat gives. Never rated.
    pub handicap: Option<String>,
}

/// An invite to look at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Peek {
    /// Its code.
    pub code: String,
}

/// Either `code` or `match`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Join {
    /// An invite code.
    pub code: Option<String>,
    /// A listed match or a challenge.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
}

/// The match that is sought.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Seek {
    /// The game's name.
    pub game: String,
    /// `classic` by default.
    pub variant: Option<String>,
    /// Untimed by default.
    #[serde(default, deserialize_with = "strict::clock")]
    #[schemars(transform = strict::only_fields_of::<TimeControl>)]
    pub clock: Option<TimeControl>,
    /// False by default.
    pub rated: Option<bool>,
    /// `main` by default.
    pub lobby: Option<String>,
}

/// The seek to withdraw.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Unseek {
    /// The game's name.
    pub game: Option<String>,
    /// Any by default.
    pub variant: Option<String>,
    /// Any by default.
    #[serde(default, deserialize_with = "strict::clock")]
    #[schemars(transform = strict::only_fields_of::<TimeControl>)]
    pub clock: Option<TimeControl>,
    /// Either by default.
    pub rated: Option<bool>,
    /// Any by default.
    pub lobby: Option<String>,
}

/// Names a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OnMatch {
    /// Its id.
    #[serde(rename = "match")]
    pub match_id: String,
}

/// A secret layout.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The match's id.
    #[serde(rename = "match")]
    pub match_id: String,
    /// `random`, or the owner's six ranks, front rank first.
    pub layout: String,
}

/// A move.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Move {
    /// The match's id.
    #[serde(rename = "match")]
    pub match_id: String,
    /// An entry of `legal`, or another unambiguous spelling of one.
    #[serde(rename = "move")]
    pub text: String,
    /// The `step` that it answers. With it, resending is always safe.
    pub step: Option<u64>,
}

/// A gift of time.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GiveTime {
    /// The match's id.
    #[serde(rename = "match")]
    pub match_id: String,
    /// 15 seconds by default.
    pub ms: Option<u64>,
}

/// What is offered, accepted, declined or withdrawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OfferKind {
    /// An end with no winner.
    #[default]
    Draw,
    /// A return to the start of the asker's last turn.
    Takeback,
    /// The same options with the seats swapped.
    Rematch,
    /// Only for `decline`.
    Challenge,
}

/// Names an offer.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OnOffer {
    /// The match's id.
    #[serde(rename = "match")]
    pub match_id: String,
    /// Which offer.
    pub what: OfferKind,
    /// The `step` that it is meant for.
    pub step: Option<u64>,
}
