//! The hall and its lobbies: who is let in, invited, muted or banned.

use boardhall_protocol::{Invite, Player, build};

use super::players::read_person;
use super::{Row, Statement, Store, StoreResult, sql};
use crate::base::digest::digest;
use crate::base::ids::{LobbyId, PlaceId, PlayerId};
use crate::base::limits::LOBBY_ROWS;
use crate::base::secrets;
use crate::base::time::unix_ms;
use crate::domain::people::Person;
use crate::domain::places::{Grant, Membership, Password, Place};

/// With the membership of the player `?1`, whose household is `?2`.
macro_rules! select_places {
    ($rest:literal) => {
        concat!(
            "SELECT l.id, l.name, l.private, l.password, o.id, o.name, l.deleted,
             m.admitted, m.muted, m.banned, m.expelled, h.admitted, h.muted, h.banned, h.expelled
             FROM places l LEFT JOIN players o ON o.id = l.owner
             LEFT JOIN members m ON m.place = l.id AND m.player = ?1
             LEFT JOIN members h ON h.place = l.id AND h.player = ?2 ",
            $rest
        )
    };
}

fn read_place(row: &mut Row) -> StoreResult<(Place, Membership)> {
    let place = Place {
        id: row.take()?,
        name: row.take()?,
        private: row.take()?,
        password: row.take::<Option<_>>()?.map(Password::Hashed),
        owner: row
            .take::<Option<_>>()?
            .zip(row.take()?)
            .map(|(id, name)| build!(Player { id, name })),
        deleted: row.take()?,
    };
    Ok((place, read_membership(row)?))
}

/// Reads a player's own row and then their household's.
fn read_membership(row: &mut Row) -> StoreResult<Membership> {
    let mut flags = [false; 4];
    for index in (0..4).chain(0..4) {
        flags[index] |= row.take::<Option<bool>>()?.unwrap_or(false);
    }
    let [admitted, muted, banned, expelled] = flags;
    Ok(Membership {
        admitted,
        muted,
        banned,
        expelled: expelled && !admitted,
    })
}

fn read_grant(row: &mut Row) -> StoreResult<Grant> {
    Ok(Grant {
        id: row.take()?,
        place: row.take()?,
        opens_hall: row.take()?,
        makes_admin: row.take()?,
    })
}

/// A player as the moderators of one place see them.
pub struct Member {
    pub person: Person,
    pub membership: Membership,
    /// The id of the invite that let them in.
    pub invite: Option<String>,
}

/// Of the place `?1`.
macro_rules! select_members {
    ($rest:literal) => {
        concat!(
            "SELECT p.id, p.name, p.bot, p.owner, p.password, p.admin, p.created_at, p.seen_at,
             m.admitted, m.muted, m.banned, m.expelled, h.admitted, h.muted, h.banned, h.expelled, m.invite
             FROM players p LEFT JOIN members m ON m.place = ?1 AND m.player = p.id
             LEFT JOIN members h ON h.place = ?1 AND h.player = p.owner ",
            $rest
        )
    };
}

fn read_member(row: &mut Row) -> StoreResult<Member> {
    Ok(Member {
        person: read_person(row)?,
        membership: read_membership(row)?,
        invite: row.take()?,
    })
}

pub fn add_invite(grant: &Grant, secret: &str, label: &str, uses: Option<u64>) -> Statement {
    sql!(
        "INSERT INTO invites (id, digest, place, opens_hall, makes_admin, label, uses, created_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        grant.id.as_str(),
        digest(secret),
        &grant.place,
        grant.opens_hall,
        grant.makes_admin,
        label,
        uses,
        unix_ms()
    )
}

/// A conflict means that it is used up or revoked.
pub fn spend_invite(id: &str) -> Statement {
    let spend =
        "UPDATE invites SET used = used + 1 WHERE id = ?1 AND (uses IS NULL OR used < uses)";
    sql!(spend, id).must_change()
}

pub fn revoke_invite(id: &str, expel: bool) -> Vec<Statement> {
    let mut statements = vec![sql!("DELETE FROM invites WHERE id = ?1", id)];
    if expel {
        statements.push(sql!(
            "UPDATE members SET admitted = 0, expelled = 1 WHERE invite = ?1 AND admitted = 1",
            id
        ));
    }
    statements
}

pub fn create_lobby(
    id: &LobbyId,
    name: &str,
    owner: PlayerId,
    password_hash: Option<String>,
) -> Statement {
    let create = "INSERT INTO places (id, name, owner, private, password, created_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
    sql!(
        create,
        id,
        name,
        owner,
        password_hash.is_some(),
        password_hash,
        unix_ms()
    )
}

pub fn rename_lobby(id: &LobbyId, name: &str) -> Statement {
    sql!(
        "UPDATE places SET name = ?2 WHERE id = ?1 AND deleted = 0",
        id,
        name
    )
}

/// Its row stays, closed to all, since its matches keep their rules of sight.
pub fn delete_lobby(id: &LobbyId) -> [Statement; 4] {
    [
        "UPDATE places SET deleted = 1, private = 1, name = '', owner = NULL, password = NULL WHERE id = ?1",
        "DELETE FROM members WHERE place = ?1",
        "DELETE FROM invites WHERE place = ?1",
        "DELETE FROM chat WHERE room = ?1",
    ]
    .map(|text| sql!(text, id))
}

pub fn set_access(place: &PlaceId, private: bool, password_hash: Option<String>) -> Statement {
    let set = "UPDATE places SET private = ?2, password = ?3 WHERE id = ?1 AND deleted = 0";
    sql!(set, place, private, password_hash)
}

