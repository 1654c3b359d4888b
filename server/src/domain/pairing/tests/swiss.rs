use std::collections::HashSet;
use std::time::Instant;

use super::super::swiss::{pair, pair_at_once};
use super::*;

/// What the rules ask about the past.
struct Past {
    points: Vec<u32>,
    had_bye: Vec<bool>,
    sides: Vec<Vec<i32>>,
    met: HashSet<(usize, usize)>,
}

/// Left over, left over again, sides past a limit, points of those left over, gaps, squared gaps.
type Faults = [u32; 6];

impl Past {
    fn new(entrants: usize, rounds: &[Vec<Game>]) -> Self {
        let mut past = Self {
            points: vec![0; entrants],
            had_bye: vec![false; entrants],
            sides: vec![Vec::new(); entrants],
            met: HashSet::new(),
        };
        for game in rounds.iter().flatten() {
            past.points[game.first] += game.points.unwrap()[0];
            let Some(second) = game.second else {
                past.had_bye[game.first] = true;
                continue;
            };
            past.points[second] += game.points.unwrap()[1];
            past.sides[game.first].push(1);
            past.sides[second].push(-1);
            past.met
                .extend([(game.first, second), (second, game.first)]);
        }
        past
    }

    fn passes_limit(&self, entrant: usize, side: i32) -> u32 {
        let sides = &self.sides[entrant];
        u32::from((sides.iter().sum::<i32>() + side) * side > 2 || sides.ends_with(&[side, side]))
    }

    fn of_game(&self, first: usize, second: usize) -> Faults {
        let sides = self.passes_limit(first, 1) + self.passes_limit(second, -1);
        let gap = self.points[first].abs_diff(self.points[second]);
        [0, 0, sides, 0, gap, gap * gap]
    }

    fn of_left_over(&self, entrant: usize) -> Faults {
        [
            1,
            self.had_bye[entrant].into(),
            0,
            self.points[entrant],
            0,
            0,
        ]
    }

    /// Also checks what no round may do.
    fn faults(&self, seeds: &[usize], round: &[Pair]) -> Faults {
        let mut left: HashSet<usize> = seeds.iter().copied().collect();
        let mut faults = [0; 6];
        for &(first, second) in round {
            assert!(left.remove(&first));
            let Some(second) = second else {
                assert!(!self.had_bye[first]);
                faults = sum(faults, self.of_left_over(first));
                continue;
            };
            assert!(left.remove(&second) && !self.met.contains(&(first, second)));
            faults = sum(faults, self.of_game(first, second));
        }
        assert!(round.is_empty() || left.iter().all(|&entrant| self.had_bye[entrant]));
        let left = left.into_iter().map(|entrant| self.of_left_over(entrant));
        left.fold(faults, sum)
    }

    /// By trying every round.
    fn least_faults(&self, players: &[usize]) -> Faults {
        let Some((&one, others)) = players.split_first() else {
            return [0; 6];
        };
        let mut least = sum(self.of_left_over(one), self.least_faults(others));
        for (at, &other) in others.iter().enumerate() {
            if !self.met.contains(&(one, other)) {
                let rest = self.least_faults(&[&others[..at], &others[at + 1..]].concat());
                least = least.min(sum(
                    rest,
                    self.of_game(one, other).min(self.of_game(other, one)),
                ));
            }
        }
        least
    }
}

fn sum(one: Faults, other: Faults) -> Faults {
    std::array::from_fn(|index| one[index] + other[index])
}

type Results = fn(&mut Rng, usize, usize) -> [u32; 2];

/// Bots can be this regular, and then whole groups are barred from the same seat.
const RESULTS: [(&str, Results); 5] = [
    ("by chance", |rng, _, _| any_result(rng)),
    ("the first seat wins", |_, _, _| WIN),
    ("the higher seed wins", |_, first, second| {
        if first < second { WIN } else { LOSS }
    }),
    ("all are drawn", |_, _, _| DRAW),
    ("the first seat mostly wins", |rng, _, _| {
        if rng.u8(..4) > 0 {
            WIN
        } else {
            any_result(rng)
        }
    }),
];

