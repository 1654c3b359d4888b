//! A match as one receiver sees it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// A side of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// Moves first from the variant's normal start.
    #[default]
    First,
    /// The other side.
    Second,
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct PerSeat<T> {
    /// The first seat's.
    pub first: T,
    /// The second seat's.
    pub second: T,
}

impl<T> PerSeat<T> {
    /// The value of one seat.
    pub fn get(&self, seat: Seat) -> &T {
        match seat {
            Seat::First => &self.first,
            Seat::Second => &self.second,
        }
    }
}

impl<T> From<[T; 2]> for PerSeat<T> {
    fn from([first, second]: [T; 2]) -> Self {
        Self { first, second }
    }
}

/// How far a match has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A seat is free.
    #[default]
    Waiting,
    /// The players arrange their hidden pieces.
    Setup,
    /// Moves are being made.
    Playing,
    /// There is a result.
    Finished,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The seat that a match's creator asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SeatChoice {
    /// Drawn by lot.
    #[default]
    Random,
    /// The first seat.
    First,
    /// The second seat.
    Second,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Either `initial_ms` with `increment_ms`, or `per_move_ms`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TimeControl {
    /// Each player's time at the start.
    pub initial_ms: Option<u64>,
    /// Added after each move.
    pub increment_ms: Option<u64>,
    /// The time for every move. An hour or more makes it correspondence.
    pub per_move_ms: Option<u64>,
}

/// Either `house` or `player`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Opponent {
    /// A built-in bot's level: 1 to 5, or 6, which lies between 4 and 5.
    pub house: Option<u8>,
    /// The name or id of the player to challenge.
    pub player: Option<String>,
}

/// The fields of `create`, with defaults filled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Options {
    /// The game's name.
    pub game: String,
    /// The variant's name.
    pub variant: String,
    /// The seat that the creator asked for.
    pub seat: SeatChoice,
    /// Null if untimed. With `clocks`, it is that of the player who did not create the match.
    pub clock: Option<TimeControl>,
    /// The lobby to which the match belongs.
    pub lobby: Option<String>,
    /// For whom the free seat is kept.
    pub opponent: Option<Opponent>,
    /// A custom start.
    pub position: Option<String>,
    /// Whether the result changes ratings.
    pub rated: bool,
    /// Whether others may watch.
    pub spectators: bool,
    /// Present only when false: the lobby does not list the match, and only its code gives the seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listed: Option<bool>,
    /// Each seat's clock, if they differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks: Option<PerSeat<TimeControl>>,
    /// The longest that one move may take, on top of the clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_limit_ms: Option<u64>,
    /// The name of the handicap that the first seat gives, whose start is `position`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicap: Option<String>,
    /// The id of the tournament that made the match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<String>,
}

/// A player in public.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Player {
    /// Never changes.
    pub id: String,
    /// Unique in the hall, whatever its case or Unicode form.
    pub name: String,
    /// Whether they have a socket open. Given in states, by `peek` and to moderators.
    pub online: Option<bool>,
    /// Whether a program plays under this name.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub bot: bool,
    /// Their rating in this variant before a rated match.
    pub rating: Option<i32>,
    /// What a finished rated match did to it.
    pub rating_change: Option<i32>,
}

/// The time left when the message was sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Clock {
    /// The first seat's time.
    pub first: u64,
    /// The second seat's time.
    pub second: u64,
    /// Whose time is passing.
    pub running: Option<Seat>,
}

/// A running limit other than the clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Deadline {
    /// `join`, `setup`, `first_move`, `idle`, `claim` (the wait until an absent player's opponent
    /// may claim) or `resume` (after a restart, the mover's clock is held until they are back).
    pub kind: String,
    /// The time left.
    pub in_ms: u64,
}

/// The seat that made each standing offer.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Offers {
    /// Who offers a draw.
    pub draw: Option<Seat>,
    /// Who asks to take a turn back.
    pub takeback: Option<Seat>,
    /// Who offers another match.
    pub rematch: Option<Seat>,
}

/// How a match ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchResult {
    /// Null for a draw or an aborted match.
    pub winner: Option<Seat>,
    /// An ending of the rules, or `resigned`, `timeout`, `agreement`, `abandoned`, `aborted`
    /// or, in a tournament, `forfeit`.
    pub reason: String,
}

