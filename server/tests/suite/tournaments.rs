//! Tournaments of each format, played to their end, and what can be downloaded of them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use crate::common::*;
use crate::support::field::{Field, games};

fn play(server: &Server, entrants: u64, fields: Value) -> Value {
    Field::start(&[server], entrants, Duration::ZERO, fields).finish(server)
}

fn round_sizes(tournament: &Value) -> Vec<usize> {
    let rounds = tournament["rounds"].as_array().unwrap().iter();
    rounds
        .map(|round| round.as_array().unwrap().len())
        .collect()
}

#[test]
fn a_swiss_has_the_standings_that_a_club_would_work_out() {
    let server = Server::start(&["--no-rate-limits"]);
    let swiss = play(
        &server,
        9,
        json!({"format": "swiss", "rounds": 4, "rated": true}),
    );
    assert_eq!(round_sizes(&swiss), [5; 4]);
    let rows = swiss["standings"].as_array().unwrap();
    let points = BTreeMap::from_iter(
        rows.iter()
            .map(|row| (text(&row["player"]["id"]), row["points"].as_u64().unwrap())),
    );
    let mut merits = Vec::new();
    for row in rows {
        let opponents_points = games(&swiss).into_iter().filter_map(|game| {
            let [first, second] = [&game["first"], &game["second"]];
            let opponent = [(first, second), (second, first)]
                .into_iter()
                .find(|(own, _)| **own == row["player"]["id"])?
                .1;
            Some(points[opponent.as_str()?])
        });
        let buchholz: u64 = opponents_points.sum();
        assert_eq!(row["tiebreaks"]["buchholz"], buchholz, "{swiss}");
        merits.push((row["points"].as_u64(), buchholz));
    }
    assert!(
        merits.is_sorted_by(|better, worse| better >= worse),
        "{merits:?}"
    );
    let winner = server
        .get(
            &format!("/api/players/{}", text(&rows[0]["player"]["id"])),
            None,
        )
        .ok();
    assert!(
        winner["ratings"][0]["matches"].as_u64() >= Some(3),
        "{winner}"
    );
}

#[test]
fn a_round_robin_seats_each_pair_both_ways() {
    let server = Server::start(&["--no-rate-limits"]);
    for (fields, sizes) in [
        (json!({"twice": true}), vec![2; 10]),
        (json!({"games": 2}), vec![4; 5]),
    ] {
        let league = play(&server, 5, merged(json!({"format": "round_robin"}), fields));
        let seatings = BTreeSet::from_iter(
            games(&league)
                .iter()
                .map(|game| (text(&game["first"]), text(&game["second"]))),
        );
        assert_eq!((round_sizes(&league), seatings.len()), (sizes, 20));
    }
}

#[test]
fn a_knockout_of_junqi_leaves_one_winner() {
    let server = Server::start(&["--no-rate-limits"]);
    let cup = play(&server, 6, json!({"format": "knockout", "game": "junqi"}));
    let byes = games(&cup)
        .into_iter()
        .filter(|game| game["second"].is_null());
    let seed_of = |game: &Value| {
        let mut rows = cup["standings"].as_array().unwrap().iter();
        rows.find(|row| row["player"]["id"] == game["first"])
            .unwrap()["seed"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(BTreeSet::from_iter(byes.map(seed_of)), [1, 2].into());
    let ranks = Vec::from_iter(
        cup["standings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["rank"].as_u64().unwrap()),
    );
    assert_eq!((ranks, &cup["round"]), (vec![1, 2, 3, 3, 5, 5], &json!(3)));
}

#[test]
fn an_arena_pairs_whoever_is_free_until_it_is_cancelled() {
    let server = Server::start(&["--no-rate-limits"]);
    let field = Field::start(
        &[&server],
        5,
        Duration::from_millis(5),
        json!({"format": "arena", "minutes": 10}),
    );
    eventually("many games", || (field.results_seen() > 20).then_some(()));
    let mut organiser = server.hello(json!({"token": field.organiser}));
    organiser.ok(json!({"type": "cancel_tournament", "tournament": field.id}));
    let arena = eventually("its matches to end", || {
        let arena = server
            .get(&format!("/api/tournaments/{}", field.id), None)
            .ok();
        let have_ended = games(&arena)
            .iter()
            .all(|game| game["match"].is_null() || !game["points"].is_null());
        have_ended.then_some(arena)
    });
    assert_eq!(
        (&arena["status"], &arena["cancelled"], &arena["round"]),
        (&json!("finished"), &json!(true), &json!(1))
    );
    let players = games(&arena)
        .into_iter()
        .flat_map(|game| [text(&game["first"]), text(&game["second"])]);
    assert_eq!(BTreeSet::from_iter(players).len(), 5);
}

#[test]
fn the_archive_has_every_game_with_its_event_and_round() {
    let server = Server::start(&["--no-rate-limits"]);
    let fields = json!({"format": "swiss", "rounds": 2, "game": "draughts", "name": "=Cup \"A\"", "rated": true});
    let swiss = play(&server, 4, fields);
    let download = |format: &str| {
        server.get(
            &format!(
                "/api/tournaments/{}?format={format}",
                text(&swiss["tournament"])
            ),
            None,
        )
    };
    let records = json_lines(&download("jsonl").text);
    let matches =
        |games: Vec<&Value>| Vec::from_iter(games.iter().map(|game| text(&game["match"])));
    assert_eq!(matches(records.iter().collect()), matches(games(&swiss)));

    let own = server.get(
        &format!(
            "/api/players/{}/matches?format=pdn",
            text(&games(&swiss)[0]["first"])
        ),
        None,
    );
    for (file, rounds) in [
        (download("pdn").text, vec!["1", "1", "2", "2"]),
        (own.text, vec!["2", "1"]),
    ] {
        let read = server
            .http("POST", "/api/import", None, file.as_bytes())
            .ok();
        let tags = Vec::from_iter(
            read["records"]
                .as_array()
                .unwrap()
                .iter()
                .map(|record| &record["tags"]),
        );
        assert_eq!(
            Vec::from_iter(tags.iter().map(|tags| text(&tags["Round"]))),
            rounds
        );
        assert!(
            tags.iter().all(|tags| tags["Event"] == "=Cup \"A\""),
            "{file}"
        );
    }

    let table = download("CSV").text;
    let lines = Vec::from_iter(table.lines());
    assert_eq!(
        (lines[0], lines.len()),
        (
            "\u{feff}rank,name,points,buchholz,buchholz_cut,wins,rating,id",
            5
        )
    );
    let top = &swiss["standings"][0];
    assert!(
        lines[1].starts_with(&format!("1,{},{},", top["player"]["name"], top["points"])),
        "{table}"
    );
    assert_eq!(
        download("pgn").json()["message"],
        "`format` must be one of json, csv, jsonl, pdn"
    );
}
