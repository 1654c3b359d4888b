//! Tries a position's moves, each as deeply as it deserves.

use super::{Search, Visit};
use crate::bot::alphabeta::branch::Stopped;
use crate::bot::alphabeta::network::Learnable;
use crate::bot::alphabeta::position::{PROVEN, Score, WIN, Window};
use crate::bot::alphabeta::table::Entry;

/// Quiet moves are left out only this near to the horizon.
const PRUNING_DEPTH: i32 = 6;
/// The credit that spares a move a 256th of a ply of reduction.
const CREDIT_PER_REDUCTION: i32 = 40;

impl<P: Learnable> Search<'_, P> {
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        position: &P,
        known: Option<Entry>,
        standing: Option<Score>,
        visit: Visit,
    ) -> Result<Entry, Stopped> {
        let (Visit { depth, ply, .. }, mut window) = (visit, visit.window);
        let (bounds, principal) = (P::SELECTIVITY, window.is_open());
        let improving = self.is_improving(ply);
        let favourite = known.map_or(0, |known| known.best);
        let list = self.ordering.list(position, false, favourite, ply);
        let (mut best, mut best_code, mut tried) = (ply - WIN, favourite, 0);
        let (mut failed, mut failures) = ([0; 24], 0);
        let enough_tried = (bounds.quiet_moves + depth * depth) / (2 - i32::from(improving));

        while let Some((legal, gain, credit)) = self.ordering.take_best(&list) {
            let code = P::code(legal);
            if code == visit.without {
                continue;
            }
            let may_skip = gain <= 0 && !principal && best > -PROVEN && depth <= PRUNING_DEPTH;
            let prunable = standing.filter(|_| may_skip);
            if prunable.is_some() && tried >= enough_tried {
                break;
            }
            let next = position.after(legal);
            let forces = next.is_forced();
            let late = match tried > 0 && gain <= 0 && depth > 1 {
                true => bounds.reduction(depth, tried) - credit / CREDIT_PER_REDUCTION,
                false => 0,
            };
            let hope =
                gain / 2 + bounds.quiet_gain * (depth + 1 - (late / 256).clamp(0, depth - 1));
            if !forces && prunable.is_some_and(|standing| standing + hope <= window.alpha) {
                tried += 1;
                continue;
            }

            let mut remaining = depth - 1;
            // A move that leaves no choice costs no depth.
            if list.len() == 1 {
                remaining = depth;
            } else if let Some(known) = known.filter(|_| code == favourite && tried == 0)
                && let Some((rival, bar)) = self.best_rival(position, known, visit)?
            {
                if rival < bar {
                    remaining = depth;
                } else if bar >= window.beta {
                    (best, best_code) = (bar, code);
                    break;
                }
            }
            let doubts = i32::from(visit.expects_cut)
                - i32::from(principal)
                - i32::from(forces && bounds.spares_forcing_moves);
            let reduction = match late {
                0 => 0,
                _ => (late / 256 + doubts).clamp(0, (remaining - 1).max(0)),
            };

            self.enter(position, Some(legal), ply);
            let rest = Visit {
                depth: remaining,
                window,
                ..visit
            };
            let score = self.score_of_move(&next, rest, reduction, tried == 0)?;
            self.line.pop();
            tried += 1;

            self.note_best_play(ply, legal, score, window);
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_code) = (score, code);
            }
            if score >= window.beta {
                if gain == 0 {
                    (self.ordering).remember_refutation(code, &failed[..failures], depth, ply);
                }
                break;
            }
            if gain == 0 && failures < failed.len() {
                failed[failures] = code;
                failures += 1;
            }
        }
        Ok(Entry {
            score: best,
            best: best_code,
            depth,
            at_least: best > visit.window.alpha,
            at_most: best < window.beta,
        })
    }

    /// The score of the move to `next`, for a visit with the depth that is left after it. A later
    /// move has first to beat `alpha` in cheaper searches.
    #[inline(always)]
    fn score_of_move(
        &mut self,
        next: &P,
        visit: Visit,
        reduction: i32,
        is_first: bool,
    ) -> Result<Score, Stopped> {
        let Visit { depth, window, .. } = visit;
        let (narrow, mut score) = (Window::above(window.alpha), window.alpha + 1);
        if reduction > 0 {
            score = -self.score(next, visit.child(depth - reduction, narrow, true))?;
        }
        if score > window.alpha && !(is_first && window.is_open()) {
            score = -self.score(next, visit.child(depth, narrow, !visit.expects_cut))?;
        }
        if window.is_open() && (is_first || window.alpha < score && score < window.beta) {
            score = -self.score(next, visit.child(depth, window, false))?;
        }
        Ok(score)
    }
}
