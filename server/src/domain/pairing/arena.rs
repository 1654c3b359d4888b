//! Whoever is free plays at once, against someone near in rank.

use super::matching::{heaviest, stacked};

/// How many neighbours in rank are matched together. Nobody needs an opponent from further off,
/// and the work then grows only in step with the field.
const NEIGHBOURS: usize = 16;

/// An entrant who waits for a game.
#[derive(Clone, Copy, Debug)]
pub struct Free {
    /// Who it is.
    pub entrant: usize,
    /// Their rank in the standings.
    pub rank: usize,
    /// Whom they played last.
    pub last_opponent: Option<usize>,
    /// How many more games they had in the first seat than in the second.
    pub firsts_minus_seconds: i32,
    /// How long they have been free, in any unit.
    pub waited: u64,
}

/// Pairs everyone, first seat first, but for one if their number is odd. In order of weight:
/// nobody meets their last opponent, the one left over has waited least, and ranks are near.
pub fn pair(free: &[Free]) -> Vec<(usize, usize)> {
    let mut by_rank: Vec<usize> = (0..free.len()).collect();
    by_rank.sort_by_key(|&index| free[index].rank);
    let (mut pairs, mut rest) = (Vec::new(), &by_rank[..]);
    while !rest.is_empty() {
        // The last few join their neighbours, so that they too have a choice.
        let is_last = rest.len() < 2 * NEIGHBOURS;
        let (group, below) = rest.split_at(if is_last { rest.len() } else { NEIGHBOURS });
        pairs.extend(heaviest(group, |one, other| {
            Some(weight(&free[one], &free[other]))
        }));
        rest = below;
    }
    let seat = |(higher, lower): (usize, usize)| seated(&free[higher], &free[lower]);
    pairs.into_iter().map(seat).collect()
}

fn weight(one: &Free, other: &Free) -> i128 {
    let was_last = |of: &Free, whom: &Free| i64::from(of.last_opponent == Some(whom.entrant));
    let waited = |free: &Free| free.waited.min(u32::MAX.into()) as i64;
    let distance = one.rank.abs_diff(other.rank).min(u16::MAX.into()) as i64;
    stacked(&[
        (1, 0),
        (-was_last(one, other) - was_last(other, one), 8),
        (waited(one) + waited(other), 40),
        (-distance * distance, 40),
    ])
}

/// The first seat goes to whoever has had it less, and else to the lower in rank.
fn seated(higher: &Free, lower: &Free) -> (usize, usize) {
    if higher.firsts_minus_seconds < lower.firsts_minus_seconds {
        (higher.entrant, lower.entrant)
    } else {
        (lower.entrant, higher.entrant)
    }
}
