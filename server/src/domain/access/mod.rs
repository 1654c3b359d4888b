//! The one policy of who may come into a place, and see, list, start or call off a match.

#[cfg(test)]
mod tests;

use super::house;
use super::matches::Summary;
use super::people::Person;
use super::places::{Membership, Place};
use crate::base::errors::{self, Outcome};
use crate::base::ids::{PlaceId, PlayerId};

/// A place as one visitor finds it. A visitor who sent no token is `None`.
pub struct Door {
    pub place: Place,
    pub membership: Membership,
    pub moderates: bool,
    is_anonymous: bool,
}

impl Door {
    pub fn new(place: Place, visitor: Option<&Person>, membership: Membership) -> Self {
        Self {
            moderates: visitor.is_some_and(|person| moderates(person, &place)),
            is_anonymous: visitor.is_none(),
            place,
            membership,
        }
    }

    pub fn is_open(&self) -> bool {
        let Membership {
            admitted, banned, ..
        } = self.membership;
        self.moderates || (!banned && (admitted || !self.place.private))
    }

    /// For someone who may yet show a password or an invite.
    pub fn require_welcome(&self) -> Outcome {
        match self.membership.banned && !self.moderates {
            true => Err(errors::banned()),
            false => Ok(()),
        }
    }

    pub fn require_open(&self) -> Outcome {
        self.require_welcome()?;
        match self.place.id {
            _ if self.is_open() => Ok(()),
            PlaceId::Lobby(_) => Err(errors::members_only()),
            PlaceId::Hall if self.is_anonymous => Err(errors::token_needed()),
            PlaceId::Hall => Err(errors::hall_closed(self.place.password.is_some())),
        }
    }

    pub fn require_moderator(&self) -> Outcome {
        self.require_welcome()?;
        self.moderates
            .then_some(())
            .ok_or_else(errors::not_a_moderator)
    }
}

fn moderates(person: &Person, place: &Place) -> bool {
    let owner = place.owner.as_ref();
    person.admin || owner.is_some_and(|owner| owner.id == person.id.to_string())
}

pub fn may_sanction(target: &Person, place: &Place) -> Outcome {
    match moderates(target, place) || house::is_bot(target.id) {
        true => Err(errors::protected_player()),
        false => Ok(()),
    }
}

/// Someone who is in the hall, before one of its matches.
pub struct Onlooker<'a> {
    pub visitor: Option<&'a Person>,
    /// The door of the match's lobby, if it has one.
    pub lobby: Option<&'a Door>,
}

impl Onlooker<'_> {
    fn plays(&self, summary: &Summary) -> bool {
        self.visitor.is_some_and(|person| summary.seats(person.id))
    }

    /// To peek at the match or ask for its seat.
    pub fn may_reach(&self, summary: &Summary) -> Outcome {
        let took_its_code = self
            .visitor
            .is_some_and(|person| summary.code_taker == Some(person.id));
        match self.lobby {
            Some(door) if !self.plays(summary) && !took_its_code => door.require_open(),
            _ => Ok(()),
        }
    }

    /// To watch the match or read its record.
    pub fn may_see(&self, summary: &Summary) -> Outcome {
        self.may_reach(summary)?;
        match summary.header.options.spectators || self.plays(summary) {
            true => Ok(()),
            false => Err(errors::no_spectators()),
        }
    }

    /// To find the match without knowing its id.
    pub fn may_list(&self, summary: &Summary) -> bool {
        let is_admin = self.visitor.is_some_and(|person| person.admin);
        (summary.header.options.is_listed() || is_admin || self.plays(summary))
            && self.may_see(summary).is_ok()
    }
}

/// For a moderator of the match's place. An owner could otherwise escape any loss, their own or
/// their bots'.
pub fn may_call_off(moderator: &Person, players: &[Person]) -> Outcome {
    let is_own = |player: &Person| player.household() == moderator.household();
    match !moderator.admin && players.iter().any(is_own) {
        true => Err(errors::moderator_plays()),
        false => Ok(()),
    }
}

/// To start, pause, correct or cancel a tournament of the door's lobby.
pub fn may_direct(person: &Person, organiser: PlayerId, door: &Door) -> Outcome {
    door.require_open()?;
    (person.id == organiser || door.moderates)
        .then_some(())
        .ok_or_else(errors::not_organiser)
}

/// What could keep one player out of a new match.
pub struct Entrant {
    /// Neither deleted nor shut out of the hall.
    pub is_in_hall: bool,
    pub unfinished: u64,
}

/// `opponent` is the one who would be seated at once. `most_matches` is none if limits are lifted.
pub fn may_start(
    asker: &Entrant,
    opponent: Option<&Entrant>,
    is_blocked: bool,
    most_matches: Option<u64>,
) -> Outcome {
    let is_full = |entrant: &Entrant| most_matches.filter(|&most| entrant.unfinished >= most);
    match (is_full(asker), opponent) {
        _ if !asker.is_in_hall => Err(errors::signed_out()),
        _ if is_blocked => Err(errors::blocked()),
        (Some(most), _) => Err(errors::too_many("matches_per_player", most)),
        (_, Some(opponent)) if !opponent.is_in_hall => Err(errors::opponent_gone()),
        (_, Some(opponent)) if is_full(opponent).is_some() => Err(errors::opponent_busy()),
        _ => Ok(()),
    }
}
