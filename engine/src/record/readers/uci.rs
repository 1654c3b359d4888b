//! A position as engines are told one: `position fen … moves …` or `position startpos moves …`.
//! People also paste the bare position, with its moves behind or below it.

use super::move_lines::move_lines;
use super::{Passage, after, split};
use crate::record::raw::RawGame;
use crate::typed_text::tidy;

/// What follows a first word.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = after(text, word)?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}

/// Xiangqi's ten ranks, Sanmill's three rings, or the two lists of draughts.
fn starts_with_position(text: &str) -> bool {
    let word = text.bytes().take(100).take_while(u8::is_ascii_graphic);
    let ranks = word.clone().filter(|&byte| byte == b'/').count() + 1;
    let is_lists = matches!(text.as_bytes(), [b'W' | b'B' | b'?', b':', b'W' | b'B', ..]);
    ranks == 10
        && word
            .clone()
            .all(|byte| byte == b'/' || byte.is_ascii_alphanumeric())
        || ranks == 3
            && word.clone().count() == 26
            && word.clone().all(|one| b"O@*/".contains(&one))
        || is_lists && word.filter(|&byte| byte == b':').count() > 1
}

pub(super) fn read(text: &str, first: usize) -> Option<Passage> {
    if !["position", "fen", "startpos"]
        .iter()
        .any(|word| after(text, word).is_some())
        && !starts_with_position(text)
    {
        return None;
    }
    let whole = text.split_inclusive('\n').next()?;
    let line = tidy(whole);
    let rest = after_word(&line, "position").unwrap_or(&line);
    let is_command = rest.len() < line.len();
    let (position, moves) = match rest.to_ascii_lowercase().find(" moves") {
        Some(at) => (&rest[..at], &rest[at + " moves".len()..]),
        None => (rest, ""),
    };
    let mut game = RawGame::at_line(first);
    match after_word(position, "fen").or_else(|| after_word(position, "fen:")) {
        Some(fen) if is_command || starts_with_position(fen) => game.set_tag("FEN", fen),
        None if starts_with_position(position) => game.set_tag("FEN", position),
        _ => game.set_tag("Format", after_word(position, "startpos").map(|_| "UCI")?),
    }
    let below = move_lines(&text[whole.len()..]);
    let (moves, length) = (format!("{moves}\n{below}"), whole.len() + below.len());
    // A position above tags is part of a title.
    let is_title = !is_command && moves.trim().is_empty() && text[length..].starts_with('[');
    split::read_moves(&mut game, moves, first);
    let game = (!is_title).then_some(game);
    Some(Passage { length, game })
}
