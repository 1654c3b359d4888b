#![doc = include_str!("../README.md")]

mod catalog;
mod game;
mod instructions;
mod refusal;
mod rules;
mod typed_text;
mod view;

pub mod analysis;

pub mod bot;

#[doc(hidden)]
pub mod coach;

pub mod draughts;

pub mod junqi;

#[doc(hidden)]
pub mod learning;

pub mod morris;

pub mod record;

pub mod xiangqi;

pub use catalog::{GameInfo, PointInfo, PositionFormat, Setup, Variant, VariantInfo, games};
pub use game::{Game, Played};
pub use refusal::{Param, Refusal};
pub use rules::{Action, Effects, Outcome, Rules, Seat};
pub use view::{Hints, View, Viewer};
