//! The Junqi bot. `docs/junqi-bot.md` tells how its parts work together.

mod attack;
mod belief;
mod deeds;
pub(super) mod learnt;
mod levels;
mod memory;
mod node;
mod outlook;
mod root;
mod search;
mod worth;

use super::{Choice, Request};
use crate::Refusal;
use crate::junqi::{Kind, QUIET_MOVE_LIMIT};
use belief::Belief;
use levels::{Method, Skill};
use memory::Memory;
use outlook::Outlook;
use search::Search;
use worth::{WIN, Worth};

/// With a [`Worth::lead`] this low, a draw is welcome at any time.
const CLEARLY_BEHIND: f32 = -0.3;
/// Once fighting has died down, a draw is accepted unless the lead is greater than this.
const SLIGHT_LEAD: f32 = 0.1;

pub(crate) fn choose(mut request: Request<'_>) -> Result<Choice, Refusal> {
    let kind = Kind::named(request.variant.name())?;
    let skill = Skill::of(request.level);
    let mut memory = Memory::recall(kind, request.start, request.history)?;
    if !skill.tracks_ranks {
        memory.forget();
    }
    let Method::Rules { depth } = skill.method else {
        return learnt::choose(&memory, skill.noise, &mut request.random, request.stop);
    };
    let belief = Belief::sample(&memory, &mut request.random)?;
    let worth = Worth::assess(&memory, &belief);
    let outlook = Outlook::survey(&memory, &belief, &worth);
    let mut search = Search::new(&memory, &belief, &worth, &outlook, request.stop);
    let (best, gain) = root::best_move(&mut search, depth, skill.noise, &mut request.random)
        .ok_or_else(|| Refusal::game_over("no_moves"))?;

    let stalled = memory.quiet_moves >= QUIET_MOVE_LIMIT / 2;
    let enough = if stalled { SLIGHT_LEAD } else { CLEARLY_BEHIND };
    Ok(Choice {
        text: best.to_string(),
        accepts_draw: worth.lead <= enough && gain < WIN / 2.0,
    })
}
