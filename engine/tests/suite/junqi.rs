use std::collections::{BTreeSet, HashSet};

use boardhall_engine::junqi::Junqi;
use boardhall_engine::{Game, Param, Rules, Seat, Setup, Variant, Viewer};
use serde_json::Value;

use crate::vectors;

pub const RED: Viewer = Viewer::Player(Seat::First);
pub const BLUE: Viewer = Viewer::Player(Seat::Second);
const LAYOUT: &str = "DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL";
const SKIRMISH: &str = "3f1/n4/5/2l2/5/g1m1b/D1B1M/1p3/5/5/E3N/1F1L1 r";

pub fn start(variant: &str, position: &str) -> Game {
    Game::new(Variant::find("junqi", variant).unwrap(), Some(position)).unwrap()
}

pub fn setup() -> &'static Setup {
    Variant::find("junqi", "classic")
        .unwrap()
        .game()
        .setup
        .unwrap()
}

pub fn all_points() -> impl Iterator<Item = String> + Clone {
    (1..=12).flat_map(|rank| "abcde".chars().map(move |file| format!("{file}{rank}")))
}

fn after(variant: &str, position: &str, moves: &[&str]) -> Game {
    let mut game = start(variant, position);
    for text in moves {
        game.play(text).unwrap();
    }
    game
}

fn opening(variant: &str, moves: &[&str]) -> Game {
    let position = setup()
        .position([Some(LAYOUT); 2], Viewer::Referee)
        .unwrap();
    after(variant, &position, moves)
}

fn possible(game: &Game, viewer: Viewer, point: &str) -> String {
    let hints = game.view(viewer).hints.possible_ranks;
    hints.into_iter().find(|(at, _)| at == point).unwrap().1
}

#[test]
fn position_vectors() {
    vectors::check_positions("junqi");
}

#[test]
fn script_vectors() {
    vectors::check_scripts("junqi", &vectors::own_file("junqi-games.jsonl"));
}

#[test]
fn every_road_and_rail_of_the_board_file_can_be_walked() {
    let text = std::fs::read_to_string(vectors::own_file("junqi-board.json")).unwrap();
    let board: Value = serde_json::from_str(&text).unwrap();
    let edges = ["roads", "rails"]
        .iter()
        .flat_map(|kind| board[kind].as_array().unwrap());
    let expected: BTreeSet<String> = edges
        .flat_map(|ends| [[&ends[0], &ends[1]], [&ends[1], &ends[0]]])
        .map(|ends| ends.map(|end| end.as_str().unwrap()).join("-"))
        .collect();
    let mut played = BTreeSet::new();
    for line in vectors::lines(&vectors::own_file("junqi.jsonl")) {
        played.extend(vectors::start("junqi", &line).legal());
    }
    assert_eq!(expected.len(), 2 * 133);
    assert_eq!(expected.difference(&played).count(), 0);
}

#[test]
fn the_legality_check_and_the_generator_agree_on_every_pair() {
    let mut texts: Vec<String> = all_points()
        .flat_map(|from| all_points().map(move |to| format!("{from}-{to}")))
        .collect();
    texts.sort();
    for line in vectors::lines(&vectors::own_file("junqi.jsonl")) {
        let game = Junqi::new(line["variant"].as_str().unwrap(), line["position"].as_str());
        let game = game.unwrap();
        let accepted = texts.iter().filter(|text| game.read_move(text).is_ok());
        assert!(
            accepted.eq(&vectors::start("junqi", &line).legal()),
            "{line}"
        );
        assert_eq!(game.position(Viewer::Referee), line["position"]);
    }
}

