//! Moves as text.

use super::huffing::{Choice, Table};
use super::route::LONGEST_ROUTE;
use super::ruleset::Ruleset;
use super::square::{Square, Squares};
use super::{Board, Move};
use crate::Refusal;
use crate::typed_text::excerpt;

/// Only composed positions have more routes than this.
const MOST_OTHER_ROUTES: usize = 200;

impl Board {
    /// The canonical spelling of one of this board's moves: `c3-d4`, or every landing square of
    /// the route that comes first in byte order, `c3xe5xg7`.
    pub fn write_move(&self, legal: Move) -> String {
        let mut best: Option<(bool, String)> = None;
        self.for_each_route(legal.from, legal.captured, |route| {
            if route.made == legal {
                let rival = (!route.complete, self.rules.join(route.squares, "x"));
                if best.as_ref().is_none_or(|best| rival < *best) {
                    best = Some(rival);
                }
            }
        });
        best.map_or_else(
            || self.rules.join(&[legal.from, legal.to], "-"),
            |best| best.1,
        )
    }

    pub(super) fn write_moves(&self, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        let mut texts: Vec<_> = moves.into_iter().map(|one| self.write_move(one)).collect();
        texts.sort_unstable();
        texts
    }
}

impl Ruleset {
    pub(super) fn join(&self, squares: &[Square], mark: &str) -> String {
        let names: Vec<String> = squares.iter().map(|&square| self.name(square)).collect();
        names.join(mark)
    }

    fn unreadable(&self, text: &str) -> Refusal {
        let example = match (self.numbered, self.grid.size) {
            (false, _) => "c3-d4",
            (true, 8) => "11-15",
            (true, _) => "32-28",
        };
        Refusal::unreadable_move(text, example)
    }

    /// Reads the squares that a lower-case text names, with or without marks between them.
    pub(super) fn read_squares(&self, mut rest: &str, whole: &str) -> Result<Vec<Square>, Refusal> {
        let mut squares = Vec::new();
        while !rest.is_empty() {
            let file = usize::from(rest.starts_with(|symbol| ('a'..='w').contains(&symbol)));
            let digits = rest[file..].bytes().take_while(u8::is_ascii_digit).count();
            if digits == 0 || squares.len() == LONGEST_ROUTE {
                return Err(self.unreadable(whole));
            }
            let (name, after) = rest.split_at(file + digits);
            squares.push(self.square(name).ok_or_else(|| {
                let name = excerpt(name);
                let message = format!("{name} is not a dark square of this board");
                Refusal::new("not_a_square", message).with("point", name)
            })?);
            let after = after.trim_start();
            rest = after
                .strip_prefix(['-', 'x', ':'])
                .unwrap_or(after)
                .trim_start();
            if rest.is_empty() && !after.is_empty() {
                return Err(self.unreadable(whole));
            }
        }
        Ok(squares)
    }
}

/// A Russian keyboard gives Cyrillic letters that look the same.
pub(crate) fn lower_latin(symbol: char) -> char {
    match symbol {
        'а' | 'А' => 'a',
        'с' | 'С' => 'c',
        'е' | 'Е' => 'e',
        'х' | 'Х' => 'x',
        _ => symbol.to_ascii_lowercase(),
    }
}

/// The squares of a typed move: its origin, any of its landings, and its destination.
pub(super) struct Typed<'a> {
    pub squares: &'a [Square],
    pub from: Square,
    pub to: Square,
}

impl Typed<'_> {
    /// Whether `route` has the typed ends, and passes the typed landings in their order.
    pub fn fits(&self, route: &[Square]) -> bool {
        let mut ahead = route.iter();
        route.last() == Some(&self.to)
            && self
                .squares
                .iter()
                .all(|typed| ahead.any(|square| square == typed))
    }
}

impl Table {
    pub fn write(&self, choice: Choice) -> String {
        match choice {
            Choice::Move(made) | Choice::Lapse(made) => self.board.write_move(made),
            Choice::Huff(square) => format!("huff:{}", self.board.rules.name(square)),
            Choice::Demand => "demand".to_owned(),
        }
    }

