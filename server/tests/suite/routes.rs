//! HTTP on an open hall.

use crate::common::*;

#[test]
fn the_catalogue_names_the_four_games_with_classic_first() {
    let server = Server::start(&[]);
    let games = &server.get("/api/games", None).ok()["games"];
    assert_eq!(column(games, "/game"), GAMES);
    assert_eq!(column(games, "/variants/0/name"), ["classic"; 4]);
}

#[test]
fn every_link_opens_the_browser_client() {
    let server = Server::start(&[]);
    for path in ["/", "/m/anything", "/j/anything", "/l/main"] {
        let page = server.get(path, None);
        assert_eq!(page.status, 200);
        assert!(page.header("content-type").starts_with("text/html"));
        assert!(
            page.header("content-security-policy")
                .contains("default-src 'self'")
        );
        assert_eq!(page.header("referrer-policy"), "no-referrer");
    }
}

#[test]
fn metrics_count_what_happens() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    duel.act(0, json!({"type": "resign"}));
    let names = ["sockets", "moves_total", "matches_finished_total"];
    assert_eq!(
        names.map(|name| server.metric(&format!("boardhall_{name}"), None)),
        [2.0, 2.0, 1.0]
    );
    assert!(
        server
            .get("/metrics", None)
            .header("content-type")
            .starts_with("text/plain")
    );
}

#[test]
fn a_record_agrees_with_the_full_state() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    for _stage in ["playing", "finished"] {
        let (state, reply) = (
            duel.seats[0].sync(&duel.id),
            record(&server, &duel.id, None),
        );
        assert_eq!(reply.header("cache-control"), "no-store");
        let record = reply.ok();
        for field in [
            "match", "game", "variant", "status", "start", "history", "result", "options",
        ] {
            assert_eq!(record.get(field), Some(&state[field]), "{field}");
        }
        assert_eq!(record["players"]["second"]["name"], "Wei");
        duel.act(0, json!({"type": "resign"}));
    }
}

#[test]
fn a_players_matches_come_in_pages_newest_first() {
    let server = Server::start(&[]);
    let mut player = server.guest("小/明 ?");
    let mut ids: Vec<_> = (0..5)
        .map(|_| create(&mut player, json!({"lobby": "main"})).0)
        .collect();
    ids.reverse();
    let (mut query, mut pages) = (Some("?limit=2".to_owned()), Vec::new());
    while let Some(next) = query {
        let page = server.get(
            &format!("/api/players/%E5%B0%8F%2F%E6%98%8E%20%3F/matches{next}"),
            None,
        );
        pages.push(column(&json_lines(&page.text).into(), "/match"));
        query = page
            .header("link")
            .split(['<', '>'])
            .nth(1)
            .map(String::from);
    }
    assert_eq!(pages, Vec::from_iter(ids.chunks(2)));
}

#[test]
fn an_army_is_drawn_or_checked() {
    let server = Server::start(&[]);
    let ask = |query: Value| server.post("/api/layout", None, &query);
    let drawn = ask(json!({"layout": "random"})).ok();
    assert_ne!(ask(json!({})).ok(), drawn);
    assert_eq!(ask(drawn.clone()).ok(), drawn);
    assert_eq!(
        ask(json!({"layout": LAYOUT.replace('F', "M")})).json()["code"],
        "bad_setup"
    );
}

