//! Write a Boardhall bot as one function from a match to a move.
//!
//! ```no_run
#![doc = include_str!("../examples/first.rs")]
//! ```
//!
//! [`Hall`] says where to connect and as whom. [`Bot`] plays over the resulting [`Connection`],
//! which other kinds of client can use by itself.

mod board;
mod bot;
mod connection;
mod error;
mod hall;
mod lobby;
mod token;
mod variants;

pub use board::{Board, Piece, Point};
pub use boardhall_engine as engine;
pub use boardhall_protocol as protocol;
pub use bot::{Bot, Decision, Report, Turn};
pub use connection::{Connection, Event};
pub use error::{Error, Failure};
pub use hall::Hall;
pub use variants::variant_of;
