//! Reviews and puzzles, for the server. `docs/review-method.md` has the method and its figures.

mod chance;
mod puzzle;
mod review;

pub use chance::{Verdict, chance};
pub use puzzle::{Puzzle, Step, puzzle};
pub use review::{Judged, Review};
