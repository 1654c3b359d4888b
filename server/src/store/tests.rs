//! One suite for both databases.

#[path = "../../tests/services/mod.rs"]
mod services;

use std::sync::Arc;

use boardhall_engine::{Seat, Variant};
use boardhall_protocol::{SeatChoice, Status};
use futures_util::future::join_all;

use super::places::{self, Grant, HALL, MAIN};
use super::players::{self, Person};
use super::postgres::{Postgres, Tenancy};
use super::sqlite::Sqlite;
use super::{Statement, Store, StoreError, matches};
use crate::matches::{Event, Header, Options, Pace};
use crate::secrets;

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
    suite(async || Arc::new(Postgres::open(&url, Tenancy::Shared).await.unwrap())).await;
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
    assert!(store.is_healthy());

    store.save_time().await.unwrap();
    let kept = person(&store, "Kept").await;
    drop(store);
    let store = Store::open(open().await, Default::default()).await.unwrap();
    assert_eq!(store.person(kept.id).await.unwrap().unwrap().name, "Kept");
    assert!(store.clock.now() > 0);
}

async fn write(store: &Store, statements: impl IntoIterator<Item = Statement>) {
    store.write(statements.into_iter().collect()).await.unwrap();
}

async fn conflicts(store: &Store, statements: impl IntoIterator<Item = Statement>) -> bool {
    store.write(statements.into_iter().collect()).await.err() == Some(StoreError::Conflict)
}

async fn person(store: &Store, name: &str) -> Person {
    let person = Person::new(name.into(), false, None);
    write(store, [person.insert()]).await;
    person
}

fn morris() -> Variant {
    Variant::find("morris", "classic").unwrap()
}

fn options(lobby: Option<&str>) -> Options {
    Options {
        variant: morris(),
        seat: SeatChoice::First,
        pace: Pace::PerMove(30 * 86_400_000),
        lobby: lobby.map(str::to_owned),
        opponent: None,
        position: None,
        rated: true,
        spectators: true,
    }
}

async fn table(store: &Store, options: Options, first: &Person, second: Option<&Person>) -> Header {
    let mut header = Header::new(first.id, options);
    header.code = Some(secrets::code::<12>());
    let seats = [Some(first.id), second.map(|second| second.id)];
    write(
        store,
        matches::insert(&header, header.code.as_deref(), seats, 5),
    )
    .await;
    store.summary(header.id).await.unwrap().unwrap().header
}

fn event(line: &str) -> [Event; 1] {
    [Event::from_stored(line).unwrap()]
}

async fn a_write_is_whole_or_nothing(store: &Store) {
    person(store, "Zoë").await;
    let (other, twin) = (
        Person::new("Other".into(), false, None),
        Person::new("ZOË".into(), false, None),
    );
    assert!(conflicts(store, [other.insert(), twin.insert()]).await);
    assert!(
        conflicts(
            store,
            [other.insert(), players::require_password(other.id, "none")]
        )
        .await
    );
    assert!(store.person(other.id).await.unwrap().is_none());
}

