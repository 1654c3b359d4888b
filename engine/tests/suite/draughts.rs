use boardhall_engine::draughts::{Board, Choice, Color, Draughts, Square};
use boardhall_engine::{Action, Game, Param, Rules, Seat, Variant, Viewer};

use crate::vectors::{check_positions, check_scripts, lines, own_file, start};

fn game(variant: &str, position: Option<&str>) -> Game {
    Game::new(Variant::find("draughts", variant).unwrap(), position).unwrap()
}

fn variants() -> impl Iterator<Item = Variant> {
    Variant::all().filter(|variant| variant.game().name == "draughts")
}

#[test]
fn position_vectors() {
    check_positions("draughts");
}

#[test]
fn scripted_games() {
    check_scripts("draughts", &own_file("draughts-games.jsonl"));
}

#[test]
fn positions_are_written_as_they_were_read() {
    for line in lines(&own_file("draughts.jsonl")) {
        assert_eq!(
            start("draughts", &line).position(Viewer::Spectator),
            line["position"]
        );
    }
}

#[test]
fn perft_from_the_start() {
    for (variant, depth, count) in [
        ("classic", 6, 239_967),
        ("brazilian", 10, 21_560_022),
        ("russian", 10, 22_444_032),
        ("pool", 10, 22_435_955),
        ("english", 10, 18_391_564),
        ("international", 9, 41_022_423),
    ] {
        assert_eq!(game(variant, None).perft(depth), count, "{variant}");
    }
}

#[test]
fn the_legality_check_agrees_with_the_generator_on_every_pair() {
    for line in lines(&own_file("draughts.jsonl")) {
        let game = Draughts::new(line["variant"].as_str().unwrap(), line["position"].as_str());
        let game = game.unwrap();
        let size = game.board().size();
        let squares = || (0..size * size).filter_map(|cell| Square::new(cell % size, cell / size));
        let name = |at: Square| format!("{}{}", char::from(b'a' + at.file()), at.rank() + 1);
        let mut moves = Vec::new();
        game.for_each_move(|choice| {
            if let Choice::Move(made) | Choice::Lapse(made) = choice {
                moves.push(((made.from(), made.to()), choice));
            }
        });
        for pair in squares().flat_map(|from| squares().map(move |to| (from, to))) {
            let text = format!("{}-{}", name(pair.0), name(pair.1));
            let count = moves.iter().filter(|(ends, _)| *ends == pair).count();
            match game.read_move(&text) {
                Ok(choice) => assert!(moves.contains(&(pair, choice)), "{text}: {line}"),
                Err(refusal) if refusal.reason == "ambiguous_move" => assert!(count > 1),
                Err(refusal) => assert_eq!(count, 0, "{text}: {refusal}: {line}"),
            }
        }
        for (_, choice) in moves {
            assert_eq!(
                game.read_move(&game.write_move(choice)),
                Ok(choice),
                "{line}"
            );
        }
    }
}

#[test]
fn random_games_end_and_keep_their_books() {
    let mut random = fastrand::Rng::with_seed(7);
    let pieces = |game: &Game| {
        let board = Board::new(game.variant().name(), Some(&game.position(Viewer::Referee)));
        let board = board.unwrap();
        let count = |color| board.men(color).len() + board.kings(color).len();
        count(Color::White) + count(Color::Black)
    };
    for variant in variants().flat_map(|variant| [variant; 25]) {
        let mut game = Game::new(variant, None).unwrap();
        let mut previous = game.clone();
        for ply in 0.. {
            assert!(ply < 5000, "{game:?}");
            let legal = game.legal();
            assert_eq!(legal.is_empty(), game.outcome().is_some(), "{game:?}");
            let Some(text) = random.choice(&legal) else {
                break;
            };
            assert_eq!(game.perft(1), legal.len() as u64);
            let before = game.clone();
            let played = game.play(text).unwrap();
            assert_eq!((&played.text, played.seat), (text, before.turn()));
            let keeps_turn = played.effects.action == Action::Interlude;
            assert_eq!(game.turn() == before.turn(), keeps_turn);
            if played.effects.action == Action::Recall {
                assert_eq!(
                    game.position(Viewer::Referee),
                    previous.position(Viewer::Referee)
                );
            } else {
                assert_eq!(
                    pieces(&game) + played.effects.captured.len(),
                    pieces(&before)
                );
            }
            previous = before;
        }
    }
}

