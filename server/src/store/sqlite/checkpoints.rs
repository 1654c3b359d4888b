//! Copies the log into the database on a thread of its own, so that no move waits for that.
//!
//! SQLite starts its log afresh only when all of it has been copied, which never happens beside
//! a busy writer. So the copier does nearly all, and the writer the last few pages.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use rusqlite::wal::CheckpointMode;
use rusqlite::{Connection, MAIN_DB};

/// A page that changes many times within this much log is copied only once.
const LOG_BYTES: i32 = 16 << 20;
/// If the copier falls this far behind, commits wait while the writer does the copying.
pub const LONGEST_LOG_BYTES: i32 = 4 * LOG_BYTES;
/// Each round copies what was written during the one before, which is less every time.
const ROUNDS: usize = 3;

/// A hall whose log reaches this length is in real use, and worth the padding.
const PADDED_FROM_BYTES: i32 = 1 << 20;
const PADDING_STEP_BYTES: usize = 256 << 10;

enum Chore {
    Pad,
    Copy,
}

pub struct Checkpoints {
    /// Lengths of the log, in pages.
    usual_length: i32,
    due_at: i32,
    pad_at: Option<i32>,
    is_copying: bool,
    requests: Option<mpsc::Sender<Chore>>,
    copied: mpsc::Receiver<()>,
    copier: Option<JoinHandle<()>>,
}

impl Checkpoints {
    /// `database` is the file that both connections have open.
    pub fn start(
        writer: &Connection,
        copier: Connection,
        database: Arc<File>,
        log: PathBuf,
    ) -> anyhow::Result<Self> {
        let page: i32 = writer.pragma_query_value(None, "page_size", |row| row.get(0))?;
        writer.pragma_update(None, "wal_autocheckpoint", LONGEST_LOG_BYTES / page)?;
        let ((requests, requested), (done, copied)) = (mpsc::channel(), mpsc::channel());
        let copy = move || {
            for chore in requested {
                if let Chore::Pad = chore {
                    // Without it, commits are only slower.
                    let _ = pad(&log);
                    continue;
                }
                for _ in 0..ROUNDS {
                    checkpoint(&copier, CheckpointMode::PASSIVE);
                    // SQLite would leave the whole sync to the checkpoint that ends the log.
                    let _ = database.sync_data();
                }
                let _ = done.send(());
            }
        };
        let thread = std::thread::Builder::new().name("checkpoints".into());
        Ok(Self {
            usual_length: LOG_BYTES / page,
            due_at: LOG_BYTES / page,
            pad_at: Some(PADDED_FROM_BYTES / page),
            is_copying: false,
            requests: Some(requests),
            copied,
            copier: Some(thread.spawn(copy)?),
        })
    }

    /// The writer calls this after each commit.
    pub fn attend(&mut self, writer: &Connection) {
        if self.is_copying && self.copied.try_recv().is_err() {
            return;
        }
        let was_copying = std::mem::take(&mut self.is_copying);
        let length = checkpoint(writer, CheckpointMode::NOOP);
        if self.pad_at.take_if(|pad_at| length >= *pad_at).is_some() {
            self.ask(Chore::Pad);
        }
        if length < self.usual_length {
            self.due_at = self.usual_length;
        } else if was_copying {
            checkpoint(writer, CheckpointMode::PASSIVE);
            // A long read, such as a backup, keeps the log from starting afresh.
            self.due_at = length + self.usual_length / 8;
        } else if length >= self.due_at {
            self.is_copying = self.ask(Chore::Copy);
        }
    }

    fn ask(&self, chore: Chore) -> bool {
        let requests = self.requests.as_ref();
        requests.is_some_and(|requests| requests.send(chore).is_ok())
    }
}

impl Drop for Checkpoints {
    fn drop(&mut self) {
        self.requests = None;
        if let Some(copier) = self.copier.take() {
            let _ = copier.join();
        }
    }
}

/// Fills the log's file with zeros, which SQLite takes for its end. A commit that lengthens the file
/// must wait for the file system's journal, and so for whatever else was written to that disk.
///
/// An append lands after all that was written before it, so it cannot overwrite a commit.
fn pad(log: &Path) -> std::io::Result<()> {
    let (mut log, zeros) = (
        File::options().append(true).open(log)?,
        vec![0; PADDING_STEP_BYTES],
    );
    // The log goes on growing while it is copied.
    while log.metadata()?.len() < (LOG_BYTES + LOG_BYTES / 8) as u64 {
        log.write_all(&zeros)?;
        log.sync_data()?;
    }
    Ok(())
}

/// Gives the log's length. A failure loses nothing, since the log stays until it is copied.
fn checkpoint(connection: &Connection, mode: CheckpointMode) -> i32 {
    let lengths = connection.wal_checkpoint_v2(Some(MAIN_DB), mode);
    lengths.map_or(i32::MAX / 2, |(length, _copied)| length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::sqlite::{FILE_NAME, Sqlite};
    use crate::store::{Database, sql};

    #[tokio::test]
    async fn a_log_that_is_padded_beside_a_writer_is_recovered_whole() {
        let [folder, crashed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (database, log) = (
            Sqlite::open(folder.path()).unwrap(),
            format!("{FILE_NAME}-wal"),
        );
        let length = || folder.path().join(&log).metadata().unwrap().len();
        for row in 0..200_i64 {
            let add = sql!(
                "INSERT INTO events VALUES (1, ?1, 0, ?2)",
                row,
                "x".repeat(1 << 14)
            );
            database.write(vec![add]).await.unwrap();
        }
        let is_padded = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            length() > LOG_BYTES as u64
        };
        assert!((0..6000).any(is_padded));
        for name in [FILE_NAME, &log] {
            std::fs::copy(folder.path().join(name), crashed.path().join(name)).unwrap();
        }
        let file = Connection::open(crashed.path().join(FILE_NAME)).unwrap();
        let bytes = file.query_row("SELECT SUM(LENGTH(event)) FROM events", [], |row| {
            row.get(0)
        });
        assert_eq!(bytes, Ok(200 << 14));
    }

    #[tokio::test]
    async fn the_log_starts_afresh_beside_a_writer_that_never_rests() {
        let folder = tempfile::tempdir().unwrap();
        let database = Sqlite::open(folder.path()).unwrap();
        let log = folder.path().join(format!("{FILE_NAME}-wal"));
        // The log's header counts its fresh starts.
        let starts = || {
            let mut header = [0; 16];
            std::io::Read::read_exact(&mut File::open(&log).unwrap(), &mut header).unwrap();
            header[15]
        };
        let (before, mut rows) = (starts(), 0_i64);
        while starts() < before + 2 {
            let length = log.metadata().unwrap().len();
            assert!(length < LONGEST_LOG_BYTES as u64, "nothing is copied");
            let bytes = if rows < 30 { 1 << 19 } else { 1 << 14 };
            let add = "INSERT INTO events VALUES (1, ?1, 0, ?2)";
            let add = sql!(add, rows, "x".repeat(bytes));
            database.write(vec![add]).await.unwrap();
            rows += 1;
        }
        drop(database);
        assert!(!log.exists());
        let file = Connection::open(folder.path().join(FILE_NAME)).unwrap();
        let count = file.query_row("SELECT COUNT(*) FROM events", [], |row| row.get(0));
        assert_eq!(count, Ok(rows));
    }
}
