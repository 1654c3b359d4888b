//! Points, roads and railways.
//!
//! A set of points is a `u64` with five bits for each rank, from a1 up to e12.

use std::fmt;

use crate::Seat;

pub(crate) const POINT_COUNT: usize = 60;
const FILE_A: u64 = ((1 << 60) - 1) / 0b11111;
const FILE_E: u64 = FILE_A << 4;

/// Files b and d, and file c, as they lie in a rank.
const FLANKS: u64 = 0b01010;
const CENTRE: u64 = 0b00100;
const WHOLE: u64 = 0b11111;

/// These files on a row of each half, counting rows from 0 at the back.
const fn both_halves(files: u64, row: u32) -> u64 {
    files << (5 * row) | files << (5 * (11 - row))
}

pub(crate) const CAMPS: u64 =
    both_halves(FLANKS, 2) | both_halves(CENTRE, 3) | both_halves(FLANKS, 4);
pub(crate) const HEADQUARTERS: u64 = both_halves(FLANKS, 0);

/// The points from which a rail leads to the next file, and to the next rank.
const RAILS_RIGHT: u64 = (both_halves(WHOLE, 1) | both_halves(WHOLE, 5)) & !FILE_E;
const RAILS_UP: u64 = (FILE_A | FILE_E) & ((1 << 50) - (1 << 5)) | CENTRE << 25;

/// The points from which a road or rail leads to the next rank. Mountains bar b6 and d6.
const WAYS_UP: u64 = ((1 << 55) - 1) & !(FLANKS << 25);

/// One of the 60 points.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(u8);

impl Point {
    /// The point with this name, such as `a10`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let (file, rank) = match name.as_bytes() {
            [file, units @ b'1'..=b'9'] => (file, units - b'1'),
            [file, b'1', units @ b'0'..=b'2'] => (file, units - b'0' + 9),
            _ => return None,
        };
        let file = file.to_ascii_lowercase().wrapping_sub(b'a');
        (file < 5).then(|| Self(rank * 5 + file))
    }

    /// From 0 for a1 to 59 for e12, rank by rank.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The set that holds only this point.
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.0
    }

    /// The point of a seat's half as its owner sees it, from row 0 in front and column 0 at left.
    pub(crate) const fn of_half(seat: Seat, row: usize, column: usize) -> Self {
        let near = ((5 - row) * 5 + column) as u8;
        match seat {
            Seat::First => Self(near),
            Seat::Second => Self(59 - near),
        }
    }

    /// Its row within its half, from 0 in front to 5 at the back.
    pub(crate) const fn row(self) -> usize {
        let rank = self.index() / 5;
        if rank < 6 { 5 - rank } else { rank - 6 }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = char::from(b'a' + self.0 % 5);
        write!(formatter, "{file}{}", self.0 / 5 + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[inline]
pub(crate) fn points(mut set: u64) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Point(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The five points of a rank, which is numbered from 1.
pub(super) fn points_of_rank(rank: usize) -> impl Iterator<Item = Point> {
    points(WHOLE << (5 * (rank - 1)))
}

pub(crate) const fn half(seat: Seat) -> u64 {
    ((1 << 30) - 1) << (30 * seat.index())
}

const fn diagonal_neighbours(set: u64) -> u64 {
    let beside = (set & !FILE_E) << 1 | (set & !FILE_A) >> 1;
    beside << 5 | beside >> 5
}

/// The points that one road or rail joins to any point of `set`.
pub(crate) const fn neighbours(set: u64) -> u64 {
    let straight =
        (set & !FILE_E) << 1 | (set & !FILE_A) >> 1 | (set & WAYS_UP) << 5 | (set >> 5) & WAYS_UP;
    straight | diagonal_neighbours(set & CAMPS) | diagonal_neighbours(set) & CAMPS
}

/// One step along a rail: right, up, left and down.
#[inline]
const fn rail_steps(set: u64) -> [u64; 4] {
    [
        (set & RAILS_RIGHT) << 1,
        (set & RAILS_UP) << 5,
        (set >> 1) & RAILS_RIGHT,
        (set >> 5) & RAILS_UP,
    ]
}

/// The ways out of one point of an empty board.
#[derive(Clone, Copy)]
struct Ways {
    steps: u64,
    /// Straight runs, in the order of [`rail_steps`].
    runs: [u64; 4],
}

/// Sized for any bit of a set, which spares the hot loops a bounds check.
static WAYS: [Ways; 64] = {
    let mut table = [Ways {
        steps: 0,
        runs: [0; 4],
    }; 64];
    let mut index = 0;
    while index < POINT_COUNT {
        table[index].steps = neighbours(1 << index);
        let mut direction = 0;
        while direction < 4 {
            let mut head = rail_steps(1 << index)[direction];
            while head != 0 {
                table[index].runs[direction] |= head;
                head = rail_steps(head)[direction];
            }
            direction += 1;
        }
        index += 1;
    }
    table
};

/// Where a piece can go, up to and including the first piece in each way, whoever owns it.
#[inline]
pub(crate) fn reach(from: Point, occupied: u64, turns_corners: bool) -> u64 {
    let Ways { steps, runs } = WAYS[from.index() % 64];
    let [right, up, left, down] = runs;
    let rails = right | up | left | down;
    if rails & steps & !occupied == 0 {
        return steps;
    }
    if turns_corners {
        return steps | rail_network(from, occupied);
    }
    let rising = |run: u64| run & ((run & occupied) ^ (run & occupied).wrapping_sub(1));
    let falling = |run: u64| run & u64::MAX << (run & occupied | 1).ilog2();
    steps | rising(right) | rising(up) | falling(left) | falling(down)
}

/// [`reach`] from all the points of a set at once, without turning corners.
#[inline]
pub(crate) fn reach_of_any(set: u64, occupied: u64) -> u64 {
    // Each doubling lets a run cross twice as many empty points.
    let runs = |rails: u64, step: u32, doublings: u32| {
        let (mut rising, mut falling) = (set, set);
        let (mut open_rising, mut open_falling) = (rails << step & !occupied, rails & !occupied);
        for shift in (0..doublings).map(|doubling| step << doubling) {
            rising |= open_rising & rising << shift;
            falling |= open_falling & falling >> shift;
            open_rising &= open_rising << shift;
            open_falling &= open_falling >> shift;
        }
        (rising & rails) << step | falling >> step & rails
    };
    neighbours(set) | runs(RAILS_RIGHT, 1, 2) | runs(RAILS_UP, 5, 4)
}

#[inline]
fn rail_network(from: Point, occupied: u64) -> u64 {
    let (mut reached, mut heads) = (from.bit(), from.bit());
    while heads != 0 {
        let [right, up, left, down] = rail_steps(heads);
        let next = (right | up | left | down) & !reached;
        reached |= next;
        heads = next & !occupied;
    }
    reached ^ from.bit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_reaches_what_its_points_reach() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut some = |most| (0..random.u32(..most)).fold(0, |set, _| set | 1 << random.u32(..60));
        for _ in 0..2000 {
            let set = some(5);
            let occupied = set | some(30);
            let each = points(set).fold(0, |all, from| all | reach(from, occupied, false));
            assert_eq!(reach_of_any(set, occupied), each);
        }
    }
}
