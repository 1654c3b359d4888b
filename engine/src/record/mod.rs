//! Game files. Draughts is written as PDN, and xiangqi and morris as PGN. Xiangqi is also read
//! from the formats of its own programs, and any file from inside zip or gzip.
//!
//! ```
//! use boardhall_engine::record;
//!
//! let file = b"[White \"Ola\"]\n[GameType \"20\"]\n1. 32-28 19-23 {the exchange} 2. 28x19 2-0";
//! let mut games = record::read(file, None, None)?;
//! let game = games.next().expect("there is one game")?;
//! assert_eq!(game.variant.name(), "international");
//! assert_eq!(game.players[0].as_deref(), Some("Ola"));
//! assert_eq!(game.moves, ["32-28", "19-23", "28x19"]);
//! assert_eq!(game.notes[&2].comment, "the exchange");
//! assert!(record::write(&game)?.ends_with("1. 32-28 19-23 {the exchange} 2. 28x19 *\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dialects;
mod evidence;
mod file;
mod line;
mod notes;
mod raw;
mod readers;
mod replay;
mod score;
mod unpack;
mod variations;
mod writer;

use std::collections::BTreeMap;
use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

pub use file::{Options, WrittenGame, open};
pub use notes::{Note, Variation};
pub use writer::write;

use crate::{Refusal, Seat, Variant};

/// A kind of game file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Portable Draughts Notation 3.0.
    Pdn,
    /// Portable Game Notation, as xiangqi and morris programs write it.
    Pgn,
}

impl Format {
    /// Its file extension, `pdn` or `pgn`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pdn => "pdn",
            Self::Pgn => "pgn",
        }
    }
}

/// One game, with all that its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What was played.
    pub variant: Variant,
    /// Nothing named the variant, so the moves had to tell.
    pub variant_guessed: bool,
    /// The players' names, by [`Seat::index`].
    pub players: [Option<String>; 2],
    /// The first position, unless it is the normal start.
    pub start: Option<String>,
    /// The main line. [`read`] gives their canonical spellings.
    pub moves: Vec<String>,
    /// `None` if the game is unfinished.
    pub ending: Option<Ending>,
    /// The file's tags. [`write()`] replaces those that the other fields stand for.
    pub tags: BTreeMap<String, String>,
    /// What is said of the main line, by the number of moves played: 0 is before the first.
    pub notes: BTreeMap<usize, Note>,
    /// The side lines. Each comes after the one that it branches from.
    pub variations: Vec<Variation>,
    /// Unless it is empty, this record is a guess, and the file can as well mean these.
    pub other_readings: Vec<OtherReading>,
}

impl Record {
    /// A game at the normal start, with nothing else known.
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            variant_guessed: false,
            players: [None, None],
            start: None,
            moves: Vec::new(),
            ending: None,
            tags: BTreeMap::new(),
            notes: BTreeMap::new(),
            variations: Vec::new(),
            other_readings: Vec::new(),
        }
    }
}

/// Another way to understand a game, which is legal throughout as well.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OtherReading {
    /// As [`Options::reading`], this chooses it.
    pub reading: String,
    /// What differs: the `variant`, the numbering of the `ranks`, whose `turn` it is, or a `move`.
    pub about: &'static str,
    /// Its variant.
    pub variant: Variant,
    /// If a move differs: its index from 0, and what else it can be.
    pub other_move: Option<(usize, String)>,
}

/// How a recorded game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// `None` if nobody won.
    pub winner: Option<Seat>,
    /// An ending of the rules, the file's own reason, or `recorded` if it gives only a score.
    pub reason: String,
}

impl Ending {
    /// An ending with a reason such as `resigned`.
    pub fn new(winner: Option<Seat>, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self { winner, reason }
    }

    /// The ending that a score such as `1-0` or `1-1` stands for.
    pub fn from_score(text: &str) -> Option<Self> {
        score::of_tag(text)
    }
}

/// A game of a file that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadGame {
    /// Its place in the file, from 1.
    pub number: usize,
    /// In an archive, the name of the packed file.
    pub file: Option<String>,
    /// The line of the fault, from 1. It is 0 where there is no text.
    pub line: usize,
    /// In a file that is not text, the offset of the fault.
    pub byte: Option<usize>,
    /// The move at fault, if it was one: its index from 0, and the start of its text.
    pub bad_move: Option<(usize, String)>,
    /// The variant that was tried, if nothing named one.
    pub guessed: Option<Variant>,
    /// What is wrong.
    pub cause: Refusal,
}

impl fmt::Display for BadGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "game {}", self.number)?;
        if let Some(file) = &self.file {
            write!(formatter, ", in {file}")?;
        }
        match self.byte {
            Some(byte) => write!(formatter, ", byte {byte}")?,
            None => write!(formatter, ", line {}", self.line)?,
        }
        if let Some((index, text)) = &self.bad_move {
            write!(formatter, ", ply {} ({text})", index + 1)?;
        }
        write!(formatter, ": {}", self.cause)?;
        match self.guessed {
            Some(variant) => write!(formatter, " (no variant is named; read as {variant:?})"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for BadGame {}

/// Reads the games of a file one by one, and checks every move.
///
/// `game` and `variant` apply to the games whose tags do not say. The whole file is refused only
/// if those two name nothing that has a file format, or if it holds no game at all.
/// [`open`] does the same for a file that is not in memory.
pub fn read(
    bytes: &[u8],
    game: Option<&str>,
    variant: Option<&str>,
) -> Result<impl Iterator<Item = Result<Record, Box<BadGame>>> + use<>, Refusal> {
    let options = Options {
        game: game.map(str::to_owned),
        variant: variant.map(str::to_owned),
        ..Options::default()
    };
    let bytes = Arc::<[u8]>::from(bytes);
    let games = open(move || Cursor::new(Arc::clone(&bytes)), &options)?;
    Ok(games.map(|game| game?.replay()))
}

/// How many games [`read`] would give, without playing through them.
pub fn count(bytes: &[u8]) -> usize {
    file::RawGames::new(Cursor::new(bytes.to_vec()), &Options::default()).count()
}

fn format_of(variant: Variant) -> Result<Format, Refusal> {
    let game = variant.game();
    game.file_format.ok_or_else(|| {
        let message = format!("{} has no file format other than JSON", game.name);
        Refusal::new("no_file_format", message).with("game", game.name)
    })
}
