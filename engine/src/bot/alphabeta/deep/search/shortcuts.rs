//! Shallower searches that stand in for a full one.

use super::{Search, Visit};
use crate::bot::alphabeta::branch::Stopped;
use crate::bot::alphabeta::network::Learnable;
use crate::bot::alphabeta::position::{DEEPEST_PLY, PROVEN, Score, Window};
use crate::bot::alphabeta::table::Entry;

impl<P: Learnable> Search<'_, P> {
    /// A score of `beta` or more, if the mover is so far ahead that a full search would be wasted.
    #[inline(always)]
    pub(super) fn safe_lead(
        &mut self,
        position: &P,
        estimate: Score,
        visit: Visit,
    ) -> Result<Option<Score>, Stopped> {
        let (Visit { depth, ply, .. }, beta) = (visit, visit.window.beta);
        let (bounds, lead) = (P::SELECTIVITY, estimate - beta);
        let plies = 2 * depth - i32::from(self.is_improving(ply));
        if depth <= bounds.safe_depth
            && lead >= bounds.safe_lead * plies / 2
            && estimate < PROVEN
            && !position.is_threatened()
        {
            return Ok(Some(beta + lead / 2));
        }
        let just_passed = || self.line.last().is_some_and(|step| step.1.is_none());
        if depth >= 2
            && lead >= 0
            && let Some(passed) = position.after_pass()
            && !just_passed()
        {
            let depth = depth - 4 - depth / 4 - (lead / 200).min(2);
            self.enter(position, None, ply);
            let child = visit.child(depth.max(0), visit.window, !visit.expects_cut);
            let score = -self.score(&passed, child)?;
            self.line.pop();
            return Ok((score >= beta).then_some(if score < PROVEN { score } else { beta }));
        }
        if depth >= 3 && bounds.shallow_lead > 0 && lead >= 0 {
            let margin = bounds.shallow_lead * depth;
            let shallow = Visit {
                depth: depth * 2 / 5,
                window: Window::above(beta + margin - 1),
                ..visit
            };
            let score = self.score(position, shallow)?;
            return Ok((score >= beta + margin).then_some(if score < PROVEN {
                score - margin
            } else {
                score
            }));
        }
        Ok(None)
    }

    /// How the moves other than the table's do in a shallower search, and the bar that they had
    /// to clear, if that is worth finding out.
    pub(super) fn best_rival(
        &mut self,
        position: &P,
        known: Entry,
        visit: Visit,
    ) -> Result<Option<(Score, Score)>, Stopped> {
        let Visit { depth, ply, .. } = visit;
        let is_reliable = known.at_least && known.depth >= depth - 3 && known.score.abs() < PROVEN;
        if depth < P::SELECTIVITY.singular_depth
            || !is_reliable
            || ply == 0
            || ply > DEEPEST_PLY / 3
        {
            return Ok(None);
        }
        let bar = known.score - P::SELECTIVITY.quiet_gain * depth / 24;
        let rivals = Visit {
            depth: (depth - 1) / 2,
            window: Window::above(bar - 1),
            without: known.best,
            ..visit
        };
        Ok(Some((self.score(position, rivals)?, bar)))
    }
}
