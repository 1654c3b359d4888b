//! The search of analysis and of the highest levels: selective, on a learnt evaluation.

mod examine;
mod ordering;
mod root;
mod search;
mod selectivity;

pub(crate) use examine::{Analyst, Findings, Inquiry, examine};
pub(super) use search::Search;
pub(crate) use selectivity::Selectivity;

use super::branch::{Branch, biased};
use super::levels::Skill;
use super::network::{Judge, Learnable};
use super::position::{Score, Searchable};
use super::table::Table;
use root::Root;

/// The move that `skill` finds best by the time it is done or `stop` says so, with its score.
pub(super) fn best_move<R: Searchable>(
    game: &R,
    branches: Vec<Branch<R>>,
    skill: Skill,
    stop: &mut dyn FnMut() -> bool,
) -> (R::Move, Option<Score>) {
    let (mut table, inquiry) = (Table::small(), Inquiry::within(skill.nodes));
    let subject = game.root().subject();
    let judge = (subject.network()).map(|network| Judge::new(network, subject.scale));
    let mut search = Search::new(judge, skill.nodes, &mut table, stop);
    let mut root = Root::new(branches, None, &inquiry, &mut search);
    for depth in 1..=skill.depth {
        if root.search_round(&mut search, depth).is_err() || root.is_solved(depth) {
            break;
        }
    }
    let (branch, score) = root.favourite();
    (branch.legal, Some(biased(score, -branch.bias)))
}
