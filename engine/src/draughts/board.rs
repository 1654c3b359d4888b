//! A position without its past.

use std::fmt;

use super::ruleset::Ruleset;
use super::square::{Direction, Square, Squares};
use crate::{Refusal, Seat};

/// The colour of a side's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Starts on the lowest ranks.
    White,
    /// Starts on the highest ranks.
    Black,
}

impl Color {
    /// The opposite colour.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    #[inline(always)]
    pub(super) const fn forward(self) -> [Direction; 2] {
        match self {
            Self::White => Direction::UP,
            Self::Black => Direction::DOWN,
        }
    }
}

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// A king, or else a man.
    pub king: bool,
}

/// A step or a capture. Routes with the same ends and the same victims are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) captured: u64,
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) crowns: bool,
}

impl Move {
    /// Where the piece starts.
    #[inline]
    pub const fn from(self) -> Square {
        self.from
    }

    /// Where it ends, which may be where it started.
    #[inline]
    pub const fn to(self) -> Square {
        self.to
    }

    /// The squares of the pieces that it takes.
    #[inline]
    pub const fn captured(self) -> Squares {
        Squares(self.captured)
    }

    /// Whether it takes any piece.
    #[inline]
    pub const fn is_capture(self) -> bool {
        self.captured != 0
    }

    /// Whether it turns a man into a king.
    #[inline]
    pub const fn crowns(self) -> bool {
        self.crowns
    }
}

/// The pieces and the side to move, cheap to copy.
///
/// A board knows no draws and no huffing: where a capture is due, its moves are the complete
/// captures. [`Draughts`](super::Draughts) adds the rest. `Display` gives the position text.
///
/// ```
/// use boardhall_engine::draughts::{Board, Color};
///
/// let board = Board::new("international", Some("W:W32,38:B18,27,28"))?;
/// let mut best = None;
/// board.for_each_move(|legal| best = Some(legal));
/// let best = best.expect("White has a capture");
/// assert_eq!(board.write_move(best), "32x23x12");
///
/// let mut next = board;
/// next.play(best);
/// assert_eq!(next.men(Color::Black).len(), 1);
/// assert_eq!(next.to_string(), "B:W12,38:B27");
/// # Ok::<(), boardhall_engine::Refusal>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board {
    pub(super) own: u64,
    pub(super) enemy: u64,
    pub(super) kings: u64,
    pub(super) mover: Color,
    pub(super) rules: &'static Ruleset,
}

impl Board {
    /// A variant's normal start, or the position that a text such as `W:Wa1,Kc3:Bh8` describes.
    pub fn new(variant: &str, position: Option<&str>) -> Result<Self, Refusal> {
        let rules = Ruleset::find(variant)?;
        match position {
            Some(text) => Self::read(rules, text),
            None => Ok(Self::arrange(rules, rules.moves_first, rules.grid.home, 0)),
        }
    }

    pub(super) fn arrange(
        rules: &'static Ruleset,
        mover: Color,
        sides: [u64; 2],
        kings: u64,
    ) -> Self {
        Self {
            own: sides[mover as usize],
            enemy: sides[mover.other() as usize],
            kings,
            mover,
            rules,
        }
    }

    /// The name of the variant.
    pub fn variant(&self) -> &'static str {
        self.rules.name
    }

    /// The number of files and of ranks: 8 or 10.
    #[inline]
    pub fn size(&self) -> u8 {
        self.rules.grid.size
    }

    /// Whether kings move any distance in this variant.
    #[inline]
    pub fn kings_fly(&self) -> bool {
        self.rules.kings_fly
    }

    /// The colour to move.
    #[inline]
    pub fn mover(&self) -> Color {
        self.mover
    }

    /// The seat to move. Black is [`Seat::First`] in `english` and `pool`.
    #[inline]
    pub fn turn(&self) -> Seat {
        self.rules.seat(self.mover)
    }

    /// The squares of one side's men.
    #[inline]
    pub fn men(&self, color: Color) -> Squares {
        Squares(self.side(color) & !self.kings)
    }

    /// The squares of one side's kings.
    #[inline]
    pub fn kings(&self, color: Color) -> Squares {
        Squares(self.side(color) & self.kings)
    }

    /// The piece on a square.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        let mut colors = [Color::White, Color::Black].into_iter();
        let color = colors.find(|color| self.side(*color) & square.bit() != 0)?;
        let king = self.kings & square.bit() != 0;
        Some(Piece { color, king })
    }

    /// Plays a move that was generated for this board.
    #[inline(always)]
    pub fn play(&mut self, legal: Move) {
        let (from, to) = (legal.from.bit(), legal.to.bit());
        let ends_as_king = (self.kings & from != 0) | legal.crowns;
        self.kings &= !(from | legal.captured);
        self.kings |= if ends_as_king { to } else { 0 };
        (self.own, self.enemy) = (self.enemy & !legal.captured, self.own ^ from ^ to);
        self.mover = self.mover.other();
    }

    /// A well-mixed digest of the pieces and the side to move, for transposition tables.
    #[inline]
    pub fn hash(&self) -> u64 {
        // No square has bit 63, which leaves it free for the side to move.
        let words = [self.own | (self.mover as u64) << 63, self.enemy, self.kings];
        words.into_iter().fold(0, |digest, word| {
            let spread = (digest ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let spread = (spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
            spread ^ spread >> 32
        })
    }

    #[inline(always)]
    pub(super) fn side(&self, color: Color) -> u64 {
        if color == self.mover {
            self.own
        } else {
            self.enemy
        }
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> u64 {
        self.rules.grid.squares & !(self.own | self.enemy)
    }

    /// Where the mover's men are crowned.
    #[inline(always)]
    pub(super) fn far_rank(&self) -> u64 {
        self.rules.grid.far_rank[self.mover as usize]
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {self}", self.rules.name)
    }
}
