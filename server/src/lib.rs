//! The Boardhall server. This library serves the project's own programs and is not public API.
#![doc(hidden)]
#![allow(missing_docs)]

mod access;
mod cluster;
mod commands;
mod errors;
mod files;
mod hall;
mod http;
mod lobbies;
mod matches;
mod metrics;
mod people;
mod records;
mod referee;
mod rooms;
mod secrets;
mod session;
mod settings;
#[cfg(test)]
mod simulation;
mod socket;
mod store;
mod text;
mod throttle;
mod time;
mod wire;

pub use commands::main;
pub use commands::serve::Server;
pub use settings::Settings;

type PlayerId = uuid::Uuid;
type MatchId = uuid::Uuid;

/// The result of anything that a client asked for.
type Outcome<T = ()> = Result<T, boardhall_protocol::Error>;
