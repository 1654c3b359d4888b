//! Who may come into the hall and its lobbies, and see a match. Sockets and HTTP both ask here.

use std::net::IpAddr;

use boardhall_protocol::ErrorCode;

use crate::hall::Hall;
use crate::store::Statement;
use crate::store::matches::{Summary, take_code};
use crate::store::places::{HALL, MAIN, Place, Standing, admit};
use crate::store::players::{Person, make_admin};
use crate::{Outcome, errors, secrets};

/// A place, and how one visitor stands in it.
pub struct Door {
    pub place: Place,
    pub standing: Standing,
    pub is_open: bool,
}

/// What using an invite writes.
#[derive(Default)]
pub struct Admission {
    pub statements: Vec<Statement>,
    pub opens_hall: bool,
    pub lobby: Option<String>,
}

impl Hall {
    /// Whether the server's flags decide who comes in.
    pub fn has_fixed_access(&self) -> bool {
        self.settings.private || self.settings.password().is_some()
    }

    pub fn has_password(&self, place: &Place) -> bool {
        match place.id == HALL && self.has_fixed_access() {
            true => self.settings.password().is_some(),
            false => place.password_hash.is_some(),
        }
    }

    /// Refuses only those who are banned.
    pub async fn door(&self, id: &str, visitor: Option<&Person>) -> Outcome<Door> {
        let mut place = self
            .store
            .place(id)
            .await?
            .ok_or_else(errors::unknown_lobby)?;
        place.private |= id == HALL && self.has_fixed_access();
        let moderates = visitor.is_some_and(|person| place.is_moderated_by(person));
        let standing = match visitor {
            Some(person) => self.store.standing(id, person).await?,
            None => Standing::default(),
        };
        if standing.banned && !moderates {
            return Err(errors::banned());
        }
        Ok(Door {
            is_open: !place.private || standing.admitted || moderates,
            place,
            standing,
        })
    }

    pub async fn lobby_door(&self, id: &str, visitor: Option<&Person>) -> Outcome<Door> {
        if id == HALL || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(errors::unknown_lobby());
        }
        self.door(id, visitor).await
    }

    pub async fn require_hall(&self, visitor: Option<&Person>) -> Outcome<Door> {
        match self.door(HALL, visitor).await? {
            door if door.is_open => Ok(door),
            _ if visitor.is_none() => Err(errors::token_needed()),
            door => Err(errors::hall_closed(self.has_password(&door.place))),
        }
    }

    pub async fn require_lobby(&self, id: &str, visitor: Option<&Person>) -> Outcome<Door> {
        Some(self.lobby_door(id, visitor).await?)
            .filter(|door| door.is_open)
            .ok_or_else(errors::members_only)
    }

    /// For someone who would peek at a match or join it.
    pub async fn require_reach(&self, summary: &Summary, visitor: Option<&Person>) -> Outcome {
        let has_a_place = visitor.is_some_and(|person| {
            summary.seats(person.id) || summary.code_taker == Some(person.id)
        });
        match &summary.header.options.lobby {
            Some(lobby) if !has_a_place && (lobby != MAIN || visitor.is_some()) => {
                self.require_lobby(lobby, visitor).await.map(drop)
            }
            _ => Ok(()),
        }
    }

    pub async fn require_sight(&self, summary: &Summary, visitor: Option<&Person>) -> Outcome {
        self.require_reach(summary, visitor).await?;
        match summary.header.options.spectators
            || visitor.is_some_and(|person| summary.seats(person.id))
        {
            true => Ok(()),
            false => Err(errors::no_spectators()),
        }
    }

    pub async fn check_password(&self, place: &Place, typed: &str, from: IpAddr) -> Outcome {
        let check = async {
            let is_right = match (self.settings.password(), &place.password_hash) {
                (flag, _) if place.id == HALL && self.has_fixed_access() => {
                    flag.is_some_and(|flag| secrets::same_password(flag, typed))
                }
                (_, Some(hash)) => secrets::verify_password(typed, hash).await?,
                (_, None) => false,
            };
            is_right.then_some(()).ok_or_else(errors::wrong_password)
        };
        self.throttle.guess(from, check).await
    }

    /// Whether the creator may still come into the hall, and into the match's lobby.
    pub async fn creator_is_inside(&self, summary: &Summary) -> Outcome<bool> {
        let creator = self.store.person(summary.header.creator).await?;
        let lobby = summary.header.options.lobby.as_deref();
        for place in [HALL].into_iter().chain(lobby) {
            match self.door(place, creator.as_ref()).await {
                Ok(door) if door.is_open => {}
                Err(error) if error.code == ErrorCode::Unavailable => return Err(error),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// An invite or a match's code is spent only on someone who needs it.
    pub async fn admission(
        &self,
        person: &Person,
        typed: &str,
        is_inside: bool,
    ) -> Outcome<Admission> {
        let secret = secrets::typed_code(typed);
        let mut admission = Admission::default();
        if let Some(grant) = self.store.grant_of_secret(&secret).await? {
            let statements = &mut admission.statements;
            if grant.opens_hall && !is_inside {
                statements.push(admit(HALL, person.id, Some(&grant.id)));
            }
            if grant.place != HALL && !self.door(&grant.place, Some(person)).await?.is_open {
                statements.push(admit(&grant.place, person.id, Some(&grant.id)));
            }
            if grant.makes_admin && !person.admin {
                statements.push(make_admin(person.id));
            }
            if !statements.is_empty() {
                statements.push(grant.spend());
            }
            admission.opens_hall = grant.opens_hall;
            admission.lobby = Some(grant.place).filter(|place| place != HALL);
            return Ok(admission);
        }
        let summary = self.store.summary_by_code(&secret).await?;
        let is_free = |summary: &Summary| {
            summary.waiting
                && summary.code_taker.is_none()
                && summary
                    .header
                    .options
                    .opponent
                    .is_none_or(|invited| invited == person.id)
        };
        let summary = summary.filter(is_free).ok_or_else(errors::bad_invite)?;
        // Otherwise someone who was put out could come back by a code that they made earlier.
        if !self.creator_is_inside(&summary).await? {
            return Err(errors::bad_invite());
        }
        if !is_inside
            || self
                .require_reach(&summary, Some(person))
                .await
                .is_err_and(|error| error.reason == "members_only")
        {
            admission.statements = vec![
                take_code(summary.header.key, person.id),
                admit(HALL, person.id, None),
            ];
        }
        admission.opens_hall = true;
        Ok(admission)
    }
}
