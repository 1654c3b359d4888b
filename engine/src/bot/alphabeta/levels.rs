//! What sets the levels apart.

use super::position::{Score, Searchable};
use crate::bot::Level;

/// How one level plays one game.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// Whether it has the deep search and the learnt evaluation.
    pub is_deep: bool,
    /// The most plies that it looks ahead, exchanges aside.
    pub depth: i32,
    pub nodes: u64,
    /// Each move on offer is overrated by a random amount up to this.
    pub noise: Score,
    /// Whether it plays out exchanges that are not forced before it judges a position.
    pub settles_exchanges: bool,
    /// How often it overlooks a capture, where the rules allow that.
    pub lapses_percent: u8,
}

/// A game's depth and noise at each level, by its number.
pub(super) type Ladder = [(i32, Score); 6];

pub(super) const UNLIMITED: i32 = 60;

/// All but level 5's take a few milliseconds, so a short clock weakens no other.
const NODES: [u64; 5] = [2_000, 4_000, 8_000, 20_000, 20_000_000];

impl Skill {
    pub fn new<R: Searchable>(level: Level) -> Self {
        let index = usize::from(level.number() - 1);
        let (depth, noise) = R::LADDER[index];
        let beginner = index == 0;
        Self {
            is_deep: level.number() >= 5,
            depth,
            nodes: NODES.get(index).copied().unwrap_or(R::LEVEL_6_NODES),
            noise,
            settles_exchanges: !beginner,
            lapses_percent: if beginner { 10 } else { 0 },
        }
    }
}
