//! The store's values and errors as PostgreSQL has them.

use std::error::Error;

use bytes::BytesMut;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::store::{StoreError, Value};

type Converted<T> = Result<T, Box<dyn Error + Sync + Send>>;

impl ToSql for Value {
    fn to_sql(&self, wanted: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(number) if *wanted == Type::INT4 => {
                i32::try_from(*number)?.to_sql(wanted, out)
            }
            Self::Integer(number) => number.to_sql_checked(wanted, out),
            Self::Real(number) => number.to_sql_checked(wanted, out),
            // No stored text has a NUL, but one that is looked for must not pass for an outage.
            Self::Text(text) => text.replace('\0', "\u{fffd}").to_sql_checked(wanted, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl FromSql<'_> for Value {
    fn from_sql(given: &Type, raw: &[u8]) -> Converted<Self> {
        Ok(match *given {
            Type::INT4 => Self::Integer(i32::from_sql(given, raw)?.into()),
            Type::INT8 => Self::Integer(i64::from_sql(given, raw)?),
            Type::FLOAT8 => Self::Real(f64::from_sql(given, raw)?),
            _ => Self::Text(String::from_sql(given, raw)?),
        })
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self::Null)
    }

    fn accepts(given: &Type) -> bool {
        [Type::INT4, Type::INT8, Type::FLOAT8, Type::TEXT].contains(given)
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(cause: tokio_postgres::Error) -> Self {
        const CONFLICTS: [SqlState; 4] = [
            SqlState::LOCK_NOT_AVAILABLE,
            SqlState::UNIQUE_VIOLATION,
            SqlState::T_R_DEADLOCK_DETECTED,
            SqlState::T_R_SERIALIZATION_FAILURE,
        ];
        match cause.as_db_error() {
            Some(refusal) if CONFLICTS.contains(refusal.code()) => Self::Conflict,
            // Its details may quote a row, and so a layout.
            Some(refusal) => Self::Failed(refusal.message().to_owned()),
            None => Self::Failed(format!("{:#}", anyhow::Error::new(cause))),
        }
    }
}