#[test]
fn history_stays_bounded_when_play_goes_on_past_a_draw() {
    let mut game = Draughts::new("english", Some("B:WK29:BK4")).unwrap();
    for text in ["4-8", "29-25", "8-4", "25-29"].repeat(500) {
        game.play(game.read_move(text).unwrap());
    }
    assert_eq!(game.recent_boards().len(), 81);
    assert_eq!(game.outcome().unwrap().reason, "repetition");
}

#[test]
fn hints_go_to_the_player_on_move() {
    let game = game("classic", Some("W:Wa3,h2:Bb4,b6,g3,h8"));
    let hints = game.view(Viewer::Player(Seat::First)).hints;
    assert_eq!(hints.must_capture, ["a3", "h2"]);
    assert_eq!(hints.lapses, ["a3xc5"]);
    for viewer in [Viewer::Player(Seat::Second), Viewer::Spectator] {
        assert_eq!(game.view(viewer).hints, Default::default());
    }
    let most = self::game("brazilian", Some("W:Wa3,h2:Bb4,b6,g3,h8"));
    let hints = most.view(Viewer::Referee).hints;
    assert_eq!(
        (hints.must_capture, hints.lapses.len()),
        (vec!["a3".to_owned()], 0)
    );
}

#[test]
fn moves_are_read_as_people_type_them() {
    let fork = Some("W:Wa3,h2:Bb4,b6,g3,h8");
    for (variant, position, canonical, spellings) in [
        (
            "classic",
            None,
            "c3-d4",
            &[
                "C3-D4",
                "c3d4",
                " c3 – d4 ",
                "c3 d4",
                "22-18",
                "cd4",
                "\u{441}3-d4",
            ][..],
        ),
        ("english", None, "9-13", &["09-13", "9- 13", "b6-a5"]),
        ("international", None, "32-28", &["３２－２８", "d4-e5"]),
        (
            "russian",
            fork,
            "a3xc5xa7",
            &["a3:a7", "a3-a7", "A3×C5×A7", "a3c5a7", "a:a7", "axc5xa7"],
        ),
        ("classic", fork, "a3xc5", &["a3xc5", "a3-c5"]),
        (
            "english",
            Some("B:W6,7,14,15:BK2"),
            "2x11x18x9x2",
            &["2x2", "2x18x2", "2x9x18x11x2"],
        ),
    ] {
        for text in spellings {
            assert_eq!(
                game(variant, position).canonical(text).as_deref(),
                Ok(canonical)
            );
        }
    }
    let mut lapsed = game("classic", fork);
    lapsed.play("a3xc5").unwrap();
    assert_eq!(lapsed.canonical("Huff C5").unwrap(), "huff:c5");
    assert_eq!(lapsed.canonical("DEMAND").unwrap(), "demand");
    assert_eq!(
        lapsed.canonical("huff:h2").unwrap_err().reason,
        "cannot_huff"
    );
}

#[test]
fn shared_ends_are_refused_with_the_candidates() {
    let game = game("russian", Some("W:We1:Bd2,f2,d4,f4"));
    assert_eq!(game.canonical("e1xe1").unwrap(), "e1xc3xe5xg3xe1");
    let game = self::game("russian", Some("W:WKc3,Kc5:Bh6"));
    assert_eq!(game.canonical("cd4").unwrap_err().reason, "ambiguous_move");
    assert_eq!(game.canonical("ad4").unwrap_err().reason, "unreadable_move");
    let game = self::game("english", Some("W:W31:B18,19,26,27"));
    let refusal = game.canonical("31x15").unwrap_err();
    let moves = vec!["31x22x15".to_owned(), "31x24x15".to_owned()];
    assert_eq!(refusal.reason, "ambiguous_move");
    assert_eq!(refusal.params, [("moves", Param::List(moves))]);
}

