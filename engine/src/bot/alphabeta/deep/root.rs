//! Scores the moves that are really on offer, deeper round by round.

use std::cmp::Reverse;

use super::examine::Inquiry;
use super::search::Search;
use crate::bot::alphabeta::branch::{Branch, Stopped, biased};
use crate::bot::alphabeta::position::{
    PROVEN, Position, Score, Searchable, UNBOUNDED, WIN, Window,
};

/// A score is first sought this near to the last round's.
const EXPECTED_CHANGE: Score = 20;

/// A move at the root with an exact score.
#[derive(Clone)]
pub(super) struct Scored<M> {
    pub branch: usize,
    pub score: Score,
    pub moves: Vec<M>,
}

pub(super) struct Root<'a, R: Searchable> {
    inquiry: &'a Inquiry<'a>,
    pub branches: Vec<Branch<R>>,
    played: Option<usize>,
    /// The branches in the order in which to try them.
    order: Vec<usize>,
    /// Best first. Before the first round, every move is here as it looks at a glance.
    scored: Vec<Scored<R::Move>>,
    /// The best branch and its score, counting a round that was cut short.
    favourite: (usize, Score),
}

impl<'a, R: Searchable> Root<'a, R> {
    /// There must be a branch. The one of `played` is scored however bad it is.
    pub fn new(
        branches: Vec<Branch<R>>,
        played: Option<R::Move>,
        inquiry: &'a Inquiry,
        search: &mut Search<R::Position>,
    ) -> Self {
        let glance = |(index, branch): (usize, &Branch<R>)| {
            let sign = if branch.keeps_turn { 1 } else { -1 };
            let score = (branch.ending).unwrap_or_else(|| match branch.position.solved(&mut 0) {
                Some(score) => sign * (score - score.signum()),
                None => sign * search.estimate(&branch.position),
            });
            Scored {
                branch: index,
                score: biased(score, branch.bias),
                moves: vec![branch.legal],
            }
        };
        let mut scored: Vec<_> = branches.iter().enumerate().map(glance).collect();
        scored.sort_by_key(|one| Reverse(one.score));
        Self {
            inquiry,
            played: branches.iter().position(|one| Some(one.legal) == played),
            order: scored.iter().map(|one| one.branch).collect(),
            favourite: (scored[0].branch, scored[0].score),
            scored,
            branches,
        }
    }

    pub fn favourite(&self) -> (&Branch<R>, Score) {
        (&self.branches[self.favourite.0], self.favourite.1)
    }

    /// The lines that were asked for, from the last round that was completed.
    pub fn leaders(&self) -> impl Iterator<Item = &Scored<R::Move>> {
        let floor = (self.inquiry.floor)(self.scored[0].score);
        let others = self.scored[1..].iter().filter(move |one| one.score > floor);
        self.scored[..1]
            .iter()
            .chain(others)
            .take(self.inquiry.lines)
    }

    pub fn played(&self) -> Option<&Scored<R::Move>> {
        (self.scored.iter()).find(|scored| Some(scored.branch) == self.played)
    }

    /// Reductions can hide a quicker win, so the search goes some way past those in hand.
    pub fn is_solved(&self, depth: i32) -> bool {
        (self.scored.iter()).all(|scored| depth >= 2 * (WIN - scored.score.abs()) - 1)
    }

    pub fn search_round(
        &mut self,
        search: &mut Search<R::Position>,
        depth: i32,
    ) -> Result<(), Stopped> {
        search.table.make_room(2 * search.nodes);
        let mut found: Vec<Scored<R::Move>> = Vec::new();
        for (rank, &index) in self.order.iter().enumerate() {
            let best = found.first().map_or(-UNBOUNDED, |best| best.score);
            let mut floor = -UNBOUNDED;
            if rank > 0 && Some(index) != self.played {
                let last = found.get(self.inquiry.lines - 1);
                floor = (self.inquiry.floor)(best).min(best);
                floor = last.map_or(floor, |last| last.score.max(floor));
            }
            if floor > -UNBOUNDED && !self.exceeds(search, rank, depth, floor)? {
                continue;
            }
            if rank > 0 && floor == best {
                self.favourite = (index, best);
            }
            if let Some(scored) = self.score_above(search, index, depth, floor)? {
                found.insert(
                    found.partition_point(|one| one.score >= scored.score),
                    scored,
                );
            }
            self.favourite = (found[0].branch, found[0].score);
        }
        for scored in found.iter().rev() {
            self.order.retain(|&index| index != scored.branch);
            self.order.insert(0, scored.branch);
        }
        let mut rank = 0;
        found.retain(|scored| {
            rank += 1;
            rank <= self.inquiry.lines || Some(scored.branch) == self.played
        });
        self.scored = found;
        Ok(())
    }

    /// Whether the branch of this rank beats `floor`. A late one must first do so less deeply.
    fn exceeds(
        &self,
        search: &mut Search<R::Position>,
        rank: usize,
        depth: i32,
        floor: Score,
    ) -> Result<bool, Stopped> {
        let (index, window) = (self.order[rank], Window::above(floor));
        let reduction = match rank {
            _ if depth < 4 => 0,
            ..3 => 0,
            _ => 1 + i32::from(rank >= 10 && depth >= 7),
        };
        if reduction > 0 && self.score(search, index, depth - reduction, window)? <= floor {
            return Ok(false);
        }
        Ok(self.score(search, index, depth, window)? > floor)
    }

    /// The exact score of a branch, unless that is `floor` or less.
    fn score_above(
        &self,
        search: &mut Search<R::Position>,
        index: usize,
        depth: i32,
        floor: Score,
    ) -> Result<Option<Scored<R::Move>>, Stopped> {
        let earlier = self.scored.iter().find(|scored| scored.branch == index);
        let mut guess = earlier.map_or(floor, |earlier| earlier.score.max(floor));
        let mut reach = if depth < 4 || guess.abs() > PROVEN {
            2 * UNBOUNDED
        } else {
            EXPECTED_CHANGE + guess.abs() / 16
        };
        loop {
            let (alpha, beta) = ((guess - reach).max(floor), (guess + reach).min(UNBOUNDED));
            let score = self.score(search, index, depth, Window { alpha, beta })?;
            if score <= floor {
                return Ok(None);
            }
            if alpha < score && score < beta {
                return Ok(Some(Scored {
                    branch: index,
                    score,
                    moves: self.best_play(search, index),
                }));
            }
            (guess, reach) = (score, reach * 3);
        }
    }

    /// A branch's score with its bias.
    fn score(
        &self,
        search: &mut Search<R::Position>,
        index: usize,
        depth: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        let branch = &self.branches[index];
        let [alpha, beta] = [window.alpha, window.beta].map(|edge| biased(edge, -branch.bias));
        let score = branch.score(search, depth, Window { alpha, beta })?;
        Ok(biased(score, branch.bias))
    }

    /// A branch's move and the play that follows, just after it got an exact score.
    fn best_play(&self, search: &Search<R::Position>, index: usize) -> Vec<R::Move> {
        let branch = &self.branches[index];
        let rest = match branch.ending {
            Some(_) => &[],
            None => search.best_play(1 + i32::from(branch.keeps_turn)),
        };
        let rest = rest.iter().map(|&legal| R::entry(legal));
        std::iter::once(branch.legal).chain(rest).collect()
    }
}
