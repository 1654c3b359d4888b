//! Writing matches, and reading their events.

use boardhall_engine::Seat;
use boardhall_protocol::SeatChoice;

use super::database::ADD_EVENT;
use super::summaries::{stage_name, verdict_name};
use super::{Row, Statement, Store, StoreError, StoreResult, sql};
use crate::base::ids::{MatchId, PlayerId};
use crate::base::settings::Deadlines;
use crate::base::time::unix_ms;
use crate::domain::house;
use crate::domain::matches::{Event, Header, Pace, Stage};

/// When all sleeping matches must be looked at, each gets this much time to itself.
const WAKE_SPACING_MS: u64 = 20;

/// A conflict means that `request_key` was used before, or that a player cannot be seated.
pub fn insert(
    header: &Header,
    request_key: Option<&str>,
    seats: [Option<PlayerId>; 2],
    most_matches: Option<u64>,
    now: u64,
) -> Vec<Statement> {
    let options = &header.options;
    let clock = options.pace.to_wire().unwrap_or_default();
    let (creators_seat, creators_pace) = options.terms.creators_pace.unzip();
    let own = creators_pace.and_then(Pace::to_wire).unwrap_or_default();
    let seat = match options.seat {
        SeatChoice::First => "first",
        SeatChoice::Second => "second",
        _ => "random",
    };
    let stage = match seats.contains(&None) {
        true => Stage::Waiting,
        false => Stage::Running,
    };
    let mut statements = vec![sql!(
        "INSERT INTO matches (id, code, creator, request_key, game, variant, seat, initial_ms, increment_ms,
         per_move_ms, lobby, listed, opponent, position, rated, spectators, created_at, stage, wake,
         creator_seat, creator_initial_ms, creator_increment_ms, creator_per_move_ms, move_limit_ms, handicap, tournament, round)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, 0,
         ?19, ?20, ?21, ?22, ?23, ?24, ?25, ?26)",
        header.id, header.code.as_deref(), header.creator, request_key, options.variant.game().name, options.variant.name(), seat,
        clock.initial_ms, clock.increment_ms, clock.per_move_ms, options.lobby.as_ref(), options.listed, options.opponent,
        options.position.as_deref(), options.rated, options.spectators, header.created_at, stage_name(stage),
        creators_seat.map(Seat::index), own.initial_ms, own.increment_ms, own.per_move_ms,
        options.terms.move_limit, options.terms.handicap.as_deref(),
        options.fixture.map(|fixture| fixture.tournament), options.fixture.and_then(|fixture| fixture.round).map(u64::from)
    )];
    let seated = Seat::BOTH
        .into_iter()
        .filter_map(|seat| Some((seat, seats[seat.index()]?)));
    for (rev, (seat, player)) in (1_u64..).zip(seated) {
        let event = Event::Joined { seat, player }.to_stored();
        statements.extend([
            sql!(
                "INSERT INTO events VALUES ((SELECT key FROM matches WHERE id = ?1), ?2, ?3, ?4)",
                header.id,
                rev,
                now,
                event
            ),
            take_seat(header.id, seat, player, most_matches),
        ]);
    }
    statements
}

/// The commit itself checks that the player exists and has room, so no race gets past either.
fn take_seat(id: MatchId, seat: Seat, player: PlayerId, most_matches: Option<u64>) -> Statement {
    let most = most_matches.filter(|_| !house::is_bot(player));
    let take = "INSERT INTO seats (match_key, seat, player)
                SELECT (SELECT key FROM matches WHERE id = ?1), ?2, id FROM players WHERE id = ?3 AND deleted = 0
                AND (?4 = 1 OR (SELECT COUNT(*) FROM seats WHERE player = ?3 AND finished = 0) < ?5)";
    sql!(take, id, seat.index(), player, most.is_none(), most).must_change()
}