#[test]
fn refusals_name_the_cause_and_are_documented() {
    let manual = include_str!("../../../docs/rules/draughts.md");
    let fork = Some("W:Wa1,a3,h2:Bb4,b6,g3,h8");
    for (variant, position, text, reason) in [
        ("classic", None, "hello", "unreadable_move"),
        ("classic", None, "c3-", "unreadable_move"),
        ("classic", None, "c3-c4", "not_a_square"),
        ("english", None, "11-33", "not_a_square"),
        ("classic", None, "d4-e5", "no_piece"),
        ("classic", None, "f6-e5", "not_your_piece"),
        ("classic", None, "b2-c3", "occupied"),
        ("classic", None, "c3-c5", "not_diagonal"),
        ("classic", None, "c3-e5", "too_far"),
        ("classic", None, "b2-d4", "own_piece_in_way"),
        ("classic", None, "c3xe5xg5", "no_such_capture"),
        ("classic", None, "demand", "no_lapse"),
        ("russian", None, "huff:c3", "no_huffing"),
        ("russian", Some("W:WKa1:Bc3,d4"), "a1xe5", "no_such_capture"),
        ("russian", Some("W:Wd4:Bh8"), "d4-c3", "backward_move"),
        ("english", Some("W:W18:B22"), "18x25", "backward_capture"),
        ("russian", fork, "a1-b2", "must_capture"),
        ("russian", fork, "a3xc5", "must_continue"),
        ("brazilian", fork, "h2xf4", "must_take_most"),
    ] {
        let refusal = game(variant, position).play(text).unwrap_err();
        assert_eq!(refusal.reason, reason, "{text}: {refusal}");
        let row = manual
            .lines()
            .find(|row| row.starts_with(&format!("| `{reason}`")));
        for (name, _) in &refusal.params {
            assert!(
                row.unwrap().contains(&format!("`{name}`")),
                "{reason}: {name}"
            );
        }
        assert!(row.is_some(), "{reason}");
    }
}

#[test]
fn positions_are_read_leniently_and_refused_by_cause() {
    let start = game("international", None).position(Viewer::Referee);
    for text in [
        "W:W31-50:B1-20",
        "w: b01-20 : w31-50.",
        "W:W31-50:B1-20:H0:F1",
    ] {
        assert_eq!(
            game("international", Some(text)).position(Viewer::Referee),
            start
        );
    }
    for (text, cause) in [
        ("", "side to move"),
        ("W:Wa1", "side to move"),
        ("W:Wa1:Wc3", "side to move"),
        ("W:W:B", "no pieces"),
        ("W:Wa2:Bh8", "\"a2\" is not a dark square"),
        ("W:Wa1:B33", "\"33\" is not a dark square"),
        ("W:Wa1:BKa1", "a1 holds two pieces"),
        ("W:Wb8:Bh6", "b8 is on its far rank"),
        ("W:W20-32:B1", "White has 13 pieces"),
    ] {
        let refusal = Board::new("classic", Some(text)).unwrap_err();
        assert_eq!(refusal.reason, "bad_position");
        assert!(refusal.message.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn junk_is_refused_or_read_as_something_legal() {
    let mut random = fastrand::Rng::with_seed(11);
    let bits = [
        "W",
        "B",
        ":",
        ":W",
        ":B",
        "K",
        ",",
        "-",
        "x",
        " ",
        "a1",
        "c3",
        "d4",
        "j10",
        "z9",
        "0",
        "1",
        "32",
        "28",
        "255",
        "256",
        "99999999999999999999",
        "é",
        "象",
        "\0",
        "huff",
        "demand",
        ".",
    ];
    for variant in variants() {
        let game = Game::new(variant, None).unwrap();
        for _ in 0..20_000 {
            let length = random.usize(..7);
            let junk: String = (0..length).map(|_| random.choice(bits).unwrap()).collect();
            if let Ok(text) = game.canonical(&junk) {
                assert!(game.legal().contains(&text), "{junk}");
            }
            if let Ok(read) = Game::new(variant, Some(&format!("W:Wc3:B{junk}"))) {
                assert_eq!(read.perft(1), read.legal().len() as u64, "{junk}");
            }
        }
        assert!(
            game.canonical(&"c3x".repeat(100_000))
                .unwrap_err()
                .message
                .len()
                < 100
        );
    }
}

#[test]
fn the_hash_tells_positions_apart() {
    let mut seen = std::collections::HashMap::new();
    let mut boards = vec![Board::new("english", Some("B:WK29,K30,21:BK3,K4,12")).unwrap()];
    while let Some(board) = boards.pop().filter(|_| seen.len() < 100_000) {
        match seen.insert(board.hash(), board) {
            Some(known) => assert_eq!(known, board),
            None => board.for_each_move(|legal| {
                boards.push(board);
                boards.last_mut().unwrap().play(legal);
            }),
        }
    }
    assert_eq!(seen.len(), 100_000);
}
