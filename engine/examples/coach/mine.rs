//! Finds puzzles in the house bots' games.

use std::collections::HashSet;

use boardhall_engine::Variant;
use boardhall_engine::coach::{Puzzle, Step, puzzle};
use fastrand::Rng;
use serde::Serialize;

use crate::Outcome;
use crate::self_play::{OPENING_PLIES, best_line, play, quick_depth};

const FIRST_PLY: usize = 2 * OPENING_PLIES;
/// These kinds are plentiful and alike, so each may be at most one puzzle in this many.
const PUZZLES_PER_SINGLE_MOVE: usize = 6;
const PUZZLES_PER_FORCED_WIN: usize = 2;

#[derive(Serialize)]
struct Row<'a> {
    game: &'a str,
    variant: &'a str,
    position: &'a str,
    rating: u32,
    steps: Vec<StepRow<'a>>,
}

#[derive(Serialize)]
struct StepRow<'a> {
    play: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    also: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<&'a str>,
}

pub fn run(variants: &[Variant], count: usize, seed: u64) -> Outcome {
    for &variant in variants {
        // Variants that differ little would otherwise give the same games.
        let name = variant.name().bytes().map(u64::from);
        let mut random = Rng::with_seed(name.fold(seed, |seed, byte| seed.rotate_left(7) ^ byte));
        let mut mine = Mine::default();
        while mine.seen.len() < count {
            if let Some(found) = mine.play_game(variant, &mut random)? {
                println!("{}", serde_json::to_string(&row(variant, &found))?);
            }
        }
        eprintln!("{variant:?}: {count} puzzles from {} games", mine.games);
    }
    Ok(())
}

#[derive(Default)]
struct Mine {
    games: usize,
    seen: HashSet<String>,
    single_moves: usize,
    forced_wins: usize,
}

impl Mine {
    /// A game gives at most one puzzle, so that no two are alike.
    fn play_game(&mut self, variant: Variant, random: &mut Rng) -> Outcome<Option<Puzzle>> {
        self.games += 1;
        let mut positions = play(variant, random.u8(2..=3), random)?.positions;
        positions.pop();
        // Most games get a shallow search, which is cheap. The deeper ones find the hard puzzles.
        let depth = quick_depth(variant) - random.choice([0, 1, 2, 2, 2]).unwrap_or(0);
        // A position is tried if it looks about even, and a short search finds this lead.
        let lead = match variant.game().name {
            "xiangqi" => 280,
            "morris" => 80,
            _ => 95,
        };
        for game in positions.iter().skip(FIRST_PLY) {
            let at_sight = best_line(game, 1)?.score;
            if !(-2 * lead..lead * 4 / 5).contains(&at_sight) {
                continue;
            }
            let line = best_line(game, depth)?;
            let is_forced_win = line.wins_in.is_some();
            if line.score >= lead
                && (!is_forced_win || self.forced_wins * PUZZLES_PER_FORCED_WIN <= self.seen.len())
                && let Some(found) = puzzle(game, || false)
                && (found.steps.len() > 1
                    || self.single_moves * PUZZLES_PER_SINGLE_MOVE <= self.seen.len())
                && self.seen.insert(found.position.clone())
            {
                self.forced_wins += usize::from(is_forced_win);
                self.single_moves += usize::from(found.steps.len() == 1);
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

fn row<'a>(variant: Variant, found: &'a Puzzle) -> Row<'a> {
    let step = |step: &'a Step| StepRow {
        play: &step.play,
        also: &step.also,
        reply: step.reply.as_deref(),
    };
    Row {
        game: variant.game().name,
        variant: variant.name(),
        position: &found.position,
        rating: found.rating,
        steps: found.steps.iter().map(step).collect(),
    }
}
