//! The shallow search below the root, for any game.

use crate::bot::alphabeta::branch::{Searcher, Stopped};
use crate::bot::alphabeta::position::{
    DEEPEST_PLY, MOVE_CODES, NODES_PER_POLL, PROVEN, Position, Score, Step, WIN, Window, ruled,
};
use crate::bot::alphabeta::table::{Entry, Table};

/// What a ply of quiet play is taken to change at most.
const SWING_PER_PLY: Score = 70;
/// The most credit that a quiet move can have for its record.
const MOST_CREDIT: i32 = 1 << 14;

#[derive(Clone, Copy)]
struct Candidate<M> {
    legal: M,
    gain: Score,
    priority: i32,
}

pub(super) struct Search<'a, P: Position> {
    /// The way to the position being searched, from before the root.
    line: Vec<Step<P>>,
    /// Whether exchanges are played out before a position is judged.
    settles_exchanges: bool,
    table: Table,
    /// The moves of every position on the line, each position's after its parent's.
    candidates: Vec<Candidate<P::Move>>,
    /// For each ply, the last two quiet moves that refuted something.
    killers: [[u16; 2]; DEEPEST_PLY as usize],
    /// For each side and quiet move, how often it has refuted something.
    credit: Vec<[i16; 2]>,
    nodes: u64,
    most_nodes: u64,
    /// The count of nodes at which the limits are next looked at.
    next_poll: u64,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<P: Position> Searcher<P> for Search<'_, P> {
    fn score_after(
        &mut self,
        steps: &[Step<P>],
        position: &P,
        depth: i32,
        ply: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        steps.clone_into(&mut self.line);
        self.score(position, depth, ply, window)
    }
}

impl<'a, P: Position> Search<'a, P> {
    pub fn new(
        most_nodes: u64,
        settles_exchanges: bool,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        Self {
            line: Vec::new(),
            settles_exchanges,
            table: Table::for_nodes(most_nodes),
            candidates: Vec::new(),
            killers: [[0; 2]; DEEPEST_PLY as usize],
            credit: vec![[0; 2]; MOVE_CODES],
            nodes: 0,
            most_nodes,
            next_poll: NODES_PER_POLL,
            stop,
        }
    }

