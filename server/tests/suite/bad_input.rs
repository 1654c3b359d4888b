//! Requests and their answers, and that a bad one changes nothing.

use tokio_tungstenite::tungstenite::Message;

use crate::common::*;

/// Runs `abuse` on the socket of the player to move, and checks that the match is untouched.
fn changes_nothing(abuse: impl FnOnce(&mut Client, &str)) {
    let server = Server::start(&["--no-rate-limits"]);
    let mut duel = under_way(&server, json!({}));
    let before = timeless(duel.seats[1].sync(&duel.id));
    let heard = duel.seats[1].frames.len();
    abuse(&mut duel.seats[0], &duel.id);
    assert_eq!(timeless(duel.seats[1].sync(&duel.id)), before);
    assert_eq!(duel.seats[1].frames.len(), heard + 2);
    assert_eq!(listed(&server, "Ola", Some(duel.seats[0].token())).len(), 1);
    duel.play(&["d1"]);
}

#[test]
fn an_id_is_answered_once_and_after_what_the_request_caused() {
    let server = Server::start(&[]);
    let Duel { id, seats, .. } = &mut under_way(&server, json!({}));
    let ola = &mut seats[0];
    ola.settle();
    ola.unread.clear();
    ola.send(json!({"type": "move", "match": id, "move": "d1", "id": "my move"}));
    ola.send(json!({"type": "move", "match": id, "move": "g1", "id": -7}));
    ola.send(json!({"type": "offer", "match": id, "what": "draw"}));
    ola.send(on("claim", id));
    ola.request(on("sync", id));
    let heard = |message: &Value| format!("{} {}", text(&message["type"]), message["re"]);
    assert_eq!(
        ola.unread.iter().map(heard).collect::<Vec<_>>(),
        [
            "state null",
            "ok \"my move\"",
            "error -7",
            "state null",
            "error null",
            "state null"
        ]
    );
}

#[test]
fn requests_about_one_match_take_effect_in_the_order_sent() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let ola = &mut duel.seats[0];
    ola.send(json!({"type": "offer", "match": duel.id, "what": "draw", "step": 2}));
    ola.send(json!({"type": "move", "match": duel.id, "move": "d1", "step": 2}));
    ola.ok(on("resign", &duel.id));
    assert!(ola.received("error").is_empty());
    assert_eq!(duel.state(0)["ply"], 3);
}

