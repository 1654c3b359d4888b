//! The fields of requests about a player's own account.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// A name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Named {
    /// In any script.
    pub name: String,
}

/// An account's credentials.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Register {
    /// The guest's present name by default.
    pub name: Option<String>,
    /// At least 8 characters.
    pub password: String,
}

/// A change of password.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChangePassword {
    /// The present one.
    pub password: String,
    /// At least 8 characters.
    pub new_password: String,
}

/// Where to sign out.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SignOut {
    /// On every device. False by default.
    pub everywhere: Option<bool>,
}

/// The proof that a deletion is meant.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DeleteAccount {
    /// Needed unless the sender is a guest.
    pub password: Option<String>,
}

/// Names a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OnPlayer {
    /// Their name or id.
    pub player: String,
}

/// An invite to use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Redeem {
    /// Its secret.
    pub invite: String,
}

/// A Junqi layout to keep.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SaveArmy {
    /// The sender's own name for it.
    pub name: String,
    /// The owner's six ranks, front rank first.
    pub layout: String,
    /// Overwrites another layout of that name. False by default.
    pub replace: Option<bool>,
}
