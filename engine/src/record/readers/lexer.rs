//! Cuts PDN and PGN into tags and words, each with the comments that follow it.

use std::collections::VecDeque;

use super::decode::Text;
use super::tags::tag;
use super::{Passage, TEXT_FORMATS, dhtmlxq, find};
use crate::record::notes;
use crate::record::raw::{MOST_BYTES, RawGame};
use crate::typed_text::tidy;

/// A longer run of text without a space is cut, so that few tokens wait at once.
const LONGEST_RUN: usize = 1 << 15;
/// No move is longer, however it is spaced.
const LONGEST_WORD: usize = 256;

#[derive(Debug)]
pub(super) enum Kind {
    Tag(String, String),
    /// A move number with its dot.
    Number(u32),
    /// A move, a score, or anything else between spaces.
    Word(String),
    VariationStart,
    VariationEnd,
    UnclosedComment,
    /// A whole game in another format.
    Game(Box<RawGame>),
    /// Comes first, to carry the comments that follow nothing.
    Start,
}

#[derive(Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub line: usize,
    pub comment: String,
}

pub(super) struct Lexer {
    text: Text,
    line: usize,
    at_line_start: bool,
    /// What was last passed could be the end of a move.
    after_word: bool,
    scope: Scope,
    ready: VecDeque<Token>,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    File,
    /// A saved web page, whose scripts and styles would read as comments.
    Page,
    /// The moves inside a passage in another format.
    Moves,
}

impl Iterator for Lexer {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        // The last two words may yet be joined to the next, as in `32 - 28`.
        while self.ready.len() < 3 && !self.text.rest().is_empty() {
            self.advance();
        }
        self.ready.pop_front()
    }
}

impl Lexer {
    pub fn of_file(text: Text) -> Self {
        let is_page = text.rest().trim_start().starts_with('<');
        match is_page && find(text.rest(), dhtmlxq::MARK).is_some() {
            true => Self::new(text, 1, Scope::Page),
            false => Self::new(text, 1, Scope::File),
        }
    }

    pub fn of_moves(moves: String, line: usize) -> Self {
        Self::new(Text::of(moves), line, Scope::Moves)
    }

    fn new(text: Text, line: usize, scope: Scope) -> Self {
        let mut lexer = Self {
            text,
            line: 0,
            at_line_start: true,
            after_word: false,
            scope,
            ready: VecDeque::new(),
        };
        lexer.push(Kind::Start);
        lexer.line = line;
        lexer
    }

    fn passage(&self) -> Option<Passage> {
        let rest = self.text.rest();
        match self.scope {
            Scope::Moves => None,
            Scope::File if self.at_line_start => {
                TEXT_FORMATS.iter().find_map(|read| read(rest, self.line))
            }
            Scope::File => dhtmlxq::read(rest, self.line),
            Scope::Page => dhtmlxq::read(rest, self.line).or_else(|| {
                let first = rest.chars().next()?.len_utf8();
                let length = rest[first..].find('[').map_or(rest.len(), |at| at + first);
                Some(Passage { length, game: None })
            }),
        }
    }

    fn advance(&mut self) {
        let rest = self.text.rest();
        let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
        let blank = until(|symbol| !is_blank(symbol));
        let (mut kind, mut said) = (None, "");
        let length = if blank > 0 {
            blank
        } else if let Some(Passage { length, game }) = self.passage() {
            kind = game.map(|game| Kind::Game(Box::new(game)));
            length
        } else {
            match rest.as_bytes()[0] {
                b';' if self.semicolon_parts_moves() => 1,
                mark @ (b'%' | b';') => {
                    let length = until(|symbol| symbol == '\n');
                    said = if mark == b';' { &rest[1..length] } else { "" };
                    length
                }
                b'{' => match comment(rest) {
                    Ok(length) => {
                        said = &rest[1..length - 1];
                        length
                    }
                    Err(length) => {
                        kind = Some(Kind::UnclosedComment);
                        length
                    }
                },
                b'[' => match tag(rest, self.at_line_start) {
                    Some((length, (name, value))) => {
                        kind = Some(Kind::Tag(name, value));
                        length
                    }
                    None => {
                        let note = &rest[..bracketed_note(rest, self.at_line_start)];
                        if note.ends_with(']') && (!self.at_line_start || note.starts_with("[%")) {
                            said = note;
                        }
                        note.len()
                    }
                },
                _ => return self.read_run(),
            }
        };
        if let Some(last) = self.ready.back_mut()
            && !said.is_empty()
            && last.comment.len() <= MOST_BYTES
        {
            notes::append(&mut last.comment, said);
        }
        let newlines = rest[..length].matches('\n').count();
        self.at_line_start = newlines > 0 || self.at_line_start && blank > 0;
        self.after_word = false;
        self.text.pass(length);
        if let Some(kind) = kind {
            self.push(kind);
        }
        self.line += newlines;
    }

