//! Routes about the games and their rules.

use std::sync::LazyLock;

use axum::Json;
use boardhall_protocol::{Games, LayoutAnswer, LayoutQuery, RefereeAnswer, RefereeQuery};
use tokio::sync::Semaphore;

use super::Answer;
use super::caller::{Caller, JsonBody};
use crate::{Outcome, errors, referee};

/// Runs work whose size a client chooses off the threads that serve moves, one piece at a time.
pub async fn compute<T: Send + 'static>(
    work: impl FnOnce() -> Outcome<T> + Send + 'static,
) -> Outcome<T> {
    static TURN: Semaphore = Semaphore::const_new(1);
    let turn = TURN.acquire().await;
    let done = tokio::task::spawn_blocking(move || {
        let _held_even_if_the_caller_leaves = turn;
        work()
    });
    done.await.map_err(|_| errors::unavailable())?
}

pub async fn games(_: Caller) -> Json<&'static Games> {
    static CATALOG: LazyLock<Games> = LazyLock::new(referee::catalog);
    Json(&CATALOG)
}

pub async fn schema(_: Caller) -> Json<&'static serde_json::Value> {
    static SCHEMA: LazyLock<serde_json::Value> = LazyLock::new(boardhall_protocol::schema);
    Json(&SCHEMA)
}

pub async fn referee(
    _: Caller,
    JsonBody(query): JsonBody<RefereeQuery>,
) -> Answer<Json<RefereeAnswer>> {
    if query.perft.is_some() {
        return Err(errors::no_perft().into());
    }
    Ok(Json(compute(move || referee::answer(&query)).await?))
}

pub async fn layout(
    _: Caller,
    JsonBody(query): JsonBody<LayoutQuery>,
) -> Answer<Json<LayoutAnswer>> {
    Ok(Json(referee::layout(&query)?))
}
