//! Finding matches, and reading them without their events.

use std::collections::HashMap;

use boardhall_engine::{Seat, Variant};
use boardhall_protocol::{SeatChoice, Status, Table};

use super::players::read_card;
use super::{Row, Statement, Store, StoreError, StoreResult, sql};
use crate::base::ids::{MatchId, PlaceId, PlayerId, RoomId};
use crate::base::limits::LOBBY_ROWS;
use crate::base::time::unix_ms;
use crate::domain::matches::{
    Cards, Fixture, Header, Options, Pace, Stage, Summary, Terms, Verdict, table,
};
use crate::domain::ratings::Rating;

macro_rules! select_summaries {
    ($rest:literal) => {
        concat!(
            "SELECT key, id, code, creator, created_at, game, variant, seat, initial_ms, increment_ms,
             per_move_ms, lobby, listed, opponent, position, rated, spectators, creator_seat, creator_initial_ms,
             creator_increment_ms, creator_per_move_ms, move_limit_ms, handicap, tournament, round,
             stage, finished_at, verdict, code_taker,
             (SELECT player FROM seats WHERE match_key = key AND seats.seat = 0),
             (SELECT player FROM seats WHERE match_key = key AND seats.seat = 1), wake FROM matches ",
            $rest
        )
    };
}
pub(super) use select_summaries;

/// For each seat of the matches `m`.
macro_rules! select_cards {
    ($rest:literal) => {
        concat!(
            "SELECT m.key, m.rated, s.seat, p.id, p.name, p.bot, s.rating, s.rating_change, r.rating,
             (SELECT COUNT(*) FROM events WHERE match_key = m.key AND rev <= 64 AND event LIKE 'set_up %')
             FROM matches m JOIN seats s ON s.match_key = m.key JOIN players p ON p.id = s.player
             LEFT JOIN ratings r ON r.player = p.id AND r.game = m.game AND r.variant = m.variant ",
            $rest
        )
    };
}

pub(super) fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Waiting => "waiting",
        Stage::Running => "running",
        Stage::Finished => "finished",
    }
}

pub(super) fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::WonBy(Seat::First) => "first",
        Verdict::WonBy(Seat::Second) => "second",
        Verdict::Drawn => "draw",
    }
}

pub(super) fn read_verdict(row: &mut Row) -> StoreResult<Option<Verdict>> {
    let name: Option<String> = row.take()?;
    let mut all = Seat::BOTH
        .map(Verdict::WonBy)
        .into_iter()
        .chain([Verdict::Drawn]);
    Ok(all.find(|&verdict| name.as_deref() == Some(verdict_name(verdict))))
}

pub(super) fn read_seat(row: &mut Row) -> StoreResult<Option<Seat>> {
    let is_second: Option<bool> = row.take()?;
    Ok(is_second.map(|is_second| Seat::BOTH[usize::from(is_second)]))
}

fn read_pace(row: &mut Row) -> StoreResult<Pace> {
    Ok(match (row.take()?, row.take()?, row.take()?) {
        (Some(initial), Some(increment), _) => Pace::Increment { initial, increment },
        (_, _, Some(time)) => Pace::PerMove(time),
        _ => Pace::Untimed,
    })
}

pub(super) fn read_summary(row: &mut Row) -> StoreResult<Summary> {
    let (key, id) = (row.take()?, row.take()?);
    let mut read_rest = || {
        Ok(Summary {
            header: Header {
                key,
                id,
                code: row.take()?,
                creator: row.take()?,
                created_at: row.take()?,
                options: read_options(row)?,
            },
            stage: match row.take::<String>()?.as_str() {
                "waiting" => Stage::Waiting,
                "finished" => Stage::Finished,
                _ => Stage::Running,
            },
            finished_at: row.take()?,
            verdict: read_verdict(row)?,
            code_taker: row.take()?,
            seats: [row.take()?, row.take()?],
            wake: row.take()?,
        })
    };
    read_rest().map_err(|_: StoreError| StoreError::UnreadableMatch(id))
}

