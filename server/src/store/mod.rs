//! The store, which is the truth. Each submodule holds the queries of one subject.

mod database;
pub mod postgres;
pub mod sqlite;

pub mod chat;
pub mod matches;
pub mod nodes;
pub mod places;
pub mod players;
pub mod ratings;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) use database::sql;
pub use database::{Database, MIGRATIONS, Row, Statement, StoreError, StoreResult, Value};
use prometheus_client::metrics::counter::Counter;

use crate::time::HallClock;

pub struct Store {
    database: Arc<dyn Database>,
    pub clock: HallClock,
    healthy: AtomicBool,
    failures: Counter,
}

impl Store {
    pub async fn open(database: Arc<dyn Database>, failures: Counter) -> StoreResult<Self> {
        let mut rows = database.read(sql!("SELECT clock FROM hall")).await?;
        let mut row = rows.pop().ok_or(StoreError::Unreadable("clock".into()))?;
        Ok(Self {
            database,
            clock: HallClock::starting_at(row.take()?),
            healthy: AtomicBool::new(true),
            failures,
        })
    }

    pub fn is_healthy(&self) -> bool {
        self.healthy.load(Relaxed)
    }

    pub async fn save_time(&self) -> StoreResult {
        // The row must really change, or a full disk would pass for a sound one.
        let save = sql!(
            "UPDATE hall SET clock = CASE WHEN clock = ?1 THEN ?1 - 1 ELSE ?1 END",
            self.clock.now().max(1)
        );
        self.write(vec![save]).await?;
        self.note_recovery();
        Ok(())
    }

    fn note_recovery(&self) {
        if !self.healthy.swap(true, Relaxed) {
            tracing::info!("the store works again, and the clocks go on");
        }
    }

    pub async fn write(&self, statements: Vec<Statement>) -> StoreResult<Vec<Row>> {
        self.database
            .write(statements)
            .await
            .inspect_err(|cause| self.note(cause))
    }

    async fn all<T>(
        &self,
        query: Statement,
        read: impl Fn(&mut Row) -> StoreResult<T>,
    ) -> StoreResult<Vec<T>> {
        let rows = self
            .database
            .read(query)
            .await
            .inspect_err(|cause| self.note(cause))?;
        rows.into_iter().map(|mut row| read(&mut row)).collect()
    }

    async fn one<T>(
        &self,
        query: Statement,
        read: impl Fn(&mut Row) -> StoreResult<T>,
    ) -> StoreResult<Option<T>> {
        Ok(self.all(query, read).await?.into_iter().next())
    }

    async fn count(&self, query: Statement) -> StoreResult<u64> {
        Ok(self.one(query, Row::take).await?.unwrap_or(0))
    }

    fn note(&self, cause: &StoreError) {
        if let StoreError::Failed(cause) = cause {
            self.clock.stop();
            self.failures.inc();
            if self.healthy.swap(false, Relaxed) {
                tracing::error!(%cause, "the store fails; the clocks stop until it works again");
            }
        }
    }
}
