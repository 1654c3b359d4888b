//! The Boardhall server. This library serves the project's own programs and is not public API.
#![doc(hidden)]
#![allow(missing_docs)]

// The layers, from the bottom. Each uses only those before it, as `tests/suite/layers.rs` checks.
mod base;

mod domain;

mod store;

mod runtime;

mod cluster;

mod services;

mod rooms;

mod workers;

mod api;

mod app;

#[cfg(test)]
mod simulation;

pub use app::commands::main;
pub use app::commands::serve::Server;
pub use base::settings::Settings;
