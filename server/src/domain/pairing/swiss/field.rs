//! Those who play a round, and what each pair of them is worth.

use std::cmp::Reverse;

use super::super::{Game, seats, table_length};
use super::sides::Sides;

/// The criteria of a pair, for `matching::stacked`. The bits suffice for 4,096 players.
pub(super) type Merit = [(i64, u32); 9];

/// How many of the criteria are promises, and so are met as well as can be in a field of any size.
pub(super) const PROMISES: usize = 6;

/// More points than this count as this many, to keep a weight within its bits.
const MOST_POINTS: u32 = 1023;

#[derive(Clone, Default)]
pub(super) struct Player {
    pub entrant: usize,
    pub points: u32,
    pub had_bye: bool,
    pub sides: Sides,
    /// Sorted.
    opponents: Vec<usize>,
    /// Half the number of players who have these points.
    half_group: usize,
}

/// All that the promises ask about a player, apart from whom they have met.
pub(super) type Kind = (u32, bool, [bool; 2]);

impl Player {
    pub(super) fn kind(&self) -> Kind {
        (self.points, self.had_bye, self.sides.barred())
    }
}

pub(super) struct Field {
    /// By points, then by seed. A pair is two indices of this, the higher player first.
    pub players: Vec<Player>,
}

impl Field {
    pub(super) fn new(past: &[Vec<Game>], seeds: &[usize]) -> Self {
        let mut entrants = vec![Player::default(); table_length(seeds, past)];
        for seat in seats(past) {
            let player = &mut entrants[seat.entrant];
            player.points = MOST_POINTS.min(player.points + seat.points.unwrap_or(0));
            match seat.opponent {
                Some(opponent) => {
                    player.opponents.push(opponent);
                    player.sides.add(seat.is_first);
                }
                None => player.had_bye = true,
            }
        }
        let player = |&entrant: &usize| Player {
            entrant,
            ..std::mem::take(&mut entrants[entrant])
        };
        let mut players: Vec<Player> = seeds.iter().map(player).collect();
        players.sort_by_key(|player| Reverse(player.points));
        for group in players.chunk_by_mut(|one, other| one.points == other.points) {
            let half_group = group.len() / 2;
            for player in group {
                player.half_group = half_group;
                player.opponents.sort_unstable();
            }
        }
        Self { players }
    }

    pub(super) fn have_met(&self, one: usize, other: usize) -> bool {
        let other = &self.players[other].entrant;
        self.players[one].opponents.binary_search(other).is_ok()
    }

    /// What a pair adds to a round, the weightiest first. Whoever is in no pair has the bye, so a
    /// pair earns whatever speaks against a bye for its two.
    pub(super) fn merit(&self, higher: usize, lower: usize) -> Merit {
        let (one, other) = (&self.players[higher], &self.players[lower]);
        let gap = i64::from(one.points - other.points);
        let ideal_distance = if gap == 0 { one.half_group } else { 1 };
        [
            // As many as can be play.
            (1, 0),
            // Nobody is left over twice.
            (i64::from(one.had_bye) + i64::from(other.had_bye), 2),
            // Sides stay within their limits.
            (-one.sides.breaches(other.sides), 13),
            // The bye goes to the fewest points.
            (i64::from(one.points + other.points), 11),
            // The gaps in points have the least sum,
            (-gap, 21),
            // and two small ones are better than one large.
            (-gap.min(255).pow(2), 27),
            // The bye goes to the lowest seed.
            ((2 * self.players.len() - higher - lower) as i64, 13),
            // Each has the seat that they are due.
            (-one.sides.clash(other.sides), 13),
            // Among equal points the upper half meets the lower half, in order. Across a gap, the
            // last above it meets the first below.
            (-((lower - higher).abs_diff(ideal_distance) as i64), 23),
        ]
    }

    /// Those who are in none of `pairs`, in order.
    pub(super) fn left_over(&self, pairs: &[(usize, usize)]) -> Vec<usize> {
        let mut is_free = vec![true; self.players.len()];
        for &(higher, lower) in pairs {
            (is_free[higher], is_free[lower]) = (false, false);
        }
        (0..is_free.len()).filter(|&index| is_free[index]).collect()
    }
}
