//! How two players come to one match, and who may watch it.

use crate::common::*;

#[test]
fn a_new_match_waits_with_its_defaults_filled_in() {
    let server = Server::start(&[]);
    let mut ola = server.guest("Ola");
    let (id, code) = create(&mut ola, json!({}));
    let state = ola.state(&id).clone();
    assert_eq!(
        (&state["status"], &state["code"]),
        (&json!("waiting"), &json!(code))
    );
    assert_eq!(state["legal"], json!([]));
    let options = json!({
        "game": "morris", "variant": "classic", "seat": "random", "clock": null, "lobby": null,
        "opponent": null, "position": null, "rated": false, "spectators": true
    });
    assert_eq!(state["options"], options);
    ola.refused(
        json!({"type": "move", "match": id, "move": "a1"}),
        "wrong_status",
    );
    ola.refused(json!({"type": "join", "code": code}), "forbidden/own_match");
}

#[test]
fn the_seat_is_the_one_asked_for_or_drawn_by_lot() {
    let server = Server::start(&[]);
    let mut ola = server.guest("Ola");
    let mut seat_for = |asked: &str| {
        let (id, _) = create(&mut ola, json!({"seat": asked}));
        text(&ola.state(&id)["you"])
    };
    for seat in SEATS {
        assert_eq!(seat_for(seat), seat);
        assert!((0..40).any(|_| seat_for("random") == seat));
    }
}

