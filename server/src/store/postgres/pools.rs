//! The connections to one server, and running statements on them.

use deadpool_postgres::{GenericClient, Hook, HookError, Manager, Object, Pool, PoolError};
use futures_util::TryStreamExt;
use tokio::time::{Instant, timeout_at};
use tokio_postgres::Config;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{PATIENCE, no_answer};
use crate::store::{Row, Statement, StoreError, StoreResult, Value};

const READERS: usize = 4;
const WRITERS: usize = 11;
/// A frozen node must not hold rows for longer than its lease, and a commit must be on disk.
const SESSION_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '2s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";
/// A group of moves gives up rather than wait for a row that concerns only one of them.
const GROUP_SETTINGS: &str = "SET lock_timeout = '20ms'";

pub struct Pools {
    pub readers: Pool,
    pub writers: Pool,
    pub groups: Pool,
    pub urgent: Pool,
}

impl Pools {
    pub fn new(config: &Config, tls: &MakeRustlsConnect) -> anyhow::Result<Self> {
        let pool = |size, settings: &'static str| {
            let configure = Hook::async_fn(move |client, _| {
                Box::pin(async move {
                    let settings = format!("{SESSION_SETTINGS}; {settings}");
                    client
                        .batch_execute(&settings)
                        .await
                        .map_err(HookError::Backend)
                })
            });
            let builder = Pool::builder(Manager::new(config.clone(), tls.clone()));
            builder.max_size(size).post_create(configure).build()
        };
        Ok(Self {
            readers: pool(READERS, "")?,
            writers: pool(WRITERS, "")?,
            groups: pool(1, GROUP_SETTINGS)?,
            urgent: pool(1, "")?,
        })
    }
}

/// A connection that is borrowed until a deadline, which covers the wait for it too.
pub struct Loan {
    pub client: Object,
    pub deadline: Instant,
}

impl Loan {
    pub async fn from(pool: &Pool) -> StoreResult<Self> {
        let deadline = Instant::now() + PATIENCE;
        match timeout_at(deadline, pool.get())
            .await
            .map_err(|_| no_answer())?
        {
            Ok(client) => Ok(Self { client, deadline }),
            Err(PoolError::Backend(cause)) => Err(cause.into()),
            Err(cause) => Err(StoreError::Failed(cause.to_string())),
        }
    }

    /// A connection that has failed may hang, so it does not go back.
    pub fn end<T>(self, outcome: Option<StoreResult<T>>) -> StoreResult<T> {
        if !matches!(outcome, Some(Ok(_) | Err(StoreError::Conflict))) {
            drop(Object::take(self.client));
        }
        outcome.ok_or_else(no_answer)?
    }
}

pub async fn run_in(pool: &Pool, statements: &[Statement]) -> StoreResult<Vec<Row>> {
    let mut loan = Loan::from(pool).await?;
    let outcome = timeout_at(loan.deadline, run_atomically(&mut loan.client, statements)).await;
    loan.end(outcome.ok())
}

async fn run_atomically(client: &mut Object, statements: &[Statement]) -> StoreResult<Vec<Row>> {
    if let [atomic_by_itself] = statements {
        return run(client, atomic_by_itself).await;
    }
    let (transaction, mut rows) = (client.transaction().await?, Vec::new());
    for statement in statements {
        rows.extend(run(&transaction, statement).await?);
    }
    transaction.commit().await?;
    Ok(rows)
}

async fn run(client: &impl GenericClient, statement: &Statement) -> StoreResult<Vec<Row>> {
    let prepared = client
        .prepare_cached(&statement.sql.replace('?', "$"))
        .await?;
    let mut stream = std::pin::pin!(client.query_raw(&prepared, &statement.values).await?);
    let mut rows = Vec::new();
    while let Some(row) = stream.try_next().await? {
        let values: Result<Vec<Value>, _> =
            (0..row.len()).map(|column| row.try_get(column)).collect();
        rows.push(Row(values?.into_iter()));
    }
    match statement.guard && stream.rows_affected() == Some(0) {
        true => Err(StoreError::Conflict),
        false => Ok(rows),
    }
}
