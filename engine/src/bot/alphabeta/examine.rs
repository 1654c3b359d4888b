//! The search as an analyst: exact scores and lines for several moves, with no misjudgement.

use std::cmp::Reverse;

use super::levels::UNLIMITED;
use super::position::{PROVEN, Position, Score, Searchable, WIN};
use super::root::{Branch, UNBOUNDED};
use super::search::{Search, Stopped, Window};
use super::table::Table;
use crate::Game;
use crate::analysis::Line;

/// The first round may take this many nodes whatever the limits say: about a millisecond.
const GRACE: u64 = 4_000;
/// A score is first sought this near to the last round's.
const EXPECTED_CHANGE: Score = 30;

/// [`examine`] for one game.
pub(crate) type Analyst = fn(&Game, &Inquiry, &mut Table, &mut dyn FnMut() -> bool) -> Findings;

/// What to find out about a position.
#[derive(Clone, Copy)]
pub(crate) struct Inquiry<'a> {
    pub lines: usize,
    pub depth: u32,
    /// No round is begun after half of these.
    pub nodes: u64,
    /// A move to score however bad it is.
    pub played: Option<&'a str>,
    /// Given the best score, the one that another line has to exceed to be of interest.
    pub floor: &'a dyn Fn(Score) -> Score,
}

impl Inquiry<'_> {
    /// Asks for the best line alone.
    pub fn within(nodes: u64) -> Self {
        Self {
            lines: 1,
            depth: u32::MAX,
            nodes,
            played: None,
            floor: &|_| -UNBOUNDED,
        }
    }
}

/// The outcome of the last round that was completed.
#[derive(Default)]
pub(crate) struct Findings {
    pub depth: u32,
    /// Best first. None if there is no move.
    pub lines: Vec<Line>,
    pub played: Option<Line>,
    /// The legal moves, lapses aside.
    pub choices: usize,
    /// The score with no search at all.
    pub standing: Score,
    /// The best score of each round.
    pub scores: Vec<Score>,
    /// Whether `stop` ended the search.
    pub interrupted: bool,
}

/// A move at the root with an exact score.
#[derive(Clone)]
struct Scored<M> {
    branch: usize,
    score: Score,
    moves: Vec<M>,
}

/// Searches `game`, which must be of type `R`. An ending that leaves moves is passed over.
pub(crate) fn examine<R: Searchable>(
    game: &Game,
    inquiry: &Inquiry,
    table: &mut Table,
    stop: &mut dyn FnMut() -> bool,
) -> Findings {
    let Some(mut game) = game.rules::<R>().cloned() else {
        return Findings::default();
    };
    if game.outcome().is_some() {
        game.go_on();
    }
    let mut root = Root::new(&game, inquiry);
    if root.branches.is_empty() {
        return Findings::default();
    }

    let (mut interrupted, mut scores) = (false, Vec::new());
    let mut stop = || {
        interrupted = stop();
        interrupted
    };
    let mut search = Search::new(inquiry.nodes, true, table, &mut stop);
    (search.analyses, search.next_poll) = (true, GRACE);
    for depth in 1..=inquiry.depth.clamp(1, UNLIMITED as u32) as i32 {
        if root.search_round(&mut search, depth).is_err() {
            break;
        }
        scores.push(root.scored[0].score);
        search.next_poll = search.nodes;
        if search.nodes > search.most_nodes / 2 || root.is_solved(depth) {
            break;
        }
        search.table.make_room(search.nodes);
    }

    let write = |scored| root.write(&game, scored);
    let played = (root.scored.iter()).find(|scored| Some(scored.branch) == root.played);
    let lapses = root.branches.iter().filter(|one| R::is_lapse(one.legal));
    Findings {
        depth: scores.len().max(1) as u32,
        lines: root.leaders().map(write).collect(),
        played: played.map(write),
        choices: root.branches.len() - lapses.count(),
        standing: game.root().appraise(),
        scores,
        interrupted,
    }
}

struct Root<'a, R: Searchable> {
    inquiry: &'a Inquiry<'a>,
    branches: Vec<Branch<R>>,
    played: Option<usize>,
    /// The branches in the order in which to try them.
    order: Vec<usize>,
    /// Best first. Before the first round, every move is here as it looks at a glance.
    scored: Vec<Scored<R::Move>>,
}