/// Adds events after `rev`. A conflict means that the store holds more than the caller knew, or
/// that a player cannot be seated.
pub fn append(
    header: &Header,
    rev: u64,
    now: u64,
    events: &[Event],
    most_matches: Option<u64>,
) -> Vec<Statement> {
    let (key, mut statements) = (header.key, Vec::with_capacity(events.len()));
    for (rev, event) in (rev + 1..).zip(events) {
        statements.push(sql!(ADD_EVENT, key, rev, now, event.to_stored()));
        match *event {
            Event::Joined { seat, player } => statements.extend([
                take_seat(header.id, seat, player, most_matches),
                sql!("UPDATE matches SET stage = 'running' WHERE key = ?1", key),
            ]),
            Event::Ended(ref ending) => statements.extend([
                sql!("UPDATE seats SET finished = 1 WHERE match_key = ?1", key),
                sql!("UPDATE matches SET stage = 'finished', finished_at = ?2, verdict = ?3, wake = NULL WHERE key = ?1",
                     key, unix_ms(), ending.verdict().map(verdict_name)),
            ]),
            _ => {}
        }
    }
    statements
}

pub fn set_wake(key: i64, wake: u64) -> Statement {
    let set = "UPDATE matches SET wake = ?2 WHERE key = ?1 AND wake IS NOT NULL";
    sql!(set, key, wake)
}

/// A conflict means that the code has let someone else in, or the seat is gone.
pub fn take_code(key: i64, player: PlayerId) -> Statement {
    let take = "UPDATE matches SET code_taker = ?2 WHERE key = ?1 AND stage = 'waiting' AND code_taker IS NULL";
    sql!(take, key, player).must_change()
}

/// A match's events as they are stored, which can be read on any thread.
pub struct StoredEvents {
    id: MatchId,
    rows: std::vec::IntoIter<Row>,
}

impl Iterator for StoredEvents {
    /// An event after its hall time.
    type Item = StoreResult<(u64, Event)>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut row = self.rows.next()?;
        let mut read = || {
            Some((
                row.take().ok()?,
                Event::from_stored(&row.take::<String>().ok()?)?,
            ))
        };
        Some(read().ok_or(StoreError::UnreadableMatch(self.id)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl ExactSizeIterator for StoredEvents {}

impl Store {
    pub async fn events(&self, header: &Header) -> StoreResult<StoredEvents> {
        let query = "SELECT at, event FROM events WHERE match_key = ?1 ORDER BY rev";
        Ok(StoredEvents {
            id: header.id,
            rows: self.rows(sql!(query, header.key)).await?.into_iter(),
        })
    }

    /// The first few after `rev`. One that this release cannot read is left out.
    pub async fn events_after(&self, header: &Header, rev: u64) -> StoreResult<Vec<Event>> {
        let query =
            "SELECT event FROM events WHERE match_key = ?1 AND rev > ?2 ORDER BY rev LIMIT 100";
        let lines: Vec<String> = self.all(sql!(query, header.key, rev), Row::take).await?;
        Ok(lines
            .iter()
            .filter_map(|line| Event::from_stored(line))
            .collect())
    }

    /// A match sleeps until the deadline that it had then. If the host has changed the deadlines,
    /// each is woken soon to work its own out again.
    pub async fn adopt_deadlines(&self, deadlines: &Deadlines) -> StoreResult {
        let waits = [
            deadlines.setup_timeout,
            deadlines.first_move_timeout,
            deadlines.idle_timeout,
            deadlines.join_timeout,
        ];
        let waits = format!("{waits:?}");
        let known = sql!(
            "SELECT COUNT(*) FROM hall WHERE deadlines = ?1",
            waits.as_str()
        );
        if self.count(known).await? > 0 {
            return Ok(());
        }
        let sleeping = self
            .count(sql!("SELECT COUNT(*) FROM matches WHERE wake > 0"))
            .await?;
        let wake =
            "UPDATE matches SET wake = 1 + key % ?1 * ?2 + ?3 WHERE wake > 1 + key % ?1 * ?2 + ?3";
        let wake = sql!(wake, sleeping.max(1), WAKE_SPACING_MS, self.clock.now());
        let note = sql!("UPDATE hall SET deadlines = ?1", waits);
        self.write(vec![wake, note]).await.map(drop)
    }
}
