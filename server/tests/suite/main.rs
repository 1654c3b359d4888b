//! The `boardhall` binary as its clients see it.

#[path = "../support/mod.rs"]
mod support;

mod accounts;
mod analysis;
mod archive;
mod bad_input;
mod belonging;
mod chat;
mod clocks;
mod commands;
mod common;
mod crowds;
mod doors;
mod entrants;
mod fair_games;
mod files;
mod hello;
mod house;
mod junqi;
mod layers;
mod living_hall;
mod lobbies;
mod loopholes;
mod moderation;
mod offers;
mod play;
mod push_delivery;
mod pushes;
mod puzzles;
mod ratings;
mod recovery;
mod rights;
mod routes;
mod schema;
mod studies;
mod tables;
mod tournaments;
mod twins;
