//! Storing a match's events, with all that must change in the same commit.

use boardhall_protocol::Status;

use super::Actor;
use crate::matches::company::Showing;
use crate::matches::{Event, Header};
use crate::store::{Statement, StoreError, StoreResult, matches as stored};

/// How often a rated result is tried while other matches change the same ratings.
const RATING_ATTEMPTS: usize = 64;

impl Actor<'_> {
    /// After a failure the match must be loaded again, since the commit may have gone through.
    pub(super) async fn commit(&mut self, events: Vec<Event>) -> StoreResult {
        let (now, status) = (self.hall.now(), self.game.status());
        if self.hall.settings.storage.database_url().is_some() {
            self.company.doubted_rev = Some(self.game.rev + 1);
        }
        match events[..] {
            [Event::Moved { .. }] => {
                drop(self.hall.store.write(self.statements(now, &events)).await?)
            }
            _ => Box::pin(self.store_with_consequences(now, &events)).await?,
        }
        self.may_sleep = false;
        let mut full = false;
        for event in events {
            match event {
                Event::Moved { .. } => _ = self.hall.metrics.moves.inc(),
                Event::Ended(_) => _ = self.hall.metrics.matches_finished.inc(),
                Event::TookBack { .. } => full = true,
                _ => {}
            }
            self.game.apply(now, event);
        }
        let has_moved_on = status != self.game.status();
        if has_moved_on && (status == Status::Waiting || self.game.header.options.rated) {
            self.cards = Box::pin(self.hall.store.cards(&self.game.header)).await?;
        }
        // A node that was frozen meanwhile must not show what may be old by now.
        self.hall
            .require_service()
            .map_err(|_| StoreError::Conflict)?;
        self.publish(if full || has_moved_on {
            Showing::Full
        } else {
            Showing::Change
        });
        Ok(())
    }

    fn statements(&self, now: u64, events: &[Event]) -> Vec<Statement> {
        let key = self.game.header.key;
        let mut statements = stored::append(key, self.game.rev, now, events);
        if self.may_sleep {
            statements.push(stored::set_wake(key, 0));
        }
        statements
    }

    /// A rematch and new ratings share the commit of the event that causes them.
    async fn store_with_consequences(&self, now: u64, events: &[Event]) -> StoreResult {
        let (store, header, seats) = (&self.hall.store, &self.game.header, self.game.seats);
        for _ in 0..RATING_ATTEMPTS {
            let mut statements = self.statements(now, events);
            match (events.last(), seats) {
                (Some(&Event::Rematched(id)), [first, second]) => {
                    let next = Header {
                        id,
                        ..Header::new(header.creator, header.options.clone())
                    };
                    statements.extend(stored::insert(&next, None, [second, first], now));
                }
                (Some(Event::Ended(ending)), [Some(first), Some(second)])
                    if header.options.rated && !ending.is_aborted() =>
                {
                    statements.extend(
                        store
                            .rating_changes(header, [first, second], ending.winner)
                            .await?,
                    );
                }
                _ => {}
            }
            match store.write(statements).await {
                Err(StoreError::Conflict) if header.options.rated => {}
                written => return written.map(drop),
            }
        }
        Err(StoreError::Conflict)
    }
}
