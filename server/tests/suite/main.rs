//! The `boardhall` binary as its clients see it.

#[path = "../support/mod.rs"]
mod support;

mod accounts;
mod bad_input;
mod belonging;
mod chat;
mod clocks;
mod commands;
mod common;
mod crowds;
mod doors;
mod files;
mod hello;
mod house;
mod junqi;
mod layers;
mod lobbies;
mod loopholes;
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
