//! The bot for games without hidden pieces: one alpha-beta search, and an evaluation for each game.

mod draughts;
mod examine;
mod levels;
mod morris;
mod position;
mod root;
mod search;
mod table;
mod xiangqi;
mod xiangqi_evaluation;

use super::{Choice, Request};
use crate::Refusal;
use crate::typed_text::tidy;
pub(crate) use examine::{Analyst, Findings, Inquiry, examine};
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

    let skill = Skill::new(request.level, &R::LADDER);
    let (best, score) = root::best_move(&game, skill, &mut request.random, request.stop)
        .ok_or_else(|| Refusal::game_over("no_moves"))?;
    let long = request.history.len() >= LONG_GAME;
    let enough = if long { SLIGHT_LEAD } else { CLEARLY_BEHIND };
    Ok(Choice {
        text: game.write_move(best),
        accepts_draw: score.is_some_and(|score| score <= enough),
    })
}