#[test]
fn a_move_is_read_as_people_type_it() {
    let game = start("classic", SKIRMISH);
    for text in ["A6-A7", "a6a7", " a6 a7", "a6xa7", "a6 → a7", "ａ６－ａ７"] {
        assert_eq!(game.canonical(text).unwrap(), "a6-a7", "{text}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let game = start("chinese", SKIRMISH);
    for (text, reason) in [
        ("c3-c4", "no_piece"),
        ("a11-a10", "not_your_piece"),
        ("e2-e3", "immobile_piece"),
        ("d1-d2", "held_in_headquarters"),
        ("a6-c6", "occupied"),
        ("a6-b5", "safe_in_camp"),
        ("a6-a8", "railway_blocked"),
        ("a2-b6", "railway_blocked"),
        ("e6-d7", "only_engineers_turn"),
        ("c6-c4", "not_connected"),
        ("a6-a13", "no_such_point"),
        ("a6", "unreadable_move"),
        ("a6-a7-a8", "unreadable_move"),
    ] {
        assert_eq!(game.canonical(text).unwrap_err().reason, reason, "{text}");
    }
}

#[test]
fn an_absurd_position_is_refused_by_cause() {
    let variant = Variant::find("junqi", "classic").unwrap();
    assert_eq!(
        Game::new(variant, None).unwrap_err().reason,
        "position_needed"
    );
    for (position, cause) in [
        ("", "r or b"),
        ("5/5 r", "12 ranks"),
        ("3f1/5/5/5/5/5/99/5/5/5/5/1F3 r", "rank 6"),
        ("3f1/5/5/5/5/5/K4/5/5/5/5/1F3 r", "'K' on a6"),
        ("3f1/5/5/5/5/5/x4/5/5/5/5/1F3 r", "a6 has no rank"),
        ("3f1/5/5/5/5/5/MM3/5/5/5/5/1F3 r", "too many field marshals"),
        ("3f1/5/5/5/5/5/5/5/5/5/n4/1F3 r", "Blue has a mine"),
        ("3f1/5/5/5/5/5/5/5/5/5/5/F4 r", "Red has a flag"),
        ("5/5/5/5/5/5/5/5/5/5/5/5 r", "neither side"),
        (
            "5/5/5/5/5/5/LLLLL/LLLLL/LLLLL/LLLLL/LLLLL/LLLLL r",
            "more than 25",
        ),
    ] {
        let refusal = Game::new(variant, Some(position)).unwrap_err();
        assert_eq!(refusal.reason, "bad_position");
        assert!(refusal.message.contains(cause), "{refusal}");
    }
}

#[test]
fn a_layout_is_read_as_people_type_it() {
    for text in [
        "dlepd/c1e1c/rb1br/j1p1j/lngmp/nfnel/",
        "\u{feff}DLEPD\r\nC.E.C\r\nRB.BR\r\nJ.P.J\r\nLNGMP\r\nNFNEL\r\n",
        "D L E P D | C _ E _ C | RB1BR | J1P1J | LNGMP | NFNEL",
    ] {
        assert_eq!(setup().check(text).unwrap(), LAYOUT, "{text}");
    }
}

#[test]
fn a_bad_layout_is_refused_with_its_rule_and_place() {
    for (text, reason, numbers) in [
        ("", "layout_rows", &[0][..]),
        (
            "DLEPD/C1E1C/RB1B/J1P1J/LNGMP/NFNEL",
            "layout_row_width",
            &[3, 4],
        ),
        (
            "DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEX",
            "unknown_rank",
            &[6, 5],
        ),
        (
            "DLEPD/CE2C/RB1BR/J1P1J/LNGMP/NFNEL",
            "camp_not_empty",
            &[2, 2],
        ),
        ("DLEPD/C3C/RB1BR/J1P1J/LNGMP/NFNEL", "point_empty", &[2, 3]),
        (
            "DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/FNNEL",
            "flag_placement",
            &[6, 1],
        ),
        (
            "DLEPD/C1E1C/RB1BR/J1P1N/LJGMP/NFNEL",
            "mine_placement",
            &[4, 5],
        ),
        (
            "DLEBD/C1E1C/RP1BR/J1P1J/LNGMP/NFNEL",
            "bomb_placement",
            &[1, 4],
        ),
        (
            "MLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL",
            "layout_piece_count",
            &[1, 2],
        ),
    ] {
        let refusal = setup().check(text).unwrap_err();
        let found = refusal.params.iter().filter_map(|(_, param)| match param {
            Param::Number(number) => Some(*number),
            _ => None,
        });
        assert_eq!(
            (refusal.reason, &found.collect::<Vec<_>>()[..]),
            (reason, numbers)
        );
    }
}

#[test]
fn layouts_face_each_other_and_show_only_to_their_owners() {
    let position = |layouts, viewer| setup().position(layouts, viewer).unwrap();
    let blue_only = [None, Some(LAYOUT)];
    assert_eq!(
        position(blue_only, BLUE),
        "lenfn/pmgnl/j1p1j/rb1br/c1e1c/dpeld/5/5/5/5/5/5 r"
    );
    for viewer in [RED, Viewer::Spectator] {
        let hidden = "xxxxx/xxxxx/x1x1x/xx1xx/x1x1x/xxxxx/5/5/5/5/5/5 r";
        assert_eq!(position(blue_only, viewer), hidden);
        let both = position([Some(LAYOUT); 2], viewer);
        assert_eq!(both, opening("chinese", &[]).position(viewer));
    }
}

#[test]
fn random_layouts_are_legal_varied_and_sound() {
    let mut random = fastrand::Rng::with_seed(2);
    let layouts: HashSet<String> = (0..2000)
        .map(|_| setup().random(&mut || random.u64(..)))
        .collect();
    assert_eq!(layouts.len(), 2000);
    let mut flags_left = 0;
    for layout in &layouts {
        assert_eq!(&setup().check(layout).unwrap(), layout);
        let back = &layout.as_bytes()[layout.len() - 5..];
        assert!(
            b"FNPL".contains(&back[1]) && b"FNPL".contains(&back[3]),
            "{layout}"
        );
        flags_left += usize::from(back[1] == b'F');
    }
    assert!((900..1100).contains(&flags_left), "{flags_left}");
    for stuck in [0, u64::MAX] {
        setup().check(&setup().random(&mut || stuck)).unwrap();
    }
}

#[test]
fn mangled_text_is_refused_or_gives_a_sound_game() {
    let variant = Variant::find("junqi", "chinese").unwrap();
    let game = start("chinese", SKIRMISH);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..10_000 {
        if let Ok(text) = game.canonical(&vectors::mangle("a2-d2", &mut random)) {
            assert!(game.legal().contains(&text), "{text}");
        }
        if let Ok(layout) = setup().check(&vectors::mangle(LAYOUT, &mut random)) {
            let position = setup().position([Some(&layout); 2], Viewer::Referee);
            start("classic", &position.unwrap());
        }
        let position = vectors::mangle(SKIRMISH, &mut random);
        if let Ok(game) = Game::new(variant, Some(&position)) {
            assert_eq!(game.perft(1), game.view(Viewer::Referee).legal.len() as u64);
            let hints = game.view(Viewer::Spectator).hints.possible_ranks;
            assert!(
                hints.iter().all(|(_, ranks)| !ranks.is_empty()),
                "{position}"
            );
        }
    }
}

#[test]
fn a_fallen_marshal_shows_its_flag_in_chinese_only() {
    let mut game = start("chinese", SKIRMISH);
    let effects = game.play("c6-c7").unwrap().effects;
    assert_eq!(
        (effects.fight, effects.captured),
        (Some("both"), vec!["c7".into()])
    );
    assert_eq!(effects.announces, ["flag_revealed"]);
    let shown = "3f1/x4/5/2x2/5/x3x/X3X/1x3/5/5/X3X/1X1X1 b";
    assert_eq!(game.position(Viewer::Spectator), shown);
    assert!(game.play("a7-a6").unwrap().effects.announces.is_empty());
    assert_eq!(
        game.play("e6-e7").unwrap().effects.announces,
        ["flag_revealed"]
    );
    assert!(game.position(BLUE).ends_with("1F1X1 b"));

    let mut game = start("classic", SKIRMISH);
    assert!(game.play("c6-c7").unwrap().effects.announces.is_empty());
    assert_eq!(game.position(Viewer::Spectator), shown.replace('f', "x"));
}

#[test]
fn possible_ranks_follow_placement_moves_and_fights() {
    let game = opening("classic", &[]);
    assert_eq!(possible(&game, RED, "a7"), "MGDRCJPLE");
    assert_eq!(possible(&game, RED, "a11"), "MGDRCJPLEBN");
    assert_eq!(possible(&game, RED, "b12"), "MGDRCJPLEBNF");

    let game = after("classic", SKIRMISH, &["a6-a7"]);
    assert_eq!(possible(&game, RED, "a7"), "MG");
    assert_eq!(possible(&game, Viewer::Spectator, "a7"), "MGDRCJPL");
    assert_eq!(game.view(RED).hints.losses, "D");
    assert_eq!(game.view(BLUE).hints.losses, "");

    let game = after("classic", SKIRMISH, &["a6-a7", "c9-c8", "a2-b6"]);
    assert_eq!(possible(&game, BLUE, "b6"), "E");
}

#[test]
fn possible_ranks_count_what_is_known_elsewhere() {
    let game = after(
        "classic",
        "3f1/5/5/2l2/5/m3d/G3R/5/5/5/E4/1F3 r",
        &["a6-a7", "e7-e6"],
    );
    assert_eq!(possible(&game, RED, "a7"), "M");
    assert_eq!(possible(&game, RED, "e6"), "GD");
    assert_eq!(possible(&game, RED, "d12"), "F");
}
