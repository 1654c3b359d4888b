//! What sets the levels apart.

use crate::bot::Level;

pub(super) const DEEPEST: i32 = 3;

/// How a level weighs moves.
#[derive(Clone, Copy)]
pub(super) enum Method {
    /// By rules of thumb.
    Rules {
        /// The most plies that it looks ahead, exchanges aside. At 0 it ignores the enemy's reply.
        depth: i32,
    },
    /// By what self-play has taught, for as long as it may.
    Learnt,
}

/// How one level plays.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    pub(super) method: Method,
    /// Each move on offer is overrated by a random amount up to this.
    pub(super) noise: f32,
    /// Whether it remembers moves and fights.
    pub(super) tracks_ranks: bool,
}

impl Skill {
    pub(super) fn of(level: Level) -> Self {
        let rules = |depth| Method::Rules { depth };
        let (method, noise, tracks_ranks) = match level.number() {
            1 => (rules(0), 4.0, false),
            2 => (rules(0), 2.2, true),
            3 => (rules(1), 1.15, true),
            4 => (rules(2), 0.43, true),
            6 => (rules(DEEPEST), 0.05, true),
            _ => (Method::Learnt, 0.004, true),
        };
        Self {
            method,
            noise,
            tracks_ranks: tracks_ranks && level.tracks_ranks,
        }
    }
}
