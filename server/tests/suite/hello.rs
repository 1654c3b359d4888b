//! The first message, and who a socket speaks for.

use crate::common::*;

#[test]
fn a_guest_is_welcomed_and_known_again_by_the_token() {
    let server = Server::start(&[]);
    let ola = server.guest("Ola");
    assert_eq!(ola.name(), "Ola");
    assert_eq!(ola.welcome["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(ola.welcome["limits"]["message_bytes"], 16384);
    assert_eq!(ola.welcome["limits"]["claim_after_ms"], 120_000);
    let again = server.hello(json!({"token": ola.token(), "name": "Other"}));
    assert_eq!(again.welcome, ola.welcome);
    assert!(server.hello(json!({})).name().starts_with("Guest-"));
}

#[test]
fn a_hello_without_an_id_gets_its_welcome_alone() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    client.send(json!({"type": "hello", "protocol": 1}));
    client.send(json!({"type": "ping"}));
    client.wait_for("pong");
    assert_eq!(column(&client.unread.into(), "/type"), ["welcome"]);
}

#[test]
fn a_taken_name_gets_a_suffix_whatever_its_case_or_form() {
    let server = Server::start(&[]);
    for (name, alike) in [
        ("Zoë", "ZOE\u{308}"),
        ("Оля", "оля"),
        ("小明", "小\u{200b}明"),
        ("Wei", "Ｗｅｉ"),
    ] {
        assert_eq!(server.guest(name).name(), name);
        let second = server.guest(alike);
        let suffix = second.name().rsplit_once('-').expect("a suffix").1;
        assert!(suffix.parse::<u32>().is_ok(), "{}", second.name());
    }
    assert_ne!(server.guest("house 1").name(), "house 1");
    assert_eq!(server.guest(" A\u{1b}\n la ").name(), "A la");
}

#[test]
fn a_failed_hello_names_the_cause_and_closes_the_socket() {
    let server = Server::start(&[]);
    let login = json!({"name": "Ola", "password": PASSWORD});
    for (fields, expected) in [
        (json!({"token": "nonsense"}), "unauthorized/unknown_token"),
        (json!({"token": ""}), "unauthorized/unknown_token"),
        (json!({"login": login}), "unauthorized/wrong_login"),
        (
            json!({"token": "x", "login": login}),
            "bad_message/bad_field",
        ),
        (json!({"pasword": "x"}), "bad_message/bad_field"),
        (json!({"name": "x".repeat(41)}), "bad_message/too_long"),
        (json!({"name": "\u{200b}"}), "bad_message/bad_field"),
        (
            json!({"matches": vec![NO_MATCH; 201]}),
            "bad_message/too_long",
        ),
        (
            json!({"type": "ping", "protocol": null}),
            "bad_message/bad_field",
        ),
    ] {
        let mut client = server.connect();
        assert_eq!(cause(&client.hello(fields.clone())), expected, "{fields}");
        client.wait_closed();
        assert_eq!(client.close_code, Some(1008));
    }
    let mut client = server.connect();
    client.send(json!({"type": "ping"}));
    assert_eq!(dismissal(&mut client), "unauthorized/hello_first");
}

#[test]
fn another_protocol_is_named_as_the_cause() {
    let server = Server::start(&[]);
    for fields in [json!({"protocol": 2}), json!({"protocol": 2, "later": 1})] {
        let error = server.connect().hello(fields);
        assert_eq!(error["code"], "unsupported_protocol", "{error}");
        assert_eq!(error["params"]["supported"], json!([1]));
    }
}

#[test]
fn hello_brings_unfinished_matches_named_ones_and_challenges() {
    let server = Server::start(&[]);
    let mut running = under_way(&server, json!({}));
    let ola = &mut running.seats[0];
    let (waiting, code) = create(ola, json!({}));
    let (over, _) = create(ola, json!({}));
    ola.ok(on("abort", &over));
    let mut others = under_way(&server, json!({}));
    let challenged = json!({"opponent": {"player": ola.id()}});
    let (challenge, _) = create(&mut others.seats[0], challenged);

    let back = server.hello(json!({"token": ola.token(), "matches": [others.id, NO_MATCH]}));
    assert!(back.frames[0].starts_with(r#"{"type":"welcome""#));
    let states = Value::from(back.received("state"));
    assert_eq!(
        column(&states, "/match"),
        [&*running.id, &waiting, &others.id]
    );
    assert_eq!(column(&states[0]["history"], "/move"), ["a1", "b2"]);
    assert_eq!(states[1]["code"], code);
    assert_eq!(states[2]["you"], Value::Null);
    assert_eq!(back.received("error")[0]["match"], NO_MATCH);
    assert_eq!(back.received("challenge")[0]["match"], challenge);
}

#[test]
fn a_public_id_gives_no_seat() {
    let server = Server::start(&[]);
    let duel = under_way(&server, json!({}));
    let ola = &duel.seats[0];
    let with_id = knock(&server, json!({"token": ola.id()}));
    assert_eq!(with_id, "unauthorized/unknown_token");
    let mut namesake = server.hello(json!({"name": ola.name(), "matches": [duel.id]}));
    let played = json!({"type": "move", "match": duel.id, "move": "d1"});
    namesake.refused(played.clone(), "forbidden/no_seat");
    namesake.refused(merged(played, json!({"seat": "first"})), "bad_message");
    assert!(!has_seen(&namesake, ola.token()));
}

#[test]
fn two_tabs_agree_and_closing_one_leaves_the_player_present() {
    let server = Server::start(&[]);
    let Duel { id, seats, .. } = under_way(&server, json!({}));
    let [mut old_tab, mut wei] = seats;
    let mut new_tab = server.resume(&old_tab);
    let played = json!({"type": "move", "match": id, "move": "d1", "step": 2});
    new_tab.ok(played.clone());
    old_tab.ok(played);
    assert_eq!(old_tab.state(&id), new_tab.state(&id));

    drop(old_tab);
    eventually("the old tab to go", || {
        (server.metric("boardhall_sockets", None) == 2.0).then_some(())
    });
    let rev = wei.sync(&id)["rev"].clone();
    let is_online = |state: &Value| state["players"]["first"]["online"] == true;
    assert!(wei.received("state").iter().all(is_online));

    let token = new_tab.token().to_owned();
    drop(new_tab);
    assert_eq!(wei.wait_state(&id, |state| !is_online(state))["rev"], rev);
    let _back = server.hello(json!({"token": token}));
    wei.wait_state(&id, is_online);
}

#[test]
fn a_seat_is_resumed_while_the_old_socket_still_hangs() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let awake = server.resume(&duel.seats[0]);
    let _asleep = std::mem::replace(&mut duel.seats[0], awake);
    duel.play(&["d1", "d2"]);
    assert_eq!(duel.state(0)["ply"], 4);
}

#[test]
fn a_pong_gives_the_rev_of_each_match_on_the_socket() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let other = under_way(&server, json!({}));
    duel.play(&["d1"]);
    duel.seats[0].ok(on("watch", &other.id));
    let revs = json!({&duel.id: duel.state(0)["rev"], &other.id: other.state(0)["rev"]});
    assert_eq!(duel.seats[0].settle()["matches"], revs);
    duel.seats[0].ok(on("unwatch", &other.id));
    assert_eq!(duel.seats[0].settle()["matches"].get(&other.id), None);
}
