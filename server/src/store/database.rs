//! The little that the store asks of a database: read, and write atomically and durably.

use std::fmt;

use futures_util::future::BoxFuture;

use crate::base::errors;
use crate::base::ids::{LobbyId, MatchId, PlaceId, PlayerId, RoomId, TournamentId};

/// Each one takes the format from its index to the next version. Released ones never change.
pub const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
];

/// A write of this statement alone, as a plain move is, can share its commit on PostgreSQL.
pub const ADD_EVENT: &str = "INSERT INTO events VALUES (?1, ?2, ?3, ?4)";

pub fn check_version(stored: usize) -> anyhow::Result<()> {
    let known = MIGRATIONS.len();
    anyhow::ensure!(
        stored <= known,
        "the data is in format {stored}, from a newer Boardhall; this one reads up to {known}. \
         Nothing was changed: run the newer release, or restore a backup"
    );
    Ok(())
}

pub trait Database: Send + Sync {
    fn read(&self, statement: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>>;

    /// Commits all the statements or none, and gives the rows that they return.
    fn write(&self, statements: Vec<Statement>) -> BoxFuture<'_, StoreResult<Vec<Row>>>;

    /// A write that does not queue behind the others.
    fn write_urgently(&self, statement: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        self.write(vec![statement])
    }

    /// Whether a write that has failed may still be on its way, as it can over a network.
    fn may_commit_late(&self) -> bool {
        false
    }
}

pub type StoreResult<T = ()> = Result<T, StoreError>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreError {
    /// A unique key was taken or a guard failed. Nothing was written.
    Conflict,
    /// The database failed. A write may or may not have been stored.
    Failed(String),
    /// A row is not as this release writes it.
    Unreadable(String),
    /// Its variant or one of its events is unknown to this release.
    UnreadableMatch(MatchId),
}

impl fmt::Display for StoreError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conflict => formatter.write_str("someone else changed it first"),
            Self::Failed(cause) => formatter.write_str(cause),
            Self::Unreadable(what) => write!(formatter, "the stored {what} is unreadable"),
            Self::UnreadableMatch(id) => write!(formatter, "the stored match {id} is unreadable"),
        }
    }
}

impl std::error::Error for StoreError {}

impl From<StoreError> for boardhall_protocol::Error {
    fn from(cause: StoreError) -> Self {
        if let StoreError::Unreadable(_) | StoreError::UnreadableMatch(_) = cause {
            tracing::error!(%cause);
        }
        match cause {
            StoreError::UnreadableMatch(_) => errors::unreadable_match(),
            _ => errors::unavailable(),
        }
    }
}

/// SQL that SQLite and PostgreSQL both take, with `?1`, `?2`… for its values.
pub struct Statement {
    pub sql: &'static str,
    pub values: Vec<Value>,
    /// Whether changing no row is a conflict.
    pub guard: bool,
}

impl Statement {
    pub fn must_change(mut self) -> Self {
        self.guard = true;
        self
    }
}

macro_rules! sql {
    ($sql:expr $(, $value:expr)* $(,)?) => {
        $crate::store::Statement { sql: $sql, values: vec![$($value.into()),*], guard: false }
    };
}
pub(crate) use sql;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
}

macro_rules! values_from {
    ($($type:ty: $value:ident => $made:expr,)*) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                $made
            }
        }
    )*};
}

values_from! {
    i64: number => Self::Integer(number),
    u64: number => Self::Integer(number.try_into().unwrap_or(i64::MAX)),
    usize: number => (number as u64).into(),
    bool: flag => Self::Integer(flag.into()),
    f64: number => Self::Real(number),
    String: text => Self::Text(text),
    &str: text => Self::Text(text.to_owned()),
    PlayerId: id => Self::Text(id.to_string()),
    MatchId: id => Self::Text(id.to_string()),
    TournamentId: id => Self::Text(id.to_string()),
    &LobbyId: id => id.as_str().into(),
    &PlaceId: id => id.lobby().map_or("", LobbyId::as_str).into(),
    &RoomId: id => Self::Text(id.to_string()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// A row, read from left to right.
pub struct Row(pub std::vec::IntoIter<Value>);

impl Row {
    pub fn take<T: FromValue>(&mut self) -> StoreResult<T> {
        let value = self.0.next().and_then(T::from_value);
        value.ok_or_else(|| StoreError::Unreadable(std::any::type_name::<T>().to_owned()))
    }
}

pub trait FromValue: Sized {
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! from_values {
    ($($type:ty: $pattern:pat => $made:expr,)*) => {$(
        impl FromValue for $type {
            fn from_value(value: Value) -> Option<Self> {
                match value {
                    $pattern => $made,
                    _ => None,
                }
            }
        }
    )*};
}

from_values! {
    i64: Value::Integer(number) => Some(number),
    i32: Value::Integer(number) => number.try_into().ok(),
    u64: Value::Integer(number) => number.try_into().ok(),
    bool: Value::Integer(number) => Some(number != 0),
    f64: Value::Real(number) => Some(number),
    String: Value::Text(text) => Some(text),
    PlayerId: Value::Text(text) => text.parse().ok(),
    MatchId: Value::Text(text) => text.parse().ok(),
    TournamentId: Value::Text(text) => text.parse().ok(),
    LobbyId: Value::Text(text) => LobbyId::typed(&text).ok(),
    PlaceId: Value::Text(text) => PlaceId::typed(Some(&*text).filter(|id| !id.is_empty())).ok(),
    RoomId: Value::Text(text) => RoomId::from_stored(&text),
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            other => T::from_value(other).map(Some),
        }
    }
}
