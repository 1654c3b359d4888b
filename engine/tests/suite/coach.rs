//! Reviews and puzzles.

use std::collections::{HashMap, HashSet};

use boardhall_engine::coach::{Review, Verdict, chance, puzzle};
use boardhall_engine::{Game, Variant, Viewer};
use serde_json::Value;

use crate::analysis::game;

const STARTER: &str = include_str!("../../../server/src/domain/puzzles/starter.jsonl");

fn begin(start: &Game, moves: &str) -> Review {
    let moves: Vec<_> = moves.split_whitespace().map(str::to_owned).collect();
    Review::new(start, &moves).unwrap()
}

fn review(start: &Game, moves: &str) -> Review {
    let mut review = begin(start, moves);
    while !review.advance(|| false) {}
    review
}

fn verdicts(review: &Review) -> Vec<Option<Verdict>> {
    review.moves().iter().map(|judged| judged.verdict).collect()
}

#[test]
fn the_two_sides_chances_add_up_and_rise_with_the_score() {
    for variant in Variant::all().filter(|variant| variant.game().can_be_analysed()) {
        assert!((chance(variant, 130) + chance(variant, -130) - 1.0).abs() < 1e-6);
        assert!(chance(variant, 130) > chance(variant, 120));
        assert_eq!(chance(variant, -30_000).round(), 0.0);
    }
}

#[test]
fn giving_a_cannon_for_a_soldier_is_a_blunder_and_costs_accuracy() {
    let review = review(&game("xiangqi", "classic", None, ""), "h2e2 h9g7 e2e6 g7e6");
    let blunder = Some(Verdict::Blunder);
    assert_eq!(verdicts(&review), [None, None, blunder, None]);
    assert_ne!(review.moves()[2].best[0], "e2e6");
    let [red, black] = review.accuracy();
    assert!(red < 75.0 && black > 90.0, "{red} {black}");
}

#[test]
fn a_slip_in_a_lost_position_is_no_blunder() {
    let lost = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/2BAKAB2 w";
    let review = review(&game("xiangqi", "classic", Some(lost), "h2e2 h9g7"), "e2e6");
    assert_eq!(verdicts(&review), [None]);
    assert!(review.moves()[0].chance_after < review.moves()[0].chance);
}

#[test]
fn forced_moves_get_no_verdict_and_the_move_that_allowed_them_does() {
    let start = game("draughts", "international", None, "32-28 18-23");
    let review = review(&start, "37-32 23-29 34x23 17-22 28x17 19x26");
    let mut expected = [None; 6];
    expected[0] = Some(Verdict::Blunder);
    assert_eq!(verdicts(&review), expected);
}

#[test]
fn a_lapse_is_judged_by_its_best_answer() {
    let start = game("draughts", "classic", None, "c3-d4 f6-e5");
    let review = review(&start, "a3-b4 huff:d4");
    assert!(review.moves()[0].verdict.is_some());
    assert_eq!(review.moves()[0].best[0], "d4xf6");
    assert_eq!(review.moves().len(), 2);
}

#[test]
fn interruptions_change_nothing_and_progress_only_rises() {
    let (start, moves) = (game("morris", "classic", None, ""), "a1 d2 d1 b2 a4 f2xa4");
    let (mut troubled, mut last) = (begin(&start, moves), 0);
    for call in 0.. {
        let mut questions = 0;
        let done = troubled.advance(|| {
            questions += 1;
            call % 2 == 0 && questions > 20
        });
        let (steps, total) = troubled.progress();
        assert!(steps >= last && (steps == total) == done);
        assert_eq!(troubled.moves().is_empty(), !done);
        last = steps;
        if done {
            break;
        }
    }
    assert_eq!(troubled.moves(), review(&start, moves).moves());
}

#[test]
fn a_review_takes_no_moves_and_moves_past_a_draw_but_no_illegal_move() {
    let position = "3aka3/9/9/9/9/9/9/9/R7R/3K5 b - - 99 80";
    let start = game("xiangqi", "classic", Some(position), "");
    assert_eq!(review(&start, "").accuracy(), [100.0; 2]);
    assert_eq!(review(&start, "d9e8 a1a2 e8d9").moves().len(), 3);
    assert!(Review::new(&start, &["a1a2".to_owned()]).is_err());
}

#[test]
fn a_combination_is_a_puzzle_up_to_its_last_capture() {
    let position = "W:W25,27,32,33,34,37,38,39,40,41,42,43,44,46,47,48,49,50:\
                    B1,2,3,4,5,6,7,8,11,12,13,14,15,16,18,19,23,24";
    let start = game("draughts", "international", Some(position), "");
    let found = puzzle(&start, || false).unwrap();
    let plays: Vec<_> = found.steps.iter().map(|step| &*step.play).collect();
    assert_eq!(plays, ["27-22", "32x21", "33-29", "38x29x18x9x20"]);
    assert_eq!(puzzle(&start, || true), None);
}

#[test]
fn a_blunder_into_mate_leaves_an_easy_puzzle() {
    let position = "3ak4/4a4/7R1/3R5/2r6/8P/4c4/2n1B4/3K5/5AB2 w";
    let mut game = game("xiangqi", "classic", Some(position), "");
    assert_eq!(verdicts(&review(&game, "d6i6")), [Some(Verdict::Blunder)]);
    game.play("d6i6").unwrap();
    let found = puzzle(&game, || false).unwrap();
    assert_eq!(found.steps[0].play, "c5d5");
    assert!(found.rating < 1000);
}

#[test]
fn a_quiet_position_a_lone_move_and_a_plain_capture_are_no_puzzles() {
    for game in [
        game("morris", "classic", None, ""),
        game("draughts", "international", Some("W:W32,38:B18,27,28"), ""),
        game("xiangqi", "classic", None, "h2e2 h9g7 e2e6"),
    ] {
        assert_eq!(puzzle(&game, || false), None, "{game:?}");
    }
}

#[test]
fn every_starter_puzzle_is_legal_throughout() {
    let (mut seen, mut counts) = (HashSet::new(), HashMap::new());
    for line in STARTER.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let [name, variant, position] =
            ["game", "variant", "position"].map(|key| row[key].as_str().unwrap());
        let mut game = game(name, variant, Some(position), "");
        assert_eq!(game.position(Viewer::Referee), position);
        assert!(seen.insert(format!("{game:?}")) && game.legal().len() > 1);
        *counts.entry(format!("{name} {variant}")).or_insert(0) += 1;

        let (solver, steps) = (game.turn(), row["steps"].as_array().unwrap());
        for (number, step) in (1..).zip(steps) {
            assert_eq!(game.turn(), solver, "{line}");
            assert_eq!(step["reply"].is_null(), number == steps.len(), "{line}");
            let legal = game.legal();
            for text in step["also"].as_array().into_iter().flatten() {
                assert!(legal.iter().any(|one| text == one) && *text != step["play"]);
            }
            for text in ["play", "reply"].iter().flat_map(|key| step[key].as_str()) {
                assert_eq!(game.play(text).unwrap().text, text);
            }
        }
        assert!(game.outcome().is_none_or(|end| end.winner == Some(solver)));
    }
    for variant in [
        "draughts classic",
        "draughts international",
        "morris classic",
        "xiangqi classic",
    ] {
        assert!(counts[variant] >= 100, "{variant}");
    }
}
