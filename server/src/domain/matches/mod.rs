//! A match as a state machine: a command and the time give events, and events give the next state.

mod clock;
mod deadlines;
mod decide;
mod ending;
mod event;
mod history;
mod machine;
mod move_log;
mod news;
mod offers;
mod options;
mod summary;
mod terms;
#[cfg(test)]
pub mod tests;
mod view;

pub use deadlines::{Grace, Situation};
pub use decide::Command;
pub use ending::{Ender, Ending, Reason};
pub use event::{Event, Offer};
pub use machine::Match;
pub use options::{Fixture, Header, Options, Pace, custom_position};
pub use summary::{Stage, Summary, Verdict};
pub use terms::Terms;
pub use view::{Cards, table};
