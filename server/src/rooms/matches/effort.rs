//! Keeps a match's costly work off the thread that serves moves. An ordinary step is done on the
//! spot; a long replay or an intricate position goes to the compute pool, and only this match waits.

use super::actor::Actor;
use crate::base::errors::Outcome;
use crate::base::ids::{Payer, PlayerId};
use crate::base::secrets;
use crate::domain::matches::{Command, Event, Header, Match};
use crate::runtime::compute::Priority;
use crate::runtime::hall::Hall;
use crate::store::matches::StoredEvents;
use boardhall_engine::Seat;

/// A match with more events than this is replayed in the pool.
const QUICK_EVENTS: usize = 64;
/// Of the histories that all matches together keep for their next full state.
const KEPT_HISTORY_BYTES: usize = 16 << 20;

async fn in_pool<T: Send + 'static>(
    hall: &Hall,
    mut game: Match,
    work: impl FnOnce(&mut Match) -> T + Send + 'static,
) -> Outcome<(Match, T)> {
    let priority = match game.header.options.pace.is_live() && game.ending.is_none() {
        true => Priority::Clock,
        false => Priority::Waiting,
    };
    let payer = Payer::MatchesOf(game.header.creator);
    let work = move || {
        let done = work(&mut game);
        (game, done)
    };
    hall.pool.run(payer, priority, work).await
}

pub async fn replay(hall: &Hall, header: Header, mut events: StoredEvents) -> Outcome<Match> {
    let (mut game, is_long) = (Match::new(header), events.len() > QUICK_EVENTS);
    while let Some(next) = events.next() {
        let (at, event) = next?;
        if is_long || game.is_slow_to_apply(&event) {
            let apply_the_rest = move |game: &mut Match| {
                game.apply(at, event);
                events.try_for_each(|next| next.map(|(at, event)| game.apply(at, event)))
            };
            let (game, applied) = in_pool(hall, game, apply_the_rest).await?;
            return Ok(applied.map(|()| game)?);
        }
        game.apply(at, event);
    }
    Ok(game)
}

impl Actor<'_> {
    /// After a failure the match must be loaded again.
    async fn lend<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Match) -> T + Send + 'static,
    ) -> Outcome<T> {
        let stand_in = Match::new(self.game.header.clone());
        let game = std::mem::replace(&mut self.game, stand_in);
        let (game, done) = in_pool(self.hall, game, work).await?;
        self.game = game;
        Ok(done)
    }

    /// The inner result is the match's own answer.
    pub async fn decide(
        &mut self,
        player: PlayerId,
        command: Command,
    ) -> Outcome<Outcome<Vec<Event>>> {
        let (is_slow, situation) = (
            self.game.is_slow_to_decide(player, &command),
            self.situation(),
        );
        let decide = move |game: &mut Match| {
            game.decide(player, &command, &situation, &mut secrets::entropy)
        };
        match is_slow {
            true => Box::pin(self.lend(decide)).await,
            false => Ok(decide(&mut self.game)),
        }
    }

    pub async fn apply(&mut self, at: u64, event: Event) -> Outcome {
        match self.game.is_slow_to_apply(&event) {
            true => Box::pin(self.lend(move |game| game.apply(at, event))).await?,
            false => self.game.apply(at, event),
        }
        Ok(())
    }

    pub async fn prepare(&mut self, full_for: Vec<Option<Seat>>) -> Outcome {
        match self.game.is_slow_to_prepare(&full_for) {
            true => Box::pin(self.lend(move |game| game.prepare(&full_for))).await?,
            false => self.game.prepare(&full_for),
        }
        Ok(())
    }

    /// Keeps the histories that were just used, if they were costly and the hall has room.
    pub fn limit_kept_histories(&mut self) {
        let kept = &self.hall.load.history_bytes;
        self.kept_histories = None;
        match self.game.histories_worth_keeping() {
            Some(bytes) if kept.get() + bytes <= KEPT_HISTORY_BYTES => {
                self.kept_histories = Some(kept.hold(bytes))
            }
            _ => self.game.forget_histories(),
        }
    }

    pub fn forget_histories(&mut self) {
        self.kept_histories = None;
        self.game.forget_histories();
    }
}
