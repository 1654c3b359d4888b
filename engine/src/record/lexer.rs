//! Cuts PDN and PGN into tags and words, and drops the comments.

use std::collections::VecDeque;

use crate::typed_text::tidy;

#[derive(Debug, PartialEq)]
pub(super) enum Kind {
    Tag(String, String),
    /// A move number with its dot.
    Number(u32),
    /// A move, a score, or anything else between spaces.
    Word(String),
    VariationStart,
    VariationEnd,
    UnclosedComment,
}

#[derive(Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub line: usize,
}

pub(super) struct Lexer {
    text: String,
    offset: usize,
    line: usize,
    at_line_start: bool,
    ready: VecDeque<Token>,
}

impl Iterator for Lexer {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        // The last two words may yet be joined to the next, as in `32 - 28`.
        while self.ready.len() < 3 && self.offset < self.text.len() {
            self.advance();
        }
        self.ready.pop_front()
    }
}

impl Lexer {
    pub fn new(text: String) -> Self {
        Self {
            text,
            offset: 0,
            line: 1,
            at_line_start: true,
            ready: VecDeque::new(),
        }
    }

    fn advance(&mut self) {
        let rest = &self.text[self.offset..];
        let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
        let blank = until(|symbol| !is_blank(symbol));
        let (length, kind) = match rest.as_bytes()[0] {
            _ if blank > 0 => (blank, None),
            b';' if self.semicolon_parts_moves() => (1, None),
            b'%' | b';' => (until(|symbol| symbol == '\n'), None),
            b'{' => comment(rest),
            b'[' => tag(rest, self.at_line_start).map_or_else(
                || (bracketed_note(rest, self.at_line_start), None),
                |(length, tag)| (length, Some(tag)),
            ),
            _ => {
                let length = until(|symbol| is_blank(symbol) || "%;{[".contains(symbol));
                let chunk = tidy(&rest[..length]);
                self.offset += length;
                self.at_line_start = false;
                return self.push_words(&chunk);
            }
        };
        let newlines = rest[..length].matches('\n').count();
        self.at_line_start = newlines > 0 || self.at_line_start && blank > 0;
        self.offset += length;
        if let Some(kind) = kind {
            self.push(kind);
        }
        self.line += newlines;
    }

    /// As in `19-23; 2. 28x19`. Any other semicolon starts a comment.
    fn semicolon_parts_moves(&self) -> bool {
        let (before, after) = (&self.text[..self.offset], &self.text[self.offset + 1..]);
        let next_word = after
            .trim_start_matches(' ')
            .split(|symbol| is_blank(symbol) || symbol == ';')
            .next();
        before.ends_with(|symbol: char| symbol.is_alphanumeric() || "!?".contains(symbol))
            && next_word.and_then(move_number).is_some()
    }

    fn push(&mut self, kind: Kind) {
        let line = self.line;
        self.ready.push_back(Token { kind, line });
    }

    /// Splits a run of text that has no spaces, such as `12.32-28!(12.33-28)`.
    fn push_words(&mut self, chunk: &str) {
        for piece in chunk.split_inclusive(['(', ')', '$']) {
            let text = piece.trim_end_matches(['(', ')', '$']);
            self.push_word(text);
            match piece.as_bytes().last() {
                Some(b'(') => self.push(Kind::VariationStart),
                Some(b')') => self.push(Kind::VariationEnd),
                Some(b'$') => self.push(Kind::Word("$".to_owned())),
                _ => {}
            }
        }
    }

    fn push_word(&mut self, mut text: &str) {
        if let Some((number, rest)) = move_number(text) {
            self.push(Kind::Number(number));
            text = rest;
        }
        let text = text.trim_start_matches('.');
        if text.is_empty() {
            return;
        }
        match self.ready.back_mut().map(|token| &mut token.kind) {
            Some(Kind::Word(last)) if continues(last, text) => last.push_str(text),
            _ => self.push(Kind::Word(text.to_owned())),
        }
    }
}

fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol.is_control() || ",，\u{feff}".contains(symbol)
}

/// Splits `12.` or `12...` from what follows it.
fn move_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_once(['.', '、'])?;
    let number = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
    // `33.4` is WXF for a sideways move by one of several soldiers, and `0.5-0.5` is a score.
    let is_soldier_move = matches!(text.as_bytes(), [a, b, b'.', b'1'..=b'9'] if a == b);
    (number > 0 && !is_soldier_move).then_some((number, rest))
}

