//! Matches: their options, their events, and the rows that help to find them.

use boardhall_engine::Variant;
use boardhall_protocol::{Player, SeatChoice, Status, Table};

use super::players::{Person, read_card};
use super::{Row, Statement, Store, StoreError, StoreResult, sql};
use crate::cluster::NodeId;
use crate::matches::{Event, Header, Match, Options, Pace, table};
use crate::settings::LOBBY_ROWS;
use crate::time::unix_ms;
use crate::{MatchId, PlayerId};

/// The seated players as others see them.
pub type Cards = [Option<Player>; 2];

/// A match without its events: enough to tell who may see or join it.
pub struct Summary {
    pub header: Header,
    pub waiting: bool,
    pub finished_at: Option<u64>,
    /// Whom the code has let into a closed hall or lobby.
    pub code_taker: Option<PlayerId>,
    pub seats: [Option<PlayerId>; 2],
    /// The hall time by which the match must be in memory.
    pub wake: Option<u64>,
}

macro_rules! select_summaries {
    ($rest:literal) => {
        concat!(
            "SELECT key, id, code, creator, created_at, game, variant, seat, initial_ms, increment_ms,
             per_move_ms, lobby, opponent, position, rated, spectators, stage, finished_at, code_taker,
             (SELECT player FROM seats WHERE match_key = key AND seats.seat = 0),
             (SELECT player FROM seats WHERE match_key = key AND seats.seat = 1), wake FROM matches ",
            $rest
        )
    };
}

impl Summary {
    fn read(row: &mut Row) -> StoreResult<Self> {
        Ok(Self {
            header: Header {
                key: row.take()?,
                id: row.take()?,
                code: row.take()?,
                creator: row.take()?,
                created_at: row.take()?,
                options: read_options(row)?,
            },
            waiting: row.take::<String>()? == "waiting",
            finished_at: row.take()?,
            code_taker: row.take()?,
            seats: [row.take()?, row.take()?],
            wake: row.take()?,
        })
    }

    pub fn seats(&self, player: PlayerId) -> bool {
        self.seats.contains(&Some(player))
    }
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
        pace: match (row.take()?, row.take()?, row.take()?) {
            (Some(initial), Some(increment), _) => Pace::Increment { initial, increment },
            (_, _, Some(time)) => Pace::PerMove(time),
            _ => Pace::Untimed,
        },
        lobby: row.take()?,
        opponent: row.take()?,
        position: row.take()?,
        rated: row.take()?,
        spectators: row.take()?,
    })
}

/// A new match with its first players. A conflict means that `request_key` was used before.
pub fn insert(
    header: &Header,
    request_key: Option<&str>,
    seats: [Option<PlayerId>; 2],
    now: u64,
) -> Vec<Statement> {
    let options = &header.options;
    let clock = options.pace.to_wire().unwrap_or_default();
    let seat = match options.seat {
        SeatChoice::First => "first",
        SeatChoice::Second => "second",
        _ => "random",
    };
    let stage = if seats.contains(&None) {
        "waiting"
    } else {
        "running"
    };
    let mut statements = vec![sql!(
        "INSERT INTO matches (id, code, creator, request_key, game, variant, seat, initial_ms, increment_ms,
         per_move_ms, lobby, opponent, position, rated, spectators, created_at, stage, wake)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, 0)",
        header.id, header.code.as_deref(), header.creator, request_key, options.variant.game().name, options.variant.name(), seat,
        clock.initial_ms, clock.increment_ms, clock.per_move_ms, options.lobby.as_deref(), options.opponent,
        options.position.as_deref(), options.rated, options.spectators, header.created_at, stage
    )];
    let seated = boardhall_engine::Seat::BOTH
        .into_iter()
        .filter_map(|seat| Some((seat, seats[seat.index()]?)));
    for (rev, (seat, player)) in (1_u64..).zip(seated) {
        let event = Event::Joined { seat, player }.to_stored();
        statements.extend([
            sql!("INSERT INTO events VALUES ((SELECT key FROM matches WHERE id = ?1), ?2, ?3, ?4)", header.id, rev, now, event),
            sql!("INSERT INTO seats (match_key, seat, player) VALUES ((SELECT key FROM matches WHERE id = ?1), ?2, ?3)", header.id, seat.index(), player),
        ]);
    }
    statements
}

