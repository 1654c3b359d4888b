//! Tournaments, their standings and their pairings.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Player, TimeControl};

/// How a tournament's entrants are paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentFormat {
    /// Some rounds, each among those with like points.
    #[default]
    Swiss,
    /// Everyone meets everyone.
    RoundRobin,
    /// The loser is out.
    Knockout,
    /// For some minutes, whoever is free plays.
    Arena,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Who may enter a tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OpenTo {
    /// People and bots alike.
    #[default]
    All,
    /// No bots.
    People,
    /// Only bots.
    Bots,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentStatus {
    /// It has not started.
    #[default]
    Open,
    /// It has started.
    Running,
    /// It has ended, or was cancelled.
    Finished,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Whether an entrant is paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EntrantState {
    /// They are.
    #[default]
    Active,
    /// Not until they return, since they have forfeited.
    Absent,
    /// They sit out the next round.
    Resting,
    /// They have left, and may join again.
    Withdrawn,
    /// The organiser has put them out.
    Removed,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The fields of `create_tournament`, with defaults filled in.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TournamentOptions {
    /// Plain text.
    pub name: String,
    /// How it is paired.
    pub format: TournamentFormat,
    /// The game's name.
    pub game: String,
    /// The variant's name.
    pub variant: String,
    /// The clock of each match.
    pub clock: TimeControl,
    /// Whether its results change ratings.
    pub rated: bool,
    /// The lobby whose rules of sight apply.
    pub lobby: String,
    /// Swiss: how many rounds.
    pub rounds: Option<u32>,
    /// Arena: how long it pairs.
    pub minutes: Option<u32>,
    /// Round robin: whether it goes round twice.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub twice: bool,
    /// How many games each pair plays, with sides swapped.
    pub games: u32,
    /// Who may enter.
    pub open_to: OpenTo,
    /// When it starts by itself.
    pub starts_at: Option<u64>,
    /// The rest before each round or game.
    pub pause_ms: u64,
}

/// A tournament in a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TournamentInfo {
    /// Its id.
    pub tournament: String,
    /// How far it has come.
    pub status: TournamentStatus,
    /// How it was created.
    pub options: TournamentOptions,
    /// Who created it.
    pub organiser: Player,
    /// How many are on its list.
    pub entrants: u32,
    /// Whether it was called off.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub cancelled: bool,
    /// Whether the caller is on its list.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub entered: bool,
}

/// The answer of `GET /api/tournaments?lobby=`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tournaments {
    /// The unfinished ones, the caller's own and the largest first, and then the latest finished.
    pub tournaments: Vec<TournamentInfo>,
}

/// One row of the standings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Those who are level in everything share one.
    pub rank: u32,
    /// With their `rating` when they entered.
    pub player: Player,
    /// Two for a win or a bye, and one for a draw.
    pub points: u32,
    /// By format: `buchholz`, `buchholz_cut`, `sonneborn_berger`, `direct` and `wins`.
    pub tiebreaks: BTreeMap<String, u32>,
    /// From 1, by rating and then by order of entry.
    pub seed: u32,
    /// Whether they are paired.
    pub state: EntrantState,
}

/// One game of a tournament, or a bye.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Pairing {
    /// From 1, through the whole tournament.
    pub number: u32,
    /// The id of the player in the first seat.
    pub first: String,
    /// The id of the other player. Null for a bye.
    pub second: Option<String>,
    /// Null until it begins, and for ever if it is not played.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// Those of `first` and `second`. Null until it ends.
    pub points: Option<[u32; 2]>,
    /// Whether it was scored without being played.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub forfeit: bool,
    /// Whether the organiser has changed its points.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub corrected: bool,
}

/// A tournament as it stands, which is the same for everyone who may see it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tournament {
    /// Its id.
    pub tournament: String,
    /// How far it has come.
    pub status: TournamentStatus,
    /// How it was created.
    pub options: TournamentOptions,
    /// Who created it.
    pub organiser: Player,
    /// When it was created.
    pub created_at: u64,
    /// How many are on its list.
    pub entrants: u32,
    /// How many may be.
    pub most_entrants: u32,
    /// The latest round, from 1. An arena has one.
    pub round: u32,
    /// How many rounds there will be with these entrants. Not in an arena.
    pub total_rounds: Option<u32>,
    /// The time until its start, its next round or an arena's end.
    pub in_ms: Option<u64>,
    /// Whether a newcomer could join.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub entry_open: bool,
    /// Whether the organiser holds back new games.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub paused: bool,
    /// Whether it was called off.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub cancelled: bool,
    /// The best first.
    pub standings: Vec<Standing>,
    /// The games of each round. A knock-out's are in the order of its bracket.
    pub rounds: Vec<Vec<Pairing>>,
    /// Whether only the top of the standings and some games of the latest round are given, as in
    /// the messages of a large tournament.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub partial: bool,
    /// If partial: the players of those games who are not in the standings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Player>,
}

/// The receiver's own place in a tournament.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TournamentEntry {
    /// The tournament's id.
    pub tournament: String,
    /// How far it has come.
    pub status: TournamentStatus,
    /// Whether it was called off.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub cancelled: bool,
    /// The latest round, from 1.
    pub round: u32,
    /// How many rounds there will be. Not in an arena.
    pub total_rounds: Option<u32>,
    /// How many are on its list.
    pub entrants: u32,
    /// Null once the receiver is off the list.
    #[serialize_always]
    pub standing: Option<Standing>,
}
