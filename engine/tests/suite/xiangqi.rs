//! The rules of xiangqi.

use std::collections::HashSet;

use boardhall_engine::xiangqi::{Board, Move, Point, Xiangqi};
use boardhall_engine::{Game, Param, Rules, Seat, Variant, Viewer};
use serde_json::json;

use crate::vectors::{check_scripts, lines, outside_records, own_file};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
const THREE_SOLDIERS: &str = "3k5/9/6P2/6P2/6P2/9/9/9/9/4K4 w";
const FOUR_SOLDIERS: &str = "3k5/6P2/6P2/6P2/6P2/9/9/9/9/4K4 w";
const FIVE_SOLDIERS: &str = "3k2P2/6P2/6P2/6P2/6P2/9/9/9/9/4K4 w";
const TWO_FILES: &str = "3k5/9/6P2/2P3P2/2P3P2/9/9/9/9/4K4 w";
const BLACK_TWO_FILES: &str = "3k5/9/9/9/9/2p3p2/2p3p2/8p/9/4K4 b";
const STACKED: &str = "3k5/9/9/7C1/9/2B6/9/3A3C1/9/2BAK4 w";

fn game(position: &str) -> Game {
    let variant = Variant::find("xiangqi", "classic").unwrap();
    Game::new(variant, Some(position)).unwrap_or_else(|error| panic!("{position}: {error}"))
}

fn moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.for_each_move(|legal| moves.push(legal));
    moves
}

