//! The hall and its lobbies, and how a player belongs to one.

use boardhall_protocol::Player;

use crate::base::ids::PlaceId;

pub struct Place {
    pub id: PlaceId,
    pub name: String,
    pub private: bool,
    pub password: Option<Password>,
    pub owner: Option<Player>,
    /// A deleted lobby lasts only to keep its matches out of sight.
    pub deleted: bool,
}

pub enum Password {
    Hashed(String),
    /// As `--password` gives it.
    Plain(String),
}

/// A player in one place. A bot shares its owner's.
#[derive(Clone, Copy, Default)]
pub struct Membership {
    pub admitted: bool,
    pub muted: bool,
    pub banned: bool,
    /// Whether a moderator took the admission away.
    pub expelled: bool,
}

/// What an invite gives.
pub struct Grant {
    pub id: String,
    pub place: PlaceId,
    pub opens_hall: bool,
    pub makes_admin: bool,
}