async fn players_tokens_and_blocks(store: &Store) {
    let (ola, wei) = (person(store, "Ola'); --").await, person(store, "魏").await);
    let bot = Person::new("Ola's bot".into(), true, Some(ola.id));
    let holder = async |token| {
        store
            .token_holder(&secrets::digest(token))
            .await
            .unwrap()
            .map(|person| person.id)
    };
    let tokens = [(ola.id, "a"), (ola.id, "b"), (bot.id, "c")]
        .map(|(id, token)| players::add_token(id, token));
    write(
        store,
        [
            bot.insert(),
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
    write(
        store,
        [players::revoke_tokens(ola.id, Some(&secrets::digest("b")))],
    )
    .await;
    assert_eq!([holder("a").await, holder("b").await], [None, Some(ola.id)]);
    assert_eq!(store.bots_with_tokens(ola.id).await.unwrap(), [bot.card()]);
    write(
        store,
        [
            players::revoke_token(&secrets::digest("c")),
            players::rename(wei.id, "Wei"),
        ],
    )
    .await;
    assert!(store.bots_with_tokens(ola.id).await.unwrap().is_empty());
    assert_eq!(store.bots_of(ola.id).await.unwrap().len(), 1);
    assert!(store.person_named("wEI").await.unwrap().unwrap().bot);
    assert!(store.place("with\0nul").await.unwrap().is_none());

    write(
        store,
        [true, true].map(|blocked| players::set_block(ola.id, wei.id, blocked)),
    )
    .await;
    assert_eq!(store.blocked_by(ola.id).await.unwrap()[0].name, "Wei");
    assert_eq!(store.estranged_from(wei.id).await.unwrap(), [ola.id]);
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
    assert!(store.has_admin().await.unwrap());
    write(store, players::erase(ola.id)).await;
    assert!(store.person(ola.id).await.unwrap().is_none() && holder("b").await.is_none());
}

async fn places_and_invites(store: &Store) {
    let (owner, guest) = (person(store, "Owner").await, person(store, "Guest").await);
    write(
        store,
        [places::create_lobby(
            "club",
            "Club",
            owner.id,
            Some("hash".into()),
        )],
    )
    .await;
    let lobbies = async |person| {
        store
            .lobbies_for(person)
            .await
            .unwrap()
            .into_iter()
            .map(|place| place.id)
            .collect::<Vec<_>>()
    };
    assert_eq!(lobbies(&owner).await, [MAIN, "club"]);
    assert_eq!(lobbies(&guest).await, [MAIN]);
    assert_eq!(store.lobbies_owned(owner.id).await.unwrap(), 1);

    let grant = Grant {
        id: "i".into(),
        place: "club".into(),
        opens_hall: false,
        makes_admin: false,
    };
    write(store, [grant.insert("secret", "family", Some(3))]).await;
    assert_eq!(
        store
            .grant_of_secret("secret")
            .await
            .unwrap()
            .unwrap()
            .place,
        "club"
    );
    let takers = (0..20).map(|_| {
        store.write(vec![
            places::admit("club", guest.id, Some("i")),
            grant.spend(),
        ])
    });
    assert_eq!(join_all(takers).await.iter().flatten().count(), 3);
    assert_eq!(store.invites("club").await.unwrap()[0].used, 3);
    assert!(
        store.grant_of_secret("secret").await.unwrap().is_none()
            && store.grant("i").await.unwrap().is_some()
    );
    assert_eq!(store.members("club").await.unwrap()[0].id, guest.id);

    let standing = async || {
        store
            .standing("club", &guest)
            .await
            .map(|s| (s.admitted, s.muted, s.banned))
            .unwrap()
    };
    write(
        store,
        [
            places::set_muted("club", guest.id, true),
            places::set_banned("club", guest.id, true),
        ],
    )
    .await;
    assert_eq!(standing().await, (true, true, true));
    for put_out in [
        places::revoke_invite("i", true),
        vec![places::expel("club", guest.id)],
        vec![places::expel_all("club")],
    ] {
        write(store, put_out).await;
        assert_eq!(standing().await, (false, true, true));
        write(store, [places::admit("club", guest.id, None)]).await;
    }
    write(store, [places::set_access(HALL, true, None)]).await;
    assert!(store.place(HALL).await.unwrap().unwrap().private);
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
    let writers = ["a1", "a4", "a7", "d1", "g1"].map(|point| {
        store.write(matches::append(
            header.key,
            2,
            9,
            &event(&format!("moved 0 {point}")),
        ))
    });
    assert_eq!(join_all(writers).await.iter().flatten().count(), 1);
    let (game, cards) = store.replay(header).await.unwrap();
    assert_eq!((game.rev, game.turn()), (3, Some(Seat::Second)));
    assert_eq!(cards.map(|card| card.unwrap().name), ["First", "Second"]);
}

async fn matches_are_found_as_they_stand(store: &Store) {
    let (host, friend) = (person(store, "Host").await, person(store, "Friend").await);
    let challenge = Options {
        opponent: Some(friend.id),
        ..options(Some(MAIN))
    };
    let header = table(store, challenge, &host, None).await;
    let code = header.code.as_deref().unwrap();
    let ids = |found: Vec<matches::Summary>| {
        Vec::from_iter(found.iter().map(|summary| summary.header.id))
    };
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
                &Header::new(host.id, options(None)),
                Some(code),
                [None; 2],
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
        ids(store.unfinished_in(MAIN, true, 9).await.unwrap()),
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
            .matches_to_wake((1 << 40) - 1, 0)
            .await
            .unwrap()
            .contains(&header.id)
    );
    assert!(
        store
            .matches_to_wake(1 << 40, 0)
            .await
            .unwrap()
            .contains(&header.id)
    );

    write(
        store,
        matches::append(
            header.key,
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
    write(
        store,
        matches::append(header.key, 2, 7, &event("ended - aborted -")),
    )
    .await;
    assert_eq!(store.count_unfinished(host.id).await.unwrap(), 1);
    assert_eq!(
        ids(store.matches_of(host.id, None, i64::MAX, 9).await.unwrap()),
        [header.id]
    );
    assert_eq!(
        ids(store
            .matches_of(host.id, Some(&friend), i64::MAX, 9)
            .await
            .unwrap()),
        [unlisted.id, header.id]
    );
}

async fn a_result_changes_ratings_once(store: &Store) {
    let (winner, loser) = (person(store, "Winner").await, person(store, "Loser").await);
    let header = table(store, options(None), &winner, Some(&loser)).await;
    let changes = async || {
        store
            .rating_changes(&header, [winner.id, loser.id], Some(Seat::First))
            .await
            .unwrap()
    };
    let (result, outdated) = (changes().await, changes().await);
    write(
        store,
        matches::append(header.key, 2, 7, &event("ended first resigned second"))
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
    let say = |text: &str| store.add_chat(MAIN, &talker, false, text.into());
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
    let recent = store.recent_chat(MAIN, talker.id).await.unwrap();
    assert_eq!(
        (recent.len(), recent[49].text.as_str()),
        (50, "?1 $1 '; \\ 界")
    );
    assert!(store.remove_chat(MAIN, recent[0].line).await.unwrap());
    assert!(!store.remove_chat(MAIN, recent[0].line).await.unwrap());
    assert_eq!(store.chat_of(talker.id).await.unwrap().len(), 499);
}