impl<'a, R: Searchable> Root<'a, R> {
    fn new(game: &R, inquiry: &'a Inquiry) -> Self {
        let played = inquiry.played.and_then(|text| game.read_move(text).ok());
        let mut branches = Vec::new();
        // A lapse can be met by a demand, so it is never better than the capture.
        game.for_each_move(|legal| {
            if !R::is_lapse(legal) {
                branches.push(Branch::new(game, legal, 0).free_to_repeat());
            }
        });
        branches.sort_by_cached_key(|branch| Reverse(branch.glance()));
        let glance = |(index, branch): (usize, &Branch<R>)| Scored {
            branch: index,
            score: branch.glance(),
            moves: vec![branch.legal],
        };
        Self {
            inquiry,
            played: branches.iter().position(|one| Some(one.legal) == played),
            order: (0..branches.len()).collect(),
            scored: branches.iter().enumerate().map(glance).collect(),
            branches,
        }
    }

    fn leaders(&self) -> impl Iterator<Item = &Scored<R::Move>> {
        let floor = (self.inquiry.floor)(self.scored[0].score);
        let others = self.scored[1..].iter().filter(move |one| one.score > floor);
        self.scored[..1]
            .iter()
            .chain(others)
            .take(self.inquiry.lines)
    }

    /// Reductions can hide a quicker win, so the search goes some way past those in hand.
    fn is_solved(&self, depth: i32) -> bool {
        (self.scored.iter()).all(|scored| depth >= 2 * (WIN - scored.score.abs()) - 1)
    }

    /// A round that is cut short changes nothing.
    fn search_round(
        &mut self,
        search: &mut Search<R::Position>,
        depth: i32,
    ) -> Result<(), Stopped> {
        let mut found: Vec<Scored<R::Move>> = Vec::new();
        for &index in &self.order {
            let floor = match found.first() {
                Some(best) if Some(index) != self.played => {
                    let last = found.get(self.inquiry.lines - 1);
                    let floor = (self.inquiry.floor)(best.score).min(best.score);
                    last.map_or(floor, |last| last.score.max(floor))
                }
                _ => -UNBOUNDED,
            };
            if let Some(score) = self.score_above(search, index, depth, floor)? {
                let scored = Scored {
                    branch: index,
                    score,
                    moves: self.branches[index].best_play(search),
                };
                found.insert(found.partition_point(|one| one.score >= score), scored);
            }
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

    /// The exact score of a branch, unless that is `floor` or less.
    fn score_above(
        &self,
        search: &mut Search<R::Position>,
        index: usize,
        depth: i32,
        floor: Score,
    ) -> Result<Option<Score>, Stopped> {
        let branch = &self.branches[index];
        if floor > -UNBOUNDED && branch.score(search, depth, Window::above(floor))? <= floor {
            return Ok(None);
        }
        let earlier = self.scored.iter().find(|scored| scored.branch == index);
        let mut guess = earlier.map_or(floor, |earlier| earlier.score.max(floor));
        let mut reach = if depth < 4 || guess.abs() > PROVEN {
            2 * UNBOUNDED
        } else {
            EXPECTED_CHANGE
        };
        loop {
            let (alpha, beta) = ((guess - reach).max(floor), (guess + reach).min(UNBOUNDED));
            let score = branch.score(search, depth, Window { alpha, beta })?;
            if score <= floor {
                return Ok(None);
            }
            if alpha < score && score < beta {
                return Ok(Some(score));
            }
            (guess, reach) = (score, reach * 3);
        }
    }

    /// The line ends where the referee would end the game.
    fn write(&self, game: &R, scored: &Scored<R::Move>) -> Line {
        let (mut game, mut moves) = (game.clone(), Vec::new());
        for &legal in &scored.moves {
            moves.push(game.write_move(legal));
            game.play(legal);
            if game.outcome().is_some() {
                break;
            }
        }
        Line {
            moves,
            score: scored.score,
            wins_in: self.branches[scored.branch].wins_in(scored.score),
        }
    }
}