    fn read_run(&mut self) {
        let rest = self.text.rest();
        let rest = &rest[..rest.floor_char_boundary(LONGEST_RUN)];
        let end = rest.find(|symbol| is_blank(symbol) || "%;{[".contains(symbol));
        let run = &rest[..end.unwrap_or(rest.len())];
        self.after_word =
            run.ends_with(|symbol: char| symbol.is_alphanumeric() || "!?".contains(symbol));
        self.at_line_start = false;
        let (length, words) = (run.len(), tidy(run));
        self.text.pass(length);
        self.push_words(&words);
    }

    /// As in `19-23; 2. 28x19`. Any other semicolon starts a comment.
    fn semicolon_parts_moves(&self) -> bool {
        let next_word = self.text.rest()[1..]
            .trim_start_matches(' ')
            .split(|symbol| is_blank(symbol) || symbol == ';')
            .next();
        self.after_word && next_word.and_then(move_number).is_some()
    }

    fn push(&mut self, kind: Kind) {
        self.ready.push_back(Token {
            kind,
            line: self.line,
            comment: String::new(),
        });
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
        while !text.is_empty() {
            // XieXie puts the marks of Black's move against the next number.
            let unmarked = text.trim_start_matches(['!', '?']);
            if unmarked.len() < text.len() {
                self.push(Kind::Word(text[..text.len() - unmarked.len()].to_owned()));
            }
            text = unmarked;
            // `12.1` is a soldier's move, unless the rest of a draughts move follows.
            let goes_on = || {
                self.text
                    .rest()
                    .trim_start_matches(' ')
                    .starts_with(['-', 'x'])
            };
            if let Some((number, rest)) = move_number(text)
                && (!is_soldier_move(text) || goes_on())
            {
                self.push(Kind::Number(number));
                text = rest;
            }
            text = text.trim_start_matches('.');
            let word;
            (word, text) = text.split_at(chinese_move(text).unwrap_or(text.len()));
            match self.ready.back_mut().map(|token| &mut token.kind) {
                _ if word.is_empty() => {}
                Some(Kind::Word(last)) if continues(last, word) => last.push_str(word),
                _ => self.push(Kind::Word(word.to_owned())),
            }
        }
    }
}

pub(super) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol.is_control() || ",，\u{feff}".contains(symbol)
}

/// Splits `12.` or `12...` from what follows it.
fn move_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_once(['.', '、'])?;
    let number = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
    // `0.5-0.5` is a score.
    (number > 0).then_some((number, rest))
}

/// `33.4` is WXF for a sideways move by one of several soldiers, which goes to the next file.
fn is_soldier_move(text: &str) -> bool {
    matches!(text.as_bytes(), [place, file @ b'1'..=b'9', b'.', to @ b'1'..=b'9']
        if (*place <= b'5' || place == file) && file.abs_diff(*to) == 1)
}

/// The length of the move in Chinese notation that a text starts with. Such moves need no space
/// between them, since each ends with a direction and one numeral.
pub(super) fn chinese_move(text: &str) -> Option<usize> {
    if !text.starts_with(char::is_alphanumeric) {
        return None;
    }
    let mut symbols = text.char_indices().take(5).skip(2);
    symbols.find(|(_, symbol)| "进進退平".contains(*symbol))?;
    let (at, numeral) = symbols.next()?;
    let is_numeral = numeral.is_ascii_digit() || "一二三四五六七八九".contains(numeral);
    is_numeral.then(|| at + numeral.len_utf8())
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
        _ if last.len() > LONGEST_WORD => false,
        (Some(last), _) => ends_with_square(last) && starts_with_square(next),
        (None, Some(next)) => {
            ends_with_square(last) && (next.is_empty() || starts_with_square(next))
        }
        (None, None) => last == "$" && next.bytes().all(|byte| byte.is_ascii_digit()),
    }
}

/// The length of the comment that `text` starts with.
///
/// One that is never closed is an error, and ends at the next line of tags,
/// so that it spoils only its own game.
fn comment(text: &str) -> Result<usize, usize> {
    let mut next_game = None;
    for (offset, mark) in text.match_indices(['{', '}', '\n']) {
        match (mark, next_game) {
            ("}", _) => return Ok(offset + 1),
            ("{", Some(_)) => break,
            ("\n", None) if tag(&text[offset + 1..], false).is_some() => {
                next_game = Some(offset + 1);
            }
            _ => {}
        }
    }
    Err(next_game.unwrap_or(text.len()))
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
