//! Ratings, and the seeks that go by them.

use crate::common::*;

fn rated() -> Value {
    morris(json!({"rated": true}))
}

fn ratings(server: &Server, name: &str) -> Value {
    server.get(&format!("/api/players/{name}"), None).ok()["ratings"].clone()
}

/// The winner and the loser of one rated match.
fn after_a_win(server: &Server, names: [&str; 2]) -> Duel {
    let mut duel = Duel::between(names.map(|name| server.guest(name)), rated());
    duel.play(&["a1", "b2"]);
    duel.act(1, json!({"type": "resign"}));
    duel
}

#[test]
fn a_rated_result_moves_both_ratings_of_that_variant_by_glicko_2() {
    let server = Server::start(&[]);
    let duel = after_a_win(&server, ["Ola", "Wei"]);
    // From 1500 with a deviation of 350, Glicko-2 gives 1662.3 and 290.3.
    for (seat, name, change) in [("first", "Ola", 162), ("second", "Wei", -162)] {
        let card = &duel.state(0)["players"][seat];
        assert_eq!(
            [number(&card["rating"]), number(&card["rating_change"])],
            [1500, change]
        );
        let all = ratings(&server, name);
        assert_eq!(column(&all, "/variant"), ["classic"]);
        assert_eq!(
            [&all[0]["rating"], &all[0]["deviation"], &all[0]["matches"]].map(number),
            [1500 + change, 290, 1]
        );
        assert_eq!(all[0]["history"][0]["rating"], 1500 + change);
    }
    let leaders = |query: &str| {
        server.get(&format!("/api/leaderboard?{query}"), None).ok()["leaders"].clone()
    };
    assert_eq!(
        column(&leaders("game=morris"), "/player/name"),
        ["Ola", "Wei"]
    );
    assert_eq!(leaders("game=morris&variant=lasker"), json!([]));
}

#[test]
fn casual_and_aborted_matches_rate_nobody() {
    let server = Server::start(&[]);
    let mut casual = under_way(&server, json!({}));
    casual.act(0, json!({"type": "resign"}));
    let mut aborted = Duel::between(casual.seats, rated());
    aborted.act(0, json!({"type": "resign"}));
    assert_eq!(ratings(&server, "Ola"), json!([]));
}

#[test]
fn each_rated_match_counts_exactly_once_across_a_crash() {
    const MATCHES: usize = 12;
    let mut server = Server::start(&[]);
    let (mut seats, mut ids) = ([server.guest("Ola"), server.guest("Wei")], Vec::new());
    for _ in 0..MATCHES {
        let mut duel = Duel::between(seats, rated());
        duel.play(&["a1", "b2"]);
        seats = duel.seats;
        ids.push(duel.id);
    }
    // All the results race for the same two ratings, and each crash falls among them.
    for answered_before_crash in [1, MATCHES / 2, MATCHES] {
        for id in &ids {
            seats[1].begin(on("resign", id));
        }
        for _ in 0..answered_before_crash {
            assert_eq!(
                seats[1].wait(|message| message["re"].is_u64())["type"],
                "ok"
            );
        }
        server.restart();
        seats = seats.map(|seat| server.resume(&seat));
    }
    let records = json_lines(
        &server
            .get("/api/players/Ola/matches", Some(seats[0].token()))
            .text,
    );
    for (seat, name) in [("first", "Ola"), ("second", "Wei")] {
        let rating = &ratings(&server, name)[0];
        let changes = records
            .iter()
            .map(|record| number(&record["players"][seat]["rating_change"]));
        assert_eq!(rating["matches"], MATCHES);
        assert_eq!(rating["rating"], 1500 + changes.sum::<i64>());
        assert_eq!(rating["history"][MATCHES - 1]["rating"], rating["rating"]);
    }
}

#[test]
fn a_rated_seek_prefers_a_near_rating_and_widens_with_time() {
    let server = Server::start(&[]);
    let [mut strong, mut weak] = after_a_win(&server, ["Strong", "Weak"]).seats;
    let [mut newcomer, _] = after_a_win(&server, ["Newcomer", "Other"]).seats;
    let seek = merged(rated(), json!({"type": "seek"}));
    // The block keeps these two waiting side by side.
    strong.ok(json!({"type": "block", "player": "Weak"}));
    weak.ok(seek.clone());
    strong.ok(seek.clone());
    std::thread::sleep(std::time::Duration::from_millis(1300));
    for expected in [strong.id(), weak.id()] {
        let id = text(&newcomer.ok(seek.clone())["match"]);
        assert!(
            newcomer.state(&id)["players"]
                .to_string()
                .contains(expected)
        );
    }
    let began = std::time::Instant::now();
    weak.ok(seek.clone());
    newcomer.unread.clear();
    newcomer.ok(seek);
    newcomer.wait_for("state");
    assert!(began.elapsed().as_millis() > 1000);
}