#[test]
fn every_refusal_has_the_shape_of_an_error() {
    let server = Server::start(&[]);
    let id = under_way(&server, json!({})).id;
    let (of_morris, unknown) = (
        format!("/api/matches/{id}?format=pdn"),
        format!("/api/matches/{NO_MATCH}"),
    );
    for (method, path, body, status, expected) in [
        ("GET", "/nothing", "", 404, "not_found/unknown_route"),
        (
            "GET",
            "/app/%2e%2e/package.json",
            "",
            404,
            "not_found/unknown_route",
        ),
        ("GET", &unknown, "", 404, "not_found/unknown_match"),
        ("GET", "/api/matches/x", "", 404, "not_found/unknown_match"),
        (
            "GET",
            "/api/matches/%ff",
            "",
            400,
            "bad_message/bad_request",
        ),
        ("GET", &of_morris, "", 400, "bad_message/bad_field"),
        (
            "GET",
            "/api/players/%00",
            "",
            404,
            "not_found/unknown_player",
        ),
        (
            "GET",
            "/api/players/Ola/matches?limit=0",
            "",
            400,
            "bad_message/bad_field",
        ),
        (
            "GET",
            "/api/players/Ola/matches?before=x",
            "",
            400,
            "bad_message/bad_request",
        ),
        (
            "GET",
            "/api/leaderboard",
            "",
            400,
            "bad_message/bad_request",
        ),
        ("GET", "/api/referee", "", 405, "bad_message/bad_request"),
        ("POST", "/api/referee", "{", 400, "bad_message/bad_json"),
        (
            "POST",
            "/api/referee",
            r#"{"game":"morris","move":[]}"#,
            400,
            "bad_message/bad_field",
        ),
        (
            "POST",
            "/api/referee",
            r#"{"game":"morris","perft":1}"#,
            400,
            "bad_message/no_perft",
        ),
        (
            "POST",
            "/api/layout",
            r#"{"game":"morris"}"#,
            400,
            "bad_message/no_layouts",
        ),
        ("POST", "/api/import", " ", 400, "bad_message/no_games"),
        ("GET", "/ws", "", 400, "bad_message/bad_request"),
    ] {
        let reply = server.http(method, path, None, body.as_bytes());
        assert_eq!(
            (reply.status, cause(&reply.json())),
            (status, expected.into()),
            "{path}"
        );
        assert!(reply.json()["message"].is_string() && reply.json()["params"].is_object());
    }
    let oversized = server.http("POST", "/api/referee", None, &[b' '; (256 << 10) + 1]);
    assert_eq!(oversized.status, 413);
    assert!(oversized.text.contains("256 KiB"), "{}", oversized.text);
    let revoked = server.get("/api/games", Some("nonsense"));
    assert_eq!(
        (revoked.status, cause(&revoked.json())),
        (401, "unauthorized/unknown_token".into())
    );
}

#[test]
fn an_unknown_address_gives_people_the_page_and_programs_the_error() {
    let server = Server::start(&[]);
    let in_browser = |path| http("GET", &server.url(path), &[("accept", "text/html")], b"");
    let page = in_browser("/no/such/page");
    assert_eq!(page.status, 404);
    assert!(page.text.contains(r#"<base href="../../">"#));
    for refusal in [in_browser("/api/nothing"), server.get("/nothing", None)] {
        assert_eq!(refusal.json()["reason"], "unknown_route");
    }
    let moved = in_browser("/rules/morris/?variant=lasker");
    assert_eq!(
        (moved.status, moved.header("location")),
        (307, "../morris?variant=lasker")
    );
}

#[test]
fn fixed_whole_and_streamed_bodies_are_compressed_for_those_who_ask() {
    use std::io::Read;
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, json!({"game": "xiangqi", "lobby": "main"}));
    duel.play_random(&mut Rng::with_seed(1), 30);
    let record = format!("/api/matches/{}", duel.id);
    for path in [
        "/",
        "/app/main.js",
        "/api/schema",
        &record,
        "/api/players/Ola/matches",
    ] {
        let request = ureq::get(server.url(path)).config().proxy(None).build();
        let packed = request
            .header("accept-encoding", "br, GZIP;q=0.5")
            .call()
            .unwrap();
        let mut unpacked = String::new();
        let mut decoder = flate2::read::GzDecoder::new(packed.into_body().into_reader());
        decoder.read_to_string(&mut unpacked).unwrap();
        let plain = http(
            "GET",
            &server.url(path),
            &[("accept-encoding", "gzip;q=0")],
            b"",
        );
        assert_eq!(unpacked, plain.text, "{path}");
    }
}
#[test]
fn the_service_worker_and_the_manifest_are_at_the_root_and_never_kept_stale() {
    let server = Server::start(&["--private"]);
    for (name, kind) in [
        ("sw.js", "javascript"),
        ("manifest.webmanifest", "application/manifest+json"),
    ] {
        let file = server.get(&format!("/{name}"), None);
        assert_eq!(
            (file.status, file.header("cache-control")),
            (200, "no-cache")
        );
        assert!(file.header("content-type").contains(kind), "{file:?}");
    }
    let edition = text(&server.admin().welcome["edition"]);
    assert!(
        server
            .get("/", None)
            .text
            .contains(&format!("app/{edition}/main.js"))
    );
}