/// Visits the positions of a short random game from each vector and each stack of soldiers.
fn for_each_sample(plies: usize, mut visit: impl FnMut(&Xiangqi)) {
    let vectors = lines(&own_file("xiangqi.jsonl"));
    let vectors = vectors
        .iter()
        .map(|line| line["position"].as_str().unwrap());
    let stacks = [
        THREE_SOLDIERS,
        FOUR_SOLDIERS,
        FIVE_SOLDIERS,
        TWO_FILES,
        BLACK_TWO_FILES,
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for position in vectors.chain(stacks) {
        let mut rules = Xiangqi::new("classic", Some(position)).unwrap();
        for _ in 0..plies {
            visit(&rules);
            match random.choice(moves(rules.board())) {
                Some(legal) => rules.play(legal),
                None => break,
            };
        }
    }
}

#[test]
fn positions_have_the_listed_moves_and_counts() {
    // Through the board, since the lists go on where a game is drawn for want of material.
    for line in lines(&own_file("xiangqi.jsonl")) {
        let board: Board = line["position"].as_str().unwrap().parse().unwrap();
        let mut legal: Vec<String> = moves(&board).iter().map(Move::to_string).collect();
        legal.sort();
        assert_eq!(json!(legal), line["legal"], "{board}");
        assert_eq!(
            json!([1, 2, 3].map(|depth| board.perft(depth))),
            line["perft"],
            "{board}"
        );
    }
}

#[test]
fn scripted_games_end_as_listed() {
    check_scripts("xiangqi", &own_file("xiangqi-games.jsonl"));
}

#[test]
fn outside_rulings_hold() {
    if let Some(path) = outside_records("xiangqi/rulings.jsonl") {
        check_scripts("xiangqi", &path);
    }
}

#[test]
fn deep_counts_match_the_published_ones() {
    for (position, count) in [
        (START, 133_312_995),
        (
            "1cbak4/9/n2a5/2p1p3p/5cp2/2n2N3/6PCP/3AB4/2C6/3A1K1N1 w",
            10_369_923,
        ),
        ("5a3/3k5/3aR4/9/5r3/5n3/9/3A1A3/5K3/2BC2B2 w", 4_739_553),
        ("CRN1k1b2/3ca4/4ba3/9/2nr5/9/9/4B4/4A4/4KA3 w", 11_842_230),
    ] {
        assert_eq!(game(position).perft(5), count, "{position}");
    }
}

#[test]
fn the_legality_check_and_the_generator_agree_on_every_pair() {
    for_each_sample(4, |rules| {
        let board = rules.board();
        let generated = moves(board);
        let accepted: HashSet<Move> = Point::all()
            .flat_map(|from| Point::all().filter_map(move |to| board.legal_move(from, to).ok()))
            .collect();
        assert_eq!(accepted.len(), generated.len(), "{board}");
        assert_eq!(accepted, HashSet::from_iter(generated), "{board}");
    });
}

#[test]
fn every_move_reads_back_from_every_notation() {
    for_each_sample(12, |rules| {
        for legal in moves(rules.board()) {
            let mut spellings = rules.notation(legal);
            assert_eq!(spellings.len(), 2);
            spellings.push(("canonical", rules.write_move(legal)));
            for (_, text) in spellings {
                assert_eq!(
                    rules.read_move(&text),
                    Ok(legal),
                    "{text}: {}",
                    rules.board()
                );
            }
        }
    });
}

#[test]
fn a_played_position_equals_its_text_hash_included() {
    let (mut texts, mut hashes) = (HashSet::new(), HashSet::new());
    for_each_sample(30, |rules| {
        let read: Board = rules.position(Viewer::Spectator).parse().unwrap();
        assert_eq!((read, read.hash()), (*rules.board(), rules.board().hash()));
        assert_eq!(texts.insert(read.to_string()), hashes.insert(read.hash()));
    });
}

#[test]
fn notation_is_written_as_players_write_it() {
    let black = START.replace(" w", " b");
    for (position, played, wxf, chinese) in [
        (START, "h2e2", "C2=5", "炮二平五"),
        (START, "a0a2", "R9+2", "车九进二"),
        (START, "g0e2", "E3+5", "相三进五"),
        (&black, "h9g7", "H8+7", "马８进７"),
        (&black, "b7b8", "C2-1", "炮２退１"),
        (STACKED, "h6e6", "C+=5", "前炮平五"),
        (STACKED, "h2h1", "C--1", "后炮退一"),
        (STACKED, "c4e2", "E7-5", "相七退五"),
        (STACKED, "d0e1", "A6+5", "仕六进五"),
        (THREE_SOLDIERS, "g7g8", "P++1", "前兵进一"),
        (THREE_SOLDIERS, "g6f6", "P3=4", "中兵平四"),
        (THREE_SOLDIERS, "g5f5", "P-=4", "后兵平四"),
        (FOUR_SOLDIERS, "g8f8", "++=4", "一兵平四"),
        (FOUR_SOLDIERS, "g6f6", "P-=4", "三兵平四"),
        (FIVE_SOLDIERS, "g8f8", "P+=4", "二兵平四"),
        (FIVE_SOLDIERS, "g7f7", "P3=4", "三兵平四"),
        (FIVE_SOLDIERS, "g5f5", "--=4", "五兵平四"),
        (TWO_FILES, "g6f6", "33=4", "二兵平四"),
        (TWO_FILES, "c6c7", "7++1", "四兵进一"),
        (BLACK_TWO_FILES, "c4b4", "3-=2", "二卒平２"),
        (BLACK_TWO_FILES, "i2i1", "P9+1", "卒９进１"),
    ] {
        let expected = [("wxf", wxf.to_owned()), ("chinese", chinese.to_owned())];
        assert_eq!(game(position).notation(played).unwrap(), expected);
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    for (position, canonical, spellings) in [
        (
            START,
            "h2e2",
            "H2-E2|H2e2| h2 e2 |ｈ２ｅ２|h2–e2|h2e2+|Che2|Ch2-e2",
        ),
        (
            START,
            "h2e2",
            "C2.5|c2=5|Ｃ２＝５|C2=5!?|砲二平五|包2平5|炮 ２ 平 ５",
        ),
        (START, "h0g2", "N2+3|h2+3|傌二進三|馬二进三|Hg2|Ng2"),
        (START, "h2h9", "h2xh9|Cxh9|C2+7"),
        (START, "c3c4", "c4|兵七進一|卒7进1"),
        (START, "e0e1", "帥五進一|帅进一|K5+1"),
        (STACKED, "h6e6", "+C=5|前砲平五|前炮二平五"),
        (STACKED, "h2g2", "-C.3|後炮平三"),
        (STACKED, "c4e2", "前相退五|B7-5"),
        (TWO_FILES, "c6b6", "前七平八|前兵平八|+7=8|4兵平8"),
        ("3k5/9/9/9/9/9/2N6/9/2N6/4K4 w", "c3e2", "H3e2"),
    ] {
        for text in spellings.split('|') {
            assert_eq!(
                game(position).canonical(text).as_deref(),
                Ok(canonical),
                "{text}"
            );
        }
    }
}

#[test]
fn a_file_names_the_one_stacked_piece_that_can_make_the_move() {
    assert_eq!(game(STACKED).canonical("炮二退三").unwrap(), "h6h3");
    let refusal = game(STACKED).canonical("炮二平五").unwrap_err();
    let both = Param::List(vec!["h2e2".to_owned(), "h6e6".to_owned()]);
    assert_eq!(
        (refusal.reason, refusal.params),
        ("ambiguous_move", vec![("moves", both)])
    );
}

#[test]
fn a_refusal_names_the_broken_rule() {
    let pinned = "3k5/9/4r4/9/9/2B6/P3N4/9/9/4K4 w";
    let checked = "3k5/9/4r4/9/9/9/P8/9/9/4K4 w";
    let manual = include_str!("../../../docs/rules/xiangqi.md");
    for (position, text, reason, words) in [
        (START, "e4e5", "no_piece", "e4"),
        (START, "a9a8", "not_your_piece", "a9"),
        (START, "a0b0", "occupied", "b0"),
        (START, "a0a0", "wrong_movement", "chariot"),
        (START, "马二进五", "wrong_movement", "horse"),
        (
            START,
            "b0d1",
            "horse_leg_blocked",
            "the horse's leg is blocked on c0",
        ),
        (START, "H8+6", "horse_leg_blocked", "c0"),
        (START, "a0a7", "chariot_blocked", "a3"),
        (START, "b2b8", "cannon_blocked", "b7"),
        (START, "b2b7", "cannon_screen", "exactly one"),
        (START, "a3b3", "soldier_sideways", "river"),
        (START, "a3a2", "soldier_backward", "back"),
        (START, "车一退一", "off_board", "leave the board"),
        (START, "车五进一", "no_such_piece", "车五进一"),
        (START, "前炮平五", "no_such_piece", "前炮平五"),
        (START, "j2e2", "unreadable_move", "h2e2"),
        (STACKED, "d2c3", "leaves_palace", "advisor"),
        (
            "5k3/9/9/9/9/9/9/9/3R5/2B1K4 w",
            "c0e2",
            "elephant_eye_blocked",
            "d1",
        ),
        (pinned, "c4e6", "elephant_river", "river"),
        (pinned, "e3g4", "into_check", "chariot on e7"),
        (pinned, "e0d0", "generals_facing", "face"),
        (checked, "a3a4", "still_in_check", "chariot on e7"),
    ] {
        let mut played = game(position);
        let before = played.position(Viewer::Referee);
        let refusal = played.play(text).unwrap_err();
        assert_eq!(refusal.reason, reason, "{text}");
        assert!(refusal.message.contains(words), "{text}: {refusal}");
        assert_eq!(played.position(Viewer::Referee), before);
        assert!(manual.contains(&format!("`{reason}`")), "{reason}");
    }
}

#[test]
fn positions_are_read_in_their_common_dialects() {
    let placement = START.split(' ').next().unwrap();
    let lettered = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR";
    for text in [
        format!("{lettered} r"),
        format!("\u{feff}{placement}  w - -\r\n"),
        format!("{placement} w 0 0"),
        placement.to_owned(),
    ] {
        assert_eq!(game(&text).position(Viewer::Spectator), START, "{text}");
    }
}

#[test]
fn an_impossible_position_is_refused_by_cause() {
    for (position, cause) in [
        ("", "empty"),
        ("9/9 w", "has 2"),
        ("3k5/9/9/9/9/9/9/9/9/4K3 w", "rank 0 has 8"),
        (
            &format!("3k5/{}/9/9/9/9/9/9/9/4K4 w", "9".repeat(99)),
            "rank 8 has more",
        ),
        ("3k5/9/9/9/9/9/9/9/9/4K4R w", "rank 0 has more"),
        ("3k5/9/9/9/9/9/9/9/9/4KQ3 w", "'Q'"),
        ("9/9/9/9/9/9/9/9/9/4K4 w", "Black has no general"),
        ("3k5/9/9/9/9/9/9/9/4K4/4K4 w", "2 generals"),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", "3 chariots"),
        ("3k5/9/9/9/9/9/9/9/9/K8 w", "general can never reach a0"),
        ("3ka4/9/9/9/9/9/9/9/9/4K4 w", "advisor can never reach e9"),
        ("3k5/9/9/9/2B6/9/9/9/9/4K4 w", "elephant can never reach c5"),
        ("3k5/9/9/9/9/1P7/9/9/9/4K4 w", "soldier can never reach b4"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other"),
        ("3k5/9/9/9/9/9/9/9/9/3RK4 w", "Black is in check"),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 x", "side to move"),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w - - -1 1", "plies since"),
        (
            "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 99999999999",
            "move number",
        ),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1 moves", "last field"),
    ] {
        let refusal = Xiangqi::new("classic", Some(position)).unwrap_err();
        assert_eq!(refusal.reason, "bad_position");
        assert!(refusal.message.contains(cause), "{position}: {refusal}");
    }
}

#[test]
fn junk_is_refused_or_reads_as_something_legal() {
    let symbols: Vec<char> = "ahei0159+-=.xCPHKkpr前中后兵炮马一五九进退平/ \0é９"
        .chars()
        .collect();
    let mut random = fastrand::Rng::with_seed(11);
    let games = [START, FIVE_SOLDIERS, BLACK_TWO_FILES].map(game);
    let legal = games.each_ref().map(Game::legal);
    let mut accepted = 0;
    for round in 0..60_000 {
        let text: String = (0..random.usize(..7))
            .map(|_| random.choice(&symbols).unwrap())
            .collect();
        if let Ok(canonical) = games[round % 3].canonical(&text) {
            assert!(legal[round % 3].contains(&canonical), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 0);
    for _ in 0..5_000 {
        let mut text: Vec<char> = START.chars().collect();
        let (here, there) = (random.usize(..text.len()), random.usize(..text.len()));
        text.swap(here, there);
        if random.bool() {
            text[here] = *random.choice(&symbols).unwrap();
        }
        if let Ok(board) = String::from_iter(text).parse::<Board>() {
            assert_eq!(board.perft(1), moves(&board).len() as u64);
        }
    }
}

#[test]
fn the_third_occurrence_warns_and_names_who_must_vary() {
    let checks = ["a8a9", "e9e8", "a9a8", "e8e9"];
    let idle = ["a8b8", "e9f9", "b8a8", "f9e9"];
    for (cycle, at_fault) in [(checks, vec![Seat::First]), (idle, vec![])] {
        let mut played = game("4k4/R8/9/9/9/9/9/9/9/3K5 w");
        for (ply, text) in (1..=12).zip(cycle.iter().cycle()) {
            let announces = played.play(text).unwrap().effects.announces;
            let hints = played.view(Viewer::Spectator).hints;
            let third = (8..12).contains(&ply);
            assert_eq!(announces.contains(&"repetition_warning"), third, "{ply}");
            assert_eq!(
                hints.must_vary,
                if third { &at_fault[..] } else { &[] },
                "{ply}"
            );
            assert_eq!(
                announces.contains(&"check"),
                cycle == checks && ply % 2 == 1
            );
            assert_eq!(hints.check.is_some(), announces.contains(&"check"));
        }
        assert!(played.outcome().is_some());
        played.play_on("a8c8").unwrap();
        assert_eq!(played.outcome(), None);
    }
}

#[test]
fn a_capture_is_reported_and_restarts_the_count() {
    let mut played = game("3k5/9/9/3n5/9/9/9/9/4K4/3R5 w - - 40 4294967295");
    assert_eq!(played.play("d0d6").unwrap().effects.captured, ["d6"]);
    let view = played.view(Viewer::Spectator);
    assert_eq!(view.hints.check.as_deref(), Some("d9"));
    assert!(view.position.ends_with(" b - - 0 4294967295"));
}

#[test]
fn the_remembered_past_stops_growing() {
    let mut rules = Xiangqi::new("classic", None).unwrap();
    let mut size_after = |plies| {
        for text in ["a0a1", "a9a8", "a1a0", "a8a9"].iter().cycle().take(plies) {
            rules.play(rules.read_move(text).unwrap());
        }
        format!("{rules:?}").len()
    };
    assert_eq!(size_after(1_200), size_after(400));
}
