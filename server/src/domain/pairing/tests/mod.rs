//! Seeded tournaments, judged by rules that are written out again here.

mod arena;
mod knockout;
mod round_robin;
mod standings;
mod swiss;

use fastrand::Rng;

use super::{Game, Pair};

const WIN: [u32; 2] = [2, 0];
const DRAW: [u32; 2] = [1, 1];
const LOSS: [u32; 2] = [0, 2];

fn game(first: usize, second: usize, points: [u32; 2]) -> Game {
    Game {
        first,
        second: Some(second),
        points: Some(points),
        is_forfeit: false,
    }
}

fn playing(first: usize, second: usize) -> Game {
    Game {
        points: None,
        ..game(first, second, DRAW)
    }
}

fn forfeit(first: usize, second: usize, points: [u32; 2]) -> Game {
    Game {
        is_forfeit: true,
        ..game(first, second, points)
    }
}

fn bye(entrant: usize) -> Game {
    Game {
        second: None,
        ..game(entrant, entrant, WIN)
    }
}

fn play(pairs: &[Pair], mut result: impl FnMut(usize, usize) -> [u32; 2]) -> Vec<Game> {
    let played = |&(first, second): &Pair| match second {
        Some(second) => game(first, second, result(first, second)),
        None => bye(first),
    };
    pairs.iter().map(played).collect()
}

fn any_result(rng: &mut Rng) -> [u32; 2] {
    [WIN, WIN, DRAW, LOSS, LOSS][rng.usize(..5)]
}

fn in_order(entrants: usize) -> Vec<usize> {
    (0..entrants).collect()
}

fn shuffled(entrants: usize, rng: &mut Rng) -> Vec<usize> {
    let mut seeds = in_order(entrants);
    rng.shuffle(&mut seeds);
    seeds
}
