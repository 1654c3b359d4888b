//! A bracket, in which the winner of each tie goes on.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::{Game, Pair, seats, seed_places};

/// The most games that are added to a level tie. The first that is won settles it.
const DECIDERS: usize = 2;

/// What a knock-out does next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    /// Games are still being played.
    Wait,
    /// One more game for each of these level ties, to be added to the last round.
    Deciders(Vec<Pair>),
    /// A new round, in the order of the bracket: the winners of neighbours meet next.
    Round(Vec<Pair>),
    /// The final is decided.
    Over,
}

/// What follows `past`, where a tie has `games` games before any decider.
///
/// Only the last round says who goes on, so correcting an earlier one changes no later tie.
pub fn next(seeds: &[usize], past: &[Vec<Game>], games: usize) -> Next {
    let Some(last) = past.last() else {
        return match seeds.len() {
            0 | 1 => Next::Over,
            _ => Next::Round(first_round(seeds)),
        };
    };
    let ties = ties(last);
    let deciders: Vec<Pair> = ties.iter().filter_map(|tie| tie.decider(games)).collect();
    if !deciders.is_empty() {
        return Next::Deciders(deciders);
    }
    let places = seed_places(seeds, past);
    let winners: Option<Vec<usize>> = ties.iter().map(|tie| tie.winner(&places)).collect();
    match winners {
        None => Next::Wait,
        Some(winners) if winners.len() < 2 => Next::Over,
        Some(winners) => Next::Round(later_round(&winners, &places, past)),
    }
}

/// The best seeds have the byes, and meet each other as late as can be.
fn first_round(seeds: &[usize]) -> Vec<Pair> {
    let lines = seeds.len().next_power_of_two();
    let mut favourites = vec![0];
    while favourites.len() < lines / 2 {
        let last = favourites.len() * 2 - 1;
        let with_rival = |&place: &usize| [place, last - place];
        favourites = favourites.iter().flat_map(with_rival).collect();
    }
    let pair = |place: usize| (seeds[place], seeds.get(lines - 1 - place).copied());
    favourites.into_iter().map(pair).collect()
}

/// The first seat goes to whoever has had it less, and else to the higher seed.
fn later_round(winners: &[usize], places: &[usize], past: &[Vec<Game>]) -> Vec<Pair> {
    let mut firsts_minus_seconds = vec![0; places.len()];
    for seat in seats(past).filter(|seat| seat.opponent.is_some()) {
        firsts_minus_seconds[seat.entrant] += if seat.is_first { 1 } else { -1 };
    }
    let pair = |neighbours: &[usize]| {
        let mut seated = neighbours.to_vec();
        seated.sort_by_key(|&entrant| (firsts_minus_seconds[entrant], places[entrant]));
        (seated[0], seated.get(1).copied())
    };
    winners.chunks(2).map(pair).collect()
}

/// The games of two entrants in one round, or a bye.
pub(super) struct Tie {
    last: Game,
    games: usize,
    is_playing: bool,
    /// The points of whoever is first in the last game, less those of the other.
    lead: i64,
}

/// A round's ties, in the order of the bracket.
pub(super) fn ties(round: &[Game]) -> Vec<Tie> {
    let (mut ties, mut indices) = (Vec::new(), HashMap::new());
    for &game in round {
        let lower = game.first.min(game.second.unwrap_or(game.first));
        let index = *indices.entry(lower).or_insert(ties.len());
        if index == ties.len() {
            ties.push(Tie {
                last: game,
                games: 0,
                is_playing: false,
                lead: 0,
            });
        }
        let tie = &mut ties[index];
        if tie.last.first != game.first {
            tie.lead = -tie.lead;
        }
        let [first, second] = game.points.unwrap_or_default().map(i64::from);
        tie.lead += first - second;
        tie.is_playing |= game.points.is_none();
        tie.games += 1;
        tie.last = game;
    }
    ties
}

impl Tie {
    fn decider(&self, games: usize) -> Option<Pair> {
        let is_level = !self.is_playing && self.lead == 0;
        let is_deserted = self.last.points == Some([0, 0]);
        let is_due = is_level && !is_deserted && self.games < games + DECIDERS;
        is_due.then_some((self.last.second?, Some(self.last.first)))
    }

    /// Who goes on if no game is added. `None` while one is played.
    fn winner(&self, places: &[usize]) -> Option<usize> {
        let first = self.last.first;
        let Some(second) = self.last.second else {
            return Some(first);
        };
        let by_seed = places[second].cmp(&places[first]);
        (!self.is_playing).then_some(match self.lead.cmp(&0).then(by_seed) {
            Ordering::Less => second,
            _ => first,
        })
    }

    /// Who is out if no game is added.
    pub(super) fn loser(&self, places: &[usize]) -> Option<usize> {
        let winner = self.winner(places)?;
        let mut entrants = self.last.seats().map(|seat| seat.entrant);
        entrants.find(|&entrant| entrant != winner)
    }
}
