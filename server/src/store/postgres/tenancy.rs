//! Who may use a PostgreSQL database at once, and bringing its tables up to date.
//!
//! Advisory locks decide, because they go with their connection: a server that is killed leaves
//! none behind, and one that is only frozen keeps its own.

use anyhow::{Context, bail, ensure};
use tokio_postgres::Transaction;
use tokio_postgres::error::SqlState;

use crate::store::database::check_version;
use crate::store::{MIGRATIONS, StoreError, StoreResult};

/// The bytes of "boardhal". Every release holds this lock while it serves.
const SERVING_LOCK: i64 = 0x626f_6172_6468_616c;
/// Held by one newcomer at a time.
const ENTRY_LOCK: i64 = SERVING_LOCK + 1;
/// The bytes of "boar". With a version of the messages, it is a lock that nodes share.
const MESSAGES_LOCK: i32 = 0x626f_6172;
const STOP_THEM: &str =
    "Nothing was changed: stop all the old nodes first, and then start the new ones";

#[derive(Clone, Copy, PartialEq)]
pub enum Tenancy {
    /// One server without a bus, which could not hear of another's changes.
    Alone,
    /// One node of a cluster, whose messages have this version.
    Shared(i32),
    /// A command beside the servers.
    Visiting,
}

impl Tenancy {
    /// Takes the locks, which outlast the transaction, and brings the tables up to date in it.
    pub async fn take(self, transaction: &Transaction<'_>) -> anyhow::Result<()> {
        // The keepalives free the locks of a machine that has vanished.
        let enter = format!(
            "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
             SELECT pg_advisory_xact_lock({ENTRY_LOCK})"
        );
        run(transaction, &enter).await?;
        let stored = stored_version(transaction).await?;
        ensure!(
            stored == MIGRATIONS.len() || lock(transaction, "pg_advisory_xact_lock").await?,
            "an older Boardhall is using this database, whose format {stored} this one must \
             convert to {}. {STOP_THEM}",
            MIGRATIONS.len()
        );
        let has_room = match self {
            Self::Alone => lock(transaction, "pg_advisory_lock").await?,
            Self::Shared(_) => lock(transaction, "pg_advisory_lock_shared").await?,
            Self::Visiting => true,
        };
        ensure!(
            has_room,
            "another server is using this database; stop it, or give both the same --nats-url"
        );
        if let Self::Shared(messages) = self {
            agree_on_messages(transaction, messages).await?;
        }
        migrate(transaction, stored).await
    }
}

async fn run(transaction: &Transaction<'_>, sql: &str) -> StoreResult {
    Ok(transaction.batch_execute(sql).await?)
}

/// False if another server keeps it. One that has just stopped gets a moment to let go.
async fn lock(transaction: &Transaction<'_>, function: &str) -> StoreResult<bool> {
    let take = format!(
        "SET LOCAL lock_timeout = '2s'; SELECT {function}({SERVING_LOCK}); SET LOCAL lock_timeout = 0"
    );
    let held = [
        SqlState::LOCK_NOT_AVAILABLE,
        SqlState::T_R_DEADLOCK_DETECTED,
    ];
    match transaction.batch_execute(&take).await {
        Ok(()) => Ok(true),
        Err(cause) if cause.code().is_some_and(|code| held.contains(code)) => Ok(false),
        Err(cause) => Err(cause.into()),
    }
}

/// Nodes whose messages differ would each drop what the other says.
async fn agree_on_messages(transaction: &Transaction<'_>, own: i32) -> anyhow::Result<()> {
    let others = "SELECT objid::int FROM pg_locks JOIN pg_database ON oid = database
                  WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2
                  AND classid = $1::int::oid AND objid <> $2::int::oid LIMIT 1";
    let others = transaction.query_opt(others, &[&MESSAGES_LOCK, &own]).await;
    if let Some(other) = others.map_err(StoreError::from)? {
        bail!(
            "the running nodes send each other messages of version {}, and this one of version \
             {own}. {STOP_THEM}",
            other.get::<_, i32>(0)
        );
    }
    let share = format!("SELECT pg_advisory_lock_shared({MESSAGES_LOCK}, {own})");
    Ok(run(transaction, &share).await?)
}

async fn stored_version(transaction: &Transaction<'_>) -> anyhow::Result<usize> {
    let prepare = "CREATE TABLE IF NOT EXISTS storage_format (version BIGINT PRIMARY KEY)";
    run(transaction, prepare)
        .await
        .context("cannot make tables in PostgreSQL; give the user a database that it owns")?;
    let latest = "SELECT COALESCE(MAX(version), 0) FROM storage_format";
    let stored = usize::try_from(transaction.query_one(latest, &[]).await?.get::<_, i64>(0))?;
    check_version(stored)?;
    Ok(stored)
}

async fn migrate(transaction: &Transaction<'_>, stored: usize) -> anyhow::Result<()> {
    for (version, migration) in (1..).zip(MIGRATIONS).skip(stored) {
        let migration = migration
            .replace(
                "{key}",
                "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY",
            )
            .replace("{clustered}", "");
        let migration = format!("{migration}; INSERT INTO storage_format VALUES ({version})");
        run(transaction, &migration)
            .await
            .with_context(|| format!("migration {version} failed"))?;
    }
    Ok(())
}
