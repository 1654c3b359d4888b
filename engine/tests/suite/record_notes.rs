//! Comments, marks, times and variations.

use boardhall_engine::Param;
use boardhall_engine::record::{self, Record};

use crate::record::{assert_survives_export, only, read};

pub fn movetext(game: &Record) -> String {
    let text = record::write(game).unwrap();
    text.split_once("\n\n")
        .unwrap()
        .1
        .trim_end()
        .replace('\n', " ")
}

#[test]
fn notes_are_found_at_their_moves() {
    let game = only(
        "{Before} 1. 32-28!? $14 {[%clk 1:55:21] Sharp [%emt 0:00:01.25]} 19-23 \
         ({Or} 1... 18-23?? 2. 38-32 (2. 33-29 ; on\n) +-) (1... 17-22) 2. 28x19* 2-0 {Resigns}",
    );
    assert_eq!(game.moves, ["32-28", "19-23", "28x19"]);
    let first = &game.notes[&1];
    assert_eq!(first.marks, ["!?", "$14"]);
    assert_eq!(
        (first.clock_ms, first.spent_ms),
        (Some(6_921_000), Some(1250))
    );
    let comments = game
        .notes
        .iter()
        .map(|(ply, note)| (*ply, note.comment.as_str()));
    assert_eq!(
        Vec::from_iter(comments),
        [(0, "Before"), (1, "Sharp"), (3, "Resigns")]
    );
    let lines = game
        .variations
        .iter()
        .map(|line| (line.parent, line.index, line.moves.join(" ")));
    assert_eq!(
        Vec::from_iter(lines),
        [
            (None, 1, "18-23 38-32".into()),
            (Some(0), 1, "33-29".into()),
            (None, 1, "17-22".into())
        ]
    );
    assert_eq!(
        movetext(&game),
        "{Before} 1. 32-28!? $14 {[%clk 1:55:21] [%emt 0:00:01.25] Sharp} 19-23 \
         ({Or} 1... 18-23?? 2. 38-32 $18 (2. 33-29 {on})) (1... 17-22) 2. 28x19 $7 {Resigns} *"
    );
    assert_survives_export(&game);
}

#[test]
fn careless_notes_are_kept_and_never_spoil_the_game() {
    for (written, kept) in [
        (
            "1. 32-28 (the usual move) 19-23",
            "1. 32-28 {(the usual move)} 19-23 *",
        ),
        ("1. 32-28(?) 19-23 !", "1. 32-28? 19-23! *"),
        (
            "1. 32-28 (1. 31-27 1-50 2. 27-22 {no}) 19-23",
            "1. 32-28 (1. 31-27 {1-50 2. 27-22 no}) 19-23 *",
        ),
        (
            "1. 32-28 (1... 18-23) 19-23",
            "1. 32-28 19-23 (1... 18-23) *",
        ),
        (
            "1. 32-28 (1. 31-27 (1. 33-28) 1-1)",
            "1. 32-28 (1. 31-27 {1-1}) (1. 33-28) *",
        ),
        (
            "1. 32-28 {[%clock w0:01:00 B0:02:00]}",
            "1. 32-28 {[%clock w0:01:00 B0:02:00]} *",
        ),
        ("1. 32-28 {a\u{1b}[0m} {b}", "1. 32-28 {a[0m b} *"),
        ("1. C2.5 H8+7 !!2. H2+3!", "1. H2-E2 H9-G7!! 2. H0-G2! *"),
        (
            "1. d2 d6 2. f2 b6 3. b2xb6 (xd6) a1",
            "1. d2 d6 2. f2 b6 3. b2xb6 (3. b2xd6) 3... a1 *",
        ),
    ] {
        let game = only(written);
        assert_eq!(movetext(&game), kept);
        assert_survives_export(&game);
    }
}

#[test]
fn comments_stay_text() {
    let mut game = only("1. h2e2 h9g7 *");
    for comment in [
        "} 2. h0g2 {",
        "a\n\n[Event \"b\"]\n{",
        "( ; % 1-0",
        "标题: a\n[DhtmlXQ]",
    ] {
        game.notes.entry(1).or_default().comment = comment.to_owned();
        game.notes.entry(1).or_default().marks = vec!["} 1-0".to_owned()];
        let again = only(record::write(&game).unwrap());
        assert_eq!((&again.moves, &again.ending), (&game.moves, &None));
        assert_eq!(
            again.notes[&1].comment,
            comment.replace('{', "｛").replace('}', "｝")
        );
    }
}

#[test]
fn a_variation_that_hangs_on_nothing_is_not_written() {
    let mut game = only("1. 32-28 (1. 31-27) *");
    for (parent, index) in [(Some(0), 0), (Some(7), 0), (None, 1)] {
        (game.variations[0].parent, game.variations[0].index) = (parent, index);
        assert_eq!(record::write(&game).unwrap_err().reason, "bad_variation");
    }
}

#[test]
fn a_game_over_a_limit_is_refused_alone() {
    let kings = "[GameType \"20\"][FEN \"W:WK47,50:BK4,1\"]";
    let nested = |depth: usize| {
        let ring = ["47-42", "4-9", "42-47", "9-4"];
        let opening = (1..=depth).map(|ply| format!("{0} ({0} ", ring[ply % 4]));
        format!(
            "{kings} 47-42 {}{}",
            String::from_iter(opening),
            ")".repeat(depth)
        )
    };
    let deepest = only(nested(200));
    assert_eq!(deepest.variations.len(), 200);
    assert_survives_export(&deepest);
    let tags: String = (0..201).map(|number| format!("[A{number} \"\"]")).collect();
    for (bad, field) in [
        (nested(201), "depth"),
        (format!("1. 32-28 {}", "(".repeat(1_000_000)), "depth"),
        (format!("1. 32-28 {}", "(31-27)".repeat(150_000)), "moves"),
        (format!("1. 32-28 {}", "()".repeat(160_000)), "moves"),
        (
            format!("1. 32-28 {}", "{a long comment} ".repeat(100_000)),
            "notes",
        ),
        (tags + "1. 32-28", "tags"),
    ] {
        let games = read(format!("{bad}\n[Event \"good\"]\n1. 32-28 *"));
        let [Err(fault), Ok(_)] = &games[..] else {
            panic!("{field}: {} games", games.len())
        };
        assert_eq!(fault.cause.params[0], ("field", Param::from(field)));
    }
}
