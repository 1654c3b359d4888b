//! States, moves and endings.

use crate::common::*;

fn is_full(state: &Value) -> bool {
    let parts = ["options", "start", "history"].map(|part| state.get(part).is_some());
    assert!(parts == [true; 3] || parts == [false; 3], "{state}");
    parts[0]
}

#[test]
fn a_state_has_every_promised_field() {
    let server = Server::start(&[]);
    let clock = json!({"initial_ms": 300_000, "increment_ms": 0});
    let mut duel = Duel::start(&server, morris(json!({"clock": clock})));
    duel.play(&["d2"]);
    let card = |seat: &Client| json!({"id": seat.id(), "name": seat.name(), "online": true});
    let promised = json!({
        "type": "state", "match": duel.id, "game": "morris", "variant": "classic",
        "status": "playing", "you": "second",
        "players": {"first": card(&duel.seats[0]), "second": card(&duel.seats[1])},
        "rev": 3, "step": 1, "ply": 1, "turn": "second",
        "position": ".../.../.../....../.../.W./... b 8 9", "last": {"move": "d2"},
        "clock": {"first": 300_000, "second": 300_000, "running": null},
        "offers": {}, "result": null
    });
    for (field, value) in promised.as_object().unwrap() {
        assert_eq!(duel.state(1).get(field), Some(value), "{field}");
        assert!(
            duel.seats[0].received("state")[0].get(field).is_some(),
            "{field}"
        );
    }
    assert_eq!(duel.state(1)["legal"].as_array().unwrap().len(), 23);
}

#[test]
fn a_state_is_full_at_first_on_a_new_status_after_sync_and_after_a_takeback() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    duel.act(0, json!({"type": "sync"}));
    duel.act(1, about("offer", "takeback"));
    duel.act(0, about("accept", "takeback"));
    duel.play(&["d2"]);
    duel.act(0, json!({"type": "resign"}));
    let states = duel.seats[0].received("state");
    let full: Vec<_> = states.iter().map(is_full).collect();
    assert_eq!(
        full,
        [true, true, false, false, true, false, true, false, true]
    );
    let counts = |field: &str| {
        states
            .iter()
            .map(|state| number(&state[field]))
            .collect::<Vec<_>>()
    };
    assert_eq!(counts("rev"), [1, 2, 3, 4, 4, 5, 6, 7, 8]);
    assert_eq!(counts("step"), [0, 0, 1, 2, 2, 2, 3, 4, 4]);
    assert_eq!(counts("ply"), [0, 0, 1, 2, 2, 2, 1, 2, 2]);
}

#[test]
fn every_variant_plays_to_the_referees_own_result() {
    let server = Server::start(&[]);
    let all = variants(&server);
    assert_eq!(all.len(), 12);
    for (seed, (game, variant)) in (1..).zip(all) {
        let mut duel = Duel::start(&server, json!({"game": game, "variant": variant}));
        let moves = duel.play_random(&mut Rng::with_seed(seed), usize::MAX);
        for state in duel.seats.iter().flat_map(|seat| seat.received("state")) {
            let is_to_move = state["turn"] == state["you"];
            assert_eq!(state["legal"] != json!([]), is_to_move, "{state}");
        }
        let end = duel.state(0);
        assert_eq!(column(&end["history"], "/move"), moves);
        assert_eq!(end["ply"], moves.len());
        assert_eq!(end["history"][moves.len() - 1]["position"], end["position"]);
        let query =
            json!({"game": game, "variant": variant, "position": end["start"], "moves": moves});
        let ruled = server.post("/api/referee", None, &query).ok();
        assert_eq!(
            (&ruled["result"], &ruled["position"]),
            (&end["result"], &end["position"])
        );
        let verified = run(
            &["verify", "-"],
            record(&server, &duel.id, None).text.as_bytes(),
        );
        assert!(verified.status.success(), "{verified:?}");
        duel.refused(
            0,
            json!({"type": "move", "move": moves[0]}),
            "wrong_status/match_over",
        );
    }
}

