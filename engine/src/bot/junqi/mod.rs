//! The Junqi bot.

mod belief;
mod levels;
mod memory;
mod outlook;
mod search;
mod worth;

use super::{Choice, Request};
use crate::Refusal;
use crate::junqi::Kind;
use belief::Belief;
use levels::Skill;
use memory::Memory;
use outlook::Outlook;
use search::Search;
use worth::Worth;

pub(crate) fn choose(mut request: Request<'_>) -> Result<Choice, Refusal> {
    let kind = Kind::named(request.variant.name())?;
    let mut memory = Memory::recall(kind, request.start, request.history)?;
    let skill = Skill::of(request.level);
    if !skill.tracks_ranks {
        memory.forget();
    }
    let belief = Belief::sample(&memory, &mut request.random)?;
    let worth = Worth::assess(&memory, &belief);
    let outlook = Outlook::survey(&memory, &belief, &worth);
    let mut search = Search::new(&memory, &belief, &worth, &outlook, request.stop);
    let noise = skill.noise;
    let mut moves: Vec<_> = search
        .legal_moves()
        .into_iter()
        .map(|m| (m, noise * request.random.f32(), 0.0f32))
        .collect();
    let mut chosen = moves
        .first()
        .ok_or_else(|| Refusal::game_over("no_moves"))?
        .0;
    'deeper: for depth in 0..=skill.depth {
        let mut best = f32::NEG_INFINITY;
        for (legal, whim, value) in &mut moves {
            let Some(judged) = search.judge(*legal, depth, best - *whim) else {
                break 'deeper;
            };
            *value = judged + *whim;
            if *value > best + 1e-5 {
                (best, chosen) = (*value, *legal);
            }
        }
        moves.sort_by(|a, b| {
            (b.0 == chosen)
                .cmp(&(a.0 == chosen))
                .then(b.2.total_cmp(&a.2))
        });
    }
    Ok(Choice {
        text: chosen.to_string(),
        accepts_draw: false,
    })
}
