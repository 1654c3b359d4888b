//! Matches, their results and their notices.

use super::*;

pub async fn one_of_many_writers_gets_a_revision(store: &Store) {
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

pub async fn matches_are_found_as_they_stand(store: &Store) {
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

pub async fn a_result_changes_ratings_once(store: &Store) {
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

pub async fn a_seat_needs_a_player_with_room(store: &Store) {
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

pub async fn changed_deadlines_wake_sleeping_matches_once(store: &Store) {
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

pub async fn scores_are_counted_across_parts(store: &Store) {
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
        [crate::store::sql!(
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

pub async fn a_notice_shares_its_commit_and_goes_to_one_taker(store: &mut Store) {
    store.outbox.subscribe(crate::store::outbox::Subscription {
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
