//! The engine's view of a position: the best lines, each with a score.
//!
//! ```
//! use boardhall_engine::analysis::{Options, analyse};
//! use boardhall_engine::{Game, Variant};
//!
//! let mut game = Game::new(Variant::find("draughts", "international")?, None)?;
//! for text in ["32-28", "18-23", "37-32"] {
//!     game.play(text)?;
//! }
//! let analysis = analyse(&game, &Options::new(3, Some(8)), || false)?;
//! // Black gives a man and takes three.
//! assert_eq!(analysis.lines[0].moves[0], "23-29");
//! assert!(analysis.lines[0].score > 150);
//! # Ok::<(), boardhall_engine::Refusal>(())
//! ```

use crate::bot::alphabeta::{Analyst, Inquiry, Table};
use crate::{Game, Refusal, Variant};

/// How much to find out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// How many of the best moves get a line. 0 counts as 1.
    pub lines: usize,
    /// The plies to look ahead, from 1 to 60. With `None`, the search goes on until it is stopped.
    pub depth: Option<u32>,
}

impl Options {
    /// Asks for this many lines, to this depth.
    pub const fn new(lines: usize, depth: Option<u32>) -> Self {
        Self { lines, depth }
    }
}

/// One line, and no limit on depth.
impl Default for Options {
    fn default() -> Self {
        Self::new(1, None)
    }
}

/// A move and the best play after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// At least one move, in canonical spelling. A huff or a demand is a move too.
    pub moves: Vec<String>,
    /// For the side to move, in hundredths of a man. In xiangqi a horse is about 400.
    /// A forced result is near ±30,000.
    pub score: i32,
    /// For a forced result, the plies until the end: negative if the side to move loses.
    pub wins_in: Option<i32>,
}

/// What [`analyse`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The plies that it looked ahead, forced moves and exchanges aside. 0 if the game is over.
    pub depth: u32,
    /// Best first. None if the game is over.
    pub lines: Vec<Line>,
}

/// Searches deeper and deeper until `stop` returns `true`, the depth is reached or the result is
/// certain. There is an answer however soon it is stopped. Its memory grows with
/// the search, to 4 MiB at most.
///
/// A game in which a draw was due is analysed as if it began here. A game with hidden pieces is
/// refused as `no_analysis`.
pub fn analyse(
    game: &Game,
    options: &Options,
    mut stop: impl FnMut() -> bool,
) -> Result<Analysis, Refusal> {
    let examine = analyst(game.variant())?;
    if game.is_won() {
        let lines = Vec::new();
        return Ok(Analysis { depth: 0, lines });
    }
    let inquiry = Inquiry {
        lines: options.lines.max(1),
        depth: options.depth.unwrap_or(u32::MAX),
        ..Inquiry::within(u64::MAX)
    };
    let found = examine(game, &inquiry, &mut Table::small(), &mut stop);
    Ok(Analysis {
        depth: found.depth,
        lines: found.lines,
    })
}

pub(crate) fn analyst(variant: Variant) -> Result<Analyst, Refusal> {
    let game = variant.game();
    game.analyst.ok_or_else(|| {
        let message = format!("{} has hidden pieces, and cannot be analysed", game.name);
        Refusal::new("no_analysis", message).with("game", game.name)
    })
}
