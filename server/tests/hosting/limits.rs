//! Each limit that a host can set holds, and its refusal says which it is and how long to wait.

use crate::process::assert_mentions;
use crate::support::{Client, Duel, Server, Value, eventually, http, json};

#[track_caller]
pub fn assert_limited(refusal: &Value, limit: &str) {
    assert_eq!(refusal["code"], "rate_limited", "{refusal}");
    assert_eq!(refusal["params"]["limit"], limit, "{refusal}");
    assert!(refusal["retry_ms"].as_u64() > Some(0), "{refusal}");
    assert_mentions(refusal["message"].as_str().unwrap(), &[limit]);
}

fn create() -> Value {
    json!({"type": "create", "game": "morris"})
}

fn chat(duel: &Duel) -> Value {
    json!({"type": "chat", "match": duel.id, "text": "Good luck"})
}

/// Sent together, so that a slow machine cannot space them out.
fn ping_at_once(client: &mut Client, count: usize) -> Vec<Value> {
    let ping = |_| client.begin(json!({"type": "ping"}));
    let ids: Vec<_> = (0..count).map(ping).collect();
    ids.into_iter().map(|id| client.answer(id)).collect()
}

#[test]
fn max_sockets() {
    let server = Server::start(&["--max-sockets", "2"]);
    let (ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let upgrade = [
        ("connection", "upgrade"),
        ("upgrade", "websocket"),
        ("sec-websocket-version", "13"),
        ("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA=="),
    ];
    let reply = http("GET", &server.url("/ws"), &upgrade, b"");
    assert_eq!((reply.status, reply.header("retry-after")), (429, "10"));
    assert_limited(&reply.json(), "max_sockets");
    wei.settle();
    drop(ola);
    eventually("a free place", || {
        Client::open(server.address, "/ws", &[]).ok()
    });
}

#[test]
fn sockets_per_player() {
    let server = Server::start(&["--sockets-per-player", "2"]);
    let ola = server.guest("Ola");
    let second_tab = server.resume(&ola);
    let another_tab = || server.connect().hello(json!({"token": ola.token()}));
    assert_limited(&another_tab(), "sockets_per_player");
    server.guest("Wei");
    drop(second_tab);
    eventually("a free place", || {
        (another_tab()["type"] == "welcome").then_some(())
    });
}

#[test]
fn guests_per_hour() {
    let server = Server::start(&["--guests-per-hour", "2"]);
    let (ola, _wei) = (server.guest("Ola"), server.guest("Wei"));
    let refusal = server.connect().hello(json!({"name": "Ivan"}));
    assert_limited(&refusal, "guests_per_hour");
    let minutes = refusal["retry_ms"].as_u64().unwrap() / 60_000;
    assert!((25..=30).contains(&minutes), "{refusal}");
    assert_mentions(refusal["message"].as_str().unwrap(), &["try again in"]);
    // Whoever is in already can always come back.
    server.resume(&ola);
}

#[test]
fn matches_per_player() {
    let server = Server::start(&["--matches-per-player", "2"]);
    let (mut ola, mut wei) = (server.guest("Ola"), server.guest("Wei"));
    let first = ola.ok(create());
    ola.ok(create());
    let join = json!({"type": "join", "code": wei.ok(create())["code"]});
    for request in [create(), join.clone()] {
        assert_limited(&ola.request(request), "matches_per_player");
    }
    ola.ok(json!({"type": "abort", "match": first["match"]}));
    ola.ok(join);
}

#[test]
fn matches_per_minute() {
    let server = Server::start(&["--matches-per-minute", "1"]);
    let mut ola = server.guest("Ola");
    ola.ok(create());
    for request in [create(), json!({"type": "seek", "game": "xiangqi"})] {
        assert_limited(&ola.request(request), "matches_per_minute");
    }
    server.guest("Wei").ok(create());
}

#[test]
fn chat_per_minute() {
    let server = Server::start(&["--chat-per-minute", "1"]);
    let mut duel = Duel::start(&server, json!({"game": "morris"}));
    let line = chat(&duel);
    let [ola, wei] = &mut duel.seats;
    ola.ok(line.clone());
    assert_limited(&ola.request(line.clone()), "chat_per_minute");
    let mut second_tab = server.resume(ola);
    assert_limited(&second_tab.request(line.clone()), "chat_per_minute");
    wei.ok(line);
    wei.settle();
    assert_eq!(wei.received("chat").len(), 2);
}

#[test]
fn requests_per_second() {
    let server = Server::start(&["--requests-per-second", "1"]);
    let mut duel = Duel::start(&server, json!({"game": "morris"}));
    let answers = ping_at_once(&mut duel.seats[0], 100);
    // The `create` was the first of the five that may come at once.
    assert!(answers[..4].iter().all(|answer| answer["type"] == "ok"));
    let refusal = answers.iter().find(|answer| answer["type"] == "error");
    assert_limited(refusal.expect("a refusal"), "requests_per_second");
    duel.play(&["a1", "d1", "a4", "d2"]);
    duel.seats[1].settle();
    eventually("the limit to lift", || {
        let answer = duel.seats[0].request(json!({"type": "ping"}));
        (answer["type"] == "ok").then_some(())
    });
}

#[test]
fn requests_per_second_over_http() {
    let server = Server::start(&["--requests-per-second", "1"]);
    let (ola, wei) = (server.guest("Ola"), server.guest("Wei"));
    for token in [None, Some(ola.token())] {
        assert_eq!(server.get("/api/games", token).status, 200);
        let reply = eventually("a refusal", || {
            Some(server.get("/api/games", token)).filter(|reply| reply.status != 200)
        });
        assert_eq!((reply.status, reply.header("retry-after")), (429, "1"));
        assert_limited(&reply.json(), "requests_per_second");
    }
    assert_eq!(server.get("/api/games", Some(wei.token())).status, 200);
    for path in ["/", "/app/main.js", "/healthz", "/readyz"] {
        assert_eq!(server.get(path, None).status, 200, "{path}");
    }
}

#[test]
fn guesses_per_minute() {
    let server = Server::start(&["--password", "open sesame", "--guesses-per-minute", "2"]);
    let right = json!({"password": "open sesame"});
    let members: Vec<_> = (0..5).map(|_| server.hello(right.clone())).collect();
    for wrong in [json!({"password": "open barley"}), json!({"invite": "old"})] {
        assert_eq!(server.connect().hello(wrong)["code"], "unauthorized");
    }
    assert_limited(&server.connect().hello(right), "guesses_per_minute");
    server.resume(&members[0]);
}

#[test]
fn no_rate_limits_lifts_them() {
    let server = Server::start(&[
        "--no-rate-limits",
        "--sockets-per-player=1",
        "--guests-per-hour=1",
        "--matches-per-player=1",
        "--matches-per-minute=1",
        "--chat-per-minute=1",
        "--requests-per-second=1",
    ]);
    let duel = Duel::start(&server, json!({"game": "morris"}));
    let mut second_tab = server.resume(&duel.seats[0]);
    for _ in 0..5 {
        second_tab.ok(create());
        second_tab.ok(chat(&duel));
    }
    assert_eq!(second_tab.welcome["limits"].get("chat_per_minute"), None);
}

#[test]
fn a_class_behind_one_address_fits_in_the_defaults() {
    let server = Server::start(&["--private"]);
    let made = server.admin().ok(json!({"type": "create_invite"}));
    let pupil = || server.hello(json!({"invite": made["invite"]["secret"]}));
    let pair = |_| Duel::between([pupil(), pupil()], json!({"game": "morris"}));
    let mut duels: Vec<_> = (0..30).map(pair).collect();
    for duel in &mut duels {
        // As when the network has dropped everyone at once.
        duel.reconnect(&server);
        duel.play(&["a1", "d1"]);
        let line = chat(duel);
        for seat in &mut duel.seats {
            seat.ok(line.clone());
            let answers = ping_at_once(seat, 20);
            assert!(answers.iter().all(|answer| answer["type"] == "ok"));
        }
    }
}

#[test]
fn the_hosts_deadlines_end_matches() {
    let live = json!({"initial_ms": 600_000, "increment_ms": 0});
    for (flag, game, clock) in [
        ("--setup-timeout", "junqi", &live),
        ("--first-move-timeout", "morris", &live),
        ("--idle-timeout", "morris", &Value::Null),
    ] {
        let server = Server::start(&[flag, "50ms"]);
        let seats = [server.guest("Ola"), server.guest("Wei")];
        let mut duel = Duel::seated(seats, json!({"game": game, "clock": clock}));
        let end = duel.seats[0].wait_state(&duel.id, |state| state["status"] == "finished");
        assert_eq!(end["result"]["reason"], "aborted", "{flag}");
    }
}

#[test]
fn the_hosts_join_timeout_clears_a_table() {
    let server = Server::start(&["--join-timeout", "50ms"]);
    let mut ola = server.guest("Ola");
    ola.ok(create());
    let end = ola.wait(|message| message["status"] == "finished");
    assert_eq!(end["result"]["reason"], "aborted");
}

#[test]
fn the_hosts_claim_after_lets_a_player_claim() {
    let server = Server::start(&["--claim-after", "50ms"]);
    let clock = json!({"initial_ms": 600_000, "increment_ms": 0});
    let mut duel = Duel::start(&server, json!({"game": "morris", "clock": clock}));
    duel.play(&["a1", "d1", "a4"]);
    let [mut ola, wei] = duel.seats;
    drop(wei);
    eventually("the claim", || {
        let answer = ola.request(json!({"type": "claim", "match": duel.id}));
        (answer["type"] == "ok").then_some(())
    });
    assert_eq!(ola.state(&duel.id)["result"]["winner"], "first");
}
