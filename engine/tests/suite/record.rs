use std::path::Path;

use boardhall_engine::record::{self, BadGame, Ending, Record};
use boardhall_engine::{Game, Seat, Variant};
use encoding_rs::{BIG5, GBK, WINDOWS_1251, WINDOWS_1252};

use crate::vectors::{lines, outside_records, own_file};

pub fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, Box<BadGame>>> {
    record::read(bytes.as_ref(), None, None).unwrap().collect()
}

#[track_caller]
pub fn only(bytes: impl AsRef<[u8]>) -> Record {
    let mut games = read(&bytes);
    assert_eq!(games.len(), 1, "{games:?}");
    let text = String::from_utf8_lossy(bytes.as_ref());
    games
        .remove(0)
        .unwrap_or_else(|fault| panic!("{fault}: {text}"))
}

pub fn assert_survives_export(game: &Record) {
    let text = record::write(game).unwrap();
    let again = only(&text);
    assert_eq!(
        (
            again.variant,
            &again.start,
            &again.moves,
            &again.players,
            &again.ending
        ),
        (
            game.variant,
            &game.start,
            &game.moves,
            &game.players,
            &game.ending
        ),
        "{text}"
    );
    assert_eq!(
        (&again.notes, &again.variations),
        (&game.notes, &game.variations),
        "{text}"
    );
    assert!(
        !again.variant_guessed && again.other_readings.is_empty(),
        "{text}"
    );
    assert_eq!(record::write(&again).unwrap(), text);
}

pub fn read_file(path: &Path) -> Vec<Result<Record, Box<BadGame>>> {
    read(std::fs::read(path).unwrap())
}

#[test]
fn real_pdn_files_import_and_survive_export() {
    let Some(folder) = outside_records("draughts") else {
        return;
    };
    let mut faults = Vec::new();
    for (name, variant, games, plies) in [
        ("ussr1947", "russian", 153, 8730),
        ("OCA_2.0", "english", 43, 2280),
        ("wk2003", "international", 23, 2381),
        ("DUTCH96H", "international", 13, 1381),
        ("nk-ronde-01", "international", 7, 725),
        ("090417ronde12", "international", 7, 703),
        ("kurnik", "international", 4, 535),
        ("PWCP_2", "international", 51, 602),
        ("schildpad", "international", 34, 3014),
    ] {
        let mut found = (0, 0);
        for game in read_file(&folder.join(format!("{name}.pdn"))) {
            match game {
                Ok(game) => {
                    assert_eq!(game.variant.name(), variant);
                    assert_eq!(game.other_readings, [], "{name}");
                    assert_survives_export(&game);
                    found = (found.0 + 1, found.1 + game.moves.len());
                }
                Err(fault) => faults.push(fault),
            }
        }
        assert_eq!(found, (games, plies), "{name}: {faults:?}");
    }
    assert_eq!(faults, []);
}

#[test]
fn real_xiangqi_files_import_and_survive_export() {
    let Some(folder) = outside_records("xiangqi") else {
        return;
    };
    let mut count = 0;
    for encoding in ["gbk", "big5", "utf8"] {
        for file in std::fs::read_dir(folder.join(encoding)).unwrap() {
            let path = file.unwrap().path();
            for game in read_file(&path) {
                let game = game.unwrap_or_else(|fault| panic!("{path:?}: {fault}"));
                assert!(!game.moves.is_empty(), "{path:?}");
                assert_survives_export(&game);
                count += 1;
            }
        }
    }
    assert_eq!(count, 199);
    let moves = |notation: &str| -> Vec<Vec<String>> {
        let games = read_file(&folder.join(format!("utf8/masters-{notation}.pgn")));
        games.into_iter().map(|game| game.unwrap().moves).collect()
    };
    assert_eq!(moves("wxf"), moves("chinese"));
    assert_eq!(moves("wxf")[2..], moves("coordinates")[2..]);
}

#[test]
fn random_games_survive_export_with_their_huffs() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut huffs, mut demands) = (0, 0);
    let variants = Variant::all().filter(|variant| variant.game().file_format.is_some());
    for variant in variants.flat_map(|variant| [variant; 12]) {
        let (mut game, mut record) = (Game::new(variant, None).unwrap(), Record::new(variant));
        while let Some(text) = random.choice(game.legal()) {
            huffs += usize::from(text.starts_with("huff"));
            demands += usize::from(text == "demand");
            record.moves.push(game.play(&text).unwrap().text);
        }
        record.ending = game
            .outcome()
            .map(|end| Ending::new(end.winner, end.reason));
        record.players = [Some("Ola".to_owned()), Some("伟".to_owned())];
        assert_survives_export(&record);
    }
    assert!(huffs > 10 && demands > 10);
}

