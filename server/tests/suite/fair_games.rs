//! Unequal clocks, given time, handicaps and a limit for each move.

use crate::common::*;

fn rematch(mut duel: Duel) -> Duel {
    duel.act(0, json!({"type": "resign"}));
    duel.act(0, about("offer", "rematch"));
    duel.id = text(&duel.act(1, about("accept", "rematch"))["match"]);
    for seat in &mut duel.seats {
        seat.wait_state(&duel.id, |_| true);
    }
    duel
}

#[test]
fn unequal_clocks_stay_with_their_players_and_survive_a_restart() {
    let mut server = Server::start(&[]);
    let long = json!({"initial_ms": 600_000, "increment_ms": 5000});
    let short = json!({"initial_ms": 200_000, "increment_ms": 0});
    let mut duel = Duel::start(
        &server,
        morris(json!({"clock": long, "creator_clock": short, "seat": "random"})),
    );
    for _each_seat in 0..2 {
        server.restart();
        duel.reconnect(&server);
        let state = duel.seats[0].sync(&duel.id);
        let (own, other) = (text(&state["you"]), text(&duel.state(1)["you"]));
        assert_eq!(
            [&state["clock"][&own], &state["clock"][&other]],
            [200_000, 600_000]
        );
        assert_eq!(state["options"]["clocks"], json!({own: short, other: long}));
        assert_eq!(state["options"]["clock"], long);
        duel = rematch(duel);
    }
}

#[test]
fn given_time_is_shown_to_all_and_survives_a_restart() {
    let mut server = Server::start(&[]);
    let mut duel = under_way(
        &server,
        json!({"clock": {"initial_ms": 600_000}, "rated": true}),
    );
    let mut watcher = spectator(&server, &duel.id);
    duel.act(0, json!({"type": "give_time"}));
    duel.act(0, json!({"type": "give_time", "ms": 60_000}));
    watcher.wait_state(&duel.id, |state| {
        state["clock"]["second"] == 675_000 && state["step"] == 2
    });
    server.restart();
    duel.reconnect(&server);
    assert_eq!(duel.state(1)["clock"]["second"], 675_000);
}

#[test]
fn the_server_calls_the_flag_at_a_moves_limit() {
    let server = Server::start(&[]);
    let options = json!({"clock": {"initial_ms": 600_000}, "move_limit_ms": 300, "rated": true});
    let mut duel = under_way(&server, options);
    let end = duel.seats[1].wait_state(&duel.id, is_finished);
    assert_eq!(end["result"], won("second", "timeout"));
    assert_eq!(
        end["clock"],
        json!({"first": 0, "second": 300, "running": null})
    );
    assert!(number(&end["game_clock"]["first"]) > 500_000);
    assert_eq!(
        record(&server, &duel.id, None).ok()["options"]["move_limit_ms"],
        300
    );
}

#[test]
fn each_handicap_takes_its_pieces_from_red_who_stays_red() {
    let server = Server::start(&[]);
    let catalog = server.get("/api/games", None).ok();
    let xiangqi = &catalog["games"][2]["variants"][0];
    let pieces = |position: &Value| {
        let mut pieces = Vec::from_iter(
            text(position)
                .split(' ')
                .next()
                .unwrap()
                .chars()
                .filter(|piece| piece.is_alphabetic()),
        );
        pieces.sort();
        pieces
    };
    let given = [
        ("horse", "N"),
        ("cannon", "C"),
        ("two_horses", "NN"),
        ("chariot", "R"),
        ("nine_pieces", "AABBPPPPP"),
    ];
    assert_eq!(
        column(&xiangqi["handicaps"], "/name"),
        given.map(|(name, _)| name)
    );
    for ((name, given), entry) in given
        .into_iter()
        .zip(xiangqi["handicaps"].as_array().unwrap())
    {
        let mut whole = [pieces(&entry["position"]), given.chars().collect()].concat();
        whole.sort();
        assert_eq!(whole, pieces(&xiangqi["start"]));
        let mut duel = Duel::start(
            &server,
            json!({"game": "xiangqi", "handicap": name, "seat": null}),
        );
        duel.play_random(&mut Rng::with_seed(1), 2);
        let mut again = rematch(duel);
        let state = again.seats[0].sync(&again.id);
        assert_eq!(
            [&state["you"], &state["options"]["handicap"]],
            ["first", name]
        );
        assert_eq!(
            [&state["position"], &state["options"]["position"]],
            [&entry["position"]; 2]
        );
    }
}

#[test]
fn terms_that_cannot_hold_are_refused_by_their_cause() {
    let server = Server::start(&[]);
    let mut ola = server.guest("Ola");
    let (blitz, bullet) = (
        json!({"initial_ms": 300_000}),
        json!({"initial_ms": 60_000}),
    );
    let per_move = |time: u64| json!({"per_move_ms": time});
    for (options, reason) in [
        (json!({"creator_clock": blitz}), "bad_clock"),
        (
            json!({"clock": blitz, "creator_clock": per_move(60_000)}),
            "bad_clock",
        ),
        (
            json!({"clock": per_move(86_400_000), "creator_clock": per_move(60_000)}),
            "bad_clock",
        ),
        (
            json!({"clock": blitz, "creator_clock": {"initial_ms": 1}}),
            "bad_clock",
        ),
        (
            json!({"clock": blitz, "creator_clock": {"initial": 1}}),
            "bad_field",
        ),
        (
            json!({"clock": blitz, "creator_clock": bullet, "rated": true}),
            "unrated_only",
        ),
        (json!({"move_limit_ms": 1000}), "bad_clock"),
        (
            json!({"clock": per_move(60_000), "move_limit_ms": 1000}),
            "bad_clock",
        ),
        (
            json!({"clock": blitz, "move_limit_ms": u64::MAX}),
            "bad_clock",
        ),
        (json!({"handicap": "queen"}), "bad_field"),
        (json!({"handicap": "horse", "game": "morris"}), "bad_field"),
        (
            json!({"handicap": "horse", "position": "4k4/9/9/9/9/9/9/9/9/R2K5 w"}),
            "bad_field",
        ),
        (json!({"handicap": "horse", "rated": true}), "unrated_only"),
    ] {
        ola.refused(
            merged(json!({"type": "create", "game": "xiangqi"}), options),
            &format!("bad_message/{reason}"),
        );
    }
    let (id, _) = create(
        &mut ola,
        json!({"clock": blitz, "creator_clock": blitz, "rated": true}),
    );
    assert_eq!(ola.state(&id)["options"].get("clocks"), None);
}
