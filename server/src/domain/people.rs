//! A player as the hall knows them.

use boardhall_protocol::{Player, build};

use crate::base::ids::PlayerId;

#[derive(Clone, PartialEq)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
    pub bot: bool,
    /// The account that made this bot.
    pub owner: Option<PlayerId>,
    pub password_hash: Option<String>,
    pub admin: bool,
    pub created_at: u64,
    /// Roughly when they last said `hello`.
    pub seen_at: u64,
}

impl Person {
    pub fn guest(id: PlayerId, name: String, created_at: u64) -> Self {
        Self {
            id,
            name,
            bot: false,
            owner: None,
            password_hash: None,
            admin: false,
            created_at,
            seen_at: created_at,
        }
    }

    pub fn is_registered(&self) -> bool {
        self.password_hash.is_some()
    }

    /// An account and its bots are one household, named by the account.
    pub fn household(&self) -> PlayerId {
        self.owner.unwrap_or(self.id)
    }

    /// As others see them.
    pub fn card(&self) -> Player {
        build!(Player {
            id: self.id.to_string(),
            name: self.name.clone(),
            bot: self.bot
        })
    }
}
