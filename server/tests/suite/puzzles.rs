//! Puzzles: the hall's own, those that reviews find, and the ratings.

use std::collections::BTreeSet;

use crate::analysis::finished_review;
use crate::common::*;

fn next(server: &Server, query: &str, token: Option<&str>) -> Value {
    server
        .get(&format!("/api/puzzles/next?{query}"), token)
        .ok()
}

fn path(puzzle: &Value) -> String {
    format!("/api/puzzles/{}", text(&puzzle["puzzle"]))
}

fn solution(server: &Server, puzzle: &Value) -> Vec<Value> {
    let answer = server
        .post(&path(puzzle), None, &json!({"give_up": true}))
        .ok();
    answer["solution"].as_array().unwrap().clone()
}

/// Plays the solution one move at a time, and gives the last answer.
fn solve(server: &Server, puzzle: &Value, token: Option<&str>) -> Value {
    let (solution, mut moves) = (solution(server, puzzle), Vec::new());
    loop {
        moves.push(solution[moves.len()].clone());
        let answer = server
            .post(&path(puzzle), token, &json!({"moves": moves}))
            .ok();
        if answer["verdict"] != "go_on" {
            assert_eq!(answer["verdict"], "solved", "{puzzle}");
            return answer;
        }
        assert!(answer["change"].is_null());
        moves.extend(answer.get("reply").cloned());
    }
}

#[test]
fn a_new_hall_has_a_hundred_puzzles_of_each_game_and_repeats_none_for_a_player() {
    let server = Server::start(&["--no-rate-limits"]);
    let player = server.guest("Ola");
    let token = Some(player.token());
    for query in [
        "game=draughts",
        "game=draughts&variant=international",
        "game=morris",
        "game=xiangqi&variant=",
    ] {
        let mut seen = BTreeSet::new();
        for _ in 0..100 {
            let puzzle = next(&server, query, token);
            assert!(seen.insert(path(&puzzle)), "{query} after {}", seen.len());
            server
                .post(&path(&puzzle), token, &json!({"give_up": true}))
                .ok();
        }
        solve(&server, &next(&server, query, None), None);
    }
    let none = server.get("/api/puzzles/next?game=junqi", None);
    assert_eq!(cause(&none.json()), "not_found/no_puzzles");
}

#[test]
fn only_a_first_try_is_rated_and_the_ratings_survive_a_restart() {
    let mut server = Server::start(&[]);
    let token = server.guest("Ola").token().to_owned();
    let token = Some(&*token);
    let puzzle = next(&server, "game=xiangqi", token);
    assert_eq!(puzzle["solver_rating"], 1500);
    let illegal = server.post(&path(&puzzle), token, &json!({"moves": ["a0a0"]}));
    assert_eq!(illegal.json()["code"], "illegal_move");

    let solved = solve(&server, &puzzle, token);
    let change = solved["change"].as_i64().unwrap();
    assert!(change > 0 && solved["solver_rating"] == 1500 + change);
    assert!(solved["rating"].as_i64() < puzzle["rating"].as_i64());
    server.restart();
    let again = server
        .post(&path(&puzzle), token, &json!({"give_up": true}))
        .ok();
    assert!(again["change"].is_null());
    let shown = server.get(&path(&puzzle), token).ok();
    assert_eq!(shown["result"], "solved");
    for rating in ["rating", "solver_rating"] {
        assert_eq!(shown[rating], solved[rating]);
    }
    let export = server.get("/api/account/export", token).ok();
    assert_eq!(
        export["puzzles"]["ratings"][0]["rating"],
        solved["solver_rating"]
    );
}

#[test]
fn a_wrong_move_fails_with_the_solution_and_many_at_once_count_once() {
    let server = Server::start(&[]);
    let player = server.guest("Ola");
    let puzzle = server.get("/api/puzzles/daily", None).ok();
    let board = json!({"game": puzzle["game"], "variant": puzzle["variant"], "position": puzzle["position"]});
    let legal = server.post("/api/referee", None, &board).ok()["legal"].clone();
    let attempt = |token, played: &Value| {
        server
            .post(&path(&puzzle), token, &json!({"moves": [played]}))
            .ok()
    };
    let mut moves = legal.as_array().unwrap().iter();
    let wrong = moves
        .find(|played| attempt(None, played)["verdict"] == "failed")
        .unwrap();
    let token = Some(player.token());
    let answers = std::thread::scope(|scope| {
        let tries = [(); 6].map(|()| scope.spawn(|| attempt(token, wrong)));
        tries.map(|one| one.join().unwrap())
    });
    let changes = Vec::from_iter(
        answers
            .iter()
            .filter_map(|answer| answer["change"].as_i64()),
    );
    assert!(matches!(changes[..], [..0]), "{changes:?}");
    assert_eq!(
        values(&answers[0]["history"], "/move"),
        solution(&server, &puzzle)
    );
    for id in ["000000000000", "%00", "x"] {
        let reply = server.get(&format!("/api/puzzles/{id}"), None);
        assert_eq!(cause(&reply.json()), "not_found/unknown_puzzle");
    }
}

/// Red's chariot leaves the file of its general, and Black's then mates there.
const BEFORE_THE_BLUNDER: (&str, &str) = ("3ak4/4a4/7R1/3R5/2r6/8P/4c4/2n1B4/3K5/5AB2 w", "d6i6");

#[test]
fn a_review_adds_a_puzzle_for_those_who_may_see_its_match() {
    let server = Server::start(&["--no-rate-limits"]);
    let (position, blunder) = BEFORE_THE_BLUNDER;
    let options = json!({"game": "xiangqi", "position": position, "spectators": false});
    let mut duel = Duel::start(&server, options);
    duel.play(&[blunder]);
    duel.act(0, json!({"type": "resign"}));
    let (player, stranger) = (duel.seats[0].token(), server.guest("Kibitzer"));
    server
        .post(
            &format!("/api/matches/{}/review", duel.id),
            Some(player),
            &json!({}),
        )
        .ok();
    assert_eq!(
        finished_review(&server, &duel.id, Some(player))["moves"][0]["verdict"],
        "blunder"
    );

    // With no others left to try, the hall's one mined puzzle is the only choice.
    next(&server, "game=xiangqi", None);
    let database = server.database();
    database
        .execute("DELETE FROM puzzles WHERE source IS NULL", [])
        .unwrap();
    let ask = |token| server.get("/api/puzzles/next?game=xiangqi", token);
    let puzzle = eventually("the puzzle", || {
        Some(ask(Some(player))).filter(|reply| reply.status == 200)
    })
    .json();
    let board = |state: &Value| {
        text(&state["position"])
            .split(' ')
            .next()
            .map(str::to_owned)
    };
    assert_eq!(board(&puzzle), board(duel.state(0)));
    for token in [None, Some(stranger.token())] {
        assert_eq!(cause(&ask(token).json()), "not_found/no_puzzles");
        let tried = server.post(&path(&puzzle), token, &json!({"give_up": true}));
        for reply in [server.get(&path(&puzzle), token), tried] {
            assert_eq!(cause(&reply.json()), "not_found/unknown_puzzle");
        }
    }
}
