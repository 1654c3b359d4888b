//! Tournaments: their events, and the rows that only help to find them.

use boardhall_protocol::{TournamentInfo, TournamentStatus as Status, build};

use super::players::read_card;
use super::{Row, Statement, Store, StoreError, StoreResult, sql};
use crate::base::ids::{LobbyId, MatchId, PlaceId, PlayerId, TournamentId};
use crate::base::time::unix_ms;
use crate::domain::tournaments::{Cards, Event, Header, Plan, Tournament};

const UNFINISHED_LISTED: usize = 90;
const FINISHED_LISTED: usize = 10;

macro_rules! select_headers {
    ($rest:literal) => {
        concat!(
            "SELECT id, organiser, created_at, options FROM tournaments ",
            $rest
        )
    };
}

/// As the player `?1` sees them.
macro_rules! select_infos {
    ($rest:literal) => {
        concat!(
            "SELECT t.id, t.stage, t.options, p.id, p.name, p.bot, t.entrants, COALESCE(e.is_in, 0)
             FROM tournaments t JOIN players p ON p.id = t.organiser
             LEFT JOIN entrants e ON e.tournament = t.id AND e.player = ?1 ",
            $rest
        )
    };
}

fn parse<T: serde::de::DeserializeOwned>(row: &mut Row) -> StoreResult<T> {
    serde_json::from_str(&row.take::<String>()?)
        .map_err(|_| StoreError::Unreadable("tournament".into()))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("stored values have string keys")
}

fn read_header(row: &mut Row) -> StoreResult<Header> {
    Ok(Header {
        id: row.take()?,
        organiser: row.take()?,
        created_at: row.take()?,
        plan: Plan::from_options(parse(row)?)
            .map_err(|_| StoreError::Unreadable("tournament".into()))?,
    })
}

fn read_info(row: &mut Row) -> StoreResult<TournamentInfo> {
    let (tournament, stage): (String, String) = (row.take()?, row.take()?);
    Ok(build!(TournamentInfo {
        tournament,
        status: match stage.as_str() {
            "open" => Status::Open,
            "running" => Status::Running,
            _ => Status::Finished,
        },
        cancelled: stage == "cancelled",
        options: parse(row)?,
        organiser: read_card(row)?,
        entrants: row.take::<u64>()? as u32,
        entered: row.take()?,
    }))
}

/// A conflict means that `request_key` was used before.
pub fn insert(header: &Header, request_key: Option<&str>, now: u64) -> [Statement; 2] {
    let plan = &header.plan;
    let insert = sql!(
        "INSERT INTO tournaments (id, organiser, request_key, lobby, options, starts_at, created_at, stage, entrants, wake)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 'open', 0, 0)",
        header.id, header.organiser, request_key, &plan.lobby, json(&plan.options), plan.options.starts_at, header.created_at
    );
    [insert, add_event(header.id, 1, now, &Event::Opened)]
}

fn add_event(id: TournamentId, rev: u64, now: u64, event: &Event) -> Statement {
    sql!(
        "INSERT INTO tournament_events VALUES (?1, ?2, ?3, ?4)",
        id,
        rev,
        now,
        json(event)
    )
}

/// For the event that was applied last. A conflict means that the store holds more than the caller knew.
pub fn append(tournament: &Tournament, now: u64, event: &Event) -> Vec<Statement> {
    let id = tournament.header.id;
    let mut statements = vec![add_event(id, tournament.rev, now, event)];
    match *event {
        Event::Entered { player, .. } => {
            statements.push(sql!("INSERT INTO entrants VALUES (?1, ?2, 1)", id, player))
        }
        Event::Became {
            entrant,
            attendance,
        } => {
            let set = "UPDATE entrants SET is_in = ?3 WHERE tournament = ?1 AND player = ?2";
            statements.push(sql!(
                set,
                id,
                tournament.player(entrant),
                !attendance.has_left()
            ));
        }
        _ => {}
    }
    statements
}

/// Ends each commit of events.
pub fn update_summary(tournament: &Tournament) -> Statement {
    let stage = match tournament.status {
        _ if tournament.is_cancelled => "cancelled",
        Status::Open => "open",
        Status::Running => "running",
        _ => "finished",
    };
    let is_over = tournament.status == Status::Finished;
    let update = "UPDATE tournaments SET stage = ?2, entrants = ?3, finished_at = COALESCE(finished_at, ?4), wake = 0 WHERE id = ?1";
    sql!(
        update,
        tournament.header.id,
        stage,
        tournament.count_listed(),
        is_over.then(unix_ms)
    )
}

/// The hall time by which it must be in memory again, if only a letter need not wake it.
pub fn set_wake(id: TournamentId, wake: Option<u64>) -> Statement {
    sql!("UPDATE tournaments SET wake = ?2 WHERE id = ?1", id, wake)
}

/// All that a tournament is made from, which can be read on any thread.
pub struct StoredTournament {
    header: Header,
    events: Vec<Row>,
    players: Vec<Row>,
}

impl StoredTournament {
    /// Its cost grows with the field, so it belongs in the compute pool.
    pub fn replay(self) -> StoreResult<(Tournament, Cards)> {
        let mut tournament = Tournament::new(self.header);
        for mut row in self.events {
            tournament.apply(row.take()?, &parse(&mut row)?);
        }
        let card = |mut row: Row| Ok((row.take()?, read_card(&mut row)?));
        Ok((
            tournament,
            self.players
                .into_iter()
                .map(card)
                .collect::<StoreResult<_>>()?,
        ))
    }
}

