//! The geometry of the board, worked out at compile time.

use super::piece::Kind;
use super::point::{FILES, POINTS, Point, Points, RANKS};
use crate::Seat;

/// A `for` loop over a range, which constant code cannot use.
macro_rules! each {
    ($index:ident in $end:expr, $body:block) => {
        let mut $index = 0;
        while $index < $end {
            $body
            $index += 1;
        }
    };
}

/// Whether a step has the piece's shape, leaving the palace and the river aside.
pub(super) const fn has_shape(kind: Kind, from: Point, to: Point) -> bool {
    let files = from.file().abs_diff(to.file());
    let ranks = from.rank().abs_diff(to.rank());
    match kind {
        Kind::General | Kind::Soldier => files + ranks == 1,
        Kind::Advisor => files == 1 && ranks == 1,
        Kind::Elephant => files == 2 && ranks == 2,
        Kind::Horse => files * ranks == 2,
        Kind::Chariot | Kind::Cannon => (files == 0) != (ranks == 0),
    }
}

const fn reaches(kind: Kind, seat: Seat, from: Point, to: Point) -> bool {
    has_shape(kind, from, to)
        && match kind {
            Kind::General | Kind::Advisor => to.in_palace(seat),
            Kind::Elephant => !to.across_river(seat),
            Kind::Soldier if from.rank() == to.rank() => from.across_river(seat),
            Kind::Soldier => to.seen_by(seat).rank() > from.seen_by(seat).rank(),
            Kind::Horse | Kind::Chariot | Kind::Cannon => true,
        }
}

/// For each point, where a piece goes from there on an empty board, or else where it comes from.
const fn reach_table(kind: Kind, seat: Seat, outward: bool) -> [Points; POINTS] {
    let mut table = [Points::NONE; POINTS];
    each!(from in POINTS, {
        each!(to in POINTS, {
            if reaches(kind, seat, Point::from_index(from), Point::from_index(to)) {
                let (key, other) = if outward { (from, to) } else { (to, from) };
                table[key].0 |= 1 << other;
            }
        });
    });
    table
}

const fn for_both_seats(kind: Kind, outward: bool) -> [[Points; POINTS]; 2] {
    [
        reach_table(kind, Seat::First, outward),
        reach_table(kind, Seat::Second, outward),
    ]
}

pub(crate) static GENERAL_STEPS: [[Points; POINTS]; 2] = for_both_seats(Kind::General, true);
pub(crate) static ADVISOR_STEPS: [[Points; POINTS]; 2] = for_both_seats(Kind::Advisor, true);
pub(crate) static SOLDIER_STEPS: [[Points; POINTS]; 2] = for_both_seats(Kind::Soldier, true);
pub(crate) static SOLDIER_SOURCES: [[Points; POINTS]; 2] = for_both_seats(Kind::Soldier, false);
pub(crate) static HORSE_RING: [Points; POINTS] = reach_table(Kind::Horse, Seat::First, true);
/// The rest of each point's rank and file.
pub(crate) static LINES: [Points; POINTS] = reach_table(Kind::Chariot, Seat::First, true);

/// The points that a move passes over: those between on a line, a horse's leg, an elephant's eye.
#[inline(always)]
pub(crate) fn path(from: Point, to: Point) -> Points {
    PATHS[to.index()][from.index()]
}

// Destination first, so that the paths to a general lie together in the cache.
static PATHS: [[Points; POINTS]; POINTS] = {
    let mut table = [[Points::NONE; POINTS]; POINTS];
    each!(to in POINTS, {
        each!(from in POINTS, {
            table[to][from] = trace_path(Point::from_index(from), Point::from_index(to));
        });
    });
    table
};

