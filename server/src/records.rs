//! Matches as records, read from the store and so never ahead of it.

use boardhall_protocol::Record;

use crate::Outcome;
use crate::hall::Hall;
use crate::store::matches::Summary;
use crate::store::players::Person;

impl Hall {
    /// For a reader who is allowed to see the match.
    pub async fn record(&self, summary: Summary, reader: Option<&Person>) -> Outcome<Record> {
        let (game, cards) = self.store.replay(summary.header).await?;
        let mut record = game.record(reader.and_then(|person| game.seat_of(person.id)), &cards);
        record.finished_at = summary.finished_at;
        Ok(record)
    }
}
