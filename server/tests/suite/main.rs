//! The `boardhall` binary as its clients see it.

#[path = "../support/mod.rs"]
mod support;

mod accounts;
mod bad_input;
mod chat;
mod clocks;
mod commands;
mod common;
mod doors;
mod files;
mod hello;
mod house;
mod junqi;
mod lobbies;
mod moderation;
mod offers;
mod play;
mod ratings;
mod recovery;
mod rights;
mod routes;
mod schema;
mod tables;
mod twins;
