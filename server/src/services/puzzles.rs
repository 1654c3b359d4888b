//! Choosing a puzzle for someone, and rating their try.

use boardhall_engine::{Seat, Variant};
use boardhall_protocol::{self as protocol, PuzzleAnswer, PuzzleVerdict, build};

use super::{access, summary};
use crate::base::digest::digest;
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::{Payer, PlayerId};
use crate::base::secrets::entropy;
use crate::base::time::unix_ms;
use crate::domain::people::Person;
use crate::domain::puzzles::{self, Puzzle, starter};
use crate::domain::ratings::{self, Rating};
use crate::domain::wire;
use crate::runtime::compute::Priority;
use crate::runtime::hall::Hall;
use crate::store::{self, StoreError};

/// Few enough that no move waits for their commit.
const STARTERS_PER_WRITE: usize = 50;
/// How many on each side of the wanted rating are considered, of the starters and of the mined.
const NEIGHBOURS: usize = 4;
/// How far the wanted rating may lie from a solver's own, and from a newcomer's for a stranger.
const SPREAD: u64 = 100;
const STRANGERS_SPREAD: u64 = 500;
const DAY_MS: u64 = 86_400_000;

/// Copies the starters into the store, where they have their ratings, unless they are there.
pub async fn stock(hall: &Hall, payer: Payer) -> Outcome {
    let copy = async || {
        let read = || (digest(starter::FILE), &*starter::ALL);
        let (edition, all) = hall.pool.run(payer, Priority::Waiting, read).await?;
        if !hall.store.has_starters(&edition).await? {
            for some in all.chunks(STARTERS_PER_WRITE) {
                let statements = some.iter().map(store::puzzles::add).collect();
                hall.store.write(statements).await?;
            }
            let note = store::puzzles::note_starters(&edition);
            hall.store.write(vec![note]).await?;
        }
        Outcome::Ok(())
    };
    hall.has_starters.get_or_try_init(copy).await.copied()
}

/// One from a match that the visitor may not see is unknown to them.
pub async fn named(hall: &Hall, id: &str, visitor: Option<&Person>) -> Outcome<Puzzle> {
    let id = id.trim().to_ascii_lowercase();
    let found = match puzzles::is_id(&id) {
        true => hall.store.puzzle(&id).await?,
        false => None,
    };
    let puzzle = found.ok_or_else(errors::unknown_puzzle)?;
    if let Some(source) = puzzle.source {
        let sight =
            async { access::require_sight(hall, &summary(hall, source).await?, visitor).await };
        if refusal_in(sight.await)?.is_some() {
            return Err(errors::unknown_puzzle());
        }
    }
    Ok(puzzle)
}

pub async fn daily(hall: &Hall) -> Outcome<Puzzle> {
    let today = starter::of_day((unix_ms() / DAY_MS) as usize);
    named(hall, &today.ok_or_else(errors::no_puzzles)?.id, None).await
}

/// One near the visitor's rating. Only when they have tried them all does one come again.
pub async fn next(
    hall: &Hall,
    variant: Variant,
    visitor: Option<&Person>,
    after: Option<&str>,
) -> Outcome<Puzzle> {
    let player = visitor.map(|person| person.id);
    let (own, spread) = match player {
        Some(player) => (hall.store.solver_rating(player, variant).await?, SPREAD),
        None => (Rating::default(), STRANGERS_SPREAD),
    };
    let wanted = own.glicko.rating + (entropy() % (2 * spread)) as f64 - spread as f64;
    for untried_by in [player, None] {
        let mut near = Vec::new();
        for is_mined in [false, true] {
            let found =
                hall.store
                    .puzzles_near((variant, is_mined), wanted, untried_by, NEIGHBOURS);
            for puzzle in found.await? {
                if Some(&*puzzle.id) != after && is_offered(hall, &puzzle, visitor).await? {
                    near.push(puzzle);
                }
            }
        }
        near.sort_by_key(|puzzle| (puzzle.rating.glicko.rating - wanted).abs() as u64);
        if let Some(place) = (entropy() as usize).checked_rem(near.len().min(NEIGHBOURS)) {
            return Ok(near.swap_remove(place));
        }
    }
    Err(errors::no_puzzles())
}

/// A match that only its link leads to must not turn up as a stranger's puzzle.
async fn is_offered(hall: &Hall, puzzle: &Puzzle, visitor: Option<&Person>) -> Outcome<bool> {
    let Some(source) = puzzle.source else {
        return Ok(true);
    };
    match summary(hall, source).await {
        Ok(source) => access::may_list(hall, &source, visitor).await,
        // A match that this release cannot read costs only its own puzzles.
        unread => refusal_in(unread).map(|_| false),
    }
}

pub async fn view(
    hall: &Hall,
    puzzle: Puzzle,
    player: Option<PlayerId>,
) -> Outcome<protocol::Puzzle> {
    let mut view = build!(protocol::Puzzle {
        game: puzzle.variant.game().name.to_owned(),
        variant: puzzle.variant.name().to_owned(),
        turn: wire::seat(puzzle.start()?.turn()),
        rating: puzzle.rating.shown(),
        position: puzzle.position,
        puzzle: puzzle.id,
    });
    if let Some(player) = player {
        let rating = hall.store.solver_rating(player, puzzle.variant).await?;
        view.solver_rating = Some(rating.shown());
        view.result =
            (hall.store.first_try(player, &view.puzzle).await?).map(|solved| match solved {
                true => PuzzleVerdict::Solved,
                false => PuzzleVerdict::Failed,
            });
    }
    Ok(view)
}

/// Adds the ratings to an answer. A player's first try that ends changes them.
pub async fn rate(
    hall: &Hall,
    puzzle: &Puzzle,
    player: Option<PlayerId>,
    answer: &mut PuzzleAnswer,
) -> Outcome {
    answer.rating = puzzle.rating.shown();
    let Some(player) = player else {
        return Ok(());
    };
    let _turn = hall.solving_turns.take(player).await;
    let before = hall.store.solver_rating(player, puzzle.variant).await?;
    answer.solver_rating = Some(before.shown());
    let solved = answer.verdict == PuzzleVerdict::Solved;
    if answer.verdict == PuzzleVerdict::GoOn
        || hall.store.first_try(player, &puzzle.id).await?.is_some()
    {
        return Ok(());
    }
    let winner = if solved { Seat::First } else { Seat::Second };
    let after = ratings::after_match([before, puzzle.rating], Some(winner));
    let mut statements = vec![store::players::require_player(player)];
    statements.extend(store::puzzles::rate(player, puzzle, solved, after));
    match hall.store.write(statements).await {
        // Through another node. Asking again gives the settled answer.
        Err(StoreError::Conflict) => return Err(errors::unavailable()),
        written => drop(written?),
    }
    let [solver, own] = after.map(|rating| rating.shown());
    (answer.solver_rating, answer.rating) = (Some(solver), own);
    answer.change = Some(solver - before.shown());
    Ok(())
}
