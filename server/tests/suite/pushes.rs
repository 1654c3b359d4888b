//! Who is told what through Web Push.

use crate::common::*;
use crate::support::push::{PushService, bytes, decrypt};

pub fn hall() -> (Server, PushService) {
    let service = PushService::start();
    (Server::start(&service.flags()), service)
}

pub fn count(server: &Server, table: &str) -> i64 {
    let query = format!("SELECT COUNT(*) FROM {table}");
    server
        .database()
        .query_row(&query, [], |row| row.get(0))
        .unwrap()
}

/// Waits until no push is left to send, and gives how many the device has not read.
#[track_caller]
pub fn left_over(server: &Server, service: &PushService, device: &str) -> usize {
    eventually("the outbox to empty", || {
        (count(server, "outbox WHERE consumer = 'push'") == 0).then_some(())
    });
    service.unread(device)
}

/// The second seat's phone is in their pocket, and the first is to move.
pub fn pocketed(server: &Server, service: &PushService, device: &str, options: Value) -> Duel {
    let mut duel = under_way(server, options);
    service.pocket(&mut duel.seats[1], device, json!({}));
    duel
}

#[test]
fn the_tests_browser_reads_the_example_of_rfc_8291() {
    let body = "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN";
    assert_eq!(
        decrypt(&bytes(body)),
        b"When I grow up, I want to be a watermelon"
    );
}

#[test]
fn a_move_reaches_a_closed_tab_encrypted_and_signed() {
    let (server, service) = hall();
    let Duel {
        id,
        seats: [mut ola, mut wei],
        ..
    } = under_way(&server, json!({"clock": {"per_move_ms": 86_400_000}}));
    wei.ok(service.subscription("phone?token=1"));
    let key = text(&wei.welcome["push_key"]);
    drop(wei);
    ola.wait_state(&id, |state| state["players"]["second"]["online"] == false);
    ola.ok(json!({"type": "move", "match": id, "move": "d1"}));
    let push = service.next("phone?token=1");
    let opponent = json!({"id": ola.id(), "name": "Ola"});
    assert_eq!(
        push.payload(),
        json!({"kind": "turn", "match": id, "game": "morris", "variant": "classic", "opponent": opponent, "you": "second"})
    );
    let claims = push.claims(&key);
    assert_eq!(claims["aud"], service.origin);
    assert!(text(&claims["sub"]).starts_with("mailto:"));
    let header = |name: &str| push.headers[name].as_str();
    assert_eq!(
        [header("content-encoding"), header("urgency")],
        ["aes128gcm", "high"]
    );
    assert!((86_400..=3 * 86_400).contains(&header("ttl").parse().unwrap()));
    assert!(header("topic").len() == 32 && header("topic") != id.replace('-', ""));
    assert_eq!(left_over(&server, &service, "phone?token=1"), 0);
    assert_eq!(server.metric("boardhall_pushes_sent_total", None), 1.0);
}

#[test]
fn a_move_that_is_seen_or_has_no_device_to_go_to_writes_no_row() {
    let (server, service) = hall();
    let mut duel = under_way(&server, json!({"clock": {"initial_ms": 600_000}}));
    let rows_ever = || count(&server, "sqlite_sequence WHERE name = 'outbox' AND seq > 0");
    duel.seats[0].ok(json!({"type": "look", "hidden": true}));
    duel.seats[1].ok(service.subscription("phone"));
    duel.play(&["d1", "d2"]);
    duel.act(1, json!({"type": "look"}));
    duel.play(&["a7", "b6"]);
    let mut laptop = server.resume(&duel.seats[1]);
    duel.seats[1].ok(json!({"type": "look", "hidden": true}));
    duel.play(&["g4", "f4"]);
    assert_eq!(rows_ever(), 0);

    laptop.ok(on("look", NO_MATCH));
    duel.play(&["d5"]);
    service.expect("phone", "turn", &duel.id);
    assert_eq!(rows_ever(), 1);
}

