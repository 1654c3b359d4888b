//! Ways round a ban, a loss or a deletion, each of which is closed.

use crate::accounts::login;
use crate::common::*;

fn bot_of(server: &Server, owner: &mut Client) -> Client {
    let made = owner.ok(json!({"type": "create_bot_token", "name": "Deep"}));
    server.hello(json!({"token": made["token"]}))
}

#[test]
fn lists_follow_the_same_rules_of_sight_as_records() {
    let server = Server::start(&[]);
    let (mut host, mut rogue) = (server.admin(), account(&server, "Rogue"));
    let (lobby, secret) = club(&mut host);
    let mut bot = bot_of(&server, &mut rogue);
    bot.ok(json!({"type": "redeem", "invite": secret}));
    let players = ["Ola", "Wei"].map(|name| server.hello(json!({"name": name, "invite": secret})));
    let mut in_club = Duel::between(players, morris(json!({"lobby": lobby})));
    let (unlisted, _) = create(&mut in_club.seats[0], json!({}));
    create(&mut in_club.seats[0], json!({"spectators": false}));
    assert_eq!(listed(&server, "Ola", Some(bot.token())), [&*in_club.id]);
    host.ok(json!({"type": "moderate", "action": "ban", "player": "Rogue", "lobby": lobby}));
    assert_eq!(listed(&server, "Ola", Some(bot.token())), [""; 0]);
    assert_eq!(
        column(&bot.ok(json!({"type": "lobbies"}))["lobbies"], "/lobby"),
        ["main"]
    );
    assert_eq!(
        listed(&server, "Ola", Some(host.token())),
        [unlisted, in_club.id]
    );
}

#[test]
fn a_lobbys_owner_cannot_abort_their_own_bots_match() {
    let server = Server::start(&[]);
    let mut owner = account(&server, "Owner");
    let lobby = owner.ok(json!({"type": "create_lobby", "name": "Club"}))["lobby"].clone();
    let players = [bot_of(&server, &mut owner), server.guest("Wei")];
    let mut duel = Duel::between(players, morris(json!({"lobby": lobby, "rated": true})));
    duel.play(&["a1", "b2"]);
    owner.refused(on("abort_match", &duel.id), "forbidden/moderator_plays");
}

#[test]
fn a_rematch_offer_ends_with_its_senders_deletion_or_ban() {
    let server = Server::start(&[]);
    let mut host = server.admin();
    for is_ban in [false, true] {
        let mut duel = under_way(&server, json!({}));
        duel.act(0, json!({"type": "resign"}));
        duel.act(0, about("offer", "rematch"));
        match is_ban {
            true => {
                host.ok(json!({"type": "moderate", "action": "ban", "player": duel.seats[0].id()}))
            }
            false => duel.seats[0].ok(json!({"type": "delete_account"})),
        };
        duel.seats[1].wait_state(&duel.id, |state| state["offers"] == json!({}));
        for kind in ["accept", "offer"] {
            duel.refused(1, about(kind, "rematch"), "forbidden/opponent_gone");
        }
    }
}

#[test]
fn a_second_tab_cannot_leave_a_deleted_player_in_a_running_match() {
    let server = Server::start(&["--no-rate-limits"]);
    let mut wei = server.guest("Wei");
    for joins_before in 0..6 {
        let mut leaver = server.guest("Leaver");
        let mut second_tab = server.resume(&leaver);
        let tables = Vec::from_iter((0..8).map(|_| create(&mut wei, json!({}))));
        let joins = Vec::from_iter(
            tables
                .iter()
                .map(|(_, code)| second_tab.begin(json!({"type": "join", "code": code}))),
        );
        second_tab.answer(joins[joins_before]);
        leaver.ok(json!({"type": "delete_account"}));
        second_tab.wait_closed();
        for (id, _) in tables {
            wei.settle();
            assert_ne!(wei.state(&id)["status"], "playing");
        }
    }
}

