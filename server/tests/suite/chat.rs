//! Who hears what.

use crate::common::*;

fn say(words: &str) -> Value {
    json!({"type": "chat", "text": words})
}

fn heard(client: &Client) -> Vec<String> {
    column(&client.received("chat").into(), "/text")
}

#[test]
fn spectators_never_reach_the_players_of_a_running_match() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let id = duel.id.clone();
    let [mut hinter, mut other] = [(); 2].map(|()| spectator(&server, &id));
    let here = |words| merged(say(words), json!({"match": id}));
    server
        .guest("Passer-by")
        .refused(here("hi"), "forbidden/not_following");
    duel.act(0, say("good luck"));
    hinter.ok(here("play d1"));
    other.sync(&id);
    assert_eq!(heard(&other), ["good luck", "play d1"]);
    assert_eq!(other.received("chat")[1]["spectator"], true);
    duel.seats[1].ok(on("watch", &id));
    duel.seats[1].settle();
    let new_tab = server.resume(&duel.seats[1]);
    assert!(has_seen(&new_tab, "good luck") && has_seen(&duel.seats[1], "good luck"));
    assert!(!has_seen(&new_tab, "play d1") && !has_seen(&duel.seats[1], "play d1"));

    duel.act(0, json!({"type": "resign"}));
    hinter.ok(here("well played"));
    duel.seats[1].settle();
    assert_eq!(heard(&duel.seats[1]), ["good luck", "well played"]);
}

#[test]
fn a_line_stays_plain_text_and_outlasts_a_crash() {
    let mut server = Server::start(&[]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let here = |words: &str| merged(say(words), json!({"lobby": "main"}));
    ola.refused(here("hi"), "forbidden/not_entered");
    enter(&mut ola, "main");
    enter(&mut wei, "main");
    let markup = "<b>'); DROP TABLE chat; -- 你好 🙂";
    ola.ok(here(markup));
    ola.ok(here(" two\nlines\u{1b}[2J\u{202e} "));
    ola.refused(here(&"界".repeat(1001)), "bad_message/too_long");
    wei.settle();
    assert_eq!(heard(&wei), [markup, "two lines[2J"]);
    server.restart();
    let lobby = enter(&mut server.resume(&wei), "main");
    assert_eq!(column(&lobby["chat"], "/text"), heard(&wei));
    assert_eq!(lobby["chat"][0]["from"]["id"], ola.id());
}

#[test]
fn a_block_stops_chat_challenges_and_pairings_until_it_is_lifted() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    duel.seats[0].ok(json!({"type": "block", "player": "wei"}));
    duel.act(1, say("rude"));
    duel.act(1, json!({"type": "resign"}));
    duel.refused(1, about("offer", "rematch"), "forbidden/blocked");
    let [ola, wei] = &mut duel.seats;
    enter(ola, "main");
    enter(wei, "main");
    wei.ok(merged(say("rude"), json!({"lobby": "main"})));
    enter(ola, "main");
    ola.ok(on("watch", &duel.id));
    assert!(!has_seen(ola, "rude"));
    let challenge = morris(json!({"type": "create", "opponent": {"player": "Ola"}}));
    wei.refused(challenge.clone(), "forbidden/blocked");
    let (table, _) = create(ola, json!({"lobby": "main"}));
    wei.refused(on("join", &table), "forbidden/blocked");
    for seeker in [&mut *ola, &mut *wei] {
        assert_eq!(
            seeker.ok(morris(json!({"type": "seek"}))).get("match"),
            None
        );
    }
    let blocked = &ola.ok(json!({"type": "account"}))["account"]["blocked"];
    assert_eq!(column(blocked, "/name"), ["Wei"]);
    ola.ok(json!({"type": "unblock", "player": wei.id()}));
    wei.ok(challenge);
}
