//! The bodies of HTTP routes, which the commands also read and write.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Error, Hints, MatchResult, Options, PerSeat, Player, Ply, Status};

/// A match or an imported game, as its reader may know it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Record {
    /// The match's id. Absent if imported.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// The game's name.
    pub game: String,
    /// The variant's name.
    pub variant: String,
    /// How far it has come.
    pub status: Status,
    /// Null for a free seat. Imported players have an empty `id`.
    pub players: PerSeat<Option<Player>>,
    /// The first position.
    pub start: String,
    /// Every move, with its position and notation.
    pub history: Vec<Ply>,
    /// Null until finished.
    #[serialize_always]
    pub result: Option<MatchResult>,
    /// How the match was created.
    pub options: Option<Options>,
    /// When it was created.
    pub created_at: Option<u64>,
    /// When it ended.
    pub finished_at: Option<u64>,
    /// Hidden pieces: the hex SHA-256 of `salt:layout`.
    pub commitments: Option<PerSeat<String>>,
    /// Once hidden pieces are shown: the layouts.
    pub layouts: Option<PerSeat<String>>,
    /// Once hidden pieces are shown: the commitments' salts.
    pub salts: Option<PerSeat<String>>,
    /// An imported file's tags, or in a download the match's `Event` and `Round`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tags: BTreeMap<String, String>,
    /// If imported: the comments, marks and times of `history`, by `ply`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<crate::MoveNote>,
    /// If imported: the side lines, each after the one that it branches from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<crate::Variation>,
    /// If imported by a guess: what else the file can mean.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_readings: Vec<crate::OtherReading>,
    /// In a download: one for each entry of `history`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<MoveTime>,
    /// In a brief record, whose `history` is empty: the latest position.
    pub position: Option<String>,
    /// In a brief record: the length of the history.
    pub ply: Option<u64>,
}

/// The time of one move.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MoveTime {
    /// How long it took.
    pub spent_ms: u64,
    /// Under a clock: the mover's time left after it.
    pub clock_ms: Option<u64>,
}

/// The answer of `POST /api/import?game=&variant=&reading=&list=`, whose body is the file's bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ImportedFile {
    /// The games that could be read.
    pub records: Vec<Record>,
    /// With `list=true`, in place of `records`: the games that were found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub games: Vec<crate::ListedGame>,
    /// One for each of the others, with its `number` among the `params`.
    pub errors: Vec<Error>,
}

/// A question about the rules.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RefereeQuery {
    /// The game's name.
    pub game: String,
    /// `classic` by default.
    pub variant: Option<String>,
    /// The normal start by default.
    pub position: Option<String>,
    /// Played from that position.
    pub moves: Option<Vec<String>>,
    /// A depth to count move sequences to. Not over HTTP.
    pub perft: Option<u32>,
    /// Lets the game go on past a draw that nobody claimed. `legal` is then not emptied by one.
    pub play_on: Option<bool>,
    /// Hidden pieces: asks for `views`, as this seat had them.
    pub seen_by: Option<crate::Seat>,
}

/// The game after a query's moves.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RefereeAnswer {
    /// The board, with nothing hidden.
    pub position: String,
    /// The side to move.
    pub turn: crate::Seat,
    /// Empty once the game has ended.
    pub legal: Vec<String>,
    /// The rules' own ending.
    #[serialize_always]
    pub result: Option<MatchResult>,
    /// What the last move called out.
    pub announces: Vec<String>,
    /// The last move, as a history has it.
    pub last: Option<Ply>,
    /// Absent where there are none.
    pub hints: Option<Hints>,
    /// The counts for depths 1 to n, with draws ignored.
    pub perft: Option<Vec<u64>>,
    /// With `seen_by`: the first position, and that after each move.
    pub views: Option<Vec<SeatView>>,
}

/// A position as one seat may know it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SeatView {
    /// The board.
    pub position: String,
    /// What that seat can deduce. Absent where there is nothing.
    pub hints: Option<Hints>,
}

/// The body of `POST /api/layout`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LayoutQuery {
    /// The layout to check. Absent or `random` draws one.
    pub layout: Option<String>,
    /// The first game with a set-up by default.
    pub game: Option<String>,
    /// `classic` by default.
    pub variant: Option<String>,
}

/// A layout that keeps the rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LayoutAnswer {
    /// Its canonical text.
    pub layout: String,
}

/// The answer of `GET /api/games`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Games {
    /// Every game that the server plays.
    pub games: Vec<GameEntry>,
}

/// One game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GameEntry {
    /// Its name.
    pub game: String,
    /// Its variants, `classic` first.
    pub variants: Vec<VariantEntry>,
    /// Whether receivers see different positions.
    pub hidden_pieces: bool,
    /// Whether players send a layout before play.
    pub setup: bool,
    /// What `?format=` takes for it.
    pub formats: Vec<String>,
    /// Whether this hall's engine analyses and reviews it.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub analysis: bool,
}

/// One variant.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct VariantEntry {
    /// Its name.
    pub name: String,
    /// Its normal start, unless the players' layouts make it.
    pub start: Option<String>,
    /// The colour of each seat's pieces, such as `white` or `red`. An older server leaves out
    /// this field, `points`, `position_format` and `notations`.
    pub sides: Option<PerSeat<String>>,
    /// Every point on which a piece can stand, from the highest rank down, each from file `a`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<PointEntry>,
    /// How a position is written: `piece_lists`, `piece_rows` or `colour_rows`.
    pub position_format: Option<String>,
    /// The systems in a ply's `notation`, such as `wxf`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notations: Vec<String>,
    /// The starts in which the first seat gives pieces, the lightest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub handicaps: Vec<HandicapEntry>,
    /// Whether every hall has puzzles of it.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub puzzles: bool,
}

/// A start for unequal players.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HandicapEntry {
    /// What `create` takes as `handicap`.
    pub name: String,
    /// Its first position.
    pub position: String,
}

/// A place on the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PointEntry {
    /// As moves write it, such as `d2` or `32`.
    pub name: String,
    /// The column, from 0 at file `a`.
    pub file: u8,
    /// The row, from 0 at the lowest rank, where White or Red begins.
    pub rank: u8,
}
