//! Who is behind a `hello`, and whether they may come in.

use std::net::IpAddr;
use std::sync::Arc;

use boardhall_protocol::ErrorCode;
use boardhall_protocol::request::{Hello, Login};

use super::{Caller, access, invites, passwords};
use crate::base::digest::digest;
use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, PlaceId, PlayerId};
use crate::base::time::unix_ms;
use crate::base::{secrets, text};
use crate::domain::people::Person;
use crate::runtime::hall::Hall;
use crate::store::{Statement, StoreError, places, players};

/// Each further attempt at a free name has one more digit.
const NAME_ATTEMPTS: u32 = 8;
const DAY_MS: u64 = 86_400_000;

pub struct Entered {
    pub caller: Caller,
    pub token: String,
    /// The lobby that their invite leads into.
    pub lobby: Option<LobbyId>,
}

/// Returns once all that lets them in is stored.
pub async fn let_in(hall: &Arc<Hall>, address: IpAddr, hello: &Hello) -> Outcome<Entered> {
    let known = recognise(hall, address, hello).await?;
    let wanted_name = hello
        .name
        .as_deref()
        .filter(|name| known.is_none() && !name.trim().is_empty());
    let wanted_name = wanted_name.map(text::name).transpose()?;
    let is_exact = hello.exact_name == Some(true);
    let first_attempt = match wanted_name.as_deref().is_some_and(text::is_reserved) {
        true if is_exact => return Err(errors::name_reserved()),
        is_reserved => u32::from(is_reserved),
    };
    let token = hello
        .token
        .as_ref()
        .map_or_else(secrets::token, |token| token.trim().to_owned());
    for attempt in first_attempt..NAME_ATTEMPTS {
        let mut person = known.clone().unwrap_or_else(|| {
            let name = guest_name(wanted_name.as_deref(), if is_exact { 0 } else { attempt });
            Person::guest(PlayerId(secrets::uuid()), name, unix_ms())
        });
        let (passage, lobby) = pass_door(hall, address, hello, &person).await?;
        if is_exact
            && wanted_name.is_some()
            && hall.store.person_named(&person.name).await?.is_some()
        {
            return Err(errors::name_taken());
        }
        if known.is_none() && attempt == first_attempt {
            hall.throttle.guests.take(address)?;
        }
        let mut statements = match (&known, &hello.login, &person.password_hash) {
            (None, ..) => vec![
                players::insert(&person),
                players::add_token(person.id, &token),
            ],
            (_, Some(_), Some(hash)) => vec![
                players::require_password(person.id, hash),
                players::add_token(person.id, &token),
                players::drop_oldest_tokens(person.id),
            ],
            _ => Vec::new(),
        };
        if hello.bot == Some(true) && !std::mem::replace(&mut person.bot, true) {
            statements.push(players::label_bot(person.id));
        }
        statements.extend(passage);
        if !statements.is_empty() {
            match hall.store.write(statements).await {
                // The name was taken, or the invite's last use.
                Err(StoreError::Conflict) => continue,
                written => drop(written?),
            }
        }
        if hello.invite.is_some() {
            person = hall.store.person(person.id).await?.unwrap_or(person);
        }
        note_visit(hall, &person).await;
        let caller = Caller {
            hall: Arc::clone(hall),
            person,
            address,
            token_digest: digest(&token),
        };
        return Ok(Entered {
            caller,
            token,
            lobby,
        });
    }
    Err(errors::unavailable())
}

/// None for a new guest.
async fn recognise(hall: &Hall, address: IpAddr, hello: &Hello) -> Outcome<Option<Person>> {
    let person = match (&hello.token, &hello.login) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => return Err(errors::one_of("token", "login")),
        (Some(token), None) => {
            let holder = hall.store.token_holder(&digest(token.trim())).await?;
            holder.ok_or_else(errors::unknown_token)?
        }
        (None, Some(login)) => {
            hall.throttle
                .guess(address, sign_in(hall, address, login))
                .await?
        }
    };
    // The label cannot be taken off again.
    if hello.bot == Some(true) && person.is_registered() && !person.bot {
        return Err(errors::bot_as_person());
    }
    let limits = &hall.settings.limits;
    if !limits.no_rate_limits
        && hall.presence.count_sockets(person.id) >= limits.sockets_per_player as usize
    {
        return Err(errors::too_many(
            "sockets_per_player",
            limits.sockets_per_player.into(),
        ));
    }
    Ok(Some(person))
}

/// Only the expiry of guests needs it, so a failure keeps nobody out.
async fn note_visit(hall: &Hall, person: &Person) {
    let grain = hall
        .settings
        .expire_guests
        .map_or(DAY_MS, |after| (after / 10).min(DAY_MS));
    if !person.is_registered() && person.seen_at + grain < unix_ms() && hall.store.is_healthy() {
        let _ = hall.store.write(vec![players::note_visit(person.id)]).await;
    }
}

fn guest_name(wanted: Option<&str>, attempt: u32) -> String {
    let number =
        |digits: u32| 10_u64.pow(digits - 1) + secrets::entropy() % (9 * 10_u64.pow(digits - 1));
    match wanted {
        Some(name) if attempt == 0 => name.to_owned(),
        Some(name) => text::numbered(name, number(attempt + 1)),
        None => text::numbered("Guest", number(attempt + 4)),
    }
}

async fn sign_in(hall: &Hall, address: IpAddr, login: &Login) -> Outcome<Person> {
    let person = hall.store.person_named(&login.name).await?;
    let fits = match person
        .as_ref()
        .and_then(|person| person.password_hash.as_ref())
    {
        Some(hash) => passwords::fits(hall, address, &login.password, hash).await?,
        // Takes as long as a real check, so that the time tells no names.
        None => passwords::hash(hall, address, "").await.map(|_| false)?,
    };
    person.filter(|_| fits).ok_or_else(errors::wrong_login)
}

/// What to store as this person passes the hall's door, and the lobby of their invite.
async fn pass_door(
    hall: &Hall,
    address: IpAddr,
    hello: &Hello,
    person: &Person,
) -> Outcome<(Vec<Statement>, Option<LobbyId>)> {
    let door = access::door(hall, &PlaceId::Hall, Some(person)).await?;
    door.require_welcome()?;
    let password = door.place.password.as_ref();
    let (mut admission, mut refusal) = (
        invites::Admission::default(),
        errors::hall_closed(password.is_some()),
    );
    if let Some(invite) = hello.invite.as_deref().filter(|invite| !invite.is_empty()) {
        let check = invites::admission(hall, person, invite, door.is_open());
        match hall.throttle.guess(address, check).await {
            Ok(granted) => admission = granted,
            Err(error) if error.code == ErrorCode::Unavailable => return Err(error),
            Err(error) => refusal = error,
        }
    }
    if !door.is_open() && !admission.opens_hall {
        let typed = hello
            .password
            .as_deref()
            .filter(|typed| !typed.is_empty() && password.is_some());
        passwords::require(hall, address, typed.ok_or(refusal)?, password).await?;
    }
    // Also while the hall is open, so that closing it keeps them unless the host expels them.
    if !door.membership.admitted {
        admission
            .statements
            .push(places::admit(&PlaceId::Hall, person.id, None));
    }
    Ok((admission.statements, admission.lobby))
}
