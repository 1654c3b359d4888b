//! Groups a file's tokens into games, and passes over the text around them.

use std::collections::VecDeque;

use super::lexer::{Kind, Lexer, Token};
use crate::morris;
use crate::record::raw::{DEEPEST, MAIN, RawGame, too_long, unclosed};
use crate::record::{dialects, notes, score};

/// The glyph of a forced move, which PDN writes as `*`.
const FORCED: u8 = 7;

pub(super) struct Games {
    tokens: Lexer,
    ahead: VecDeque<Token>,
    /// The line of the last token taken, or 0 right after a score.
    line: usize,
}

impl Iterator for Games {
    type Item = RawGame;

    fn next(&mut self) -> Option<RawGame> {
        let mut heading = String::new();
        while !self.at_start_of_game() {
            match self.take()? {
                Token {
                    kind: Kind::Game(game),
                    ..
                } => return Some(*game),
                Token {
                    kind: Kind::Start,
                    comment,
                    ..
                } => heading = comment,
                _ => heading.clear(),
            }
        }
        let mut game = RawGame::at_line(self.peek(0)?.line);
        self.read_tags(&mut game);
        if game.tags.is_empty() {
            game.comment(MAIN, &heading);
        }
        self.read_moves(&mut game);
        game.take_score_from_moves();
        Some(game)
    }
}

/// Gives a game of another format its moves, which are written as in PGN and start on `line`.
pub(super) fn read_moves(game: &mut RawGame, moves: String, line: usize) {
    Games::new(Lexer::of_moves(moves, line)).read_moves(game);
}

impl Games {
    pub fn new(tokens: Lexer) -> Self {
        Self {
            tokens,
            ahead: VecDeque::new(),
            line: 0,
        }
    }

    fn peek(&mut self, distance: usize) -> Option<&Token> {
        while self.ahead.len() <= distance {
            self.ahead.push_back(self.tokens.next()?);
        }
        self.ahead.get(distance)
    }

    fn take(&mut self) -> Option<Token> {
        self.line = self.peek(0)?.line;
        self.ahead.pop_front()
    }

    fn is_move_at(&mut self, distance: usize) -> bool {
        let kind = self.peek(distance).map(|token| &token.kind);
        matches!(kind, Some(Kind::Word(word)) if looks_like_move(word))
    }

    fn is_placement_at(&mut self, distance: usize) -> bool {
        let kind = self.peek(distance).map(|token| &token.kind);
        let is_point = |word: &str| morris::Point::named(word.trim_end_matches(['!', '?']));
        matches!(kind, Some(Kind::Word(word)) if is_point(word).is_some())
    }

    /// A game starts with a tag, or with a line that starts with moves.
    fn at_start_of_game(&mut self) -> bool {
        let last_line = self.line;
        let Some(token) = self.peek(0) else {
            return false;
        };
        match &token.kind {
            Kind::Tag(..) => true,
            _ if token.line == last_line => false,
            Kind::Number(1) => self.is_move_at(1) || self.is_placement_at(1),
            Kind::Number(_) => self.is_move_at(1),
            Kind::Word(word) => (word == "1" || looks_like_move(word)) && self.is_move_at(1),
            _ => false,
        }
    }

    fn read_tags(&mut self, game: &mut RawGame) {
        loop {
            let last_line = self.line;
            let Some(Token {
                kind: Kind::Tag(name, value),
                line,
                comment,
            }) = self.peek(0)
            else {
                return;
            };
            // The tags of a game without moves are followed by the next game's.
            if *line > last_line + 1 && game.place_of_tag(name).is_some() {
                return;
            }
            game.set_tag(name, value);
            game.comment(MAIN, comment);
            self.take();
            for _ in 0..self.length_of_note() {
                self.take();
            }
        }
    }

    /// The number of tokens in a note that stands behind a tag, with more tags below it.
    fn length_of_note(&mut self) -> usize {
        const LONGEST: usize = 64;
        let line = self.line;
        for length in 0..LONGEST {
            let Some(token) = self.peek(length) else {
                break;
            };
            match &token.kind {
                Kind::Tag(..) if token.line == line + 1 => return length,
                _ if token.line != line => break,
                Kind::Word(word) if word == "*" || score::read(word).is_some() => break,
                Kind::Word(word) if looks_like_move(word) => break,
                Kind::Tag(..) | Kind::UnclosedComment | Kind::Game(_) => break,
                _ => {}
            }
        }
        0
    }

