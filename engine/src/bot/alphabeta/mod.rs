//! The bots for games without hidden pieces: two alpha-beta searches, which serve every game.

mod branch;
mod casual;
mod deep;
mod draughts;
mod levels;
mod morris;
mod morris_endings;
mod network;
mod position;
pub mod practice;
mod table;
mod xiangqi;
mod xiangqi_evaluation;

use fastrand::Rng;

use super::{Choice, Request};
use crate::Refusal;
use crate::typed_text::tidy;
use branch::Branch;
pub(crate) use deep::{Analyst, Findings, Inquiry, examine};
use levels::Skill;
use position::Score;
pub(crate) use position::{Searchable, WIN};
pub(crate) use table::Table;

/// A draw is welcome at any time when this far behind.
const CLEARLY_BEHIND: Score = -150;
/// After this many plies, a draw is accepted unless the bot leads by more than `SLIGHT_LEAD`.
const LONG_GAME: usize = 60;
const SLIGHT_LEAD: Score = 20;

pub(crate) fn choose<R: Searchable>(mut request: Request<'_>) -> Result<Choice, Refusal> {
    let mut game = R::new(request.variant.name(), Some(request.start))?;
    let running = |game: &R| match game.outcome() {
        Some(outcome) => Err(Refusal::game_over(outcome.reason)),
        None => Ok(()),
    };
    for seen in request.history {
        running(&game)?;
        game.play(game.read_move(&tidy(&seen.text))?);
    }
    running(&game)?;

    let skill = Skill::new::<R>(request.level);
    let (best, score) = best_move(&game, skill, &mut request.random, request.stop)
        .ok_or_else(|| Refusal::game_over("no_moves"))?;
    let long = request.history.len() >= LONG_GAME;
    let enough = if long { SLIGHT_LEAD } else { CLEARLY_BEHIND };
    Ok(Choice {
        text: game.write_move(best),
        accepts_draw: score.is_some_and(|score| score <= enough),
    })
}

fn best_move<R: Searchable>(
    game: &R,
    mut skill: Skill,
    random: &mut Rng,
    stop: &mut dyn FnMut() -> bool,
) -> Option<(R::Move, Option<Score>)> {
    let mut moves = Vec::new();
    game.for_each_move(|legal| moves.push(legal));
    random.shuffle(&mut moves);
    if random.u8(..100) < skill.lapses_percent
        && let Some(&lapse) = moves.iter().find(|&&legal| R::is_lapse(legal))
    {
        return Some((lapse, None));
    }
    moves.retain(|&legal| !R::is_lapse(legal));
    match moves.len() {
        0 => return None,
        // With no choice, a glance is enough to answer a draw offer.
        1 => skill.depth = skill.depth.min(4),
        _ => {}
    }

    let branch = |legal| Branch::new(game, legal, random.i32(0..=skill.noise));
    let branches = moves.into_iter().map(branch).collect();
    Some(match skill.is_deep {
        true => deep::best_move(game, branches, skill, stop),
        false => casual::best_move(branches, skill, stop),
    })
}
