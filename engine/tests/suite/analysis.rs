//! The engine's view of a position.

use boardhall_engine::analysis::{Analysis, Options, analyse};
use boardhall_engine::{Game, Variant};

pub fn game(name: &str, variant: &str, position: Option<&str>, moves: &str) -> Game {
    let mut game = Game::new(Variant::find(name, variant).unwrap(), position).unwrap();
    for text in moves.split_whitespace() {
        game.play_on(text).unwrap();
    }
    game
}

fn to_depth(game: &Game, lines: usize, depth: u32) -> Analysis {
    analyse(game, &Options::new(lines, Some(depth)), || false).unwrap()
}

/// Each line is legal as spelt, starts differently, and is no better than the one before.
fn check(game: &Game, analysis: &Analysis) {
    assert!(
        analysis.depth >= 1 && !analysis.lines.is_empty(),
        "{game:?}"
    );
    for (index, line) in analysis.lines.iter().enumerate() {
        for better in &analysis.lines[..index] {
            assert!(better.score >= line.score && better.moves[0] != line.moves[0]);
        }
        let mut next = game.clone();
        for text in &line.moves {
            assert!(next.legal_on().contains(text), "{game:?}: {line:?}");
            next.play_on(text).unwrap();
        }
        if let (Some(plies), Some(end)) = (line.wins_in, next.outcome())
            && end.winner.is_some()
        {
            assert_eq!(plies.unsigned_abs() as usize, line.moves.len(), "{game:?}");
            assert_eq!(end.winner == Some(game.turn()), plies > 0, "{game:?}");
        }
    }
}

#[test]
fn lines_are_legal_and_sorted_throughout_random_games_of_every_variant() {
    let mut random = fastrand::Rng::with_seed(17);
    for variant in Variant::all().filter(|variant| variant.game().can_be_analysed()) {
        for _ in 0..3 {
            let mut game = Game::new(variant, None).unwrap();
            while let Some(text) = random.choice(game.legal()) {
                check(&game, &to_depth(&game, 3, 4));
                game.play(&text).unwrap();
            }
        }
    }
}

#[test]
fn a_man_is_worth_about_100_and_a_horse_400() {
    let eight = "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3:Bb6,d6,f6,h6,a7,c7,e7,g7,b8,f8,h8";
    let horse = "r1bakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
    for (name, variant, odds, worth) in [
        ("draughts", "russian", eight, 100),
        ("draughts", "english", "B:W21-31:B1-12", 100),
        ("draughts", "international", "W:W31-50:B1,3-20", 100),
        (
            "morris",
            "classic",
            ".../.../.../....../.../.../... w 9 8",
            100,
        ),
        (
            "morris",
            "lasker",
            ".../.../.../....../.../.../... w 10 9",
            100,
        ),
        (
            "morris",
            "twelve",
            ".../.../.../....../.../.../... w 12 11",
            100,
        ),
        ("xiangqi", "classic", horse, 400),
    ] {
        let score = |position| to_depth(&game(name, variant, position, ""), 1, 8).lines[0].score;
        let percent = (score(Some(odds)) - score(None)) * 100 / worth;
        assert!((70..=135).contains(&percent), "{name} {variant}: {percent}");
    }
}

#[test]
fn a_forced_result_is_counted_in_plies_and_ends_the_search() {
    let mut game = game("xiangqi", "classic", Some("3k5/9/9/9/9/9/9/9/R8/4K4 w"), "");
    let won = analyse(&game, &Options::default(), || false).unwrap();
    assert_eq!(won.lines[0].wins_in, Some(1));
    game.play(&won.lines[0].moves[0]).unwrap();
    assert!(game.legal_on().is_empty() && to_depth(&game, 1, 3).lines.is_empty());

    let lost = self::game("draughts", "english", Some("B:W14,32:B5"), "");
    assert_eq!(to_depth(&lost, 1, 6).lines[0].wins_in, Some(-2));
}

#[test]
fn a_lapse_is_answered_by_a_huff_or_a_demand() {
    let lapsed = game("draughts", "classic", None, "c3-d4 f6-e5 a3-b4");
    let analysis = to_depth(&lapsed, 99, 5);
    check(&lapsed, &analysis);
    let firsts: Vec<_> = analysis.lines.iter().map(|line| &*line.moves[0]).collect();
    assert!(firsts.contains(&"huff:d4") && firsts.contains(&"demand"));

    let doomed = game("draughts", "classic", Some("W:Wd4,a1:Be5,c3"), "a1-b2");
    let analysis = to_depth(&doomed, 99, 5);
    check(&doomed, &analysis);
    let huff = analysis
        .lines
        .iter()
        .find(|line| line.moves[0] == "huff:d4");
    assert_eq!(huff.unwrap().wins_in, Some(2));
}

#[test]
fn a_game_past_an_unclaimed_draw_is_analysed_on_its_merits() {
    let position = "3aka3/9/9/9/9/9/9/9/R7R/3K5 b - - 99 80";
    let drawn = game("xiangqi", "classic", Some(position), "d9e8");
    assert_eq!(drawn.outcome().unwrap().reason, "no_progress");
    assert!(drawn.legal().is_empty() && drawn.legal_on().contains(&"a1a2".to_owned()));
    assert!(to_depth(&drawn, 1, 3).lines[0].score > 1000);
}

#[test]
fn a_side_that_leads_may_repeat_until_that_would_end_the_game() {
    let score_of_return = |moves: &str| {
        let game = game("draughts", "english", Some("B:WK32:BK1,K2,K3"), moves);
        let lines = to_depth(&game, 99, 2).lines;
        let line = lines.iter().find(|line| line.moves[0] == "9-5");
        line.unwrap().score
    };
    assert!(score_of_return("1-5 32-28 5-9 28-32") > 200);
    assert_eq!(
        score_of_return("1-5 32-28 5-9 28-32 9-5 32-27 5-9 27-32"),
        0
    );
}

#[test]
fn a_search_that_is_stopped_at_once_still_answers_and_asks_no_more() {
    let tangle = "W:WKf8:BKi7,Kg9,Ki5,Kc5,Ki9,Ke3,Kg3,Kc9,Ke9,Kj2,Ki3,Kb2,Kc7,Kf6,Kb10,Kc3,Ki1";
    let games = [
        game("xiangqi", "classic", None, ""),
        game("draughts", "international", Some(tangle), ""),
    ];
    for game in games {
        let mut questions = 0;
        let stop = || {
            questions += 1;
            true
        };
        let analysis = analyse(&game, &Options::new(3, None), stop).unwrap();
        check(&game, &analysis);
        assert_eq!(analysis.depth, 1);
        assert!(questions <= 1);
    }
}

#[test]
fn hidden_pieces_are_not_analysed() {
    let junqi = Variant::find("junqi", "classic").unwrap();
    let setup = junqi.game().setup.unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let layout = setup.random(&mut || random.u64(..));
    let position = setup.position([Some(&layout); 2], boardhall_engine::Viewer::Referee);
    let game = Game::new(junqi, Some(&position.unwrap())).unwrap();
    let refusal = analyse(&game, &Options::default(), || true).unwrap_err();
    assert_eq!(refusal.reason, "no_analysis");
    assert!(!junqi.game().can_be_analysed());
}