    fn read_moves(&mut self, game: &mut RawGame) {
        // The lines that are open around the present one.
        let (mut present, mut outer) = (MAIN, Vec::new());
        let (mut variation_line, mut main_number, mut number) = (0, 0, None);
        let may_lack_dots = !dialects::numbers_points(game);
        while let Some(token) = self.peek(0) {
            match token.kind {
                Kind::Tag(..) | Kind::Game(_) => break,
                Kind::Number(1) if outer.is_empty() && main_number > 1 => {
                    self.line = 0;
                    break;
                }
                _ => {}
            }
            let Some(Token {
                kind,
                line,
                comment,
            }) = self.take()
            else {
                break;
            };
            let is_main = outer.is_empty();
            match kind {
                Kind::UnclosedComment => return game.fail(unclosed("comment", "}"), line),
                Kind::VariationStart if outer.len() > DEEPEST => {
                    game.fail(too_long("depth", DEEPEST, "levels of variations"), line);
                }
                Kind::VariationStart => {
                    variation_line = if is_main { line } else { variation_line };
                    outer.push(present);
                    let replaced = game.lines[present].moves.len().saturating_sub(1);
                    (present, number) = (game.branch(present, replaced, line), None);
                }
                Kind::VariationEnd => (present, number) = (outer.pop().unwrap_or(MAIN), None),
                Kind::Number(written) => {
                    number = Some(written);
                    main_number = if is_main { written } else { main_number };
                }
                Kind::Word(word) if word == "*" || score::read(&word).is_some() => {
                    if is_main {
                        game.comment(MAIN, &comment);
                        (game.closing, self.line) = (Some(word), 0);
                        break;
                    }
                    game.comment(present, word.trim_matches('*'));
                }
                Kind::Word(word) if is_main && is_rule(&word) && main_number > 0 => {
                    self.line = 0;
                    break;
                }
                Kind::Word(word)
                    if is_main
                        && may_lack_dots
                        && word.parse() == Ok(main_number.saturating_add(1)) =>
                {
                    main_number = main_number.saturating_add(1);
                    number = Some(main_number);
                }
                Kind::Word(word) => add_word(game, present, &word, line, &mut number),
                _ => {}
            }
            game.comment(present, &comment);
        }
        if !outer.is_empty() {
            game.fail(unclosed("variation", ")"), variation_line);
        }
    }
}

/// A move with its marks, or marks alone.
fn add_word(game: &mut RawGame, line: usize, word: &str, at: usize, number: &mut Option<u32>) {
    if !word.starts_with('$') && word.contains(char::is_alphanumeric) {
        let bare = word.trim_end_matches(['!', '?', '*', '+', '#', '.']);
        game.push_move(line, bare.replace(['!', '?'], ""), at, number.take());
        if word[bare.len()..].contains('*') {
            game.mark(line, FORCED);
        }
    }
    let symbols = word.chars().filter(|symbol| "!?".contains(*symbol));
    let symbols: String = symbols.take(2).collect();
    if let Some(glyph) = notes::glyph(if symbols.is_empty() { word } else { &symbols }) {
        game.mark(line, glyph);
    }
}

/// A line drawn with `=====` or the like, under which sites put their advertising.
fn is_rule(word: &str) -> bool {
    word.len() >= 5 && word.chars().all(|symbol| "=-_*~#".contains(symbol))
}

/// Tells the first moves of a game without tags from titles, dates and lists.
pub(super) fn looks_like_move(word: &str) -> bool {
    let word = word.trim_end_matches(['!', '?']);
    let shape = |symbol: char| match symbol {
        '0'..='9' | '一' | '二' | '三' | '四' | '五' | '六' | '七' | '八' | '九' => '0',
        '-' | 'x' | 'х' | ':' | '+' | '=' | '.' | '进' | '進' | '退' | '平' => '-',
        _ if symbol.is_alphabetic() => 'a',
        _ => '?',
    };
    let shape: String = word.chars().take(12).map(shape).collect();
    let short = shape.replace("00", "0");
    let by_squares = |square: &str| {
        short.contains('-') && short.split_terminator('-').all(|part| part == square)
    };
    let by_piece = ["a0a0", "a0-0", "aa-0", "a--0", "-a-0", "aa0", "aaa0"].contains(&&*shape)
        || ["a0a0", "aa0", "aaa0"].contains(&&*short) && word.contains("10");
    (by_squares("0") || by_squares("a0") || by_piece) && score::read(word).is_none()
}
