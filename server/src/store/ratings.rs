//! Glicko-2 ratings, one for each player and variant.

use boardhall_engine::{Seat, Variant};
use boardhall_protocol::{Leader, Rating, RatingPoint, build};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use super::players::read_card;
use super::{Row, Statement, Store, StoreResult, sql};
use crate::PlayerId;
use crate::matches::Header;
use crate::time::unix_ms;

/// Each such time without a rated match makes a rating less certain.
const RATING_PERIOD_MS: u64 = 7 * 86_400_000;
const LEADERS: u64 = 100;
const CHART_POINTS: u64 = 200;

fn read_rating(row: &mut Row) -> StoreResult<Rating> {
    Ok(build!(Rating {
        game: row.take()?,
        variant: row.take()?,
        rating: row.take::<f64>()?.round() as i32,
        deviation: row.take::<f64>()?.round() as i32,
        matches: row.take()?,
    }))
}

impl Store {
    /// The rating, and the number of matches behind it.
    pub async fn rating(
        &self,
        player: PlayerId,
        variant: Variant,
    ) -> StoreResult<(Glicko2Rating, u64)> {
        let query = sql!(
            "SELECT rating, deviation, volatility, matches, updated_at FROM ratings WHERE player = ?1 AND game = ?2 AND variant = ?3",
            player,
            variant.game().name,
            variant.name()
        );
        let read = |row: &mut Row| {
            let stored = Glicko2Rating {
                rating: row.take()?,
                deviation: row.take()?,
                volatility: row.take()?,
            };
            let matches = row.take()?;
            let idle_periods = unix_ms().saturating_sub(row.take()?) / RATING_PERIOD_MS;
            Ok((
                (0..idle_periods).fold(stored, |rating, _| decay_deviation(&rating)),
                matches,
            ))
        };
        Ok(self.one(query, read).await?.unwrap_or_default())
    }

    /// What a result does to both ratings. Committed with the result, it counts exactly once;
    /// a conflict means that another match of either player came first.
    pub async fn rating_changes(
        &self,
        header: &Header,
        players: [PlayerId; 2],
        winner: Option<Seat>,
    ) -> StoreResult<Vec<Statement>> {
        let variant = header.options.variant;
        let before = [
            self.rating(players[0], variant).await?,
            self.rating(players[1], variant).await?,
        ];
        let outcome = match winner {
            Some(Seat::First) => Outcomes::WIN,
            Some(Seat::Second) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let after: [_; 2] =
            glicko2(&before[0].0, &before[1].0, &outcome, &Glicko2Config::new()).into();
        // In one order for every match, so that two results cannot deadlock.
        let seats = if players[0] < players[1] {
            [0, 1]
        } else {
            [1, 0]
        };
        let statements = seats.into_iter().flat_map(|seat| {
            let ((old, matches), new) = (before[seat], after[seat]);
            let [shown_old, shown_new] = [old, new].map(|rating| rating.rating.round() as i64);
            [
                sql!(
                    "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
                     ON CONFLICT (player, game, variant) DO UPDATE
                     SET rating = ?4, deviation = ?5, volatility = ?6, matches = ?7, updated_at = ?8
                     WHERE ratings.matches = ?7 - 1",
                    players[seat], variant.game().name, variant.name(), new.rating, new.deviation, new.volatility, matches + 1, unix_ms()
                )
                .must_change(),
                sql!(
                    "UPDATE seats SET rating = ?3, rating_change = ?4 WHERE match_key = ?1 AND seat = ?2",
                    header.key, seat, shown_old, shown_new - shown_old
                ),
            ]
        });
        Ok(statements.collect())
    }

    pub async fn ratings_of(&self, player: PlayerId) -> StoreResult<Vec<Rating>> {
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
            rating.history = self.all(query, read).await?;
            rating.history.reverse();
            rating.history.sort_by_key(|point| point.at);
        }
        Ok(ratings)
    }

    pub async fn leaders(&self, variant: Variant) -> StoreResult<Vec<Leader>> {
        let query = sql!(
            "SELECT id, name, bot, game, variant, rating, deviation, matches FROM ratings JOIN players ON id = player
             WHERE game = ?1 AND variant = ?2
             AND NOT EXISTS (SELECT 1 FROM members m WHERE m.place = '' AND m.player = id AND m.banned = 1)
             ORDER BY rating DESC LIMIT ?3",
            variant.game().name, variant.name(), LEADERS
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
