//! A closed hall: its password, invites and the host's link.

use crate::common::*;

const CLOSED: &str = "unauthorized/hall_closed";
const BAD_INVITE: &str = "unauthorized/bad_invite";

fn comes_back(server: &Server, player: &Client) -> String {
    knock(server, json!({"token": player.token()}))
}

#[test]
fn the_halls_password_is_needed_once() {
    let mut server = Server::start(&["--password", "sesame"]);
    let refused = server.connect().hello(json!({"name": "Ola"}));
    assert_eq!(
        (cause(&refused), &refused["params"]),
        (CLOSED.into(), &json!({"password": true}))
    );
    assert_eq!(
        knock(&server, json!({"password": "Sesame"})),
        "unauthorized/wrong_password"
    );
    assert_eq!(
        knock(&server, json!({"pasword": "sesame"})),
        "bad_message/bad_field"
    );
    let ola = server.hello(json!({"name": "Ola", "password": "sesame"}));
    assert_eq!(ola.name(), "Ola");
    server.flags[1] = "changed".into();
    server.restart();
    assert_eq!(comes_back(&server, &ola), "welcome");
    assert_eq!(
        knock(&server, json!({"password": "sesame"})),
        "unauthorized/wrong_password"
    );
    let in_url = server.get(&format!("/api/games?token={}", ola.token()), None);
    assert_eq!(
        (in_url.status, in_url.header("www-authenticate")),
        (401, "Bearer")
    );
    assert_eq!(server.get("/api/games", Some("changed")).status, 401);
    assert_eq!(server.get("/api/games", Some(ola.token())).status, 200);
}

#[test]
fn the_hosts_link_makes_one_admin() {
    let mut server = Server::start(&["--private"]);
    assert!(server.stdout().contains("For the host alone"));
    let old = server.host_secret();
    server.restart();
    assert_eq!(knock(&server, json!({"invite": old})), BAD_INVITE);
    assert_eq!(knock(&server, json!({"password": "any"})), CLOSED);
    let (secret, host) = (server.host_secret(), server.admin());
    assert_eq!(knock(&server, json!({"invite": secret})), BAD_INVITE);
    assert!(!server.logs().contains(&secret));
    server.restart();
    assert_eq!(server.resume(&host).welcome["admin"], true);
    assert!(!server.stdout().contains('#'));

    let printed = run(
        &["host-link", "--data", &server.data().display().to_string()],
        b"",
    );
    let link = String::from_utf8(printed.stdout).unwrap();
    let second = server.hello(json!({"invite": link.split_once('#').unwrap().1}));
    assert_eq!(second.welcome["admin"], true);
}

#[test]
fn an_invite_admits_as_many_as_it_says() {
    let server = Server::start(&["--private"]);
    let mut host = server.admin();
    let (_, secret) = invite(&mut host, json!({"uses": 2, "label": "Cousins"}));
    let first = server.hello(json!({"invite": secret}));
    assert_eq!(first.welcome["admin"], false);
    server.hello(json!({"invite": secret, "token": first.token()}));
    let mut rivals = [(); 4].map(|()| server.connect());
    for rival in &mut rivals {
        rival.send(json!({"type": "hello", "protocol": 1, "invite": secret, "id": 9}));
    }
    let mut answers = rivals.each_mut().map(|rival| cause(&rival.answer(9)));
    answers.sort();
    assert_eq!(answers, ["ok", BAD_INVITE, BAD_INVITE, BAD_INVITE]);
    let shown = &host.ok(json!({"type": "overview"}))["overview"]["invites"][0];
    assert_eq!(
        (&shown["label"], &shown["used"]),
        (&json!("Cousins"), &json!(2))
    );
    assert_eq!(shown.get("secret"), None);
}

