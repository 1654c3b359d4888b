//! What an admin does in the hall, and a lobby's owner in that lobby.

use boardhall_protocol::request::{Moderate, Sanction, SetAccess};
use boardhall_protocol::{Member, Overview, build};

use super::{Caller, access, consequences, household, lobbies, passwords, person_named, summary};
use crate::base::errors::{self, Outcome};
use crate::base::ids::{MatchId, PlaceId};
use crate::base::limits::LOBBY_ROWS;
use crate::base::secrets;
use crate::base::time::unix_ms;
use crate::domain::access::{may_call_off, may_sanction};
use crate::domain::house;
use crate::domain::matches::{Command, Stage};
use crate::domain::notices::Notice;
use crate::domain::places::Password;
use crate::runtime::hall::Hall;
use crate::runtime::orders::MatchOrder;
use crate::runtime::presence::Addressee;
use crate::runtime::socket::Signal;
use crate::store::{Statement, places, players, pushes};

pub async fn overview(caller: &Caller, id: &PlaceId) -> Outcome<Overview> {
    let (hall, place) = (&caller.hall, access::moderated(caller, id).await?.place);
    let mut tables = Vec::new();
    for stage in [Stage::Running, Stage::Waiting] {
        let summaries = hall.store.unfinished_in(id, stage, LOBBY_ROWS).await?;
        let found = hall.store.tables_in(id, &summaries).await?;
        tables.extend(found.into_iter().map(|(_, table)| table));
    }
    Ok(build!(Overview {
        private: place.private,
        has_password: place.password.is_some(),
        fixed: *id == PlaceId::Hall && hall.settings.fix_access(),
        hall_closed: access::door(hall, &PlaceId::Hall, None)
            .await?
            .place
            .private,
        members: members(hall, id).await?,
        tables,
        invites: hall.store.invites(id).await?,
    }))
}

async fn members(hall: &Hall, place: &PlaceId) -> Outcome<Vec<Member>> {
    let mut found = Vec::new();
    if *place == PlaceId::Hall || *place == PlaceId::MAIN {
        for player in hall.presence.present(LOBBY_ROWS) {
            found.extend(hall.store.member(place, player).await?);
        }
    }
    let mut others = hall.store.members(place).await?;
    others.retain(|other| {
        found
            .iter()
            .all(|member| member.person.id != other.person.id)
    });
    let shown = |places::Member {
                     person,
                     membership,
                     invite,
                 }| {
        let mut player = person.card();
        player.online = Some(hall.presence.is_present(person.id));
        build!(Member {
            player,
            registered: person.is_registered(),
            admin: person.admin,
            muted: membership.muted,
            banned: membership.banned,
            expelled: membership.expelled,
            invite,
        })
    };
    let mut members = Vec::from_iter(found.into_iter().chain(others).map(shown));
    members.sort_by_key(|member| member.player.online != Some(true));
    Ok(members)
}

pub async fn set_access(caller: &Caller, request: SetAccess) -> Outcome {
    let (hall, id) = (&caller.hall, PlaceId::typed(request.lobby.as_deref())?);
    let place = access::moderated(caller, &id).await?.place;
    hall.throttle.account_changes.take(caller.person.id)?;
    let (mut statements, mut closes) = (Vec::new(), false);
    if request.private.is_some() || request.password.is_some() {
        match id {
            _ if id == PlaceId::MAIN => return Err(errors::main_stays_open()),
            PlaceId::Hall if hall.settings.fix_access() => return Err(errors::fixed_access()),
            _ => {}
        }
        let (private, hash) = match (request.password.as_deref(), request.private, place.password) {
            (Some(""), private, _) | (None, private @ Some(false), _) => {
                (private.unwrap_or(place.private), None)
            }
            (Some(_), Some(false), _) => {
                return Err(errors::bad_field("password", "needs `private`"));
            }
            (Some(password), ..) => (
                true,
                Some(passwords::hash(hall, caller.person.id, password).await?),
            ),
            (None, _, Some(Password::Hashed(hash))) => (true, Some(hash)),
            (None, ..) => (true, None),
        };
        statements.push(places::set_access(&id, private, hash));
        closes = private && !place.private;
    }
    if request.expel == Some(true) {
        statements.push(places::expel_all(&id));
        return shut_out(caller, id, statements).await;
    }
    // Only a door that closes can cost anyone a right.
    let signal = || {
        if closes {
            hall.signal(&id, &Signal::Recheck);
        }
    };
    consequences::commit(caller, statements, &[], signal).await
}

async fn pace_sanction(Caller { hall, person, .. }: &Caller) {
    if !person.admin {
        hall.throttle.sanctions.pace(person.id, 1).await;
    }
}