pub fn admit(place: &PlaceId, player: PlayerId, invite: Option<&str>) -> Statement {
    sql!(
        "INSERT INTO members (place, player, admitted, invite) VALUES (?1, ?2, 1, ?3)
         ON CONFLICT (place, player) DO UPDATE SET admitted = 1, expelled = 0, invite = ?3 WHERE members.admitted = 0",
        place, player, invite
    )
}

pub fn set_muted(place: &PlaceId, player: PlayerId, muted: bool) -> Statement {
    let set = "INSERT INTO members (place, player, muted) VALUES (?1, ?2, ?3)
               ON CONFLICT (place, player) DO UPDATE SET muted = ?3";
    sql!(set, place, player, muted)
}

pub fn set_banned(place: &PlaceId, player: PlayerId, banned: bool) -> Statement {
    let set = "INSERT INTO members (place, player, banned) VALUES (?1, ?2, ?3)
               ON CONFLICT (place, player) DO UPDATE SET banned = ?3";
    sql!(set, place, player, banned)
}

pub fn expel(place: &PlaceId, player: PlayerId) -> Statement {
    let expel = "UPDATE members SET admitted = 0, expelled = 1 WHERE place = ?1 AND player = ?2 AND admitted = 1";
    sql!(expel, place, player)
}

/// A mute or a ban stays.
pub fn quit(place: &PlaceId, player: PlayerId) -> Statement {
    let quit = "UPDATE members SET admitted = 0, expelled = 0, invite = NULL WHERE place = ?1 AND player = ?2";
    sql!(quit, place, player)
}

/// Moderators stay, and with them their bots.
pub fn expel_all(place: &PlaceId) -> Statement {
    sql!(
        "UPDATE members SET admitted = 0, expelled = 1 WHERE place = ?1 AND admitted = 1 AND player NOT IN
         (SELECT id FROM players WHERE admin = 1 UNION SELECT owner FROM places WHERE id = ?1 AND owner IS NOT NULL)",
        place
    )
}

impl Store {
    pub async fn place(
        &self,
        id: &PlaceId,
        visitor: Option<&Person>,
    ) -> StoreResult<Option<(Place, Membership)>> {
        let (player, household) = visitor
            .map(|person| (person.id, person.household()))
            .unzip();
        let query = sql!(select_places!("WHERE l.id = ?3"), player, household, id);
        self.one(query, read_place).await
    }

    /// Those that may be open to the player: `main`, their own, and then the newest.
    pub async fn lobbies_near(&self, person: &Person) -> StoreResult<Vec<(Place, Membership)>> {
        let query = select_places!(
            "WHERE l.id <> '' AND l.deleted = 0
             ORDER BY l.id <> 'main', COALESCE(m.admitted, 0) + COALESCE(h.admitted, 0) = 0,
             l.private = 1 AND ?3 = 0, l.created_at DESC LIMIT ?4"
        );
        let query = sql!(
            query,
            person.id,
            person.household(),
            person.admin,
            LOBBY_ROWS
        );
        self.many(query, read_place).await
    }

    pub async fn lobbies_owned(&self, owner: PlayerId) -> StoreResult<u64> {
        self.count(sql!("SELECT COUNT(*) FROM places WHERE owner = ?1", owner))
            .await
    }

    pub async fn member(&self, place: &PlaceId, player: PlayerId) -> StoreResult<Option<Member>> {
        let query = select_members!("WHERE p.id = ?2 AND p.deleted = 0");
        self.one(sql!(query, place, player), read_member).await
    }

    /// Those muted or banned, then those expelled, then the newest.
    pub async fn members(&self, place: &PlaceId) -> StoreResult<Vec<Member>> {
        let query = select_members!(
            "WHERE m.admitted + m.muted + m.banned + m.expelled > 0
             ORDER BY m.muted + m.banned DESC, m.expelled DESC, p.created_at DESC LIMIT ?2"
        );
        self.many(sql!(query, place, LOBBY_ROWS), read_member).await
    }

    /// None if it is used up.
    pub async fn grant_of_secret(&self, secret: &str) -> StoreResult<Option<Grant>> {
        let query = "SELECT id, place, opens_hall, makes_admin FROM invites WHERE digest = ?1 AND (uses IS NULL OR used < uses)";
        self.one(sql!(query, digest(secret)), read_grant).await
    }

    pub async fn grant(&self, id: &str) -> StoreResult<Option<Grant>> {
        let query = "SELECT id, place, opens_hall, makes_admin FROM invites WHERE id = ?1 AND makes_admin = 0";
        self.one(sql!(query, id), read_grant).await
    }

    /// Used-up ones too, since revoking one can still expel.
    pub async fn invites(&self, place: &PlaceId) -> StoreResult<Vec<Invite>> {
        let query = "SELECT id, label, used, uses, created_at, opens_hall FROM invites
                     WHERE place = ?1 AND makes_admin = 0 ORDER BY created_at DESC";
        let read = |row: &mut Row| {
            Ok(build!(Invite {
                id: row.take()?,
                label: row.take()?,
                used: row.take()?,
                uses: row.take()?,
                created_at: row.take()?,
                opens_hall: row.take()?,
            }))
        };
        self.many(sql!(query, place), read).await
    }

    /// Gives the secret of a link that makes one admin. Earlier such links stop working.
    pub async fn new_host_link(&self) -> StoreResult<String> {
        let secret = secrets::code::<26>();
        let grant = Grant {
            id: secrets::code::<12>(),
            place: PlaceId::Hall,
            opens_hall: true,
            makes_admin: true,
        };
        let earlier = sql!("DELETE FROM invites WHERE makes_admin = 1");
        self.write(vec![earlier, add_invite(&grant, &secret, "", Some(1))])
            .await?;
        Ok(secret)
    }
}
