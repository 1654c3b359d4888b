//! The engine's view of a position, and its reviews.

use crate::common::*;

/// Red's chariot mates at once on the back rank.
const MATE_IN_ONE: &str = "4k4/R8/9/9/9/9/9/9/9/3K4R w - - 0 1";

const OPENING: [&str; 2] = ["h2e2", "h9g7"];

fn analyse(server: &Server, token: Option<&str>, query: Value) -> Reply {
    server.post(
        "/api/analyse",
        token,
        &merged(json!({"think_ms": 20}), query),
    )
}

fn refusal(reply: &Reply) -> (u16, String) {
    (reply.status, text(&reply.json()["reason"]))
}

fn review_path(id: &str) -> String {
    format!("/api/matches/{id}/review")
}

pub fn finished_review(server: &Server, id: &str, token: Option<&str>) -> Value {
    eventually("the review", || {
        let review = server.get(&review_path(id), token).ok();
        (review["status"] == "done").then_some(review)
    })
}

fn resigned_after(server: &Server, options: Value, moves: &[&str]) -> Duel {
    let mut duel = Duel::start(server, options);
    duel.play(moves);
    duel.act(0, json!({"type": "resign"}));
    duel
}

#[test]
fn every_open_variant_is_analysed_with_legal_lines_the_best_first() {
    let server = Server::start(&[]);
    for (game, variant) in variants(&server) {
        let query = json!({"game": game, "variant": variant});
        let reply = analyse(&server, None, merged(query.clone(), json!({"lines": 3})));
        if game == "junqi" {
            assert_eq!(refusal(&reply), (400, "no_analysis".into()));
            continue;
        }
        let lines = reply.ok()["lines"].clone();
        let scores = values(&lines, "/score");
        assert_eq!(scores.len(), 3, "{variant}");
        assert!(scores.is_sorted_by_key(|score| -score.as_i64().unwrap()));
        for line in lines.as_array().unwrap() {
            let asked = merged(query.clone(), json!({"moves": line["moves"]}));
            let end = server.post("/api/referee", None, &asked).ok();
            let last = line["history"].as_array().unwrap().last().unwrap();
            assert_eq!(end["position"], last["position"]);
        }
    }
}

#[test]
fn a_forced_result_is_counted_in_plies_and_a_finished_game_has_no_lines() {
    let server = Server::start(&[]);
    let query = json!({"game": "xiangqi", "position": MATE_IN_ONE, "think_ms": 0});
    let best = &analyse(&server, None, query.clone()).ok()["lines"][0];
    assert_eq!(
        (&best["wins_in"], &best["chance"]),
        (&json!(1), &json!(1.0))
    );
    let after = analyse(
        &server,
        None,
        merged(query, json!({"moves": best["moves"]})),
    )
    .ok();
    assert_eq!(
        (&after["lines"], &after["turn"]),
        (&json!([]), &json!("second"))
    );
}

#[test]
fn a_game_that_went_on_past_a_draw_can_be_refereed_and_analysed() {
    let server = Server::start(&[]);
    let query = json!({"game": "xiangqi", "moves": (["a0a1", "a9a8", "a1a0", "a8a9"].repeat(4))});
    let strict = server.post("/api/referee", None, &query);
    assert_eq!(refusal(&strict), (400, "game_over".into()));
    let asked = merged(query.clone(), json!({"play_on": true}));
    let lenient = server.post("/api/referee", None, &asked).ok();
    assert_eq!(lenient["legal"].as_array().unwrap().len(), 44);
    assert!(analyse(&server, None, query).ok()["lines"][0]["moves"][0].is_string());
}

#[test]
fn a_bad_question_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    for (query, reason) in [
        (json!({"game": "chess"}), "unknown_game"),
        (morris(json!({"lines": 0})), "bad_field"),
        (morris(json!({"think_ms": -1})), "bad_field"),
        (morris(json!({"position": "nonsense"})), "bad_position"),
        (morris(json!({"moves": vec!["a1"; 10_001]})), "too_long"),
    ] {
        assert_eq!(
            refusal(&analyse(&server, None, query)),
            (400, reason.into())
        );
    }
    let illegal = analyse(&server, None, morris(json!({"moves": ["a1", "a1"]}))).json();
    assert_eq!(
        (&illegal["code"], &illegal["index"]),
        (&json!("illegal_move"), &json!(1))
    );
    let most = analyse(&server, None, morris(json!({"lines": u64::MAX}))).ok();
    assert_eq!(most["lines"].as_array().unwrap().len(), 5);
}

