//! Games as numbered actions and planes of numbers, for the Python package's environments.
//!
//! `docs/environments.md` states the encoding. Trained policies depend on every number in it, so
//! any change needs a new [`VERSION`].

mod army;
mod batch;
mod draft;
mod draughts;
mod encoding;
mod junqi;
mod morris;
mod table;
mod xiangqi;

pub use army::deal;
pub use batch::{Batch, Rows};
pub use draft::Draft;
pub use encoding::{Encoding, VERSION};
