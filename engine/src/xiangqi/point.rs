//! The 90 points of the board, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXorAssign, Not};

use crate::Seat;

pub(crate) const FILES: u8 = 9;
pub(crate) const RANKS: u8 = 10;
pub(crate) const POINTS: usize = 90;

/// A point of the board, shown as a file from `a` to `i` and a rank from 0 to 9.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u8);

impl Point {
    /// The point on `file` (0 to 8, from Red's left) and `rank` (0 to 9, from Red's side).
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < FILES && rank < RANKS {
            Some(Self(rank * FILES + file))
        } else {
            None
        }
    }

    /// Every point, in the order of [`Point::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES * RANKS).map(Self)
    }

    /// From 0 at Red's left to 8.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % FILES
    }

    /// From 0 at Red's side to 9.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / FILES
    }

    /// From 0 to 89, rank by rank, for arrays with an entry per point.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// The same place as `seat` sees it: the board is turned round for Black.
    #[inline]
    pub(crate) const fn seen_by(self, seat: Seat) -> Self {
        match seat {
            Seat::First => self,
            Seat::Second => Self(FILES * RANKS - 1 - self.0),
        }
    }

    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(
            self.file().wrapping_add_signed(files),
            self.rank().wrapping_add_signed(ranks),
        )
    }

    #[inline]
    pub(crate) const fn across_river(self, seat: Seat) -> bool {
        self.seen_by(seat).rank() >= 5
    }

    pub(crate) const fn in_palace(self, seat: Seat) -> bool {
        matches!(self.file(), 3..=5) && self.seen_by(seat).rank() <= 2
    }

    /// Reads a file letter in either case and a rank digit.
    pub(super) fn read(file: char, rank: char) -> Option<Self> {
        let file = u8::try_from(file.to_ascii_lowercase()).ok()?;
        Self::new(file.checked_sub(b'a')?, rank.to_digit(10)? as u8)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = char::from(b'a' + self.file());
        write!(formatter, "{file}{}", self.rank())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A set of points, one bit each. Iterating takes them from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Points(pub(crate) u128);

impl Points {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(!0);

    #[inline(always)]
    pub(crate) const fn only(point: Point) -> Self {
        Self(1 << point.0)
    }

    #[inline(always)]
    pub(crate) const fn has(self, point: Point) -> bool {
        self.0 >> point.0 & 1 != 0
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The set after whatever stood on `from` has gone to `to`.
    #[inline(always)]
    pub(crate) fn moved(self, from: Point, to: Point) -> Self {
        if self.has(from) {
            self & !Self::only(from) | Self::only(to)
        } else {
            self
        }
    }
}

impl Iterator for Points {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.is_empty() {
            return None;
        }
        let lowest = Point(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let add = |set, point| set | Self::only(point);
        points.into_iter().fold(Self::NONE, add)
    }
}

impl BitAnd for Points {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Points {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Points {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitAndAssign for Points {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Points {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitXorAssign for Points {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
