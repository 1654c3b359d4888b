//! What a host does with the real binary: start, stop, limit, watch, back up, and put behind a proxy.
#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod backup;
mod host_link;
mod limits;
mod monitoring;
mod process;
mod proxy;
mod settings;
mod starting;
mod stopping;
