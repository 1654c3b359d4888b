//! The kinds of room. Each is one actor, on whichever node has claimed it.

mod lobby;
mod matches;
mod tournament;

use crate::base::ids::RoomId;
use crate::runtime::rooms::Room;

pub fn make(id: &RoomId) -> Box<dyn Room> {
    match id {
        RoomId::Match(id) => Box::new(matches::MatchRoom::new(*id)),
        RoomId::Lobby(id) => Box::new(lobby::LobbyRoom::new(id.clone())),
        RoomId::Tournament(id) => Box::new(tournament::TournamentRoom::new(*id)),
    }
}
