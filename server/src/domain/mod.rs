//! The pure rules. They touch no store, socket, clock, entropy or metric: all that they need from
//! outside comes as an argument.

pub mod access;
pub mod analysis;
pub mod files;
pub mod house;
pub mod listing;
pub mod matches;
pub mod notices;
pub mod pairing;
pub mod people;
pub mod places;
pub mod pushes;
pub mod puzzles;
pub mod ratings;
pub mod referee;
pub mod seeks;
pub mod tournaments;
pub mod window;
pub mod wire;
