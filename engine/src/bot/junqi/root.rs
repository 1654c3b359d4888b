//! Chooses among the moves on offer, searching deeper round by round.

use fastrand::Rng;

use super::search::{Search, Stopped};
use super::worth::WIN;
use crate::junqi::Move;

/// A move that is refuted comes back with about the leader's value, give or take rounding.
const ROUNDING: f32 = 1e-5;

struct Candidate {
    legal: Move,
    /// The level's misjudgement of this move.
    bias: f32,
    /// Its gain when it last led, or when it was first weighed.
    gain: f32,
}

impl Candidate {
    fn appeal(&self) -> f32 {
        self.gain + self.bias
    }
}

/// The move that seems best by the time the search is done or stopped, with its expected gain.
pub(super) fn best_move(
    search: &mut Search<'_>,
    depth: i32,
    noise: f32,
    random: &mut Rng,
) -> Option<(Move, f32)> {
    let moves = search.legal_moves();
    if let Some(&winning) = moves.iter().find(|&&legal| search.takes_flag(legal)) {
        return Some((winning, WIN));
    }
    let candidate = |legal| Candidate {
        legal,
        bias: noise * random.f32(),
        gain: search.glance(legal),
    };
    let mut candidates: Vec<Candidate> = moves.into_iter().map(candidate).collect();
    candidates.sort_by(|one, other| other.appeal().total_cmp(&one.appeal()));
    for depth in 1..=depth {
        if candidates.len() < 2 || search_round(search, &mut candidates, depth).is_err() {
            break;
        }
    }
    candidates.first().map(|best| (best.legal, best.gain))
}

/// Keeps the best candidate so far in front, so that a round cut short is still of use.
fn search_round(
    search: &mut Search<'_>,
    candidates: &mut [Candidate],
    depth: i32,
) -> Result<(), Stopped> {
    let mut best = f32::NEG_INFINITY;
    for index in 0..candidates.len() {
        let candidate = &mut candidates[index];
        let floor = best - candidate.bias;
        let gain = search.judge(candidate.legal, depth, floor)?;
        if gain > floor + ROUNDING {
            candidate.gain = gain;
            best = candidate.appeal();
            candidates[..=index].rotate_right(1);
        }
    }
    Ok(())
}