    /// The worth of `position`, `ply` plies from the root, looking `depth` plies further.
    fn score(
        &mut self,
        position: &P,
        depth: i32,
        ply: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + NODES_PER_POLL;
            if self.nodes >= self.most_nodes || (self.stop)() {
                return Err(Stopped);
            }
        }
        if let Some(score) = ruled(&self.line, position) {
            return Ok(score);
        }
        if ply >= DEEPEST_PLY || depth <= 0 && !self.settles_exchanges && !position.is_forced() {
            return Ok(position.evaluate());
        }
        if window.alpha >= WIN - ply {
            return Ok(window.alpha);
        }
        let first = self.candidates.len();
        let score = if depth > 0 {
            self.explore(position, depth, ply, window)
        } else {
            self.settle(position, ply, window)
        };
        self.candidates.truncate(first);
        score
    }

    /// Plays out captures and forced moves, so that only calm positions are judged.
    fn settle(&mut self, position: &P, ply: i32, mut window: Window) -> Result<Score, Stopped> {
        let forced = position.is_forced();
        let mut best = if forced {
            ply - WIN
        } else {
            position.evaluate()
        };
        if best >= window.beta {
            return Ok(best);
        }
        let first = self.list_moves(position, !forced, 0, ply);
        for index in first..self.candidates.len() {
            window.alpha = window.alpha.max(best);
            let Candidate { legal, gain, .. } = self.take_best(index);
            if window.alpha >= window.beta || !forced && gain < 0 {
                break;
            }
            self.line.push((position.hash(), Some(legal)));
            let score = -self.score(&position.after(legal), 0, ply + 1, window.for_opponent())?;
            self.line.pop();
            best = best.max(score);
        }
        Ok(best)
    }

    fn explore(
        &mut self,
        position: &P,
        mut depth: i32,
        ply: i32,
        mut window: Window,
    ) -> Result<Score, Stopped> {
        let (hash, principal) = (position.hash(), window.is_open());
        let known = self.table.get(hash, ply);
        if let Some(known) = known
            && !principal
            && known.depth >= depth
            && (known.at_least && known.score >= window.beta
                || known.at_most && known.score <= window.alpha)
        {
            return Ok(known.score);
        }

        let forced = position.is_forced();
        let mut estimate = None;
        if !principal
            && !forced
            && window.beta.abs() < PROVEN
            && let Some(passed) = position.after_pass()
        {
            let standing = position.evaluate();
            if self.is_far_ahead(&passed, standing, depth, ply, window.beta)? {
                return Ok(window.beta);
            }
            estimate = Some(standing);
        }
        // With no move to try first, a shallower search now finds one for the next round.
        if depth >= 5 && known.is_none() {
            depth -= 1;
        }

        let favourite = known.map_or(0, |known| known.best);
        let first = self.list_moves(position, false, favourite, ply);
        let count = self.candidates.len() - first;
        let (mut best, mut best_code, floor) = (ply - WIN, favourite, window.alpha);
        for tried in 0..count {
            let Candidate { legal, gain, .. } = self.take_best(first + tried);
            let next = position.after(legal);
            let calm = gain <= 0 && !forced && !next.is_forced();
            if calm
                && best > -PROVEN
                && estimate.is_some_and(|standing| is_futile(standing, depth, tried, window.alpha))
            {
                continue;
            }
            // A move that leaves no choice costs no depth.
            let remaining = depth - i32::from(count > 1);
            let reduction = if calm {
                reduction(depth, tried, principal)
            } else {
                0
            };

            self.line.push((hash, Some(legal)));
            let mut attempt = |depth, window: Window| {
                Ok(-self.score(&next, depth, ply + 1, window.for_opponent())?)
            };
            let narrow = Window::above(window.alpha);
            let mut score = attempt(
                remaining - reduction,
                if tried == 0 { window } else { narrow },
            )?;
            if score > window.alpha && reduction > 0 {
                score = attempt(remaining, narrow)?;
            }
            if score > window.alpha && score < window.beta && tried > 0 {
                score = attempt(remaining, window)?;
            }
            self.line.pop();

            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_code) = (score, P::code(legal));
            }
            if score >= window.beta {
                if gain == 0 {
                    self.remember_refutation(first, first + tried, depth, ply);
                }
                break;
            }
        }
        let entry = Entry {
            score: best,
            best: best_code,
            depth,
            at_least: best > floor,
            at_most: best < window.beta,
        };
        self.table.put(hash, ply, entry);
        Ok(best)
    }

    /// Whether the mover reaches `beta` by a wide margin, or even after giving a move away.
    fn is_far_ahead(
        &mut self,
        passed: &P,
        standing: Score,
        depth: i32,
        ply: i32,
        beta: Score,
    ) -> Result<bool, Stopped> {
        if depth <= 3 && standing - SWING_PER_PLY * depth >= beta {
            return Ok(true);
        }
        let just_passed = self.line.last().is_some_and(|step| step.1.is_none());
        if depth < 2 || standing < beta || just_passed {
            return Ok(false);
        }
        self.line.push((0, None));
        let score = -self.score(passed, depth - 3 - depth / 4, ply + 1, Window::above(-beta))?;
        self.line.pop();
        Ok(score >= beta)
    }

    /// Adds the position's moves to `candidates`, and says where they begin.
    fn list_moves(&mut self, position: &P, only_gains: bool, favourite: u16, ply: i32) -> usize {
        let first = self.candidates.len();
        let killers = self.killers[ply as usize];
        position.for_each_move(only_gains, |legal, gain| {
            let code = P::code(legal);
            let priority = match gain {
                _ if code == favourite => i32::MAX,
                1.. => 2 * MOST_CREDIT + gain,
                ..0 => gain - MOST_CREDIT,
                0 if killers.contains(&code) => MOST_CREDIT + 1 + i32::from(code == killers[0]),
                0 => self.credit[usize::from(code)][ply as usize % 2].into(),
            };
            self.candidates.push(Candidate {
                legal,
                gain,
                priority,
            });
        });
        first
    }

    /// Brings the most promising untried move to `index`. Most lists are never needed in full.
    fn take_best(&mut self, index: usize) -> Candidate<P::Move> {
        let untried = &mut self.candidates[index..];
        let best = (0..untried.len()).max_by_key(|&other| untried[other].priority);
        untried.swap(0, best.unwrap_or(0));
        untried[0]
    }

    /// Credits the candidate at `found`, at the cost of the quiet moves tried before it.
    fn remember_refutation(&mut self, first: usize, found: usize, depth: i32, ply: i32) {
        let code = P::code(self.candidates[found].legal);
        let killers = &mut self.killers[ply as usize];
        if killers[0] != code {
            *killers = [code, killers[0]];
        }
        let amount = (32 * depth * depth).min(MOST_CREDIT / 8);
        for tried in self.candidates[first..=found]
            .iter()
            .filter(|tried| tried.gain == 0)
        {
            let tried = P::code(tried.legal);
            let credit = &mut self.credit[usize::from(tried)][ply as usize % 2];
            let change = if tried == code { amount } else { -amount };
            // Old credit fades as new comes in, which keeps it within bounds.
            *credit += (change - i32::from(*credit) * amount / MOST_CREDIT) as i16;
        }
    }
}

/// Whether a quiet move near the horizon is too late in the list, or has too much to make up.
fn is_futile(standing: Score, depth: i32, tried: usize, alpha: Score) -> bool {
    depth <= 4
        && (tried as i32 > 6 + 3 * depth * depth || standing + SWING_PER_PLY * depth + 30 <= alpha)
}

/// How much less deeply a quiet move is searched at first, for coming late in the list.
fn reduction(depth: i32, tried: usize, principal: bool) -> i32 {
    if depth < 3 || tried < 2 {
        return 0;
    }
    let plies = (depth.ilog2() * tried.ilog2() + 3) as i32 / 4 - i32::from(principal);
    plies.clamp(0, depth - 2)
}
