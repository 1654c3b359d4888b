//! Lobbies as their members and owners keep them, and coming back to an account.

use crate::accounts::login;
use crate::common::*;

fn lobbies(client: &mut Client) -> Vec<String> {
    column(&client.ok(json!({"type": "lobbies"}))["lobbies"], "/name")
}

#[test]
fn an_unlisted_match_of_a_lobby_keeps_its_rules_of_sight_and_needs_its_code() {
    let server = Server::start(&[]);
    let mut owner = server.guest("Owner");
    let (lobby, secret) = club(&mut owner);
    let (id, code) = create(&mut owner, json!({"lobby": lobby, "listed": false}));
    assert_eq!(owner.state(&id)["options"]["listed"], false);
    let mut member = server.hello(json!({"invite": secret}));
    assert_eq!(enter(&mut member, &lobby)["tables"], json!([]));
    assert_eq!(listed(&server, "Owner", Some(member.token())), [""; 0]);
    server
        .guest("Stranger")
        .refused(on("watch", &id), "forbidden/members_only");
    member.refused(on("join", &id), "forbidden/code_needed");
    assert_eq!(
        member.ok(json!({"type": "peek", "code": code}))["creator"]["online"],
        true
    );
    member.ok(json!({"type": "join", "code": code}));
    assert_eq!(enter(&mut owner, &lobby)["tables"], json!([]));
}

#[test]
fn a_lobby_can_be_renamed_quit_and_deleted() {
    let server = Server::start(&[]);
    let mut owner = server.guest("Owner");
    let mut second_tab = server.resume(&owner);
    let (lobby, secret) = club(&mut owner);
    second_tab.wait_for("lobbies_changed");
    let on_lobby = |kind| json!({"type": kind, "lobby": lobby});
    let [mut leaver, ola, wei] =
        ["Leaver", "Ola", "Wei"].map(|name| server.hello(json!({"name": name, "invite": secret})));
    enter(&mut leaver, &lobby);
    owner.ok(merged(
        on_lobby("rename_lobby"),
        json!({"name": "Chess club"}),
    ));
    leaver.wait(|message| message["type"] == "lobby_changes" && message["name"] == "Chess club");
    assert_eq!(lobbies(&mut leaver), ["Main", "Chess club"]);

    owner.refused(on_lobby("quit_lobby"), "forbidden/owner_stays");
    leaver.refused(
        json!({"type": "quit_lobby", "lobby": "main"}),
        "forbidden/main_stays",
    );
    leaver.ok(on_lobby("quit_lobby"));
    assert_eq!(lobbies(&mut leaver), ["Main"]);
    let locked = leaver.refused(on_lobby("enter"), "unauthorized/lobby_locked");
    assert_eq!(locked["params"]["password"], false);

    let mut duel = Duel::between([ola, wei], morris(json!({"lobby": lobby})));
    let (table, _) = create(&mut duel.seats[0], json!({"lobby": lobby}));
    enter(&mut duel.seats[1], &lobby);
    owner.ok(on_lobby("delete_lobby"));
    assert_eq!(duel.seats[1].wait_for("lobby_left")["deleted"], true);
    assert_eq!(
        duel.seats[0].wait_state(&table, is_finished)["abort_cause"],
        "moderator"
    );
    duel.play(&["a1", "b2"]);
    assert_eq!(
        record(&server, &duel.id, Some(duel.seats[0].token())).status,
        200
    );
    assert_eq!(record(&server, &duel.id, Some(owner.token())).status, 403);
    assert_eq!(lobbies(&mut owner), ["Main"]);
    for kind in ["enter", "delete_lobby"] {
        owner.refused(on_lobby(kind), "not_found/unknown_lobby");
    }
    leaver.refused(
        json!({"type": "redeem", "invite": secret}),
        "unauthorized/bad_invite",
    );
}

#[test]
fn whoever_was_put_out_is_listed_and_can_be_let_back_in() {
    let server = Server::start(&["--private"]);
    let mut host = server.admin();
    let (invite_id, secret) = invite(&mut host, json!({}));
    let mut ola = server.hello(json!({"name": "Ola", "invite": secret}));
    ola.ok(json!({"type": "register", "password": PASSWORD}));
    let moderate = |action| json!({"type": "moderate", "action": action, "player": "Ola"});
    host.ok(moderate("kick"));
    assert_eq!(
        knock(&server, login("Ola", PASSWORD)),
        "unauthorized/hall_closed"
    );
    let overview = host.ok(json!({"type": "overview"}))["overview"].clone();
    let row = overview["members"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["player"]["name"] == "Ola");
    assert_eq!(
        [&row.unwrap()["expelled"], &row.unwrap()["invite"]],
        [&json!(true), &json!(invite_id)]
    );
    assert_eq!(
        [
            &overview["hall_closed"],
            &overview["invites"][0]["opens_hall"]
        ],
        [true, true]
    );
    host.ok(moderate("admit"));
    assert_eq!(knock(&server, login("Ola", PASSWORD)), "welcome");
}