#[test]
fn unreadable_frames_are_refused_and_the_socket_stays_open() {
    changes_nothing(|ola, _| {
        let deep = "[".repeat(5000);
        for (frame, reason) in [
            ("", "bad_json"),
            ("{", "bad_json"),
            ("null", "bad_json"),
            ("[]", "bad_json"),
            (r#"{"type":"ping"} x"#, "bad_json"),
            (r#"{"type":"chat","text":"\ud800"}"#, "bad_json"),
            (&format!(r#"{{"type":{deep}"#), "bad_json"),
            ("{}", "bad_field"),
            (r#"{"type":7}"#, "bad_field"),
            (r#"{"type":"ping","id":1.5}"#, "bad_field"),
            (r#"{"type":"ping","id":{}}"#, "bad_field"),
            (r#"{"type":"state"}"#, "unknown_type"),
            (r#"{"type":"hello","protocol":1}"#, "hello_again"),
        ] {
            ola.send_text(frame);
            let refused = cause(&ola.wait_for("error"));
            assert_eq!(refused, format!("bad_message/{reason}"), "{frame:.60}");
        }
        ola.socket.send(Message::binary(&b"{}"[..])).unwrap();
        assert_eq!(cause(&ola.wait_for("error")), "bad_message/not_text");
        let long = json!({"type": "chat", "lobby": "main", "text": "x".repeat(20_000)});
        let error = ola.refused(long, "bad_message/too_long");
        assert_eq!(error["params"]["max"], 16384);
    });
}

#[test]
fn a_bad_field_is_named() {
    changes_nothing(|ola, id| {
        let played = json!({"type": "move", "match": id, "move": "d1"});
        for (request, field) in [
            (merged(played.clone(), json!({"stepp": 2})), "stepp"),
            (merged(played.clone(), json!({"step": -1})), "step"),
            (merged(played, json!({"move": 7})), "move"),
            (on("move", id), "move"),
            (json!({"type": "resign"}), "match"),
            (
                json!({"type": "offer", "match": id, "what": "truce"}),
                "what",
            ),
            (json!({"type": "join"}), "code"),
            (json!({"type": "join", "code": "x", "match": id}), "code"),
            (json!({"type": "chat", "text": "x"}), "lobby"),
            (json!({"type": "chat", "match": id, "text": " \n"}), "text"),
            (
                json!({"type": "create_lobby", "name": "A", "pasword": "x"}),
                "pasword",
            ),
        ] {
            let error = ola.refused(request, "bad_message/bad_field");
            assert!(text(&error["message"]).contains(field), "{error}");
        }
    });
}

#[test]
fn absurd_options_make_no_match() {
    changes_nothing(|ola, _| {
        for options in [
            json!({"game": "chess"}),
            json!({"game": ""}),
            json!({"variant": "russian"}),
            json!({"seat": "third"}),
            json!({"clock": {}}),
            json!({"clock": {"initial_ms": 0}}),
            json!({"clock": {"initial_ms": -1}}),
            json!({"clock": {"initial_ms": u64::MAX}}),
            json!({"clock": {"initial_ms": 1000, "increment_ms": u64::MAX}}),
            json!({"clock": {"increment_ms": 1000}}),
            json!({"clock": {"initial_ms": 1000, "per_move_ms": 1000}}),
            json!({"clock": {"per_move_ms": 1e30}}),
            json!({"clock": {"initial_ms": 1000, "delay_ms": 5}}),
            json!({"opponent": {}}),
            json!({"opponent": {"house": 0}}),
            json!({"opponent": {"house": 7}}),
            json!({"opponent": {"house": 1, "player": "Wei"}}),
            json!({"opponent": {"player": "Ola"}}),
            json!({"opponent": {"house": 1}, "rated": true}),
            json!({"position": "nonsense"}),
            json!({"position": "WWW/WWW/WWW/WWWWWW/WWW/WWW/WW. w 99 9"}),
            json!({"game": "draughts", "position": "W:Wa1:B"}),
            json!({"game": "draughts", "position": "W:Wa1:Bh8", "rated": true}),
            json!({"game": "xiangqi", "position": "9/9/9/9/9/9/9/9/9/9 w - - 0 1"}),
            json!({"game": "junqi", "position": "3f1/5/5/2l2/5/5/5/5/2L2/5/5/1F3 r"}),
            json!({"key": "k".repeat(129)}),
        ] {
            ola.refused(
                merged(morris(options), json!({"type": "create"})),
                "bad_message",
            );
        }
        for options in [
            json!({"lobby": "nowhere"}),
            json!({"opponent": {"player": "Nobody"}}),
        ] {
            ola.refused(
                merged(morris(options), json!({"type": "create"})),
                "not_found",
            );
        }
        ola.refused(json!({"type": "seek", "game": "go"}), "bad_message");
    });
}

#[test]
fn a_refused_move_never_forfeits() {
    changes_nothing(|ola, id| {
        for played in [
            "",
            "a1",
            "z9",
            "d1xb2",
            "a1-a4",
            "huff:a1",
            "\0",
            "炮二平五",
        ] {
            let request = json!({"type": "move", "match": id, "move": played});
            let error = ola.refused(request, "illegal_move");
            assert_eq!(error["match"], id);
            assert!(error["params"].is_object() && error["message"] != "");
        }
        for unknown in [NO_MATCH, "", "'; DROP TABLE matches; --"] {
            ola.refused(
                json!({"type": "move", "match": unknown, "move": "d1"}),
                "not_found",
            );
            for kind in ["watch", "sync", "resign", "abort", "claim", "join"] {
                ola.refused(on(kind, unknown), "not_found/unknown_match");
            }
        }
        ola.refused(
            json!({"type": "setup", "match": id, "layout": "random"}),
            "wrong_status",
        );
    });
}

#[test]
fn no_odd_value_in_any_field_breaks_the_server() {
    let server = Server::start(&["--no-rate-limits"]);
    let schema = server.get("/api/schema", None).ok();
    let bystanders = under_way(&server, json!({}));
    let mut admin = server.admin();
    let odd = json!([
        "",
        " ",
        "\0",
        "'\"%_\\",
        "main",
        "morris",
        "界".repeat(300),
        NO_MATCH,
        0,
        -1,
        u64::MAX,
        1e300,
        true,
        null,
        [],
        {},
        "draw",
        "mute"
    ]);
    let (odd, mut random) = (odd.as_array().unwrap(), Rng::with_seed(1));
    for (kind, case) in crate::schema::cases(&schema, "Request") {
        if ["sign_out", "delete_account", "register"].contains(&kind.as_str()) {
            continue;
        }
        for _ in 0..25 {
            let mut request = json!({});
            for (field, shape) in case["properties"].as_object().unwrap() {
                let is_needed = case["required"].as_array().unwrap().contains(&json!(field));
                let is_text = shape.to_string().contains(r#""string""#) && random.bool();
                if is_needed || (random.usize(..4) == 0 && field != "password") {
                    let values = if is_text { &odd[..8] } else { odd };
                    request[field] = random.choice(values).unwrap().clone();
                }
            }
            request["type"] = json!(kind);
            let answer = admin.request(request.clone());
            assert_ne!(answer["code"], "unavailable", "{request}");
        }
    }
    let token = Some(admin.token());
    assert_eq!(server.metric("boardhall_store_failures_total", token), 0.0);
    assert_eq!(
        record(&server, &bystanders.id, token).ok()["status"],
        "playing"
    );
}

#[test]
fn a_far_oversized_frame_closes_only_its_own_socket() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let mut tab = server.resume(&duel.seats[0]);
    tab.send_text(&"x".repeat(130 * 1024));
    assert_eq!(dismissal(&mut tab), "bad_message/too_long");
    duel.play(&["d1"]);
}

#[test]
fn a_spectators_request_is_answered_after_the_state_that_it_caused() {
    let server = Server::start(&[]);
    let (mut ola, mut host) = (server.guest("Ola"), server.admin());
    for request in [
        json!({"type": "abort_match"}),
        about("decline", "challenge"),
    ] {
        let (id, _) = create(&mut ola, json!({"opponent": {"player": "Host"}}));
        host.ok(on("watch", &id));
        host.ok(merged(request.clone(), json!({"match": id})));
        assert_eq!(host.state(&id)["status"], "finished", "{request}");
    }
}
