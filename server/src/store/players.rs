//! Players, their tokens and whom they block.

use boardhall_protocol::{Player, build};

use super::{Row, Statement, Store, StoreResult, sql};
use crate::text::name_key;
use crate::time::unix_ms;
use crate::{PlayerId, secrets};

/// A player signs in on at most this many devices; the oldest token goes first.
const TOKENS_PER_PLAYER: u64 = 100;

#[derive(Clone)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
    pub bot: bool,
    /// The account that made this bot.
    pub owner: Option<PlayerId>,
    pub password_hash: Option<String>,
    pub admin: bool,
    pub created_at: u64,
}

macro_rules! select_people {
    ($rest:literal) => {
        concat!("SELECT p.id, p.name, p.bot, p.owner, p.password, p.admin, p.created_at FROM players p ", $rest)
    };
}
pub(super) use select_people;

impl Person {
    pub fn new(name: String, bot: bool, owner: Option<PlayerId>) -> Self {
        Self {
            id: secrets::id(),
            name,
            bot,
            owner,
            password_hash: None,
            admin: false,
            created_at: unix_ms(),
        }
    }

    pub(super) fn read(row: &mut Row) -> StoreResult<Self> {
        Ok(Self {
            id: row.take()?,
            name: row.take()?,
            bot: row.take()?,
            owner: row.take()?,
            password_hash: row.take()?,
            admin: row.take()?,
            created_at: row.take()?,
        })
    }

    pub fn card(&self) -> Player {
        build!(Player {
            id: self.id.to_string(),
            name: self.name.clone(),
            bot: self.bot
        })
    }

    /// A conflict means that the name is taken.
    pub fn insert(&self) -> Statement {
        sql!(
            "INSERT INTO players (id, name, name_key, bot, owner, created_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            self.id,
            self.name.as_str(),
            name_key(&self.name),
            self.bot,
            self.owner,
            self.created_at
        )
    }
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
        secrets::digest(token),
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

/// Leaves only a nameless row, since opponents keep their matches.
pub fn erase(player: PlayerId) -> [Statement; 7] {
    [
        "UPDATE players SET name = 'Deleted player', name_key = id, owner = NULL, password = NULL,
         admin = 0, deleted = 1, created_at = 0 WHERE id = ?1",
        "DELETE FROM tokens WHERE player = ?1",
        "DELETE FROM blocks WHERE player = ?1 OR blocked = ?1",
        "DELETE FROM members WHERE player = ?1",
        "DELETE FROM ratings WHERE player = ?1",
        "DELETE FROM chat WHERE player = ?1",
        "UPDATE places SET owner = NULL WHERE owner = ?1",
    ]
    .map(|text| sql!(text, player))
}

impl Store {
    pub async fn person(&self, id: PlayerId) -> StoreResult<Option<Person>> {
        self.one(
            sql!(select_people!("WHERE id = ?1 AND deleted = 0"), id),
            Person::read,
        )
        .await
    }

    pub async fn person_named(&self, name_or_id: &str) -> StoreResult<Option<Person>> {
        if let Ok(id) = name_or_id.trim().parse() {
            return self.person(id).await;
        }
        let query = sql!(
            select_people!("WHERE name_key = ?1 AND deleted = 0"),
            name_key(name_or_id)
        );
        self.one(query, Person::read).await
    }

    pub async fn token_holder(&self, digest: &str) -> StoreResult<Option<Person>> {
        let query = sql!(
            select_people!("JOIN tokens t ON t.player = p.id WHERE t.digest = ?1"),
            digest
        );
        self.one(query, Person::read).await
    }

    pub async fn bots_of(&self, owner: PlayerId) -> StoreResult<Vec<Person>> {
        self.all(
            sql!(
                select_people!("WHERE owner = ?1 ORDER BY created_at"),
                owner
            ),
            Person::read,
        )
        .await
    }

    pub async fn bots_with_tokens(&self, owner: PlayerId) -> StoreResult<Vec<Player>> {
        let query = "SELECT id, name, bot FROM players WHERE owner = ?1
                     AND EXISTS (SELECT 1 FROM tokens WHERE player = id) ORDER BY created_at";
        self.all(sql!(query, owner), read_card).await
    }

    pub async fn has_admin(&self) -> StoreResult<bool> {
        Ok(self
            .count(sql!("SELECT COUNT(*) FROM players WHERE admin = 1"))
            .await?
            > 0)
    }

    pub async fn blocked_by(&self, player: PlayerId) -> StoreResult<Vec<Player>> {
        let query = "SELECT id, name, bot FROM blocks JOIN players ON id = blocked WHERE player = ?1 ORDER BY name_key";
        self.all(sql!(query, player), read_card).await
    }

    /// Those whom the player blocks, and those who block the player.
    pub async fn estranged_from(&self, player: PlayerId) -> StoreResult<Vec<PlayerId>> {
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