#[test]
fn an_exact_name_that_is_taken_spends_no_invite_and_tells_strangers_nothing() {
    let server = Server::start(&["--private"]);
    let mut host = server.admin();
    let lobby = host.ok(json!({"type": "create_lobby", "name": "Club"}))["lobby"].clone();
    let (_, secret) = invite(&mut host, json!({"uses": 1, "lobby": lobby}));
    let named = |name, invite| json!({"name": name, "exact_name": true, "invite": invite});
    assert_eq!(
        knock(&server, named("host", "")),
        "unauthorized/hall_closed"
    );
    assert_eq!(
        knock(&server, named("host", &secret)),
        "bad_message/name_taken"
    );
    assert_eq!(
        server.hello(named("Ola", &secret)).received("ok")[0]["lobby"],
        lobby
    );
}

#[test]
fn a_change_of_account_reaches_the_other_sockets() {
    let server = Server::start(&[]);
    let mut host = server.admin();
    let mut second_tab = server.resume(&host);
    let changed = host.ok(json!({"type": "register", "name": "Ola", "password": PASSWORD}));
    assert_eq!(changed["account"]["only_admin"], true);
    assert_eq!(
        second_tab.wait_for("account_changed")["account"],
        changed["account"]
    );
    host.settle();
    assert_eq!(host.received("account_changed"), [Value::Null; 0]);
}

#[test]
fn armies_are_kept_by_name_within_a_limit_and_go_with_the_account() {
    let server = Server::start(&[]);
    let mut ola = server.guest("Ola");
    let other = server.post("/api/layout", None, &json!({})).ok()["layout"].clone();
    let save =
        |name: &str, layout: &Value| json!({"type": "save_army", "name": name, "layout": layout});
    for _twice in 0..2 {
        ola.ok(save("Wall", &json!(LAYOUT)));
    }
    ola.refused(save("Wall", &other), "bad_message/army_exists");
    ola.refused(save("Broken", &json!("DLEPD")), "bad_setup");
    ola.ok(merged(save("Wall", &other), json!({"replace": true})));
    let kept = json!([{"name": "Wall", "layout": other}]);
    assert_eq!(
        server.resume(&ola).ok(json!({"type": "armies"}))["armies"],
        kept
    );
    assert_eq!(
        server.get("/api/account/export", Some(ola.token())).ok()["armies"],
        kept
    );
    assert_eq!(
        server.guest("Wei").ok(json!({"type": "armies"}))["armies"],
        json!([])
    );
    (1..100).for_each(|number| drop(ola.ok(save(&number.to_string(), &other))));
    ola.refused(save("One more", &other), "rate_limited/too_many");
    for _twice in 0..2 {
        assert_eq!(
            column(
                &ola.ok(json!({"type": "delete_army", "name": "Wall"}))["armies"],
                "/name"
            )
            .len(),
            99
        );
    }
    ola.ok(json!({"type": "delete_account"}));
    let left = server
        .database()
        .query_row("SELECT COUNT(*) FROM armies", [], |row| row.get(0));
    assert_eq!(left, Ok(0));
}

#[test]
fn the_cookie_gives_a_token_back_and_opens_no_other_route() {
    let server = Server::start(&["--private"]);
    let host = server.admin();
    assert_eq!(
        server
            .http("POST", "/api/cookie", Some("made up"), b"")
            .status,
        401
    );
    let kept = server.http("POST", "/api/cookie", Some(host.token()), b"");
    let (cookie, attributes) = kept.header("set-cookie").split_once("; ").unwrap();
    assert_eq!(attributes, "Max-Age=34560000; HttpOnly; SameSite=Strict");
    let with_cookie = |path| {
        http(
            "GET",
            &server.url(path),
            &[("cookie", &format!("a=b; {cookie}"))],
            b"",
        )
    };
    assert_eq!(with_cookie("/api/cookie").ok()["token"], host.token());
    assert_eq!(with_cookie("/api/account/export").status, 401);
    assert_eq!(server.get("/api/cookie", None).ok()["token"], Value::Null);
    let dropped = http(
        "DELETE",
        &server.url("/api/cookie"),
        &[("x-forwarded-proto", "https")],
        b"",
    );
    assert!(
        dropped
            .header("set-cookie")
            .ends_with("=; Max-Age=0; HttpOnly; SameSite=Strict; Secure")
    );
}
