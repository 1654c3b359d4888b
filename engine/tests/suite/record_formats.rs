//! The formats of xiangqi's own programs, and Sanmill's.

use std::io::Cursor;

use boardhall_engine::record::{self, Options, Record};
use encoding_rs::{BIG5, GBK};

use crate::record::{assert_survives_export, only, read, read_file};
use crate::record_notes::movetext;
use crate::vectors::{lines, outside_records};

/// What each format below is given to hold.
const TREE: &str =
    "{开局} 1. H2-E2 H9-G7 {屏风马} (1... H7-E7 2. H0-G2 (2. B0-C2)) (1... B7-E7) 2. H0-G2 0-1";

/// The same depth first: a move, its comment, and whether a reply and an alternative follow.
const STEPS: [(&str, &str, bool, bool); 8] = [
    ("a0a0", "开局", true, false),
    ("h2e2", "", true, false),
    ("h9g7", "屏风马", true, true),
    ("h0g2", "", false, false),
    ("h7e7", "", true, true),
    ("h0g2", "", false, true),
    ("b0c2", "", false, false),
    ("b7e7", "", false, false),
];
const PLACES: &str = "a0b0c0d0e0f0g0h0i0b2h2a3c3e3g3i3a9b9c9d9e9f9g9h9i9b7h7a6c6e6g6i6";

fn points(text: &str) -> impl Iterator<Item = (u8, u8)> {
    text.as_bytes()
        .chunks(2)
        .map(|point| (point[0] - b'a', point[1] - b'0'))
}

/// With these key bytes, places shift by 19, a move's ends by 103 and 117, and lengths by 768.
pub fn xqf(version: u8) -> Vec<u8> {
    let (shift, ends, longer) = if version > 10 {
        (19, [103, 117], 768)
    } else {
        (0, [0, 0], 0)
    };
    let mut file = vec![0; 1024];
    file[..3].copy_from_slice(&[b'X', b'Q', version]);
    file[8..16].copy_from_slice(&[0xff, 0xff, 0xff, 0xff, 0, 1, 0, 3]);
    for (index, (x, y)) in points(PLACES).enumerate() {
        let slot = if version >= 12 {
            (index + 12) % 32
        } else {
            index
        };
        file[16 + slot] = x * 10 + y + shift;
    }
    file[0x33] = 2;
    for (offset, name) in [(0x130, "甲"), (0x140, "乙")] {
        file[offset] = 2;
        file[offset + 1..][..2].copy_from_slice(&GBK.encode(name).0);
    }
    for (text, comment, reply, alternative) in STEPS {
        let ends = points(text).zip([24 + ends[0], 32 + ends[1]]);
        file.extend(ends.map(|((x, y), shift)| (x * 10 + y).wrapping_add(shift)));
        let bits = if version > 10 {
            [0x80, 0x40, 0x20]
        } else {
            [0xf0, 0x0f, 0]
        };
        let set = bits
            .into_iter()
            .zip([reply, alternative, !comment.is_empty()]);
        file.extend([set.map(|(bit, is_set)| bit * u8::from(is_set)).sum(), 0]);
        if version <= 10 || !comment.is_empty() {
            let comment = GBK.encode(comment).0;
            file.extend((comment.len() as u32 + longer).to_le_bytes());
            file.extend(&*comment);
        }
    }
    for (at, byte) in file
        .iter_mut()
        .enumerate()
        .skip(1024)
        .filter(|_| version > 10)
    {
        *byte = byte.wrapping_add(b"[(C) Copyright Mr. Dong Shiwei.]"[at % 32]);
    }
    file
}

fn cbr(version: u8) -> Vec<u8> {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let [red, black, result, position] =
        [[948, 1172, 1820, 1856], [1076, 1300, 2076, 2112]][version as usize - 1];
    let mut file = vec![0; position + 102];
    file[..15].copy_from_slice(b"CCBridge Record");
    (file[19], file[result], file[position]) = (version, 2, 1);
    file[red..][..2].copy_from_slice(&utf16("甲"));
    file[black..][..2].copy_from_slice(&utf16("乙"));
    for (index, (x, y)) in points(PLACES).enumerate() {
        let kind = [1, 2, 3, 4, 5, 4, 3, 2, 1, 6, 6, 7, 7, 7, 7, 7][index % 16];
        file[position + 8 + usize::from((9 - y) * 9 + x)] =
            if index < 16 { 0x10 } else { 0x20 } + kind;
    }
    for (text, comment, reply, alternative) in STEPS {
        file.extend([
            u8::from(!reply) + 2 * u8::from(alternative) + 4 * u8::from(!comment.is_empty()),
            0,
        ]);
        file.extend(points(text).map(|(x, y)| {
            if version == 1 {
                (8 - x) * 16 + y
            } else {
                (9 - y) * 9 + x
            }
        }));
        if !comment.is_empty() {
            file.extend((utf16(comment).len() as u32).to_le_bytes());
            file.extend(utf16(comment));
        }
    }
    file
}

