//! Going through all of a player's or a lobby's matches, a bounded part at a time.

use super::summaries::{read_seat, read_summary, read_verdict, select_summaries};
use super::{Row, Store, StoreResult, sql};
use crate::base::ids::PlayerId;
use crate::domain::listing::{Alike, Fate, Whose};
use crate::domain::matches::Summary;

/// Other long reads get their turn after this many.
const MATCHES_PER_COUNT: u64 = 2000;

/// Some matches, the newest first.
pub struct Page {
    pub summaries: Vec<Summary>,
    /// The key of the oldest, if there may be older ones.
    pub goes_on_before: Option<i64>,
}

impl Store {
    pub async fn matches_of(&self, whose: &Whose, before: i64, most: usize) -> StoreResult<Page> {
        let of_player = select_summaries!(
            "WHERE key IN (SELECT match_key FROM seats WHERE player = ?1 AND match_key < ?2
                           ORDER BY match_key DESC LIMIT ?3)
             ORDER BY key DESC"
        );
        let of_lobby = select_summaries!(
            "WHERE lobby = ?1 AND verdict IS NOT NULL AND key < ?2 ORDER BY key DESC LIMIT ?3"
        );
        let query = match whose {
            Whose::Player(player) => sql!(of_player, *player, before, most),
            Whose::Lobby(lobby) => sql!(of_lobby, lobby, before, most),
        };
        let rows = self.many_rows(query).await?;
        let oldest = rows.get(most - 1).map(|row| Row(row.0.clone()).take());
        Ok(Page {
            goes_on_before: oldest.transpose()?,
            summaries: super::read_each(rows, read_summary)?,
        })
    }

    pub async fn count_alike(
        &self,
        player: PlayerId,
        reader: Option<PlayerId>,
    ) -> StoreResult<Vec<Alike>> {
        let query = "SELECT m.game, m.variant, own.seat, m.verdict, m.spectators,
             CASE WHEN other.player = ?3 THEN 1 ELSE 0 END, COUNT(*), MIN(m.key)
             FROM (SELECT match_key, seat FROM seats WHERE player = ?1 AND match_key < ?2
                   ORDER BY match_key DESC LIMIT ?4) own
             JOIN matches m ON m.key = own.match_key
             LEFT JOIN seats other ON other.match_key = own.match_key AND other.seat = 1 - own.seat
             GROUP BY 1, 2, 3, 4, 5, 6";
        let (mut groups, mut before) = (Vec::new(), i64::MAX);
        loop {
            let (part, mut counted) = (sql!(query, player, before, reader, MATCHES_PER_COUNT), 0);
            for mut row in self.many_rows(part).await? {
                let group = Alike {
                    game: row.take()?,
                    variant: row.take()?,
                    fate: read_seat(&mut row)?
                        .zip(read_verdict(&mut row)?)
                        .map(|(seat, verdict)| Fate::of(seat, verdict)),
                    had_spectators: row.take()?,
                    against_reader: row.take()?,
                    count: row.take()?,
                };
                (counted, before) = (counted + group.count, before.min(row.take()?));
                groups.push(group);
            }
            if counted < MATCHES_PER_COUNT {
                return Ok(groups);
            }
        }
    }
}
