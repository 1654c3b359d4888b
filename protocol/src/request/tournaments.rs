//! The fields of requests about tournaments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::strict;
use crate::{OpenTo, TimeControl, TournamentFormat};

/// A new tournament.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CreateTournament {
    /// Plain text.
    pub name: String,
    /// How it is paired.
    pub format: TournamentFormat,
    /// The game's name.
    pub game: String,
    /// `classic` by default.
    pub variant: Option<String>,
    /// Required. An arena needs a live one.
    #[serde(default, deserialize_with = "strict::clock")]
    #[schemars(transform = strict::only_fields_of::<TimeControl>)]
    pub clock: Option<TimeControl>,
    /// False by default.
    pub rated: Option<bool>,
    /// `main` by default.
    pub lobby: Option<String>,
    /// Swiss: 1 to 50, and 5 by default.
    pub rounds: Option<u32>,
    /// Arena: 1 to 1,440, and 30 by default.
    pub minutes: Option<u32>,
    /// Round robin: whether it goes round twice. False by default.
    pub twice: Option<bool>,
    /// How many games each pair plays, with sides swapped: 1 to 10, and 1 by default.
    pub games: Option<u32>,
    /// `all` by default.
    pub open_to: Option<OpenTo>,
    /// A date at which it starts by itself, up to a year ahead.
    pub starts_at: Option<u64>,
    /// The rest before each round or game: 15 s by default, or none in an arena or among bots.
    pub pause_ms: Option<u64>,
    /// Repeating a key gives the same tournament again.
    pub key: Option<String>,
}

/// Names a tournament.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OnTournament {
    /// Its id.
    pub tournament: String,
}

/// A withdrawal, or a rest.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LeaveTournament {
    /// Its id.
    pub tournament: String,
    /// Swiss: with true, the sender only sits out the next round.
    pub one_round: Option<bool>,
}

/// A tournament to follow.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WatchTournament {
    /// Its id.
    pub tournament: String,
    /// With true, only `tournament_entry` comes.
    pub own_only: Option<bool>,
}

/// An entrant to put out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RemoveEntrant {
    /// The tournament's id.
    pub tournament: String,
    /// Their name or id.
    pub player: String,
}

/// Other points for a game that has ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CorrectResult {
    /// The tournament's id.
    pub tournament: String,
    /// The pairing's `number`.
    pub pairing: u32,
    /// `[2,0]`, `[1,1]`, `[0,2]` or `[0,0]`.
    pub points: [u32; 2],
}
