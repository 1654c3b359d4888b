//! A match that a later release wrote, or that is damaged, fails alone.

use crate::common::*;
use crate::history::Cast;
use crate::recording;

/// Each spoils one match, running, waiting or finished.
const DAMAGE: [(&str, &str); 5] = [
    ("live", "UPDATE matches SET variant = 'banqi' WHERE key ="),
    (
        "open table",
        "UPDATE matches SET game = 'shogi' WHERE key =",
    ),
    (
        "challenge",
        "UPDATE matches SET variant = 'six' WHERE key =",
    ),
    (
        "rated morris",
        "UPDATE matches SET variant = 'six' WHERE key =",
    ),
    (
        "junqi in play",
        "UPDATE events SET event = 'castled first' WHERE rev = 5 AND match_key =",
    ),
];

fn damage(cast: &Cast) -> String {
    let spoil = |(label, change): (&str, &str)| {
        let id = &cast.matches[label];
        format!("{change} (SELECT key FROM matches WHERE id = '{id}');")
    };
    DAMAGE.map(spoil).concat()
}

#[test]
fn it_fails_alone_in_sqlite() {
    let ((server, file), cast) = (recording::in_sqlite(), recording::cast());
    let database = rusqlite::Connection::open(file).unwrap();
    database.execute_batch(&damage(&cast)).unwrap();
    drop(database);
    fails_alone(server, &cast);
}

#[test]
fn it_fails_alone_in_postgres() {
    if let Some((server, postgres)) = recording::in_postgres() {
        let cast = recording::cast();
        postgres.sql(&damage(&cast));
        fails_alone(server, &cast);
    }
}

fn fails_alone(mut server: Server, cast: &Cast) {
    server.restart();
    let socket = |name: &str| server.hello(json!({"token": cast.tokens[name]}));
    let (mut ola, matches) = (socket("Ola"), &cast.matches);
    let token = Some(cast.tokens["Ola"].as_str());
    for (label, _) in DAMAGE {
        let refusal = ola.request(on("watch", &matches[label]));
        assert_eq!(refusal["reason"], "unreadable_match", "{label}: {refusal}");
        // An SDK would ask again for ever.
        assert_ne!(refusal["code"], "unavailable", "{label}");
        let refusal = record(&server, &matches[label], token).json();
        assert_eq!(refusal["reason"], "unreadable_match", "{label}: {refusal}");
    }

    let sound = &matches["junqi in set-up"];
    assert_eq!(ola.state(sound)["status"], "setup");
    let lobby = enter(&mut socket("Żaneta"), "main");
    assert!(column(&lobby["tables"], "/match").contains(sound));
    let overview = socket("Host").ok(json!({"type": "overview"}));
    assert!(column(&overview["overview"]["tables"], "/match").contains(sound));
    assert!(listed(&server, "Ola", token).contains(&matches["rated xiangqi"]));
    for path in ["/api/players/Ola", "/api/account/export", "/readyz"] {
        assert_eq!(server.get(path, token).status, 200, "{path}");
    }
    Duel::between([ola, socket("Wei")], morris(json!({}))).play(&["a1", "b2"]);
}
