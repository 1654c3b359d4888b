use std::collections::HashSet;

use super::super::round_robin::{pair, rounds};
use super::*;

#[test]
fn six_play_by_the_berger_table() {
    let table = [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ];
    for (round, boards) in table.into_iter().enumerate() {
        let boards = boards.map(|(first, second)| (first, Some(second)));
        assert_eq!(pair(&[1, 2, 3, 4, 5, 6], round), boards);
        assert_eq!(pair(&[1, 2, 3, 4, 5], round), boards[1..]);
    }
}

#[test]
fn all_meet_once_with_even_sides_and_then_again_with_sides_swapped() {
    for entrants in 0..40 {
        let seeds = shuffled(entrants, &mut Rng::with_seed(1));
        let (mut met, mut sides) = (HashSet::new(), vec![0_i32; entrants]);
        for round in 0..rounds(entrants) {
            let mut busy = HashSet::new();
            let again = pair(&seeds, round + rounds(entrants));
            for (board, (first, second)) in pair(&seeds, round).into_iter().enumerate() {
                let second = second.unwrap();
                assert!(busy.insert(first) && busy.insert(second));
                assert!(met.insert((first.min(second), first.max(second))));
                assert_eq!(again[board], (second, Some(first)));
                sides[first] += 1;
                sides[second] -= 1;
            }
        }
        assert_eq!(met.len(), entrants * entrants.saturating_sub(1) / 2);
        assert!(sides.iter().all(|sum| sum.abs() <= 1));
    }
    assert_eq!(pair(&[0], 0), []);
}
