//! Lobbies, chat, accounts and moderation.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Options, PerSeat, Player, Status, TimeControl};

/// A listed match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Table {
    /// The match's id.
    #[serde(rename = "match")]
    pub match_id: String,
    /// `waiting` if it can be joined.
    pub status: Status,
    /// Null for a free seat.
    pub players: PerSeat<Option<Player>>,
    /// How it was created.
    pub options: Options,
}

/// A player who waits to be paired.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct OpenSeek {
    /// Who seeks.
    pub player: Player,
    /// The game's name.
    pub game: String,
    /// The variant's name.
    pub variant: String,
    /// Null if untimed.
    pub clock: Option<TimeControl>,
    /// Whether the match would be rated.
    pub rated: bool,
}

/// One line of chat in a match or a lobby.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ChatLine {
    /// The match in which it was said.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// The lobby in which it was said.
    pub lobby: Option<String>,
    /// Its number in that match or lobby, for `remove_chat`.
    pub line: u64,
    /// Who said it.
    pub from: Player,
    /// Plain text, never markup.
    pub text: String,
    /// When it was said.
    pub at: u64,
    /// Whether a spectator said it.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub spectator: bool,
    /// The tournament in which it was said.
    pub tournament: Option<String>,
}

/// A lobby from outside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LobbyInfo {
    /// Its id.
    pub lobby: String,
    /// Its name.
    pub name: String,
    /// Who moderates it. Null for `main`.
    pub owner: Option<Player>,
    /// Whether it is for members only.
    pub locked: bool,
}

/// What a player may know of themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Account {
    /// Their public face.
    pub player: Player,
    /// Whether they have a password. If not, they are a guest.
    pub registered: bool,
    /// Whether they run the hall.
    pub admin: bool,
    /// Whether the host has barred them from chat.
    pub muted: bool,
    /// Whom they have blocked.
    pub blocked: Vec<Player>,
    /// Their bots that have a token.
    pub bots: Vec<Player>,
    /// Whether they are the hall's one admin.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub only_admin: bool,
}

/// A Junqi layout that a player keeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SavedArmy {
    /// The player's own name for it.
    pub name: String,
    /// As `setup` takes it.
    pub layout: String,
}

/// The answer of `GET /api/cookie`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct KeptToken {
    /// Null if the browser's cookie holds none.
    pub token: Option<String>,
}

/// A revocable link that stands in for a password.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Invite {
    /// Names it in `revoke_invite`.
    pub id: String,
    /// A note for the moderator.
    pub label: String,
    /// How many came in by it.
    pub used: u64,
    /// How many may. Null for any number.
    #[serialize_always]
    pub uses: Option<u64>,
    /// When it was made.
    pub created_at: u64,
    /// For `hello` and `redeem`. Given once, when it is made.
    pub secret: Option<String>,
    /// The link to send. Given once, and only if the server knows its public URL.
    pub url: Option<String>,
    /// Whether it also lets a newcomer into a closed hall.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub opens_hall: bool,
}

/// A player as a moderator sees them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Member {
    /// Who it is.
    pub player: Player,
    /// Whether they have a password.
    pub registered: bool,
    /// Whether they run the hall.
    pub admin: bool,
    /// Whether they are barred from chat here.
    pub muted: bool,
    /// Whether they are barred from coming in.
    pub banned: bool,
    /// Whether they were kicked or put out, and need to be let in again.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub expelled: bool,
    /// The id of the invite that let them in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
}

/// The hall or one lobby, for its moderator.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Overview {
    /// Whether it takes an invite or the password to come in.
    pub private: bool,
    /// Whether a password lets people in.
    pub has_password: bool,
    /// Whether the server's flags set these two, so that `set_access` can only expel.
    pub fixed: bool,
    /// Those present, then those muted, banned or expelled, then the newest.
    pub members: Vec<Member>,
    /// The newest unfinished matches.
    pub tables: Vec<Table>,
    /// The invites that are not revoked.
    pub invites: Vec<Invite>,
    /// Whether the hall itself is closed.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub hall_closed: bool,
}

/// A Glicko-2 rating in one variant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Rating {
    /// The game's name.
    pub game: String,
    /// The variant's name.
    pub variant: String,
    /// Starts at 1500.
    pub rating: i32,
    /// Its uncertainty. Above 110 the rating is provisional.
    pub deviation: i32,
    /// The rated matches behind it.
    pub matches: u64,
    /// The latest ratings, oldest first. Empty in a leaderboard.
    pub history: Vec<RatingPoint>,
}

/// A rating after one match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RatingPoint {
    /// When the match ended.
    pub at: u64,
    /// The rating from then on.
    pub rating: i32,
}

/// The answer of `GET /api/players/{name}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Profile {
    /// Who it is.
    pub player: Player,
    /// Whether they have an account.
    pub registered: bool,
    /// When they first came.
    pub created_at: u64,
    /// One for each variant that they have played rated.
    pub ratings: Vec<Rating>,
    /// One for each variant in which they have finished a match.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<VariantScore>,
    /// Their score against the caller, if the two have finished a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against_you: Option<Score>,
}

/// How some of a player's matches have ended for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Score {
    /// Matches won.
    pub wins: u64,
    /// Matches drawn.
    pub draws: u64,
    /// Matches lost.
    pub losses: u64,
}

/// A player's score in one variant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct VariantScore {
    /// The game's name.
    pub game: String,
    /// The variant's name.
    pub variant: String,
    /// Matches won.
    pub wins: u64,
    /// Matches drawn.
    pub draws: u64,
    /// Matches lost.
    pub losses: u64,
}

/// One row of a leaderboard.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Leader {
    /// Who it is.
    pub player: Player,
    /// Their rating.
    pub rating: Rating,
}

/// The answer of `GET /api/leaderboard?game=&variant=`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Leaderboard {
    /// The best first.
    pub leaders: Vec<Leader>,
}
