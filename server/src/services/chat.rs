//! Chat in a room. A line is stored before anyone reads it.

use boardhall_protocol::request::{Chat, RemoveChat};
use boardhall_protocol::{ChatHistory, ChatRemoved, Message, build};
use std::sync::Arc;

use super::{Caller, access, summary, tournaments};
use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, MatchId, PlaceId, RoomId};
use crate::base::text;
use crate::runtime::orders::Order;
use crate::runtime::socket::Socket;

/// A room as one caller can talk in it.
struct Venue {
    room: RoomId,
    /// Whose moderators and mutes apply, beside the hall's.
    place: PlaceId,
    is_seated: bool,
    is_organiser: bool,
}

async fn venue(
    Caller { hall, person, .. }: &Caller,
    in_match: Option<&str>,
    lobby: Option<&str>,
    tournament: Option<&str>,
) -> Outcome<Venue> {
    match (in_match, lobby, tournament) {
        (Some(id), None, None) => {
            let summary = summary(hall, MatchId::typed(id)?).await?;
            Ok(Venue {
                room: summary.header.id.into(),
                is_seated: summary.seats(person.id),
                is_organiser: false,
                place: PlaceId::around(summary.header.options.lobby),
            })
        }
        (None, Some(id), None) => {
            let id = &LobbyId::typed(id)?;
            access::require_lobby(hall, id, Some(person)).await?;
            Ok(Venue {
                room: id.into(),
                place: id.into(),
                is_seated: false,
                is_organiser: false,
            })
        }
        (None, None, Some(id)) => {
            let header = tournaments::named(hall, id).await?;
            tournaments::require_sight(hall, &header, Some(person)).await?;
            Ok(Venue {
                room: header.id.into(),
                place: PlaceId::Lobby(header.plan.lobby),
                is_seated: false,
                is_organiser: header.organiser == person.id,
            })
        }
        _ => Err(errors::one_of("match", "lobby")),
    }
}

/// `is_in` says whether the caller's socket watches the room or has entered it.
pub async fn say(
    caller: &Caller,
    socket: &Arc<Socket>,
    request: Chat,
    is_in: impl Fn(&RoomId) -> bool,
) -> Outcome {
    let (Caller { hall, person, .. }, text) = (caller, text::chat(&request.text)?);
    let Venue {
        room,
        place,
        is_seated,
        ..
    } = venue(
        caller,
        request.match_id.as_deref(),
        request.lobby.as_deref(),
        request.tournament.as_deref(),
    )
    .await?;
    let is_match = matches!(room, RoomId::Match(_));
    if !is_seated && !is_in(&room) {
        return Err(match room {
            RoomId::Match(_) => errors::not_following(),
            RoomId::Lobby(_) => errors::not_entered(),
            RoomId::Tournament(_) => errors::not_watching(),
        });
    }
    for place in [PlaceId::Hall, place] {
        let membership = access::any_door(hall, &place, Some(person))
            .await?
            .membership;
        if membership.muted || membership.banned {
            return Err(errors::muted());
        }
    }
    hall.throttle.chat.take(person.id)?;
    let skip = hall.store.blockers_of(person.id).await?;
    let line = hall
        .store
        .add_chat(&room, person, is_match && !is_seated, text)
        .await?;
    let tell = Order::Tell(Box::new(Message::Chat(line)), skip);
    hall.ask(room, Some(socket), tell).await.map(drop)
}

pub async fn remove(caller: &Caller, socket: &Arc<Socket>, request: RemoveChat) -> Outcome {
    let Caller { hall, person, .. } = caller;
    let Venue {
        room,
        place,
        is_organiser,
        ..
    } = venue(
        caller,
        request.match_id.as_deref(),
        request.lobby.as_deref(),
        request.tournament.as_deref(),
    )
    .await?;
    if !is_organiser {
        access::any_door(hall, &place, Some(person))
            .await?
            .require_moderator()?;
    }
    if !hall.store.remove_chat(&room, request.line).await? {
        return Err(errors::unknown_line());
    }
    let removed = Message::ChatRemoved(build!(ChatRemoved {
        match_id: request.match_id.map(|_| room.to_string()),
        lobby: request.lobby,
        tournament: match room {
            RoomId::Tournament(id) => Some(id.to_string()),
            _ => None,
        },
        line: request.line
    }));
    let tell = Order::Tell(Box::new(removed), Vec::new());
    hall.ask(room, Some(socket), tell).await.map(drop)
}

/// None if nothing was said at the match.
pub async fn history(caller: &Caller, id: MatchId) -> Outcome<Option<Message>> {
    let lines = caller
        .hall
        .store
        .recent_chat(&id.into(), caller.person.id)
        .await?;
    Ok((!lines.is_empty()).then(|| {
        Message::ChatHistory(build!(ChatHistory {
            match_id: id.to_string(),
            lines
        }))
    }))
}
