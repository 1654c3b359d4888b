//! The real binary under faults. `server/benches/run kills stalls soak` runs the long forms.
//!
//! The load comes from `boardhall-client`, which `cargo test --workspace` builds.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

#[path = "../suite/common.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod common;

mod abuse;
mod disk;
mod fairness;
mod kills;
mod load;
mod process;
mod soak;
mod time;