#[test]
fn a_challenge_a_taken_invite_and_a_result_are_told_but_not_ones_own_doing() {
    let (server, service) = hall();
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    service.pocket(&mut ola, "ola", json!({}));
    service.pocket(&mut wei, "wei", json!({}));
    let (id, _) = create(
        &mut ola,
        json!({"opponent": {"player": "Wei"}, "seat": "first"}),
    );
    assert_eq!(
        service.expect("wei", "challenge", &id)["opponent"]["name"],
        "Ola"
    );
    wei.ok(on("join", &id));
    assert_eq!(
        service.expect("ola", "begun", &id)["opponent"]["name"],
        "Wei"
    );
    let mut duel = Duel {
        id: id.clone(),
        code: String::new(),
        seats: [ola, wei],
    };
    duel.seats[0].wait_state(&id, |state| state["status"] == "playing");
    for (text, device) in [("a1", "wei"), ("b2", "ola")] {
        duel.play(&[text]);
        service.expect(device, "turn", &id);
    }
    duel.act(1, about("offer", "takeback"));
    duel.act(0, about("accept", "takeback"));
    service.expect("wei", "turn", &id);
    duel.act(1, json!({"type": "resign"}));
    let result = service.expect("ola", "result", &id);
    assert_eq!(
        [&result["result"], &result["you"]],
        [&won("first", "resigned"), &json!("first")]
    );

    duel.act(0, about("offer", "rematch"));
    duel.seats[1].ok(json!({"type": "look"}));
    let next = text(&duel.act(1, about("accept", "rematch"))["match"]);
    service.expect("ola", "begun", &next);
    let (declined, _) = create(&mut duel.seats[0], json!({"opponent": {"player": "Wei"}}));
    duel.seats[1].ok(merged(
        about("decline", "challenge"),
        json!({"match": declined}),
    ));
    assert_eq!(
        service.expect("ola", "result", &declined)["result"],
        no_winner("aborted")
    );
    assert_eq!(
        ["ola", "wei"].map(|device| left_over(&server, &service, device)),
        [0, 0]
    );
}

#[test]
fn junqi_tells_of_the_first_turn_and_of_no_piece() {
    let (server, service) = hall();
    let mut duel = Duel::seated(
        [server.guest("Ola"), server.guest("Wei")],
        json!({"game": "junqi"}),
    );
    service.pocket(&mut duel.seats[0], "phone", json!({}));
    duel.set_up([LAYOUT, "random"]);
    let payload = service.expect("phone", "turn", &duel.id);
    let fields = Vec::from_iter(payload.as_object().unwrap().keys().map(String::as_str));
    let known = ["game", "kind", "match", "opponent", "variant", "you"];
    assert!(
        fields.iter().all(|field| known.contains(field)),
        "{payload}"
    );
}

#[test]
fn time_running_low_is_told_once_and_then_the_loss() {
    let (server, service) = hall();
    let mut duel = under_way(&server, json!({"clock": {"per_move_ms": 15_000}}));
    service.pocket(&mut duel.seats[0], "phone", json!({}));
    let left = number(&service.expect("phone", "time_low", &duel.id)["left_ms"]);
    assert!(left <= 3000, "{left}");
    assert_eq!(
        service.expect("phone", "result", &duel.id)["result"],
        won("second", "timeout")
    );
}

#[test]
fn a_sleeping_match_wakes_to_warn_and_sleeps_on_until_its_flag() {
    const DAY: i64 = 86_400_000;
    let (mut server, service) = hall();
    let mut duel = under_way(&server, json!({"clock": {"per_move_ms": 5 * DAY}}));
    duel.seats[0].ok(service.subscription("phone"));
    let (id, database) = (duel.id.clone(), server.database());
    drop(duel);
    let sleeps_for = |days| {
        let wake = format!(
            "matches WHERE wake = (SELECT MAX(at) FROM events) + {}",
            days * DAY + 300 * (days / 5)
        );
        let query = format!("SELECT COUNT(*) FROM {wake}");
        eventually("the match to sleep", || {
            (database.query_row(&query, [], |row| row.get(0)) == Ok(1)).then_some(())
        });
    };
    sleeps_for(4);
    server.kill();
    database
        .execute("UPDATE hall SET clock = (SELECT wake FROM matches)", [])
        .unwrap();
    server.restart();
    let left = number(&service.expect("phone", "time_low", &id)["left_ms"]);
    assert!((DAY - 100_000..=DAY).contains(&left), "{left}");
    sleeps_for(5);
    drop(spectator(&server, &id));
    eventually("the match to unload", || {
        (server.metric("boardhall_matches_loaded", None) == 0.0).then_some(())
    });
    assert_eq!(left_over(&server, &service, "phone"), 0);
}

