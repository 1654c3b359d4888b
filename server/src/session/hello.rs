//! From `hello` to a session: who this is, whether they may come in, and where they left off.

use std::net::IpAddr;
use std::sync::Arc;

use boardhall_protocol::request::{Hello, Login};
use boardhall_protocol::{Message, PROTOCOL, Request, RequestId, Welcome, build};

use super::{Session, match_id, parse};
use crate::hall::Hall;
use crate::matches::Order;
use crate::settings::WATCHES_PER_SOCKET;
use crate::socket::{Reply, Signal, Socket, refusal};
use crate::store::places::{HALL, admit};
use crate::store::players::{self, Person};
use crate::store::{Statement, StoreError};
use crate::{Outcome, errors, secrets, text};

/// Each further attempt at a free name has one more digit.
const NAME_ATTEMPTS: u32 = 8;

/// What a `hello` is still owed after its `welcome`.
pub struct Resumption {
    id: Option<RequestId>,
    matches: Vec<String>,
    is_new_player: bool,
}

impl Session {
    /// On refusal, gives the message to send before closing.
    pub async fn open(
        hall: &Arc<Hall>,
        address: IpAddr,
        frame: Option<&str>,
    ) -> Result<(Box<Self>, Resumption), Box<Message>> {
        let (id, request) = parse(frame);
        let opening = async {
            if frame.is_some_and(speaks_another_protocol) {
                return Err(errors::unsupported_protocol());
            }
            let Request::Hello(hello) = request? else {
                return Err(errors::hello_first());
            };
            let session = Self::welcome(hall, address, &hello).await?;
            let is_new_player = hello.token.is_none() && hello.login.is_none();
            Ok((
                session,
                Resumption {
                    id: id.clone(),
                    matches: hello.matches.unwrap_or_default(),
                    is_new_player,
                },
            ))
        };
        opening
            .await
            .map_err(|error| Box::new(refusal(error, id, None)))
    }

