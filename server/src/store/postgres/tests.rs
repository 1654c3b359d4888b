//! What only PostgreSQL does. The suite that both databases pass is in the store's own tests.

use futures_util::future::join_all;

use super::*;
use crate::store::database::ADD_EVENT;
use crate::store::sql;
use crate::store::tests::services::{Service, database_url};

async fn add(database: &Postgres, key: i64, event: &str) -> StoreResult {
    let add = sql!(ADD_EVENT, key, 1_i64, 0_i64, event);
    database.write(vec![add]).await.map(drop)
}

#[tokio::test]
async fn moves_share_a_commit_and_a_conflict_undoes_only_its_own() {
    let Some(service) = Service::postgres(None) else {
        return;
    };
    let url = database_url(service.port);
    let database = Postgres::open(&url, Tenancy::Alone).await.unwrap();
    let written = join_all((0..20).map(|key| add(&database, key, "first"))).await;
    assert!(written.iter().all(Result::is_ok));
    let commits = "SELECT COUNT(*), COUNT(DISTINCT xmin::text) FROM events";
    assert_eq!(service.sql(commits), "20|1");

    let written = join_all([20, 7, 21].map(|key| add(&database, key, "second"))).await;
    assert_eq!(written, [Ok(()), Err(StoreError::Conflict), Ok(())]);
    let events = "SELECT event FROM events WHERE match_key IN (7, 20, 21) ORDER BY match_key";
    assert_eq!(service.sql(events), "first\nsecond\nsecond");

    // Another node's takeover, not yet committed, holds up the one match and then fences it.
    let mut heir = Connection::open(&Address::parse(&url).unwrap())
        .await
        .unwrap();
    let takeover = heir.client.transaction().await.unwrap();
    let fence = "INSERT INTO events VALUES (30, 1, 0, 'fence')";
    takeover.batch_execute(fence).await.unwrap();
    let beside = async {
        add(&database, 31, "beside").await.unwrap();
        takeover.commit().await.unwrap();
    };
    let (fenced, ()) = tokio::join!(add(&database, 30, "late"), beside);
    assert_eq!(fenced, Err(StoreError::Conflict));
}

#[tokio::test]
async fn nodes_whose_messages_differ_do_not_meet() {
    let Some(service) = Service::postgres(None) else {
        return;
    };
    let url = database_url(service.port);
    let open = |messages| Postgres::open(&url, Tenancy::Shared(messages));
    let old = (open(7).await.unwrap(), open(7).await.unwrap());
    let said = open(8).await.err().unwrap().to_string();
    assert!(
        said.contains("version 7") && said.contains("stop all the old nodes"),
        "{said}"
    );
    Postgres::open(&url, Tenancy::Visiting).await.unwrap();

    drop(old);
    while service.sql("SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory'") != "0" {
        tokio::task::yield_now().await;
    }
    open(8).await.unwrap();
}
