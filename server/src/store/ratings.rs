//! Ratings, and the lists that are made from them.

use boardhall_engine::Variant;
use boardhall_protocol::{self as protocol, Leader, RatingPoint, build};
use skillratings::glicko2::Glicko2Rating;

use super::players::read_card;
use super::{Row, Statement, Store, StoreResult, sql};
use crate::base::ids::{PlaceId, PlayerId};
use crate::base::time::unix_ms;
use crate::domain::matches::Header;
use crate::domain::ratings::Rating;

const LEADERS: u64 = 100;
const CHART_POINTS: u64 = 200;

fn read_rating(row: &mut Row) -> StoreResult<protocol::Rating> {
    Ok(build!(protocol::Rating {
        game: row.take()?,
        variant: row.take()?,
        rating: row.take::<f64>()?.round() as i32,
        deviation: row.take::<f64>()?.round() as i32,
        matches: row.take()?,
    }))
}

/// What a result does to both ratings. Committed with the result, it counts exactly once; a
/// conflict means that another match of either player came first.
pub fn change(
    header: &Header,
    players: [PlayerId; 2],
    before: [Rating; 2],
    after: [Rating; 2],
) -> Vec<Statement> {
    let variant = header.options.variant;
    // In one order for every match, so that two results cannot deadlock.
    let seats = if players[0] < players[1] {
        [0, 1]
    } else {
        [1, 0]
    };
    let statements = seats.into_iter().flat_map(|seat| {
        let [old, new] = [before, after].map(|ratings| i64::from(ratings[seat].shown()));
        let Rating { glicko, matches } = after[seat];
        [
            sql!(
                "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
                 ON CONFLICT (player, game, variant) DO UPDATE
                 SET rating = ?4, deviation = ?5, volatility = ?6, matches = ?7, updated_at = ?8
                 WHERE ratings.matches = ?7 - 1",
                players[seat], variant.game().name, variant.name(), glicko.rating, glicko.deviation, glicko.volatility, matches, unix_ms()
            )
            .must_change(),
            sql!(
                "UPDATE seats SET rating = ?3, rating_change = ?4 WHERE match_key = ?1 AND seat = ?2",
                header.key, seat, old, new - old
            ),
        ]
    });
    statements.collect()
}

pub fn erase(player: PlayerId) -> Statement {
    sql!("DELETE FROM ratings WHERE player = ?1", player)
}

impl Store {
    pub async fn rating(&self, player: PlayerId, variant: Variant) -> StoreResult<Rating> {
        let query = sql!(
            "SELECT rating, deviation, volatility, matches, updated_at FROM ratings WHERE player = ?1 AND game = ?2 AND variant = ?3",
            player,
            variant.game().name,
            variant.name()
        );
        let read = |row: &mut Row| {
            let glicko = Glicko2Rating {
                rating: row.take()?,
                deviation: row.take()?,
                volatility: row.take()?,
            };
            let stored = Rating {
                glicko,
                matches: row.take()?,
            };
            Ok(stored.after_rest(unix_ms().saturating_sub(row.take()?)))
        };
        Ok(self.one(query, read).await?.unwrap_or_default())
    }

    pub async fn ratings_of(&self, player: PlayerId) -> StoreResult<Vec<protocol::Rating>> {
        let query = "SELECT game, variant, rating, deviation, matches FROM ratings WHERE player = ?1 ORDER BY matches DESC, game, variant";
        let mut ratings = self.all(sql!(query, player), read_rating).await?;
        for rating in &mut ratings {
            let query = sql!(
                "SELECT finished_at, rating + rating_change FROM seats JOIN matches ON key = match_key
                 WHERE player = ?1 AND game = ?2 AND variant = ?3 AND rating IS NOT NULL
                 ORDER BY match_key DESC LIMIT ?4",
                player, rating.game.as_str(), rating.variant.as_str(), CHART_POINTS
            );
            let read = |row: &mut Row| {
                Ok(build!(RatingPoint {
                    at: row.take()?,
                    rating: row.take()?
                }))
            };
            rating.history = self.many(query, read).await?;
            rating.history.reverse();
            rating.history.sort_by_key(|point| point.at);
        }
        Ok(ratings)
    }

    pub async fn leaders(&self, variant: Variant) -> StoreResult<Vec<Leader>> {
        let query = sql!(
            "SELECT id, name, bot, game, variant, rating, deviation, matches FROM ratings JOIN players ON id = player
             WHERE game = ?1 AND variant = ?2
             AND NOT EXISTS (SELECT 1 FROM members m WHERE m.place = ?4 AND m.player = id AND m.banned = 1)
             ORDER BY rating DESC LIMIT ?3",
            variant.game().name, variant.name(), LEADERS, &PlaceId::Hall
        );
        self.all(query, |row| {
            Ok(build!(Leader {
                player: read_card(row)?,
                rating: read_rating(row)?
            }))
        })
        .await
    }
}
