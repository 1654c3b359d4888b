//! Lobbies, their lists and their locks.

use crate::common::*;

/// Waits for the batch in which a list of `lobby_changes` has this text.
fn change(client: &mut Client, list: &str, holding: &str) -> Value {
    client.wait(|message| {
        message["type"] == "lobby_changes" && message[list].to_string().contains(holding)
    })
}

#[test]
fn a_lobby_tells_of_people_and_tables_as_they_change() {
    let server = Server::start(&[]);
    let [mut ola, mut wei, mut onlooker] =
        ["Ola", "Wei", "Onlooker"].map(|name| server.guest(name));
    let snapshot = enter(&mut onlooker, "main");
    assert_eq!(column(&snapshot["people"], "/name"), ["Onlooker"]);
    assert_eq!(snapshot["locked"], false);
    enter(&mut ola, "main");
    assert_eq!(change(&mut onlooker, "people", ola.id())["people_count"], 2);
    let (id, code) = create(&mut ola, json!({"lobby": "main"}));
    let table = &change(&mut onlooker, "tables", &id)["tables"][0];
    assert_eq!(
        (&table["status"], &table["options"]),
        (&json!("waiting"), &ola.state(&id)["options"])
    );
    wei.ok(on("join", &id));
    change(&mut onlooker, "tables", "playing");
    wei.ok(on("abort", &id));
    change(&mut onlooker, "tables_gone", &id);
    ola.ok(json!({"type": "leave", "lobby": "main"}));
    change(&mut onlooker, "people_gone", ola.id());
    assert!(!has_seen(&onlooker, &code));

    ola.unread.clear();
    onlooker.ok(json!({"type": "chat", "lobby": "main", "text": "anyone?"}));
    ola.settle();
    assert!(ola.unread.iter().all(|message| message["type"] == "state"));
}

