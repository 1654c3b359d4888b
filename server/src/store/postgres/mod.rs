//! PostgreSQL, for one server or for the nodes of a cluster.

mod address;
mod groups;
mod pools;
mod primary;
mod tenancy;
mod tenant;
#[cfg(test)]
mod tests;
mod tls;
mod values;

use std::sync::Arc;
use std::time::Duration;

pub use address::Address;
use futures_util::future::BoxFuture;
use groups::Groups;
use pools::run_in;
pub use primary::Connection;
pub use tenancy::Tenancy;
use tenant::Tenant;

use super::{Database, Row, Statement, StoreError, StoreResult};

/// For a free connection and the answer together.
const PATIENCE: Duration = Duration::from_secs(4);

pub struct Postgres {
    tenant: Arc<Tenant>,
    groups: Groups,
}

impl Postgres {
    pub async fn open(url: &str, tenancy: Tenancy) -> anyhow::Result<Self> {
        let tenant = Arc::new(Tenant::move_in(Address::parse(url)?, tenancy).await?);
        Ok(Self {
            groups: Groups::start(Arc::downgrade(&tenant)),
            tenant,
        })
    }
}

fn no_answer() -> StoreError {
    StoreError::Failed("PostgreSQL does not answer".into())
}

impl Database for Postgres {
    fn may_commit_late(&self) -> bool {
        true
    }

    fn read(&self, statement: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        Box::pin(async move { run_in(&self.tenant.pools()?.readers, &[statement]).await })
    }

    fn write(&self, statements: Vec<Statement>) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        Box::pin(async move {
            match self.groups.write(&statements).await {
                // On its own, a write meets no conflict but its own.
                None | Some(Err(StoreError::Conflict)) => {
                    Box::pin(run_in(&self.tenant.pools()?.writers, &statements)).await
                }
                Some(written) => written.map(|()| Vec::new()),
            }
        })
    }

    fn write_urgently(&self, statement: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        Box::pin(async move { run_in(&self.tenant.pools()?.urgent, &[statement]).await })
    }
}
