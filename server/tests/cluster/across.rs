//! Everything works when those involved are on different nodes.

use fastrand::Rng;

use crate::Cluster;
use crate::support::{Duel, GAMES, eventually, json, text};

#[test]
fn matches_spectators_chat_presence_and_ratings() {
    let Some(Cluster {
        nodes: [one, two, three],
        database,
        ..
    }) = &Cluster::start(&[])
    else {
        return;
    };
    for game in GAMES {
        let mut duel = Duel::between(
            [one.guest("Ola"), two.guest("Wei")],
            json!({"game": game, "rated": true}),
        );
        let (id, mut spectator) = (duel.id.clone(), three.guest("Fan"));
        spectator.ok(json!({"type": "watch", "match": id}));
        let moves = duel.play_random(&mut Rng::with_seed(2), 6);
        let seen = spectator.wait_state(&id, |state| state["ply"] == 6);
        assert_eq!(seen["last"]["move"], moves[5]);
        duel.refused(1, json!({"type": "move", "move": "a1", "step": 0}), "stale");

        spectator.ok(json!({"type": "chat", "match": id, "text": "psst"}));
        duel.act(1, json!({"type": "chat", "text": "hi"}));
        assert_eq!(duel.seats[0].wait_for("chat")["text"], "hi");
        spectator.wait(|message| message["text"] == "hi");

        duel.seats[1].socket.close(None).unwrap();
        duel.seats[0].wait_state(&id, |state| state["players"]["second"]["online"] == false);
        duel.seats[1] = three.resume(&duel.seats[1]);
        duel.seats[0].wait_state(&id, |state| state["players"]["second"]["online"] == true);

        duel.act(1, json!({"type": "resign"}));
        assert_eq!(duel.state(0)["players"]["first"]["rating_change"], 162);
        duel.act(0, json!({"type": "offer", "what": "rematch"}));
        duel.act(1, json!({"type": "accept", "what": "rematch"}));
        let next = text(&duel.state(0)["rematch"]);
        assert_eq!(duel.seats[0].wait_state(&next, |_| true)["you"], "second");
    }
    // Rooms that nobody needs are given up.
    eventually("the rooms to be released", || {
        (database.sql("SELECT COUNT(*) FROM owners") == "0").then_some(())
    });
}

#[test]
fn lobbies_seeks_challenges_and_house_bots() {
    let Some(Cluster {
        nodes: [one, two, three],
        ..
    }) = &Cluster::start(&[])
    else {
        return;
    };
    let [mut ola, mut wei, mut eve] = [one.guest("Ola"), two.guest("Wei"), three.guest("Eve")];
    for player in [&mut ola, &mut wei] {
        player.ok(json!({"type": "enter", "lobby": "main"}));
    }
    assert_eq!(wei.wait_for("lobby")["people_count"], 2);
    wei.ok(json!({"type": "chat", "lobby": "main", "text": "anyone?"}));
    assert_eq!(ola.wait_for("chat")["text"], "anyone?");
    let listed =
        eve.ok(json!({"type": "create", "game": "morris", "lobby": "main"}))["match"].clone();
    wei.wait(|message| message["tables"][0]["match"] == listed);
    assert_eq!(
        wei.ok(json!({"type": "join", "match": listed}))["match"],
        listed
    );

    wei.ok(json!({"type": "seek", "game": "xiangqi"}));
    let paired = text(&eve.ok(json!({"type": "seek", "game": "xiangqi"}))["match"]);
    assert_eq!(wei.wait_state(&paired, |_| true)["status"], "playing");

    let challenge =
        ola.ok(json!({"type": "create", "game": "draughts", "opponent": {"player": "eve"}}));
    assert_eq!(eve.wait_for("challenge")["match"], challenge["match"]);
    eve.ok(json!({"type": "decline", "what": "challenge", "match": challenge["match"]}));
    ola.wait_state(&text(&challenge["match"]), |state| {
        state["status"] == "finished"
    });

    let house = ola
        .ok(json!({"type": "create", "game": "morris", "seat": "first", "opponent": {"house": 1}}));
    let (house, mut elsewhere) = (text(&house["match"]), two.resume(&ola));
    elsewhere.ok(json!({"type": "move", "match": house, "move": "a1"}));
    elsewhere.wait_state(&house, |state| state["ply"] == 2);
}