#[test]
fn revoking_an_invite_can_expel_those_who_came_by_it() {
    let server = Server::start(&["--private"]);
    let mut host = server.admin();
    let [(kind, by_kind), (harsh, by_harsh)] = [(); 2].map(|()| invite(&mut host, json!({})));
    let [mut stays, mut goes] =
        [&by_kind, &by_harsh].map(|secret| server.hello(json!({"invite": secret})));
    host.ok(json!({"type": "revoke_invite", "invite": kind}));
    host.ok(json!({"type": "revoke_invite", "invite": harsh, "expel": true}));
    stays.settle();
    assert_eq!(dismissal(&mut goes), CLOSED);
    assert_eq!(comes_back(&server, &goes), CLOSED);
    assert_eq!(server.get("/api/games", Some(goes.token())).status, 401);
    for secret in [by_kind, by_harsh] {
        assert_eq!(knock(&server, json!({"invite": secret})), BAD_INVITE);
    }
    let (_, anew) = invite(&mut host, json!({}));
    assert_eq!(
        server
            .hello(json!({"token": goes.token(), "invite": anew}))
            .id(),
        goes.id()
    );
}

#[test]
fn closing_an_open_hall_keeps_or_expels_those_inside() {
    let server = Server::start(&[]);
    let (mut host, mut ola) = (server.admin(), server.guest("Ola"));
    host.ok(json!({"type": "set_access", "private": true}));
    assert_eq!(knock(&server, json!({})), CLOSED);
    assert_eq!(server.get("/metrics", None).status, 401);
    assert_eq!(comes_back(&server, &ola), "welcome");
    host.ok(json!({"type": "set_access", "password": "sesame", "expel": true}));
    assert_eq!(dismissal(&mut ola), CLOSED);
    server.hello(json!({"token": ola.token(), "password": "sesame"}));
    host.ok(json!({"type": "set_access", "private": false}));
    assert_eq!(knock(&server, json!({})), "welcome");
}

#[test]
fn a_waiting_matchs_code_lets_its_one_taker_in() {
    let server = Server::start(&["--private"]);
    let mut host = server.admin();
    host.refused(
        json!({"type": "set_access", "private": false}),
        "forbidden/fixed_access",
    );
    let (id, code) = create(&mut host, json!({}));
    assert_eq!(server.get(&format!("/j/{code}"), None).status, 200);
    assert_eq!(knock(&server, json!({"invite": id})), BAD_INVITE);
    let mut friend = server.hello(json!({"invite": code}));
    assert_eq!(knock(&server, json!({"invite": code})), BAD_INVITE);
    assert_eq!(
        friend.ok(json!({"type": "join", "code": code}))["match"],
        id
    );
    assert_eq!(comes_back(&server, &friend), "welcome");
    let (withdrawn, code) = create(&mut host, json!({}));
    host.ok(on("abort", &withdrawn));
    assert_eq!(knock(&server, json!({"invite": code})), BAD_INVITE);
}

#[test]
fn a_code_lets_nobody_in_once_its_creator_is_out() {
    let server = Server::start(&["--private", "--no-rate-limits"]);
    let mut host = server.admin();
    let (_, secret) = invite(&mut host, json!({}));
    for action in ["kick", "ban", "expel"] {
        let mut member = server.hello(json!({"invite": secret}));
        let (_, code) = create(&mut member, json!({}));
        host.ok(match action {
            "expel" => json!({"type": "set_access", "expel": true}),
            _ => json!({"type": "moderate", "action": action, "player": member.id()}),
        });
        assert_eq!(
            knock(&server, json!({"invite": code})),
            BAD_INVITE,
            "{action}"
        );
        assert_ne!(
            knock(&server, json!({"invite": code, "token": member.token()})),
            "welcome"
        );
    }
}