#[test]
fn every_move_of_the_hard_positions_survives_export() {
    for line in lines(&own_file("draughts.jsonl"))
        .iter()
        .filter(|line| line["perft"][0] != 7 && line["perft"][0] != 9)
    {
        let variant = Variant::find("draughts", line["variant"].as_str().unwrap()).unwrap();
        for text in line["legal"].as_array().unwrap() {
            let mut record = Record::new(variant);
            record.start = line["position"].as_str().map(str::to_owned);
            record.moves = vec![text.as_str().unwrap().to_owned()];
            let again = only(record::write(&record).unwrap());
            assert_eq!((again.start, again.moves), (record.start, record.moves));
        }
    }
}

#[test]
fn exports_follow_each_formats_conventions() {
    let export = |text: &str| record::write(&only(text)).unwrap();
    assert_eq!(
        export("[Variant \"pool\"][Black \"A\"][Annotator \"C\"] 1. f6-e5 c3-d4 2. e5xc3 1-0"),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[Black \"A\"]\n\
         [White \"?\"]\n[Result \"1-0\"]\n[GameType \"23\"]\n[Annotator \"C\"]\n\n\
         1. 11-15 22-18 2. 15x22 *\n"
    );
    assert!(export("1. 32-28 1/2-1/2").contains("[Result \"1-1\"]"));
    assert!(export("1. C2=5 H8+7 0-1").ends_with("[Format \"ICCS\"]\n\n1. H2-E2 H9-G7 0-1\n"));
    let russian =
        |fen: &str, text: &str| export(&format!("[GameType \"25\"][FEN \"{fen}\"]{text}"));
    assert!(russian("B:Wb4,b2:Ba5", "a5xc3xa1").ends_with("\n1... a5xa1 *\n"));
    // Two captures share these ends, and the route runs straight on behind the first victim.
    let text = export("[GameType \"20\"][FEN \"W:WK47:B14,19,29,31,42\"] 47x33x24x13x36");
    assert!(text.ends_with("\n1. 47x38x24x13x36 *\n"), "{text}");
}

#[test]
fn names_stay_text() {
    for name in [
        "a\"]\n[Result \"0-1",
        "back\\",
        "\\\"] 1. 31-27 {",
        "“q”] % ; (",
        " 許 ",
    ] {
        for mut game in [only("1. 32-28 *"), only("1. h2e2 *")] {
            game.players[0] = Some(name.to_owned());
            game.tags.insert("Bad\"]\n[FEN".to_owned(), "x".to_owned());
            let again = only(record::write(&game).unwrap());
            assert_eq!(again.players[0], Some(name.replace('\n', " ")));
            assert_eq!((again.moves, again.ending), (game.moves, None));
        }
    }
}

#[test]
fn a_name_of_control_characters_is_unknown() {
    let game = only("[Red \"\u{1}\"]\n[Black \"\u{1}?\"]\n[Game \"Xiangqi\"]\n1. h2e2 *");
    assert_eq!(game.players, [None, None]);
    assert_survives_export(&game);
}

#[test]
fn quirks_read_the_same_as_a_clean_file() {
    let clean = only("[GameType \"20\"]\n1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 2-0");
    for text in [
        "[Event \"a\"] Zoë's 2. try (rapid)\n[Result \"2-0\"]\n1. 32-28 19-23 28x19 14x23 37-32 10-14",
        "1.32-28 19-23 2.28x19 14x23 3.37-32 10-14 1-0",
        "1. 32-28 19-23; 2. 28x19 14x23!;3.37-32; a note\n10-14 ; 4. 41-37 is next\n2-0",
        "32-28 19-23 28-19 14:23 37-32 10-14 2-0",
        "[Event \"a\0b\"]\n[Site\n1. 32-28 [ 19-23 2. 28x19 [best]14x23 3. 37-32 10-14 2-0",
        "1 32-28, 19-23\r2 28×19, 14×23\r3) 37–32, 10–14\r2 - 0",
        "1. 32 - 28 19- 23 2. 28x\n19 14 x23 3. 37-32 10-14 2-0\n\u{1a}",
        "% note\n1. 32-28! $1 {a (b} 1... 19-23?! (1... 18-23 {)} (1... 17-22) 2. 38-32 1-1)\n\
         2. 28x19(?) ; rest\n2. ... 14x23$7 3. 37-32* [%clk 1] +- 10-14 2-0",
        "Club games (1996\n10-12 May {draft\n1. Introduction\n=====\n[Result \"2-0\"]\n\n\
         1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14\n=====\nVisit us",
        "\u{feff}[event “a \"b\"”]\n[gametype 20]\n[FEN \"W:W31-50:B1-20.\"\n\
         １．３２－２８　19-23 2. 28x19 14x23 3. 37-32 10-14 2-0 Visit us",
    ] {
        let game = only(text);
        assert_eq!((game.variant, game.start), (clean.variant, None), "{text}");
        assert_eq!(
            (&game.moves, &game.ending),
            (&clean.moves, &clean.ending),
            "{text}"
        );
    }
    assert_eq!(
        only("1. cd4 fe5 2. d:f6 g:e5 1:0").moves,
        ["c3-d4", "f6-e5", "d4xf6", "g7xe5"]
    );
    for text in [
        "1. 炮二平五 马８进７",
        "1. C2.5 h8+7",
        "1、炮二平五\n 馬8進7",
        "[Variant \"xiangqi\"]\n1. Che2 Hg7",
        "[Red \"\"]\n1. H2-E2 {x}\n1. H9-G7",
    ] {
        assert_eq!(only(text).moves, ["h2e2", "h9g7"], "{text}");
    }
}

#[test]
fn encodings_are_recognised() {
    let pdn = |name: &str| format!("[White \"{name}\"]\r\n1. 32-28 *");
    let pgn = |name: &str, moves: &str| format!("[Red \"{name}\"]\n1. {moves} *");
    for (encoding, name, moves) in [
        (GBK, "许银川", "炮二平五"),
        (BIG5, "趙許", "炮二平五"),
        (GBK, "许银川", "h2e2"),
        (GBK, "胡荣华", "h2e2"),
        (BIG5, "許銀川", "h2e2"),
        (BIG5, "呂欽", "h2e2"),
        (WINDOWS_1252, "Müller", "h2e2"),
    ] {
        let game = only(encoding.encode(&pgn(name, moves)).0);
        assert_eq!(game.players[0].as_deref(), Some(name));
    }
    for (encoding, name) in [
        (WINDOWS_1252, "José Muñoz"),
        (WINDOWS_1252, "Søren Ågård"),
        (WINDOWS_1252, "Émile"),
        (WINDOWS_1252, "Größe"),
        (WINDOWS_1252, "Conceição"),
        (WINDOWS_1251, "Иванов А."),
    ] {
        let game = only(encoding.encode(&pdn(name)).0);
        assert_eq!(game.players[0].as_deref(), Some(name));
    }
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = (mark.to_owned() + &pdn("Żuk"))
                .encode_utf16()
                .flat_map(order)
                .collect();
            assert_eq!(only(bytes).players[0].as_deref(), Some("Żuk"));
        }
    }
}

