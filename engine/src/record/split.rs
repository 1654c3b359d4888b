//! Groups a file's tokens into games, and passes over the text around them.

use std::collections::{BTreeMap, VecDeque};

use super::lexer::{Kind, Lexer, Token};
use super::{Ending, score};
use crate::Refusal;

/// A game as it is written, with nothing checked.
#[derive(Default)]
pub(super) struct RawGame {
    pub number: usize,
    pub line: usize,
    /// Names and values, by lower-case name.
    pub tags: BTreeMap<String, (String, String)>,
    /// The words of the main line, each with its line.
    pub moves: Vec<(String, usize)>,
    /// The score that ends the moves.
    pub score: Option<Ending>,
    /// What kept the moves from being told apart, with its line.
    pub fault: Option<(Refusal, usize)>,
}

impl RawGame {
    /// The value of a tag, unless it is one of the ways to say "unknown".
    pub fn tag(&self, lower_case_name: &str) -> Option<&str> {
        let (_, value) = self.tags.get(lower_case_name)?;
        let shown =
            value.trim_matches(|symbol: char| symbol.is_whitespace() || symbol.is_control());
        (!matches!(shown, "" | "?")).then_some(value)
    }
}

pub(super) struct Games {
    tokens: Lexer,
    ahead: VecDeque<Token>,
    /// The line of the last token taken, or 0 right after a score.
    line: usize,
    count: usize,
}

impl Iterator for Games {
    type Item = RawGame;

    fn next(&mut self) -> Option<RawGame> {
        while !self.at_start_of_game() {
            self.take()?;
        }
        self.count += 1;
        let mut game = RawGame {
            number: self.count,
            line: self.peek(0)?.line,
            ..RawGame::default()
        };
        self.read_tags(&mut game);
        if let Err(fault) = self.read_moves(&mut game) {
            game.fault = Some(fault);
        }
        Some(game)
    }
}

impl Games {
    pub fn new(tokens: Lexer) -> Self {
        Self {
            tokens,
            ahead: VecDeque::new(),
            line: 0,
            count: 0,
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

    /// A game starts with a tag, or with a line that starts with moves.
    fn at_start_of_game(&mut self) -> bool {
        let last_line = self.line;
        let Some(token) = self.peek(0) else {
            return false;
        };
        match &token.kind {
            Kind::Tag(..) => true,
            _ if token.line == last_line => false,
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
            }) = self.peek(0)
            else {
                return;
            };
            let key = name.to_ascii_lowercase();
            // The tags of a game without moves are followed by the next game's.
            if *line > last_line + 1 && game.tags.contains_key(&key) {
                return;
            }
            game.tags.insert(key, (name.clone(), value.clone()));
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
                Kind::Tag(..) | Kind::UnclosedComment => break,
                _ => {}
            }
        }
        0
    }

    fn read_moves(&mut self, game: &mut RawGame) -> Result<(), (Refusal, usize)> {
        let (mut depth, mut variation_line, mut number) = (0_usize, 0, 0);
        while let Some(token) = self.peek(0) {
            match token.kind {
                Kind::Tag(..) => break,
                Kind::Number(1) if depth == 0 && number > 1 => {
                    self.line = 0;
                    break;
                }
                _ => {}
            }
            let Some(Token { kind, line }) = self.take() else {
                break;
            };
            match kind {
                Kind::UnclosedComment => return Err((unclosed("comment", '}'), line)),
                Kind::VariationStart => {
                    variation_line = if depth == 0 { line } else { variation_line };
                    depth += 1;
                }
                Kind::VariationEnd => depth = depth.saturating_sub(1),
                Kind::Number(written) if depth == 0 => number = written,
                Kind::Word(word) if depth == 0 => {
                    game.score = score::read(&word);
                    if game.score.is_some() || word == "*" || is_rule(&word) && number > 0 {
                        self.line = 0;
                        break;
                    } else if word.parse() == Ok(number.saturating_add(1)) {
                        number = number.saturating_add(1);
                    } else if !word.starts_with('$') && word.contains(char::is_alphanumeric) {
                        let bare = word.trim_end_matches(['!', '?', '*', '+', '#', '.']);
                        game.moves.push((bare.to_owned(), line));
                    }
                }
                _ => {}
            }
        }
        match depth {
            0 => Ok(()),
            _ => Err((unclosed("variation", ')'), variation_line)),
        }
    }
}

fn unclosed(what: &str, mark: char) -> Refusal {
    let message = format!("a {what} is not closed with {mark}");
    Refusal::new("unclosed", message).with("mark", mark.to_string())
}

/// A line drawn with `=====` or the like, under which sites put their advertising.
fn is_rule(word: &str) -> bool {
    word.len() >= 5 && word.chars().all(|symbol| "=-_*~#".contains(symbol))
}

/// Tells the first moves of a game without tags from titles, dates and lists.
fn looks_like_move(word: &str) -> bool {
    let word = word.trim_end_matches(['!', '?']);
    let shape = |symbol: char| match symbol {
        '0'..='9' | '一' | '二' | '三' | '四' | '五' | '六' | '七' | '八' | '九' => '0',
        '-' | 'x' | ':' | '+' | '=' | '.' | '进' | '進' | '退' | '平' => '-',
        _ if symbol.is_alphabetic() => 'a',
        _ => '?',
    };
    let shape: String = word.chars().take(12).map(shape).collect();
    let short = shape.replace("00", "0");
    let by_squares = |square: &str| {
        short.contains('-') && short.split_terminator('-').all(|part| part == square)
    };
    let by_piece = ["a0a0", "a0-0", "aa-0", "a--0", "-a-0", "aa0", "aaa0"].contains(&&*shape);
    (by_squares("0") || by_squares("a0") || by_piece) && score::read(word).is_none()
}
