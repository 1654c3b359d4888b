//! Games between house bots. All but level 5 count nodes, so a seed gives the same game anywhere.

use boardhall_engine::analysis::{Line, Options, analyse};
use boardhall_engine::bot::{Level, Seen, choose};
use boardhall_engine::{Game, Variant, Viewer};
use fastrand::Rng;

use crate::Outcome;

/// These are played at random, for variety.
pub const OPENING_PLIES: usize = 4;
const MOST_PLIES: usize = 240;

pub struct Played {
    /// Before each move, and after the last.
    pub positions: Vec<Game>,
    pub moves: Vec<String>,
}

pub fn play(variant: Variant, level: u8, random: &mut Rng) -> Outcome<Played> {
    let mut game = Game::new(variant, None)?;
    let start = game.position(Viewer::Referee);
    let (mut history, mut positions) = (Vec::new(), vec![game.clone()]);
    while game.outcome().is_none() && history.len() < MOST_PLIES {
        let text = if history.len() < OPENING_PLIES {
            random.choice(game.legal()).ok_or("no move")?
        } else {
            let (level, seed) = (Level::new(level)?, random.u64(..));
            choose(variant, &start, &history, level, seed, &mut || false)?.text
        };
        game.play(&text)?;
        history.push(Seen::new(text, None, ""));
        positions.push(game.clone());
    }
    let moves = history.into_iter().map(|seen| seen.text).collect();
    Ok(Played { positions, moves })
}

pub fn best_line(game: &Game, depth: u32) -> Outcome<Line> {
    let analysis = analyse(game, &Options::new(1, Some(depth)), || false)?;
    Ok(analysis.lines.into_iter().next().ok_or("no move")?)
}

/// The depth of a search that takes a few milliseconds.
pub fn quick_depth(variant: Variant) -> u32 {
    match variant.game().name {
        "draughts" => 7,
        _ => 5,
    }
}