#[test]
fn each_device_gets_the_kinds_that_it_wants() {
    let (server, service) = hall();
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    for kinds in [["turn"], ["result"]] {
        service.pocket(&mut duel.seats[1], "laptop", json!({"kinds": kinds}));
    }
    duel.play(&["d1"]);
    service.expect("phone", "turn", &duel.id);
    for _twice in 0..2 {
        duel.seats[1]
            .ok(json!({"type": "unsubscribe_push", "endpoint": service.endpoint("phone")}));
    }
    duel.seats[0].ok(json!({"type": "unsubscribe_push", "endpoint": service.endpoint("laptop")}));
    duel.act(0, json!({"type": "resign"}));
    service.expect("laptop", "result", &duel.id);
    assert_eq!(left_over(&server, &service, "phone"), 0);
}

#[test]
fn a_players_oldest_device_gives_way() {
    let (server, service) = hall();
    let mut duel = pocketed(&server, &service, "oldest", json!({}));
    let most = number(&duel.seats[1].welcome["limits"]["push_devices_per_player"]);
    server
        .database()
        .execute("UPDATE devices SET subscribed_at = 1", [])
        .unwrap();
    for device in 0..most {
        duel.seats[1].ok(service.subscription(&device.to_string()));
    }
    duel.play(&["d1"]);
    for device in 0..most {
        service.expect(&device.to_string(), "turn", &duel.id);
    }
    assert_eq!(left_over(&server, &service, "oldest"), 0);
}

#[test]
fn a_resting_device_keeps_a_bounded_number_of_pushes() {
    let service = PushService::start();
    let server = Server::start(&[&service.flags()[..], &["--no-rate-limits"]].concat());
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    let rest = "UPDATE devices SET rests_until = subscribed_at + 3600000";
    server.database().execute(rest, []).unwrap();
    duel.play(&["d1"]);
    let challenge = morris(json!({"type": "create", "opponent": {"player": "Wei"}}));
    for _ in 0..260 {
        duel.seats[0].ok(challenge.clone());
        duel.seats[0].unread.clear();
    }
    duel.act(0, json!({"type": "resign"}));
    assert_eq!(
        [
            count(&server, "outbox"),
            count(&server, "outbox WHERE notice LIKE '%resigned%'")
        ],
        [256, 1]
    );
}

#[test]
fn a_shared_device_belongs_to_whoever_subscribed_last() {
    let (server, service) = hall();
    let mut duel = pocketed(&server, &service, "tablet", json!({}));
    service.pocket(&mut duel.seats[0], "tablet", json!({}));
    duel.play(&["d1", "d2"]);
    assert_eq!(service.expect("tablet", "turn", &duel.id)["you"], "first");
    assert_eq!(left_over(&server, &service, "tablet"), 0);
}

#[test]
fn signing_out_a_ban_a_reset_and_a_deletion_end_a_subscription() {
    let (server, service) = hall();
    let mut host = server.admin();
    for way in ["sign_out", "ban", "reset_password", "delete_account"] {
        let mut duel = pocketed(&server, &service, way, json!({}));
        let leaver = duel.seats[1].id().to_owned();
        assert_eq!(count(&server, "devices"), 1);
        match way {
            "ban" => {
                for action in ["ban", "unban"] {
                    host.ok(json!({"type": "moderate", "action": action, "player": leaver}));
                }
            }
            "reset_password" => drop(host.ok(json!({"type": way, "player": leaver}))),
            _ => drop(duel.seats[1].ok(json!({"type": way}))),
        }
        duel.seats[0].request(json!({"type": "move", "match": duel.id, "move": "d1"}));
        assert_eq!(
            (count(&server, "devices"), left_over(&server, &service, way)),
            (0, 0),
            "{way}"
        );
    }
}

