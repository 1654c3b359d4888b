//! How the house bots play the games without hidden pieces.

use boardhall_engine::bot::Level;
use boardhall_engine::{Game, Seat, Variant, Viewer};

use crate::bot::Table;

/// Calls of `stop`, which comes every 256 nodes.
const GLANCE: u32 = 40;

fn table(game: &str, position: Option<&str>, moves: &str) -> Table {
    let variant = Variant::find(game, "classic").unwrap();
    let mut table = Table::new(Game::new(variant, position).unwrap());
    moves.split_whitespace().for_each(|text| table.play(text));
    table
}

fn choice(table: &Table, level: u8, seed: u64, calls: u32) -> String {
    table
        .ask(Level::new(level).unwrap(), seed, calls)
        .unwrap()
        .text
}

/// Plays to the end with a level for each seat, and gives the winner.
fn play_out(table: &mut Table, levels: [u8; 2], seed: u64, calls: u32) -> Option<Seat> {
    let mut random = fastrand::Rng::with_seed(seed);
    loop {
        if let Some(outcome) = table.game.outcome() {
            return outcome.winner;
        }
        let level = levels[table.game.turn().index()];
        table.play(&choice(table, level, random.u64(..), calls));
    }
}

#[test]
fn level_5_converts_the_solved_morris_wins_in_time() {
    for (position, only_move, plies) in [
        (".../..B/..W/..W.BW/.../..B/... w 0 0", "g4-c5", 3),
        (".WB/..B/W../....../WB./..B/... w 0 0", "d7-c4xf2", 9),
    ] {
        for seed in 0..2 {
            let mut table = table("morris", Some(position), "");
            assert_eq!(play_out(&mut table, [5, 5], seed, 4_000), Some(Seat::First));
            assert_eq!(table.histories[0][0].text, only_move);
            assert_eq!(table.histories[0].len(), plies);
        }
    }
}

#[test]
fn a_higher_level_beats_a_lower_one_in_every_variant() {
    for variant in Variant::all().filter(|variant| !variant.game().hidden_pieces) {
        for (levels, stronger) in [([4, 1], Seat::First), ([1, 4], Seat::Second)] {
            let mut table = Table::new(Game::new(variant, None).unwrap());
            assert_eq!(
                play_out(&mut table, levels, 1, GLANCE),
                Some(stronger),
                "{variant:?}"
            );
        }
    }
}

/// The file has the first release's games, with the ply as each move's seed.
#[test]
fn levels_1_to_4_play_the_very_moves_that_they_always_have() {
    for line in include_str!("../vectors/house-games.jsonl").lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let [game, variant, moves] =
            ["game", "variant", "moves"].map(|key| row[key].as_str().unwrap());
        let level = row["level"].as_u64().unwrap() as u8;
        let mut table = Table::new(Game::new(Variant::find(game, variant).unwrap(), None).unwrap());
        for (ply, text) in (0..).zip(moves.split(' ')) {
            assert_eq!(
                choice(&table, level, ply, u32::MAX),
                text,
                "{ply} of {line}"
            );
            table.play(text);
        }
    }
}

#[test]
fn level_6_lies_between_4_and_5() {
    let [four, five, six] = [4, 5, 6].map(|number| Level::new(number).unwrap());
    assert!(four < six && six < five);
    for variant in Variant::all().filter(|variant| !variant.game().hidden_pieces) {
        let mut lead = 0;
        for (seed, seat) in (0..6).zip(Seat::BOTH.into_iter().cycle()) {
            let mut table = Table::new(Game::new(variant, None).unwrap());
            let levels = Seat::BOTH.map(|each| if each == seat { 6 } else { 4 });
            let winner = play_out(&mut table, levels, seed, u32::MAX);
            lead += winner.map_or(0, |winner| if winner == seat { 1 } else { -1 });
        }
        assert!(lead > 0, "{variant:?}");
    }
}

#[test]
fn levels_below_5_end_by_themselves_within_their_nodes() {
    for variant in Variant::all().filter(|variant| !variant.game().hidden_pieces) {
        let table = Table::new(Game::new(variant, None).unwrap());
        for level in [1, 2, 3, 4, 6] {
            assert_eq!(
                choice(&table, level, 3, 80),
                choice(&table, level, 3, u32::MAX)
            );
        }
    }
}

#[test]
fn level_5_varies_its_openings() {
    for game in ["draughts", "morris", "xiangqi"] {
        let table = table(game, None, "");
        let first = choice(&table, 5, 0, GLANCE);
        assert!(
            (1..20).any(|seed| choice(&table, 5, seed, GLANCE) != first),
            "{game}"
        );
    }
}

#[test]
fn a_chariot_mates_a_bare_general() {
    let mut table = table("xiangqi", Some("4k4/4a4/9/9/9/9/9/9/9/R2K5 w"), "");
    assert_eq!(play_out(&mut table, [5, 5], 0, 200), Some(Seat::First));
}

#[test]
fn no_level_forfeits_by_perpetual_check() {
    // Red is far behind, so a draw by repetition would suit it.
    let cycles = "a9a8 e8e9 a8a9 e9e8 ".repeat(3);
    let position = "R8/4k4/9/6ccr/9/9/9/4B4/4A4/2BAK4 w";
    let before = table("xiangqi", Some(position), &cycles[..50]);
    assert_eq!(
        before.game.view(Viewer::Spectator).hints.must_vary,
        [Seat::First]
    );
    for (level, seed) in (1..=6).cycle().zip(0..20) {
        // One more check would let Black complete the fourth occurrence.
        assert_ne!(choice(&before, level, seed, GLANCE), "a8a9", "{level}");
    }
}

#[test]
fn a_lapse_is_answered_by_whichever_gains_more() {
    // The capture that White skipped wins a man, so the huff is better than insisting on it.
    let huff = table("draughts", Some("W:Wc3,g1,d4:Be5,b8,h8"), "g1-h2");
    // Here it walks into a capture of all three white men.
    let demand = table("draughts", Some("W:Wa3,e3,g3:Bb4,b6,a7,d6,e7"), "g3-h4");
    for level in 3..=5 {
        assert_eq!(choice(&huff, level, 0, GLANCE), "huff:d4");
        assert_eq!(choice(&demand, level, 0, GLANCE), "demand");
    }
}

#[test]
fn only_level_1_overlooks_a_capture() {
    let table = table("draughts", None, "c3-d4 f6-e5");
    let lapses = table.game.view(Viewer::Referee).hints.lapses;
    for level in 1..=6 {
        let lapsed = (0..60).any(|seed| lapses.contains(&choice(&table, level, seed, 1)));
        assert_eq!(lapsed, level == 1, "{level}");
    }
}

#[test]
fn a_draw_is_accepted_when_behind_and_not_when_ahead_or_at_the_start() {
    let odds = "1nbakabn1/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
    for (position, accepts) in [
        (None, false),
        (Some(format!("{odds} w")), false),
        (Some(format!("{odds} b")), true),
    ] {
        let table = table("xiangqi", position.as_deref(), "");
        let choice = table.ask(Level::new(3).unwrap(), 0, GLANCE).unwrap();
        assert_eq!(choice.accepts_draw, accepts, "{position:?}");
    }
}
