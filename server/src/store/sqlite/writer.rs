//! The one thread that writes. A sync costs far more than a write, so it commits in groups.

use std::fs::File;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::checkpoints::Checkpoints;
use super::run;
use crate::store::{Row, Statement, StoreError, StoreResult};

const WRITES_PER_COMMIT: usize = 1024;
const PAUSE_PER_WRITE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(3);
/// How long a hall counts as busy after two writes have met.
const BUSY_SPELL: Duration = Duration::from_millis(20);

pub type Written = StoreResult<Vec<Row>>;
pub type Job = (Vec<Statement>, oneshot::Sender<Written>);

/// The fields close in this order.
pub struct Writer {
    pub checkpoints: Checkpoints,
    /// As the last connection, it folds the log into the database when it closes.
    pub connection: Connection,
    /// Closing any handle of a file drops the process's locks on it, so this one outlives all.
    pub _database: Arc<File>,
}

impl Writer {
    /// Whatever queued up during one commit shares the next one's sync.
    pub fn serve(mut self, queue: &mpsc::Receiver<Job>) {
        let mut pacing = Pacing::new(Instant::now());
        let mut next: Option<Job> = None;
        loop {
            let was_waiting = next.is_some();
            let Some(first) = next.or_else(|| queue.recv().ok()) else {
                return;
            };
            std::thread::sleep(pacing.wait_before_commit(was_waiting, Instant::now()));
            let more = queue.try_iter().take(WRITES_PER_COMMIT - 1);
            let (writes, waiters): (Vec<_>, Vec<_>) = [first].into_iter().chain(more).unzip();
            let results = commit(&self.connection, &writes);
            // Asked before anyone is answered, so that one match's next move is not taken for company.
            next = queue.try_recv().ok();
            for (waiter, written) in waiters.into_iter().zip(results) {
                let _ = waiter.send(written);
            }
            self.checkpoints.attend(&self.connection);
            pacing.note_commit(writes.len(), Instant::now());
        }
    }
}

/// A busy hall waits a moment for more writes, since larger groups cost less. A quiet one never waits.
struct Pacing {
    busy_until: Instant,
    paused_until: Instant,
}

impl Pacing {
    fn new(now: Instant) -> Self {
        Self {
            busy_until: now,
            paused_until: now,
        }
    }

    /// `was_waiting` is whether the first write came during the last commit.
    fn wait_before_commit(&mut self, was_waiting: bool, now: Instant) -> Duration {
        let pause = self.paused_until.saturating_duration_since(now);
        if was_waiting {
            self.busy_until = now + BUSY_SPELL;
        }
        // Writes come in bursts. If the first went at once, the rest would wait out its whole sync.
        match !was_waiting && now < self.busy_until {
            true => pause.max(PAUSE_PER_WRITE),
            false => pause,
        }
    }

    fn note_commit(&mut self, writes: usize, now: Instant) {
        self.paused_until = now + (PAUSE_PER_WRITE * (writes as u32 - 1)).min(LONGEST_PAUSE);
        if writes > 1 {
            self.busy_until = now + BUSY_SPELL;
        }
    }
}

/// One transaction, in which a conflict undoes only the write that met it.
pub fn commit(connection: &Connection, writes: &[Vec<Statement>]) -> Vec<Written> {
    let attempt = || {
        control(connection, "BEGIN IMMEDIATE")?;
        let mut results = Vec::with_capacity(writes.len());
        for statements in writes {
            match write_one(connection, statements) {
                Err(cause) if cause != StoreError::Conflict => return Err(cause),
                written => results.push(written),
            }
        }
        control(connection, "COMMIT").map(|()| results)
    };
    attempt().unwrap_or_else(|cause| {
        let _ = control(connection, "ROLLBACK");
        writes.iter().map(|_| Err(cause.clone())).collect()
    })
}

fn write_one(connection: &Connection, statements: &[Statement]) -> Written {
    if let [atomic_by_itself] = statements {
        return run(connection, atomic_by_itself);
    }
    control(connection, "SAVEPOINT one")?;
    let rows: StoreResult<Vec<_>> = statements
        .iter()
        .map(|statement| run(connection, statement))
        .collect();
    match &rows {
        Err(StoreError::Conflict) => control(connection, "ROLLBACK TO one")?,
        Err(cause) => return Err(cause.clone()),
        Ok(_) => {}
    }
    control(connection, "RELEASE one")?;
    Ok(rows?.into_iter().flatten().collect())
}

fn control(connection: &Connection, sql: &str) -> StoreResult {
    connection.prepare_cached(sql)?.execute([])?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_busy_hall_waits_for_more_writes() {
        let (now, millisecond) = (Instant::now(), Duration::from_millis(1));
        let mut pacing = Pacing::new(now);
        pacing.note_commit(1, now);
        assert_eq!(pacing.wait_before_commit(false, now), Duration::ZERO);
        assert_eq!(pacing.wait_before_commit(true, now), Duration::ZERO);
        assert_eq!(
            pacing.wait_before_commit(false, now + millisecond),
            PAUSE_PER_WRITE
        );
        pacing.note_commit(500, now);
        assert_eq!(pacing.wait_before_commit(true, now), LONGEST_PAUSE);
        assert_eq!(
            pacing.wait_before_commit(false, now + BUSY_SPELL),
            Duration::ZERO
        );
    }
}