#[test]
fn a_deletion_that_a_crash_cut_short_is_finished_from_the_outbox() {
    let mut server = Server::start(&[]);
    let mut duel = under_way(&server, json!({"rated": true}));
    let database = server.database();
    let refuse_results =
        "CREATE TRIGGER stall BEFORE UPDATE ON seats BEGIN SELECT RAISE(ABORT, 'stalled'); END";
    database.execute_batch(refuse_results).unwrap();
    assert_eq!(
        duel.seats[0].request(json!({"type": "delete_account"}))["code"],
        "unavailable"
    );
    server.kill();
    assert_eq!(database.execute("UPDATE outbox SET due = 0", []), Ok(1));
    database.execute_batch("DROP TRIGGER stall").unwrap();
    server.restart();
    let count = |table| {
        database.query_row(&format!("SELECT COUNT(*) FROM {table}"), [], |row| {
            row.get::<_, i64>(0)
        })
    };
    eventually("the outbox to empty", || {
        (count("outbox") == Ok(0)).then_some(())
    });
    assert_eq!(
        record(&server, &duel.id, None).ok()["result"],
        won("second", "resigned")
    );
    assert_eq!(count("ratings"), Ok(1));
}

#[test]
fn a_change_of_password_in_flight_cannot_overwrite_a_reset() {
    let server = Server::start(&["--no-rate-limits"]);
    let mut host = server.admin();
    for _ in 0..3 {
        let mut thief = account(&server, "Ola");
        // The change hashes twice and the reset once, so the reset commits in between.
        thief.begin(json!({"type": "change_password", "password": PASSWORD, "new_password": "stolen for good"}));
        let reset = host.ok(json!({"type": "reset_password", "player": thief.id()}));
        thief.wait_closed();
        assert_eq!(
            knock(&server, login(thief.name(), &text(&reset["password"]))),
            "welcome"
        );
    }
}

#[test]
fn a_lobbys_owner_cannot_pester_a_stranger() {
    let server = Server::start(&[]);
    let (mut owner, mut stranger) = (server.guest("Owner"), server.guest("Stranger"));
    let (lobby, _) = club(&mut owner);
    for action in ["ban", "unban", "kick", "admit", "mute"] {
        owner.ok(
            json!({"type": "moderate", "action": action, "player": "Stranger", "lobby": lobby}),
        );
    }
    assert_eq!(
        column(
            &stranger.ok(json!({"type": "lobbies"}))["lobbies"],
            "/lobby"
        ),
        ["main"]
    );
    assert_eq!(stranger.unread, [Value::Null; 0]);
}

#[test]
fn a_name_cannot_pass_for_another_or_for_the_halls_own() {
    let server = Server::start(&[]);
    let (_alice, mut other) = (server.guest("Alice"), server.guest("Other"));
    for (name, refusal) in [
        ("Alice\u{1d173}", "name_taken"),
        ("Ali\u{fff3}ce", "name_taken"),
        ("\u{2800}", "bad_field"),
        ("Deleted player", "name_reserved"),
        ("main  HALL", "name_reserved"),
    ] {
        assert_eq!(
            other.request(json!({"type": "rename", "name": name}))["reason"],
            refusal
        );
    }
    other.refused(
        json!({"type": "create_lobby", "name": "Main hall"}),
        "bad_message/name_reserved",
    );
    assert!(
        server
            .guest("Deleted player")
            .name()
            .starts_with("Deleted player-")
    );
}

#[test]
fn a_lookalike_name_that_format_1_stored_still_signs_in() {
    let server = Server::start(&[]);
    let (alice, twin) = (account(&server, "Alice"), account(&server, "Twin"));
    let as_stored =
        "UPDATE players SET name = 'Alice' || ?1, name_key = 'alice' || ?1 WHERE name = 'Twin'";
    server.database().execute(as_stored, ["\u{fff3}"]).unwrap();
    for (name, player) in [("Alice", alice), ("ALICE\u{fff3}", twin)] {
        assert_eq!(server.hello(login(name, PASSWORD)).id(), player.id());
    }
}