#[test]
fn one_socket_carries_many_matches() {
    let server = Server::start(&[]);
    let mut seats = [server.guest("Ola"), server.guest("Wei")];
    let mut ids = Vec::new();
    for game in GAMES {
        let duel = Duel::between(seats, json!({"game": game}));
        seats = duel.seats;
        ids.push(duel.id);
    }
    let mut duel = Duel {
        id: String::new(),
        code: String::new(),
        seats,
    };
    for id in ids.iter().cycle().take(5 * ids.len()) {
        duel.id = id.clone();
        duel.play_random(&mut Rng::with_seed(1), 1);
    }
    assert!(ids.iter().all(|id| duel.seats[1].state(id)["ply"] == 5));
}

#[test]
fn resending_a_move_is_safe_and_any_other_old_move_is_stale() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let at = |step: u64, played: &str| json!({"type": "move", "move": played, "step": step});
    let rev = duel.state(0)["rev"].clone();
    duel.act(0, at(0, "a1"));
    duel.act(0, at(0, "A1"));
    duel.act(1, at(1, "b2"));
    for (seat, request) in [
        (0, at(0, "d1")),
        (0, at(1, "b2")),
        (1, at(0, "a1")),
        (0, at(3, "d1")),
    ] {
        assert_eq!(duel.refused(seat, request, "stale")["params"]["step"], 2);
    }
    duel.refused(1, at(2, "d1"), "not_your_turn");
    assert_eq!(duel.seats[0].sync(&duel.id)["rev"], rev);
    duel.act(0, json!({"type": "resign"}));
    duel.act(1, at(1, "b2"));
}

#[test]
fn other_spellings_are_read_and_the_canonical_one_is_written() {
    let server = Server::start(&[]);
    let double = json!({"game": "draughts", "variant": "russian", "position": "W:Wc3:Bd4,f6,a7"});
    for (options, typed, canonical) in [
        (morris(json!({})), " D2 ", "d2"),
        (double, "c3xg7", "c3xe5xg7"),
        (json!({"game": "xiangqi"}), "C2=5", "h2e2"),
        (json!({"game": "xiangqi"}), "炮二平五", "h2e2"),
        (json!({"game": "xiangqi"}), "H2-E2", "h2e2"),
    ] {
        let mut duel = Duel::start(&server, options);
        duel.play(&[typed]);
        assert_eq!(duel.state(1)["last"]["move"], canonical);
    }
}

#[test]
fn a_short_capture_in_legal_wins_over_the_longer_one_that_it_could_spell() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(
        &server,
        json!({"game": "draughts", "position": "W:Wc3:Bd4,f6,a7"}),
    );
    assert_eq!(duel.state(0)["hints"]["lapses"], json!(["c3-b4", "c3xe5"]));
    duel.play(&["c3xe5"]);
    assert_eq!(
        duel.state(1)["last"],
        json!({"move": "c3xe5", "captured": ["d4"]})
    );
}

#[test]
fn captures_that_share_their_ends_need_the_route() {
    let server = Server::start(&[]);
    let options =
        json!({"game": "draughts", "variant": "english", "position": "W:W27:B23,24,15,16,1"});
    let mut duel = Duel::start(&server, options);
    let seat = duel.turn().unwrap();
    let error = duel.refused(
        seat,
        json!({"type": "move", "move": "27x11"}),
        "illegal_move",
    );
    assert_eq!(error["params"]["moves"], json!(["27x18x11", "27x20x11"]));
    duel.play(&["27x20x11"]);
    let file = record(&server, &format!("{}?format=pdn", duel.id), None).text;
    assert!(file.contains("27x20x11"), "{file}");
}