fn read_options(row: &mut Row) -> StoreResult<Options> {
    let variant = Variant::find(&row.take::<String>()?, &row.take::<String>()?);
    Ok(Options {
        variant: variant.map_err(|_| StoreError::Unreadable("variant".into()))?,
        seat: match row.take::<String>()?.as_str() {
            "first" => SeatChoice::First,
            "second" => SeatChoice::Second,
            _ => SeatChoice::Random,
        },
        pace: read_pace(row)?,
        lobby: row.take()?,
        listed: row.take()?,
        opponent: row.take()?,
        position: row.take()?,
        rated: row.take()?,
        spectators: row.take()?,
        terms: Terms {
            creators_pace: read_seat(row)?.zip(Some(read_pace(row)?)),
            move_limit: row.take()?,
            handicap: row.take()?,
        },
        fixture: match (row.take()?, row.take::<Option<u64>>()?) {
            (Some(tournament), round) => Some(Fixture {
                tournament,
                round: round.map(|round| round as u32),
            }),
            (None, _) => None,
        },
    })
}

/// Who sits at a match, and how many of them have set up.
#[derive(Default)]
struct Seating {
    cards: Cards,
    armies: u64,
}

impl Seating {
    fn table(&self, summary: &Summary) -> Table {
        let status = match (summary.stage, summary.header.options.variant.game().setup) {
            (Stage::Finished, _) => Status::Finished,
            (Stage::Waiting, _) => Status::Waiting,
            (Stage::Running, Some(_)) if self.armies < 2 => Status::Setup,
            (Stage::Running, _) => Status::Playing,
        };
        table(&summary.header, status, &self.cards)
    }
}

fn read_seatings(rows: Vec<Row>) -> StoreResult<HashMap<i64, Seating>> {
    let mut seatings = HashMap::<i64, Seating>::new();
    for mut row in rows {
        let seating = seatings.entry(row.take()?).or_default();
        let (rated, second): (bool, bool) = (row.take()?, row.take()?);
        let mut card = read_card(&mut row)?;
        let before: Option<i32> = row.take()?;
        card.rating_change = row.take()?;
        let current = row
            .take::<Option<f64>>()?
            .map(|rating| rating.round() as i32);
        card.rating = rated.then(|| before.or(current).unwrap_or(Rating::default().shown()));
        seating.cards[usize::from(second)] = Some(card);
        seating.armies = row.take()?;
    }
    Ok(seatings)
}

impl Store {
    async fn the_summary(&self, query: Statement) -> StoreResult<Option<Summary>> {
        let row = self.rows(query).await?.pop();
        row.map(|mut row| read_summary(&mut row)).transpose()
    }

    pub async fn summary(&self, id: MatchId) -> StoreResult<Option<Summary>> {
        self.the_summary(sql!(select_summaries!("WHERE id = ?1"), id))
            .await
    }

    pub async fn summary_by_code(&self, code: &str) -> StoreResult<Option<Summary>> {
        self.the_summary(sql!(select_summaries!("WHERE code = ?1"), code))
            .await
    }

    pub async fn summary_by_request(
        &self,
        creator: PlayerId,
        key: &str,
    ) -> StoreResult<Option<Summary>> {
        let query = select_summaries!("WHERE creator = ?1 AND request_key = ?2");
        self.the_summary(sql!(query, creator, key)).await
    }

    pub async fn unfinished_of(&self, player: PlayerId) -> StoreResult<Vec<Summary>> {
        let query = select_summaries!(
            "WHERE key IN (SELECT match_key FROM seats WHERE player = ?1 AND finished = 0) ORDER BY key"
        );
        self.all(sql!(query, player), read_summary).await
    }

    pub async fn count_unfinished(&self, player: PlayerId) -> StoreResult<u64> {
        let query = "SELECT COUNT(*) FROM seats WHERE player = ?1 AND finished = 0";
        self.count(sql!(query, player)).await
    }

