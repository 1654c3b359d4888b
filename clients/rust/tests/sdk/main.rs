//! The SDK against the real server.

mod boards;
mod faults;
mod later_servers;
mod matchmaking;
mod places;
mod relay;
mod support;
mod tournaments;
mod turns;

#[allow(dead_code, reason = "only its choice of move is called")]
#[path = "../../examples/search.rs"]
mod search;
