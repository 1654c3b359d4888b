//! What the release promised: its data opens whole, and its protocol still holds.
//!
//! Its programs and flags are tried in `clients/python/tests/test_release.py`.

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/common.rs"]
mod common;
#[path = "../services/mod.rs"]
mod services;
#[path = "../support/mod.rs"]
mod support;

mod data;
mod history;
mod recording;
mod schema;
mod survey;
mod unreadable;
