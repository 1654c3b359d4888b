//! PostgreSQL, which groups the commits of its connections by itself.

mod address;
mod tenancy;
mod values;

use std::time::Duration;

pub use address::Address;
use deadpool_postgres::{GenericClient, Hook, HookError, Manager, Object, Pool, PoolError};
use futures_util::TryStreamExt;
use futures_util::future::BoxFuture;
use tenancy::Tenant;
pub use tenancy::{Connection, Tenancy};
use tokio::time::{Instant, timeout_at};

use super::{Database, Row, Statement, StoreError, StoreResult, Value};

const READERS: usize = 4;
const WRITERS: usize = 12;
/// For a free connection and the answer together.
const PATIENCE: Duration = Duration::from_secs(4);
/// A frozen node must not hold rows for longer than its lease, and a commit must be on disk.
const SESSION_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '2s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

pub struct Postgres {
    readers: Pool,
    writers: Pool,
    urgent: Pool,
    tenant: Tenant,
}

impl Postgres {
    pub async fn open(url: &str, tenancy: Tenancy) -> anyhow::Result<Self> {
        let address = Address::parse(url)?;
        let mut connection = Connection::open(&address, tenancy).await?;
        connection.migrate().await?;
        if tenancy == Tenancy::Alone {
            let forget_cluster = "DELETE FROM owners; DELETE FROM nodes";
            connection.client.batch_execute(forget_cluster).await?;
        }
        Ok(Self {
            readers: pool(&address, READERS)?,
            writers: pool(&address, WRITERS)?,
            urgent: pool(&address, 1)?,
            tenant: Tenant::keep(connection, address, tenancy),
        })
    }

    async fn run_in(&self, pool: &Pool, statements: &[Statement]) -> StoreResult<Vec<Row>> {
        if !self.tenant.is_held() {
            return Err(StoreError::Failed(
                "PostgreSQL is away, or another server has taken it".into(),
            ));
        }
        let deadline = Instant::now() + PATIENCE;
        let mut client = match timeout_at(deadline, pool.get())
            .await
            .map_err(|_| no_answer())?
        {
            Ok(client) => client,
            Err(PoolError::Backend(cause)) => return Err(cause.into()),
            Err(cause) => return Err(StoreError::Failed(cause.to_string())),
        };
        match timeout_at(deadline, run_atomically(&mut client, statements)).await {
            Ok(done @ (Ok(_) | Err(StoreError::Conflict))) => done,
            // It may hang, or lead to a server that is no longer the primary.
            failed => {
                drop(Object::take(client));
                failed.map_err(|_| no_answer())?
            }
        }
    }
}

fn no_answer() -> StoreError {
    StoreError::Failed("PostgreSQL does not answer".into())
}

fn pool(address: &Address, size: usize) -> anyhow::Result<Pool> {
    let configure = Hook::async_fn(|client, _| {
        Box::pin(async move {
            client
                .batch_execute(SESSION_SETTINGS)
                .await
                .map_err(HookError::Backend)
        })
    });
    let manager = Manager::new(address.config.clone(), address.tls.clone());
    Ok(Pool::builder(manager)
        .max_size(size)
        .post_create(configure)
        .build()?)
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

impl Database for Postgres {
    fn may_commit_late(&self) -> bool {
        true
    }

    fn read(&self, statement: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        Box::pin(async move { self.run_in(&self.readers, &[statement]).await })
    }

    fn write(&self, statements: Vec<Statement>) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        Box::pin(async move { self.run_in(&self.writers, &statements).await })
    }

    fn write_urgently(&self, statement: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        Box::pin(async move { self.run_in(&self.urgent, &[statement]).await })
    }
}