impl Store {
    pub async fn tournament_header(&self, id: TournamentId) -> StoreResult<Option<Header>> {
        self.one(sql!(select_headers!("WHERE id = ?1"), id), read_header)
            .await
    }

    pub async fn tournament_by_request(
        &self,
        organiser: PlayerId,
        key: &str,
    ) -> StoreResult<Option<TournamentId>> {
        let query = "SELECT id FROM tournaments WHERE organiser = ?1 AND request_key = ?2";
        self.one(sql!(query, organiser, key), Row::take).await
    }

    pub async fn tournament(&self, header: Header) -> StoreResult<StoredTournament> {
        let events = "SELECT at, event FROM tournament_events WHERE tournament = ?1 ORDER BY rev";
        let players = "SELECT id, id, name, bot FROM players
                       WHERE id IN (SELECT player FROM entrants WHERE tournament = ?1 UNION SELECT organiser FROM tournaments WHERE id = ?1)";
        Ok(StoredTournament {
            events: self.many_rows(sql!(events, header.id)).await?,
            players: self.many_rows(sql!(players, header.id)).await?,
            header,
        })
    }

    pub async fn unfinished_matches_of(&self, header: &Header) -> StoreResult<Vec<MatchId>> {
        let query =
            "SELECT id FROM matches WHERE lobby = ?1 AND finished_at IS NULL AND tournament = ?2";
        self.many(sql!(query, &header.plan.lobby, header.id), Row::take)
            .await
    }

    /// Those who have not left it, each with whether they are deleted.
    pub async fn entrants_of(&self, id: TournamentId) -> StoreResult<Vec<(PlayerId, bool)>> {
        let query = "SELECT player, deleted FROM entrants JOIN players ON id = player WHERE tournament = ?1 AND is_in = 1 ORDER BY player";
        self.many(sql!(query, id), |row| Ok((row.take()?, row.take()?)))
            .await
    }

    /// The unfinished ones that the player has entered and not left.
    pub async fn tournaments_entered(&self, player: PlayerId) -> StoreResult<Vec<Header>> {
        let query = select_headers!(
            "WHERE finished_at IS NULL AND id IN (SELECT tournament FROM entrants WHERE player = ?1 AND is_in = 1) ORDER BY id"
        );
        self.all(sql!(query, player), read_header).await
    }

    /// The unfinished ones that show the player's name.
    pub async fn tournaments_naming(&self, player: PlayerId) -> StoreResult<Vec<TournamentId>> {
        let query = "SELECT id FROM tournaments JOIN entrants ON tournament = id WHERE player = ?1 AND finished_at IS NULL
                     UNION SELECT id FROM tournaments WHERE organiser = ?1 AND finished_at IS NULL";
        self.all(sql!(query, player), Row::take).await
    }

    pub async fn count_organised(&self, organiser: PlayerId) -> StoreResult<u64> {
        let query = "SELECT COUNT(*) FROM tournaments WHERE organiser = ?1 AND finished_at IS NULL";
        self.count(sql!(query, organiser)).await
    }

    pub async fn unfinished_tournaments(&self, place: &PlaceId) -> StoreResult<Vec<Header>> {
        let query =
            select_headers!("WHERE finished_at IS NULL AND (?1 = '' OR lobby = ?1) ORDER BY id");
        self.many(sql!(query, place), read_header).await
    }

    /// The reader's own come first and then the largest, so that empty ones cannot crowd them out.
    pub async fn tournaments_in(
        &self,
        lobby: &LobbyId,
        reader: Option<PlayerId>,
    ) -> StoreResult<Vec<TournamentInfo>> {
        let reader = reader.map_or(String::new(), |reader| reader.to_string());
        let unfinished = select_infos!(
            "WHERE t.lobby = ?2 AND t.finished_at IS NULL
             ORDER BY t.organiser <> ?1 AND COALESCE(e.is_in, 0) = 0, t.entrants DESC, t.created_at DESC LIMIT ?3"
        );
        let finished = select_infos!(
            "WHERE t.lobby = ?2 AND t.finished_at IS NOT NULL AND t.entrants > 1 ORDER BY t.finished_at DESC LIMIT ?3"
        );
        let mut found = self
            .many(
                sql!(unfinished, reader.as_str(), lobby, UNFINISHED_LISTED),
                read_info,
            )
            .await?;
        found.extend(
            self.many(sql!(finished, reader, lobby, FINISHED_LISTED), read_info)
                .await?,
        );
        Ok(found)
    }

    /// All that the player has organised or entered.
    pub async fn tournaments_of(&self, player: PlayerId) -> StoreResult<Vec<TournamentInfo>> {
        let query = select_infos!(
            "WHERE t.id IN (SELECT tournament FROM entrants WHERE player = ?1 UNION SELECT id FROM tournaments WHERE organiser = ?1)
             ORDER BY t.created_at"
        );
        self.many(sql!(query, player), read_info).await
    }

    /// Those that must be in memory by this hall time, or start by this date.
    pub(super) async fn tournaments_due(
        &self,
        by: u64,
        date: u64,
    ) -> StoreResult<Vec<TournamentId>> {
        let query = "SELECT id FROM tournaments WHERE wake <= ?1
                     UNION SELECT id FROM tournaments WHERE stage = 'open' AND starts_at <= ?2 AND entrants > 1";
        self.all(sql!(query, by, date), Row::take).await
    }
}
