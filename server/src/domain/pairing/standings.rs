//! Points, tiebreaks and ranks.

use std::cmp::Reverse;

use super::{Game, knockout, seats, seed_places};

/// How a tournament is paired, which decides how it is ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// By points, `buchholz`, `buchholz_cut` and `wins`.
    Swiss,
    /// By points, `sonneborn_berger`, `direct` and `wins`.
    RoundRobin,
    /// By the round reached alone.
    Knockout,
    /// By points and `wins`.
    Arena,
}

/// A line of the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Whose it is.
    pub entrant: usize,
    /// From 1. Those whom nothing parts share a rank, and are listed by seed.
    pub rank: usize,
    /// From games, forfeits and byes.
    pub points: u32,
    /// In the order in which they count.
    pub tiebreaks: Vec<(&'static str, u32)>,
}

/// The standings of everyone in `seeds`, best first. A game counts once it has a result.
pub fn rank(format: Format, seeds: &[usize], rounds: &[Vec<Game>]) -> Vec<Row> {
    let places = seed_places(seeds, rounds);
    let mut points = vec![0; places.len()];
    for seat in seats(rounds) {
        points[seat.entrant] += seat.points.unwrap_or(0);
    }
    let tiebreaks = tiebreaks(format, &points, rounds);
    let foremost = match format {
        Format::Knockout => progress(&places, rounds),
        _ => points.clone(),
    };
    let row = |&entrant: &usize| Row {
        entrant,
        rank: 1,
        points: points[entrant],
        tiebreaks: Vec::from_iter(tiebreaks.iter().map(|(name, of)| (*name, of[entrant]))),
    };
    let mut rows: Vec<Row> = seeds.iter().map(row).collect();
    let order = |one: &Row, other: &Row| {
        let merit = |row: &Row| Reverse(foremost[row.entrant]);
        (merit(one).cmp(&merit(other))).then_with(|| other.tiebreaks.cmp(&one.tiebreaks))
    };
    rows.sort_by(order);
    for index in 1..rows.len() {
        let is_level = order(&rows[index - 1], &rows[index]).is_eq();
        rows[index].rank = if is_level {
            rows[index - 1].rank
        } else {
            index + 1
        };
    }
    rows
}

fn tiebreaks(
    format: Format,
    points: &[u32],
    rounds: &[Vec<Game>],
) -> Vec<(&'static str, Vec<u32>)> {
    let wins = ("wins", wins(points.len(), rounds));
    match format {
        Format::Swiss => {
            let (whole, cut) = buchholz(points, rounds);
            vec![("buchholz", whole), ("buchholz_cut", cut), wins]
        }
        Format::RoundRobin => {
            let weighted = sum_over_games(points.len(), rounds, |_, opponent| points[opponent]);
            let merit = |entrant: usize| (points[entrant], weighted[entrant]);
            let direct = sum_over_games(points.len(), rounds, |entrant, opponent| {
                u32::from(merit(entrant) == merit(opponent))
            });
            vec![("sonneborn_berger", weighted), ("direct", direct), wins]
        }
        Format::Knockout => Vec::new(),
        Format::Arena => vec![wins],
    }
}

/// Games won at the board: neither byes nor forfeits.
fn wins(entrants: usize, rounds: &[Vec<Game>]) -> Vec<u32> {
    let mut wins = vec![0; entrants];
    let is_played = |game: &&Game| game.second.is_some() && !game.is_forfeit;
    for game in rounds.iter().flatten().filter(is_played) {
        for seat in game.seats() {
            wins[seat.entrant] += u32::from(seat.points == Some(2));
        }
    }
    wins
}

/// Each entrant's points, with those of each game multiplied by `factor(entrant, opponent)`.
fn sum_over_games(
    entrants: usize,
    rounds: &[Vec<Game>],
    factor: impl Fn(usize, usize) -> u32,
) -> Vec<u32> {
    let mut sums = vec![0; entrants];
    for seat in seats(rounds) {
        if let (Some(opponent), Some(points)) = (seat.opponent, seat.points) {
            sums[seat.entrant] += points * factor(seat.entrant, opponent);
        }
    }
    sums
}

/// The sum of the opponents' points, and that sum without its lowest round. An opponent counts
/// once a round, also after a forfeit. A bye or a round sat out adds 0, and so is the lowest.
fn buchholz(points: &[u32], rounds: &[Vec<Game>]) -> (Vec<u32>, Vec<u32>) {
    let mut sums = vec![0; points.len()];
    let mut lowest: Vec<Option<u32>> = vec![None; points.len()];
    for round in rounds {
        // `None` for those who have no result in this round yet.
        let mut added = vec![Some(0); points.len()];
        let seats = || round.iter().flat_map(Game::seats);
        for seat in seats() {
            added[seat.entrant] = None;
        }
        for seat in seats().filter(|seat| seat.points.is_some()) {
            added[seat.entrant] = Some(seat.opponent.map_or(0, |opponent| points[opponent]));
        }
        for (entrant, added) in added.into_iter().enumerate() {
            sums[entrant] += added.unwrap_or(0);
            lowest[entrant] = lowest[entrant].into_iter().chain(added).min();
        }
    }
    let cut = |(sum, lowest): (&u32, Option<u32>)| sum - lowest.unwrap_or(0);
    let cut = sums.iter().zip(lowest).map(cut).collect();
    (sums, cut)
}

/// The rounds that each entrant of a knock-out has reached, and one more unless they are out.
fn progress(places: &[usize], rounds: &[Vec<Game>]) -> Vec<u32> {
    let mut progress = vec![0; places.len()];
    for (number, round) in (1..).zip(rounds) {
        let is_last = number as usize == rounds.len();
        for seat in round.iter().flat_map(Game::seats) {
            progress[seat.entrant] = number + u32::from(is_last);
        }
    }
    for tie in knockout::ties(rounds.last().map_or(&[], Vec::as_slice)) {
        if let Some(loser) = tie.loser(places) {
            progress[loser] -= 1;
        }
    }
    progress
}
