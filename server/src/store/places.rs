//! The hall and its lobbies: who is let in, invited, muted or banned.

use boardhall_protocol::{Invite, LobbyInfo, Player, build};

use super::players::{Person, select_people};
use super::{Row, Statement, Store, StoreResult, sql};
use crate::settings::LOBBY_ROWS;
use crate::time::unix_ms;
use crate::{PlayerId, secrets};

/// The id of the place that holds all lobbies.
pub const HALL: &str = "";
pub const MAIN: &str = "main";

pub struct Place {
    pub id: String,
    pub name: String,
    pub private: bool,
    pub password_hash: Option<String>,
    pub owner: Option<Player>,
}

macro_rules! select_places {
    ($rest:literal) => {
        concat!(
            "SELECT l.id, l.name, l.private, l.password, o.id, o.name
             FROM places l LEFT JOIN players o ON o.id = l.owner ",
            $rest
        )
    };
}

impl Place {
    fn read(row: &mut Row) -> StoreResult<Self> {
        Ok(Self {
            id: row.take()?,
            name: row.take()?,
            private: row.take()?,
            password_hash: row.take()?,
            owner: row
                .take::<Option<_>>()?
                .zip(row.take()?)
                .map(|(id, name)| build!(Player { id, name })),
        })
    }

    pub fn is_moderated_by(&self, person: &Person) -> bool {
        person.admin
            || self
                .owner
                .as_ref()
                .is_some_and(|owner| owner.id == person.id.to_string())
    }

    pub fn info(&self) -> LobbyInfo {
        build!(LobbyInfo {
            lobby: self.id.clone(),
            name: self.name.clone(),
            owner: self.owner.clone(),
            locked: self.private
        })
    }
}

/// A player in one place. A bot shares its owner's standing.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub admitted: bool,
    pub muted: bool,
    pub banned: bool,
}

/// What an invite gives.
pub struct Grant {
    pub id: String,
    pub place: String,
    pub opens_hall: bool,
    pub makes_admin: bool,
}

impl Grant {
    fn read(row: &mut Row) -> StoreResult<Self> {
        Ok(Self {
            id: row.take()?,
            place: row.take()?,
            opens_hall: row.take()?,
            makes_admin: row.take()?,
        })
    }

    pub fn insert(&self, secret: &str, label: &str, uses: Option<u64>) -> Statement {
        sql!(
            "INSERT INTO invites (id, digest, place, opens_hall, makes_admin, label, uses, created_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            self.id.as_str(), secrets::digest(secret), self.place.as_str(), self.opens_hall, self.makes_admin, label, uses, unix_ms()
        )
    }

    /// A conflict means that it is used up or revoked.
    pub fn spend(&self) -> Statement {
        sql!(
            "UPDATE invites SET used = used + 1 WHERE id = ?1 AND (uses IS NULL OR used < uses)",
            self.id.as_str()
        )
        .must_change()
    }
}

pub fn create_lobby(
    id: &str,
    name: &str,
    owner: PlayerId,
    password_hash: Option<String>,
) -> Statement {
    sql!(
        "INSERT INTO places VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        id,
        name,
        owner,
        password_hash.is_some(),
        password_hash,
        unix_ms()
    )
}

pub fn set_access(place: &str, private: bool, password_hash: Option<String>) -> Statement {
    sql!(
        "UPDATE places SET private = ?2, password = ?3 WHERE id = ?1",
        place,
        private,
        password_hash
    )
}

pub fn admit(place: &str, player: PlayerId, invite: Option<&str>) -> Statement {
    sql!(
        "INSERT INTO members (place, player, admitted, invite) VALUES (?1, ?2, 1, ?3)
         ON CONFLICT (place, player) DO UPDATE SET admitted = 1, invite = ?3 WHERE members.admitted = 0",
        place, player, invite
    )
}

pub fn set_muted(place: &str, player: PlayerId, muted: bool) -> Statement {
    sql!(
        "INSERT INTO members (place, player, muted) VALUES (?1, ?2, ?3) ON CONFLICT (place, player) DO UPDATE SET muted = ?3",
        place,
        player,
        muted
    )
}

pub fn set_banned(place: &str, player: PlayerId, banned: bool) -> Statement {
    sql!(
        "INSERT INTO members (place, player, banned) VALUES (?1, ?2, ?3) ON CONFLICT (place, player) DO UPDATE SET banned = ?3",
        place,
        player,
        banned
    )
}

pub fn expel(place: &str, player: PlayerId) -> Statement {
    sql!(
        "UPDATE members SET admitted = 0 WHERE place = ?1 AND player = ?2",
        place,
        player
    )
}

