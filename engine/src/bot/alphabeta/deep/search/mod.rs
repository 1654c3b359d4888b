//! Principal variation search below the root, for any game.

mod moves;
mod shortcuts;

use super::ordering::Ordering;
use crate::bot::alphabeta::branch::{Searcher, Stopped};
use crate::bot::alphabeta::network::{Judge, Learnable};
use crate::bot::alphabeta::position::{
    DEEPEST_PLY, NODES_PER_POLL, PROVEN, Score, Step, WIN, Window, ruled,
};
use crate::bot::alphabeta::table::Table;
use crate::instructions::Instructions;

/// A capture beyond the horizon is taken to gain at most this more than its prey.
const WINDFALL: Score = 200;

/// One visit to a position.
#[derive(Clone, Copy)]
struct Visit {
    depth: i32,
    ply: i32,
    window: Window,
    /// Whether a move is expected to reach `beta`.
    expects_cut: bool,
    /// The code of a move to leave out, or 0.
    without: u16,
}

impl Visit {
    fn child(self, depth: i32, window: Window, expects_cut: bool) -> Self {
        Self {
            depth,
            ply: self.ply + 1,
            window: window.for_opponent(),
            expects_cut,
            without: 0,
        }
    }
}

pub(in crate::bot::alphabeta) struct Search<'a, P: Learnable> {
    /// The way to the position being searched, from before the root.
    line: Vec<Step<P>>,
    pub table: &'a mut Table,
    judge: Option<Judge<'a, P>>,
    /// See [`Learnable::ANALYSIS_BLENDS`].
    pub analyses: bool,
    ordering: Ordering<P::Move>,
    instructions: Instructions,
    /// For each ply, the best play from the last position there that had an exact score.
    best_play: Vec<Vec<P::Move>>,
    /// The estimates on the line, from two plies before the root.
    standings: [Option<Score>; DEEPEST_PLY as usize + 2],
    pub nodes: u64,
    pub most_nodes: u64,
    /// The count of nodes at which the limits are next looked at.
    pub next_poll: u64,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<P: Learnable> Searcher<P> for Search<'_, P> {
    fn score_after(
        &mut self,
        steps: &[Step<P>],
        position: &P,
        depth: i32,
        ply: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        steps.clone_into(&mut self.line);
        self.ordering.play(ply - 1, position.hash() as u16 >> 2);
        let visit = Visit {
            depth,
            ply,
            window,
            expects_cut: !window.is_open(),
            without: 0,
        };
        self.score(position, visit)
    }
}