const fn trace_path(from: Point, to: Point) -> Points {
    let files = to.file() as i8 - from.file() as i8;
    let ranks = to.rank() as i8 - from.rank() as i8;
    if has_shape(Kind::Horse, from, to) || has_shape(Kind::Elephant, from, to) {
        return Points::only(from.offset(files / 2, ranks / 2).unwrap());
    }
    let mut between = Points::NONE;
    if has_shape(Kind::Chariot, from, to) {
        each!(passed in (files + ranks).abs() - 1, {
            let steps = passed + 1;
            let point = from.offset(files.signum() * steps, ranks.signum() * steps);
            between.0 |= Points::only(point.unwrap()).0;
        });
    }
    between
}

/// Jumps from each point, for each of the 16 ways to fill the four neighbours that can block them.
type Jumps = [[Points; 16]; POINTS];

const fn jump_table(kind: Kind, neighbours: [(i8, i8); 4]) -> Jumps {
    let mut table = [[Points::NONE; 16]; POINTS];
    each!(from in POINTS, {
        let start = Point::from_index(from);
        let owner = if start.across_river(Seat::First) { Seat::Second } else { Seat::First };
        each!(to in POINTS, {
            let end = Point::from_index(to);
            if reaches(kind, owner, start, end) {
                each!(bit in 4, {
                    if let Some(neighbour) = start.offset(neighbours[bit].0, neighbours[bit].1)
                        && trace_path(start, end).has(neighbour)
                    {
                        each!(filled in 16, {
                            if filled >> bit & 1 == 0 {
                                table[from][filled].0 |= 1 << to;
                            }
                        });
                    }
                });
            }
        });
    });
    table
}

/// The bits of the index, from the lowest: left, below, right, above.
pub(super) static HORSE_JUMPS: Jumps = jump_table(Kind::Horse, [(-1, 0), (0, -1), (1, 0), (0, 1)]);
/// The bits of the index, from the lowest: below left, above left, below right, above right.
pub(super) static ELEPHANT_JUMPS: Jumps =
    jump_table(Kind::Elephant, [(-1, -1), (-1, 1), (1, -1), (1, 1)]);

/// For each place on a line of ten and each way to fill the line, the places that a piece reaches.
/// It hits the piece that comes after `screens` others.
const fn run_table(screens: u32) -> [[u16; 1024]; RANKS as usize] {
    let mut table = [[0; 1024]; RANKS as usize];
    each!(start in RANKS as usize, {
        each!(filled in 1024, {
            let filled_places = filled as u16;
            table[start][filled] = run(start as i8, -1, filled_places, screens)
                | run(start as i8, 1, filled_places, screens);
        });
    });
    table
}

const fn run(start: i8, step: i8, filled: u16, screens: u32) -> u16 {
    let (mut reached, mut passed) = (0, 0);
    let mut place = start + step;
    while 0 <= place && place < RANKS as i8 && passed <= screens {
        let taken = filled >> place & 1 != 0;
        if passed == if taken { screens } else { 0 } {
            reached |= 1 << place;
        }
        passed += taken as u32;
        place += step;
    }
    reached
}

pub(super) static CHARIOT_RUNS: [[u16; 1024]; RANKS as usize] = run_table(0);
pub(super) static CANNON_RUNS: [[u16; 1024]; RANKS as usize] = run_table(1);

/// Turns ten bits, one per rank, into those points of file `a`.
pub(super) static ON_FIRST_FILE: [Points; 1024] = {
    let mut table = [Points::NONE; 1024];
    each!(ranks in 1024, {
        each!(rank in RANKS as usize, {
            table[ranks].0 |= (ranks as u128 >> rank & 1) << (rank * FILES as usize);
        });
    });
    table
};

/// Zobrist keys by seat, kind and point.
pub(super) static PIECE_KEYS: [[[u64; POINTS]; 7]; 2] = {
    let mut keys = [[[0; POINTS]; 7]; 2];
    each!(index in 2 * 7 * POINTS, {
        keys[index / POINTS / 7][index / POINTS % 7][index % POINTS] = scramble(index as u64 + 2);
    });
    keys
};

pub(super) const BLACK_TO_MOVE_KEY: u64 = scramble(1);

/// The SplitMix64 sequence.
const fn scramble(count: u64) -> u64 {
    let mut bits = count.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