const FIRST_RECORD: usize = 66_624 + 276 * 4;

fn cbl() -> Vec<u8> {
    let mut file = vec![0; FIRST_RECORD];
    file[..15].copy_from_slice(b"CCBridgeLibrary");
    file[60] = 4;
    for block in 0..3 {
        (file[66_624 + 276 * block], file[66_628 + 276 * block]) = (7, block as u8);
        file.extend(cbr(2));
        file.resize(FIRST_RECORD + 4096 * (block + 1), 0);
    }
    file
}

const DHTMLXQ: &str = "[DhtmlXQ]\n[DhtmlXQ_red]甲[/DhtmlXQ_red]\n[DhtmlXQ_black]乙[/DhtmlXQ_black]
[DhtmlXQ_result]黑胜[/DhtmlXQ_result]\n[DhtmlXQ_blacktime][/DhtmlXQ_time]
[DhtmlXQ_binit]0919293949596979891777062646668600102030405060708012720323436383[/DhtmlXQ_binit]
[DhtmlXQ_move_1_3_2]1927[/DhtmlXQ_move_1_3_2]\n[DhtmlXQ_movelist]774770627967[/DhtmlXQ_movelist]
[DhtmlXQ_move_0_2_1]72427967[/DhtmlXQ_move_0_2_1]\n[DhtmlXQ_move_0_2_10]1242[/DhtmlXQ_move_0_2_10]
[DhtmlXQ_comment0]开局[/DhtmlXQ_comment0]\n[DhtmlXQ_comment2]屏风马[/DhtmlXQ_comment2]\n[/DhtmlXQ]\n";
const WXF: &str = "FORMAT WXF\nRED 甲;2400;;\nBLACK 乙\nRESULT 0-1\n/* 开局 */\nSTART{
1. C2.5 h8+7 /*屏风马*/ (c8.5 2. H2+3 (H8+7)) (c2.5)\n2. H2+3 }END\n";
const CHINESE: &str = "标题: 中炮进三兵\n红方: 某队 甲\n红方姓名: 甲\n黑方：乙\n结果: 黑方胜\n浏览次数: 3\n开局
【主变: 黑胜】\n1.炮二平五 马８进７ ①②\n屏风马\n2.马二进三\n\n变①接主变第1回合\n{ rnbakabnr / 9 / 1c5c1 b}
1. …………　炮８平５\n2.马二进三 ③\n变②接主变第1回合\n1. …… 炮２平５\n变③接变①\n2.马八进七\n棋谱由 某站 生成\n";

fn samples() -> Vec<Vec<u8>> {
    let texts = [DHTMLXQ, WXF, CHINESE].map(|text| text.as_bytes().to_vec());
    [xqf(10), xqf(11), xqf(12), xqf(18), cbr(1), cbr(2)]
        .into_iter()
        .chain(texts)
        .collect()
}

#[track_caller]
fn assert_is_the_tree(game: &Record) {
    assert_eq!(movetext(game), TREE);
    assert_eq!(game.players, ["甲", "乙"].map(|name| Some(name.to_owned())));
    assert_eq!(game.start, None);
}

/// A listed game is opened by its own text.
fn assert_reads_alike_alone(file: &[u8]) {
    let games = record::open(|| Cursor::new(file.to_vec()), &Options::default()).unwrap();
    for written in games.flatten() {
        let ((text, reading), mut options) = (written.alone(), Options::default());
        options.reading = Some(reading);
        let mut alone = record::open(|| Cursor::new(text.clone()), &options).unwrap();
        let first = alone.next().unwrap().unwrap().replay();
        assert_eq!(first.ok(), written.replay().ok(), "{text}");
        assert!(alone.next().is_none(), "{text}");
    }
}

#[test]
fn every_format_gives_the_same_tree() {
    for file in samples() {
        assert_is_the_tree(&only(&file));
        assert_reads_alike_alone(&file);
    }
    for text in [DHTMLXQ, WXF, CHINESE] {
        assert_is_the_tree(&only(GBK.encode(&text.replace('\n', "\r\n")).0));
    }
    let page = format!(
        "<html><script>if (a) {{ b; c = '{}' }}</script>",
        DHTMLXQ.replace('\n', "<br>")
    );
    assert_is_the_tree(&only(page));
}