    async fn welcome(hall: &Arc<Hall>, address: IpAddr, hello: &Hello) -> Outcome<Box<Self>> {
        if hello
            .matches
            .as_ref()
            .is_some_and(|matches| matches.len() > WATCHES_PER_SOCKET)
        {
            return Err(errors::too_long(
                "list of matches",
                WATCHES_PER_SOCKET,
                "matches",
            ));
        }
        hall.require_service()?;
        let signals_sent = hall.people.signals_sent();
        let (person, token) = let_in(hall, address, hello).await?;
        let socket = Socket::new(person.id);
        socket.send(&Message::Welcome(build!(Welcome {
            player: person.card(),
            token: token.clone(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            limits: hall.settings.published_limits(),
            registered: person.password_hash.is_some(),
            admin: person.admin,
        })));
        hall.add_socket(&socket);
        if hall.is_stopping() {
            socket.signal(Signal::Stop);
        } else if hall.people.signals_sent() != signals_sent {
            socket.signal(Signal::Recheck);
        }
        Ok(Box::new(Self {
            hall: Arc::clone(hall),
            socket,
            person,
            token_digest: secrets::digest(&token),
            address,
            lag: 0,
            over_rate: 0,
            watched: Vec::new(),
            entered: Vec::new(),
            seeks: Vec::new(),
        }))
    }

    /// Sends the player's matches and challenges. If any is missing, the socket closes.
    pub async fn resume(
        &mut self,
        Resumption {
            id,
            matches,
            is_new_player,
        }: Resumption,
    ) {
        self.heed_signals().await;
        if self.socket.is_closed() {
            return;
        }
        let reply = Reply::to_client(&self.socket, id, None);
        let resumed = self.send_matches(&matches, is_new_player).await;
        let failed = resumed.is_err();
        reply.send(resumed);
        if failed {
            self.socket.close();
        }
    }

    async fn send_matches(&mut self, asked_for: &[String], is_new_player: bool) -> Outcome {
        let own = if is_new_player {
            Vec::new()
        } else {
            self.hall.store.unfinished_of(self.person.id).await?
        };
        for summary in &own {
            self.ask_match(summary.header.id, Order::Attach).await?;
            self.send_chat_history(summary.header.id).await?;
        }
        for text in asked_for {
            let watched = match match_id(text) {
                Ok(id) if own.iter().any(|summary| summary.header.id == id) => Ok(()),
                Ok(id) => self.watch(id).await,
                Err(error) => Err(error),
            };
            match watched {
                Err(error) if error.code == boardhall_protocol::ErrorCode::Unavailable => {
                    return Err(error);
                }
                Err(error) => self.socket.send(&refusal(error, None, match_id(text).ok())),
                Ok(()) => {}
            }
        }
        if is_new_player {
            Ok(())
        } else {
            self.send_challenges().await
        }
    }
}

/// Asked first, since a later protocol's `hello` may have fields that this one refuses.
fn speaks_another_protocol(frame: &str) -> bool {
    #[derive(serde::Deserialize)]
    struct AnyHello {
        protocol: u64,
    }
    serde_json::from_str(frame).is_ok_and(|hello: AnyHello| hello.protocol != u64::from(PROTOCOL))
}

/// Gives the player and their token, once all that lets them in is stored.
async fn let_in(hall: &Hall, address: IpAddr, hello: &Hello) -> Outcome<(Person, String)> {
    let known = match (&hello.token, &hello.login) {
        (Some(_), Some(_)) => return Err(errors::one_of("token", "login")),
        (Some(token), None) => Some(
            hall.store
                .token_holder(&secrets::digest(token.trim()))
                .await?
                .ok_or_else(errors::unknown_token)?,
        ),
        (None, Some(login)) => Some(hall.throttle.guess(address, sign_in(hall, login)).await?),
        (None, None) => None,
    };
    // The label cannot be taken off again.
    let is_a_person = |known: &Person| known.password_hash.is_some() && !known.bot;
    if hello.bot == Some(true) && known.as_ref().is_some_and(is_a_person) {
        return Err(errors::bot_as_person());
    }
    let limits = &hall.settings.limits;
    let sockets = known
        .as_ref()
        .map_or(0, |person| hall.people.count_sockets(person.id));
    if !limits.no_rate_limits && sockets >= limits.sockets_per_player as usize {
        return Err(errors::too_many(
            "sockets_per_player",
            limits.sockets_per_player.into(),
        ));
    }
    let wanted_name = hello
        .name
        .as_deref()
        .filter(|name| known.is_none() && !name.trim().is_empty())
        .map(text::name)
        .transpose()?;
    let token = hello
        .token
        .as_ref()
        .map_or_else(secrets::token, |token| token.trim().to_owned());
    for attempt in 0..NAME_ATTEMPTS {
        let mut person = known.clone().unwrap_or_else(|| {
            Person::new(guest_name(wanted_name.as_deref(), attempt), false, None)
        });
        let entry = entry(hall, address, hello, &person).await?;
        let mut statements = Vec::new();
        match &known {
            None if attempt == 0 => hall.throttle.guests.take(address)?,
            _ => {}
        }
        match (&known, &hello.login, &person.password_hash) {
            (None, ..) => {
                statements.extend([person.insert(), players::add_token(person.id, &token)])
            }
            (_, Some(_), Some(hash)) => statements.extend([
                players::require_password(person.id, hash),
                players::add_token(person.id, &token),
                players::drop_oldest_tokens(person.id),
            ]),
            _ => {}
        }
        if hello.bot == Some(true) && !std::mem::replace(&mut person.bot, true) {
            statements.push(players::label_bot(person.id));
        }
        statements.extend(entry);
        if statements.is_empty() {
            return Ok((person, token));
        }
        match hall.store.write(statements).await {
            Ok(_) if hello.invite.is_some() => {
                return Ok((hall.store.person(person.id).await?.unwrap_or(person), token));
            }
            Ok(_) => return Ok((person, token)),
            // The name was taken, or the invite's last use.
            Err(StoreError::Conflict) => {}
            Err(cause) => return Err(cause.into()),
        }
    }
    Err(errors::unavailable())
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

async fn sign_in(hall: &Hall, login: &Login) -> Outcome<Person> {
    let person = hall.store.person_named(&login.name).await?;
    match person
        .as_ref()
        .and_then(|person| person.password_hash.as_ref())
    {
        Some(hash) if secrets::verify_password(&login.password, hash).await? => {
            return person.ok_or_else(errors::wrong_login);
        }
        Some(_) => {}
        // Takes as long as a real check, so that the time tells no names.
        None => drop(secrets::hash_password("").await?),
    }
    Err(errors::wrong_login())
}

/// What to store as this person passes the hall's door.
async fn entry(
    hall: &Hall,
    address: IpAddr,
    hello: &Hello,
    person: &Person,
) -> Outcome<Vec<Statement>> {
    let door = hall.door(HALL, Some(person)).await?;
    let (mut statements, mut is_inside) = (Vec::new(), door.is_open);
    let mut refusal = errors::hall_closed(hall.has_password(&door.place));
    if let Some(invite) = hello.invite.as_deref().filter(|invite| !invite.is_empty()) {
        match hall
            .throttle
            .guess(address, hall.admission(person, invite, is_inside))
            .await
        {
            Ok(admission) => {
                (statements, is_inside) = (admission.statements, is_inside || admission.opens_hall)
            }
            Err(error) if error.code == boardhall_protocol::ErrorCode::Unavailable => {
                return Err(error);
            }
            Err(error) => refusal = error,
        }
    }
    if !is_inside {
        let password = hello
            .password
            .as_deref()
            .filter(|typed| !typed.is_empty() && hall.has_password(&door.place));
        hall.check_password(&door.place, password.ok_or(refusal)?, address)
            .await?;
    }
    // Also while the hall is open, so that closing it keeps them unless the host expels them.
    if !door.standing.admitted {
        statements.push(admit(HALL, person.id, None));
    }
    Ok(statements)
}
