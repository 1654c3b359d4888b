//! A refused request.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

use crate::RequestId;

/// The kind of a refusal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// Unreadable, too large, or with an unknown field or an impossible value.
    #[default]
    BadMessage,
    /// `hello` named another protocol.
    UnsupportedProtocol,
    /// A missing or wrong token, password or invite.
    Unauthorized,
    /// The sender may not do this.
    Forbidden,
    /// No such match, code, lobby or player.
    NotFound,
    /// The seat is taken.
    MatchFull,
    /// Not possible at this stage of the match.
    WrongStatus,
    /// The opponent is to move.
    NotYourTurn,
    /// The move is unreadable or against the rules.
    IllegalMove,
    /// The request was made for another `step`.
    Stale,
    /// The layout breaks a rule.
    BadSetup,
    /// A limit was reached. Try again after `retry_ms`.
    RateLimited,
    /// The server cannot do this just now. Send it again.
    Unavailable,
    /// A case from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A refused request, which changed nothing.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Error {
    /// The request's `id`.
    pub re: Option<RequestId>,
    /// The kind of refusal.
    pub code: ErrorCode,
    /// The exact cause, stable for programs and translations.
    pub reason: String,
    /// The values that the message mentions.
    pub params: Map<String, Value>,
    /// The cause in a player's words, in English.
    pub message: String,
    /// The match concerned.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// How long to wait before sending it again.
    pub retry_ms: Option<u64>,
    /// Referee queries and game files: the move at fault, from 0.
    pub index: Option<u64>,
}

impl Error {
    /// A refusal with no parameters yet.
    pub fn new(code: ErrorCode, reason: &str, message: impl Into<String>) -> Self {
        Self {
            code,
            reason: reason.to_owned(),
            message: message.into(),
            ..Self::default()
        }
    }

    /// Adds a parameter.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.params.insert(name.to_owned(), value.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