impl<'a, P: Learnable> Search<'a, P> {
    /// Without a judge it takes the handwritten evaluation, from which training starts.
    pub fn new(
        judge: Option<Judge<'a, P>>,
        most_nodes: u64,
        table: &'a mut Table,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        Self {
            line: Vec::new(),
            table,
            judge,
            analyses: false,
            ordering: Ordering::new(),
            instructions: Instructions::best(),
            best_play: vec![Vec::new(); DEEPEST_PLY as usize + 1],
            standings: [None; _],
            nodes: 0,
            most_nodes,
            next_poll: NODES_PER_POLL,
            stop,
        }
    }

    /// The moves behind the last score at `ply`, if that lay inside its window.
    pub fn best_play(&self, ply: i32) -> &[P::Move] {
        &self.best_play[ply as usize]
    }

    /// The score with no search at all.
    #[inline(always)]
    pub fn estimate(&mut self, position: &P) -> Score {
        let Some(judge) = &mut self.judge else {
            return position.evaluate();
        };
        let learnt = position.faded(judge.estimate(position));
        match P::ANALYSIS_BLENDS && self.analyses {
            true => (learnt + position.evaluate() * 5 / 4) / 2,
            false => learnt,
        }
    }

    fn score(&mut self, position: &P, visit: Visit) -> Result<Score, Stopped> {
        let first = self.ordering.listed();
        let score = self.instructions.run(
            #[inline(always)]
            || self.visit(position, visit),
        );
        self.ordering.forget_from(first);
        score
    }

    #[inline(always)]
    fn visit(&mut self, position: &P, visit: Visit) -> Result<Score, Stopped> {
        let Visit {
            depth, ply, window, ..
        } = visit;
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + NODES_PER_POLL;
            if self.nodes >= self.most_nodes || (self.stop)() {
                return Err(Stopped);
            }
        }
        if window.is_open() {
            self.best_play[ply as usize].clear();
        }
        if ply > 0
            && let Some(score) = ruled(&self.line, position)
        {
            return Ok(score);
        }
        // The best line goes on through a solved ending, so that it can be shown.
        if (depth <= 0 || !window.is_open())
            && let Some(score) = position.solved(&mut self.nodes)
        {
            return Ok(score - score.signum() * ply);
        }
        if window.alpha >= WIN - ply {
            return Ok(window.alpha);
        }
        if ply >= DEEPEST_PLY {
            return Ok(self.estimate(position));
        }
        let forced = position.is_forced();
        if forced {
            self.nodes += position.extra_effort();
        }
        if depth > 0 {
            self.explore(position, forced, visit)
        } else {
            self.settle(position, forced, visit)
        }
    }

    /// Plays out captures and forced moves, so that only calm positions are judged.
    #[inline(always)]
    fn settle(&mut self, position: &P, forced: bool, visit: Visit) -> Result<Score, Stopped> {
        let (ply, mut window) = (visit.ply, visit.window);
        let must_move = forced || visit.depth == 0 && position.is_threatened();
        let standing = match must_move {
            true => ply - WIN,
            false => self.estimate(position),
        };
        if standing >= window.beta {
            return Ok(standing);
        }
        let (list, mut best) = (self.ordering.list(position, !must_move, 0, ply), standing);
        while let Some((legal, gain, _)) = self.ordering.take_best(&list) {
            window.alpha = window.alpha.max(best);
            let is_too_little = gain < 0 || standing + 2 * gain + WINDFALL <= window.alpha;
            if window.alpha >= window.beta || !must_move && is_too_little {
                break;
            }
            self.enter(position, Some(legal), ply);
            let score = -self.score(&position.after(legal), visit.child(-1, window, false))?;
            self.line.pop();
            self.note_best_play(ply, legal, score, window);
            best = best.max(score);
        }
        Ok(best)
    }

    #[inline(always)]
    fn explore(&mut self, position: &P, forced: bool, mut visit: Visit) -> Result<Score, Stopped> {
        let Visit { ply, window, .. } = visit;
        let known = (self.table.get(position.hash(), ply)).filter(|_| visit.without == 0);
        if let Some(known) = known
            && !window.is_open()
            && known.depth >= visit.depth
            && (known.at_least && known.score >= window.beta
                || known.at_most && known.score <= window.alpha)
        {
            return Ok(known.score);
        }

        let standing = (!forced).then(
            #[inline(always)]
            || self.estimate(position),
        );
        self.standings[ply as usize + 2] = standing;
        if let Some(standing) = standing
            && !window.is_open()
            && visit.without == 0
            && window.beta.abs() < PROVEN
        {
            let estimate = known.map_or(standing, |known| known.refine(standing));
            if let Some(score) = self.safe_lead(position, estimate, visit)? {
                return Ok(score);
            }
        }
        // With no move to try first, a shallower search now finds one for the next round.
        if visit.depth >= 4
            && !forced
            && visit.without == 0
            && known.is_none_or(|known| known.best == 0)
        {
            visit.depth -= 1;
        }
        let entry = self.try_moves(position, known, standing, visit)?;
        if visit.without == 0 {
            self.table.put(position.hash(), ply, entry);
        }
        Ok(entry.score)
    }

    /// Whether the mover stands better than a move ago.
    fn is_improving(&self, ply: i32) -> bool {
        self.standings[ply as usize + 2] > self.standings[ply as usize]
    }

    #[inline(always)]
    fn enter(&mut self, position: &P, legal: Option<P::Move>, ply: i32) {
        self.ordering.play(ply, legal.map_or(0, P::code));
        let hash = legal.map_or(0, |_| position.hash());
        self.line.push((hash, legal));
    }

    #[inline(always)]
    fn note_best_play(&mut self, ply: i32, legal: P::Move, score: Score, window: Window) {
        if window.alpha < score
            && score < window.beta
            && let [here, next, ..] = &mut self.best_play[ply as usize..]
        {
            here.clear();
            here.push(legal);
            here.extend_from_slice(next);
        }
    }
}
