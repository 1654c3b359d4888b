//! One suite for both databases.

#[path = "../../tests/services/mod.rs"]
pub(super) mod services;

use std::sync::Arc;

use boardhall_engine::{Seat, Variant};
use boardhall_protocol::{SeatChoice, Status};
use futures_util::future::join_all;

use super::postgres::{Postgres, Tenancy};
use super::sqlite::Sqlite;
use super::{Statement, Store, StoreError, armies, matches, places, players, ratings};
use crate::base::digest::digest;
use crate::base::ids::{LobbyId, MatchId, PlaceId, PlayerId, RoomId};
use crate::base::secrets;
use crate::base::settings::Settings;
use crate::domain::listing::Whose;
use crate::domain::matches::{Event, Header, Match, Options, Pace, Stage, Summary};
use crate::domain::notices::Notice;
use crate::domain::people::Person;
use crate::domain::places::Grant;
use crate::domain::ratings::after_match;

#[tokio::test]
async fn sqlite() {
    let folder = tempfile::tempdir().unwrap();
    suite(async || Arc::new(Sqlite::open(folder.path()).unwrap())).await;
}

#[tokio::test]
async fn postgres() {
    let Some(service) = services::Service::postgres(None) else {
        return;
    };
    let url = services::database_url(service.port);
    suite(async || Arc::new(Postgres::open(&url, Tenancy::Shared(1)).await.unwrap())).await;
}

async fn suite<Database: super::Database + 'static>(open: impl AsyncFn() -> Arc<Database>) {
    let store = Store::open(open().await, Default::default()).await.unwrap();
    a_write_is_whole_or_nothing(&store).await;
    players_tokens_and_blocks(&store).await;
    places_and_invites(&store).await;
    one_of_many_writers_gets_a_revision(&store).await;
    matches_are_found_as_they_stand(&store).await;
    a_result_changes_ratings_once(&store).await;
    chat_is_text_and_is_trimmed(&store).await;
    a_seat_needs_a_player_with_room(&store).await;
    changed_deadlines_wake_sleeping_matches_once(&store).await;
    armies_are_replaced_only_on_request(&store).await;
    only_guests_who_did_nothing_are_idle(&store).await;
    scores_are_counted_across_parts(&store).await;
    assert!(store.is_healthy());

    store.save_time().await.unwrap();
    let kept = person(&store, "Kept").await;
    drop(store);
    let mut store = Store::open(open().await, Default::default()).await.unwrap();
    a_notice_shares_its_commit_and_goes_to_one_taker(&mut store).await;
    assert_eq!(store.person(kept.id).await.unwrap().unwrap().name, "Kept");
    assert!(store.clock.now() > 0);
}

async fn write(store: &Store, statements: impl IntoIterator<Item = Statement>) {
    store.write(statements.into_iter().collect()).await.unwrap();
}

async fn conflicts(store: &Store, statements: impl IntoIterator<Item = Statement>) -> bool {
    store.write(statements.into_iter().collect()).await.err() == Some(StoreError::Conflict)
}

fn guest(name: String) -> Person {
    Person::guest(PlayerId(secrets::uuid()), name, 1)
}

fn new_header(creator: PlayerId, options: Options) -> Header {
    Header {
        key: 0,
        id: MatchId(secrets::uuid()),
        code: None,
        creator,
        created_at: 1,
        options,
    }
}

fn append(header: &Header, rev: u64, now: u64, events: &[Event]) -> Vec<Statement> {
    matches::append(header, rev, now, events, Some(200))
}

async fn person(store: &Store, name: &str) -> Person {
    let person = guest(name.into());
    write(store, [players::insert(&person)]).await;
    person
}

fn morris() -> Variant {
    Variant::find("morris", "classic").unwrap()
}

fn options(lobby: Option<LobbyId>) -> Options {
    Options {
        variant: morris(),
        seat: SeatChoice::First,
        pace: Pace::PerMove(30 * 86_400_000),
        lobby,
        listed: true,
        opponent: None,
        position: None,
        rated: true,
        spectators: true,
        fixture: None,
        terms: Default::default(),
    }
}

async fn table(store: &Store, options: Options, first: &Person, second: Option<&Person>) -> Header {
    let mut header = new_header(first.id, options);
    header.code = Some(secrets::code::<12>());
    let seats = [Some(first.id), second.map(|second| second.id)];
    write(
        store,
        matches::insert(&header, header.code.as_deref(), seats, None, 5),
    )
    .await;
    store.summary(header.id).await.unwrap().unwrap().header
}

