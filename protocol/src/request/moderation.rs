//! The fields of a moderator's requests.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// Names a lobby, or the hall.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OnPlace {
    /// The whole hall by default.
    pub lobby: Option<String>,
}

/// A new invite.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CreateInvite {
    /// The lobby that it leads into, through the hall's door too if an admin makes it.
    pub lobby: Option<String>,
    /// A note for the moderator.
    pub label: Option<String>,
    /// How many may come in by it. Any number by default.
    pub uses: Option<u32>,
}

/// An invite to revoke.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RevokeInvite {
    /// Its `id`.
    pub invite: String,
    /// Also puts out those who came in by it.
    pub expel: Option<bool>,
}

/// Who may come in. Absent fields stay as they are.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetAccess {
    /// The whole hall by default.
    pub lobby: Option<String>,
    /// Whether it takes an invite or the password. False also drops the password.
    pub private: Option<bool>,
    /// A new password, which makes it private. Empty drops the password.
    pub password: Option<String>,
    /// Also puts out everyone let in before, moderators aside.
    pub expel: Option<bool>,
}

/// What a moderator does about a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sanction {
    /// Bars them from chat.
    #[default]
    Mute,
    /// Lets them chat again.
    Unmute,
    /// Puts them out. If the place is private, they need to be let in again.
    Kick,
    /// Puts them out and keeps them out.
    Ban,
    /// Lifts a ban.
    Unban,
    /// Lets them back into a closed place.
    Admit,
}

/// A measure against a player.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Moderate {
    /// What to do.
    pub action: Sanction,
    /// Their name or id.
    pub player: String,
    /// The whole hall by default.
    pub lobby: Option<String>,
}

/// A line to remove, with either `match` or `lobby`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RemoveChat {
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

/// A lobby's new name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RenameLobby {
    /// Its id.
    pub lobby: String,
    /// In any script.
    pub name: String,
}

/// Names a lobby.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OnLobby {
    /// Its id.
    pub lobby: String,
}