/// Moderators stay, and with them their bots.
pub fn expel_all(place: &str) -> Statement {
    sql!(
        "UPDATE members SET admitted = 0 WHERE place = ?1 AND player NOT IN
         (SELECT id FROM players WHERE admin = 1 UNION SELECT owner FROM places WHERE id = ?1 AND owner IS NOT NULL)",
        place
    )
}

pub fn revoke_invite(id: &str, expel: bool) -> Vec<Statement> {
    let mut statements = vec![sql!("DELETE FROM invites WHERE id = ?1", id)];
    if expel {
        statements.push(sql!(
            "UPDATE members SET admitted = 0 WHERE invite = ?1",
            id
        ));
    }
    statements
}

impl Store {
    pub async fn place(&self, id: &str) -> StoreResult<Option<Place>> {
        self.one(sql!(select_places!("WHERE l.id = ?1"), id), Place::read)
            .await
    }

    /// `main` first, then the player's own, then the newest open ones.
    pub async fn lobbies_for(&self, person: &Person) -> StoreResult<Vec<Place>> {
        let query = select_places!(
            "LEFT JOIN members m ON m.place = l.id AND m.player = ?1
             WHERE l.id <> '' AND COALESCE(m.banned, 0) = 0 AND (l.private = 0 OR m.admitted = 1 OR l.owner = ?1 OR ?2 = 1)
             ORDER BY l.id <> 'main', m.player IS NULL, l.created_at DESC LIMIT ?3"
        );
        self.all(
            sql!(query, person.id, person.admin, LOBBY_ROWS),
            Place::read,
        )
        .await
    }

    pub async fn lobbies_owned(&self, owner: PlayerId) -> StoreResult<u64> {
        self.count(sql!("SELECT COUNT(*) FROM places WHERE owner = ?1", owner))
            .await
    }

    pub async fn standing(&self, place: &str, person: &Person) -> StoreResult<Standing> {
        let query =
            sql!(
            "SELECT COALESCE(MAX(admitted), 0), COALESCE(MAX(muted), 0), COALESCE(MAX(banned), 0)
             FROM members WHERE place = ?1 AND player IN (?2, ?3)",
            place, person.id, person.owner.unwrap_or(person.id)
        );
        let read = |row: &mut Row| {
            Ok(Standing {
                admitted: row.take()?,
                muted: row.take()?,
                banned: row.take()?,
            })
        };
        Ok(self.one(query, read).await?.unwrap_or_default())
    }

    /// Those muted or banned, then the newest.
    pub async fn members(&self, place: &str) -> StoreResult<Vec<Person>> {
        let query = select_people!(
            "JOIN members m ON m.player = p.id WHERE m.place = ?1 AND m.admitted + m.muted + m.banned > 0
             ORDER BY m.muted + m.banned DESC, p.created_at DESC LIMIT ?2"
        );
        self.all(sql!(query, place, LOBBY_ROWS), Person::read).await
    }

    /// None if it is used up.
    pub async fn grant_of_secret(&self, secret: &str) -> StoreResult<Option<Grant>> {
        let query = "SELECT id, place, opens_hall, makes_admin FROM invites WHERE digest = ?1 AND (uses IS NULL OR used < uses)";
        self.one(sql!(query, secrets::digest(secret)), Grant::read)
            .await
    }

    pub async fn grant(&self, id: &str) -> StoreResult<Option<Grant>> {
        let query = "SELECT id, place, opens_hall, makes_admin FROM invites WHERE id = ?1 AND makes_admin = 0";
        self.one(sql!(query, id), Grant::read).await
    }

    /// Used-up ones too, since revoking one can still expel.
    pub async fn invites(&self, place: &str) -> StoreResult<Vec<Invite>> {
        let query = "SELECT id, label, used, uses, created_at FROM invites WHERE place = ?1 AND makes_admin = 0 ORDER BY created_at DESC";
        let read = |row: &mut Row| {
            Ok(build!(Invite {
                id: row.take()?,
                label: row.take()?,
                used: row.take()?,
                uses: row.take()?,
                created_at: row.take()?
            }))
        };
        self.all(sql!(query, place), read).await
    }

    /// Gives the secret of a link that makes one admin. Earlier such links stop working.
    pub async fn new_host_link(&self) -> StoreResult<String> {
        let secret = secrets::code::<26>();
        let grant = Grant {
            id: secrets::code::<12>(),
            place: HALL.into(),
            opens_hall: true,
            makes_admin: true,
        };
        let earlier = sql!("DELETE FROM invites WHERE makes_admin = 1");
        self.write(vec![earlier, grant.insert(&secret, "", Some(1))])
            .await?;
        Ok(secret)
    }
}