    /// Among the player's latest matches, those that ended with an offer of a rematch.
    pub async fn with_rematch_offers(&self, player: PlayerId) -> StoreResult<Vec<Summary>> {
        let query = select_summaries!("WHERE key IN (SELECT match_key FROM seats WHERE player = ?1 ORDER BY match_key DESC LIMIT 1000)
             AND (SELECT event FROM events WHERE match_key = key AND event NOT LIKE 'excused %'
                  ORDER BY rev DESC LIMIT 1) LIKE 'offered % rematch'");
        self.many(sql!(query, player), read_summary).await
    }

    pub async fn challenges_to(&self, player: PlayerId) -> StoreResult<Vec<Summary>> {
        let query = select_summaries!(
            "WHERE opponent = ?1 AND stage = 'waiting' ORDER BY key DESC LIMIT ?2"
        );
        self.all(sql!(query, player, LOBBY_ROWS), read_summary)
            .await
    }

    /// The newest waiting or running matches of a lobby, or of the whole hall.
    pub async fn unfinished_in(
        &self,
        place: &PlaceId,
        stage: Stage,
        most: usize,
    ) -> StoreResult<Vec<Summary>> {
        let query = match place {
            PlaceId::Hall => select_summaries!(
                "WHERE key IN (SELECT key FROM matches WHERE wake >= 0) AND ?1 = '' AND stage = ?2
                 ORDER BY key DESC LIMIT ?3"
            ),
            PlaceId::Lobby(_) => select_summaries!(
                "WHERE lobby = ?1 AND finished_at IS NULL AND stage = ?2 ORDER BY key DESC LIMIT ?3"
            ),
        };
        self.many(sql!(query, place, stage_name(stage), most), read_summary)
            .await
    }

    /// The tables of some of those, which are in that order. One that has moved on is left out.
    pub async fn tables_in(
        &self,
        place: &PlaceId,
        summaries: &[Summary],
    ) -> StoreResult<Vec<(i64, Table)>> {
        let Some(oldest) = summaries.last() else {
            return Ok(Vec::new());
        };
        let query = match place {
            PlaceId::Hall => select_cards!("WHERE m.key >= ?3 AND ?1 = '' AND m.stage = ?2"),
            PlaceId::Lobby(_) => select_cards!(
                "WHERE m.lobby = ?1 AND m.finished_at IS NULL AND m.key >= ?3 AND m.stage = ?2"
            ),
        };
        let query = sql!(query, place, stage_name(oldest.stage), oldest.header.key);
        let seatings = read_seatings(self.many_rows(query).await?)?;
        let table = |summary: &Summary| {
            let key = summary.header.key;
            Some((key, seatings.get(&key)?.table(summary)))
        };
        Ok(summaries.iter().filter_map(table).collect())
    }

    async fn seating(&self, key: i64) -> StoreResult<Seating> {
        let rows = self
            .rows(sql!(select_cards!("WHERE m.key = ?1"), key))
            .await?;
        Ok(read_seatings(rows)?.remove(&key).unwrap_or_default())
    }

    pub async fn cards(&self, header: &Header) -> StoreResult<Cards> {
        Ok(self.seating(header.key).await?.cards)
    }

    pub async fn table(&self, summary: &Summary) -> StoreResult<Table> {
        Ok(self.seating(summary.header.key).await?.table(summary))
    }

    /// The rooms that must be in memory by this hall time, those with a live clock first.
    pub async fn rooms_due(&self, by: u64) -> StoreResult<Vec<RoomId>> {
        let query = "SELECT id FROM matches WHERE wake <= ?1 ORDER BY wake";
        let mut due = self.all(sql!(query, by), Row::take).await?;
        let date = unix_ms() + by.saturating_sub(self.clock.now());
        due.extend(
            self.tournaments_due(by, date)
                .await?
                .into_iter()
                .map(RoomId::from),
        );
        Ok(due)
    }
}