/// Adds events after `rev`. A conflict means that the store holds more than the caller knew.
pub fn append(key: i64, rev: u64, now: u64, events: &[Event]) -> Vec<Statement> {
    let mut statements = Vec::with_capacity(events.len());
    for (rev, event) in (rev + 1..).zip(events) {
        statements.push(sql!(
            "INSERT INTO events VALUES (?1, ?2, ?3, ?4)",
            key,
            rev,
            now,
            event.to_stored()
        ));
        match event {
            Event::Joined { seat, player } => statements.extend([
                sql!("INSERT INTO seats (match_key, seat, player) VALUES (?1, ?2, ?3)", key, seat.index(), *player),
                sql!("UPDATE matches SET stage = 'running' WHERE key = ?1", key),
            ]),
            Event::Ended(_) => statements.extend([
                sql!("UPDATE seats SET finished = 1 WHERE match_key = ?1", key),
                sql!("UPDATE matches SET stage = 'finished', finished_at = ?2, wake = NULL WHERE key = ?1", key, unix_ms()),
            ]),
            _ => {}
        }
    }
    statements
}

pub fn set_wake(key: i64, wake: u64) -> Statement {
    sql!(
        "UPDATE matches SET wake = ?2 WHERE key = ?1 AND wake IS NOT NULL",
        key,
        wake
    )
}

/// A conflict means that the code has let someone else in, or the seat is gone.
pub fn take_code(key: i64, player: PlayerId) -> Statement {
    let take = "UPDATE matches SET code_taker = ?2 WHERE key = ?1 AND stage = 'waiting' AND code_taker IS NULL";
    sql!(take, key, player).must_change()
}

impl Store {
    pub async fn summary(&self, id: MatchId) -> StoreResult<Option<Summary>> {
        self.one(sql!(select_summaries!("WHERE id = ?1"), id), Summary::read)
            .await
    }

    pub async fn summary_by_code(&self, code: &str) -> StoreResult<Option<Summary>> {
        self.one(
            sql!(select_summaries!("WHERE code = ?1"), code),
            Summary::read,
        )
        .await
    }

    pub async fn summary_by_request(
        &self,
        creator: PlayerId,
        key: &str,
    ) -> StoreResult<Option<Summary>> {
        let query = sql!(
            select_summaries!("WHERE creator = ?1 AND request_key = ?2"),
            creator,
            key
        );
        self.one(query, Summary::read).await
    }

    pub async fn unfinished_of(&self, player: PlayerId) -> StoreResult<Vec<Summary>> {
        let query = select_summaries!(
            "WHERE key IN (SELECT match_key FROM seats WHERE player = ?1 AND finished = 0) ORDER BY key"
        );
        self.all(sql!(query, player), Summary::read).await
    }

    pub async fn count_unfinished(&self, player: PlayerId) -> StoreResult<u64> {
        self.count(sql!(
            "SELECT COUNT(*) FROM seats WHERE player = ?1 AND finished = 0",
            player
        ))
        .await
    }

    pub async fn challenges_to(&self, player: PlayerId) -> StoreResult<Vec<Summary>> {
        let query = select_summaries!(
            "WHERE opponent = ?1 AND stage = 'waiting' ORDER BY key DESC LIMIT ?2"
        );
        self.all(sql!(query, player, LOBBY_ROWS), Summary::read)
            .await
    }

    /// The newest waiting or running matches of a lobby, or of the whole hall.
    pub async fn unfinished_in(
        &self,
        place: &str,
        waiting: bool,
        most: usize,
    ) -> StoreResult<Vec<Summary>> {
        let query = select_summaries!(
            "WHERE key IN (SELECT key FROM matches WHERE wake >= 0) AND (?1 = '' OR lobby = ?1) AND stage = ?2
             ORDER BY key DESC LIMIT ?3"
        );
        self.all(
            sql!(
                query,
                place,
                if waiting { "waiting" } else { "running" },
                most
            ),
            Summary::read,
        )
        .await
    }

