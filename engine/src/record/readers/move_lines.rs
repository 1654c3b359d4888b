//! Tells lines of moves from the prose around them, in text that has nothing to enclose them.

use super::lexer::{chinese_move, is_blank};
use super::split::looks_like_move;
use crate::record::score;
use crate::typed_text::tidy;

/// Stands behind a move whose variation is given further down.
pub(super) fn is_mark(symbol: char) -> bool {
    ('①'..='⑳').contains(&symbol)
}

/// A tidy line's move number, and what follows it.
fn numbered(line: &str) -> Option<(u32, &str)> {
    let rest = line.trim_start_matches(|one: char| one.is_ascii_digit());
    let number = line[..line.len() - rest.len()].parse().ok()?;
    rest.starts_with(['.', '、', ' ']).then_some((number, rest))
}

/// Prose may mention moves, and even start with one, but has no number in front of it.
pub(super) fn is_move_line(line: &str) -> bool {
    let line = tidy(&line.replace(is_mark, " "));
    let number = numbered(&line);
    let (mut rest, mut has_move) = (number.map_or(line.as_str(), |(_, rest)| rest), false);
    loop {
        rest = rest.trim_start_matches(|one| is_blank(one) || ".、。!?".contains(one));
        let word = || rest.split(|one| is_blank(one) || "{(".contains(one)).next();
        let spelled = || word().filter(|word| looks_like_move(word)).map(str::len);
        match chinese_move(rest).or_else(spelled) {
            Some(_) if number.is_some() => return true,
            Some(length) => (rest, has_move) = (&rest[length..], true),
            None => {
                let goes_on = rest.starts_with(['{', '(']) || numbered(rest).is_some();
                return has_move && (rest.is_empty() || goes_on || is_closing(rest));
            }
        }
    }
}

fn is_closing(text: &str) -> bool {
    text == "*" || score::read(text).is_some()
}

/// Follows one game's moves line by line.
#[derive(Default)]
pub(super) struct Moves {
    last_number: u32,
    has_begun: bool,
    in_comment: bool,
    is_closed: bool,
}

impl Moves {
    /// Whether a line belongs to the moves, as PGN would have them.
    pub fn take(&mut self, line: &str) -> bool {
        let line = line.trim_matches(is_blank);
        if !self.in_comment && !line.starts_with('{') {
            if !(is_move_line(line) || self.has_begun && is_closing(line)) {
                return false;
            }
            self.has_begun = true;
            self.last_number = numbered(&tidy(line)).map_or(self.last_number, |(number, _)| number);
        }
        let last_brace = line.chars().rfind(|one| "{}".contains(*one));
        self.in_comment = last_brace.map_or(self.in_comment, |brace| brace == '{');
        self.is_closed = !self.in_comment && line.rsplit(is_blank).next().is_some_and(is_closing);
        true
    }

    /// Whether a line starts the next game's moves.
    pub fn is_over_at(&self, line: &str) -> bool {
        let is_first = || matches!(numbered(&tidy(line)), Some((1, _))) && self.last_number > 1;
        !self.in_comment && (self.is_closed || is_first()) && is_move_line(line)
    }
}

/// The lines of moves that a text starts with.
pub(super) fn move_lines(text: &str) -> &str {
    let mut moves = Moves::default();
    let belongs =
        |line: &&str| line.trim().is_empty() || !moves.is_over_at(line) && moves.take(line);
    let lines = text.split_inclusive('\n').take_while(belongs);
    &text[..lines.map(str::len).sum()]
}
