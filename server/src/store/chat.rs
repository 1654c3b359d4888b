//! Chat, kept by room: a match, a lobby or a tournament.

use boardhall_protocol::{ChatLine, build};

use super::players::read_card;
use super::{Row, Store, StoreError, StoreResult, sql};
use crate::base::ids::{PlayerId, RoomId};
use crate::base::time::unix_ms;
use crate::domain::people::Person;

const LINES_KEPT_PER_ROOM: u64 = 500;
const LINES_FOR_NEWCOMERS: u64 = 50;

macro_rules! select_lines {
    ($rest:literal) => {
        concat!("SELECT room, line, id, name, bot, text, at, spectator FROM chat JOIN players ON id = player ", $rest)
    };
}

fn in_room(mut line: ChatLine, room: &RoomId) -> ChatLine {
    match room {
        RoomId::Match(id) => line.match_id = Some(id.to_string()),
        RoomId::Lobby(id) => line.lobby = Some(id.to_string()),
        RoomId::Tournament(id) => line.tournament = Some(id.to_string()),
    }
    line
}

fn read_line(row: &mut Row) -> StoreResult<ChatLine> {
    let room: RoomId = row.take()?;
    let line = build!(ChatLine {
        line: row.take()?,
        from: read_card(row)?,
        text: row.take()?,
        at: row.take()?,
        spectator: row.take()?
    });
    Ok(in_room(line, &room))
}

impl Store {
    pub async fn add_chat(
        &self,
        room: &RoomId,
        from: &Person,
        spectator: bool,
        text: String,
    ) -> StoreResult<ChatLine> {
        let at = unix_ms();
        let add = sql!(
            "INSERT INTO chat (room, player, spectator, text, at) VALUES (?1, ?2, ?3, ?4, ?5) RETURNING line",
            room,
            from.id,
            spectator,
            text.as_str(),
            at
        );
        let trim = sql!(
            "DELETE FROM chat WHERE room = ?1 AND line <= (SELECT line FROM chat WHERE room = ?1 ORDER BY line DESC LIMIT 1 OFFSET ?2)",
            room,
            LINES_KEPT_PER_ROOM
        );
        let line = self
            .write(vec![add, trim])
            .await?
            .pop()
            .ok_or(StoreError::Conflict)?
            .take()?;
        Ok(in_room(
            build!(ChatLine {
                line,
                from: from.card(),
                text,
                at,
                spectator
            }),
            room,
        ))
    }

    /// False if there was no such line.
    pub async fn remove_chat(&self, room: &RoomId, line: u64) -> StoreResult<bool> {
        let remove = sql!(
            "DELETE FROM chat WHERE room = ?1 AND line = ?2 RETURNING line",
            room,
            line
        );
        Ok(!self.write(vec![remove]).await?.is_empty())
    }

    /// Leaves out those whom the reader blocks, and the spectators of a match that they play.
    pub async fn recent_chat(&self, room: &RoomId, reader: PlayerId) -> StoreResult<Vec<ChatLine>> {
        let query = select_lines!(
            "WHERE room = ?1
             AND NOT EXISTS (SELECT 1 FROM blocks b WHERE b.player = ?2 AND b.blocked = chat.player)
             AND (spectator = 0 OR NOT EXISTS (SELECT 1 FROM matches m JOIN seats s ON s.match_key = m.key
                                               WHERE m.id = ?1 AND s.player = ?2 AND s.finished = 0))
             ORDER BY line DESC LIMIT ?3"
        );
        let mut lines = self
            .all(sql!(query, room, reader, LINES_FOR_NEWCOMERS), read_line)
            .await?;
        lines.reverse();
        Ok(lines)
    }

    pub async fn chat_of(&self, player: PlayerId) -> StoreResult<Vec<ChatLine>> {
        self.many(
            sql!(select_lines!("WHERE player = ?1 ORDER BY line"), player),
            read_line,
        )
        .await
    }
}
