//! How a game's dialect is found out, and what is said where it cannot be.

use std::io::Cursor;
use std::path::Path;

use boardhall_engine::Seat::{First, Second};
use boardhall_engine::record::{self, Options, Record};

use crate::record::{assert_survives_export, only, read};

fn with_reading(text: &str, reading: &str) -> Record {
    let mut options = Options::default();
    options.reading = Some(reading.to_owned());
    let mut games = record::open(|| Cursor::new(text.to_owned()), &options).unwrap();
    games.next().unwrap().unwrap().replay().unwrap()
}

/// Each game's variant, with those that it could be as well.
fn variants(text: &str) -> Vec<String> {
    let of_game = |game: Record| {
        let others = game.other_readings.iter().map(|other| other.variant);
        let all = [game.variant].into_iter().chain(others);
        Vec::from_iter(all.map(|variant| variant.name())).join(" or ")
    };
    Vec::from_iter(read(text).into_iter().map(|game| of_game(game.unwrap())))
}

#[test]
fn each_kind_of_file_has_its_right_value() {
    let opening = "h2e2 h9g7 h0g2 i9h9";
    let longer = "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5";
    let hops = "32-28 18-23 37-32 23-29 34x23 17-22 28x17 19x28x37x26";
    for (file, variant, moves, players, winner) in [
        (
            "ranks10.pgn",
            "xiangqi classic",
            longer,
            "Ann Bo",
            Some(Second),
        ),
        (
            "english-position.pdn",
            "draughts english",
            "",
            "Bo Ann",
            Some(Second),
        ),
        (
            "playstrategy-english.pgn",
            "draughts english",
            "10-15 23-19 6-10 22-17",
            "Ann Bo",
            Some(First),
        ),
        (
            "playstrategy-hops.pgn",
            "draughts international",
            hops,
            "Ann Bo",
            None,
        ),
        (
            "playstrategy-names.pgn",
            "draughts russian",
            "c3-d4 d6-c5 b2-c3 f6-g5",
            "Ann Bo",
            Some(First),
        ),
        ("wxf.wxf", "xiangqi classic", longer, "ann bo", Some(Second)),
        ("wxf-marks.wxf", "xiangqi classic", opening, "", None),
        (
            "chinese-text.txt",
            "xiangqi classic",
            "h2e2 h9g7 h0g2 i9h9 i0h0",
            "甲 乙",
            Some(Second),
        ),
        ("glued.txt", "xiangqi classic", opening, "", None),
        (
            "dhtmlxq.ubb",
            "xiangqi classic",
            opening,
            "甲 乙",
            Some(First),
        ),
        ("tandem.pgn", "xiangqi classic", "c7c8", "", Some(First)),
        (
            "ambiguous.pdn",
            "draughts english",
            "10x17x26 23-19",
            "",
            None,
        ),
        (
            "delft.pdn",
            "draughts international",
            "32-28 17-22 28x17 12x21 37-32 8-12 41-37",
            "",
            Some(Second),
        ),
        (
            "morris.pgn",
            "morris classic",
            "d2 d6 f4 b4 f2 b6 b2xb6",
            "Ann Bo",
            None,
        ),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
        let game = only(std::fs::read(path.join(file)).unwrap());
        let names = Vec::from_iter(game.players.iter().flatten().cloned());
        assert_eq!(
            [
                format!("{:?}", game.variant),
                game.moves.join(" "),
                names.join(" ")
            ],
            [variant, moves, players],
            "{file}"
        );
        assert_eq!(
            game.ending.as_ref().and_then(|end| end.winner),
            winner,
            "{file}"
        );
        assert_survives_export(&game);
    }
}

const POSITION: &str = "[FEN \"W:W29,22,18:B14,10,6\"]";

#[test]
fn a_position_that_fits_both_boards_goes_by_its_tags_and_squares() {
    for (tags, expected) in [
        ("[Black \"\"][White \"\"]", "english or international"),
        ("[Red \"a\"][White \"b\"]", "english or international"),
        ("", "english or international"),
        ("[White \"\"][Black \"\"]", "international or english"),
        ("[Result \"2-0\"]", "international or english"),
    ] {
        assert_eq!(
            variants(&format!("{tags}{POSITION} *")),
            [expected],
            "{tags}"
        );
    }
    let crowded = "[White \"\"][Black \"\"][FEN \"W:W29-30,22,18,27:B14,10,6,1\"] *";
    assert_eq!(variants(crowded), ["english or international"]);
}

