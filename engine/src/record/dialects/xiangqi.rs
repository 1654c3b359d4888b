//! What is particular to xiangqi's PGN.

use std::borrow::Cow;

use super::{Labels, Reading, plain_tag};
use crate::record::raw::RawGame;
use crate::record::score;
use crate::record::writer::{Style, Writer};
use crate::xiangqi::{Move, Xiangqi};
use crate::{Refusal, Seat};

pub(super) const GAME: &str = "xiangqi";

pub(super) fn is_declared(raw: &RawGame) -> bool {
    let names_it = |tag| {
        let names = ["chinesechess", "xiangqi", "象棋", "中国象棋", "中國象棋"];
        names.contains(&plain_tag(raw, tag).as_str())
    };
    let has_ranks = raw.tag("fen").is_some_and(|fen| fen.contains('/'));
    // Red also names a side in checkers, but there the other is White, or the squares are numbers.
    let is_numbered = |text: &str| text.bytes().all(|byte| b"0123456789-x".contains(&byte));
    let red_and_black = raw.place_of_tag("red").is_some()
        && raw.place_of_tag("white").is_none()
        && !(raw.main_line().first()).is_some_and(|first| is_numbered(&first.text));
    let by_number = plain_tag(raw, "gametype") == "1";
    names_it("game") || names_it("variant") || by_number || has_ranks || red_and_black
}

/// XBoard and ICCS count the ranks from 0, and Fairy-Stockfish and the sites built on it from 1.
pub(super) fn readings(raw: &RawGame) -> Vec<Reading> {
    let reading = |board| Reading::new(GAME, "classic", board);
    let mut readings = vec![reading(Labels::Ours)];
    if raw.main_line().iter().any(|one| names_a_point(&one.text)) {
        let is_iccs = plain_tag(raw, "format") == "iccs";
        readings.push(reading(Labels::RanksFrom1).usual_if(!is_iccs));
        let site = plain_tag(raw, "site") + &plain_tag(raw, "event");
        let sites = ["pychess", "playstrategy", "elephantchess"];
        let is_capitalised = raw.tag("variant") == Some("Xiangqi") && raw.tag("red").is_none();
        if !is_iccs && (is_capitalised || sites.iter().any(|name| site.contains(name))) {
            readings.reverse();
        }
    }
    readings
}

fn names_a_point(text: &str) -> bool {
    let before_rank = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    before_rank.len() < text.len()
        && before_rank.ends_with(|symbol: char| matches!(symbol, 'a'..='i' | 'A'..='I'))
}

pub(super) fn with_ranks_from_0(text: &str) -> Cow<'_, str> {
    if !names_a_point(text) {
        return text.into();
    }
    // Rank 0 is none in such a file, and becomes what no notation has.
    let lower = |symbol: char| match symbol {
        '0' => '∅',
        '1'..='9' => char::from(symbol as u8 - 1),
        other => other,
    };
    let parts = text
        .split("10")
        .map(|part| part.chars().map(lower).collect());
    parts.collect::<Vec<String>>().join("9").into()
}

/// Fairy-Stockfish means by `33+1` the third soldier on file 3, where WXF means the middle one.
pub(super) fn counted_soldier(text: &str) -> Option<String> {
    match text.as_bytes() {
        [place @ b'1'..=b'5', file, b'+' | b'=' | b'.', _] if place == file => {
            Some(format!("{}P{}", &text[..1], &text[1..]))
        }
        _ => None,
    }
}

/// Moves are written in ICCS, which needs no particular encoding or font.
pub(super) fn write(writer: &Writer<'_>) -> Result<String, Refusal> {
    let result = score::write(writer.record.ending.as_ref(), false);
    let position = writer.start.as_deref().map(|fen| ("FEN", fen));
    writer.write(&Style {
        leading_tag: Some(("Game", "Chinese Chess")),
        sides: ["Red", "Black"],
        result,
        dialect: [("Format", "ICCS")].into_iter().chain(position).collect(),
        leader: Seat::First,
        repeats_numbers: true,
        spell: |_: &Xiangqi, Move { from, to }| format!("{from}-{to}").to_ascii_uppercase(),
        terminator: result,
    })
}
