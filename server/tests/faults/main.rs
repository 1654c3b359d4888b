//! The real binary under faults. `server/benches/run kills stalls soak` runs the long forms.
//!
//! The load comes from `boardhall-client`, which `cargo test --workspace` builds.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod abuse;
mod disk;
mod kills;
mod load;
mod process;
mod soak;