#[test]
fn the_other_games_of_a_file_settle_a_reading() {
    let (large, small) = ("[FEN \"W:W46:B1\"] *\n", "[FEN \"W:W5:B1\"] *\n");
    // The telling game comes last, behind more than are ever looked at for a clear file.
    let many = format!("{POSITION} *\n").repeat(100);
    assert_eq!(variants(&(many.clone() + large))[0], "international");
    assert_eq!(variants(&(many.clone() + small))[0], "english");
    assert_eq!(variants(&(many.clone() + "[GameType \"23\"] *"))[0], "pool");
    assert_eq!(
        variants(&(many + large + small))[0],
        "english or international"
    );

    let black_first = |game: &str| format!("[Black \"\"][White \"\"]{game}\n");
    let problem = black_first(&format!("{POSITION} *"));
    assert_eq!(
        variants(&(problem.clone() + large))[0],
        "english or international"
    );
    assert_eq!(
        variants(&(problem + &black_first(large)))[0],
        "international"
    );

    // On the 8x8 board, Black's man on 30 would be a king.
    let book = [small, "[FEN \"W:W18:B30\"] *", &format!("{POSITION} *")].map(black_first);
    let games = read(book.concat());
    assert_eq!(games[1].as_ref().unwrap_err().cause.reason, "bad_position");
    let sound = games[2].as_ref().unwrap();
    assert_eq!(
        (sound.variant.name(), sound.other_readings.len()),
        ("english", 0)
    );

    // Only Russian rules let a side take one man where it could take two.
    let takes_fewer = "[FEN \"W:Wa1,h2:Bb2,d4,g3\"] 1. h2xf4 *";
    assert_eq!(variants("1. c3-d4 *"), ["russian or brazilian"]);
    assert_eq!(
        variants(&format!("1. c3-d4 *\n{takes_fewer}")),
        ["russian"; 2]
    );
}

#[test]
fn a_game_without_moves_is_read_as_its_neighbours_are() {
    // English and pool allow this too, and would exchange the players.
    let takes_fewer = "[FEN \"W:Wa1,h2:Bb2,d4,g3\"] 1. h2xf4 *";
    let file = format!("{takes_fewer}\n[White \"Ann\"][Black \"Bo\"] 1-0");
    assert_eq!(variants(&file), ["russian", "russian or english or pool"]);
}

#[test]
fn a_file_that_mostly_fits_no_variant_is_no_evidence() {
    let first = |misfits: usize| {
        // A Czech man does not capture backwards, as in `english`, but a Czech king flies.
        let english = "[FEN \"W:Wd4:Bc3,h8\"] 1. d4-e5 *\n";
        let czech = "[FEN \"W:Wd4,Kh2:Bc3,h8\"] 1. h2-b8 *\n".repeat(misfits);
        let game = read(format!("1. c3-d4 *\n{english}{czech}"))
            .remove(0)
            .unwrap();
        (game.variant.name(), game.moves[0].clone())
    };
    assert_eq!(first(1), ("english", "11-15".into()));
    assert_eq!(first(4), ("russian", "c3-d4".into()));
}

#[test]
fn the_reading_that_is_legal_throughout_is_taken() {
    for (text, expected) in [
        // The man passes the far rank, and only a Russian one is crowned there.
        ("[FEN \"W:Wb6:Bc7,f6,h8\"] 1. b6xd8 h8-g7 *", "brazilian"),
        (
            "1. 11-15 22-18 2. 15x22 25x18 3. 9-14 18x9 4. 5x14 *",
            "english",
        ),
        (
            "1. 22-18 11-15 2. 18x11 8x15 *",
            "english or pool or russian or brazilian",
        ),
        ("1. c3-d4 f6-e5 2. a3-b4 huff:d4 *", "classic"),
        ("1. a7 d7 2. b6 d6 3. c5xd7 *", "twelve"),
        ("1. a7 d7 2. a7-a4 *", "lasker"),
    ] {
        assert_eq!(variants(text), [expected], "{text}");
    }
}

#[test]
fn each_other_reading_can_be_chosen_and_offers_the_way_back() {
    let last_move_open = "[GameType \"21\"][FEN \"B:W14,15,22,23:B1,10\"] 1. 10x26 *";
    for (text, about) in [
        (format!("{POSITION} *").as_str(), "variant"),
        (last_move_open, "move"),
        ("[GameType \"20\"][FEN \"?:W29,13:B22,4\"] *", "turn"),
        ("[Variant \"xiangqi\"] 1. Ch4 *", "ranks"),
    ] {
        let guess = only(text);
        let [other] = &guess.other_readings[..] else {
            panic!("{text}: {:?}", guess.other_readings)
        };
        assert_eq!(other.about, about);
        let chosen = with_reading(text, &other.reading);
        let essence = |game: &Record| (game.variant, game.start.clone(), game.moves.clone());
        assert_ne!(essence(&chosen), essence(&guess), "{text}");
        assert_eq!(chosen.variant, other.variant);
        if let Some((index, text)) = &other.other_move {
            assert_eq!(chosen.moves[*index], *text);
        }
        assert_eq!(with_reading(text, &chosen.other_readings[0].reading), guess);
    }
    let mut options = Options::default();
    options.reading = Some("chess".into());
    let refusal = record::open(|| Cursor::new("1. 32-28"), &options)
        .err()
        .unwrap();
    assert_eq!(refusal.reason, "unknown_reading");
}

