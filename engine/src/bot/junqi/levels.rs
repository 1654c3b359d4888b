//! What sets the five levels apart.

use crate::bot::Level;

pub(super) const DEEPEST: i32 = 12;

/// How one level plays.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The most plies that it looks ahead, exchanges aside. At 0 it ignores the enemy's reply.
    pub(super) depth: i32,
    /// Each move on offer is overrated by a random amount up to this.
    pub(super) noise: f32,
    /// Whether it remembers moves and fights.
    pub(super) tracks_ranks: bool,
}

impl Skill {
    pub(super) fn of(level: Level) -> Self {
        let (depth, noise, tracks_ranks) = match level.number() {
            1 => (0, 4.0, false),
            2 => (0, 2.2, true),
            3 => (1, 1.15, true),
            4 => (2, 0.43, true),
            _ => (DEEPEST, 0.002, true),
        };
        Self {
            depth,
            noise,
            tracks_ranks: tracks_ranks && level.tracks_ranks,
        }
    }
}
