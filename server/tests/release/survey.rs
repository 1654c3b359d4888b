//! Everything that each person can learn from a hall without changing it.

use std::collections::BTreeMap;

use crate::common::*;
use crate::history::Cast;

/// The answers by question, such as `Ola reads live`.
pub type Answers = BTreeMap<String, Value>;

/// These depend on the moment. Clocks have a test of their own.
const FLEETING: [&str; 6] = ["online", "deadline", "running", "rev", "re", "people_count"];
/// Any other field may be added to an answer.
const SECRET: [&str; 7] = [
    "code",
    "layouts",
    "salts",
    "secret",
    "token",
    "password",
    "possible_ranks",
];

pub fn survey(server: &Server, cast: &Cast) -> Answers {
    let mut answers = Answers::new();
    for (name, token) in &cast.tokens {
        let mut note = |question: &str, mut answer: Value| {
            steady(&mut answer);
            answers.insert(format!("{name} {question}"), answer);
        };
        over_http(server, cast, name, &mut note);
        let mut socket = server.connect();
        note(
            "says hello",
            cause(&socket.hello(json!({"token": token}))).into(),
        );
        if socket.welcome.is_object() {
            over_socket(&mut socket, cast, &mut note);
        }
    }
    let nobody = server.get("/api/games", None).status;
    answers.insert("nobody reads the games".into(), nobody.into());
    answers
}

fn over_http(server: &Server, cast: &Cast, name: &str, note: &mut impl FnMut(&str, Value)) {
    let token = Some(cast.tokens[name].as_str());
    let get = |path: &str| match server.get(path, token) {
        reply if reply.status == 200 => reply.json(),
        reply => cause(&reply.json()).into(),
    };
    let board = get("/api/leaderboard?game=morris");
    note("reads the leaderboard", board.clone());
    for (label, id) in &cast.matches {
        note(
            &format!("reads {label}"),
            get(&format!("/api/matches/{id}")),
        );
    }
    for player in ["Ola", "Wei", "Deep", "Leaver"] {
        note(
            &format!("looks {player} up"),
            get(&format!("/api/players/{player}")),
        );
    }
    // The release hid unlisted matches from admins here, against its own documentation.
    if board.is_object() && name != "Host" {
        note("lists Ola's matches", listed(server, "Ola", token).into());
    }
}

fn over_socket(socket: &mut Client, cast: &Cast, note: &mut impl FnMut(&str, Value)) {
    let mut unfinished = column(&socket.received("state").into(), "/match");
    unfinished.sort();
    unfinished.dedup();
    note("has unfinished", unfinished.into());
    note("is challenged", socket.received("challenge").into());
    let mut account = socket.ok(json!({"type": "account"}))["account"].take();
    account["bots"] = sorted(&account["bots"], "/name");
    note("has the account", account);
    let lobbies = socket.ok(json!({"type": "lobbies"}));
    note("has the lobbies", sorted(&lobbies["lobbies"], "/name"));

    let lobbies = cast
        .lobbies
        .iter()
        .map(|(name, id)| (name.as_str(), Some(id)));
    for (name, lobby) in lobbies.chain([("the hall", None)]) {
        let asked = json!({"type": "overview", "lobby": lobby});
        note(
            &format!("oversees {name}"),
            if_allowed(socket, asked, overview),
        );
        if lobby.is_some() {
            let asked = json!({"type": "enter", "lobby": lobby});
            note(
                &format!("enters {name}"),
                if_allowed(socket, asked, lobby_from_inside),
            );
        }
    }
    for (label, id) in &cast.matches {
        let watched = if_allowed(socket, on("watch", id), |socket, _| {
            let mut state = socket.sync(id);
            state["clock"] = state["clock"].is_object().into();
            state
        });
        note(&format!("watches {label}"), watched);
    }
    socket.settle();
    let chats = socket.received("chat_history").into_iter();
    let chats = chats.map(|mut chat| (text(&chat["match"]), chat["lines"].take()));
    note(
        "reads the chat",
        chats.collect::<BTreeMap<_, _>>().into_values().collect(),
    );
}

/// The cause of a refusal, or else what `read` makes of the `ok`.
fn if_allowed(
    socket: &mut Client,
    request: Value,
    read: impl Fn(&mut Client, Value) -> Value,
) -> Value {
    match socket.request(request) {
        answer if answer["type"] == "ok" => read(socket, answer),
        refusal => cause(&refusal).into(),
    }
}

fn overview(_: &mut Client, mut answer: Value) -> Value {
    let mut overview = answer["overview"].take();
    // By name, since their order follows who is present, and later servers list the expelled too.
    let members = overview["members"].as_array().unwrap().iter();
    let members = members.map(|member| (text(&member["player"]["name"]), member.clone()));
    overview["members"] = Value::Object(members.collect());
    overview["tables"] = ids(&overview["tables"]);
    overview["invites"] = sorted(&overview["invites"], "/label");
    overview
}

fn lobby_from_inside(socket: &mut Client, _: Value) -> Value {
    let mut lobby = socket.wait_for("lobby");
    lobby.as_object_mut().unwrap().remove("people");
    lobby["tables"] = ids(&lobby["tables"]);
    lobby
}

fn ids(tables: &Value) -> Value {
    column(&sorted(tables, "/match"), "/match").into()
}

fn sorted(rows: &Value, pointer: &str) -> Value {
    let mut rows = rows.as_array().unwrap().clone();
    rows.sort_by_key(|row| text(row.pointer(pointer).unwrap()));
    rows.into()
}

fn steady(answer: &mut Value) {
    match answer {
        Value::Object(fields) => {
            fields.retain(|name, _| !FLEETING.contains(&name.as_str()));
            fields.values_mut().for_each(steady);
        }
        Value::Array(items) => items.iter_mut().for_each(steady),
        _ => {}
    }
}

/// Where today's answer departs from the recorded one, other than by a harmless new field.
pub fn departure(recorded: &Value, today: &Value) -> Option<String> {
    let within = |step: &dyn std::fmt::Display, recorded, today| {
        departure(recorded, today).map(|rest| format!("/{step}{rest}"))
    };
    match (recorded, today) {
        (Value::Object(fields), Value::Object(_)) => {
            let names = fields.keys().map(String::as_str).chain(SECRET);
            names
                .into_iter()
                .find_map(|name| within(&name, &recorded[name], &today[name]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|index| within(&index, &old[index], &new[index]))
        }
        _ => (recorded != today).then(|| format!(": was {recorded}, is {today}")),
    }
}

#[track_caller]
pub fn assert_same(recorded: &Answers, today: &Answers) {
    let departures = recorded.iter().filter_map(|(question, answer)| {
        let departure = departure(answer, today.get(question).unwrap_or(&Value::Null))?;
        Some(format!("{question}{departure:.400}"))
    });
    let departures: Vec<_> = departures.collect();
    let first = departures[..departures.len().min(20)].join("\n");
    assert!(
        departures.is_empty(),
        "{} answers differ:\n{first}",
        departures.len()
    );
}

#[test]
fn an_answer_may_gain_a_field_but_no_secret_and_may_lose_nothing() {
    let recorded = json!({"history": [{"move": "a1"}]});
    let departs = |today| departure(&recorded, &today).is_some();
    assert!(!departs(json!({"history": [{"move": "a1", "mood": 1}]})));
    assert!(departs(json!({"history": [{"move": "a1"}], "layouts": {}})));
    assert!(departs(json!({"history": [{"move": "a4"}]})));
    assert!(departs(json!({"history": [{}]})));
    assert!(departs(json!({"history": []})));
}