#[test]
fn formats_can_follow_each_other_in_one_text() {
    let post = format!("Look: {DHTMLXQ}{WXF}{CHINESE}[Event \"a\"]\n1. 32-28\n{CHINESE}{DHTMLXQ}");
    let mut games: Vec<Record> = read(post).into_iter().map(Result::unwrap).collect();
    assert_eq!(games.remove(3).moves, ["32-28"]);
    assert_eq!(games.len(), 5);
    games.iter().for_each(assert_is_the_tree);
}

#[test]
fn moves_under_any_header_may_be_written_as_in_pgn() {
    let moves = "1. 炮二平五 {A\nB}\n马8进7 (炮8平5)\n2. 马二进三\n1-0\n1. 兵七进一 卒7进1\n";
    let plain = read(moves).remove(0).unwrap();
    for header in ["红方: 甲\n", "FORMAT WXF\nRED a\n", "position startpos\n"] {
        let games: Vec<_> = read(header.to_owned() + moves)
            .into_iter()
            .flatten()
            .collect();
        assert_eq!(movetext(&games[0]), movetext(&plain), "{header}");
        assert_eq!(games[1].moves, ["c3c4", "g6g5"], "{header}");
    }
}

#[test]
fn positions_are_read_as_each_program_gives_them() {
    let fen = "3k5/9/9/9/9/9/9/9/9/R3K4 b";
    let rank = "├─┼─┼─┼─┼─┼─┼─┼─┤\n│　│　│\n";
    let drawn = format!(
        "┌─┬─┬-[将]-┬─┬─┬─┬─┐\n{}(车)-┴─┴─┴-(帅)-┴─┴─┴─┘",
        rank.repeat(8)
    );
    let binit = format!("0999999949{}30{}", "99".repeat(15), "99".repeat(11));
    for text in [
        format!("uciok\nposition fen {fen} - - 0 1 moves d9d8 a0a1\ngo depth 5"),
        format!("position fen {fen} moves d10d9\na1a2"),
        format!("{fen}\n将４进１\n车九进一"),
        format!("FORMAT WXF\nFEN {fen}\nSTART{{ 1. ... K4+1 2. R9+1 }}END"),
        format!("标题: 残局\n初始局面:\n{drawn}\n1. …… 将４进１\n2. 车九进一"),
        format!(
            "[DhtmlXQ][DhtmlXQ_binit]{binit}[/DhtmlXQ_binit][DhtmlXQ_movelist]30310908[/DhtmlXQ_movelist]"
        ),
    ] {
        let game = only(&text);
        assert_eq!(game.start, Some(format!("{fen} - - 0 1")), "{text}");
        assert_eq!(game.moves, ["d9d8", "a0a1"], "{text}");
    }
    assert_eq!(
        only("position startpos moves h2e2 h9g7").moves,
        ["h2e2", "h9g7"]
    );
}

#[test]
fn an_xqf_name_may_be_in_big5() {
    let (mut file, name) = (xqf(10), BIG5.encode("全國象棋個人賽第一輪").0);
    file.truncate(1024);
    file.extend([24, 32, 0, 0, 0, 0, 0, 0]);
    (file[0x130], file[0x140], file[0xd0]) = (0, 0, name.len() as u8);
    file[0xd1..][..name.len()].copy_from_slice(&name);
    assert_eq!(only(file).tags["Event"], "全國象棋個人賽第一輪");
}

#[test]
fn morris_is_written_as_sanmill_does() {
    let fen = "O*******/*@******/*******O b p p 2 7 1 8 0 0 0 0 0 0 0 0 1";
    let game = only(format!(
        "[Site \"Sanmill\"]\r\n[Variant \"Custom\"]\r\n[FEN \"{fen} ids:nodes\"]\r\n1... d7 *"
    ));
    assert_eq!(
        game.start.as_deref(),
        Some("W../..B/.W./....../.../.../... b 7 8")
    );
    let tail =
        format!("[Variant \"Nine Men's Morris\"]\n[FEN \"{fen}\"]\n[SetUp \"1\"]\n\n1... d7 *\n");
    assert!(record::write(&game).unwrap().ends_with(&tail));
    let other = read("[Site \"Sanmill\"][Variant \"Morabaraba\"] 1. d2 *")
        .remove(0)
        .unwrap_err();
    assert_eq!(other.cause.reason, "unknown_variant");
}

