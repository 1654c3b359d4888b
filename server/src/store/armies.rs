//! The layouts that players keep.

use boardhall_protocol::{SavedArmy, build};

use super::{Row, Statement, Store, StoreResult, sql};
use crate::base::ids::PlayerId;

/// Unless `replace`, a conflict means that the name has another layout.
pub fn save(player: PlayerId, name: &str, layout: &str, replace: bool) -> Statement {
    let save = "INSERT INTO armies VALUES (?1, ?2, ?3)
                ON CONFLICT (player, name) DO UPDATE SET layout = ?3 WHERE ?4 = 1 OR armies.layout = ?3";
    sql!(save, player, name, layout, replace).must_change()
}

pub fn delete(player: PlayerId, name: &str) -> Statement {
    sql!(
        "DELETE FROM armies WHERE player = ?1 AND name = ?2",
        player,
        name
    )
}

impl Store {
    pub async fn armies_of(&self, player: PlayerId) -> StoreResult<Vec<SavedArmy>> {
        let query = sql!("SELECT name, layout FROM armies WHERE player = ?1", player);
        let read = |row: &mut Row| {
            Ok(build!(SavedArmy {
                name: row.take()?,
                layout: row.take()?
            }))
        };
        let mut armies = self.all(query, read).await?;
        // The two databases sort text differently.
        armies.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(armies)
    }
}
