use std::collections::HashSet;

use super::super::arena::{Free, pair};
use super::*;

fn free(entrant: usize, last_opponent: Option<usize>) -> Free {
    Free {
        entrant,
        rank: entrant + 1,
        last_opponent,
        firsts_minus_seconds: 0,
        waited: 0,
    }
}

#[test]
fn neighbours_meet_and_whoever_had_the_first_seat_less_has_it() {
    let mut field = [9, 0, 7, 1].map(|entrant| free(entrant, None));
    field[0].firsts_minus_seconds = 1;
    assert_eq!(pair(&field), [(1, 0), (7, 9)]);
}

#[test]
fn the_last_opponent_is_met_again_only_if_nobody_else_is_free() {
    let (one, other) = (free(0, Some(1)), free(1, Some(0)));
    assert_eq!(pair(&[one, other]), [(1, 0)]);
    assert_eq!(pair(&[one, other, free(50, None)]), [(50, 1)]);
    assert_eq!(pair(&[one]), []);
}

#[test]
fn whoever_has_waited_is_not_left_over_again() {
    let mut field = [0, 1, 50].map(|entrant| free(entrant, None));
    assert_eq!(pair(&field), [(1, 0)]);
    field[2].waited = 1;
    assert_eq!(pair(&field), [(50, 1)]);
}

#[test]
fn all_but_one_get_a_new_opponent_near_in_rank() {
    for entrants in 3..80 {
        let mut rng = Rng::with_seed(entrants as u64);
        let field = shuffled(entrants, &mut rng).into_iter();
        let field = Vec::from_iter(field.map(|entrant| free(entrant, Some(entrant ^ 1))));
        let mut busy = HashSet::new();
        for (first, second) in pair(&field) {
            assert!(busy.insert(first) && busy.insert(second));
            assert!(first ^ 1 != second && first.abs_diff(second) <= 3);
        }
        assert_eq!(busy.len(), entrants / 2 * 2);
    }
}