#[test]
fn damage_is_named_by_its_place_and_spoils_only_its_game() {
    let outcomes = |file: &[u8]| -> Vec<String> {
        let outcome =
            |game: Result<Record, _>| game.map_or_else(|fault| format!("{fault}"), |_| "ok".into());
        read(file).into_iter().map(outcome).collect()
    };
    let cut = |byte: usize, what: &str| {
        format!("game 1, byte {byte}: the file is damaged: the {what} cut short")
    };
    assert_eq!(outcomes(&xqf(18)[..700]), [cut(700, "XQF header is")]);
    assert_eq!(outcomes(&xqf(18)[..1040]), [cut(1040, "XQF moves are")]);
    assert_eq!(outcomes(&cbr(2)[..2230]), [cut(2230, "CBR moves are")]);
    let mut file = xqf(10);
    file[1037] = 200;
    assert!(outcomes(&file)[0].starts_with("game 1, byte 1036, ply 1"));

    let second = FIRST_RECORD + 4096;
    assert_eq!(outcomes(&cbl()), ["ok"; 3]);
    for (damaged, place) in [
        (second, second),
        (second + 19, second + 19),
        (second + 2229, second + 2226),
    ] {
        let mut file = cbl();
        file[damaged] = 89;
        let found = outcomes(&file);
        assert_eq!([&found[0], &found[2]], ["ok"; 2]);
        assert!(
            found[1].starts_with(&format!("game 2, byte {place}")),
            "{found:?}"
        );
    }
    assert!(outcomes(&cbl()[..second])[1].ends_with("the library is cut short"));

    for (good, from, to, place) in [
        (
            DHTMLXQ,
            "774770627967",
            "7747706279",
            "line 8: the file is damaged",
        ),
        (DHTMLXQ, "774770627967", "77477063", "line 8, ply 2"),
        (WXF, "}END", "", "line 6: a list of moves is not closed"),
        (WXF, "H2+3 }", "H2+5 }", "line 8, ply 3"),
        (CHINESE, "2.马二进三\n", "2.马二进五\n", "line 11, ply 3"),
    ] {
        let found = outcomes((good.replace(from, to) + good).as_bytes());
        assert!(
            found[0].starts_with(&format!("game 1, {place}")),
            "{found:?}"
        );
        assert_eq!(found[1..], ["ok"]);
    }
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let (mut random, mut read_well) = (fastrand::Rng::with_seed(11), 0);
    for mut file in samples().iter().flat_map(|file| vec![file.clone(); 400]) {
        for _ in 0..random.usize(1..4) {
            // Most of a binary header is empty.
            let at = random.usize(..file.len().min(300));
            let at = if random.bool() {
                at / 4
            } else {
                file.len() - 1 - at
            };
            match random.u8(..8) {
                0 => file.truncate(at + 1),
                _ => file[at] = random.u8(..),
            }
        }
        for game in record::read(&file, None, None)
            .into_iter()
            .flatten()
            .flatten()
        {
            assert_eq!(only(record::write(&game).unwrap()).moves, game.moves);
            read_well += 1;
        }
    }
    assert!(read_well > 1000, "{read_well}");
}

#[test]
fn real_files_of_xiangqi_programs_have_the_main_lines_that_cchess_reads() {
    let Some(folder) = outside_records("other") else {
        return;
    };
    let expected = lines(&folder.join("main-lines.jsonl"));
    let mut totals = (0, 0);
    for of_file in expected.chunk_by(|one, next| one["file"] == next["file"]) {
        let games = read_file(&folder.join(of_file[0]["file"].as_str().unwrap()));
        let played = of_file.iter().filter(|line| line["moves"] != "");
        assert_eq!(games.len(), played.clone().count());
        for (game, line) in games.into_iter().map(Result::unwrap).zip(played) {
            assert_eq!(game.moves.join(" "), line["moves"]);
            let normal = boardhall_engine::xiangqi::Board::default().to_string();
            assert!(
                game.start
                    .as_ref()
                    .unwrap_or(&normal)
                    .starts_with(line["start"].as_str().unwrap())
            );
            assert_survives_export(&game);
            totals = (totals.0 + 1, totals.1 + game.variations.len());
        }
    }
    assert!(totals.0 == 42 && totals.1 > 100, "{totals:?}");
    for (name, plies, variations) in [
        ("game-1.wxf", 138, 0),
        ("game-2.wxf", 101, 0),
        ("game.ubb", 9, 3),
    ] {
        let game = only(std::fs::read(folder.join(name)).unwrap());
        assert_eq!(
            (game.moves.len(), game.variations.len()),
            (plies, variations)
        );
        assert_survives_export(&game);
    }
    let army = std::fs::read(folder.join("army.jql")).unwrap();
    assert_eq!(
        record::read(&army, None, None).err().unwrap().reason,
        "army_file"
    );
}

#[test]
fn every_real_game_reads_alike_from_the_text_in_a_list() {
    let folders = ["draughts", "other", "xiangqi/gbk"].map(outside_records);
    let files = folders
        .iter()
        .flatten()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap());
    for path in files.map(|file| file.unwrap().path()) {
        if !["md", "jsonl", "jql"]
            .iter()
            .any(|other| path.extension().unwrap() == *other)
        {
            assert_reads_alike_alone(&std::fs::read(path).unwrap());
        }
    }
}
