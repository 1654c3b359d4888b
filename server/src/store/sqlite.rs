//! SQLite in a data folder, with one writer thread that commits in groups.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, ErrorCode, OpenFlags, ToSql, params_from_iter};
use tokio::sync::{Semaphore, oneshot};

use super::{Database, MIGRATIONS, Row, Statement, StoreError, StoreResult, Value};

pub const FILE_NAME: &str = "boardhall.db";
const READERS: usize = 2;
const WRITES_PER_COMMIT: usize = 1024;
const PAUSE_PER_WRITE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(3);

type Written = StoreResult<Vec<Row>>;
type Job = (Vec<Statement>, oneshot::Sender<Written>);

pub struct Sqlite {
    jobs: Option<mpsc::Sender<Job>>,
    writer: Option<JoinHandle<()>>,
    readers: Arc<Mutex<Vec<Connection>>>,
    free_readers: Arc<Semaphore>,
}

/// Makes the data folder if need be, and keeps other servers out of it while the result lives.
pub fn claim_folder(folder: &Path) -> anyhow::Result<File> {
    if folder.is_file() {
        bail!(
            "{} is a file, and --data names a folder; `boardhall restore` puts a backup into one",
            folder.display()
        );
    }
    let mut builder = DirBuilder::new();
    // The folder holds hidden pieces and password hashes.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    let lock = made.and_then(|()| File::create(folder.join("lock")));
    let lock = lock.map_err(|cause| unwritable(folder, cause))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!(
            "another server is using the data folder {}; stop it, or choose another with --data",
            folder.display()
        ),
        Err(TryLockError::Error(cause)) => Err(unwritable(folder, cause)),
    }
}

fn unwritable(folder: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    #[cfg(unix)]
    let uid = rustix::process::getuid().as_raw().to_string();
    #[cfg(not(unix))]
    let uid = "of this user";
    let folder = folder.display();
    anyhow!(
        "cannot write to the data folder {folder} as uid {uid}: {cause}; \
         run `chown -R {uid} {folder}`, or choose another with --data"
    )
}

/// The database of a hall that exists, for commands that run beside its server.
pub fn existing_file(folder: &Path) -> anyhow::Result<PathBuf> {
    let path = folder.join(FILE_NAME);
    if !path.is_file() {
        bail!(
            "there is no hall in {}; name its folder with --data",
            folder.display()
        );
    }
    Ok(path)
}

impl Sqlite {
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join(FILE_NAME);
        let connection = open_writer(&path).map_err(|cause| {
            match cause
                .downcast_ref()
                .and_then(rusqlite::Error::sqlite_error_code)
            {
                Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => unwritable(folder, cause),
                _ => cause.context(format!("cannot open {}", path.display())),
            }
        })?;
        let readers = (0..READERS).map(|_| connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY));
        let readers = readers.collect::<Result<_, _>>()?;
        let (jobs, queue) = mpsc::channel();
        let writer = std::thread::Builder::new().name("store".into());
        let writer = writer.spawn(move || commit_in_groups(&connection, &queue))?;
        Ok(Self {
            jobs: Some(jobs),
            writer: Some(writer),
            readers: Arc::new(Mutex::new(readers)),
            free_readers: Arc::new(Semaphore::new(READERS)),
        })
    }
}

impl Drop for Sqlite {
    /// The writer closes last, and so folds the log into the one database file.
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

fn open_writer(path: &Path) -> anyhow::Result<Connection> {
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
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "secure_delete", "FAST")?;
    connection.pragma_update(None, "journal_size_limit", 64 << 20)?;
    // Each live match has a page that it keeps changing. These keep such pages in memory, and copy
    // each to the database once for several moves.
    connection.pragma_update(None, "cache_size", -4000)?;
    connection.pragma_update(None, "wal_autocheckpoint", 4000)?;
    migrate(&mut connection)?;
    Ok(connection)
}

pub fn stored_version(connection: &Connection) -> anyhow::Result<usize> {
    let version = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    super::database::check_version(version)?;
    Ok(version)
}

pub fn migrate(connection: &mut Connection) -> anyhow::Result<()> {
    let transaction =
        connection.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
    for (done, migration) in MIGRATIONS
        .iter()
        .enumerate()
        .skip(stored_version(&transaction)?)
    {
        let migration = migration
            .replace("{key}", "INTEGER PRIMARY KEY AUTOINCREMENT")
            .replace("{clustered}", "WITHOUT ROWID");
        let version = done + 1;
        transaction
            .execute_batch(&migration)
            .with_context(|| format!("migration {version} failed"))?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    Ok(transaction.commit()?)
}

/// Whatever queued up during one commit shares the next one's sync.
fn commit_in_groups(connection: &Connection, queue: &mpsc::Receiver<Job>) {
    while let Ok(first) = queue.recv() {
        let more = queue.try_iter().take(WRITES_PER_COMMIT - 1);
        let (writes, waiters): (Vec<_>, Vec<_>) = [first].into_iter().chain(more).unzip();
        for (waiter, written) in waiters.into_iter().zip(commit(connection, &writes)) {
            let _ = waiter.send(written);
        }
        // A busy hall gathers larger groups, which cost less. After a lone write there is no pause.
        std::thread::sleep((PAUSE_PER_WRITE * (writes.len() as u32 - 1)).min(LONGEST_PAUSE));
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
