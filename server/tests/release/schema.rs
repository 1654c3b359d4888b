//! A program that was written against the released schema is never surprised.

use std::collections::BTreeSet;

use boardhall_protocol::Request;

use crate::common::*;
use crate::history::{FLAGS, History};

fn released_schema() -> Option<Value> {
    let file = released::source()?.join("protocol/schema.json");
    Some(std::fs::read_to_string(file).unwrap().parse().unwrap())
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn fields(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn resolve<'a>(root: &'a Value, schema: &'a Value) -> &'a Value {
    let reference = schema["$ref"].as_str();
    reference.map_or(schema, |path| root.pointer(&path[1..]).unwrap())
}

fn cases(schema: &Value) -> impl Iterator<Item = &Value> {
    let unions = ["oneOf", "anyOf", "allOf"].into_iter();
    unions.flat_map(|union| items(&schema[union]))
}

/// What today's schema has taken from the released one, or asks beyond it.
fn losses(path: &str, old: &Value, new: &Value, is_sent_by_clients: bool) -> Vec<String> {
    let mut lost = Vec::new();
    for keyword in ["type", "$ref", "const", "format", "minimum", "maximum"] {
        if old[keyword] != new[keyword] {
            lost.push(format!("{path} has another {keyword}, or is gone"));
        }
    }
    // A client may send no less than before, and may count on no less.
    let (fewer, more) = if is_sent_by_clients {
        (new, old)
    } else {
        (old, new)
    };
    for name in items(&fewer["required"]) {
        if !items(&more["required"]).contains(name) {
            lost.push(format!("{path} changes whether {name} is required"));
        }
    }
    let mut within = |step: &str, old, new| {
        lost.extend(losses(
            &format!("{path}/{step}"),
            old,
            new,
            is_sent_by_clients,
        ));
    };
    for (name, field) in fields(old) {
        within(name, field, &new["properties"][name]);
    }
    for keyword in ["items", "additionalProperties"] {
        if old[keyword].is_object() {
            within(keyword, &old[keyword], &new[keyword]);
        }
    }
    for case in cases(old) {
        if !cases(new).any(|kept| losses(path, case, kept, is_sent_by_clients).is_empty()) {
            lost.push(format!("{path} lacks {case}"));
        }
    }
    lost
}

fn all_losses(old: &Value, new: &Value) -> Vec<String> {
    let definitions = old["definitions"].as_object().unwrap().iter();
    let of_definition = |(name, definition): (&String, &Value)| {
        let (kept, is_closed) = (
            &new["definitions"][name],
            definition["additionalProperties"] == false,
        );
        losses(name, definition, kept, is_closed)
    };
    definitions.flat_map(of_definition).collect()
}

#[test]
fn nothing_released_is_removed_or_made_required() {
    let Some(old) = released_schema() else { return };
    let today = boardhall_protocol::schema();
    assert_eq!(all_losses(&old, &today), [""; 0]);
    for (pointer, harm) in [
        ("/StateMessage/properties/legal", Value::Null),
        (
            "/StateMessage/properties/legal/items/type",
            json!("integer"),
        ),
        ("/StateMessage/required", json!(["type"])),
        ("/SeekRequest/required", json!(["type", "game", "lobby"])),
        ("/Sanction/oneOf/0/const", json!("hush")),
        ("/Request/oneOf/3", Value::Null),
    ] {
        let mut harmed = today.clone();
        *harmed["definitions"].pointer_mut(pointer).unwrap() = harm;
        assert!(!all_losses(&old, &harmed).is_empty(), "{pointer}");
    }
}

/// Values that fit a schema, and between them have each field, type and case.
fn examples(root: &Value, schema: &Value) -> Vec<Value> {
    let schema = resolve(root, schema);
    if let Some(constant) = schema.get("const") {
        return vec![constant.clone()];
    }
    let of_type = |kind: &Value| match text(kind).as_str() {
        "null" => vec![Value::Null],
        "boolean" => vec![json!(true)],
        "integer" => vec![json!(1)],
        "string" => vec![json!("text")],
        "array" => vec![examples(root, &schema["items"]).into()],
        _ => {
            let mut least = json!({});
            for name in items(&schema["required"]).iter().map(text) {
                least[&name] = examples(root, &schema["properties"][&name]).remove(0);
            }
            let mut all = vec![least.clone()];
            for (name, field) in fields(schema) {
                let with = |value| merged(least.clone(), json!({name: value}));
                all.extend(examples(root, field).into_iter().map(with));
            }
            all
        }
    };
    match &schema["type"] {
        Value::Null => cases(schema)
            .flat_map(|case| examples(root, case))
            .collect(),
        Value::Array(kinds) => kinds.iter().flat_map(of_type).collect(),
        kind => of_type(kind),
    }
}

#[test]
fn every_released_request_is_still_read() {
    let Some(old) = released_schema() else { return };
    let (union, mut kinds) = (&old["definitions"]["Request"], BTreeSet::new());
    for request in examples(&old, union) {
        let (_, read) = Request::from_frame(&request.to_string());
        assert!(read.is_ok(), "{request} gave {read:?}");
        kinds.insert(text(&request["type"]));
    }
    assert_eq!(kinds.len(), cases(union).count());
}

#[test]
fn what_the_server_sends_fits_the_released_schema() {
    let Some(old) = released_schema() else { return };
    let validator = |definition: &str| {
        let root = json!({"anyOf": [{"$ref": format!("#/definitions/{definition}")}]});
        jsonschema::validator_for(&merged(old.clone(), root)).unwrap()
    };
    let server = Server::start(FLAGS);
    let History {
        cast, mut sockets, ..
    } = History::unfold(&server);
    let mut ola = server.hello(json!({"token": cast.tokens["Ola"]}));
    let mut host = server.hello(json!({"token": cast.tokens["Host"]}));
    for kind in ["account", "lobbies", "overview", "ping"] {
        host.ok(json!({"type": kind}));
    }
    enter(&mut ola, "main");
    ola.ok(morris(
        json!({"type": "seek", "clock": {"initial_ms": 60_000}}),
    ));
    ola.wait(|message| message["seeks"][0].is_object());
    ola.ok(json!({"type": "peek", "code": cast.secrets["challenge"]}));
    host.ok(json!({"type": "moderate", "action": "kick", "player": "Ola", "lobby": "main"}));
    ola.wait_for("lobby_left");
    sockets.extend([ola, host]);

    let kind_of = |case| text(&resolve(&old, case)["properties"]["type"]["const"]);
    let known: BTreeSet<_> = cases(&old["definitions"]["Message"]).map(kind_of).collect();
    let (messages, mut seen) = (validator("Message"), BTreeSet::new());
    for socket in &mut sockets {
        socket.try_request(json!({"type": "ping"}));
        for frame in &socket.frames {
            let message: Value = frame.parse().unwrap();
            // Released programs were told to pass over the types that they do not know.
            if known.contains(&text(&message["type"])) {
                assert!(messages.is_valid(&message), "{frame}");
                seen.insert(text(&message["type"]));
            }
        }
    }
    assert_eq!(seen, known);

    let records = cast
        .matches
        .values()
        .map(|id| ("Record", format!("matches/{id}")));
    let others = [
        ("Games", "games"),
        ("Profile", "players/Wei"),
        ("Leaderboard", "leaderboard?game=junqi"),
    ];
    for (definition, path) in records.chain(others.map(|(name, path)| (name, path.into()))) {
        let body = server
            .get(&format!("/api/{path}"), Some(&cast.tokens["Ola"]))
            .ok();
        assert!(validator(definition).is_valid(&body), "{path}: {body}");
    }
}
