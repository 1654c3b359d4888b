//! One suite for both databases.

#[path = "../../../tests/services/mod.rs"]
pub(super) mod services;

mod learning;
mod people;
mod play;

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
    people::a_write_is_whole_or_nothing(&store).await;
    people::players_tokens_and_blocks(&store).await;
    people::places_and_invites(&store).await;
    play::one_of_many_writers_gets_a_revision(&store).await;
    play::matches_are_found_as_they_stand(&store).await;
    play::a_result_changes_ratings_once(&store).await;
    people::chat_is_text_and_is_trimmed(&store).await;
    play::a_seat_needs_a_player_with_room(&store).await;
    play::changed_deadlines_wake_sleeping_matches_once(&store).await;
    people::armies_are_replaced_only_on_request(&store).await;
    people::only_guests_who_did_nothing_are_idle(&store).await;
    play::scores_are_counted_across_parts(&store).await;
    learning::askers_take_turns_and_a_review_is_kept_once(&store).await;
    learning::a_first_try_moves_both_ratings(&store).await;
    learning::studies_are_limited_and_go_with_their_author(&store).await;
    assert!(store.is_healthy());

    store.save_time().await.unwrap();
    let kept = person(&store, "Kept").await;
    drop(store);
    let mut store = Store::open(open().await, Default::default()).await.unwrap();
    play::a_notice_shares_its_commit_and_goes_to_one_taker(&mut store).await;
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