#[test]
fn accounts_bans_and_revoked_tokens() {
    let Some(Cluster {
        nodes: [one, two], ..
    }) = &Cluster::start(&[])
    else {
        return;
    };
    let (mut admin, mut ola, mut troll) = (two.admin(), one.guest("Ola"), one.guest("Troll"));
    ola.ok(json!({"type": "register", "password": "long enough"}));
    let mut phone = two.hello(json!({"login": {"name": "ola", "password": "long enough"}}));
    let members = admin.ok(json!({"type": "overview"}))["overview"]["members"].clone();
    assert_eq!(
        members
            .as_array()
            .unwrap()
            .iter()
            .filter(|member| member["player"]["online"] == true)
            .count(),
        3
    );

    phone.send(json!({"type": "sign_out", "everywhere": true}));
    assert_eq!(ola.wait_for("error")["reason"], "signed_out");
    admin.ok(json!({"type": "moderate", "player": "Troll", "action": "ban"}));
    assert_eq!(troll.wait_for("error")["reason"], "banned");
    troll.wait_closed();
}

#[test]
fn the_bus_carries_only_views_and_the_spectators_once() {
    let Some((
        Cluster {
            nodes: [owner, other],
            ..
        },
        tap,
    )) = &Cluster::with_tapped_bus()
    else {
        return;
    };
    let mut duel = Duel::between(
        [owner.guest("Ola"), other.guest("Wei")],
        json!({"game": "junqi"}),
    );
    duel.seats[0] = other.resume(&duel.seats[0]);
    let mut crowd = [(); 5].map(|()| other.hello(json!({"matches": [duel.id]})));
    let arrival = tap.take_seen();
    duel.play_random(&mut Rng::with_seed(3), 20);
    for spectator in &mut crowd {
        spectator.wait_state(&duel.id, |state| state["ply"] == 20);
    }
    let play = tap.take_seen();
    assert_eq!(play.matches(r#"\"you\":null"#).count(), 20);

    let all = arrival + &play;
    let boards = [r#"position\":\""#, r#"start\":\""#]
        .into_iter()
        .flat_map(|mark| all.split(mark).skip(1));
    let boards: Vec<_> = boards
        .map(|rest| rest.split([' ', '\\']).next().unwrap())
        .collect();
    assert!(boards.len() >= 60);
    for board in boards {
        let shows = |side: fn(char) -> bool| {
            board
                .chars()
                .any(|piece| side(piece) && !"Xx".contains(piece))
        };
        assert!(
            !shows(char::is_uppercase) || !shows(char::is_lowercase),
            "{board}"
        );
    }
}

#[test]
fn a_tournament_is_watched_listed_and_cancelled_across_nodes() {
    let Some(cluster) = Cluster::<2>::start(&[]) else {
        return;
    };
    let [near, far] = &cluster.nodes;
    let (mut ola, mut wei) = (near.guest("Ola"), far.guest("Wei"));
    let lobby = ola.ok(json!({"type": "create_lobby", "name": "Club"}))["lobby"].clone();
    let create = json!({"type": "create_tournament", "name": "Cup", "format": "knockout", "game": "morris",
                        "clock": {"per_move_ms": 86_400_000}, "lobby": lobby, "key": "once"});
    let id = ola.ok(create)["tournament"].clone();
    let on = |verb: &str| json!({"type": format!("{verb}_tournament"), "tournament": id});
    for player in [&mut ola, &mut wei] {
        player.ok(on("join"));
        player.ok(on("watch"));
    }
    ola.ok(json!({"type": "rename", "name": "Aleksandra"}));
    ola.ok(on("start"));
    wei.wait(|message| message["round"] == 1 && message["organiser"]["name"] == "Aleksandra");
    let list = format!("/api/tournaments?lobby={}", lobby.as_str().unwrap());
    for path in [&list, "/api/account/export"] {
        let listed = far.get(path, Some(wei.token())).ok();
        assert_eq!(listed["tournaments"][0]["entered"], true, "{listed}");
    }
    ola.ok(json!({"type": "set_access", "lobby": lobby, "private": true, "expel": true}));
    ola.wait(|message| message["standings"][1]["state"] == "withdrawn");
    ola.ok(on("cancel"));
    wei.wait(|message| message["result"]["reason"] == "aborted");
    let listed = near.get(&list, Some(ola.token())).ok();
    assert_eq!(listed["tournaments"][0]["cancelled"], true, "{listed}");
    let waiting = "SELECT COUNT(*) FROM outbox WHERE consumer = 'tournaments'";
    crate::support::eventually("the outbox to be read", || {
        (cluster.database.sql(waiting) == "0").then_some(())
    });
}
