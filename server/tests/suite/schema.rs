//! What the server sends fits the schema that it serves.

use std::collections::{BTreeMap, BTreeSet};

use jsonschema::Validator;

use crate::common::*;

/// The schema of each `type` of `Request` or `Message`.
pub fn cases(schema: &Value, union: &str) -> BTreeMap<String, Value> {
    let references = column(&schema["definitions"][union]["oneOf"], "/$ref");
    let cases = references
        .iter()
        .map(|reference| schema.pointer(&reference[1..]).unwrap());
    cases
        .map(|case| (text(&case["properties"]["type"]["const"]), case.clone()))
        .collect()
}

/// The schema leaves room for later fields. Here, a field that it does not name is a fault.
fn close(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            fields.values_mut().for_each(close);
            if fields.contains_key("properties") {
                fields.entry("additionalProperties").or_insert(json!(false));
            }
        }
        Value::Array(items) => items.iter_mut().for_each(close),
        _ => {}
    }
}

fn validator(server: &Server, definition: &str) -> Validator {
    let mut schema = server.get("/api/schema", None).ok();
    schema["anyOf"] = json!([{"$ref": format!("#/definitions/{definition}")}]);
    close(&mut schema);
    jsonschema::validator_for(&schema).unwrap()
}

/// Gives sockets that have received every type of message.
fn tour(server: &Server) -> Vec<Client> {
    let (mut host, mut ola) = (server.admin(), account(server, "Ola"));
    let (lobby, _) = club(&mut host);
    ola.ok(json!({"type": "enter", "lobby": "main", "boards": true}));
    ola.wait_for("lobby_boards");
    ola.ok(morris(json!({"type": "seek", "rated": true})));
    ola.wait(|message| message["seeks"][0].is_object());
    let (id, code) = create(
        &mut host,
        json!({"lobby": "main", "opponent": {"player": "Ola"}}),
    );
    ola.ok(on("join", &id));
    ola.ok(json!({"type": "chat", "match": id, "text": "hi"}));
    host.ok(on("watch", &id));
    host.ok(json!({"type": "remove_chat", "match": id, "line": ola.wait_for("chat")["line"]}));
    host.ok(json!({"type": "moderate", "action": "kick", "player": "Ola", "lobby": "main"}));
    ola.wait_for("lobby_left");
    ola.ok(json!({"type": "create_bot_token", "name": "Deep"}));
    ola.ok(json!({"type": "peek", "code": code}));
    ola.refused(json!({"type": "enter", "lobby": lobby}), "unauthorized");
    for kind in ["account", "lobbies", "overview", "ping"] {
        host.ok(json!({"type": kind}));
    }
    let mut second_tab = server.resume(&ola);
    ola.ok(json!({"type": "rename", "name": "Aleksandra"}));
    ola.ok(json!({"type": "save_army", "name": "Wall", "layout": LAYOUT}));
    second_tab.wait_for("account_changed");
    enter(&mut host, "main");
    let cup = json!({"type": "create_tournament", "name": "Cup", "format": "knockout", "clock": {"per_move_ms": 600_000}});
    let cup = host.ok(morris(cup))["tournament"].clone();
    for player in [&mut host, &mut ola] {
        for kind in ["join_tournament", "watch_tournament"] {
            player.ok(json!({"type": kind, "tournament": cup}));
        }
    }
    host.ok(json!({"type": "start_tournament", "tournament": cup}));
    host.wait_for("tournament_listed");
    host.wait(|message| message["type"] == "tournament" && message["round"] == 1);
    let mut sockets = vec![host, ola, second_tab];
    for game in GAMES {
        let options = json!({"game": game, "rated": true, "lobby": "main", "clock": {"per_move_ms": 600_000}});
        let mut duel = Duel::start(server, options);
        let mut watcher = spectator(server, &duel.id);
        enter(&mut watcher, "main");
        duel.seats[0].request(json!({"type": "move", "match": duel.id, "move": "a1-a2"}));
        duel.play_random(&mut Rng::with_seed(1), 40);
        for request in [
            about("offer", "draw"),
            json!({"type": "resign"}),
            about("offer", "rematch"),
        ] {
            for seat in &mut duel.seats {
                seat.request(merged(request.clone(), json!({"match": duel.id})));
            }
        }
        watcher.sync(&duel.id);
        sockets.extend(duel.seats.into_iter().chain([watcher]));
    }
    sockets
}

