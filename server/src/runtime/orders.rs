//! What can be asked of a room. Orders are apart from the rooms that follow them, so that any
//! layer above can send one, and so that they can cross to another node.

use boardhall_protocol::{Lobby, Message, Player, State, Table};
use serde::{Deserialize, Serialize};

use crate::base::ids::{PlayerId, RoomId};
use crate::domain::matches::Command;
use crate::domain::seeks::{SeekKind, Seeker};
use crate::domain::tournaments;

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Loads the room, or has it look for news that it may have missed.
    Wake,
    /// The socket has closed or was put out.
    Detach,
    /// A message, such as chat, for all in the room but the players listed.
    Tell(Box<Message>, Vec<PlayerId>),
    /// Answers `ShowBoard`.
    Board(Box<State>),
    Match(MatchOrder),
    Lobby(LobbyOrder),
    Tournament(TournamentOrder),
}

#[derive(Serialize, Deserialize)]
pub enum MatchOrder {
    /// Gives a player's socket the full state, unless it has had it.
    Attach,
    /// From a socket that is allowed to.
    Watch,
    Sync,
    /// Like `Watch` or `Attach`, for a socket that may have missed what came after this `rev`.
    CatchUp {
        rev: u64,
        is_watching: bool,
    },
    Unwatch,
    Act(PlayerId, Command),
    /// A player's name has changed.
    Refresh,
    /// Posts the match as spectators see it to that room, which is allowed to show it.
    ShowBoard(RoomId),
}

#[derive(Serialize, Deserialize)]
pub enum LobbyOrder {
    /// From a socket that is allowed to. The lobby fills the lists of the snapshot.
    Enter(Box<Player>, Box<Lobby>),
    /// Whether a socket that has entered wants `lobby_boards`.
    WantBoards(bool),
    /// Unlike `Detach`, it leaves the socket's seeks standing.
    Leave,
    RenamePlayer(Box<Player>),
    RenameLobby(String),
    Seek(Box<(SeekKind, Seeker)>),
    Unseek(Box<SeekKind>),
    /// How to list the match with this key, if at all.
    Table(i64, Option<Box<Table>>),
}

#[derive(Serialize, Deserialize)]
pub enum TournamentOrder {
    /// From a socket that is allowed to.
    Watch {
        own_only: bool,
    },
    Act(tournaments::Command),
    /// This player's name has changed.
    Refresh(PlayerId),
}

impl Order {
    /// Whether following it twice does no more than following it once.
    pub fn is_repeatable(&self) -> bool {
        use Command::{Accept, Decline, GiveTime, Move, Offer};
        match self {
            Self::Tell(..) => false,
            Self::Match(MatchOrder::Act(_, command)) => !matches!(
                command,
                Move { step: None, .. }
                    | Offer(_, None)
                    | Accept(_, None)
                    | Decline(_, None)
                    | GiveTime { .. }
            ),
            _ => true,
        }
    }
}

impl From<MatchOrder> for Order {
    fn from(order: MatchOrder) -> Self {
        Self::Match(order)
    }
}

impl From<LobbyOrder> for Order {
    fn from(order: LobbyOrder) -> Self {
        Self::Lobby(order)
    }
}

impl From<TournamentOrder> for Order {
    fn from(order: TournamentOrder) -> Self {
        Self::Tournament(order)
    }
}
