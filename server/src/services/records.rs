//! Matches as records, read from the store and so never ahead of it.

use std::collections::HashMap;
use std::sync::Arc;

use boardhall_engine::Seat;
use boardhall_protocol::Record;
use futures_util::{Stream, TryStreamExt, stream};

use super::access;
use crate::base::errors::Outcome;
use crate::base::ids::{LobbyId, PlayerId};
use crate::domain::access::{Door, Onlooker};
use crate::domain::listing::{Filter, Whose};
use crate::domain::matches::{Cards, Event, Match, Summary};
use crate::domain::people::Person;
use crate::runtime::hall::Hall;
use crate::store::lists::Page;
use crate::store::matches::StoredEvents;

pub const USUAL_PAGE: usize = 50;
/// A page ends early, with a way to go on, after this many matches that it leaves out.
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

/// Each of these replays the whole match, so it belongs in the compute pool.
impl StoredMatch {
    pub fn record(self) -> Outcome<Record> {
        self.replay(Match::apply, Match::record)
    }

    pub fn brief_record(self) -> Outcome<Record> {
        self.replay(Match::apply, Match::brief_record)
    }

    /// With each move's time.
    pub fn timed_record(self) -> Outcome<Record> {
        let mut times = Vec::new();
        let apply = |game: &mut Match, at, event| game.apply_timed(at, event, &mut times);
        let mut record = self.replay(apply, Match::record)?;
        record.times = times;
        Ok(record)
    }

    fn replay(
        self,
        mut apply: impl FnMut(&mut Match, u64, Event),
        view: fn(&Match, Option<Seat>, &Cards) -> Record,
    ) -> Outcome<Record> {
        let mut game = Match::new(self.summary.header);
        for event in self.events {
            let (at, event) = event?;
            apply(&mut game, at, event);
        }
        let you = self.reader.and_then(|reader| game.seat_of(reader));
        let mut record = view(&game, you, &self.cards);
        record.finished_at = self.summary.finished_at;
        Ok(record)
    }
}

/// The matches of one list that its reader may list, the newest first.
pub struct Listing {
    pub whose: Whose,
    pub filter: Filter,
    pub reader: Option<Person>,
}

/// Reads each page only when the one before has been taken.
pub fn all(hall: Arc<Hall>, listing: Listing, before: i64) -> impl Stream<Item = Outcome<Summary>> {
    let pages = stream::try_unfold(
        (hall, listing, Some(before)),
        |(hall, listing, before)| async move {
            let Some(before) = before else {
                return Outcome::Ok(None);
            };
            let page = list(&hall, &listing, before, USUAL_PAGE).await?;
            let summaries = stream::iter(page.summaries.into_iter().map(Ok));
            Ok(Some((summaries, (hall, listing, page.goes_on_before))))
        },
    );
    pages.try_flatten()
}

pub async fn list(hall: &Hall, listing: &Listing, before: i64, most: usize) -> Outcome<Page> {
    let (mut summaries, mut goes_on_before) = (Vec::<Summary>::new(), Some(before));
    let reader = listing.reader.as_ref();
    let mut doors = HashMap::<LobbyId, Door>::new();
    for rows in [most + 1]
        .into_iter()
        .chain([ROWS_PER_READ; READS_PER_PAGE])
    {
        let Some(before) = goes_on_before else {
            break;
        };
        let page = hall.store.matches_of(&listing.whose, before, rows).await?;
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
            if !onlooker.may_list(&summary) || !listing.filter.passes(&summary) {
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
