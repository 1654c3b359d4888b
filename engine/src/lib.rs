//! The rules of draughts, nine men's morris, xiangqi and Junqi.
//!
//! [`Game`] plays any of them through text, as the server does. Each game's module has a typed
//! implementation of [`Rules`] and a small board that is cheap to copy, for search.
//! The crate does no I/O and reads no clock.

mod catalog;
mod game;
mod refusal;
mod rules;
mod typed_text;
mod view;

pub mod bot;

pub mod draughts;

pub mod junqi;

pub mod morris;

pub mod record;

pub mod xiangqi;

pub use catalog::{GameInfo, Setup, Variant, games};
pub use game::{Game, Played};
pub use refusal::{Param, Refusal};
pub use rules::{Action, Effects, Outcome, Rules, Seat};
pub use view::{Hints, View, Viewer};
