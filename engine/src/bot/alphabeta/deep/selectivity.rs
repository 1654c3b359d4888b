//! How boldly a game's search leaves moves out.

use crate::bot::alphabeta::position::Score;

#[derive(Clone, Copy)]
pub(crate) struct Selectivity {
    /// A lead of this much for each ply left is taken as safe, up to `safe_depth`.
    pub safe_lead: Score,
    pub safe_depth: i32,
    /// A quiet move is taken to gain at most this for each ply left, and one more.
    pub quiet_gain: Score,
    /// Near the horizon, this many quiet moves are tried, and more with the square of the depth.
    pub quiet_moves: i32,
    /// A lead of this much for each ply is safe if a much shallower search holds it. 0 never is.
    pub shallow_lead: Score,
    /// The reduction of every late move, in 256ths of a ply, and its growth with depth and lateness.
    pub least_reduction: i32,
    pub reduction_growth: i32,
    /// From this depth, a move that is much better than all others is searched a ply deeper.
    pub singular_depth: i32,
    /// Whether a move that forces the reply is reduced less. Checks are rare, and sacrifices not.
    pub spares_forcing_moves: bool,
}

impl Selectivity {
    /// In 256ths of a ply, for the move that comes after `tried` others.
    #[inline(always)]
    pub(super) fn reduction(&self, depth: i32, tried: i32) -> i32 {
        self.least_reduction + log(depth) * log(tried + 1) * self.reduction_growth / 128
    }
}

/// Close to sixteen times the binary logarithm.
#[inline(always)]
fn log(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    16 * whole + (number << 4 >> whole) - 16
}