#[test]
fn the_players_of_a_running_match_get_no_help_with_it() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, json!({"game": "xiangqi"}));
    duel.play(&OPENING);
    let by_moves = json!({"game": "xiangqi", "moves": OPENING});
    let board = text(&duel.state(0)["position"]);
    let uncounted = board.split(" - ").next().unwrap();
    let by_board = json!({"game": "xiangqi", "position": uncounted});
    let tokens = [0, 1].map(|seat| duel.seats[seat].token().to_owned());
    for (token, query) in [(&tokens[0], &by_moves), (&tokens[1], &by_board)] {
        let in_play = (403, "position_in_play".to_owned());
        assert_eq!(
            refusal(&analyse(&server, Some(token), query.clone())),
            in_play
        );
        assert_eq!(
            refusal(&server.post("/api/review", Some(token), query)),
            in_play
        );
        analyse(&server, Some(token), json!({"game": "xiangqi"})).ok();
    }
    let onlooker = server.guest("Kibitzer");
    analyse(&server, Some(onlooker.token()), by_moves.clone()).ok();
    let early = server.post(&review_path(&duel.id), Some(onlooker.token()), &json!({}));
    assert_eq!(refusal(&early), (400, "match_running".into()));
    duel.act(0, json!({"type": "resign"}));
    analyse(&server, Some(&tokens[0]), by_moves).ok();
}

#[test]
fn a_review_names_the_blunder_is_made_once_and_survives_restarts() {
    let mut server = Server::start(&[]);
    let moves = ["h2e2", "h9g7", "e2e6", "g7e6"];
    let id = resigned_after(&server, json!({"game": "xiangqi"}), &moves).id;
    let path = review_path(&id);
    assert_eq!(refusal(&server.get(&path, None)), (404, "no_review".into()));
    for _ in 0..2 {
        server.http("POST", &path, None, b"").ok();
    }
    // In the middle of the work, most likely.
    server.restart();
    let review = finished_review(&server, &id, None);
    let verdicts = values(&review["moves"], "/verdict");
    assert_eq!(
        verdicts,
        [Value::Null, Value::Null, json!("blunder"), Value::Null]
    );
    let blunder = &review["moves"][2];
    assert_eq!(blunder["line"][0]["move"], blunder["best"]);
    assert_ne!(blunder["best"], moves[2]);
    let accuracy = SEATS.map(|seat| review["accuracy"][seat].as_f64().unwrap());
    assert!(0.0 <= accuracy[0] && accuracy[0] < accuracy[1] && accuracy[1] <= 100.0);

    let streamed = server.post(
        "/api/review",
        None,
        &json!({"game": "xiangqi", "moves": moves}),
    );
    let lines = json_lines(&streamed.text);
    assert_eq!(
        (&lines[0]["status"], lines.last()),
        (&json!("running"), Some(&review))
    );
    assert!(lines.is_sorted_by_key(|line| line["progress"].as_f64()));

    server.flags = vec!["--engine-share=0".into()];
    server.restart();
    assert_eq!(server.http("POST", &path, None, b"").ok(), review);
}

#[test]
fn a_match_with_no_moves_has_an_empty_review_and_junqi_has_none() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, morris(json!({})));
    duel.act(0, json!({"type": "abort"}));
    server.post(&review_path(&duel.id), None, &json!({})).ok();
    assert_eq!(finished_review(&server, &duel.id, None)["moves"], json!([]));
    let hidden = resigned_after(&server, json!({"game": "junqi"}), &[]).id;
    let reply = server.post(&review_path(&hidden), None, &json!({}));
    assert_eq!(refusal(&reply), (400, "no_analysis".into()));
}

#[test]
fn with_the_engine_off_only_puzzles_and_house_bots_remain() {
    let server = Server::start(&["--engine-share", "0%"]);
    let id = resigned_after(&server, morris(json!({})), &["a1", "b2"]).id;
    for path in ["/api/analyse", "/api/review", &review_path(&id)] {
        let reply = server.post(path, None, &morris(json!({})));
        assert_eq!(refusal(&reply), (403, "engine_off".into()));
    }
    assert!(!server.get("/api/games", None).text.contains("analysis"));
    server.get("/api/puzzles/daily", None).ok();
    let mut player = server.guest("Ola");
    let (id, _) = create(
        &mut player,
        json!({"seat": "second", "opponent": {"house": 1}}),
    );
    player.wait_state(&id, |state| state["ply"] == 1);
}

#[test]
fn a_finished_junqi_match_is_replayed_as_each_player_saw_it() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, json!({"game": "junqi"}));
    let shown = |duel: &Duel| {
        [0, 1].map(|seat| {
            let state = duel.state(seat);
            (
                state["position"].clone(),
                state["hints"]["possible_ranks"].clone(),
            )
        })
    };
    let (mut random, mut moves, mut seen) = (Rng::with_seed(5), Vec::new(), vec![shown(&duel)]);
    while moves.len() < 60 {
        moves.extend(duel.play_random(&mut random, 1));
        if duel.turn().is_none() {
            break;
        }
        seen.push(shown(&duel));
    }
    if let Some(seat) = duel.turn() {
        duel.act(seat, json!({"type": "resign"}));
    }
    let start = &record(&server, &duel.id, None).ok()["start"];
    for (seat, name) in SEATS.iter().enumerate() {
        let query = json!({"game": "junqi", "position": start, "moves": moves, "seen_by": name});
        let views = &server.post("/api/referee", None, &query).ok()["views"];
        for (ply, seen) in seen.iter().enumerate() {
            let view = &views[ply];
            let replayed = (
                view["position"].clone(),
                view["hints"]["possible_ranks"].clone(),
            );
            assert_eq!(replayed, seen[seat], "ply {ply}");
        }
    }
}
