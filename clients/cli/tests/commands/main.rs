//! `play`, `bot` and `arena` as people run them, against the real server.
#![cfg(unix)]

mod arena;
mod play;
mod programs;
mod support;