#[test]
fn later_moves_settle_a_short_move_and_an_open_turn() {
    let english = |moves| {
        only(format!(
            "[GameType \"21\"][FEN \"B:W14,15,22,23:B1,10\"] {moves}"
        ))
    };
    assert_eq!(english("10x26 14-9").moves[0], "10x19x26");
    assert_eq!(english("10x26 15-11").moves[0], "10x17x26");
    assert!(english("10x26 15-11").other_readings.is_empty());
    // Both chariots can advance, and only the front one can then go on to take a horse.
    let chariots = "[FEN \"3k5/9/9/9/1n7/R8/9/9/R8/4K4 w\"] 1. 车九进一 将4进1 2. a5b5";
    assert_eq!(only(chariots).moves[0], "a4a5");
    let open = only("[GameType \"20\"][FEN \"?:W29,13:B22,4\"] 1... 4-10 *");
    assert_eq!(open.start.as_deref(), Some("B:W13,29:B4,22"));
    assert!(open.other_readings.is_empty());
}

#[test]
fn a_doubled_digit_is_the_middle_soldier_unless_the_game_cannot_go_on() {
    let first = |rows: &str, moves: &str| {
        only(format!("[FEN \"3k5/9/{rows}/9/9/9/9/4K4 w\"] 1. {moves} *"))
            .moves
            .remove(0)
    };
    let three_on_file_3 = "2P3P2/2P3P2/6P2";
    assert_eq!(first(three_on_file_3, "33=4"), "g6f6");
    assert_eq!(first(three_on_file_3, "33.4 K4+1 2. f6f7"), "g6f6");
    assert_eq!(first(three_on_file_3, "33=4 K4+1 2. f5f6"), "g5f5");
    assert_eq!(first("2P5P/2P5P/9", "11+1"), "i7i8");
    assert_eq!(first("2P5P/2P5P/9", "27.6"), "c6d6");
}

#[test]
fn spellings_of_other_programs_read_as_ours() {
    for (text, moves) in [
        (
            "[GameType \"23,W\"] 1. с3-d4 f6-е5 2. d4хf6 *",
            "f6-e5 c3-d4 e5xc3",
        ),
        (
            "[Variant \"Pool\"][P1 \"a\"] 1. cd4 fe5 2. d:f6 *",
            "f6-e5 c3-d4 e5xc3",
        ),
        (
            "[Variant \"Russian\"][FEN \"W:Wa1:Bb2,d4,h8\"] 1. a1xc3 {a} c3xe5 2. h8-g7",
            "a1xc3xe5 h8-g7",
        ),
        (
            "[Variant \"Xiangqi\"] 1. h3e3 h10g8 2. Nhg3 Rih10",
            "h2e2 h9g7 h0g2 i9h9",
        ),
        ("1. h3e3 h10g8", "h2e2 h9g7"),
        ("1.兵七进一炮2平32.兵三进一!炮8平5", "c3c4 b7c7 g3g4 h7e7"),
        ("[Red \"a\"][Black \"b\"] 1. 11-15 23-19", "11-15 23-19"),
        (
            "[Result \"2-8\"] 1. 32-28 17-22 2. 28x17 12x21 3. 37-32 8-12 4. 41-37 2-8 2-8",
            "32-28 17-22 28x17 12x21 37-32 8-12 41-37 2-8",
        ),
        ("[Result \"5-5\"] 1. 32-28 5-5", "32-28"),
        (
            "[Variant \"Nine Men's Morris\"] 1. d2 d6 2. f2 b6 3. b2!{mill} xb6",
            "d2 d6 f2 b6 b2xb6",
        ),
        (
            "[Site \"PlayOK\"][GameType \"70,0\"] 1. 20 2 2. 21 3 3.\n19x3 (19x2) 24 1-0",
            "d2 d7 f2 g7 b2xg7 g1",
        ),
    ] {
        let game = only(text);
        assert_eq!(game.moves.join(" "), moves, "{text}");
        assert_survives_export(&game);
    }
}