#[test]
fn a_compulsory_capture_is_marked_and_explained() {
    let server = Server::start(&[]);
    let options = json!({"game": "draughts", "variant": "russian", "position": "W:Wc3,g3:Bd4,a7"});
    let mut duel = Duel::start(&server, options);
    assert_eq!(duel.state(0)["hints"]["must_capture"], json!(["c3"]));
    assert_eq!(duel.state(1).get("hints"), None);
    let error = duel.refused(
        0,
        json!({"type": "move", "move": "g3-h4"}),
        "illegal_move/must_capture",
    );
    assert_eq!(error["params"], json!({"moves": ["c3xe5"]}));
    assert_eq!(error["message"], "a capture is compulsory: c3xe5");
}

#[test]
fn a_lapse_a_huff_and_a_demand_each_stay_in_the_history() {
    let server = Server::start(&[]);
    for (answer, turn) in [("huff:d4", 1), ("demand", 0)] {
        let mut duel = Duel::start(&server, json!({"game": "draughts"}));
        let moves = ["c3-d4", "f6-e5", "a3-b4", answer];
        duel.play(&moves);
        assert_eq!(duel.turn(), Some(turn));
        assert_eq!(
            column(&duel.seats[0].sync(&duel.id)["history"], "/move"),
            moves
        );
    }
}

#[test]
fn checks_and_mills_are_told() {
    let server = Server::start(&[]);
    let mut xiangqi = Duel::start(&server, json!({"game": "xiangqi"}));
    let error = xiangqi.refused(0, json!({"type": "move", "move": "b0d1"}), "illegal_move");
    assert!(text(&error["message"]).contains("leg"), "{error}");
    xiangqi.play(&["h2e2", "h7e7", "e2e6"]);
    let history = xiangqi.seats[0].sync(&xiangqi.id)["history"].clone();
    assert_eq!(history[0]["notation"]["wxf"], "C2=5");
    assert_eq!(history[2]["captured"], json!(["e6"]));
    assert_eq!(xiangqi.state(1)["last"]["announces"], json!(["check"]));

    let position = "BBB/.../B../....W./.../W../WWW w 0 0";
    let mut mill = Duel::start(&server, morris(json!({"position": position})));
    mill.play(&["f4-f2"]);
    assert_eq!(mill.state(1)["last"]["announces"], json!(["coupled_mills"]));
    assert_eq!(mill.state(1)["hints"]["mills"].as_array().unwrap().len(), 2);
}

#[test]
fn any_ending_before_both_have_moved_is_an_abort() {
    let server = Server::start(&[]);
    for ending in ["resign", "abort", "draw"] {
        let mut duel = Duel::start(&server, morris(json!({})));
        duel.play(&["a1"]);
        let request = match ending {
            "draw" => {
                duel.act(0, about("offer", "draw"));
                about("accept", "draw")
            }
            kind => json!({"type": kind}),
        };
        duel.act(1, request.clone());
        duel.act(1, request);
        assert_eq!(duel.state(0)["result"], no_winner("aborted"));
    }
}

#[test]
fn the_rules_own_ending_counts_even_on_the_first_move() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(
        &server,
        json!({"game": "draughts", "position": "W:Wc3:Bd4"}),
    );
    duel.play(&["c3xe5"]);
    assert_eq!(duel.state(1)["result"], won("first", "no_pieces"));
}

#[test]
fn once_both_have_moved_only_resigning_gives_up() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    duel.refused(1, json!({"type": "abort"}), "wrong_status/both_have_moved");
    duel.act(1, json!({"type": "resign"}));
    let end = duel.state(0).clone();
    assert_eq!(end["result"], won("first", "resigned"));
    assert_eq!((&end["turn"], &end["legal"]), (&Value::Null, &json!([])));
    duel.act(1, json!({"type": "resign"}));
    duel.refused(0, json!({"type": "resign"}), "wrong_status/match_over");
    assert_eq!(server.resume(&duel.seats[0]).sync(&duel.id), end);
}