#[test]
fn signing_out_on_one_device_leaves_the_others_told() {
    let (server, service) = hall();
    let mut duel = Duel::between(
        [server.guest("Ola"), account(&server, "Wei")],
        morris(json!({})),
    );
    service.pocket(&mut duel.seats[1], "phone", json!({}));
    let mut library = server.hello(crate::accounts::login("Wei", PASSWORD));
    service.pocket(&mut library, "library", json!({}));
    library.ok(json!({"type": "sign_out"}));
    duel.play(&["a1"]);
    service.expect("phone", "turn", &duel.id);
    assert_eq!(left_over(&server, &service, "library"), 0);
}

#[test]
fn whoever_is_put_out_of_a_closed_hall_is_told_nothing() {
    let (server, service) = hall();
    let mut host = server.admin();
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    host.ok(json!({"type": "set_access", "private": true}));
    host.ok(json!({"type": "moderate", "action": "kick", "player": "Wei"}));
    duel.seats[1].wait_closed();
    host.ok(on("abort_match", &duel.id));
    assert_eq!(left_over(&server, &service, "phone"), 0);
}

#[test]
fn a_bad_subscription_is_refused_by_its_cause() {
    let (server, service) = hall();
    let (unlisted, mut ola) = (PushService::start(), server.guest("Ola"));
    let refusal = ola.refused(
        unlisted.subscription("phone"),
        "forbidden/push_host_refused",
    );
    assert_eq!(refusal["params"]["origin"], unlisted.origin);
    let sound = service.subscription("phone");
    let keys = |change| json!({"keys": merged(sound["keys"].clone(), change)});
    for (change, field) in [
        (json!({"endpoint": "phone"}), "endpoint"),
        (
            json!({"endpoint": service.endpoint(&"a".repeat(3000))}),
            "endpoint",
        ),
        (
            keys(json!({"p256dh": format!("B{}", "A".repeat(86))})),
            "keys.p256dh",
        ),
        (keys(json!({"p256dh": "łódź"})), "keys.p256dh"),
        (keys(json!({"auth": "c2hvcnQ"})), "keys.auth"),
        (json!({"kinds": ["turn", "weather"]}), "kinds"),
    ] {
        let refusal = ola.refused(merged(sound.clone(), change), "bad_message");
        assert_eq!(refusal["params"]["field"], field);
    }
    assert_eq!(count(&server, "devices"), 0);
    ola.ok(merged(
        sound.clone(),
        keys(json!({"auth": "BTBZMqHH6r4Tts7J/aSIgg=="})),
    ));
}

#[test]
fn a_host_can_turn_pushes_off() {
    let server = Server::start(&["--push-hosts", "none"]);
    let mut ola = server.guest("Ola");
    assert_eq!(ola.welcome.get("push_key"), None);
    ola.refused(
        PushService::start().subscription("phone"),
        "forbidden/push_host_refused",
    );
}

#[test]
fn an_entrant_who_is_not_looking_is_told_of_their_tournament_match() {
    let (server, service) = hall();
    let mut entrants = [server.guest("Ola"), server.guest("Wei")];
    let cup = morris(
        json!({"type": "create_tournament", "name": "Cup", "format": "knockout",
                            "clock": {"initial_ms": 600_000}}),
    );
    let cup = entrants[0].ok(cup)["tournament"].clone();
    for entrant in &mut entrants {
        entrant.ok(json!({"type": "join_tournament", "tournament": cup}));
    }
    service.pocket(&mut entrants[1], "phone", json!({}));
    entrants[0].ok(json!({"type": "start_tournament", "tournament": cup}));
    let id = text(&entrants[0].wait_for("state")["match"]);
    service.expect("phone", "begun", &id);
}
