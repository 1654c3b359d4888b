//! The studies that players save under a link.

use boardhall_protocol::{Study, build};

use super::{Row, Statement, Store, StoreResult, sql};
use crate::base::ids::PlayerId;
use crate::base::limits::STUDIES_PER_PLAYER;

fn read_study(row: &mut Row) -> StoreResult<Study> {
    Ok(build!(Study {
        study: row.take()?,
        title: row.take()?,
        game: row.take()?,
        variant: row.take()?,
        created_at: row.take()?,
    }))
}

/// `tree` is the protocol's JSON. A conflict means that it is there, or that the author has no room.
pub fn save(study: &Study, author: PlayerId, tree: String) -> Statement {
    sql!(
        "INSERT INTO studies SELECT ?1, id, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?2 AND deleted = 0
         AND (SELECT COUNT(*) FROM studies WHERE author = ?2) < ?8",
        study.study.as_str(), author, study.title.as_str(), study.game.as_str(),
        study.variant.as_str(), study.created_at, tree, STUDIES_PER_PLAYER
    )
    .must_change()
}

pub fn delete(id: &str) -> Statement {
    sql!("DELETE FROM studies WHERE id = ?1", id)
}

impl Store {
    /// With its author.
    pub async fn study(&self, id: &str) -> StoreResult<Option<(Study, PlayerId)>> {
        let query =
            "SELECT id, title, game, variant, created_at, author FROM studies WHERE id = ?1";
        let read = |row: &mut Row| Ok((read_study(row)?, row.take()?));
        self.one(sql!(query, id), read).await
    }

    pub async fn study_tree(&self, id: &str) -> StoreResult<Option<String>> {
        let query = sql!("SELECT tree FROM studies WHERE id = ?1", id);
        self.one(query, Row::take).await
    }

    /// The newest first.
    pub async fn studies_of(&self, author: PlayerId) -> StoreResult<Vec<Study>> {
        let query = "SELECT id, title, game, variant, created_at FROM studies WHERE author = ?1
                     ORDER BY created_at DESC";
        self.all(sql!(query, author), read_study).await
    }
}
