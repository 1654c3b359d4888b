//! The store, which is the truth. Each submodule holds the queries of one subject.

mod database;
pub mod postgres;
pub mod sqlite;

pub mod armies;
pub mod chat;
pub mod lists;
pub mod matches;
pub mod outbox;
pub mod places;
pub mod players;
pub mod pushes;
pub mod puzzles;
pub mod ratings;
pub mod reviews;
pub mod studies;
pub mod summaries;
pub mod tournaments;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) use database::sql;
pub use database::{Database, MIGRATIONS, Row, Statement, StoreError, StoreResult, Value};
use outbox::Outbox;
use prometheus_client::metrics::counter::Counter;
use tokio::sync::Semaphore;

use crate::base::time::HallClock;

pub struct Store {
    database: Arc<dyn Database>,
    pub clock: HallClock,
    pub outbox: Outbox,
    healthy: AtomicBool,
    failures: Counter,
    /// Reads that may be long take turns, so that a connection is always free for the short ones.
    long_read: Semaphore,
}

impl Store {
    pub async fn open(database: Arc<dyn Database>, failures: Counter) -> StoreResult<Self> {
        let mut rows = database.read(sql!("SELECT clock FROM hall")).await?;
        let mut row = rows.pop().ok_or(StoreError::Unreadable("clock".into()))?;
        Ok(Self {
            database,
            clock: HallClock::starting_at(row.take()?),
            outbox: Outbox::default(),
            healthy: AtomicBool::new(true),
            failures,
            long_read: Semaphore::new(1),
        })
    }

    pub fn is_healthy(&self) -> bool {
        self.healthy.load(Relaxed)
    }

    /// Whether a write that has failed may yet be committed, after a later read.
    pub fn may_commit_late(&self) -> bool {
        self.database.may_commit_late()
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

    /// A write that does not queue behind the others, and whose success shows that the store works.
    pub async fn write_heartbeat(&self, statement: Statement) -> StoreResult<Vec<Row>> {
        let written = self.database.write_urgently(statement).await;
        let rows = written.inspect_err(|cause| self.note(cause))?;
        self.note_recovery();
        Ok(rows)
    }

    fn note_recovery(&self) {
        if !self.healthy.swap(true, Relaxed) {
            tracing::info!("the store works again, and the clocks go on");
        }
    }

    pub async fn write(&self, statements: Vec<Statement>) -> StoreResult<Vec<Row>> {
        let has_notices = statements.iter().any(outbox::is_notice);
        let written = self.database.write(statements).await;
        if has_notices {
            self.outbox.ring();
        }
        written.inspect_err(|cause| self.note(cause))
    }

    async fn rows(&self, query: Statement) -> StoreResult<Vec<Row>> {
        let rows = self.database.read(query).await;
        rows.inspect_err(|cause| self.note(cause))
    }

    async fn many_rows(&self, query: Statement) -> StoreResult<Vec<Row>> {
        let _turn = self.long_read.acquire().await;
        self.rows(query).await
    }

    pub async fn all<T>(
        &self,
        query: Statement,
        read: impl Fn(&mut Row) -> StoreResult<T>,
    ) -> StoreResult<Vec<T>> {
        read_each(self.rows(query).await?, read)
    }

    /// For a query whose cost a client can raise.
    async fn many<T>(
        &self,
        query: Statement,
        read: impl Fn(&mut Row) -> StoreResult<T>,
    ) -> StoreResult<Vec<T>> {
        read_each(self.many_rows(query).await?, read)
    }

    pub async fn one<T>(
        &self,
        query: Statement,
        read: impl Fn(&mut Row) -> StoreResult<T>,
    ) -> StoreResult<Option<T>> {
        Ok(self.all(query, read).await?.into_iter().next())
    }

    pub async fn count(&self, query: Statement) -> StoreResult<u64> {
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

/// A match that this release cannot read is left out, so that it fails alone.
fn read_each<T>(rows: Vec<Row>, read: impl Fn(&mut Row) -> StoreResult<T>) -> StoreResult<Vec<T>> {
    let read = rows.into_iter().map(|mut row| read(&mut row));
    read.filter(|read| !matches!(read, Err(StoreError::UnreadableMatch(_))))
        .collect()
}
