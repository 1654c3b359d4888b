//! The store's values and errors as SQLite has them.

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{ErrorCode, ToSql};

use crate::store::{StoreError, Value};

impl From<rusqlite::Error> for StoreError {
    fn from(cause: rusqlite::Error) -> Self {
        match cause.sqlite_error_code() {
            Some(ErrorCode::ConstraintViolation) => Self::Conflict,
            _ => Self::Failed(cause.to_string()),
        }
    }
}

impl From<ValueRef<'_>> for Value {
    fn from(value: ValueRef<'_>) -> Self {
        match value {
            ValueRef::Null => Self::Null,
            ValueRef::Integer(number) => Self::Integer(number),
            ValueRef::Real(number) => Self::Real(number),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
                Self::Text(String::from_utf8_lossy(bytes).into_owned())
            }
        }
    }
}

impl ToSql for Value {
    fn to_sql(&self, target: Assign<'_>) -> rusqlite::Result<()> {
        match self {
            Self::Null => target.assign_null(),
            Self::Integer(number) => target.assign_int(*number),
            Self::Real(number) => target.assign_real(*number),
            Self::Text(text) => target.assign_transient_text(text),
        }
    }
}
