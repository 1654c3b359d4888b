//! What the host and a lobby's owner can do, and cannot.

use crate::accounts::login;
use crate::common::*;

fn moderate(action: &str, player: &Client, lobby: Option<&str>) -> Value {
    json!({"type": "moderate", "action": action, "player": player.id(), "lobby": lobby})
}

fn say(lobby: &str) -> Value {
    json!({"type": "chat", "lobby": lobby, "text": "rude"})
}

#[test]
fn the_overview_shows_who_is_here_and_what_is_played() {
    let server = Server::start(&[]);
    let (duel, mut host) = (under_way(&server, json!({})), server.admin());
    host.ok(moderate("mute", &duel.seats[1], None));
    let overview = &host.ok(json!({"type": "overview"}))["overview"];
    let row = |row: &Value| {
        format!(
            "{} {} {}",
            text(&row["player"]["name"]),
            row["player"]["online"],
            row["muted"]
        )
    };
    let mut members: Vec<_> = overview["members"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect();
    members.sort();
    assert_eq!(
        members,
        ["Host true false", "Ola true false", "Wei true true"]
    );
    assert_eq!(column(&overview["tables"], "/match"), [duel.id]);
}

#[test]
fn a_muted_player_plays_on_in_silence() {
    let server = Server::start(&[]);
    let (mut duel, mut host) = (under_way(&server, json!({})), server.admin());
    host.ok(moderate("mute", &duel.seats[0], None));
    enter(&mut duel.seats[0], "main");
    duel.seats[0].refused(say("main"), "forbidden/muted");
    duel.refused(
        0,
        json!({"type": "chat", "text": "rude"}),
        "forbidden/muted",
    );
    duel.play(&["d1"]);
    host.ok(moderate("unmute", &duel.seats[0], None));
    duel.seats[0].ok(say("main"));
}

#[test]
fn a_kick_closes_sockets_and_a_ban_keeps_the_player_and_their_bots_out() {
    let mut server = Server::start(&[]);
    let (mut ola, mut host) = (account(&server, "Ola"), server.admin());
    let bot =
        json!({"token": ola.ok(json!({"type": "create_bot_token", "name": "Deep"}))["token"]});
    host.ok(moderate("kick", &ola, None));
    assert_eq!(dismissal(&mut ola), "forbidden/kicked");
    let mut sockets = [server.resume(&ola), server.hello(bot.clone())];
    host.ok(moderate("ban", &ola, None));
    assert_eq!(sockets.each_mut().map(dismissal), ["forbidden/banned"; 2]);
    server.restart();
    for way_in in [json!({"token": ola.token()}), login("Ola", PASSWORD), bot] {
        assert_eq!(knock(&server, way_in), "forbidden/banned");
    }
    let mut host = server.resume(&host);
    host.refused(moderate("ban", &host, None), "forbidden/protected_player");
    host.ok(moderate("unban", &ola, None));
    server.resume(&ola);
}

#[test]
fn a_ban_or_a_kick_clears_the_players_open_tables() {
    let server = Server::start(&[]);
    let (mut host, mut wei) = (server.admin(), server.guest("Wei"));
    for (action, place) in [("ban", Some("main")), ("ban", None), ("kick", Some("main"))] {
        let mut pest = server.guest("Pest");
        let (table, _) = create(
            &mut pest,
            json!({"lobby": "main", "clock": {"per_move_ms": 86_400_000}}),
        );
        let (challenge, _) = create(
            &mut pest,
            json!({"lobby": place, "opponent": {"player": "Wei"}}),
        );
        host.ok(moderate(action, &pest, place));
        assert_eq!(enter(&mut wei, "main")["tables"], json!([]));
        wei.refused(on("join", &table), "wrong_status");
        wei.refused(on("join", &challenge), "wrong_status");
    }
}

#[test]
fn an_owner_moderates_their_own_lobby_alone() {
    let server = Server::start(&[]);
    let (mut owner, mut wei, host) = (server.guest("Ola"), server.guest("Wei"), server.admin());
    let (lobby, secret) = club(&mut owner);
    let (redeem, here) = (
        json!({"type": "redeem", "invite": secret}),
        Some(lobby.as_str()),
    );
    wei.ok(redeem.clone());
    enter(&mut wei, &lobby);
    enter(&mut wei, "main");
    for elsewhere in [None, Some("main")] {
        owner.refused(
            moderate("mute", &wei, elsewhere),
            "forbidden/not_a_moderator",
        );
    }
    owner.refused(moderate("ban", &host, here), "forbidden/protected_player");
    owner.ok(moderate("mute", &wei, here));
    wei.refused(say(&lobby), "forbidden/muted");
    wei.ok(say("main"));
    owner.ok(moderate("kick", &wei, here));
    assert_eq!(wei.wait_for("lobby_left")["lobby"], lobby);
    wei.refused(json!({"type": "enter", "lobby": lobby}), "unauthorized");
    wei.ok(redeem.clone());
    owner.ok(moderate("ban", &wei, here));
    wei.refused(redeem, "forbidden/banned");
    wei.refused(json!({"type": "enter", "lobby": lobby}), "forbidden/banned");
    wei.ok(say("main"));

    let (own, _) = create(&mut owner, json!({"lobby": lobby}));
    owner.refused(on("abort_match", &own), "forbidden/moderator_plays");
    owner.refused(
        on("abort_match", &under_way(&server, json!({})).id),
        "forbidden/not_a_moderator",
    );
}

#[test]
fn an_owners_invite_does_not_open_a_closed_hall() {
    let server = Server::start(&["--private"]);
    let mut host = server.admin();
    let (lobby, by_host) = club(&mut host);
    let mut owner = server.hello(json!({"invite": by_host}));
    enter(&mut owner, &lobby);
    let (_, by_owner) = club(&mut owner);
    assert_eq!(
        knock(&server, json!({"invite": by_owner})),
        "unauthorized/hall_closed"
    );
}

#[test]
fn removed_chat_is_gone_for_those_here_and_those_who_come() {
    let server = Server::start(&[]);
    let (mut duel, mut host) = (under_way(&server, json!({})), server.admin());
    let ola = &mut duel.seats[0];
    enter(ola, "main");
    for room in [json!({"lobby": "main"}), json!({"match": duel.id})] {
        ola.ok(merged(
            json!({"type": "chat", "text": "rude"}),
            room.clone(),
        ));
        let line = ola.wait_for("chat")["line"].clone();
        let remove = merged(json!({"type": "remove_chat", "line": line}), room);
        host.ok(remove.clone());
        assert_eq!(ola.wait_for("chat_removed")["line"], line);
        host.refused(remove, "not_found");
    }
    let mut later = spectator(&server, &duel.id);
    enter(&mut later, "main");
    assert!(!has_seen(&later, "rude"));
}

#[test]
fn an_aborted_match_rates_nobody_and_shows_the_admin_no_piece() {
    let server = Server::start(&[]);
    let (mut duel, mut host) = (
        Duel::start(&server, json!({"game": "junqi", "rated": true})),
        server.admin(),
    );
    duel.play_random(&mut Rng::with_seed(1), 4);
    host.ok(on("abort_match", &duel.id));
    assert_eq!(
        duel.seats[1].wait_state(&duel.id, is_finished)["result"],
        no_winner("aborted")
    );
    assert_eq!(
        record(&server, &duel.id, Some(host.token()))
            .ok()
            .get("layouts"),
        None
    );
    assert_eq!(
        server.get("/api/players/Ola", None).ok()["ratings"],
        json!([])
    );
}

#[test]
fn a_password_reset_first_aborts_the_junqi_matches_of_the_player_and_their_bots() {
    let server = Server::start(&[]);
    let (mut ola, mut host) = (account(&server, "Ola"), server.admin());
    let bot = server.hello(
        json!({"token": ola.ok(json!({"type": "create_bot_token", "name": "Deep"}))["token"]}),
    );
    let against_wei = |player, game| {
        let mut duel = Duel::between([player, server.guest("Wei")], json!({"game": game}));
        duel.play_random(&mut Rng::with_seed(1), 4);
        duel.id
    };
    let ids = [
        against_wei(server.resume(&ola), "junqi"),
        against_wei(bot, "junqi"),
        against_wei(server.resume(&ola), "morris"),
    ];
    let password = text(&host.ok(json!({"type": "reset_password", "player": "Ola"}))["password"]);
    let results = ids
        .each_ref()
        .map(|id| record(&server, id, None).ok()["result"].clone());
    assert_eq!(
        results,
        [no_winner("aborted"), no_winner("aborted"), Value::Null]
    );
    assert_eq!(dismissal(&mut ola), "unauthorized/signed_out");
    assert_eq!(
        knock(&server, login("Ola", PASSWORD)),
        "unauthorized/wrong_login"
    );
    assert_eq!(
        server.hello(login("Ola", &password)).state(&ids[2])["ply"],
        4
    );
}