    /// The routes that [`Table::write`] passes over, each with what it writes instead.
    pub fn other_routes(&self) -> Vec<(String, String)> {
        let (board, mut others) = (&self.board, Vec::new());
        self.for_each_choice(|choice| {
            let (Choice::Move(made) | Choice::Lapse(made)) = choice else {
                return;
            };
            if made.captured.count_ones() < 2 || others.len() == MOST_OTHER_ROUTES {
                return;
            }
            let (canonical, complete) = (board.write_move(made), choice == Choice::Move(made));
            board.for_each_route(made.from, made.captured, |route| {
                if route.made == made
                    && route.complete == complete
                    && others.len() < MOST_OTHER_ROUTES
                {
                    let text = board.rules.join(route.squares, "x");
                    others.extend((text != canonical).then(|| (text, canonical.clone())));
                }
            });
        });
        others
    }

    pub fn read(&self, text: &str) -> Result<Choice, Refusal> {
        let rules = self.board.rules;
        let lower: String = text.trim().chars().map(lower_latin).collect();
        if lower == "demand" {
            return self.check_answerable().map(|()| Choice::Demand);
        }
        if let Some(rest) = lower.strip_prefix("huff") {
            self.check_answerable()?;
            return match rules.read_squares(rest.trim_start_matches([':', ' ']), text)?[..] {
                [square] if Squares(self.huffable()).contains(square) => Ok(Choice::Huff(square)),
                [square] => Err(self.cannot_huff(square)),
                _ => Err(Refusal::unreadable_move(text, "huff:c3")),
            };
        }
        match lower.as_bytes() {
            [b'a'..=b'j', b'a'..=b'j' | b'x' | b':' | b'-', ..] => self.read_short(&lower, text),
            _ => self.read_by_squares(&lower, text),
        }
    }

    /// Russian short notation names only the origin's file: `cd4`, `d:f6`.
    fn read_short(&self, lower: &str, text: &str) -> Result<Choice, Refusal> {
        let ((file, rest), mut fitting) = (lower.split_at(1), Vec::new());
        for rank in 1..=self.board.size() {
            match self.read_by_squares(&format!("{file}{rank}{rest}"), text) {
                Ok(choice) => fitting.push(choice),
                Err(refusal) if refusal.reason == "ambiguous_move" => return Err(refusal),
                Err(_) => {}
            }
        }
        self.only_one(&fitting, || self.board.rules.unreadable(text))
    }

    fn read_by_squares(&self, lower: &str, text: &str) -> Result<Choice, Refusal> {
        let rules = self.board.rules;
        let squares = &rules.read_squares(lower, text)?[..];
        let &[from, .., to] = squares else {
            return Err(rules.unreadable(text));
        };
        let typed = Typed { squares, from, to };
        let fitting = self.candidates(&typed, lower.contains(['x', ':']));
        self.only_one(&fitting, || self.explain(&typed))
    }

    fn only_one(
        &self,
        fitting: &[Choice],
        if_none: impl FnOnce() -> Refusal,
    ) -> Result<Choice, Refusal> {
        match *fitting {
            [] => Err(if_none()),
            [only] => Ok(only),
            ref several => {
                let texts = several.iter().map(|&choice| self.write(choice));
                Err(Refusal::ambiguous_move(texts.collect()))
            }
        }
    }

    /// The choices that fit best: one spelled out in full, or else all that the squares fit.
    fn candidates(&self, typed: &Typed, marked_as_capture: bool) -> Vec<Choice> {
        let (mut step, mut captures) = (None, Vec::new());
        self.for_each_choice(|choice| {
            if let Choice::Move(made) | Choice::Lapse(made) = choice
                && (made.from, made.to) == (typed.from, typed.to)
            {
                if made.is_capture() {
                    captures.push((made, choice));
                } else if typed.squares.len() == 2 {
                    step = Some(choice);
                }
            }
        });
        let (mut in_full, mut fitting) = (None, Vec::new());
        let victims = captures
            .iter()
            .fold(0, |all, (made, _)| all | made.captured);
        self.board.for_each_route(typed.from, victims, |route| {
            if typed.fits(route.squares)
                && let Some(&(_, choice)) = captures.iter().find(|(made, _)| *made == route.made)
            {
                if route.squares == typed.squares {
                    in_full = Some(choice);
                } else if !fitting.contains(&choice) {
                    fitting.push(choice);
                }
            }
        });
        // A king may reach one square both by a step and by a capture that goes round.
        let step = step.filter(|_| !marked_as_capture || fitting.is_empty());
        in_full.or(step).map_or(fitting, |choice| vec![choice])
    }
}
