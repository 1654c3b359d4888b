//! The Junqi bot.

mod memory;

use super::{Choice, Request};
use crate::Refusal;
use crate::junqi::geometry::{CAMPS, points, reach};
use crate::junqi::{Kind, Move, Rank};
use memory::Memory;

pub(crate) fn choose(mut request: Request<'_>) -> Result<Choice, Refusal> {
    let kind = Kind::named(request.variant.name())?;
    let memory = Memory::recall(kind, request.start, request.history)?;
    let own = memory.pieces(memory.seat());
    let occupied = own | memory.pieces(memory.seat().other());
    let mut moves = Vec::new();
    for from in points(own & !kind.holding_points()) {
        if let Some(rank) = memory.now.ranks[from.index()].filter(|rank| rank.moves()) {
            let targets = reach(from, occupied, rank == Rank::Engineer) & !(own | occupied & CAMPS);
            moves.extend(points(targets).map(|to| Move { from, to }));
        }
    }
    let chosen = request.random.choice(moves);
    Ok(Choice {
        text: chosen
            .ok_or_else(|| Refusal::game_over("no_moves"))?
            .to_string(),
        accepts_draw: false,
    })
}
