//! The top level, which guesses ranks and values positions by weights learnt from self-play.

mod features;
mod guess;
mod piece;
mod position;
mod siege;
mod skirmish;
pub mod training;
mod tree;
mod weights;

use fastrand::Rng;

use super::memory::Memory;
use crate::Refusal;
use crate::bot::Choice;
use crate::junqi::{QUIET_MOVE_LIMIT, Rank};
use position::Field;
use tree::Tree;
use weights::LEARNT;

/// A figure for each rank.
pub type ByRank = [f32; Rank::ALL.len()];

/// What a draw is worth, where a win is 1 and a loss -1. Below 0, so that it plays for a win.
pub const DRAW: f32 = -0.15;
/// The share of its worth that a result keeps for each move by which it is put off.
pub const DISCOUNT: f32 = 0.996;

/// With a value this low, a draw is welcome at any time.
const CLEARLY_BEHIND: f32 = -0.4;
/// Once fighting has died down, a draw is accepted unless the value is greater than this.
/// The network is hopeful: it gives both sides of a level game about 0.25.
const SLIGHT_LEAD: f32 = 0.35;

pub(super) fn choose(
    memory: &Memory,
    noise: f32,
    random: &mut Rng,
    stop: &mut dyn FnMut() -> bool,
) -> Result<Choice, Refusal> {
    let guesses = guess::guesses(memory, &LEARNT)?;
    let (field, root) = Field::survey(memory, &guesses, &LEARNT);
    let (best, value) = Tree::grow(field, &root, stop)
        .best(|| noise * random.f32())
        .ok_or_else(|| Refusal::game_over("no_moves"))?;

    let stalled = memory.quiet_moves >= QUIET_MOVE_LIMIT / 2;
    let enough = if stalled { SLIGHT_LEAD } else { CLEARLY_BEHIND };
    Ok(Choice {
        text: best.to_string(),
        accepts_draw: value <= enough,
    })
}

/// Adds in an order that vector instructions can follow.
#[inline]
fn sum(terms: ByRank) -> f32 {
    let [a, b, c, d] = std::array::from_fn(|lane| terms[lane] + terms[lane + 4] + terms[lane + 8]);
    (a + c) + (b + d)
}

#[inline]
fn times(one: &ByRank, other: &ByRank) -> ByRank {
    std::array::from_fn(|rank| one[rank] * other[rank])
}

/// Adds a multiple of `terms` to `sums`.
#[inline]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for lane in 0..N {
        sums[lane] += factor * terms[lane];
    }
}
