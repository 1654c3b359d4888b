//! A tournament as a pure machine: requests and time give events, and events give its state.

mod csv;
mod decide;
mod event;
mod machine;
mod plan;
mod schedule;
mod view;

#[cfg(test)]
mod tests;

pub use csv::standings_csv;
pub use decide::{Command, Score};
pub use event::Event;
pub use machine::Tournament;
pub use plan::{Header, Plan};
pub use schedule::{Moment, Start};
pub use view::{Cards, entries, shorten};
