//! Squares, and the bit layout that every board size shares.
//!
//! The square on `file` and `rank` is bit `(11 * rank + file) / 2`. A diagonal step is then a
//! rotation by 5 or 6 bits, and a step over the edge lands on a bit that is no square. The 8x8
//! board is the lower left corner of the 10x10 one.

/// A dark square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// The dark square on this file and rank, both counted from 0 at a1.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 10 && rank < 10 && (file + rank).is_multiple_of(2) {
            Some(Self((11 * rank + file) / 2))
        } else {
            None
        }
    }

    /// The column, 0 at White's left.
    #[inline]
    pub const fn file(self) -> u8 {
        2 * self.0 % 11
    }

    /// The row, 0 at White's edge.
    #[inline]
    pub const fn rank(self) -> u8 {
        2 * self.0 / 11
    }

    /// A number below 64 that no other square has, for tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) const fn bit(self) -> u64 {
        1 << self.0
    }

    /// The square on the far side of a neighbour.
    #[inline]
    pub(super) const fn beyond(self, neighbour: Self) -> Self {
        Self(2 * neighbour.0 - self.0)
    }

    /// The lowest square of a set that is not empty.
    #[inline]
    pub(super) const fn lowest(set: u64) -> Self {
        Self(set.trailing_zeros() as u8)
    }
}

/// A set of squares, which is also an iterator over them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squares(pub(super) u64);

impl Squares {
    /// Whether the set holds `square`.
    #[inline]
    pub const fn contains(&self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }

    /// The set as a bitboard: bit [`Square::index`] stands for each square.
    #[inline]
    pub const fn bits(&self) -> u64 {
        self.0
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::lowest(self.0);
        self.0 &= self.0 - 1;
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

/// A diagonal, as the rotation that makes one step along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Direction(u32);

impl Direction {
    pub const UP: [Self; 2] = [Self(5), Self(6)];
    pub const DOWN: [Self; 2] = [Self(64 - 6), Self(64 - 5)];
    pub const ALL: [Self; 4] = [Self::UP[0], Self::UP[1], Self::DOWN[0], Self::DOWN[1]];

    /// Moves each square of a set one step. The caller masks off what left the board.
    #[inline(always)]
    pub const fn step(self, set: u64) -> u64 {
        set.rotate_left(self.0)
    }

    #[inline(always)]
    pub const fn step_back(self, set: u64) -> u64 {
        set.rotate_right(self.0)
    }

    /// The neighbours of `set` in each direction whose entry of `allowed` holds the origin.
    #[inline(always)]
    pub fn spread(set: u64, allowed: [u64; 4]) -> u64 {
        union(std::array::from_fn(|way| {
            Self::ALL[way].step(set & allowed[way])
        }))
    }

    /// The unbroken runs of `open` squares that begin next to the squares of `set`.
    #[inline(always)]
    pub const fn slide(self, set: u64, open: u64) -> u64 {
        let (mut run, mut front) = (0, self.step(set) & open);
        while front != 0 {
            run |= front;
            front = self.step(front) & open;
        }
        run
    }
}

/// The squares that are in any of the sets, one for each direction.
#[inline(always)]
pub(super) const fn union(sets: [u64; 4]) -> u64 {
    sets[0] | sets[1] | sets[2] | sets[3]
}

/// The squares of the ranks `lowest..end` on a board `size` files wide.
pub(super) const fn ranks(size: u8, lowest: u8, end: u8) -> u64 {
    let (mut set, mut cell) = (0, lowest * size);
    while cell < end * size {
        if let Some(square) = Square::new(cell % size, cell / size) {
            set |= square.bit();
        }
        cell += 1;
    }
    set
}

/// The diagonal that starts at a1.
pub(super) const LONG_DIAGONAL: u64 = 1 | Direction::UP[1].slide(1, ranks(10, 0, 10));
