//! What is particular to xiangqi's PGN.

use super::split::RawGame;
use super::writer::Draft;
use super::{Record, score};

pub(super) const GAME: &str = "xiangqi";

pub(super) fn is_declared(raw: &RawGame) -> bool {
    let names_it = |tag| {
        let value = raw.tag(tag).unwrap_or_default().trim().to_lowercase();
        ["chinese chess", "xiangqi", "象棋", "中国象棋", "中國象棋"].contains(&value.as_str())
    };
    let has_ranks = raw.tag("fen").is_some_and(|fen| fen.contains('/'));
    // Red also names a side in checkers, but there the other is White.
    let red_and_black = raw.tags.contains_key("red") && !raw.tags.contains_key("white");
    names_it("game") || names_it("variant") || has_ranks || red_and_black
}

pub(super) fn players(raw: &RawGame) -> [Option<&str>; 2] {
    [raw.tag("red").or(raw.tag("white")), raw.tag("black")]
}

/// Moves are written in ICCS, which needs no particular encoding or font.
pub(super) fn draft(record: &Record, moves: &[String]) -> Draft {
    let result = score::write(record.ending.as_ref(), false);
    let iccs = |text: &String| {
        let (from, to) = text.split_at(2);
        format!("{from}-{to}").to_ascii_uppercase()
    };
    Draft {
        leading_tag: Some(("Game", "Chinese Chess")),
        sides: ["Red", "Black"],
        result,
        dialect: ("Format", "ICCS"),
        position: record.start.clone(),
        moves: moves.iter().map(iccs).collect(),
        terminator: result,
    }
}
