//! What names a player, a match, a place and a room.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::errors::{self, Outcome};

macro_rules! uuid_ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub Uuid);

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

uuid_ids!(PlayerId, MatchId, TournamentId);

impl TournamentId {
    pub fn typed(text: &str) -> Outcome<Self> {
        text.trim()
            .parse()
            .map_err(|_| errors::unknown_tournament())
    }
}

impl MatchId {
    pub fn typed(text: &str) -> Outcome<Self> {
        text.trim().parse().map_err(|_| errors::unknown_match())
    }
}

/// Letters and digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LobbyId(CompactString);

impl LobbyId {
    /// The lobby that every hall has.
    pub const MAIN: Self = Self(CompactString::const_new("main"));

    pub fn typed(text: &str) -> Outcome<Self> {
        match !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            true => Ok(Self(text.into())),
            false => Err(errors::unknown_lobby()),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for LobbyId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Something with a door, members and moderators.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PlaceId {
    Hall,
    Lobby(LobbyId),
}

impl PlaceId {
    pub const MAIN: Self = Self::Lobby(LobbyId::MAIN);

    /// A request that names no lobby is about the hall.
    pub fn typed(lobby: Option<&str>) -> Outcome<Self> {
        Ok(Self::around(lobby.map(LobbyId::typed).transpose()?))
    }

    /// The place of something that may belong to a lobby.
    pub fn around(lobby: Option<LobbyId>) -> Self {
        lobby.map_or(Self::Hall, Self::Lobby)
    }

    /// Whether something of this lobby, or of none, is within the place.
    pub fn holds(&self, lobby: Option<&LobbyId>) -> bool {
        *self == Self::Hall || self.lobby() == lobby
    }

    pub fn lobby(&self) -> Option<&LobbyId> {
        match self {
            Self::Hall => None,
            Self::Lobby(id) => Some(id),
        }
    }
}

impl From<&LobbyId> for PlaceId {
    fn from(id: &LobbyId) -> Self {
        Self::Lobby(id.clone())
    }
}

/// Something that one actor on one node serves.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RoomId {
    Match(MatchId),
    Lobby(LobbyId),
    Tournament(TournamentId),
}

const TOURNAMENT_PREFIX: &str = "t:";

impl From<TournamentId> for RoomId {
    fn from(id: TournamentId) -> Self {
        Self::Tournament(id)
    }
}

impl From<MatchId> for RoomId {
    fn from(id: MatchId) -> Self {
        Self::Match(id)
    }
}

impl From<&LobbyId> for RoomId {
    fn from(id: &LobbyId) -> Self {
        Self::Lobby(id.clone())
    }
}

/// As the store has it. Format 1 wrote the bare id, so any further kind needs a prefix.
impl fmt::Display for RoomId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Match(id) => id.fmt(formatter),
            Self::Lobby(id) => id.fmt(formatter),
            Self::Tournament(id) => write!(formatter, "{TOURNAMENT_PREFIX}{id}"),
        }
    }
}

impl RoomId {
    pub fn from_stored(text: &str) -> Option<Self> {
        if let Some(id) = text.strip_prefix(TOURNAMENT_PREFIX) {
            return id.parse().ok().map(Self::Tournament);
        }
        let lobby = || LobbyId::typed(text).ok().map(Self::Lobby);
        text.parse().ok().map(Self::Match).or_else(lobby)
    }
}

/// Whom a request or a piece of work is charged to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Payer {
    Player(PlayerId),
    Address(IpAddr),
    /// What a player's matches cost. It is apart from their requests, so that those cannot hold
    /// up an opponent.
    MatchesOf(PlayerId),
    /// A stored review, which is everyone's. Its queue is where its asker takes turns.
    ReviewOf(MatchId),
}

impl From<IpAddr> for Payer {
    /// One IPv6 subscriber has a whole /64.
    fn from(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            v4 => v4,
        })
    }
}

impl From<PlayerId> for Payer {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}