fn event(line: &str) -> [Event; 1] {
    [Event::from_stored(line).unwrap()]
}

async fn a_write_is_whole_or_nothing(store: &Store) {
    person(store, "Zoë").await;
    let (other, twin) = (guest("Other".into()), guest("ZOË".into()));
    assert!(conflicts(store, [players::insert(&other), players::insert(&twin)]).await);
    assert!(
        conflicts(
            store,
            [
                players::insert(&other),
                players::require_password(other.id, "none")
            ]
        )
        .await
    );
    assert!(store.person(other.id).await.unwrap().is_none());
}

async fn players_tokens_and_blocks(store: &Store) {
    let (ola, wei) = (person(store, "Ola'); --").await, person(store, "魏").await);
    let bot = Person {
        bot: true,
        owner: Some(ola.id),
        ..guest("Ola's bot".into())
    };
    let holder = async |token| {
        store
            .token_holder(&digest(token))
            .await
            .unwrap()
            .map(|person| person.id)
    };
    let tokens = [(ola.id, "a"), (ola.id, "b"), (bot.id, "c")]
        .map(|(id, token)| players::add_token(id, token));
    write(
        store,
        [
            players::insert(&bot),
            players::set_password(ola.id, "hash"),
            players::label_bot(wei.id),
        ],
    )
    .await;
    write(store, tokens).await;
    write(
        store,
        [
            players::require_password(ola.id, "hash"),
            players::drop_oldest_tokens(ola.id),
        ],
    )
    .await;
    write(store, [players::revoke_tokens(ola.id, Some(&digest("b")))]).await;
    assert_eq!([holder("a").await, holder("b").await], [None, Some(ola.id)]);
    assert_eq!(store.bots_with_tokens(ola.id).await.unwrap(), [bot.card()]);
    write(
        store,
        [
            players::revoke_token(&digest("c")),
            players::rename(wei.id, "Wei"),
        ],
    )
    .await;
    assert!(store.bots_with_tokens(ola.id).await.unwrap().is_empty());
    assert_eq!(store.bots_of(ola.id).await.unwrap().len(), 1);
    assert!(store.person_named("wEI").await.unwrap().unwrap().bot);
    assert!(store.summary_by_code("with\0nul").await.unwrap().is_none());

    write(
        store,
        [true, true].map(|blocked| players::set_block(ola.id, wei.id, blocked)),
    )
    .await;
    assert_eq!(store.blocked_by(ola.id).await.unwrap()[0].name, "Wei");
    assert_eq!(store.blocked_either_way(wei.id).await.unwrap(), [ola.id]);
    assert_eq!(store.blockers_of(wei.id).await.unwrap(), [ola.id]);
    write(
        store,
        [
            players::set_block(ola.id, wei.id, false),
            players::make_admin(ola.id),
        ],
    )
    .await;
    assert!(store.blockers_of(wei.id).await.unwrap().is_empty());
    assert_eq!(store.count_admins().await.unwrap(), 1);
    write(store, players::erase(ola.id)).await;
    assert!(store.person(ola.id).await.unwrap().is_none() && holder("b").await.is_none());
}

