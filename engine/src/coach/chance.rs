//! What a score is worth in points, and what it means to lose some of that.

use crate::Variant;

/// The points, from 0 to 1, that the side with this score can expect. A draw is half a point.
pub fn chance(variant: Variant, score: i32) -> f32 {
    // From the `coach` example's `fit`. The 8x8 games with flying kings differ only by noise.
    let scale = match (variant.game().name, variant.name()) {
        ("draughts", "english") => 140.0,
        ("draughts", "international") => 120.0,
        ("draughts", _) => 80.0,
        ("morris", "lasker") => 145.0,
        ("morris", "twelve") => 165.0,
        ("morris", _) => 155.0,
        _ => 415.0,
    };
    1.0 / (1.0 + (-score as f32 / scale).exp())
}

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// It cost at least 0.06 of a point.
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
            0.06.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }
}
