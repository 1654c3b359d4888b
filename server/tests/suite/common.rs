//! Short forms of what most tests say.

pub use fastrand::Rng;

pub use crate::support::*;

pub const SEATS: [&str; 2] = ["first", "second"];
pub const LAYOUT: &str = "DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL";
pub const PASSWORD: &str = "correct horse";
pub const NO_MATCH: &str = "6f1c0000-0000-4000-8000-000000000000";

pub trait HasDatabase {
    /// A connection of the test's own to the server's SQLite file.
    fn database(&self) -> rusqlite::Connection;
}

impl HasDatabase for Server {
    fn database(&self) -> rusqlite::Connection {
        let database = rusqlite::Connection::open(self.data().join("boardhall.db")).unwrap();
        database.busy_timeout(PATIENCE).unwrap();
        database
    }
}

/// A request whose only field is the match.
pub fn on(kind: &str, id: &str) -> Value {
    json!({"type": kind, "match": id})
}

/// An `offer`, `accept` or `decline`.
pub fn about(kind: &str, what: &str) -> Value {
    json!({"type": kind, "what": what})
}

pub fn morris(options: Value) -> Value {
    merged(json!({"game": "morris"}), options)
}

/// The id and the code of a new match, of morris unless the options say otherwise.
#[track_caller]
pub fn create(creator: &mut Client, options: Value) -> (String, String) {
    let created = creator.ok(merged(json!({"type": "create"}), morris(options)));
    (text(&created["match"]), text(&created["code"]))
}

/// A match of morris in which both have moved.
#[track_caller]
pub fn under_way(server: &Server, options: Value) -> Duel {
    let mut duel = Duel::start(server, morris(options));
    duel.play(&["a1", "b2"]);
    duel
}

#[track_caller]
pub fn spectator(server: &Server, id: &str) -> Client {
    let mut spectator = server.guest("Kibitzer");
    spectator.ok(on("watch", id));
    spectator
}

#[track_caller]
pub fn account(server: &Server, name: &str) -> Client {
    let mut player = server.guest(name);
    player.ok(json!({"type": "register", "password": PASSWORD}));
    player
}

/// `welcome`, or the `code/reason` that turns such a `hello` away.
#[track_caller]
pub fn knock(server: &Server, fields: Value) -> String {
    cause(&server.connect().hello(fields))
}

/// The `code/reason` with which the server closes this socket.
#[track_caller]
pub fn dismissal(client: &mut Client) -> String {
    client.wait_closed();
    cause(client.unread.last().expect("a last word"))
}

/// The `id` and the `secret` of a new invite.
#[track_caller]
pub fn invite(moderator: &mut Client, fields: Value) -> (String, String) {
    let invite = &moderator.ok(merged(json!({"type": "create_invite"}), fields))["invite"];
    (text(&invite["id"]), text(&invite["secret"]))
}

/// A lobby that takes an invite, and the secret of one.
#[track_caller]
pub fn club(owner: &mut Client) -> (String, String) {
    let lobby = text(&owner.ok(json!({"type": "create_lobby", "name": "Club"}))["lobby"]);
    owner.ok(json!({"type": "set_access", "lobby": lobby, "private": true}));
    let (_, secret) = invite(owner, json!({"lobby": lobby}));
    (lobby, secret)
}

/// Gives the snapshot.
#[track_caller]
pub fn enter(client: &mut Client, lobby: &str) -> Value {
    client.unread.retain(|message| message["type"] != "lobby");
    client.ok(json!({"type": "enter", "lobby": lobby}));
    client.wait_for("lobby")
}

pub fn record(server: &Server, id: &str, token: Option<&str>) -> Reply {
    server.get(&format!("/api/matches/{id}"), token)
}

/// The ids in the first page of a player's matches.
pub fn listed(server: &Server, player: &str, token: Option<&str>) -> Vec<String> {
    let page = server.get(&format!("/api/players/{player}/matches"), token);
    assert_eq!(page.status, 200, "{}", page.text);
    column(&json_lines(&page.text).into(), "/match")
}

/// One text field of each row.
#[track_caller]
pub fn column(rows: &Value, pointer: &str) -> Vec<String> {
    values(rows, pointer).iter().map(text).collect()
}

/// The same for values of any kind.
#[track_caller]
pub fn values(rows: &Value, pointer: &str) -> Vec<Value> {
    let rows = rows.as_array().expect("a list").iter();
    rows.map(|row| row.pointer(pointer).expect(pointer).clone())
        .collect()
}

#[track_caller]
pub fn number(value: &Value) -> i64 {
    value.as_i64().expect("an integer")
}

pub fn is_finished(state: &Value) -> bool {
    state["status"] == "finished"
}

pub fn won(seat: &str, reason: &str) -> Value {
    json!({"winner": seat, "reason": reason})
}

pub fn no_winner(reason: &str) -> Value {
    json!({"winner": null, "reason": reason})
}

/// A state without what the passing of time changes.
pub fn timeless(mut state: Value) -> Value {
    if let Some(deadline) = state.get_mut("deadline") {
        deadline["in_ms"] = Value::Null;
    }
    state
}

/// Whether any frame so far holds this text.
pub fn has_seen(client: &Client, text: &str) -> bool {
    client.frames.iter().any(|frame| frame.contains(text))
}

/// Every game and variant that the server names.
pub fn variants(server: &Server) -> Vec<(String, String)> {
    let catalog = server.get("/api/games", None).ok();
    let of_game = |game: &Value| {
        let (name, variants) = (text(&game["game"]), column(&game["variants"], "/name"));
        variants.into_iter().map(move |one| (name.clone(), one))
    };
    let games = catalog["games"].as_array().unwrap();
    games.iter().flat_map(of_game).collect()
}

/// A Junqi position's 60 points, with `.` for an empty one.
pub fn junqi_points(position: &str) -> Vec<(String, char)> {
    let ranks = position.split(' ').next().unwrap().split('/');
    let spread = |symbol: char| match symbol.to_digit(10) {
        Some(empty) => vec!['.'; empty as usize],
        None => vec![symbol],
    };
    let of_rank = |(row, rank): (&str, u8)| {
        let pieces = row.chars().flat_map(spread).zip('a'..='e');
        let named = pieces.map(|(piece, file)| (format!("{file}{rank}"), piece));
        named.collect::<Vec<_>>()
    };
    ranks.zip((1..=12).rev()).flat_map(of_rank).collect()
}