async fn places_and_invites(store: &Store) {
    let lobby = LobbyId::typed("club").unwrap();
    let club = PlaceId::from(&lobby);
    let (owner, guest) = (person(store, "Owner").await, person(store, "Guest").await);
    write(
        store,
        [places::create_lobby(
            &lobby,
            "Club",
            owner.id,
            Some("hash".into()),
        )],
    )
    .await;
    let lobbies = async |person| {
        store
            .lobbies_near(person)
            .await
            .unwrap()
            .into_iter()
            .map(|(place, membership)| {
                crate::domain::access::Door::new(place, Some(person), membership)
            })
            .filter(|door| door.is_open())
            .map(|door| door.place.id)
            .collect::<Vec<_>>()
    };
    assert_eq!(lobbies(&owner).await, [PlaceId::MAIN, club.clone()]);
    assert_eq!(lobbies(&guest).await, [PlaceId::MAIN]);
    assert_eq!(store.lobbies_owned(owner.id).await.unwrap(), 1);

    let grant = Grant {
        id: "i".into(),
        place: club.clone(),
        opens_hall: false,
        makes_admin: false,
    };
    write(
        store,
        [places::add_invite(&grant, "secret", "family", Some(3))],
    )
    .await;
    assert_eq!(
        store
            .grant_of_secret("secret")
            .await
            .unwrap()
            .unwrap()
            .place,
        club
    );
    let takers = (0..20).map(|_| {
        store.write(vec![
            places::admit(&club, guest.id, Some("i")),
            places::spend_invite("i"),
        ])
    });
    assert_eq!(join_all(takers).await.iter().flatten().count(), 3);
    assert_eq!(store.invites(&club).await.unwrap()[0].used, 3);
    assert!(
        store.grant_of_secret("secret").await.unwrap().is_none()
            && store.grant("i").await.unwrap().is_some()
    );
    assert_eq!(store.members(&club).await.unwrap()[0].person.id, guest.id);

    let standing = async || {
        store
            .place(&club, Some(&guest))
            .await
            .unwrap()
            .map(|(_, s)| (s.admitted, s.muted, s.banned))
            .unwrap()
    };
    write(
        store,
        [
            places::set_muted(&club, guest.id, true),
            places::set_banned(&club, guest.id, true),
        ],
    )
    .await;
    assert_eq!(standing().await, (true, true, true));
    for put_out in [
        places::revoke_invite("i", true),
        vec![places::expel(&club, guest.id)],
        vec![places::expel_all(&club)],
    ] {
        write(store, put_out).await;
        assert_eq!(standing().await, (false, true, true));
        write(store, [places::admit(&club, guest.id, None)]).await;
    }
    write(store, [places::set_access(&PlaceId::Hall, true, None)]).await;
    assert!(
        store
            .place(&PlaceId::Hall, None)
            .await
            .unwrap()
            .unwrap()
            .0
            .private
    );
    let links = [
        store.new_host_link().await.unwrap(),
        store.new_host_link().await.unwrap(),
    ];
    assert!(store.grant_of_secret(&links[0]).await.unwrap().is_none());
    assert!(
        store
            .grant_of_secret(&links[1])
            .await
            .unwrap()
            .unwrap()
            .makes_admin
    );
}

async fn one_of_many_writers_gets_a_revision(store: &Store) {
    let (first, second) = (person(store, "First").await, person(store, "Second").await);
    let header = table(store, options(None), &first, Some(&second)).await;
    let writers = ["a1", "a4", "a7", "d1", "g1"]
        .map(|point| store.write(append(&header, 2, 9, &event(&format!("moved 0 {point}")))));
    assert_eq!(join_all(writers).await.iter().flatten().count(), 1);
    let (events, cards) = (
        store.events(&header).await.unwrap(),
        store.cards(&header).await.unwrap(),
    );
    let mut game = Match::new(header);
    events
        .flatten()
        .for_each(|(at, event)| game.apply(at, event));
    assert_eq!((game.rev, game.turn()), (3, Some(Seat::Second)));
    assert_eq!(cards.map(|card| card.unwrap().name), ["First", "Second"]);
}

async fn matches_are_found_as_they_stand(store: &Store) {
    let (host, friend) = (person(store, "Host").await, person(store, "Friend").await);
    let challenge = Options {
        opponent: Some(friend.id),
        ..options(Some(LobbyId::MAIN))
    };
    let header = table(store, challenge, &host, None).await;
    let code = header.code.as_deref().unwrap();
    let ids = |found: Vec<Summary>| Vec::from_iter(found.iter().map(|summary| summary.header.id));
    assert_eq!(header.options.pace, options(None).pace);
    assert_eq!(
        store.summary_by_code(code).await.unwrap().unwrap().seats,
        [Some(host.id), None]
    );
    assert!(
        store
            .summary_by_request(host.id, code)
            .await
            .unwrap()
            .is_some()
    );
    assert!(
        conflicts(
            store,
            matches::insert(
                &new_header(host.id, options(None)),
                Some(code),
                [None; 2],
                None,
                0
            )
        )
        .await
    );
    assert_eq!(
        ids(store.challenges_to(friend.id).await.unwrap()),
        [header.id]
    );
    assert_eq!(
        ids(store
            .unfinished_in(&PlaceId::MAIN, Stage::Waiting, 9)
            .await
            .unwrap()),
        [header.id]
    );
    write(
        store,
        [
            matches::take_code(header.key, friend.id),
            matches::set_wake(header.key, 1 << 40),
        ],
    )
    .await;
    assert!(conflicts(store, [matches::take_code(header.key, host.id)]).await);
    assert!(
        !store
            .rooms_due((1 << 40) - 1)
            .await
            .unwrap()
            .contains(&header.id.into())
    );
    assert!(
        store
            .rooms_due(1 << 40)
            .await
            .unwrap()
            .contains(&header.id.into())
    );

    write(
        store,
        append(
            &header,
            1,
            6,
            &event(&format!("joined second {}", friend.id)),
        ),
    )
    .await;
    assert_eq!(
        ids(store.unfinished_of(friend.id).await.unwrap()),
        [header.id]
    );
    let junqi = Options {
        variant: Variant::find("junqi", "classic").unwrap(),
        ..options(None)
    };
    let unlisted = table(store, junqi, &host, Some(&friend)).await;
    let summary = store.summary(unlisted.id).await.unwrap().unwrap();
    assert_eq!(store.table(&summary).await.unwrap().status, Status::Setup);
    write(store, append(&header, 2, 7, &event("ended - aborted -"))).await;
    assert_eq!(store.count_unfinished(host.id).await.unwrap(), 1);
    let page = store
        .matches_of(&Whose::Player(host.id), i64::MAX, 1)
        .await
        .unwrap();
    assert_eq!(
        (ids(page.summaries), page.goes_on_before),
        (vec![unlisted.id], Some(unlisted.key))
    );
    let page = store
        .matches_of(&Whose::Player(host.id), unlisted.key, 9)
        .await
        .unwrap();
    assert_eq!(
        (ids(page.summaries), page.goes_on_before),
        (vec![header.id], None)
    );
    write(
        store,
        append(&header, 3, 8, &event("offered first rematch")),
    )
    .await;
    assert_eq!(
        ids(store.with_rematch_offers(host.id).await.unwrap()),
        [header.id]
    );
    let running = store
        .unfinished_in(&PlaceId::Hall, Stage::Running, 1)
        .await
        .unwrap();
    assert_eq!(
        store.tables_in(&PlaceId::Hall, &running).await.unwrap()[0]
            .1
            .status,
        Status::Setup
    );
}

