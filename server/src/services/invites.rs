//! Making, using and revoking invites.

use boardhall_protocol::request::{CreateInvite, RevokeInvite};
use boardhall_protocol::{Invite, build};

use super::{Caller, access, lobbies, moderation};
use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, PlaceId};
use crate::base::limits::INVITES_PER_PLACE;
use crate::base::time::unix_ms;
use crate::base::{secrets, text};
use crate::domain::matches::Summary;
use crate::domain::people::Person;
use crate::domain::places::Grant;
use crate::runtime::hall::Hall;
use crate::runtime::socket::Signal;
use crate::store::{Statement, matches, places, players};

/// What using an invite writes.
#[derive(Default)]
pub(super) struct Admission {
    pub statements: Vec<Statement>,
    pub opens_hall: bool,
    pub lobby: Option<LobbyId>,
}

/// An invite or a match's code is spent only on someone who needs it.
pub(super) async fn admission(
    hall: &Hall,
    person: &Person,
    typed: &str,
    is_inside: bool,
) -> Outcome<Admission> {
    let secret = secrets::typed_code(typed);
    let Some(grant) = hall.store.grant_of_secret(&secret).await? else {
        return by_match_code(hall, person, &secret, is_inside).await;
    };
    let mut statements = Vec::new();
    if grant.opens_hall && !is_inside {
        statements.push(places::admit(&PlaceId::Hall, person.id, Some(&grant.id)));
    }
    if grant.place != PlaceId::Hall {
        let door = access::door(hall, &grant.place, Some(person)).await?;
        door.require_welcome()?;
        if !door.is_open() {
            statements.push(places::admit(&grant.place, person.id, Some(&grant.id)));
        }
    }
    if grant.makes_admin && !person.admin {
        statements.push(players::make_admin(person.id));
    }
    if !statements.is_empty() {
        statements.push(places::spend_invite(&grant.id));
    }
    Ok(Admission {
        statements,
        opens_hall: grant.opens_hall,
        lobby: grant.place.lobby().cloned(),
    })
}

async fn by_match_code(
    hall: &Hall,
    person: &Person,
    code: &str,
    is_inside: bool,
) -> Outcome<Admission> {
    let is_free = |summary: &Summary| {
        let invited = summary.header.options.opponent;
        summary.is_waiting()
            && summary.code_taker.is_none()
            && invited.is_none_or(|invited| invited == person.id)
    };
    let summary = hall.store.summary_by_code(code).await?;
    let summary = summary.filter(is_free).ok_or_else(errors::bad_invite)?;
    // Otherwise someone who was put out could come back by a code that they made earlier.
    if !access::creator_is_inside(hall, &summary).await? {
        return Err(errors::bad_invite());
    }
    let refusal = errors::refusal_in(access::require_reach(hall, &summary, Some(person)).await)?;
    let mut admission = Admission {
        opens_hall: true,
        ..Admission::default()
    };
    if !is_inside || refusal == Some(errors::members_only()) {
        admission.statements = vec![
            matches::take_code(summary.header.key, person.id),
            places::admit(&PlaceId::Hall, person.id, None),
        ];
    }
    Ok(admission)
}

/// For someone who is in the hall. Gives the lobby that the invite leads into.
pub async fn redeem(caller: &Caller, invite: &str) -> Outcome<Option<LobbyId>> {
    let Caller { hall, person, .. } = caller;
    let redeem = async {
        let admission = admission(hall, person, invite, true).await?;
        if admission.statements.is_empty() {
            return Ok(admission.lobby);
        }
        if !caller.commit(admission.statements).await? {
            return Err(errors::bad_invite());
        }
        hall.signal(person.id, &Signal::Recheck);
        if admission.lobby.is_some() {
            lobbies::tell_of_change(hall, person.id);
        }
        Ok(admission.lobby)
    };
    hall.throttle.guess(caller.address, redeem).await
}

pub async fn create(caller: &Caller, request: CreateInvite) -> Outcome<Invite> {
    let (hall, place) = (&caller.hall, PlaceId::typed(request.lobby.as_deref())?);
    access::moderated(caller, &place).await?;
    let label = request.label.filter(|label| !label.trim().is_empty());
    let label = label
        .map(|label| text::chat(&label))
        .transpose()?
        .unwrap_or_default();
    if request.uses == Some(0) {
        return Err(errors::bad_field("uses", "must be at least 1"));
    }
    if hall.store.invites(&place).await?.len() >= INVITES_PER_PLACE {
        return Err(errors::too_many(
            "invites_per_place",
            INVITES_PER_PLACE as u64,
        ));
    }
    let (secret, uses) = (secrets::code::<26>(), request.uses.map(u64::from));
    let grant = Grant {
        id: secrets::code::<12>(),
        place,
        opens_hall: caller.person.admin,
        makes_admin: false,
    };
    caller
        .write([places::add_invite(&grant, &secret, &label, uses)])
        .await?;
    Ok(build!(Invite {
        id: grant.id,
        label,
        uses,
        created_at: unix_ms(),
        url: hall
            .settings
            .public_url()
            .map(|root| format!("{root}/invite#{secret}")),
        secret: Some(secret),
        opens_hall: grant.opens_hall,
    }))
}

pub async fn revoke(caller: &Caller, request: RevokeInvite) -> Outcome {
    let grant = caller
        .hall
        .store
        .grant(&secrets::typed_code(&request.invite))
        .await?;
    let grant = grant.ok_or_else(errors::unknown_invite)?;
    access::moderated(caller, &grant.place).await?;
    let expel = request.expel == Some(true);
    let statements = places::revoke_invite(&grant.id, expel);
    match (expel, grant.opens_hall) {
        (false, _) => caller.write(statements).await,
        (true, false) => moderation::shut_out(caller, grant.place, statements).await,
        (true, true) => moderation::shut_out(caller, PlaceId::Hall, statements).await,
    }
}
