//! Players, their tokens and whom they block.

use boardhall_protocol::{Player, build};

use super::{Row, Statement, Store, StoreResult, sql};
use crate::base::digest::digest;
use crate::base::ids::PlayerId;
use crate::base::text::{DELETED_PLAYER, TYPED_NAME_BYTES, first_name_key, name_key};
use crate::base::time::unix_ms;
use crate::domain::people::Person;

/// A player signs in on at most this many devices; the oldest token goes first.
const TOKENS_PER_PLAYER: u64 = 100;

macro_rules! select_people {
    ($rest:literal) => {
        concat!("SELECT p.id, p.name, p.bot, p.owner, p.password, p.admin, p.created_at, p.seen_at FROM players p ", $rest)
    };
}

pub(super) fn read_person(row: &mut Row) -> StoreResult<Person> {
    Ok(Person {
        id: row.take()?,
        name: row.take()?,
        bot: row.take()?,
        owner: row.take()?,
        password_hash: row.take()?,
        admin: row.take()?,
        created_at: row.take()?,
        seen_at: row.take()?,
    })
}

/// A conflict means that the name is taken.
pub fn insert(person: &Person) -> Statement {
    sql!(
        "INSERT INTO players (id, name, name_key, bot, owner, created_at, seen_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6)",
        person.id,
        person.name.as_str(),
        name_key(&person.name),
        person.bot,
        person.owner,
        person.created_at
    )
}

/// Reads the columns `id, name, bot`.
pub(super) fn read_card(row: &mut Row) -> StoreResult<Player> {
    Ok(build!(Player {
        id: row.take()?,
        name: row.take()?,
        bot: row.take()?
    }))
}

/// A conflict means that the name is taken.
pub fn rename(player: PlayerId, name: &str) -> Statement {
    sql!(
        "UPDATE players SET name = ?2, name_key = ?3 WHERE id = ?1",
        player,
        name,
        name_key(name)
    )
}

pub fn set_password(player: PlayerId, hash: &str) -> Statement {
    sql!(
        "UPDATE players SET password = ?2 WHERE id = ?1",
        player,
        hash
    )
}

/// A conflict means that the password has changed since it was checked.
pub fn require_password(player: PlayerId, hash: &str) -> Statement {
    sql!(
        "UPDATE players SET password = password WHERE id = ?1 AND password = ?2",
        player,
        hash
    )
    .must_change()
}

pub fn label_bot(player: PlayerId) -> Statement {
    sql!("UPDATE players SET bot = 1 WHERE id = ?1", player)
}

pub fn make_admin(player: PlayerId) -> Statement {
    sql!("UPDATE players SET admin = 1 WHERE id = ?1", player)
}

pub fn add_token(player: PlayerId, token: &str) -> Statement {
    sql!(
        "INSERT INTO tokens VALUES (?1, ?2, ?3)",
        digest(token),
        player,
        unix_ms()
    )
}

pub fn drop_oldest_tokens(player: PlayerId) -> Statement {
    sql!(
        "DELETE FROM tokens WHERE player = ?1 AND created_at <
         (SELECT created_at FROM tokens WHERE player = ?1 ORDER BY created_at DESC LIMIT 1 OFFSET ?2)",
        player, TOKENS_PER_PLAYER - 1
    )
}

pub fn revoke_token(digest: &str) -> Statement {
    sql!("DELETE FROM tokens WHERE digest = ?1", digest)
}

pub fn revoke_tokens(player: PlayerId, except_digest: Option<&str>) -> Statement {
    sql!(
        "DELETE FROM tokens WHERE player = ?1 AND digest <> ?2",
        player,
        except_digest.unwrap_or("")
    )
}

pub fn set_block(player: PlayerId, other: PlayerId, blocked: bool) -> Statement {
    match blocked {
        true => sql!(
            "INSERT INTO blocks VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            player,
            other
        ),
        false => sql!(
            "DELETE FROM blocks WHERE player = ?1 AND blocked = ?2",
            player,
            other
        ),
    }
}

pub fn note_visit(player: PlayerId) -> Statement {
    sql!(
        "UPDATE players SET seen_at = ?2 WHERE id = ?1",
        player,
        unix_ms()
    )
}

/// A conflict means that the token was revoked, as by a reset password or a deletion.
pub fn require_token(digest: &str) -> Statement {
    sql!(
        "UPDATE tokens SET player = player WHERE digest = ?1",
        digest
    )
    .must_change()
}

/// A conflict means that the player was deleted.
pub fn require_player(player: PlayerId) -> Statement {
    let touch = "UPDATE players SET deleted = 0 WHERE id = ?1 AND deleted = 0";
    sql!(touch, player).must_change()
}

/// Leaves only a nameless row, since opponents keep their matches. Ratings go once those have ended.
pub fn erase(player: PlayerId) -> Vec<Statement> {
    let mut statements = belongings_of(player);
    statements.push(sql!(
        "UPDATE players SET name = ?2, name_key = id, owner = NULL, password = NULL,
         admin = 0, deleted = 1, created_at = 0, seen_at = 0 WHERE id = ?1",
        player,
        DELETED_PLAYER
    ));
    statements
}

fn belongings_of(player: PlayerId) -> Vec<Statement> {
    let texts = [
        "DELETE FROM tokens WHERE player = ?1",
        super::pushes::END_ALL,
        "DELETE FROM blocks WHERE player = ?1 OR blocked = ?1",
        "DELETE FROM members WHERE player = ?1",
        "DELETE FROM armies WHERE player = ?1",
        "DELETE FROM studies WHERE author = ?1",
        "DELETE FROM puzzle_tries WHERE player = ?1",
        "DELETE FROM solver_ratings WHERE player = ?1",
        "DELETE FROM chat WHERE player = ?1",
        "UPDATE places SET owner = NULL WHERE owner = ?1",
    ];
    texts.map(|text| sql!(text, player)).into()
}

