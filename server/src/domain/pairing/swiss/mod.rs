//! The Swiss system: entrants meet others with the same points, and nobody twice.

mod field;
mod search;
mod sides;

use std::cmp::Reverse;

use super::{Game, Pair};
use field::Field;

/// The next round for those in `seeds`: the top board first, byes last.
///
/// Nobody meets an earlier opponent, so some may be left over. Each of those has a bye, or sits
/// the round out if they have had one. If no two can meet, the round is empty. `Field::merit`
/// lists what makes one round better than another.
pub fn pair(past: &[Vec<Game>], seeds: &[usize]) -> Vec<Pair> {
    let field = Field::new(past, seeds);
    round(&field, search::best_pairs(&field))
}

/// The same as [`pair`] by one matching of the whole field, which is slow for a large one.
#[cfg(test)]
pub(super) fn pair_at_once(past: &[Vec<Game>], seeds: &[usize]) -> Vec<Pair> {
    let field = Field::new(past, seeds);
    let everyone = Vec::from_iter(0..seeds.len());
    round(&field, search::best_among(&field, &everyone))
}

fn round(field: &Field, mut pairs: Vec<(usize, usize)>) -> Vec<Pair> {
    if pairs.is_empty() {
        return Vec::new();
    }
    let players = &field.players;
    pairs.sort_by_key(|&(higher, lower)| {
        let points = (players[higher].points, players[lower].points);
        (Reverse(points), higher)
    });
    let games = pairs.iter().enumerate().map(|(board, &(higher, lower))| {
        let (higher, lower) = (&players[higher], &players[lower]);
        let is_first = higher.sides.goes_first_against(lower.sides);
        if is_first.unwrap_or(board % 2 == 0) {
            (higher.entrant, Some(lower.entrant))
        } else {
            (lower.entrant, Some(higher.entrant))
        }
    });
    let byes = (field.left_over(&pairs).into_iter())
        .filter(|&index| !players[index].had_bye)
        .map(|index| (players[index].entrant, None));
    games.chain(byes).collect()
}
