//! The reviews of matches, and the queue of those that are still to be made.

use super::{Row, Statement, Store, StoreResult, sql};
use crate::base::ids::MatchId;
use crate::base::limits::{REVIEWS_PER_ASKER, REVIEWS_QUEUED};

/// Each of an asker's reviews takes its place this much later than their one before.
const SPACING_MS: u64 = 15_000;

pub enum StoredReview {
    Queued,
    /// With its progress.
    Running(f64),
    /// With the protocol's JSON.
    Done(String),
}

/// A worker's right to make a review, until a hall time.
#[derive(Clone, Copy)]
pub struct Hold {
    pub id: MatchId,
    pub until: u64,
}

/// A conflict means that the match has a review, or that a queue is full.
pub fn queue(id: MatchId, asker: &str, now: u64) -> Statement {
    let queue = "INSERT INTO reviews (match_id, asker, place)
                 SELECT CAST(?1 AS TEXT), CAST(?2 AS TEXT), ?3 + own * ?4
                 FROM (SELECT COUNT(*) AS own FROM reviews WHERE asker = ?2) AS waiting
                 WHERE own < ?5 AND (SELECT COUNT(*) FROM reviews WHERE asker IS NOT NULL) < ?6";
    sql!(
        queue,
        id,
        asker,
        now,
        SPACING_MS,
        REVIEWS_PER_ASKER,
        REVIEWS_QUEUED
    )
    .must_change()
}

impl Hold {
    /// A conflict means that another worker has taken it.
    pub fn extend(self, until: u64, progress: f64) -> Statement {
        let extend = "UPDATE reviews SET held_until = ?3, progress = ?4
                      WHERE match_id = ?1 AND held_until = ?2 AND review IS NULL";
        sql!(extend, self.id, self.until, until, progress).must_change()
    }
}

/// The first that is finished stays.
pub fn finish(id: MatchId, review: String) -> Statement {
    let finish =
        "UPDATE reviews SET review = ?2, asker = NULL WHERE match_id = ?1 AND review IS NULL";
    sql!(finish, id, review)
}

pub fn give_up(id: MatchId) -> Statement {
    sql!(
        "DELETE FROM reviews WHERE match_id = ?1 AND review IS NULL",
        id
    )
}

impl Store {
    pub async fn review(&self, id: MatchId) -> StoreResult<Option<StoredReview>> {
        let query = "SELECT review, held_until, progress FROM reviews WHERE match_id = ?1";
        let read = |row: &mut Row| {
            Ok(match (row.take()?, row.take::<u64>()?) {
                (Some(review), _) => StoredReview::Done(review),
                (None, until) if until > self.clock.now() => StoredReview::Running(row.take()?),
                (None, _) => StoredReview::Queued,
            })
        };
        self.one(sql!(query, id), read).await
    }

    /// The first in the queue whose asker has none being made. Its hold has run out.
    pub async fn next_review(&self) -> StoreResult<Option<Hold>> {
        let query = "SELECT match_id, held_until FROM reviews r WHERE asker IS NOT NULL
                     AND NOT EXISTS (SELECT 1 FROM reviews WHERE asker = r.asker AND held_until > ?1)
                     ORDER BY place LIMIT 1";
        let read = |row: &mut Row| {
            Ok(Hold {
                id: row.take()?,
                until: row.take()?,
            })
        };
        self.one(sql!(query, self.clock.now()), read).await
    }
}