#[test]
fn every_frame_and_body_fits_the_schema() {
    let server = Server::start(&[]);
    let sockets = tour(&server);
    let (messages, mut types) = (validator(&server, "Message"), BTreeSet::new());
    for frame in sockets.iter().flat_map(|socket| &socket.frames) {
        let mut message: Value = frame.parse().unwrap();
        assert!(messages.is_valid(&message), "{frame}");
        if types.insert(text(&message["type"])) {
            message["unheard_of"] = json!(1);
            assert!(!messages.is_valid(&message));
        }
    }
    let schema = server.get("/api/schema", None).ok();
    assert_eq!(types, cases(&schema, "Message").into_keys().collect());

    let get = |path: &str| server.get(path, None).json();
    let junqi = text(&sockets.last().unwrap().received("state")[0]["match"]);
    let file = server.http(
        "POST",
        "/api/import",
        None,
        b"1. 32-28 19-23 *\n\n1. 32-28 1-50 *",
    );
    for (definition, body) in [
        ("Games", get("/api/games")),
        ("Tournaments", get("/api/tournaments")),
        (
            "Tournament",
            get(&format!(
                "/api/tournaments/{}",
                text(&sockets[0].received("tournament")[0]["tournament"])
            )),
        ),
        ("Record", get(&format!("/api/matches/{junqi}"))),
        ("Profile", get("/api/players/Wei")),
        ("Leaderboard", get("/api/leaderboard?game=junqi")),
        ("Message", get("/api/nothing")),
        ("KeptToken", get("/api/cookie")),
        (
            "RefereeAnswer",
            server
                .post("/api/referee", None, &morris(json!({"moves": ["a1"]})))
                .ok(),
        ),
        (
            "LayoutAnswer",
            server.post("/api/layout", None, &json!({})).ok(),
        ),
        ("ImportedFile", file.ok()),
    ] {
        assert!(
            validator(&server, definition).is_valid(&body),
            "{definition}: {body}"
        );
    }
}

#[test]
fn the_schema_of_requests_is_as_strict_as_the_server() {
    let server = Server::start(&[]);
    let schema = jsonschema::validator_for(&server.get("/api/schema", None).ok()).unwrap();
    let mut ola = server.guest("Ola");
    for request in [
        morris(json!({"type": "create", "clock": {"initial_ms": 1000}})),
        morris(json!({"type": "create", "clok": {"initial_ms": 1000}})),
        morris(json!({"type": "create", "seat": "third"})),
        morris(json!({"type": "seek", "lobby": null})),
        json!({"type": "seek"}),
        json!({"type": "dance"}),
    ] {
        assert_eq!(
            schema.is_valid(&request),
            ola.request(request.clone())["type"] == "ok",
            "{request}"
        );
    }
}

#[test]
fn the_reference_names_every_message() {
    let schema = Server::start(&[]).get("/api/schema", None).ok();
    let reference = include_str!("../../../docs/protocol.md");
    for (kind, case) in cases(&schema, "Request")
        .into_iter()
        .chain(cases(&schema, "Message"))
    {
        for name in case["properties"]
            .as_object()
            .unwrap()
            .keys()
            .chain([&kind])
        {
            let is_named = ["`", "?`"]
                .iter()
                .any(|end| reference.contains(&format!("`{name}{end}")));
            assert!(is_named, "docs/protocol.md lacks `{name}` of `{kind}`");
        }
    }
}
