//! The `arena` command.

use boardhall_engine::{Game, Variant};

use crate::support::*;

#[test]
fn a_round_robin_swaps_seats_varies_openings_and_repeats_from_its_seed() {
    let home = Home::new();
    let arena = "arena --game morris random house:2 house:4 --games 4 --seed 5";
    let results = home.run(&format!("{arena} --json --parallel 3")).json();
    assert_eq!(results["bots"][0]["name"], "house:4");
    assert_eq!(results["bots"][0]["games"], 8);
    assert_eq!(results["pairings"].as_array().unwrap().len(), 3);

    let records = home.records(1);
    assert_eq!(records.len(), 12);
    for (game, mirrored) in records.iter().zip(&records[3..6]) {
        assert_eq!(
            game["players"]["first"]["name"],
            mirrored["players"]["second"]["name"]
        );
        assert_eq!(moves(game)[..4], moves(mirrored)[..4]);
    }
    assert_ne!(moves(&records[0])[..4], moves(&records[6])[..4]);
    for record in &records {
        let mut game = Game::new(
            Variant::find("morris", "classic").unwrap(),
            record["start"].as_str(),
        )
        .unwrap();
        moves(record)
            .into_iter()
            .for_each(|text| drop(game.play(text).unwrap()));
        assert_eq!(record["result"]["reason"], game.outcome().unwrap().reason);
    }

    home.run(&format!("{arena} --parallel 1")).well().saying(&[
        "house:4 v random",
        "95% interval",
        "the anchor",
    ]);
    assert!(
        home.records(2)
            .iter()
            .map(moves)
            .eq(records.iter().map(moves))
    );
    // The temporary server has left nothing behind.
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn a_sequential_test_stops_at_its_verdict_or_its_cap() {
    let home = Home::new();
    let arena = "arena --game morris --seed 1";
    let test = format!("{arena} random house:3 --sprt 0,200 --json");
    let results = home.run(&format!("{test} --parallel 1")).json();
    let sprt = &results["sprt"];
    assert_eq!(
        (&sprt["verdict"], &sprt["bot"]),
        (&"passed".into(), &"house:3".into())
    );
    let pairs = sprt["pairs"].as_array().unwrap();
    let pairs: u64 = pairs.iter().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!(home.records(1).len() as u64, 2 * pairs);
    assert_eq!(
        home.run(&format!("{test} --parallel 3")).json()["sprt"],
        *sprt
    );

    home.run(&format!("{arena} --sprt -200,0 house:3 random"))
        .well()
        .saying(&[
            "SPRT failed after",
            "the lead of random over house:3 is less than 0 Elo",
        ]);
    home.run(&format!("{arena} --sprt random house:3 --games 5"))
        .well()
        .saying(&["SPRT undecided after 2 pairs", "may still be 0 or 20 Elo"]);
}

#[test]
fn junqi_is_played_on_another_server_with_the_armies_swapped() {
    let (home, hall) = (Home::new(), Hall::open(&["--password", "sesame"]));
    let arena = format!(
        "arena --game junqi house:4 random --games 2 --seed 1 --json --url {}",
        hall.url
    );
    home.run(&arena).badly("password");
    let results = home.run(&format!("{arena} --password sesame")).json();
    assert_eq!(results["pairings"][0]["lost"], 2);
    let folder = results["records"].as_str().unwrap();
    let records = home.records(folder.rsplit('-').next().unwrap().parse().unwrap());
    assert!(records[0]["layouts"]["first"].is_string());
    assert_eq!(records[0]["layouts"], records[1]["layouts"]);
}

#[test]
fn an_interrupted_arena_gives_its_results_so_far() {
    let home = Home::new();
    let arena = home.start(
        "arena --game morris random house:3 --games 100000 --parallel 1",
        "",
    );
    until("a game ends", || {
        home.path()
            .join("arena-records/run-1/000001.json")
            .exists()
            .then_some(())
    });
    arena.interrupt();
    arena
        .end()
        .saying(&["house:3 v random"])
        .badly("of 100000 games: interrupted");
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn mistakes_are_named_before_any_game() {
    let home = Home::new();
    home.write("file", "");
    for (arguments, cause) in [
        ("--game chess random random", "chess"),
        (
            "--game morris random random random --sprt",
            "takes two bots",
        ),
        ("--game morris random random --sprt 20,0", "the lower first"),
        ("--game morris random", "from 2 to 64 bots"),
        (
            "--game morris random exec:./absent",
            "cannot start ./absent",
        ),
        ("--game morris random uci:cat", "plays nothing else"),
        (
            "--game junqi random random --opening-plies 2",
            "varies by its armies",
        ),
        (
            "--game xiangqi random random --position nonsense",
            "position",
        ),
        (
            "--game morris random random --records file",
            "cannot save records in file",
        ),
    ] {
        home.run(&format!("arena {arguments}")).badly(cause);
    }
    assert!(!home.path().join("arena-records").exists());
}