#[test]
fn repeating_a_key_gives_the_same_match_to_the_same_player() {
    let mut server = Server::start(&[]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let first = create(&mut ola, json!({"key": "k"}));
    assert_eq!(create(&mut ola, json!({"key": "k"})), first);
    assert_ne!(create(&mut ola, json!({"key": "K"})), first);
    assert_ne!(create(&mut wei, json!({"key": "k"})), first);
    server.restart();
    assert_eq!(create(&mut server.resume(&ola), json!({"key": "k"})), first);
}

#[test]
fn only_joining_with_the_code_takes_the_seat() {
    let server = Server::start(&[]);
    let [mut ola, mut wei, mut late] = ["Ola", "Wei", "Late"].map(|name| server.guest(name));
    let (id, code) = create(&mut ola, json!({"variant": "lasker"}));
    assert_eq!(server.get(&format!("/j/{code}"), None).status, 200);
    let peeked = late.ok(json!({"type": "peek", "code": code}));
    assert_eq!(peeked["creator"]["name"], "Ola");
    assert_eq!(peeked["status"], "waiting");
    assert_eq!(peeked["options"]["variant"], "lasker");
    late.ok(on("watch", &id));
    late.refused(on("join", &id), "forbidden/code_needed");
    late.refused(json!({"type": "join", "code": id}), "not_found");
    assert!(!has_seen(&late, &code) && !record(&server, &id, None).text.contains(&code));

    let pasted = format!(" {}/ ", server.url(&format!("/j/{}", code.to_uppercase())));
    assert_eq!(wei.ok(json!({"type": "join", "code": pasted}))["match"], id);
    let rev = wei.state(&id)["rev"].clone();
    wei.ok(json!({"type": "join", "code": code}));
    assert_eq!(wei.sync(&id)["rev"], rev);
    late.refused(json!({"type": "join", "code": code}), "match_full");
    assert_eq!(
        late.ok(json!({"type": "peek", "code": code}))["status"],
        "playing"
    );
    assert_eq!(ola.sync(&id).get("code"), None);
}

#[test]
fn of_many_who_join_at_once_one_gets_the_seat() {
    let server = Server::start(&[]);
    let (_, code) = create(&mut server.guest("Ola"), json!({}));
    let mut rivals: Vec<_> = (0..8).map(|_| server.guest("Rival")).collect();
    for rival in &mut rivals {
        rival.send(json!({"type": "join", "code": code, "id": 99}));
    }
    let mut answers: Vec<_> = rivals
        .iter_mut()
        .map(|rival| cause(&rival.answer(99)))
        .collect();
    answers.sort();
    assert_eq!(answers[..7], ["match_full/match_full"; 7]);
    assert_eq!(answers[7], "ok");
}

#[test]
fn a_withdrawn_table_cannot_be_joined() {
    let server = Server::start(&[]);
    let mut ola = server.guest("Ola");
    let (id, code) = create(&mut ola, json!({}));
    ola.ok(on("abort", &id));
    assert_eq!(ola.state(&id)["result"], no_winner("aborted"));
    let mut wei = server.guest("Wei");
    wei.refused(
        json!({"type": "join", "code": code}),
        "wrong_status/match_over",
    );
}

#[test]
fn a_challenge_keeps_the_seat_for_one_player() {
    let server = Server::start(&[]);
    let [mut ola, mut wei, mut other] = ["Ola", "Wei", "Other"].map(|name| server.guest(name));
    let (id, code) = create(&mut ola, json!({"opponent": {"player": "wEI"}}));
    let challenge = wei.wait_for("challenge");
    assert_eq!(challenge["match"], id);
    assert_eq!(challenge["from"]["id"], ola.id());
    assert_eq!(challenge["options"], ola.state(&id)["options"]);
    let decline = merged(about("decline", "challenge"), json!({"match": id}));
    other.refused(on("join", &id), "forbidden/seat_reserved");
    other.refused(
        json!({"type": "join", "code": code}),
        "forbidden/seat_reserved",
    );
    other.refused(decline, "forbidden/not_challenged");
    wei.ok(on("join", &id));
    assert_eq!(wei.wait_for("challenge_ended")["match"], id);
    ola.wait_state(&id, |state| state["status"] == "playing");
}

#[test]
fn a_declined_or_withdrawn_challenge_ends_for_both() {
    let server = Server::start(&[]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let against_wei = json!({"opponent": {"player": wei.id()}});
    let (declined, _) = create(&mut ola, against_wei.clone());
    wei.ok(merged(
        about("decline", "challenge"),
        json!({"match": declined}),
    ));
    assert_eq!(
        ola.wait_state(&declined, is_finished)["result"],
        no_winner("aborted")
    );
    let (withdrawn, _) = create(&mut ola, against_wei);
    ola.ok(on("abort", &withdrawn));
    wei.wait(|message| message["type"] == "challenge_ended" && message["match"] == withdrawn);
    assert!(server.resume(&wei).received("challenge").is_empty());
}

#[test]
fn only_like_seeks_of_different_players_are_paired() {
    let server = Server::start(&[]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let seek = json!({"type": "seek", "game": "morris", "clock": {"per_move_ms": 60_000}});
    let lobby = wei.ok(json!({"type": "create_lobby", "name": "Attic"}))["lobby"].clone();
    ola.ok(seek.clone());
    let mut tab = server.resume(&ola);
    assert_eq!(tab.ok(seek.clone()).get("match"), None);
    tab.ok(json!({"type": "unseek"}));
    for unlike in [
        json!({"game": "draughts"}),
        json!({"variant": "twelve"}),
        json!({"clock": null}),
        json!({"clock": {"per_move_ms": 60_001}}),
        json!({"rated": true}),
        json!({"lobby": lobby}),
    ] {
        assert_eq!(wei.ok(merged(seek.clone(), unlike)).get("match"), None);
    }
    let id = text(&wei.ok(merged(seek.clone(), json!({"variant": "classic"})))["match"]);
    assert_eq!(wei.state(&id)["options"]["clock"], seek["clock"]);
    for socket in [&mut ola, &mut tab] {
        let state = socket.wait_state(&id, |state| state["status"] == "playing");
        assert_ne!(state["you"], wei.state(&id)["you"]);
    }
    assert_eq!(server.guest("Third").ok(seek).get("match"), None);
}

#[test]
fn a_seek_ends_when_withdrawn_or_with_its_socket() {
    let server = Server::start(&[]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    for game in GAMES {
        ola.ok(json!({"type": "seek", "game": game}));
    }
    ola.ok(json!({"type": "unseek", "game": "morris"}));
    let seeks = &enter(&mut wei, "main")["seeks"];
    assert_eq!(column(seeks, "/game"), ["draughts", "xiangqi", "junqi"]);
    drop(ola);
    wei.wait(|message| message["type"] == "lobby_changes" && message["seeks"] == json!([]));
    assert_eq!(
        wei.ok(json!({"type": "seek", "game": "junqi"}))
            .get("match"),
        None
    );
}

#[test]
fn a_spectator_follows_and_cannot_act() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let id = duel.id.clone();
    let mut watcher = server.guest("Kibitzer");
    watcher.refused(on("sync", &id), "forbidden/not_following");
    watcher.ok(on("watch", &id));
    assert_eq!(
        column(&watcher.state(&id)["history"], "/move"),
        ["a1", "b2"]
    );
    duel.play(&["d1"]);
    let seen = watcher.wait_state(&id, |state| state["ply"] == 3);
    assert_eq!((&seen["you"], &seen["legal"]), (&Value::Null, &json!([])));
    for request in [
        json!({"type": "move", "move": "d2"}),
        json!({"type": "resign"}),
        json!({"type": "claim"}),
        about("offer", "draw"),
        about("accept", "rematch"),
    ] {
        watcher.refused(merged(request, json!({"match": id})), "forbidden/no_seat");
    }
    watcher.ok(on("unwatch", &id));
    duel.play(&["d2"]);
    duel.act(0, json!({"type": "resign"}));
    watcher.ok(on("watch", &id));
    let plies: Vec<_> = watcher
        .received("state")
        .iter()
        .map(|state| number(&state["ply"]))
        .collect();
    assert_eq!(plies, [2, 3, 4]);
    assert_eq!(watcher.sync(&id)["result"], won("second", "resigned"));
}

#[test]
fn an_unlisted_match_shows_only_in_its_players_listing() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let (public, _) = create(&mut duel.seats[0], json!({"lobby": "main"}));
    let mut other = server.guest("Other");
    assert_eq!(
        column(&enter(&mut other, "main")["tables"], "/match"),
        [&*public]
    );
    assert_eq!(listed(&server, "Ola", None), [&*public]);
    assert_eq!(listed(&server, "Ola", Some(other.token())), [&*public]);
    assert_eq!(
        listed(&server, "Ola", Some(duel.seats[1].token())),
        [&*public, &duel.id]
    );
    assert_eq!(record(&server, &duel.id, None).status, 200);
}

#[test]
fn without_spectators_nobody_else_sees_the_match_even_afterwards() {
    let server = Server::start(&[]);
    let options = json!({"game": "draughts", "spectators": false, "lobby": "main"});
    let mut duel = Duel::start(&server, options);
    duel.play(&["c3-d4", "b6-a5"]);
    let (id, mut admin) = (duel.id.clone(), server.admin());
    for _stage in ["playing", "finished"] {
        admin.refused(on("watch", &id), "forbidden/no_spectators");
        let by_hello = server.hello(json!({"matches": [id]}));
        assert!(by_hello.received("state").is_empty());
        assert_eq!(enter(&mut admin, "main")["tables"], json!([]));
        for token in [None, Some(admin.token())] {
            assert_eq!(record(&server, &id, token).status, 403);
            assert_eq!(
                record(&server, &format!("{id}?format=pdn"), token).status,
                403
            );
            assert!(listed(&server, "Ola", token).is_empty());
        }
        assert_eq!(
            record(&server, &id, Some(duel.seats[1].token())).status,
            200
        );
        duel.act(0, json!({"type": "resign"}));
    }
}
