use uuid::Uuid;

use super::*;
use crate::base::ids::{LobbyId, PlayerId};
use crate::domain::matches::tests::header;
use crate::domain::matches::{Pace, Stage};

const MEMBER: Membership = Membership {
    admitted: true,
    muted: false,
    banned: false,
    expelled: false,
};
const STRANGER: Membership = Membership {
    admitted: false,
    ..MEMBER
};
const BANNED: Membership = Membership {
    banned: true,
    ..MEMBER
};

fn person(number: u128) -> Person {
    Person::guest(PlayerId(Uuid::from_u128(number)), number.to_string(), 0)
}

fn admin() -> Person {
    Person {
        admin: true,
        ..person(99)
    }
}

fn door(id: PlaceId, private: bool, visitor: Option<&Person>, membership: Membership) -> Door {
    let place = Place {
        id,
        name: String::new(),
        private,
        password: None,
        owner: Some(person(50).card()),
        deleted: false,
    };
    Door::new(place, visitor, membership)
}

fn reason(outcome: Outcome) -> String {
    outcome.map_or_else(|error| error.reason, |()| "ok".into())
}

/// Between players 10 and 11, in a lobby.
fn summary() -> Summary {
    let mut header = header("morris", Pace::Untimed);
    header.options.lobby = Some(LobbyId::MAIN);
    Summary {
        header,
        stage: Stage::Running,
        finished_at: None,
        verdict: None,
        code_taker: None,
        seats: [10, 11].map(|number| Some(person(number).id)),
        wake: None,
    }
}

#[test]
fn a_door_opens_by_membership_and_always_to_its_moderators() {
    let (guest, owner, admin) = (person(20), person(50), admin());
    for (id, private, visitor, membership, expected) in [
        (PlaceId::MAIN, false, None, STRANGER, "ok"),
        (PlaceId::MAIN, false, Some(&guest), BANNED, "banned"),
        (PlaceId::MAIN, true, Some(&guest), STRANGER, "members_only"),
        (PlaceId::MAIN, true, Some(&guest), MEMBER, "ok"),
        (PlaceId::MAIN, true, Some(&guest), BANNED, "banned"),
        (PlaceId::MAIN, true, Some(&owner), STRANGER, "ok"),
        (PlaceId::Hall, true, Some(&admin), BANNED, "ok"),
        (PlaceId::Hall, true, Some(&guest), STRANGER, "hall_closed"),
        (PlaceId::Hall, true, None, STRANGER, "token_needed"),
    ] {
        let door = door(id, private, visitor, membership);
        assert_eq!(reason(door.require_open()), expected);
        assert_eq!(door.is_open(), expected == "ok");
    }
}

#[test]
fn whatever_is_listed_can_be_seen_and_unlisted_matches_are_for_players_and_admins() {
    let (player, guest, admin) = (person(10), person(20), admin());
    for (visitor, membership, listed, spectators, sight, is_in_list) in [
        (&player, BANNED, false, false, "ok", true),
        (&guest, MEMBER, true, true, "ok", true),
        (&guest, MEMBER, false, true, "ok", false),
        (&guest, MEMBER, true, false, "no_spectators", false),
        (&guest, STRANGER, true, true, "members_only", false),
        (&guest, BANNED, true, true, "banned", false),
        (&admin, STRANGER, false, true, "ok", true),
        (&admin, STRANGER, true, false, "no_spectators", false),
    ] {
        let mut summary = summary();
        let options = &mut summary.header.options;
        (options.listed, options.spectators) = (listed, spectators);
        let door = door(PlaceId::MAIN, true, Some(visitor), membership);
        let onlooker = Onlooker {
            visitor: Some(visitor),
            lobby: Some(&door),
        };
        assert_eq!(reason(onlooker.may_see(&summary)), sight);
        assert_eq!(onlooker.may_list(&summary), is_in_list);
    }
}

#[test]
fn an_owner_cannot_call_off_a_match_of_their_household() {
    let bot_of = |owner: u128, number| Person {
        owner: Some(person(owner).id),
        ..person(number)
    };
    for (moderator, player, expected) in [
        (person(50), person(50), "moderator_plays"),
        (person(50), bot_of(50, 51), "moderator_plays"),
        (bot_of(50, 51), person(50), "moderator_plays"),
        (bot_of(50, 51), bot_of(50, 52), "moderator_plays"),
        (person(50), bot_of(60, 61), "ok"),
        (admin(), admin(), "ok"),
    ] {
        assert_eq!(
            reason(may_call_off(&moderator, &[person(10), player])),
            expected
        );
    }
}

#[test]
fn a_match_needs_two_players_who_are_here_and_have_room() {
    let entrant = |is_in_hall, unfinished| Entrant {
        is_in_hall,
        unfinished,
    };
    let [free, full, gone] = [entrant(true, 1), entrant(true, 2), entrant(false, 0)];
    for (asker, opponent, is_blocked, most, expected) in [
        (&free, &free, false, Some(2), "ok"),
        (&free, &free, true, Some(2), "blocked"),
        (&full, &free, false, Some(2), "too_many"),
        (&free, &full, false, Some(2), "opponent_busy"),
        (&free, &gone, false, Some(2), "opponent_gone"),
        (&gone, &free, false, Some(2), "signed_out"),
        (&full, &full, false, None, "ok"),
    ] {
        assert_eq!(
            reason(may_start(asker, Some(opponent), is_blocked, most)),
            expected
        );
    }
}
