//! Levels 1 to 4: a shallow search on a handwritten evaluation. People choose these levels for
//! how they play, so nothing here follows the deep search's gains.

mod search;

use std::cmp::Reverse;

use super::branch::{Branch, Stopped, biased};
use super::levels::Skill;
use super::position::{Score, Searchable, UNBOUNDED, WIN, Window};
use search::Search;

/// The move that `skill` finds best by the time it is done or `stop` says so, with its score
/// if the search got far enough to have one.
pub(super) fn best_move<R: Searchable>(
    mut branches: Vec<Branch<R>>,
    skill: Skill,
    stop: &mut dyn FnMut() -> bool,
) -> (R::Move, Option<Score>) {
    // Even a search that is stopped at once then avoids a move that loses on the spot.
    branches.sort_by_key(|branch| Reverse(branch.ending.unwrap_or(0)));
    let mut search = Search::new(skill.nodes, skill.settles_exchanges, stop);
    let mut score = None;
    for depth in 1..=skill.depth {
        let finished = search_round(&mut search, &mut branches, depth, &mut score).is_ok();
        // Reductions can hide a quicker win, so the search goes some way past the one in hand.
        let plies_to_end = WIN - score.unwrap_or(0).abs();
        if !finished || depth >= 2 * plies_to_end.max(1) - 1 {
            break;
        }
    }
    (branches[0].legal, score)
}

/// Keeps the best branch so far in front, so that a round cut short is still of use.
fn search_round<R: Searchable>(
    search: &mut Search<R::Position>,
    branches: &mut [Branch<R>],
    depth: i32,
    leading_score: &mut Option<Score>,
) -> Result<(), Stopped> {
    let mut best = -UNBOUNDED;
    for index in 0..branches.len() {
        let branch = &branches[index];
        let (alpha, beta) = (biased(best, -branch.bias), UNBOUNDED);
        if index > 0 && branch.score(search, depth, Window::above(alpha))? <= alpha {
            continue;
        }
        let score = branch.score(search, depth, Window { alpha, beta })?;
        if score > alpha {
            (best, *leading_score) = (biased(score, branch.bias), Some(score));
            branches[..=index].rotate_right(1);
        }
    }
    Ok(())
}
