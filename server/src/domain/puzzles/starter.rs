//! The puzzles that every hall has, mined from the house bots' own games.

use std::sync::LazyLock;

use boardhall_engine::{Variant, games};
use serde::Deserialize;

use super::{Puzzle, Step};

pub const FILE: &str = include_str!("starter.jsonl");

#[derive(Deserialize)]
struct Entry {
    game: String,
    variant: String,
    position: String,
    rating: u32,
    steps: Vec<Step>,
}

/// In the order of their ids, which is as good as shuffled. The first use reads them all.
pub static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let read = |line| {
        let entry: Entry = serde_json::from_str(line).expect("the miner writes such lines");
        let variant = Variant::find(&entry.game, &entry.variant).expect("the miner played it");
        Puzzle::new(variant, entry.position, entry.rating, entry.steps)
    };
    let mut all = Vec::from_iter(FILE.lines().map(read));
    all.sort_by(|one, other| one.id.cmp(&other.id));
    all
});

pub fn has(variant: Variant) -> bool {
    ALL.iter().any(|puzzle| puzzle.variant == variant)
}

/// The games take turns, so that none has more days for having more variants.
pub fn of_day(days_since_1970: usize) -> Option<&'static Puzzle> {
    let of_game = |name| {
        let puzzles = ALL.iter();
        Vec::from_iter(puzzles.filter(|puzzle| puzzle.variant.game().name == name))
    };
    let stocks = games().iter().map(|game| of_game(game.name));
    let stocks = Vec::from_iter(stocks.filter(|stock| !stock.is_empty()));
    let stock = &stocks[days_since_1970.checked_rem(stocks.len())?];
    Some(stock[days_since_1970 / stocks.len() % stock.len()])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use boardhall_protocol::{PuzzleTry, PuzzleVerdict, build};

    use super::*;

    #[test]
    fn each_starter_has_its_own_id_and_is_solved_by_its_solution() {
        assert!(ALL.windows(2).all(|pair| pair[0].id != pair[1].id));
        for puzzle in &*ALL {
            let moves = puzzle.solution();
            let answer = puzzle.judge(&build!(PuzzleTry { moves })).unwrap();
            assert_eq!(answer.verdict, PuzzleVerdict::Solved, "{}", puzzle.position);
        }
    }

    #[test]
    fn the_games_take_turns_and_no_daily_puzzle_comes_back_within_300_days() {
        let days = Vec::from_iter((20_800..21_100).map(|day| of_day(day).unwrap()));
        let games = BTreeSet::from_iter(days[..3].iter().map(|one| one.variant.game().name));
        let ids = BTreeSet::from_iter(days.iter().map(|one| &one.id));
        assert_eq!((games.len(), ids.len()), (3, 300));
    }
}
