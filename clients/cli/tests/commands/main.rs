//! `play`, `bot` and `arena` as people run them, against the real server.
#![cfg(unix)]

mod arena;
mod draughts_engines;
mod later_servers;
mod lobbies;
mod play;
mod programs;
mod support;
mod tournaments;

#[allow(dead_code, reason = "the SDK's tests use the rest")]
#[path = "../../../rust/tests/sdk/relay.rs"]
mod relay;