/// One entry of `legal` that was played.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Ply {
    /// Its canonical spelling.
    #[serde(rename = "move")]
    pub text: String,
    /// The points from which it removed an enemy piece.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub captured: Vec<String>,
    /// Junqi: `moved`, `won`, `lost` or `both`, from the mover's side.
    pub outcome: Option<String>,
    /// What is called out, such as `check` or `coupled_mills`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub announces: Vec<String>,
    /// In a history: who played it.
    pub seat: Option<Seat>,
    /// In a history: the position after it.
    pub position: Option<String>,
    /// In a history: its other spellings, by system.
    pub notation: Option<BTreeMap<String, String>>,
}

/// Facts drawn from the receiver's own view, so that no client needs the rules.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hints {
    /// Draughts: the points of the receiver's pieces that have a capture due.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub must_capture: Vec<String>,
    /// Draughts: the legal moves that skip or cut short a capture.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lapses: Vec<String>,
    /// Draughts: up to 200 other routes of the legal captures, each with its entry of `legal`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub routes: BTreeMap<String, String>,
    /// Morris: the three points of each closed mill.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mills: Vec<Vec<String>>,
    /// Xiangqi: the point of the general in check.
    pub check: Option<String>,
    /// Xiangqi: the seats that lose if the position comes again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub must_vary: Vec<Seat>,
    /// Junqi: by point, the upper-case ranks that an unknown piece can still have.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub possible_ranks: BTreeMap<String, String>,
    /// Junqi: the ranks that the receiver has lost, in the order they fell.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub losses: String,
    /// The plies until a limit of moves draws the game, once there are 20 or fewer.
    pub draw_in: Option<u32>,
}

/// The whole of a match as its receiver may know it. A full state has `options`, `start` and `history`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MatchState")]
#[non_exhaustive]
pub struct State {
    /// The match's id.
    #[serde(rename = "match")]
    pub match_id: String,
    /// The game's name.
    pub game: String,
    /// The variant's name.
    pub variant: String,
    /// How far it has come.
    pub status: Status,
    /// Null for a spectator.
    #[serialize_always]
    pub you: Option<Seat>,
    /// Null for a free seat.
    pub players: PerSeat<Option<Player>>,
    /// Grows with every stored change.
    pub rev: u64,
    /// Grows whenever the position changes, even by a takeback.
    pub step: u64,
    /// The length of the history.
    pub ply: u64,
    /// Who is to move. Null unless playing.
    #[serialize_always]
    pub turn: Option<Seat>,
    /// The board, with `X` and `x` for unknown pieces.
    pub position: String,
    /// The latest move.
    #[serialize_always]
    pub last: Option<Ply>,
    /// All that the receiver may play. Empty unless it is their turn.
    pub legal: Vec<String>,
    /// Null if untimed.
    #[serialize_always]
    pub clock: Option<Clock>,
    /// The standing offers.
    pub offers: Offers,
    /// Null until finished.
    #[serialize_always]
    pub result: Option<MatchResult>,
    /// Absent where there are none.
    pub hints: Option<Hints>,
    /// A running limit other than the clock.
    pub deadline: Option<Deadline>,
    /// During set-up: who has sent a layout.
    pub ready: Option<PerSeat<bool>>,
    /// The id of the match that follows this one.
    pub rematch: Option<String>,
    /// Full state: how the match was created.
    pub options: Option<Options>,
    /// Full state: the first position.
    pub start: Option<String>,
    /// Full state: every move so far.
    pub history: Option<Vec<Ply>>,
    /// Full state, for the creator of a waiting match: its invite code.
    pub code: Option<String>,
    /// Full state, hidden pieces: the hex SHA-256 of `salt:layout`.
    pub commitments: Option<PerSeat<String>>,
    /// Full state, once hidden pieces are shown: the layouts.
    pub layouts: Option<PerSeat<String>>,
    /// Full state, once hidden pieces are shown: the commitments' salts.
    pub salts: Option<PerSeat<String>>,
    /// Whether `abort` is possible. If not, an unfinished match can be resigned or drawn.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub abortable: bool,
    /// Why it was aborted: `first` or `second` for the seat that called it off, `deadline`,
    /// `declined` for a challenge, or `moderator`.
    pub abort_cause: Option<String>,
    /// Under a limit for each move: the time left for the whole game. `clock` has the lesser of the two.
    pub game_clock: Option<PerSeat<u64>>,
    /// The id of the tournament that it is a game of.
    pub tournament: Option<String>,
    /// Its round there, from 1. Not in an arena.
    pub round: Option<u32>,
}