async fn a_result_changes_ratings_once(store: &Store) {
    let (winner, loser) = (person(store, "Winner").await, person(store, "Loser").await);
    let header = table(store, options(None), &winner, Some(&loser)).await;
    let changes = async || {
        let rating = async |player| store.rating(player, morris()).await.unwrap();
        let before = [rating(winner.id).await, rating(loser.id).await];
        ratings::change(
            &header,
            [winner.id, loser.id],
            before,
            after_match(before, Some(Seat::First)),
        )
    };
    let (result, outdated) = (changes().await, changes().await);
    write(
        store,
        append(&header, 2, 7, &event("ended first resigned second"))
            .into_iter()
            .chain(result),
    )
    .await;
    assert!(conflicts(store, outdated).await);
    // The figure of Glicko-2 for a first win between newcomers.
    let ratings = store.ratings_of(winner.id).await.unwrap();
    assert_eq!(
        (
            ratings[0].rating,
            ratings[0].matches,
            ratings[0].history.len()
        ),
        (1662, 1, 1)
    );
    let leaders = store.leaders(morris()).await.unwrap();
    assert_eq!(
        Vec::from_iter(leaders.iter().map(|leader| &leader.player.name)),
        ["Winner", "Loser"]
    );
    assert_eq!(
        store.cards(&header).await.unwrap()[1]
            .as_ref()
            .unwrap()
            .rating_change,
        Some(-162)
    );
}

async fn chat_is_text_and_is_trimmed(store: &Store) {
    let talker = person(store, "Talker").await;
    let main = &RoomId::Lobby(LobbyId::MAIN);
    let say = |text: &str| store.add_chat(main, &talker, false, text.into());
    assert_eq!(
        join_all((0..20).map(|_| say("at once")))
            .await
            .iter()
            .flatten()
            .count(),
        20
    );
    for _ in 0..490 {
        say("?1 $1 '; \\ 界").await.unwrap();
    }
    let recent = store.recent_chat(main, talker.id).await.unwrap();
    assert_eq!(
        (recent.len(), recent[49].text.as_str()),
        (50, "?1 $1 '; \\ 界")
    );
    assert!(store.remove_chat(main, recent[0].line).await.unwrap());
    assert!(!store.remove_chat(main, recent[0].line).await.unwrap());
    assert_eq!(store.chat_of(talker.id).await.unwrap().len(), 499);
}

async fn a_seat_needs_a_player_with_room(store: &Store) {
    let busy = person(store, "Busy").await;
    let sit = |most| {
        matches::insert(
            &new_header(busy.id, options(None)),
            None,
            [Some(busy.id), None],
            most,
            0,
        )
    };
    write(store, sit(Some(1))).await;
    assert!(conflicts(store, sit(Some(1))).await);
    write(store, sit(None)).await;
    write(store, players::erase(busy.id)).await;
    assert!(conflicts(store, sit(None)).await);
}

