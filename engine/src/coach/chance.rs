//! What a score is worth in points, and what it means to lose some of that.

use crate::Variant;

/// The score at which the odds are e to 1.
fn scale(variant: Variant) -> f32 {
    match variant.game().name {
        "draughts" => 80.0,
        "morris" => 90.0,
        _ => 200.0,
    }
}

/// The points, from 0 to 1, that the side with this score can expect. A draw is half a point.
pub fn chance(variant: Variant, score: i32) -> f32 {
    1.0 / (1.0 + (-score as f32 / scale(variant)).exp())
}

/// The score that gives this chance.
pub(super) fn score_for(variant: Variant, chance: f32) -> i32 {
    (scale(variant) * (chance / (1.0 - chance)).ln()) as i32
}

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// It cost at least 0.05 of a point.
    Inaccuracy,
    /// At least 0.1.
    Mistake,
    /// At least 0.15.
    Blunder,
}

impl Verdict {
    /// The verdict on a move that lowered its player's chance by `loss`.
    pub fn of_loss(loss: f32) -> Option<Self> {
        match loss {
            0.15.. => Some(Self::Blunder),
            0.1.. => Some(Self::Mistake),
            0.05.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }
}
