//! Everyone meets everyone, by the Berger tables.

use super::Pair;

/// The rounds that it takes to go once round.
pub fn rounds(entrants: usize) -> usize {
    match entrants {
        0 | 1 => 0,
        _ => entrants.next_multiple_of(2) - 1,
    }
}

/// The pairs of a round, counted from 0. Past [`rounds`], the table begins again with sides
/// swapped. In an odd field one entrant rests, and is not listed.
pub fn pair(seeds: &[usize], round: usize) -> Vec<Pair> {
    // All but the last number stand in a circle, which turns by half of itself each round.
    let circle = rounds(seeds.len());
    if circle == 0 {
        return Vec::new();
    }
    let (is_return, round) = (round / circle % 2 == 1, round % circle);
    let boards = circle.div_ceil(2);
    let pivot = round * boards % circle;
    let numbers = |board: usize| match board {
        0 if round % 2 == 0 => (pivot, circle),
        0 => (circle, pivot),
        _ => ((pivot + board) % circle, (pivot + circle - board) % circle),
    };
    (0..boards)
        .map(numbers)
        .map(|(one, other)| {
            if is_return {
                (other, one)
            } else {
                (one, other)
            }
        })
        .filter_map(|(first, second)| Some((*seeds.get(first)?, Some(*seeds.get(second)?))))
        .collect()
}