async fn changed_deadlines_wake_sleeping_matches_once(store: &Store) {
    let header = table(store, options(None), &person(store, "Sleeper").await, None).await;
    let mut deadlines = Settings::from_flags([]).unwrap().deadlines;
    store.adopt_deadlines(&deadlines).await.unwrap();
    write(store, [matches::set_wake(header.key, 1 << 40)]).await;
    for is_changed in [false, true] {
        deadlines.join_timeout -= u64::from(is_changed);
        store.adopt_deadlines(&deadlines).await.unwrap();
        let due = store.rooms_due(store.clock.now() + 1000).await.unwrap();
        assert_eq!(due.contains(&header.id.into()), is_changed);
    }
}

async fn armies_are_replaced_only_on_request(store: &Store) {
    let player = person(store, "Marshal").await.id;
    write(
        store,
        [
            armies::save(player, "A", "one", false),
            armies::save(player, "A", "one", false),
        ],
    )
    .await;
    assert!(conflicts(store, [armies::save(player, "A", "two", false)]).await);
    write(
        store,
        [
            armies::save(player, "A", "two", true),
            armies::delete(player, "B"),
        ],
    )
    .await;
    assert_eq!(store.armies_of(player).await.unwrap()[0].layout, "two");
}

async fn only_guests_who_did_nothing_are_idle(store: &Store) {
    let (idle, back) = (
        person(store, "Idle").await.id,
        person(store, "Back").await.id,
    );
    let found = store.idle_guests(2, None, 100).await.unwrap();
    assert_eq!(
        store.idle_guests(2, Some(found[0].0), 100).await.unwrap(),
        found[1..]
    );
    let found = Vec::from_iter(found.into_iter().map(|(guest, _)| guest));
    assert!(found.contains(&idle) && found.contains(&back));
    for name in ["Marshal", "Sleeper", "Talker", "Owner", "Guest", "House 1"] {
        assert!(
            !found.contains(&store.person_named(name).await.unwrap().unwrap().id),
            "{name}"
        );
    }
    write(store, [players::note_visit(back)]).await;
    assert!(conflicts(store, players::delete_idle_guest(back, 2)).await);
    write(store, players::delete_idle_guest(idle, 2)).await;
    assert!(store.person(idle).await.unwrap().is_none());
}

async fn scores_are_counted_across_parts(store: &Store) {
    let (winner, loser) = (
        person(store, "Champion").await,
        person(store, "Sparrer").await,
    );
    let seats = [Some(loser.id), Some(winner.id)];
    let insert = |_| matches::insert(&new_header(loser.id, options(None)), None, seats, None, 5);
    for _ in 0..21 {
        write(store, (0..100).flat_map(insert)).await;
    }
    write(
        store,
        [super::sql!(
            "UPDATE matches SET verdict = 'second' WHERE creator = ?1",
            loser.id
        )],
    )
    .await;
    let groups = store.count_alike(winner.id, Some(loser.id)).await.unwrap();
    let (results, against) = crate::domain::listing::scores(groups, false);
    assert_eq!(
        (results[0].wins, results[0].losses, against.unwrap().wins),
        (2100, 0, 2100)
    );
}

async fn a_notice_shares_its_commit_and_goes_to_one_taker(store: &mut Store) {
    store.outbox.subscribe(super::outbox::Subscription {
        consumer: "test",
        wants: |notice| matches!(notice, Notice::DoorClosed { .. }),
        delay_ms: 0,
    });
    let notice = Notice::DoorClosed {
        place: PlaceId::Hall,
    };
    assert!(
        store
            .report(&Notice::MatchEnded {
                id: MatchId(secrets::uuid())
            })
            .is_empty()
    );
    assert!(
        conflicts(
            store,
            store
                .report(&notice)
                .into_iter()
                .chain([players::require_token("none")])
        )
        .await
    );
    assert!(store.next_notice("test").await.unwrap().is_none());
    write(store, store.report(&notice)).await;
    let pending = store.next_notice("test").await.unwrap().unwrap();
    assert_eq!(pending.notice, Some(notice));
    let takers = (1..=5).map(|node| store.reserve_notice(&pending, pending.due + node));
    assert_eq!(join_all(takers).await.iter().flatten().count(), 1);
    store.finish_notice(&pending).await.unwrap();
    assert!(store.next_notice("test").await.unwrap().is_none());
}