    pub async fn status(&self, summary: &Summary) -> StoreResult<Status> {
        let armies = sql!(
            "SELECT COUNT(*) FROM events WHERE match_key = ?1 AND event LIKE 'set_up %'",
            summary.header.key
        );
        Ok(match summary.header.options.variant.game().setup {
            _ if summary.finished_at.is_some() => Status::Finished,
            _ if summary.waiting => Status::Waiting,
            Some(_) if self.count(armies).await? < 2 => Status::Setup,
            _ => Status::Playing,
        })
    }

    pub async fn table(&self, summary: &Summary) -> StoreResult<Table> {
        Ok(table(
            &summary.header,
            self.status(summary).await?,
            &self.cards(&summary.header).await?,
        ))
    }

    /// A page of a player's matches, newest first, without those that `reader` may not list.
    pub async fn matches_of(
        &self,
        player: PlayerId,
        reader: Option<&Person>,
        before: i64,
        most: u64,
    ) -> StoreResult<Vec<Summary>> {
        let query = select_summaries!(
            "WHERE key IN (
                SELECT m.key FROM seats s JOIN matches m ON m.key = s.match_key
                WHERE s.player = ?1 AND s.match_key < ?3 AND (
                    EXISTS (SELECT 1 FROM seats own WHERE own.match_key = m.key AND own.player = ?2)
                    OR (m.spectators = 1 AND EXISTS (
                        SELECT 1 FROM places l LEFT JOIN members r ON r.place = l.id AND r.player = ?2
                        WHERE l.id = m.lobby AND COALESCE(r.banned, 0) = 0
                        AND (l.private = 0 OR r.admitted = 1 OR l.owner = ?2))))
                ORDER BY s.match_key DESC LIMIT ?4)
             ORDER BY key DESC"
        );
        self.all(
            sql!(query, player, reader.map(|reader| reader.id), before, most),
            Summary::read,
        )
        .await
    }

    /// Leaves out those that another node has in memory.
    pub async fn matches_to_wake(&self, by: u64, node: NodeId) -> StoreResult<Vec<MatchId>> {
        let query = "SELECT id FROM matches WHERE wake <= ?1
                     AND NOT EXISTS (SELECT 1 FROM owners WHERE room = id AND node <> ?2)";
        self.all(sql!(query, by, node), Row::take).await
    }

    pub async fn cards(&self, header: &Header) -> StoreResult<Cards> {
        let variant = header.options.variant;
        let query = sql!(
            "SELECT s.seat, id, name, bot, s.rating, s.rating_change, r.rating FROM seats s JOIN players ON id = s.player
             LEFT JOIN ratings r ON r.player = id AND r.game = ?2 AND r.variant = ?3 WHERE s.match_key = ?1",
            header.key, variant.game().name, variant.name()
        );
        let read = |row: &mut Row| {
            let (second, mut card): (bool, _) = (row.take()?, read_card(row)?);
            let before: Option<i32> = row.take()?;
            card.rating_change = row.take()?;
            let current = row.take::<Option<f64>>()?.unwrap_or(1500.0).round() as i32;
            card.rating = header.options.rated.then(|| before.unwrap_or(current));
            Ok((second, card))
        };
        let mut cards = Cards::default();
        for (second, card) in self.all(query, read).await? {
            cards[usize::from(second)] = Some(card);
        }
        Ok(cards)
    }

    /// The match as its stored events make it, and then its players.
    pub async fn replay(&self, header: Header) -> StoreResult<(Match, Cards)> {
        let query = sql!(
            "SELECT at, event FROM events WHERE match_key = ?1 ORDER BY rev",
            header.key
        );
        let read = |row: &mut Row| {
            let (at, stored): (u64, String) = (row.take()?, row.take()?);
            // The text may hold a layout, so it stays out of the error.
            let event = Event::from_stored(&stored)
                .ok_or_else(|| StoreError::Unreadable(format!("event of {}", header.id)))?;
            Ok((at, event))
        };
        let events = self.all(query, read).await?;
        let cards = self.cards(&header).await?;
        let mut replayed = Match::new(header);
        for (at, event) in events {
            replayed.apply(at, event);
        }
        Ok((replayed, cards))
    }
}
