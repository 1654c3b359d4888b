//! Storing a match's events, with all that must change in the same commit.

use boardhall_engine::Seat;
use boardhall_protocol::Status;

use super::actor::{Actor, Served};
use super::audience::Showing;
use crate::base::ids::PlayerId;
use crate::domain::house;
use crate::domain::matches::{Event, Fixture};
use crate::domain::notices::Notice;
use crate::domain::ratings::after_match;
use crate::domain::tournaments::Score;
use crate::services::pushes;
use crate::services::starting::NewMatch;
use crate::store::{Statement, StoreError, StoreResult, matches, ratings};

/// How often a rated result is tried while other nodes change the same ratings.
const RATING_ATTEMPTS: usize = 64;

impl Actor<'_> {
    /// After a failure the match must be loaded again, since the commit may have gone through.
    pub async fn commit(&mut self, events: Vec<Event>) -> Served {
        let (hall, now, status) = (self.hall, self.hall.now(), self.game.status());
        if hall.store.may_commit_late() {
            self.audience.unconfirmed_rev = Some(self.game.rev + 1);
        }
        match events[..] {
            [Event::Moved { .. }] => drop(hall.store.write(self.statements(now, &events)).await?),
            _ => Box::pin(self.store_with_consequences(now, &events)).await?,
        }
        self.stored_wake = 0;
        let mut showing = Showing::Change;
        for event in events {
            match event {
                Event::Moved { .. } => _ = hall.metrics.moves.inc(),
                Event::Ended(_) => _ = hall.metrics.matches_finished.inc(),
                Event::TookBack { .. } => showing = Showing::Full,
                _ => {}
            }
            self.apply(now, event).await?;
        }
        if status != self.game.status() {
            showing = Showing::Full;
            if status == Status::Waiting || self.game.header.options.rated {
                self.cards = Box::pin(hall.store.cards(&self.game.header)).await?;
            }
        }
        // A node that was frozen meanwhile must not show what may be old by now.
        hall.require_service()?;
        Ok(self.publish(showing).await?)
    }

    fn statements(&self, now: u64, events: &[Event]) -> Vec<Statement> {
        let (header, most) = (&self.game.header, self.hall.settings.limits.most_matches());
        let mut statements = matches::append(header, self.game.rev, now, events, most);
        if self.stored_wake > 0 {
            statements.push(matches::set_wake(header.key, 0));
        }
        let (id, rev) = (header.id, self.game.rev + events.len() as u64);
        for (seat, player) in Seat::BOTH.into_iter().zip(self.game.seats) {
            // Asked first, so that a move between two who are looking costs nothing more.
            if let Some(player) = player.filter(|&player| !house::is_bot(player))
                && !self
                    .hall
                    .presence
                    .attends(player, |attention| attention.is_on(id))
                && let Some(news) = self.game.news_for(seat, events)
            {
                statements.extend(pushes::report(self.hall, player, id, rev, news));
            }
        }
        statements
    }

    /// A rematch, new ratings and the outbox's notices share the commit of their cause.
    async fn store_with_consequences(&self, now: u64, events: &[Event]) -> StoreResult {
        let (hall, header) = (self.hall, &self.game.header);
        let statements = || {
            let mut statements = self.statements(now, events);
            match (events.last(), self.game.seats) {
                (Some(&Event::Rematched(id)), seats) => {
                    let next = NewMatch::seated(
                        id,
                        header.creator,
                        header.options.seats_after(seats),
                        header.options.clone(),
                    );
                    statements.extend(next.statements(hall, None));
                }
                (Some(Event::Ended(ending)), _) => {
                    if let Some(Fixture { tournament, .. }) = header.options.fixture {
                        let (id, score) = (header.id, Score::of(ending));
                        statements.extend(hall.store.report(&Notice::GameScored {
                            tournament,
                            id,
                            score,
                        }));
                    }
                    statements.extend(hall.store.report(&Notice::MatchEnded { id: header.id }));
                }
                _ => {}
            }
            statements
        };
        match (events.last(), self.game.seats) {
            (Some(Event::Ended(ending)), [Some(first), Some(second)])
                if header.options.rated && ending.changes_ratings() =>
            {
                self.store_rated(statements, [first, second], ending.winner)
                    .await
            }
            _ => hall.store.write(statements()).await.map(drop),
        }
    }

    async fn store_rated(
        &self,
        result: impl Fn() -> Vec<Statement>,
        players: [PlayerId; 2],
        winner: Option<Seat>,
    ) -> StoreResult {
        let (hall, header) = (self.hall, &self.game.header);
        let variant = header.options.variant;
        // Taken in one order by every match, so that two results cannot wait for each other.
        let _lower = hall.rating_turns.take(players[0].min(players[1])).await;
        let _higher = hall.rating_turns.take(players[0].max(players[1])).await;
        for _ in 0..RATING_ATTEMPTS {
            let before = [
                hall.store.rating(players[0], variant).await?,
                hall.store.rating(players[1], variant).await?,
            ];
            let mut statements = result();
            statements.extend(ratings::change(
                header,
                players,
                before,
                after_match(before, winner),
            ));
            match hall.store.write(statements).await {
                Err(StoreError::Conflict) => {}
                written => return written.map(drop),
            }
        }
        Err(StoreError::Conflict)
    }
}
