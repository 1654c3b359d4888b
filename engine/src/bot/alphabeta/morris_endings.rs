//! Morris solved, once all men are placed and neither side has more than four.
//!
//! A file lists only the lost positions, which are few: a win is a move to one of them. Each is a
//! little-endian 32-bit [`entry`], in rising order.

use crate::morris::Board;
use crate::morris::geometry::{laid, points};

const MOST_MEN: u32 = 4;
/// The sets of three points, and of three or four.
const TRIPLES: u32 = 2_024;
const SETS: u32 = TRIPLES + 10_626;
/// No loss takes this many moves.
const LONGEST: u32 = 26;

static PLAIN: &[u8] = include_bytes!("../../../weights/morris.endings");
static WITH_DIAGONALS: &[u8] = include_bytes!("../../../weights/twelve.endings");

/// The mover's men and the other side's, laid in the one way that stands for all sixteen.
pub fn canonical(own: u32, other: u32) -> (u32, u32) {
    let ways = laid(u64::from(own) << 24 | u64::from(other));
    let least = ways.into_iter().fold(u64::MAX, u64::min);
    ((least >> 24) as u32, least as u32 & 0xff_ffff)
}

/// What a file holds for a position that the mover loses in `plies`, if that is few enough.
pub fn entry(own: u32, other: u32, plies: u32) -> Option<u32> {
    (plies / 2 < LONGEST).then(|| number(own, other) * LONGEST + plies / 2)
}

fn number(own: u32, other: u32) -> u32 {
    let (own, other) = canonical(own, other);
    rank(own) * SETS + rank(other)
}

/// A set's place among those of its size, by the combinatorial number system.
fn rank(men: u32) -> u32 {
    let before = if men.count_ones() == 4 { TRIPLES } else { 0 };
    let choose = |from: u32, count: u32| {
        (0..count).fold(1, |ways, taken| {
            ways * from.saturating_sub(taken) / (taken + 1)
        })
    };
    let places = points(men).zip(1..);
    places.fold(before, |sum, (point, count)| {
        sum + choose(point.index() as u32, count)
    })
}

pub(super) fn covers(board: &Board) -> bool {
    let is_covered = |seat| board.in_hand(seat) == 0 && board.total(seat) <= MOST_MEN;
    crate::Seat::BOTH.into_iter().all(is_covered)
}

/// The plies in which the mover loses, if it does.
pub(super) fn lost_in(board: &Board) -> Option<u32> {
    if board.short_of_men().is_some() {
        return Some(0);
    }
    let file = if board.has_diagonals() {
        WITH_DIAGONALS
    } else {
        PLAIN
    };
    let (entries, mover) = (file.as_chunks().0, board.turn());
    let number = number(board.men(mover), board.men(mover.other()));
    let found = entries.binary_search_by_key(&number, |&entry| u32::from_le_bytes(entry) / LONGEST);
    Some(u32::from_le_bytes(entries[found.ok()?]) % LONGEST * 2)
}

/// The plies in which the mover wins, if it does.
pub(super) fn won_in(board: &Board) -> Option<u32> {
    let mut quickest = u32::MAX;
    board.for_each_move(|legal| {
        if quickest > 0 {
            let mut next = *board;
            next.play(legal);
            quickest = quickest.min(lost_in(&next).unwrap_or(u32::MAX));
        }
    });
    quickest.checked_add(1)
}
