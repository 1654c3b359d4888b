//! Players, places, chat and armies.

use super::*;

pub async fn a_write_is_whole_or_nothing(store: &Store) {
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

pub async fn players_tokens_and_blocks(store: &Store) {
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

pub async fn places_and_invites(store: &Store) {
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

pub async fn chat_is_text_and_is_trimmed(store: &Store) {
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

pub async fn armies_are_replaced_only_on_request(store: &Store) {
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

pub async fn only_guests_who_did_nothing_are_idle(store: &Store) {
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
