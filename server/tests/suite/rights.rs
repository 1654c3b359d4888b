//! Every request and route, tried by every kind of visitor to a closed hall.

use std::collections::BTreeSet;

use crate::common::*;
use crate::schema::cases;
use crate::support::push::PushService;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// Has no token.
    Stranger,
    /// Was a member.
    Banned,
    /// Is in the hall, with no account and outside the club.
    Guest,
    /// Has an account, and is in the club.
    Member,
    /// Has an account, and owns the club.
    Owner,
    Admin,
}

const OK: &str = "ok";
const NO: &str = "forbidden";
/// The answers to a guest, a member, the club's owner and an admin.
type Answers = [&'static str; 4];
const ALL: Answers = [OK; 4];
const NOBODY: Answers = [NO; 4];
const MEMBERS: Answers = [NO, OK, OK, OK];
const ACCOUNTS: Answers = MEMBERS;
const MODERATORS: Answers = [NO, NO, OK, OK];
const ADMINS: Answers = [NO, NO, NO, OK];

/// A closed hall with a locked lobby, the club, in which others play.
struct Hall {
    server: Server,
    host: Client,
    owner: Client,
    club: String,
    /// The id and the secret of each invite.
    to_hall: (String, String),
    to_club: (String, String),
    duel: Duel,
    /// A tournament of the club, which the first player organises.
    cup: String,
    pushes: PushService,
}

fn new_cup(lobby: &str) -> Value {
    morris(
        json!({"type": "create_tournament", "name": "Cup", "format": "swiss", "lobby": lobby,
                  "clock": {"per_move_ms": 86_400_000}}),
    )
}

impl Hall {
    fn new() -> Self {
        let pushes = PushService::start();
        let server = Server::start(&[["--private", "--no-rate-limits"], pushes.flags()].concat());
        let mut host = server.admin();
        let to_hall = invite(&mut host, json!({}));
        let mut owner = server.hello(json!({"invite": to_hall.1}));
        let (club, _) = club(&mut owner);
        let to_club = invite(&mut host, json!({"lobby": club}));
        let players =
            ["Ola", "Wei"].map(|name| server.hello(json!({"name": name, "invite": to_club.1})));
        let mut duel = Duel::between(players, morris(json!({"lobby": club})));
        duel.play(&["a1", "b2"]);
        duel.act(0, json!({"type": "chat", "text": "among ourselves"}));
        let cup = text(&duel.seats[0].ok(new_cup(&club))["tournament"]);
        Self {
            cup,
            server,
            host,
            owner,
            club,
            to_hall,
            to_club,
            duel,
            pushes,
        }
    }

    /// The token of someone in this role.
    fn token(&mut self, role: Role) -> Option<String> {
        let mut player = match role {
            Role::Stranger => return None,
            Role::Guest => self.server.hello(json!({"invite": self.to_hall.1})),
            Role::Member | Role::Banned => self.server.hello(json!({"invite": self.to_club.1})),
            Role::Owner => self.server.resume(&self.owner),
            Role::Admin => self.server.resume(&self.host),
        };
        if role != Role::Guest {
            player.ok(json!({"type": "register", "name": "Visitor", "password": PASSWORD}));
        }
        if role == Role::Banned {
            self.host
                .ok(json!({"type": "moderate", "action": "ban", "player": "Visitor"}));
        }
        Some(player.token().to_owned())
    }

    /// In an order in which no request spoils a later one.
    fn requests(&mut self) -> Vec<(Value, Answers)> {
        let (id, club) = (&self.duel.id, &self.club);
        let (table, code) = create(&mut self.duel.seats[0], json!({"lobby": club}));
        let line = self.duel.seats[0].wait_for("chat")["line"].clone();
        let [(_, harmless), (revocable, _)] = [(); 2].map(|()| invite(&mut self.host, json!({})));
        let in_match = |request| merged(request, json!({"match": id}));
        let in_club = |request| merged(request, json!({"lobby": club}));
        let in_cup = |request| merged(request, json!({"tournament": self.cup}));
        let on_cup = |verb| in_cup(json!({"type": format!("{verb}_tournament")}));
        for seat in &mut self.duel.seats {
            seat.ok(on_cup("join"));
        }
        vec![
            (json!({"type": "hello", "protocol": 1}), ["bad_message"; 4]),
            (json!({"type": "ping"}), ALL),
            (json!({"type": "lobbies"}), ALL),
            (json!({"type": "account"}), ALL),
            (json!({"type": "enter", "lobby": "main"}), ALL),
            (
                in_club(json!({"type": "enter"})),
                ["unauthorized", OK, OK, OK],
            ),
            (json!({"type": "chat", "lobby": "main", "text": "hi"}), ALL),
            (in_club(json!({"type": "chat", "text": "hi"})), MEMBERS),
            (in_club(json!({"type": "leave"})), ALL),
            (morris(json!({"type": "create"})), ALL),
            (in_club(morris(json!({"type": "create"}))), MEMBERS),
            (morris(json!({"type": "seek"})), ALL),
            (in_club(morris(json!({"type": "seek"}))), MEMBERS),
            (json!({"type": "unseek"}), ALL),
            (json!({"type": "peek", "code": code}), MEMBERS),
            (on("join", &table), MEMBERS),
            (on("watch", id), MEMBERS),
            (on("sync", id), MEMBERS),
            (in_match(json!({"type": "chat", "text": "hi"})), MEMBERS),
            (
                in_match(json!({"type": "setup", "layout": "random"})),
                NOBODY,
            ),
            (in_match(json!({"type": "move", "move": "d1"})), NOBODY),
            (on("resign", id), NOBODY),
            (on("abort", id), NOBODY),
            (on("claim", id), NOBODY),
            (on("give_time", id), NOBODY),
            (on("look", id), ALL),
            (self.pushes.subscription("phone"), ALL),
            (
                json!({"type": "unsubscribe_push", "endpoint": self.pushes.endpoint("phone")}),
                ALL,
            ),
            (in_match(about("offer", "draw")), NOBODY),
            (in_match(about("accept", "takeback")), NOBODY),
            (in_match(about("decline", "draw")), NOBODY),
            (in_match(about("decline", "challenge")), NOBODY),
            (in_match(about("withdraw", "draw")), NOBODY),
            (on("unwatch", id), ALL),
            (new_cup("main"), ALL),
            (new_cup(club), MEMBERS),
            (on_cup("join"), MEMBERS),
            (on_cup("leave"), MEMBERS),
            (on_cup("watch"), MEMBERS),
            (in_cup(json!({"type": "chat", "text": "hi"})), MEMBERS),
            (on_cup("unwatch"), ALL),
            (on_cup("start"), MODERATORS),
            (on_cup("pause"), MODERATORS),
            (on_cup("resume"), MODERATORS),
            (
                in_cup(json!({"type": "correct_result", "pairing": 1, "points": [1, 1]})),
                [NO, NO, "wrong_status", "wrong_status"],
            ),
            (
                in_cup(json!({"type": "remove_entrant", "player": "Wei"})),
                MODERATORS,
            ),
            (on_cup("cancel"), MODERATORS),
            (
                json!({"type": "save_army", "name": "Wall", "layout": LAYOUT}),
                ALL,
            ),
            (json!({"type": "armies"}), ALL),
            (json!({"type": "delete_army", "name": "Wall"}), ALL),
            (json!({"type": "create_lobby", "name": "Mine"}), ALL),
            (json!({"type": "rename", "name": "Renamed"}), ALL),
            (json!({"type": "block", "player": "Ola"}), ALL),
            (json!({"type": "unblock", "player": "Ola"}), ALL),
            (json!({"type": "redeem", "invite": harmless}), ALL),
            (
                json!({"type": "create_bot_token", "name": "Deep"}),
                ACCOUNTS,
            ),
            (
                json!({"type": "revoke_bot_token", "player": "Deep"}),
                ["not_found", OK, OK, OK],
            ),
            (json!({"type": "revoke_bot_token", "player": "Ola"}), NOBODY),
            (
                json!({"type": "change_password", "password": PASSWORD, "new_password": PASSWORD}),
                ACCOUNTS,
            ),
            (json!({"type": "overview"}), ADMINS),
            (in_club(json!({"type": "overview"})), MODERATORS),
            (json!({"type": "create_invite"}), ADMINS),
            (in_club(json!({"type": "create_invite"})), MODERATORS),
            (
                json!({"type": "revoke_invite", "invite": revocable}),
                ADMINS,
            ),
            (
                json!({"type": "revoke_invite", "invite": self.to_club.0}),
                MODERATORS,
            ),
            (
                in_match(json!({"type": "remove_chat", "line": line})),
                MODERATORS,
            ),
            (
                json!({"type": "remove_chat", "lobby": "main", "line": 0}),
                [NO, NO, NO, "not_found"],
            ),
            (
                json!({"type": "moderate", "action": "mute", "player": "Wei"}),
                ADMINS,
            ),
            (
                in_club(json!({"type": "moderate", "action": "mute", "player": "Wei"})),
                MODERATORS,
            ),
            (on("abort_match", id), MODERATORS),
            (json!({"type": "reset_password", "player": "Wei"}), ADMINS),
            (
                in_club(json!({"type": "set_access", "private": false})),
                MODERATORS,
            ),
            (
                in_club(json!({"type": "rename_lobby", "name": "Ours"})),
                MODERATORS,
            ),
            (
                json!({"type": "rename_lobby", "lobby": "main", "name": "Ours"}),
                NOBODY,
            ),
            (in_club(json!({"type": "quit_lobby"})), [OK, OK, NO, OK]),
            (in_club(json!({"type": "delete_lobby"})), MODERATORS),
            (json!({"type": "delete_lobby", "lobby": "main"}), NOBODY),
            (json!({"type": "set_access", "expel": true}), ADMINS),
            (
                json!({"type": "register", "password": PASSWORD}),
                [OK, NO, NO, NO],
            ),
            (json!({"type": "sign_out"}), ALL),
            (json!({"type": "delete_account", "password": PASSWORD}), ALL),
        ]
    }
}

fn tries_every_request(role: Role) {
    let mut hall = Hall::new();
    let (requests, token) = (hall.requests(), hall.token(role));
    let schema = hall.server.get("/api/schema", Some(hall.host.token())).ok();
    let tried = BTreeSet::from_iter(requests.iter().map(|(request, _)| text(&request["type"])));
    assert_eq!(tried, cases(&schema, "Request").into_keys().collect());
    let Some(column) = (role as usize).checked_sub(Role::Guest as usize) else {
        for (request, _) in requests {
            is_turned_away(&hall.server, token.as_deref(), request);
        }
        return assert_eq!(hall.duel.seats[0].sync(&hall.duel.id)["rev"], 4);
    };
    let mut visitor = hall.server.hello(json!({"token": token}));
    for (request, answers) in requests {
        let answer = visitor.request(request.clone());
        assert!(
            cause(&answer).starts_with(answers[column]),
            "{request} gave {answer}"
        );
        if request["type"] == "sign_out" {
            assert_eq!(has_seen(&visitor, "among ourselves"), role != Role::Guest);
            visitor = hall
                .server
                .hello(crate::accounts::login("Renamed", PASSWORD));
        }
    }
}

/// Both without a `hello`, and right behind one that fails.
fn is_turned_away(server: &Server, token: Option<&str>, request: Value) {
    for greets in [false, true] {
        let mut visitor = server.connect();
        if greets {
            visitor.send(json!({"type": "hello", "protocol": 1, "token": token}));
        }
        visitor.begin(request.clone());
        let expected = if greets && token.is_some() {
            "forbidden/banned"
        } else {
            "unauthorized"
        };
        assert!(dismissal(&mut visitor).starts_with(expected), "{request}");
        assert_eq!(visitor.frames.len(), 1, "{request}");
    }
}

#[test]
fn a_stranger_tries_every_request() {
    tries_every_request(Role::Stranger);
}

#[test]
fn a_banned_player_tries_every_request() {
    tries_every_request(Role::Banned);
}

#[test]
fn a_guest_tries_every_request() {
    tries_every_request(Role::Guest);
}

#[test]
fn a_member_tries_every_request() {
    tries_every_request(Role::Member);
}

#[test]
fn an_owner_tries_every_request() {
    tries_every_request(Role::Owner);
}

#[test]
fn an_admin_tries_every_request() {
    tries_every_request(Role::Admin);
}

/// The status for each role, in the order of `Role`.
type Statuses = [u16; 6];
const ANYONE: Statuses = [200; 6];
const INSIDE: Statuses = [401, 403, 200, 200, 200, 200];
const IN_CLUB: Statuses = [401, 403, 403, 200, 200, 200];
const WHILE_RUNNING: Statuses = [401, 403, 403, 400, 400, 400];
/// A route with a body is a POST.
const ROUTES: &[(&str, &str, Statuses)] = &[
    ("/healthz", "", ANYONE),
    ("/readyz", "", ANYONE),
    ("/", "", ANYONE),
    ("/m/{match}", "", ANYONE),
    ("/j/{code}", "", ANYONE),
    ("/l/{lobby}", "", ANYONE),
    ("/t/{id}", "", ANYONE),
    ("/s/{study}", "", ANYONE),
    ("/puzzles", "", ANYONE),
    ("/host", "", ANYONE),
    ("/api/cookie", "", ANYONE),
    ("/api/cookie", "{}", [401, 204, 204, 204, 204, 204]),
    ("/ws", "", [400; 6]),
    ("/metrics", "", INSIDE),
    ("/api/games", "", INSIDE),
    ("/api/schema", "", INSIDE),
    ("/api/referee", r#"{"game":"morris"}"#, INSIDE),
    ("/api/layout", "{}", INSIDE),
    ("/api/qr", "a link", INSIDE),
    ("/api/import", "1. 32-28 19-23 *", INSIDE),
    ("/api/matches/{match}", "", IN_CLUB),
    ("/api/matches/{match}/review", "", WHILE_RUNNING),
    ("/api/matches/{match}/review", "{}", WHILE_RUNNING),
    ("/api/analyse", r#"{"game":"morris","think_ms":1}"#, INSIDE),
    ("/api/review", r#"{"game":"morris"}"#, INSIDE),
    ("/api/export", r#"{"game":"morris"}"#, INSIDE),
    ("/api/studies", r#"{"tree":{"game":"morris"}}"#, INSIDE),
    ("/api/studies", "", INSIDE),
    ("/api/studies/{study}", "", INSIDE),
    ("/api/puzzles/next?game=morris", "", INSIDE),
    ("/api/puzzles/daily", "", INSIDE),
    ("/api/puzzles/{puzzle}", "", INSIDE),
    ("/api/puzzles/{puzzle}", r#"{"give_up":true}"#, INSIDE),
    ("/api/players/{name}", "", INSIDE),
    ("/api/players/{name}/matches", "", INSIDE),
    ("/api/players/{name}/matches?format=jsonl", "", INSIDE),
    ("/api/lobbies/{lobby}/matches", "", IN_CLUB),
    ("/api/lobbies/{lobby}/matches?format=pdn", "", IN_CLUB),
    ("/api/tournaments", "", INSIDE),
    ("/api/tournaments?lobby={lobby}", "", IN_CLUB),
    ("/api/tournaments/{id}", "", IN_CLUB),
    ("/api/tournaments/{id}?format=jsonl", "", IN_CLUB),
    ("/api/leaderboard?game=morris", "", INSIDE),
    ("/api/account/export", "", INSIDE),
];

#[test]
fn the_table_has_every_route_of_the_router() {
    let calls = include_str!("../../src/api/http/mod.rs")
        .split(".route(")
        .skip(1);
    let paths: Vec<_> = calls.map(|call| call.split('"').nth(1).unwrap()).collect();
    assert!(paths.contains(&"/ws"));
    for path in paths {
        assert!(
            ROUTES
                .iter()
                .any(|route| route.0.split('?').next() == Some(path)),
            "{path}"
        );
    }
}

#[test]
fn everyone_tries_every_route() {
    for role in [
        Role::Stranger,
        Role::Banned,
        Role::Guest,
        Role::Member,
        Role::Owner,
        Role::Admin,
    ] {
        let mut hall = Hall::new();
        let token = hall.token(role);
        let (server, host) = (&hall.server, Some(hall.host.token()));
        let study = server.post("/api/studies", host, &json!({"tree": {"game": "morris"}}));
        let puzzle = server.get("/api/puzzles/daily", host);
        for (route, body, statuses) in ROUTES {
            let path = route
                .replace("{study}", &text(&study.ok()["study"]))
                .replace("{puzzle}", &text(&puzzle.ok()["puzzle"]))
                .replace("{match}", &hall.duel.id)
                .replace("{code}", &hall.duel.code)
                .replace("{lobby}", &hall.club)
                .replace("{id}", &hall.cup)
                .replace("{name}", "Ola");
            let method = if body.is_empty() { "GET" } else { "POST" };
            let reply = hall
                .server
                .http(method, &path, token.as_deref(), body.as_bytes());
            assert_eq!(
                reply.status, statuses[role as usize],
                "{role:?} {route}: {}",
                reply.text
            );
            let is_outside = IN_CLUB[role as usize] != 200;
            let names_the_club =
                reply.text.contains(&hall.duel.id) || reply.text.contains(&hall.club);
            assert!(!(is_outside && names_the_club), "{role:?} {route}");
        }
    }
}
