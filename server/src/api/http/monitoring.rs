//! `/readyz` and `/metrics`, which has totals only: never a name, a match or a piece.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;

use super::Handled;
use super::extract::Visitor;
use crate::base::errors;
use crate::runtime::hall::Hall;
use crate::runtime::socket::queued_bytes;

pub async fn readiness(State(hall): State<Arc<Hall>>) -> Handled<&'static str> {
    match () {
        () if hall.is_stopping() => Err(errors::shutting_down().into()),
        () if !hall.store.is_healthy() => Err(errors::unavailable().into()),
        () => Ok(hall.require_service().map(|()| "ok\n")?),
    }
}

pub async fn metrics(State(hall): State<Arc<Hall>>, _: Visitor) -> impl IntoResponse {
    let content_type = "text/plain; version=0.0.4; charset=utf-8";
    ([(header::CONTENT_TYPE, content_type)], render(&hall))
}

fn render(Hall { load, metrics, .. }: &Hall) -> String {
    let tasks = tokio::runtime::Handle::current()
        .metrics()
        .num_alive_tasks();
    let mut page = String::new();
    let mut add = |name: &str, help: &str, kind: &str, value: u64| {
        let name = format!("boardhall_{name}");
        page += &format!("# HELP {name} {help}.\n# TYPE {name} {kind}\n{name} {value}\n");
    };
    for (name, help, value) in [
        ("sockets", "Open WebSockets", load.sockets.get()),
        ("matches_loaded", "Matches in memory", load.matches.get()),
        (
            "live_clocks",
            "Unfinished matches with a live clock",
            load.live_clocks.get(),
        ),
        ("queued_bytes", "Bytes waiting for sockets", queued_bytes()),
        (
            "nodes",
            "Living nodes of the hall",
            metrics.nodes.get() as usize,
        ),
        ("tasks", "Async tasks alive", tasks),
    ] {
        add(name, help, "gauge", value as u64);
    }
    for (name, help, counter) in [
        ("moves", "Moves stored", &metrics.moves),
        (
            "matches_finished",
            "Matches that ended",
            &metrics.matches_finished,
        ),
        (
            "slow_sockets_closed",
            "Sockets closed for not reading",
            &metrics.slow_sockets_closed,
        ),
        (
            "store_failures",
            "Reads and commits that failed",
            &metrics.store_failures,
        ),
        (
            "pushes_sent",
            "Pushes that a push service took",
            &metrics.pushes_sent,
        ),
        (
            "push_failures",
            "Pushes that one refused or did not answer",
            &metrics.push_failures,
        ),
        ("panics", "Rooms reloaded after a bug", &metrics.panics),
    ] {
        add(&format!("{name}_total"), help, "counter", counter.get());
    }
    page
}
