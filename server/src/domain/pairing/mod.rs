//! Who plays whom in a tournament, and who leads it.
//!
//! Entrants are numbered from 0. `seeds` lists them strongest first. A pairing of several games
//! stands in its round once for each game, and is still one meeting. Whoever is missing from a
//! round sat it out, for no points.

pub mod arena;
pub mod knockout;
mod matching;
pub mod round_robin;
pub mod standings;
pub mod swiss;
#[cfg(test)]
mod tests;

/// One game, or a bye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// Who has the first seat, or the bye.
    pub first: usize,
    /// `None` for a bye.
    pub second: Option<usize>,
    /// By seat: 2 for a win or a bye, 1 for a draw. `None` while the game is played.
    pub points: Option<[u32; 2]>,
    /// The game was not played. If neither came, both have 0 points.
    pub is_forfeit: bool,
}

/// Who has the first seat, and who the second. Without a second it is a bye.
pub type Pair = (usize, Option<usize>);

impl Game {
    /// The game as each of its entrants had it.
    fn seats(&self) -> impl Iterator<Item = Seat> {
        let seat = |entrant, opponent, index: usize| Seat {
            entrant,
            opponent,
            is_first: index == 0,
            points: self.points.map(|points| points[index]),
        };
        let second = self.second.map(|second| seat(second, Some(self.first), 1));
        std::iter::once(seat(self.first, self.second, 0)).chain(second)
    }
}

struct Seat {
    entrant: usize,
    opponent: Option<usize>,
    is_first: bool,
    points: Option<u32>,
}

/// Every seat that anyone had, in the order of play.
fn seats(rounds: &[Vec<Game>]) -> impl Iterator<Item = Seat> {
    rounds.iter().flatten().flat_map(Game::seats)
}

/// The length of a table that has a row for everyone named.
fn table_length(seeds: &[usize], rounds: &[Vec<Game>]) -> usize {
    let played = seats(rounds).map(|seat| seat.entrant);
    let named = seeds.iter().copied().chain(played);
    named.max().map_or(0, |last| last + 1)
}

/// Each entrant's place among the seeds, from 0. Whoever is not seeded comes last.
fn seed_places(seeds: &[usize], rounds: &[Vec<Game>]) -> Vec<usize> {
    let mut places = vec![seeds.len(); table_length(seeds, rounds)];
    for (place, &entrant) in seeds.iter().enumerate() {
        places[entrant] = place;
    }
    places
}