/// Commits a change that may shut people out of a place, and clears their tables there.
pub(super) async fn shut_out(
    caller: &Caller,
    place: PlaceId,
    statements: Vec<Statement>,
) -> Outcome {
    pace_sanction(caller).await;
    let notice = Notice::DoorClosed {
        place: place.clone(),
    };
    let signal = || caller.hall.signal(&place, &Signal::Recheck);
    consequences::commit(caller, statements, &[notice], signal).await
}

pub async fn moderate(caller: &Caller, request: Moderate) -> Outcome {
    let (hall, place) = (&caller.hall, PlaceId::typed(request.lobby.as_deref())?);
    let door = access::moderated(caller, &place).await?;
    let target = person_named(hall, &request.player).await?;
    may_sanction(&target, &door.place)?;
    pace_sanction(caller).await;
    let (id, action) = (target.id, request.action);
    // An owner may name anyone in the hall, but reaches only those who have joined the lobby.
    let membership = access::door(hall, &place, Some(&target)).await?.membership;
    let is_within_reach = caller.person.admin || membership.admitted || membership.expelled;
    let household = household(hall, target).await?;
    let players = || household.iter().map(|person| person.id);
    let mut statements = match action {
        Sanction::Mute | Sanction::Unmute => {
            vec![places::set_muted(&place, id, action == Sanction::Mute)]
        }
        Sanction::Ban | Sanction::Unban => {
            vec![places::set_banned(&place, id, action == Sanction::Ban)]
        }
        Sanction::Admit if is_within_reach => vec![places::admit(&place, id, None)],
        Sanction::Admit => Vec::new(),
        Sanction::Kick => players()
            .map(|player| places::expel(&place, player))
            .collect(),
        _ => return Err(errors::bad_field("action", "is unknown to this server")),
    };
    if action == Sanction::Ban && place == PlaceId::Hall {
        statements.extend(players().map(pushes::end_all));
    }
    let is_put_out = matches!(action, Sanction::Ban | Sanction::Kick);
    let notices =
        Vec::from_iter(
            players()
                .filter(|_| is_put_out)
                .map(|player| Notice::PlayerPutOut {
                    player,
                    place: place.clone(),
                    at: unix_ms(),
                }),
        );
    let signal = match action {
        Sanction::Kick => Signal::Kick(place.clone()),
        _ => Signal::Recheck,
    };
    let tell = || {
        if matches!(action, Sanction::Mute | Sanction::Unmute) {
            return;
        }
        for player in players().filter(|_| is_put_out) {
            hall.signal(Addressee::PlayerIn(player, place.clone()), &signal);
        }
        if place != PlaceId::Hall && is_within_reach {
            lobbies::tell_of_change(hall, id);
        }
    };
    let lobby = place.lobby().map_or("", |lobby| lobby.as_str());
    tracing::info!(moderator = %caller.person.id, player = %id, ?action, place = lobby, "moderated");
    consequences::commit(caller, statements, &notices, tell).await
}

pub async fn abort_match(caller: &Caller, id: MatchId) -> Outcome {
    let Caller { hall, person, .. } = caller;
    let summary = summary(hall, id).await?;
    let place = PlaceId::around(summary.header.options.lobby);
    access::any_door(hall, &place, Some(person))
        .await?
        .require_moderator()?;
    let mut players = Vec::new();
    for player in summary.seats.into_iter().flatten() {
        players.extend(hall.store.person(player).await?);
    }
    may_call_off(person, &players)?;
    hall.ask(id, None, MatchOrder::Act(person.id, Command::CallOff))
        .await
        .map(drop)
}

/// Gives the new password.
pub async fn reset_password(caller: &Caller, name: &str) -> Outcome<String> {
    let Caller {
        hall,
        person: admin,
        ..
    } = caller;
    access::moderated(caller, &PlaceId::Hall).await?;
    let target = person_named(hall, name).await?;
    if target.id == admin.id || target.owner.is_some() || house::is_bot(target.id) {
        return Err(errors::protected_player());
    }
    let (id, password) = (target.id, secrets::code::<16>());
    let hash = passwords::hash(hall, admin.id, &password).await?;
    let household = household(hall, target).await?;
    let mut statements = Vec::from_iter(household.iter().flat_map(|person| {
        [
            players::revoke_tokens(person.id, None),
            pushes::end_all(person.id),
        ]
    }));
    statements.push(players::set_password(id, &hash));
    let signal = || {
        household
            .iter()
            .for_each(|person| hall.signal(person.id, &Signal::Recheck))
    };
    consequences::commit(caller, statements, &[], signal).await?;
    // The admin learns the password only once it opens no hidden piece of a running match.
    for person in &household {
        for summary in hall.store.unfinished_of(person.id).await? {
            if summary.header.options.variant.game().hidden_pieces {
                consequences::act(hall, summary.header.id, admin.id, Command::CallOff).await?;
            }
        }
    }
    tracing::info!(moderator = %admin.id, player = %id, "password reset");
    Ok(password)
}