#[test]
fn a_table_is_hidden_while_its_creator_is_away_unless_it_is_correspondence() {
    let mut server = Server::start(&[]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let (live, _) = create(&mut ola, json!({"lobby": "main"}));
    let (by_post, _) = create(
        &mut ola,
        json!({"lobby": "main", "clock": {"per_move_ms": 86_400_000}}),
    );
    assert_eq!(
        column(&enter(&mut wei, "main")["tables"], "/match").len(),
        2
    );
    let token = json!({"token": ola.token()});
    drop(ola);
    assert_eq!(
        change(&mut wei, "tables_gone", &live)["tables_gone"],
        json!([live])
    );
    server.restart();
    let mut wei = server.resume(&wei);
    assert_eq!(
        column(&enter(&mut wei, "main")["tables"], "/match"),
        [by_post]
    );
    let _back = server.hello(token);
    change(&mut wei, "tables", &live);
}

#[test]
fn a_lobbys_password_is_needed_once() {
    let mut server = Server::start(&[]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let lobby =
        text(&ola.ok(json!({"type": "create_lobby", "name": "Club", "password": "żółw"}))["lobby"]);
    assert_eq!(enter(&mut ola, &lobby)["locked"], true);
    let with = |password: Value| json!({"type": "enter", "lobby": lobby, "password": password});
    wei.refused(with(json!(null)), "unauthorized/lobby_locked");
    wei.refused(with(json!("zolw")), "unauthorized/wrong_password");
    wei.ok(with(json!("z\u{307}o\u{301}łw")));
    server.restart();
    let mut wei = server.resume(&wei);
    assert_eq!(enter(&mut wei, &lobby)["owner"]["name"], "Ola");
    assert_eq!(
        column(&wei.ok(json!({"type": "lobbies"}))["lobbies"], "/name"),
        ["Main", "Club"]
    );
    for unknown in ["", "nowhere", "../main"] {
        wei.refused(json!({"type": "enter", "lobby": unknown}), "not_found");
    }
}

#[test]
fn nothing_of_a_locked_lobby_shows_outside() {
    let server = Server::start(&[]);
    let [mut ola, mut wei, mut outsider] =
        ["Ola", "Wei", "Outsider"].map(|name| server.guest(name));
    let (lobby, secret) = club(&mut ola);
    assert_eq!(
        wei.ok(json!({"type": "redeem", "invite": secret}))["lobby"],
        lobby
    );
    let (table, code) = create(&mut ola, json!({"lobby": lobby}));
    let mut duel = Duel::between([ola, wei], json!({"game": "xiangqi", "lobby": lobby}));
    duel.play(&["h2e2", "h9g7"]);
    let id = duel.id.clone();
    for _stage in ["playing", "finished"] {
        for request in [
            on("watch", &id),
            on("join", &table),
            json!({"type": "join", "code": code}),
            json!({"type": "peek", "code": code}),
            morris(json!({"type": "create", "lobby": lobby})),
            morris(json!({"type": "seek", "lobby": lobby})),
            json!({"type": "chat", "lobby": lobby, "text": "hi"}),
        ] {
            outsider.refused(request, "forbidden/members_only");
        }
        assert!(
            server
                .hello(json!({"matches": [id]}))
                .received("state")
                .is_empty()
        );
        for token in [None, Some(outsider.token())] {
            assert_eq!(record(&server, &id, token).status, 403);
            assert_eq!(
                record(&server, &format!("{id}?format=pgn"), token).status,
                403
            );
            assert!(listed(&server, "Ola", token).is_empty());
        }
        duel.act(0, json!({"type": "resign"}));
    }
    assert_eq!(enter(&mut outsider, "main")["tables"], json!([]));
    outsider.ok(json!({"type": "lobbies"}));
    let pages = ["/metrics".into(), format!("/l/{lobby}"), format!("/m/{id}")]
        .map(|path| server.get(&path, None).text);
    for private in [lobby.as_str(), "Club", "h2e2"] {
        assert!(
            !has_seen(&outsider, private) && !pages.concat().contains(private),
            "{private}"
        );
    }
    outsider.ok(json!({"type": "redeem", "invite": secret}));
    assert_eq!(
        listed(&server, "Ola", Some(outsider.token())),
        [&*id, &table]
    );
    outsider.ok(on("watch", &id));
}

#[test]
fn a_code_sent_as_an_invite_opens_that_match_and_not_its_lobby() {
    let server = Server::start(&[]);
    let mut ola = server.guest("Ola");
    let (lobby, _) = club(&mut ola);
    let (_, code) = create(&mut ola, json!({"lobby": lobby}));
    let (other, _) = create(&mut ola, json!({"lobby": lobby}));
    let mut friend = server.hello(json!({"invite": code}));
    friend.ok(json!({"type": "join", "code": code}));
    friend.refused(on("watch", &other), "forbidden/members_only");
    friend.refused(json!({"type": "enter", "lobby": lobby}), "unauthorized");
}

#[test]
fn a_challenge_from_a_locked_lobby_needs_a_member() {
    let server = Server::start(&[]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let (lobby, secret) = club(&mut ola);
    let challenge =
        morris(json!({"type": "create", "lobby": lobby, "opponent": {"player": "Wei"}}));
    ola.refused(challenge.clone(), "forbidden");
    wei.ok(json!({"type": "redeem", "invite": secret}));
    wei.ok(on("join", &text(&ola.ok(challenge)["match"])));
    create(&mut ola, json!({"lobby": lobby, "opponent": {"house": 1}}));
}

#[test]
fn a_new_password_can_expel_a_lobbys_members() {
    let server = Server::start(&[]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let lobby = text(&ola.ok(json!({"type": "create_lobby", "name": "Club"}))["lobby"]);
    let (table, _) = create(&mut ola, json!({"lobby": lobby}));
    enter(&mut wei, &lobby);
    wei.ok(on("watch", &table));
    wei.ok(morris(json!({"type": "seek", "lobby": lobby})));
    ola.ok(json!({"type": "set_access", "lobby": lobby, "private": true}));
    enter(&mut wei, &lobby);

    ola.ok(json!({"type": "set_access", "lobby": lobby, "password": "new", "expel": true}));
    assert_eq!(wei.wait_for("lobby_left")["lobby"], lobby);
    assert_eq!(wei.wait_for("error")["match"], table);
    assert_eq!(wei.settle()["matches"], json!({}));
    assert_eq!(enter(&mut ola, &lobby)["seeks"], json!([]));
    ola.ok(json!({"type": "chat", "lobby": lobby, "text": "among ourselves"}));
    wei.refused(json!({"type": "enter", "lobby": lobby}), "unauthorized");
    assert!(!has_seen(&wei, "among ourselves"));
    wei.ok(json!({"type": "enter", "lobby": lobby, "password": "new"}));
}
