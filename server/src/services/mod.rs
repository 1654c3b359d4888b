//! What the hall does for people. A service gathers facts from the store, asks the pure rules,
//! commits, and tells the rooms and sessions that are concerned.

pub mod access;
pub mod accounts;
pub mod armies;
pub mod chat;
pub mod consequences;
pub mod engine;
pub mod entry;
pub mod invites;
pub mod lobbies;
pub mod moderation;
mod passwords;
pub mod pushes;
pub mod puzzles;
pub mod records;
pub mod reviews;
pub mod starting;
pub mod studies;
pub mod tables;
pub mod tournaments;

use std::net::IpAddr;
use std::sync::Arc;

use crate::base::digest::digest;
use crate::base::errors::{self, Outcome};
use crate::base::ids::MatchId;
use crate::base::limits::KEY_CHARS;
use crate::domain::matches::Summary;
use crate::domain::people::Person;
use crate::runtime::hall::Hall;
use crate::store::{Statement, StoreError, players};

/// A player who asks for something.
pub struct Caller {
    pub hall: Arc<Hall>,
    pub person: Person,
    pub address: IpAddr,
    pub token_digest: String,
}

impl Caller {
    /// Commits only while the caller's token holds, so that nothing in flight outlives a sign-out,
    /// a reset password or a deletion. Gives false after any other conflict.
    async fn commit(&self, statements: impl IntoIterator<Item = Statement>) -> Outcome<bool> {
        let guard = players::require_token(&self.token_digest);
        match self
            .hall
            .store
            .write([guard].into_iter().chain(statements).collect())
            .await
        {
            Err(StoreError::Conflict) => self.reload().await.map(|_| false),
            written => Ok(written.map(|_| true)?),
        }
    }

    /// The same where no conflict is expected.
    async fn write(&self, statements: impl IntoIterator<Item = Statement>) -> Outcome {
        self.commit(statements)
            .await?
            .then_some(())
            .ok_or_else(errors::unavailable)
    }

    /// The player as the store has them now.
    pub async fn reload(&self) -> Outcome<Person> {
        let holder = self.hall.store.token_holder(&self.token_digest).await?;
        holder.ok_or_else(errors::signed_out)
    }
}

/// The digest of a request's `key`, since a key may hold what a database cannot.
fn stored_key(key: Option<&str>) -> Outcome<Option<String>> {
    match key {
        Some(key) if key.chars().count() > KEY_CHARS => {
            Err(errors::too_long("key", KEY_CHARS, "characters"))
        }
        key => Ok(key.map(digest)),
    }
}

pub async fn person_named(hall: &Hall, name_or_id: &str) -> Outcome<Person> {
    let person = hall.store.person_named(name_or_id).await?;
    person.ok_or_else(errors::unknown_player)
}

pub async fn summary(hall: &Hall, id: MatchId) -> Outcome<Summary> {
    hall.store
        .summary(id)
        .await?
        .ok_or_else(errors::unknown_match)
}

/// The player, and then their bots.
async fn household(hall: &Hall, person: Person) -> Outcome<Vec<Person>> {
    let bots = hall.store.bots_of(person.id).await?;
    Ok([person].into_iter().chain(bots).collect())
}
