//! Gathers what the access policy needs from the store. Sockets and HTTP both ask here.

use super::Caller;
use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, PlaceId, PlayerId};
use crate::domain::access::{Door, Onlooker};
use crate::domain::matches::Summary;
use crate::domain::people::Person;
use crate::domain::places::Password;
use crate::runtime::hall::Hall;

/// Also that of a deleted lobby, which its matches still have.
pub(super) async fn any_door(hall: &Hall, id: &PlaceId, visitor: Option<&Person>) -> Outcome<Door> {
    let found = hall.store.place(id, visitor).await?;
    let (mut place, membership) = found.ok_or_else(errors::unknown_lobby)?;
    if *id == PlaceId::Hall && hall.settings.fix_access() {
        place.private = true;
        place.password = hall
            .settings
            .password()
            .map(|plain| Password::Plain(plain.into()));
    }
    Ok(Door::new(place, visitor, membership))
}

pub async fn door(hall: &Hall, id: &PlaceId, visitor: Option<&Person>) -> Outcome<Door> {
    Some(any_door(hall, id, visitor).await?)
        .filter(|door| !door.place.deleted)
        .ok_or_else(errors::unknown_lobby)
}

pub async fn require_hall(hall: &Hall, visitor: Option<&Person>) -> Outcome {
    door(hall, &PlaceId::Hall, visitor).await?.require_open()
}

pub async fn require_lobby(hall: &Hall, id: &LobbyId, visitor: Option<&Person>) -> Outcome {
    door(hall, &id.into(), visitor).await?.require_open()
}

pub(super) async fn moderated(caller: &Caller, id: &PlaceId) -> Outcome<Door> {
    let door = door(&caller.hall, id, Some(&caller.person)).await?;
    door.require_moderator().map(|()| door)
}

async fn ask<T>(
    hall: &Hall,
    summary: &Summary,
    visitor: Option<&Person>,
    rule: impl FnOnce(Onlooker) -> Outcome<T>,
) -> Outcome<T> {
    let lobby = match &summary.header.options.lobby {
        Some(lobby) => Some(any_door(hall, &lobby.into(), visitor).await?),
        None => None,
    };
    rule(Onlooker {
        visitor,
        lobby: lobby.as_ref(),
    })
}

pub async fn require_reach(hall: &Hall, summary: &Summary, visitor: Option<&Person>) -> Outcome {
    ask(hall, summary, visitor, |onlooker| {
        onlooker.may_reach(summary)
    })
    .await
}

pub async fn require_sight(hall: &Hall, summary: &Summary, visitor: Option<&Person>) -> Outcome {
    ask(hall, summary, visitor, |onlooker| onlooker.may_see(summary)).await
}

pub async fn may_list(hall: &Hall, summary: &Summary, visitor: Option<&Person>) -> Outcome<bool> {
    ask(hall, summary, visitor, |onlooker| {
        Ok(onlooker.may_list(summary))
    })
    .await
}

/// Whether the creator may still come into the hall, and into the match's lobby.
pub(super) async fn creator_is_inside(hall: &Hall, summary: &Summary) -> Outcome<bool> {
    is_inside(
        hall,
        summary.header.creator,
        summary.header.options.lobby.as_ref(),
    )
    .await
}

pub(super) async fn is_inside(
    hall: &Hall,
    player: PlayerId,
    lobby: Option<&LobbyId>,
) -> Outcome<bool> {
    let Some(person) = hall.store.person(player).await? else {
        return Ok(false);
    };
    for place in [PlaceId::Hall].into_iter().chain(lobby.map(PlaceId::from)) {
        let door = any_door(hall, &place, Some(&person)).await?;
        if !door.is_open() || door.place.deleted {
            return Ok(false);
        }
    }
    Ok(true)
}