#[test]
fn expelling_aborts_the_waiting_matches_of_those_put_out_alone() {
    let server = Server::start(&["--private"]);
    let mut host = server.admin();
    let invites = [(); 2].map(|()| invite(&mut host, json!({})));
    let mut members = invites
        .each_ref()
        .map(|(_, secret)| server.hello(json!({"invite": secret})));
    let [first, second] = members.each_mut();
    let tables =
        [first, second, &mut host].map(|creator| create(creator, json!({"lobby": "main"})).0);
    let token = host.token().to_owned();
    let statuses = || {
        let record = |id| server.get(&format!("/api/matches/{id}"), Some(&token)).ok();
        tables.each_ref().map(|id| text(&record(id)["status"]))
    };
    host.ok(json!({"type": "revoke_invite", "invite": invites[0].0, "expel": true}));
    assert_eq!(statuses(), ["finished", "waiting", "waiting"]);
    host.ok(json!({"type": "set_access", "expel": true}));
    assert_eq!(statuses(), ["finished", "finished", "waiting"]);
}

#[test]
fn guesses_are_throttled_and_right_ones_are_free() {
    let login = json!({"login": {"name": "Ola", "password": "wrong one"}});
    for guess in [
        json!({"password": "wrong"}),
        json!({"invite": "wrong"}),
        login,
    ] {
        let server = Server::start(&["--password", "sesame", "--guesses-per-minute", "1"]);
        let right = json!({"password": "sesame"});
        let inside = [(); 3].map(|()| server.hello(right.clone()));
        assert!(knock(&server, guess.clone()).starts_with("unauthorized"));
        for tried in [guess, right] {
            let error = server.connect().hello(tried);
            assert_eq!(error["params"]["limit"], "guesses_per_minute", "{error}");
            assert!(number(&error["retry_ms"]) > 0);
        }
        assert_eq!(comes_back(&server, &inside[0]), "welcome");
    }
    let server = Server::start(&["--guesses-per-minute", "1"]);
    let made = server
        .guest("Ola")
        .ok(json!({"type": "create_lobby", "name": "Club", "password": "sesame"}));
    let guess = json!({"type": "enter", "lobby": made["lobby"], "password": "wrong"});
    server.guest("Wei").refused(guess.clone(), "unauthorized");
    server.guest("Wei").refused(guess, "rate_limited");
}

#[test]
fn only_the_halls_own_pages_may_open_a_socket() {
    let server = Server::start(&[
        "--public-url",
        "https://hall.example/games",
        "--allowed-origins",
        "https://club.example",
    ]);
    let from = |origin: &str| Client::open(server.address, "/ws", &[("origin", origin)]).err();
    for own in [
        &server.url(""),
        "https://hall.example",
        "https://club.example",
    ] {
        assert_eq!(from(own), None, "{own}");
    }
    for foreign in [
        "https://other.example",
        "https://hall.example.other.example",
        "http://127.0.0.1:1",
        "null",
        "",
    ] {
        assert_eq!(from(foreign), Some(403), "{foreign}");
    }
}

#[test]
fn no_password_token_or_invite_is_stored_or_logged_in_the_clear() {
    let mut server = Server::unstarted(&["--password", "open sesame"]);
    server.variables.push(("RUST_LOG".into(), "trace".into()));
    server.restart();
    let mut host = server.admin();
    host.ok(json!({"type": "register", "password": PASSWORD}));
    host.ok(json!({"type": "create_lobby", "name": "Inner circle", "password": "club secret"}));
    let bot = text(&host.ok(json!({"type": "create_bot_token", "name": "Deep"}))["token"]);
    let (_, secret) = invite(&mut host, json!({}));
    server.hello(json!({"password": "open sesame"}));
    server.get("/api/games", Some(&bot));
    server.kill();
    let files = std::fs::read_dir(server.data()).unwrap();
    let bytes: Vec<u8> = files
        .flat_map(|file| std::fs::read(file.unwrap().path()).unwrap())
        .collect();
    let kept = String::from_utf8_lossy(&bytes).into_owned() + &server.logs();
    assert!(kept.contains("Inner circle") && kept.contains("$argon2id$"));
    for clear in [
        PASSWORD,
        "club secret",
        "open sesame",
        host.token(),
        &bot,
        &secret,
        &server.host_secret(),
    ] {
        assert!(!kept.contains(clear), "{clear}");
    }
}