#[test]
fn a_bad_game_spoils_only_itself() {
    let good = "[Event \"good\"]\n1. 32-28 {fine} 19-23 *\n";
    for (bad, reason, message) in [
        (
            "[GameType \"20\"]\n1. 32-28 19-23\n2. 31-27 *",
            "must_capture",
            "game 2, line 5, ply 3 (31-27): a capture is compulsory: 28x19",
        ),
        (
            "1. 11-15 22-18 2. 9-13 *",
            "must_capture",
            "read as draughts english",
        ),
        (
            "[Red \"a\"] 1. 炮二平五 马８进５",
            "wrong_movement",
            "ply 2",
        ),
        (
            "[Event \"a\"]\n1. 32-28 {oops 19-23 *",
            "unclosed",
            "line 4: a comment",
        ),
        (
            "[Event \"a\"]\n1. 32-28 (oops 19-23 *",
            "unclosed",
            "line 4: a variation",
        ),
        ("[Event \"a\"]\n1. 32-28 19", "unreadable_move", "ply 2"),
        (
            "[Event \"a\"]\n\u{1b}[31m1. 32-28 *",
            "not_a_square",
            "ply 1 (31m1)",
        ),
        (
            "[GameType \"22\"] 1. 21-17 *",
            "unknown_game_type",
            "\"22\"",
        ),
        ("[FEN \"W:W1\"] *", "bad_position", "line 3"),
    ] {
        let games = read(format!("{good}{bad}\n{good}"));
        let [Ok(_), Err(fault), Ok(_)] = &games[..] else {
            panic!("{bad}: {games:?}")
        };
        assert_eq!((fault.number, fault.cause.reason), (2, reason), "{fault}");
        assert!(fault.to_string().contains(message), "{fault}");
    }
}