/// Guests last seen before `?1`, who have left no trace and are under no sanction.
macro_rules! idle_guests {
    ($start:literal, $end:literal) => {
        concat!(
            $start,
            " FROM players WHERE seen_at < ?1 AND created_at > 0
             AND password IS NULL AND admin = 0 AND players.owner IS NULL
             AND NOT EXISTS (SELECT 1 FROM seats WHERE player = players.id)
             AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = players.id)
             AND NOT EXISTS (SELECT 1 FROM tournaments WHERE organiser = players.id)
             AND NOT EXISTS (SELECT 1 FROM chat WHERE player = players.id)
             AND NOT EXISTS (SELECT 1 FROM armies WHERE player = players.id)
             AND NOT EXISTS (SELECT 1 FROM studies WHERE author = players.id)
             AND NOT EXISTS (SELECT 1 FROM puzzle_tries WHERE player = players.id)
             AND NOT EXISTS (SELECT 1 FROM places WHERE places.owner = players.id)
             AND NOT EXISTS (SELECT 1 FROM blocks WHERE player = players.id OR blocked = players.id)
             AND NOT EXISTS (SELECT 1 FROM members WHERE player = players.id AND muted + banned > 0) ",
            $end
        )
    };
}

/// A conflict means that the guest has come back or done something.
pub fn delete_idle_guest(player: PlayerId, seen_before: u64) -> Vec<Statement> {
    let delete = sql!(idle_guests!("DELETE", "AND id = ?2"), seen_before, player);
    let mut statements = vec![delete.must_change()];
    statements.extend(belongings_of(player));
    statements
}

impl Store {
    pub async fn person(&self, id: PlayerId) -> StoreResult<Option<Person>> {
        self.one(
            sql!(select_people!("WHERE id = ?1 AND deleted = 0"), id),
            read_person,
        )
        .await
    }

    /// Also that of a deleted player.
    pub async fn card(&self, id: PlayerId) -> StoreResult<Option<Player>> {
        self.one(
            sql!("SELECT id, name, bot FROM players WHERE id = ?1", id),
            read_card,
        )
        .await
    }

    pub async fn person_named(&self, name_or_id: &str) -> StoreResult<Option<Person>> {
        if let Ok(id) = name_or_id.trim().parse() {
            return self.person(id).await;
        }
        if name_or_id.len() > TYPED_NAME_BYTES {
            return Ok(None);
        }
        // A name that format 1 stored keeps its key, and its bearer can still be found by it.
        let query =
            select_people!("WHERE name_key IN (?1, ?2) AND deleted = 0 ORDER BY name_key <> ?2");
        let query = sql!(query, name_key(name_or_id), first_name_key(name_or_id));
        self.one(query, read_person).await
    }

    /// In the order of their ids, each with whether their last visit is known.
    pub async fn idle_guests(
        &self,
        seen_before: u64,
        after: Option<PlayerId>,
        most: usize,
    ) -> StoreResult<Vec<(PlayerId, bool)>> {
        let query = idle_guests!("SELECT id, seen_at", "AND id > ?2 ORDER BY id LIMIT ?3");
        let after = after.map_or(String::new(), |id| id.to_string());
        let read = |row: &mut Row| Ok((row.take()?, row.take()?));
        self.many(sql!(query, seen_before, after, most), read).await
    }

    pub async fn token_holder(&self, digest: &str) -> StoreResult<Option<Person>> {
        let query = sql!(
            select_people!("JOIN tokens t ON t.player = p.id WHERE t.digest = ?1"),
            digest
        );
        self.one(query, read_person).await
    }

    pub async fn bots_of(&self, owner: PlayerId) -> StoreResult<Vec<Person>> {
        self.all(
            sql!(
                select_people!("WHERE owner = ?1 ORDER BY created_at"),
                owner
            ),
            read_person,
        )
        .await
    }

    pub async fn bots_with_tokens(&self, owner: PlayerId) -> StoreResult<Vec<Player>> {
        let query = "SELECT id, name, bot FROM players WHERE owner = ?1
                     AND EXISTS (SELECT 1 FROM tokens WHERE player = id) ORDER BY created_at";
        self.all(sql!(query, owner), read_card).await
    }

    pub async fn count_admins(&self) -> StoreResult<u64> {
        self.count(sql!("SELECT COUNT(*) FROM players WHERE admin = 1"))
            .await
    }

    pub async fn blocked_by(&self, player: PlayerId) -> StoreResult<Vec<Player>> {
        let query = "SELECT id, name, bot FROM blocks JOIN players ON id = blocked WHERE player = ?1 ORDER BY name_key";
        self.all(sql!(query, player), read_card).await
    }

    pub async fn blocked_either_way(&self, player: PlayerId) -> StoreResult<Vec<PlayerId>> {
        let query = "SELECT blocked FROM blocks WHERE player = ?1 UNION SELECT player FROM blocks WHERE blocked = ?1";
        self.all(sql!(query, player), Row::take).await
    }

    pub async fn blockers_of(&self, player: PlayerId) -> StoreResult<Vec<PlayerId>> {
        self.all(
            sql!("SELECT player FROM blocks WHERE blocked = ?1", player),
            Row::take,
        )
        .await
    }
}