/// Plays a tournament in which some sit rounds out, and compares each round with `least`.
fn compare(
    seed: u64,
    entrants: usize,
    rounds: usize,
    least: impl Fn(&Past, &[Vec<Game>], &[usize]) -> Faults,
) {
    let mut rng = Rng::with_seed(seed);
    let (_, result) = RESULTS[seed as usize % RESULTS.len()];
    let (seeds, mut played) = (shuffled(entrants, &mut rng), Vec::new());
    for round in 0..rounds {
        let mut present = seeds.clone();
        present.retain(|_| seed.is_multiple_of(2) || rng.u8(..8) > 0);
        let (past, pairs) = (Past::new(entrants, &played), pair(&played, &present));
        assert_eq!(
            past.faults(&present, &pairs),
            least(&past, &played, &present),
            "seed {seed}, round {round}"
        );
        played.push(play(&pairs, |first, second| {
            result(&mut rng, first, second)
        }));
    }
}

#[test]
fn no_other_round_keeps_the_rules_better() {
    for seed in 0..270 {
        let entrants = 1 + seed as usize % 9;
        compare(seed, entrants, entrants + 1, |past, _, present| {
            past.least_faults(present)
        });
    }
}

fn least_at_once(past: &Past, played: &[Vec<Game>], present: &[usize]) -> Faults {
    past.faults(present, &pair_at_once(played, present))
}

#[test]
fn a_large_field_is_paired_as_well_as_by_one_matching() {
    for seed in 0..5 {
        compare(seed, 77 + seed as usize, 6, least_at_once);
    }
}

#[test]
#[ignore = "takes minutes, and wants --release"]
fn many_large_fields_are_paired_as_well_as_by_one_matching() {
    for seed in 0..100 {
        compare(seed, 65 + 2 * seed as usize, 15, least_at_once);
    }
}

#[test]
fn the_upper_half_meets_the_lower_with_sides_alternating_and_the_last_seed_has_the_bye() {
    let round = pair(&[], &[6, 5, 4, 3, 2, 1, 0]);
    assert_eq!(round, [(6, Some(3)), (2, Some(5)), (4, Some(1)), (0, None)]);

    let round = pair(&[], &in_order(1001));
    assert_eq!(round[..2], [(0, Some(500)), (501, Some(1))]);
    assert_eq!(round[499..], [(999, Some(499)), (1000, None)]);
}

#[test]
fn winners_meet_on_the_top_board_and_everyone_changes_sides() {
    let past = [vec![game(0, 2, LOSS), game(3, 1, WIN)]];
    assert_eq!(pair(&past, &in_order(4)), [(2, Some(3)), (1, Some(0))]);
}

#[test]
fn a_forfeit_is_a_meeting_and_a_round_with_no_game_is_empty() {
    assert_eq!(pair(&[vec![forfeit(0, 1, WIN)]], &[0, 1]), []);
    assert_eq!(pair(&[], &[0]), []);
    assert_eq!(pair(&[], &[]), []);
}

#[test]
fn the_points_of_every_game_of_a_pairing_count() {
    let past = [vec![
        game(0, 2, WIN),
        game(2, 0, DRAW),
        game(3, 1, DRAW),
        game(1, 3, LOSS),
    ]];
    assert_eq!(pair(&past, &in_order(4)), [(0, Some(3)), (2, Some(1))]);
}

#[test]
#[ignore = "a benchmark: run it with --release and --nocapture"]
fn time_of_a_large_round() {
    for (entrants, rounds) in [(1000, 11), (2000, 11), (1999, 50)] {
        for (name, result) in RESULTS {
            let (mut rng, seeds, mut played) = (Rng::with_seed(1), in_order(entrants), Vec::new());
            let mut slowest = (Default::default(), 0);
            for round in 1..=rounds {
                let start = Instant::now();
                let pairs = pair(&played, &seeds);
                slowest = slowest.max((start.elapsed(), round));
                let faults = Past::new(entrants, &played).faults(&seeds, &pairs);
                assert_eq!(faults[..3], [entrants as u32 % 2, 0, 0]);
                played.push(play(&pairs, |first, second| {
                    result(&mut rng, first, second)
                }));
            }
            let (time, round) = slowest;
            println!(
                "{entrants} entrants, {name}: round {round} of {rounds} is slowest, {time:.0?}"
            );
        }
    }
}
