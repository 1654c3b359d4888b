//! What the server sends.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::schema::tagged;
use crate::{
    Account, ChatLine, Error, Invite, LobbyInfo, OpenSeek, Options, Overview, Player, RequestId,
    SavedArmy, State, Status, Table, Tournament, TournamentEntry, TournamentInfo,
};

tagged! {
    /// A frame from the server.
    #[derive(Deserialize)]
    pub enum Message {
        /// Answers `hello`.
        "welcome" => Welcome(Welcome),
        /// A match as the receiver may know it, sent on every change.
        "state" => State(State),
        /// A request with an `id` has taken effect.
        "ok" => Ok(Answer),
        /// A request was refused.
        "error" => Error(Error),
        /// Someone keeps a seat for the receiver.
        "challenge" => Challenge(Challenge),
        /// A challenge was taken, declined, withdrawn or has expired.
        "challenge_ended" => ChallengeEnded(ChallengeEnded),
        /// A line of chat.
        "chat" => Chat(ChatLine),
        /// The earlier chat of a match. It follows a socket's first state, if there is any.
        "chat_history" => ChatHistory(ChatHistory),
        /// A moderator has removed a line of chat.
        "chat_removed" => ChatRemoved(ChatRemoved),
        /// Answers `enter`.
        "lobby" => Lobby(Lobby),
        /// What has changed in a lobby.
        "lobby_changes" => LobbyChanges(LobbyChanges),
        /// A moderator has put the receiver out of a lobby.
        "lobby_left" => LobbyLeft(LobbyLeft),
        /// Answers `ping`.
        "pong" => Pong(Pong),
        /// The receiver's own list of `lobbies` has changed.
        "lobbies_changed" => LobbiesChanged(LobbiesChanged),
        /// The receiver's account was changed on another socket.
        "account_changed" => AccountChanged(AccountChanged),
        /// A few of a lobby's matches in play, for those who entered it with `boards`.
        "lobby_boards" => LobbyBoards(LobbyBoards),
        /// A tournament that the socket watches, sent after changes.
        "tournament" => Tournament(Tournament),
        /// The receiver's own place in a tournament that the socket watches.
        "tournament_entry" => TournamentEntry(TournamentEntry),
        /// A tournament of an entered lobby was created, has started or has ended.
        "tournament_listed" => TournamentListed(TournamentInfo),
        ;
        /// A message from a later release, to be ignored.
        #[serde(other)]
        Unknown,
    }
}

/// Who the socket speaks for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Welcome {
    /// The player.
    pub player: Player,
    /// Send it in the next `hello`, and keep it secret.
    pub token: String,
    /// The server's release.
    pub version: String,
    /// The server's limits by name.
    pub limits: BTreeMap<String, u64>,
    /// Whether the player has a password.
    pub registered: bool,
    /// Whether the player runs the hall.
    pub admin: bool,
    /// The key that a push subscription needs, in base64url. Absent if the server sends no pushes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub push_key: Option<String>,
    /// Names the build of the browser client that this server has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<String>,
}

/// The result of a request. Each request says which fields it fills.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Answer {
    /// The request's `id`.
    pub re: Option<RequestId>,
    /// A match's id.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// A match's invite code.
    pub code: Option<String>,
    /// Who created a match.
    pub creator: Option<Player>,
    /// How far a match has come.
    pub status: Option<Status>,
    /// How a match was created.
    pub options: Option<Options>,
    /// A lobby's id.
    pub lobby: Option<String>,
    /// The lobbies that the sender may enter without a password.
    pub lobbies: Option<Vec<LobbyInfo>>,
    /// The sender's account.
    pub account: Option<Account>,
    /// A new bot.
    pub player: Option<Player>,
    /// A new bot's token.
    pub token: Option<String>,
    /// A player's new password.
    pub password: Option<String>,
    /// A new invite.
    pub invite: Option<Invite>,
    /// The hall or a lobby, for its moderator.
    pub overview: Option<Overview>,
    /// All the sender's saved armies, by name.
    pub armies: Option<Vec<SavedArmy>>,
    /// A new tournament's id.
    pub tournament: Option<String>,
    /// A tournament that is watched.
    pub about: Option<TournamentInfo>,
    /// Its latest lines of chat, oldest first.
    pub chat: Option<Vec<ChatLine>>,
    /// Whether a newcomer would need an invite or the hall's password to come to it.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub hall_closed: bool,
}

/// Answer it with `join`, or with `decline` and `what`: `challenge`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Challenge {
    /// The waiting match.
    #[serde(rename = "match")]
    pub match_id: String,
    /// Who challenges.
    pub from: Player,
    /// How the match was created.
    pub options: Options,
}

/// A challenge that needs no answer any more.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ChallengeEnded {
    /// Its match.
    #[serde(rename = "match")]
    pub match_id: String,
}

/// The latest lines of a match's chat that the receiver may read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ChatHistory {
    /// The match.
    #[serde(rename = "match")]
    pub match_id: String,
    /// The oldest first.
    pub lines: Vec<ChatLine>,
}

/// A line to stop showing.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ChatRemoved {
    /// The match in which it was said.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// The lobby in which it was said.
    pub lobby: Option<String>,
    /// Its number.
    pub line: u64,
    /// The tournament in which it was said.
    pub tournament: Option<String>,
}

/// A lobby from inside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Lobby {
    /// Its id.
    pub lobby: String,
    /// Its name.
    pub name: String,
    /// Who moderates it. Null for `main`.
    pub owner: Option<Player>,
    /// Whether it is for members only.
    pub locked: bool,
    /// Who is here, up to the limit `lobby_rows`.
    pub people: Vec<Player>,
    /// How many are here in all.
    pub people_count: u64,
    /// Open tables and matches to watch, each up to `lobby_rows`.
    pub tables: Vec<Table>,
    /// Who waits to be paired, up to `lobby_rows`.
    pub seeks: Vec<OpenSeek>,
    /// The latest lines, oldest first.
    pub chat: Vec<ChatLine>,
}

/// A batch of changes to a `lobby`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LobbyChanges {
    /// Its id.
    pub lobby: String,
    /// New or changed, by `id`.
    pub people: Vec<Player>,
    /// The ids to drop.
    pub people_gone: Vec<String>,
    /// How many are here in all.
    pub people_count: u64,
    /// New or changed, by `match`.
    pub tables: Vec<Table>,
    /// The matches to drop.
    pub tables_gone: Vec<String>,
    /// The whole list, if it has changed.
    pub seeks: Option<Vec<OpenSeek>>,
    /// Its name, if that has changed.
    pub name: Option<String>,
}

/// The matches that a lobby shows as small boards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LobbyBoards {
    /// Its id.
    pub lobby: String,
    /// The whole list, each as a spectator sees it, but without `hints`.
    pub boards: Vec<State>,
}

/// A lobby from which nothing more will come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LobbyLeft {
    /// Its id.
    pub lobby: String,
    /// Whether it was deleted.
    #[serde(default, skip_serializing_if = "crate::is_false")]
    pub deleted: bool,
}

/// A reason to ask for `lobbies` again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LobbiesChanged {}

/// A new name, password or role.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AccountChanged {
    /// The account as it stands.
    pub account: Account,
}

/// A sign of life.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Pong {
    /// The `rev` of each match on this socket. If one is higher than yours, `sync`.
    pub matches: BTreeMap<String, u64>,
}
