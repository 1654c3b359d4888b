//! The World Xiangqi Federation's format: lines such as `RED name ; rating ;;`, then the moves
//! between `START{` and `}END`. Comments are written `/* so */`.

use super::move_lines::{is_move_line, move_lines};
use super::{Passage, after, split, starts_with_tag};
use crate::record::notes;
use crate::record::raw::{MAIN, RawGame, damaged, unclosed};

const FIELDS: [(&str, &str); 11] = [
    ("FORMAT", "Format"),
    ("GAME", "Title"),
    ("EVENT", "Event"),
    ("SITE", "Site"),
    ("DATE", "Date"),
    ("ROUND", "Round"),
    ("RED", "Red"),
    ("BLACK", "Black"),
    ("RESULT", "Result"),
    ("AUTHOR", "Author"),
    ("FEN", "FEN"),
];
/// Without a `FORMAT` line, a header is known by the `START{` within so many lines.
const LONGEST_HEADER: usize = 24;

/// A line's tag and value.
fn field(line: &str) -> Option<(&'static str, &str)> {
    FIELDS.iter().find_map(|(key, tag)| {
        let value = after(line.trim_start(), key)?;
        let is_whole_word = value.is_empty() || value.starts_with(char::is_whitespace);
        is_whole_word.then_some((*tag, value))
    })
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

pub(super) fn is_format_line(line: &str) -> bool {
    matches!(field(line), Some(("Format", value)) if after(value.trim_start(), "WXF").is_some())
}

/// What follows `START{`.
fn after_start(text: &str) -> Option<&str> {
    after(text.trim_start_matches([' ', '\t']), "START")?
        .trim_start()
        .strip_prefix('{')
}

pub(super) fn read(text: &str, first: usize) -> Option<Passage> {
    let has_start = || {
        text.lines()
            .take(LONGEST_HEADER)
            .any(|line| after_start(line).is_some())
    };
    let is_header = field(text).is_some() && (is_format_line(first_line(text)) || has_start());
    if !is_header && after_start(text).is_none() {
        return None;
    }
    let (mut game, mut rest) = (RawGame::at_line(first), text);
    game.set_tag("Game", "Chinese Chess");
    let body = loop {
        rest = rest.trim_start();
        if let Some(body) = after_start(rest) {
            break Some(body);
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let (comment, after) = comment.split_once("*/").unwrap_or((comment, ""));
            game.comment(MAIN, comment);
            rest = after;
        } else if rest.is_empty()
            || rest.len() < text.len() && starts_another(first_line(rest))
            || is_move_line(first_line(rest))
        {
            break None;
        } else {
            let line = first_line(rest);
            field(line)
                .into_iter()
                .for_each(|(tag, value)| set_field(&mut game, tag, value));
            rest = &rest[line.len()..];
        }
    };
    let line = first
        + text[..text.len() - body.unwrap_or(rest).len()]
            .matches('\n')
            .count();
    match body.map(moves) {
        Some((Some(moves), after)) => {
            split::read_moves(&mut game, moves, line);
            rest = after;
        }
        Some((None, after)) => {
            game.fail(unclosed("list of moves", "}END"), line);
            rest = after;
        }
        None => {
            let moves = move_lines(rest);
            split::read_moves(&mut game, moves.to_owned(), line);
            rest = &rest[moves.len()..];
            if moves.is_empty() {
                game.fail(damaged("WXF needs START{ and moves"), first);
            }
        }
    }
    Some(Passage {
        length: text.len() - rest.len(),
        game: Some(game),
    })
}

fn starts_another(line: &str) -> bool {
    is_format_line(line) || starts_with_tag(line)
}

fn set_field(game: &mut RawGame, tag: &str, value: &str) {
    let mut parts = value.split(';');
    game.set_field(tag, parts.next().unwrap_or_default());
    let second = parts.next().unwrap_or_default();
    match tag {
        "Red" | "Black" => game.set_field(&format!("{tag}Elo"), second),
        "Event" => game.set_field("TimeRule", second),
        _ => {}
    }
}

/// The moves as PGN has them, unless they are not closed, and the text behind them.
fn moves(mut rest: &str) -> (Option<String>, &str) {
    let mut moves = String::new();
    while let Some(at) = rest.find(['}', '/', '\n']) {
        moves += &rest[..at];
        let (mark, behind) = rest[at..].split_at(1);
        rest = behind;
        if mark == "}"
            && let Some(after) = after(behind.trim_start(), "END")
        {
            return (Some(moves), after);
        } else if mark == "\n" && starts_another(first_line(behind)) {
            return (None, behind);
        } else if mark == "/"
            && let Some(comment) = behind.strip_prefix('*')
        {
            let comment = comment.split_once("*/").unwrap_or((comment, ""));
            moves += &notes::braced(comment.0);
            rest = comment.1;
        } else {
            moves += mark;
        }
    }
    (None, "")
}
