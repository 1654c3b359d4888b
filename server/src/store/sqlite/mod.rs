//! SQLite in a data folder.

mod checkpoints;
mod folder;
mod format;
mod values;
mod writer;

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, bail};
use checkpoints::{Checkpoints, LONGEST_LOG_BYTES};
pub use folder::{FILE_NAME, claim_folder, existing_file};
use format::stored_version;
pub use format::{holds_a_hall, migrate, migrate_to};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OpenFlags, params_from_iter};
use tokio::sync::{Semaphore, oneshot};
#[cfg(test)]
pub use writer::commit;
use writer::{Job, Writer, Written};

use super::{Database, MIGRATIONS, Row, Statement, StoreError, StoreResult, Value};

const READERS: usize = 2;
/// A move of some 40 bytes puts a whole page into the log, so pages are small. Smaller ones
/// split so often that they cost more CPU. A file keeps the size that it was made with.
pub const PAGE_BYTES: i32 = 2048;

pub struct Sqlite {
    jobs: Option<mpsc::Sender<Job>>,
    writer: Option<JoinHandle<()>>,
    readers: Arc<Mutex<Vec<Connection>>>,
    free_readers: Arc<Semaphore>,
}

impl Sqlite {
    /// For a caller that has claimed the folder.
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join(FILE_NAME);
        let writer = open_writer(&path).map_err(|cause| {
            match cause
                .downcast_ref()
                .and_then(rusqlite::Error::sqlite_error_code)
            {
                Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
                    folder::unwritable(folder, cause)
                }
                _ => cause.context(format!("cannot open {}", path.display())),
            }
        })?;
        let readers = (0..READERS).map(|_| connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY));
        let readers = readers.collect::<Result<_, _>>()?;
        let (jobs, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().name("store".into());
        Ok(Self {
            jobs: Some(jobs),
            writer: Some(thread.spawn(move || writer.serve(&queue))?),
            readers: Arc::new(Mutex::new(readers)),
            free_readers: Arc::new(Semaphore::new(READERS)),
        })
    }

    /// For a command beside the server, whose format must not change under it.
    pub fn visit(folder: &Path) -> anyhow::Result<Self> {
        let path = existing_file(folder)?;
        let stored = connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)
            .map_err(anyhow::Error::from)
            .and_then(|connection| stored_version(&connection));
        let _folder = match stored {
            Ok(stored) if stored < MIGRATIONS.len() => Some(claim_folder(folder).context(
                "the data is from an older Boardhall, and nothing was changed; \
                 stop the old server first, or use its own program",
            )?),
            _ => None,
        };
        Self::open(folder)
    }
}

impl Drop for Sqlite {
    fn drop(&mut self) {
        self.readers.lock().clear();
        self.jobs = None;
        if let Some(writer) = self.writer.take() {
            let _ = writer.join();
        }
    }
}

impl Database for Sqlite {
    fn read(&self, statement: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        Box::pin(async move {
            let permit = Arc::clone(&self.free_readers).acquire_owned().await;
            let readers = Arc::clone(&self.readers);
            let rows = tokio::task::spawn_blocking(move || {
                let _held_even_if_the_caller_leaves = permit;
                let connection = readers.lock().pop().ok_or_else(closed)?;
                let rows = run(&connection, &statement);
                readers.lock().push(connection);
                rows
            });
            rows.await.map_err(|_| closed())?
        })
    }

    fn write(&self, statements: Vec<Statement>) -> BoxFuture<'_, Written> {
        let (done, written) = oneshot::channel();
        if let Some(jobs) = &self.jobs {
            let _ = jobs.send((statements, done));
        }
        Box::pin(async { written.await.map_err(|_| closed())? })
    }
}

fn closed() -> StoreError {
    StoreError::Failed("the database is closed".into())
}

pub fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(Duration::from_secs(2))?;
    connection.set_prepared_statement_cache_capacity(100);
    // The container has no writable folder but the data's.
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    Ok(connection)
}

fn open_writer(path: &Path) -> anyhow::Result<Writer> {
    let mut connection = connect(
        path,
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE,
    )?;
    // SQLite falls back to reading alone without a word.
    if connection.is_readonly(rusqlite::MAIN_DB)? {
        let read_only = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_READONLY);
        bail!(rusqlite::Error::SqliteFailure(read_only, None));
    }
    // Checked before any setting that would write to the file.
    stored_version(&connection)?;
    connection.pragma_update(None, "page_size", PAGE_BYTES)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    make_durable(&connection)?;
    connection.pragma_update(None, "secure_delete", "FAST")?;
    connection.pragma_update(None, "journal_size_limit", LONGEST_LOG_BYTES)?;
    // Each live match has a page that it keeps changing. This keeps such pages in memory.
    connection.pragma_update(None, "cache_size", -4000)?;
    migrate(&mut connection)?;
    let copier = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    make_durable(&copier)?;
    let database = Arc::new(File::options().write(true).open(path)?);
    Ok(Writer {
        checkpoints: Checkpoints::start(
            &connection,
            copier,
            Arc::clone(&database),
            path.with_file_name(format!("{FILE_NAME}-wal")),
        )?,
        connection,
        _database: database,
    })
}

fn make_durable(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "fullfsync", true)
}

pub fn run(connection: &Connection, statement: &Statement) -> StoreResult<Vec<Row>> {
    let mut prepared = connection.prepare_cached(statement.sql)?;
    let width = prepared.column_count();
    let rows = prepared.query_map(params_from_iter(&statement.values), |row| {
        let values = (0..width).map(|column| row.get_ref(column).map(Value::from));
        Ok(Row(values.collect::<Result<Vec<_>, _>>()?.into_iter()))
    });
    let rows = rows?.collect::<Result<Vec<_>, _>>()?;
    if statement.guard && connection.changes() == 0 {
        return Err(StoreError::Conflict);
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    /// Earlier ones can corrupt a file when one connection writes while another checkpoints.
    #[test]
    fn sqlite_is_3_51_3_or_later() {
        assert!(rusqlite::version_number() >= 3_051_003);
    }
}
