//! The search as an analyst: exact scores and lines for several moves, with no misjudgement.

use super::root::{Root, Scored};
use super::search::Search;
use crate::Game;
use crate::analysis::Line;
use crate::bot::alphabeta::branch::Branch;
use crate::bot::alphabeta::levels::UNLIMITED;
use crate::bot::alphabeta::network::{Judge, Learnable};
use crate::bot::alphabeta::position::{Score, Searchable, UNBOUNDED};
use crate::bot::alphabeta::table::Table;

/// The first round may take this many nodes whatever the limits say: about a millisecond.
const GRACE: u64 = 4_000;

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
    let mut branches = Vec::new();
    // A lapse can be met by a demand, so it is never better than the capture.
    game.for_each_move(|legal| {
        if !R::is_lapse(legal) {
            branches.push(Branch::new(&game, legal, 0).free_to_repeat());
        }
    });
    if branches.is_empty() {
        return Findings::default();
    }

    let (mut interrupted, mut scores) = (false, Vec::new());
    let mut stop = || {
        interrupted = stop();
        interrupted
    };
    let subject = game.root().subject();
    let judge = (subject.network()).map(|network| Judge::new(network, subject.shown_scale));
    let mut search = Search::new(judge, inquiry.nodes, table, &mut stop);
    (search.analyses, search.next_poll) = (true, GRACE);
    let standing = search.estimate(&game.root());
    let played = inquiry.played.and_then(|text| game.read_move(text).ok());
    let mut root = Root::new(branches, played, inquiry, &mut search);
    for depth in 1..=inquiry.depth.clamp(1, UNLIMITED as u32) as i32 {
        if root.search_round(&mut search, depth).is_err() {
            break;
        }
        scores.push(root.favourite().1);
        search.next_poll = search.nodes;
        if search.nodes > search.most_nodes / 2 || root.is_solved(depth) {
            break;
        }
    }

    let write = |scored: &Scored<_>| write(&game, &root.branches[scored.branch], scored);
    Findings {
        depth: scores.len().max(1) as u32,
        lines: root.leaders().map(write).collect(),
        played: root.played().map(write),
        choices: root.branches.len(),
        standing,
        scores,
        interrupted,
    }
}

/// The line ends where the referee would end the game.
fn write<R: Searchable>(game: &R, branch: &Branch<R>, scored: &Scored<R::Move>) -> Line {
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
        wins_in: branch.wins_in(scored.score),
    }
}