#[test]
fn games_are_told_apart_without_scores_or_tags() {
    let lengths = |text: &str| -> Vec<usize> {
        read(text)
            .into_iter()
            .map(|game| game.unwrap().moves.len())
            .collect()
    };
    assert_eq!(
        lengths("1. 32-28 19-23 2. 28x19\n\n1. 31-27 * 1. c3-d4 1-0[Red \"a\"]"),
        [3, 1, 1, 0]
    );
    assert_eq!(
        lengths("[Event \"a\"]\n\n[Event \"b\"]\n1. 32-28\n[Event \"c\"]"),
        [0, 1, 0]
    );
}

#[test]
fn the_variant_comes_from_the_tags_then_the_caller_then_the_moves() {
    let variant = |text: &str, asked| {
        let game = record::read(text.as_bytes(), None, asked)
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        (game.variant.name(), game.variant_guessed)
    };
    assert_eq!(
        variant("[GameType \"25\"] 1. c3-d4", Some("brazilian")),
        ("russian", false)
    );
    assert_eq!(variant("1. c3-d4", Some("brazilian")), ("brazilian", false));
    assert_eq!(variant("1. c3-d4", None), ("russian", true));
    for (file, game, reason) in [
        (&b"1. c3-d4"[..], Some("junqi"), "no_file_format"),
        (b"1. c3-d4", Some("chess"), "unknown_game"),
        (b"Dear Ola,\n1. Buy milk", None, "no_games"),
        (b"PK\x03\x04\0\0\x01", None, "not_text"),
    ] {
        assert_eq!(record::read(file, game, None).err().unwrap().reason, reason);
    }
}

#[test]
fn the_first_figure_and_seat_belong_to_whoever_moves_first() {
    let names = "[White \"W\"][Black \"B\"]";
    let english = only(format!("{names} 1. 11-15 1-0"));
    assert_eq!(english.players[0].as_deref(), Some("B"));
    assert_eq!(
        english.ending,
        Some(Ending::new(Some(Seat::First), "recorded"))
    );
    let pool = format!("{names}[GameType \"23,W,8,8,A0,0\"][FEN \"W:Wc3,Ka1:Bd4\"] 1. c3xe5 *");
    let pool = only(pool);
    assert_eq!(pool.players[0].as_deref(), Some("W"));
    assert_eq!(pool.start.as_deref(), Some("B:We5:Bf6,Kh8"));
    assert_eq!(pool.moves, ["f6xd4"]);
    assert_eq!(
        pool.ending,
        Some(Ending::new(Some(Seat::First), "no_pieces"))
    );
}

#[test]
fn endings_outside_the_rules_survive_export() {
    let mut game = only("1. 32-28 *");
    for (winner, reason) in [
        (Some(Seat::Second), "timeout"),
        (None, "agreement"),
        (None, "aborted"),
        (None, "double_forfeit"),
    ] {
        game.ending = Some(Ending::new(winner, reason));
        assert_survives_export(&game);
    }
}

#[test]
fn damaged_files_never_panic() {
    let sample = "x\n[White \"é\\\"\"]\n[FEN \"W:W31-50:B1-20\"]\n1. 32-28 {c} (1. 31-27 $2) 19- 23 1-1\n\
                  [GameType \"23,W\"] 1. c3-d4 *\n[Red \"許\"]\n1. 炮二平五 H8+7 2. H0-G2 *";
    let (mut random, mut read_well) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..5000 {
        let mut bytes = sample.as_bytes().to_vec();
        for _ in 0..random.usize(1..5) {
            let (at, other) = (random.usize(..bytes.len()), random.usize(..bytes.len()));
            match random.u8(..3) {
                0 => bytes[at] = random.u8(1..),
                1 => bytes.insert(at, bytes[other]),
                _ => drop(bytes.remove(at)),
            }
        }
        for game in record::read(&bytes, None, None)
            .into_iter()
            .flatten()
            .flatten()
        {
            assert_eq!(only(record::write(&game).unwrap()).moves, game.moves);
            read_well += 1;
        }
    }
    assert!(read_well > 5000);
}
