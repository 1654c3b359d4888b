//! Keeps a hall on the primary: holds its tenancy, and takes it again wherever the primary goes.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::pools::Pools;
use super::{Address, Connection, PATIENCE, Tenancy};
use crate::store::{StoreError, StoreResult};

const PING_EVERY: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_millis(100);

pub struct Tenant {
    /// They lead to the server that holds the tenancy's locks, and go when those do.
    pools: Arc<Mutex<Option<Arc<Pools>>>>,
    keeper: JoinHandle<()>,
}

impl Tenant {
    pub async fn move_in(address: Address, tenancy: Tenancy) -> anyhow::Result<Self> {
        let mut connection = Connection::open(&address).await?;
        let first = settle(&mut connection, &address, tenancy).await?;
        if tenancy == Tenancy::Alone {
            connection
                .ask("DELETE FROM owners; DELETE FROM nodes")
                .await?;
        }
        let pools = Arc::new(Mutex::new(Some(first)));
        let current = Arc::clone(&pools);
        let keeper = tokio::spawn(async move {
            loop {
                watch(connection).await;
                *current.lock() = None;
                let (again, pools) = come_back(&address, tenancy).await;
                (connection, *current.lock()) = (again, Some(pools));
            }
        });
        Ok(Self { pools, keeper })
    }

    pub fn pools(&self) -> StoreResult<Arc<Pools>> {
        let away =
            || StoreError::Failed("PostgreSQL is away, or another server has taken it".into());
        self.pools.lock().clone().ok_or_else(away)
    }
}

impl Drop for Tenant {
    fn drop(&mut self) {
        self.keeper.abort();
    }
}

async fn settle(
    connection: &mut Connection,
    address: &Address,
    tenancy: Tenancy,
) -> anyhow::Result<Arc<Pools>> {
    let transaction = connection.client.transaction().await?;
    // A node that freezes on its way in must not keep the others out.
    let hurry = "SET LOCAL idle_in_transaction_session_timeout = '10s'";
    transaction.batch_execute(hurry).await?;
    tenancy.take(&transaction).await?;
    transaction.commit().await?;
    Ok(Arc::new(Pools::new(&connection.config, &address.tls)?))
}

/// Returns when the server is gone. A frozen one keeps its connections open, so it is asked.
async fn watch(mut connection: Connection) {
    while timeout(PING_EVERY, &mut connection.driver).await.is_err() {
        if !matches!(timeout(PATIENCE, connection.ask("")).await, Ok(Ok(_))) {
            return;
        }
    }
}

async fn come_back(address: &Address, tenancy: Tenancy) -> (Connection, Arc<Pools>) {
    let mut logged = String::new();
    loop {
        let attempt = async {
            let mut connection = Connection::to_primary(address).await?;
            let settled = timeout(PATIENCE, settle(&mut connection, address, tenancy)).await;
            anyhow::Ok((connection, settled.map_err(|_| super::no_answer())??))
        };
        match attempt.await.map_err(|cause| format!("{cause:#}")) {
            Ok(back) => return back,
            Err(cause) if cause == logged => {}
            Err(cause) => {
                tracing::warn!("{cause}");
                logged = cause;
            }
        }
        sleep(RETRY).await;
    }
}