/// Whether `next` is the rest of a move or score with spaces in it, or the number of a `$` mark.
fn continues(last: &str, next: &str) -> bool {
    const MARKS: [char; 4] = ['-', 'x', 'X', ':'];
    let starts_with_square = |text: &str| match text.as_bytes() {
        [b'a'..=b'j' | b'A'..=b'J', digit, ..] | [digit, ..] => digit.is_ascii_digit(),
        [] => false,
    };
    let ends_with_square = |text: &str| text.ends_with(|symbol: char| symbol.is_ascii_digit());
    match (last.strip_suffix(MARKS), next.strip_prefix(MARKS)) {
        (Some(last), _) => ends_with_square(last) && starts_with_square(next),
        (None, Some(next)) => {
            ends_with_square(last) && (next.is_empty() || starts_with_square(next))
        }
        (None, None) => last == "$" && next.bytes().all(|byte| byte.is_ascii_digit()),
    }
}

/// The length of the comment that `text` starts with.
///
/// One that is never closed ends at the next line of tags, so that it spoils only its own game.
fn comment(text: &str) -> (usize, Option<Kind>) {
    let mut next_game = None;
    for (offset, mark) in text.match_indices(['{', '}', '\n']) {
        match (mark, next_game) {
            ("}", _) => return (offset + 1, None),
            ("{", Some(_)) => break,
            ("\n", None) if tag(&text[offset + 1..], false).is_some() => {
                next_game = Some(offset + 1);
            }
            _ => {}
        }
    }
    (next_game.unwrap_or(text.len()), Some(Kind::UnclosedComment))
}

/// The length of what starts with `[` but is no tag: a note, or a damaged tag.
///
/// A stray bracket is passed over alone, so that it cannot hide the moves behind it.
fn bracketed_note(text: &str, at_line_start: bool) -> usize {
    let end = text[1..]
        .find(['[', ']', '\n'])
        .map_or(text.len(), |end| end + 1);
    let like_a_tag = at_line_start && text[1..].starts_with(char::is_alphabetic);
    match text[end..].starts_with(']') {
        true => end + 1,
        false if like_a_tag => end,
        false => 1,
    }
}

/// Reads `[Name "value"]`, and gives its length. At the start of a line the quotes may be missing.
fn tag(text: &str, at_line_start: bool) -> Option<(usize, Kind)> {
    const SPACE: [char; 3] = [' ', '\t', '\u{a0}'];
    let inside = text.strip_prefix('[')?.trim_start_matches(SPACE);
    let rest = inside.trim_start_matches(is_tag_name_symbol);
    let name = &inside[..inside.len() - rest.len()];
    if !name.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) {
        return None;
    }
    let value = rest.trim_start_matches(SPACE);
    let (value, after) = match value.strip_prefix(['"', '“', '”', '„']) {
        Some(quoted) if value.starts_with('"') => quoted_value(quoted, "\""),
        Some(quoted) => quoted_value(quoted, "\"“”"),
        None if at_line_start && value.len() < rest.len() => {
            let (value, after) = value.split_at(value.find([']', '\n'])?);
            (
                value.trim().trim_matches('\'').to_owned(),
                after.strip_prefix(']')?,
            )
        }
        None => return None,
    };
    Some((text.len() - after.len(), Kind::Tag(name.to_owned(), value)))
}

pub(super) fn is_tag_name_symbol(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || symbol == '_'
}

/// Reads up to the quote that `]` follows, since files often leave inner quotes unescaped.
fn quoted_value<'a>(text: &'a str, closing: &str) -> (String, &'a str) {
    let (mut value, mut symbols) = (String::new(), text.chars());
    loop {
        let rest = symbols.as_str();
        match symbols.next() {
            None | Some('\n') => {
                let end = value.trim_end_matches(['"', ']', ' ']).len();
                value.truncate(end);
                return (value, rest);
            }
            Some('\\') if symbols.as_str().starts_with(['"', '\\']) => value.extend(symbols.next()),
            Some(symbol) => {
                if closing.contains(symbol)
                    && let Some(after) = symbols.as_str().trim_start_matches(' ').strip_prefix(']')
                {
                    return (value, after);
                }
                value.push(symbol);
            }
        }
    }
}
