//! Making, finding, entering and ending lobbies.

use boardhall_protocol::request::{CreateLobby, RenameLobby};
use boardhall_protocol::{LobbiesChanged, Lobby, LobbyInfo, Message, build};

use super::{Caller, access, consequences, moderation, passwords};
use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, PlaceId, PlayerId};
use crate::base::limits::LOBBIES_PER_PLAYER;
use crate::base::time::unix_ms;
use crate::base::{secrets, text};
use crate::domain::access::Door;
use crate::domain::notices::Notice;
use crate::domain::seeks::{SeekKind, Seeker};
use crate::domain::wire;
use crate::runtime::hall::Hall;
use crate::runtime::orders::LobbyOrder;
use crate::runtime::socket::Signal;
use crate::store::places;

/// Tells all a player's sockets that their list of lobbies has changed.
pub(super) fn tell_of_change(hall: &Hall, player: PlayerId) {
    hall.presence
        .tell(player, &Message::LobbiesChanged(LobbiesChanged::default()));
}

pub async fn list(Caller { hall, person, .. }: &Caller) -> Outcome<Vec<LobbyInfo>> {
    let near = hall.store.lobbies_near(person).await?.into_iter();
    let doors = near.map(|(place, membership)| Door::new(place, Some(person), membership));
    let info = |Door { place, .. }: Door| {
        Some(build!(LobbyInfo {
            lobby: place.id.lobby()?.to_string(),
            name: place.name,
            owner: place.owner,
            locked: place.private
        }))
    };
    Ok(doors.filter(Door::is_open).filter_map(info).collect())
}

/// Makes the caller a member, and gives all of the lobby's snapshot that the store knows.
pub async fn admit(caller: &Caller, id: &LobbyId, password: Option<&str>) -> Outcome<Lobby> {
    let Caller { hall, person, .. } = caller;
    let door = access::door(hall, &id.into(), Some(person)).await?;
    door.require_welcome()?;
    if !door.is_open() {
        let expected = door.place.password.as_ref();
        let typed = password.filter(|typed| !typed.is_empty());
        let typed = typed.ok_or_else(|| errors::lobby_locked(expected.is_some()))?;
        passwords::require(hall, caller.address, typed, expected).await?;
    }
    if !door.membership.admitted && *id != LobbyId::MAIN {
        caller
            .write([places::admit(&door.place.id, person.id, None)])
            .await?;
        if !door.is_open() {
            tell_of_change(hall, person.id);
        }
    }
    Ok(build!(Lobby {
        lobby: id.to_string(),
        name: door.place.name,
        owner: door.place.owner,
        locked: door.place.private,
        chat: hall.store.recent_chat(&id.into(), person.id).await?
    }))
}

pub async fn create(caller: &Caller, request: CreateLobby) -> Outcome<LobbyId> {
    let (hall, owner, name) = (
        &caller.hall,
        caller.person.id,
        text::own_name(&request.name)?,
    );
    hall.throttle.account_changes.take(owner)?;
    if !hall.settings.limits.no_rate_limits
        && hall.store.lobbies_owned(owner).await? >= LOBBIES_PER_PLAYER
    {
        return Err(errors::too_many("lobbies_per_player", LOBBIES_PER_PLAYER));
    }
    let hash = match request.password.filter(|password| !password.is_empty()) {
        Some(password) => Some(passwords::hash(hall, owner, &password).await?),
        None => None,
    };
    let id = LobbyId::typed(&secrets::code::<10>())?;
    let create = places::create_lobby(&id, &name, owner, hash);
    caller
        .write([create, places::admit(&PlaceId::from(&id), owner, None)])
        .await?;
    tell_of_change(hall, owner);
    Ok(id)
}

async fn begin_change(caller: &Caller, typed: &str) -> Outcome<LobbyId> {
    let id = LobbyId::typed(typed)?;
    access::moderated(caller, &PlaceId::from(&id)).await?;
    if id == LobbyId::MAIN {
        return Err(errors::main_stays());
    }
    caller
        .hall
        .throttle
        .account_changes
        .take(caller.person.id)?;
    Ok(id)
}

pub async fn rename(caller: &Caller, request: RenameLobby) -> Outcome {
    let id = begin_change(caller, &request.lobby).await?;
    let name = text::own_name(&request.name)?;
    caller.write([places::rename_lobby(&id, &name)]).await?;
    tell_of_change(&caller.hall, caller.person.id);
    caller
        .hall
        .ask(&id, None, LobbyOrder::RenameLobby(name))
        .await
        .map(drop)
}

pub async fn delete(caller: &Caller, typed: &str) -> Outcome {
    let id = begin_change(caller, typed).await?;
    moderation::shut_out(caller, PlaceId::from(&id), places::delete_lobby(&id).into()).await?;
    tell_of_change(&caller.hall, caller.person.id);
    Ok(())
}

pub async fn quit(caller: &Caller, typed: &str) -> Outcome {
    let (hall, player, place) = (&caller.hall, caller.person.id, PlaceId::typed(Some(typed))?);
    let door = access::door(hall, &place, Some(&caller.person)).await?;
    match door.place.owner {
        _ if place == PlaceId::MAIN => return Err(errors::main_stays()),
        Some(owner) if owner.id == player.to_string() => return Err(errors::owner_stays()),
        _ => hall.throttle.account_changes.take(player)?,
    }
    let notice = Notice::PlayerPutOut {
        player,
        place: place.clone(),
        at: unix_ms(),
    };
    let tell = || {
        hall.signal(player, &Signal::Kick(place.clone()));
        tell_of_change(hall, player);
    };
    consequences::commit(caller, vec![places::quit(&place, player)], &[notice], tell).await
}

/// The caller as a lobby needs them for a seek.
pub async fn seeker(
    Caller { hall, person, .. }: &Caller,
    kind: &SeekKind,
    ticket: u64,
) -> Outcome<Seeker> {
    let variant = wire::variant(&kind.game, Some(&kind.variant))?;
    let (rating, mut card) = (hall.store.rating(person.id, variant).await?, person.card());
    card.rating = kind.rated.then_some(rating.shown());
    Ok(Seeker {
        ticket,
        card,
        rating: rating.glicko.rating,
        blocked_either_way: hall.store.blocked_either_way(person.id).await?,
    })
}
