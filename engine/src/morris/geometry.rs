//! Points and lines.
//!
//! A set of points is a `u32` with one byte for each square of the board, outermost first. A byte
//! runs clockwise from the top left corner, so neighbours and mills come from a few shifts.

use std::fmt;

pub(crate) const ALL: u32 = 0xff_ffff;
const CORNERS: u32 = 0x55_5555;
const MIDDLES: u32 = 0xaa_aaaa;

#[rustfmt::skip]
const NAMES: [&str; 24] = [
    "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4",
    "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",
    "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4",
];

/// The ranks, the files, then the diagonals. Each is in the order of its points' names.
#[rustfmt::skip]
const LINES: [[u8; 3]; 20] = [
    [0, 1, 2], [8, 9, 10], [16, 17, 18], [7, 15, 23],
    [19, 11, 3], [22, 21, 20], [14, 13, 12], [6, 5, 4],
    [6, 7, 0], [14, 15, 8], [22, 23, 16], [5, 13, 21],
    [17, 9, 1], [20, 19, 18], [12, 11, 10], [4, 3, 2],
    [6, 14, 22], [0, 8, 16], [20, 12, 4], [18, 10, 2],
];

/// One of the 24 points.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(u8);

impl Point {
    /// The point with this name, such as `d2`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let index = NAMES
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Self(index as u8))
    }

    /// Its name, such as `d2`.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// From 0 to 23: the outer, middle and inner square, each clockwise from its top left corner.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The set that holds only this point.
    #[inline]
    pub const fn bit(self) -> u32 {
        1 << self.0
    }
}

impl From<Point> for String {
    fn from(point: Point) -> Self {
        point.name().to_owned()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[inline]
pub(crate) fn points(mut set: u32) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Point(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        lowest
    })
}

pub(super) fn lines(diagonals: bool) -> impl Iterator<Item = [Point; 3]> {
    let count = if diagonals { 20 } else { 16 };
    LINES[..count].iter().map(|line| line.map(Point))
}

/// The points as a position text lists them: from the top rank down, left to right.
pub(super) fn reading_order() -> impl Iterator<Item = Point> {
    lines(false).take(8).flatten()
}

#[inline]
const fn clockwise(set: u32) -> u32 {
    (set << 1) & 0xfe_fefe | (set >> 7) & 0x01_0101
}

#[inline]
const fn anticlockwise(set: u32) -> u32 {
    (set >> 1) & 0x7f_7f7f | (set << 7) & 0x80_8080
}

/// The points on the lines that join the three squares.
#[inline]
const fn spokes(diagonals: bool) -> u32 {
    if diagonals { ALL } else { MIDDLES }
}

/// The points next to any point of `set`.
#[inline]
pub(crate) const fn neighbours(set: u32, diagonals: bool) -> u32 {
    clockwise(set) | anticlockwise(set) | (set << 8 | set >> 8) & spokes(diagonals)
}

/// The points, empty or not, that have a line whose other two points are in `men`.
#[inline]
pub(crate) const fn mill_points(men: u32, diagonals: bool) -> u32 {
    let (ahead, behind) = (clockwise(men), anticlockwise(men));
    let middles = ahead & behind & MIDDLES;
    let corners = (clockwise(ahead & men) | anticlockwise(behind & men)) & CORNERS;
    let across = (men << 8 | men >> 16) & (men >> 8 | men << 16) & spokes(diagonals);
    middles | corners | across
}

/// The board can be turned, mirrored, and have its inner and outer squares swapped.
pub(crate) const SYMMETRIES: usize = 16;

/// Two sets, the second 24 bits above the first, with the board laid in each way.
#[inline]
pub(crate) fn laid(sets: u64) -> [u64; SYMMETRIES] {
    const BYTES: u64 = 0x0101_0101_0101;
    const BOTH: u64 = BYTES * 0xff;
    const OUTER: u64 = 0xff00_00ff;
    let spun = |sets: u64, points: u32| {
        let wrapped = BYTES * ((1 << points) - 1);
        sets << points & (BOTH & !wrapped) | sets >> (8 - points) & wrapped
    };
    let mirrored = spun(sets.reverse_bits().swap_bytes(), 1);
    let inside_out = |sets: u64| (sets & OUTER) << 16 | sets & OUTER << 8 | sets >> 16 & OUTER;
    let ways = [sets, mirrored, inside_out(sets), inside_out(mirrored)];
    std::array::from_fn(|way| spun(ways[way % 4], way as u32 / 4 * 2))
}

/// A set that holds only the link between two adjacent points, whichever is given first.
pub(super) const fn link(one: Point, other: Point) -> u64 {
    if one.0 / 8 != other.0 / 8 {
        let outer = if one.0 < other.0 { one } else { other };
        (outer.bit() as u64) << 24
    } else if clockwise(one.bit()) == other.bit() {
        one.bit() as u64
    } else {
        other.bit() as u64
    }
}
