//! Matches as records, read from the store and so never ahead of it.

use std::collections::HashMap;

use boardhall_protocol::Record;

use super::access;
use crate::base::errors::Outcome;
use crate::base::ids::{LobbyId, PlayerId};
use crate::domain::access::{Door, Onlooker};
use crate::domain::matches::{Cards, Match, Summary};
use crate::domain::people::Person;
use crate::runtime::hall::Hall;
use crate::store::matches::StoredEvents;
use crate::store::summaries::Page;

/// A page ends early, with a way to go on, after this many matches that the reader may not list.
const ROWS_PER_READ: usize = 250;
const READS_PER_PAGE: usize = 20;

/// All that a record is made from.
pub struct StoredMatch {
    summary: Summary,
    events: StoredEvents,
    cards: Cards,
    reader: Option<PlayerId>,
}

/// For a reader who is allowed to see the match.
pub async fn fetch(
    hall: &Hall,
    summary: Summary,
    reader: Option<PlayerId>,
) -> Outcome<StoredMatch> {
    Ok(StoredMatch {
        events: hall.store.events(&summary.header).await?,
        cards: hall.store.cards(&summary.header).await?,
        summary,
        reader,
    })
}

impl StoredMatch {
    /// Replays the whole match, so it belongs in the compute pool.
    pub fn record(self) -> Outcome<Record> {
        let mut game = Match::new(self.summary.header);
        for event in self.events {
            let (at, event) = event?;
            game.apply(at, event);
        }
        let you = self.reader.and_then(|reader| game.seat_of(reader));
        let mut record = game.record(you, &self.cards);
        record.finished_at = self.summary.finished_at;
        Ok(record)
    }
}

/// Up to `most` of a player's matches that the reader may list.
pub async fn list(
    hall: &Hall,
    player: PlayerId,
    reader: Option<&Person>,
    before: i64,
    most: usize,
) -> Outcome<Page> {
    let (mut summaries, mut goes_on_before) = (Vec::<Summary>::new(), Some(before));
    let mut doors = HashMap::<LobbyId, Door>::new();
    for rows in [most + 1]
        .into_iter()
        .chain([ROWS_PER_READ; READS_PER_PAGE])
    {
        let Some(before) = goes_on_before else {
            break;
        };
        let page = hall.store.matches_of(player, before, rows).await?;
        goes_on_before = page.goes_on_before;
        for summary in page.summaries {
            let lobby = summary.header.options.lobby.as_ref();
            if let Some(lobby) = lobby.filter(|lobby| !doors.contains_key(lobby)) {
                doors.insert(
                    lobby.clone(),
                    access::any_door(hall, &lobby.into(), reader).await?,
                );
            }
            let onlooker = Onlooker {
                visitor: reader,
                lobby: lobby.and_then(|lobby| doors.get(lobby)),
            };
            if !onlooker.may_list(&summary) {
                continue;
            }
            if summaries.len() == most {
                let goes_on_before = summaries.last().map(|oldest| oldest.header.key);
                return Ok(Page {
                    summaries,
                    goes_on_before,
                });
            }
            summaries.push(summary);
        }
    }
    Ok(Page {
        summaries,
        goes_on_before,
    })
}
