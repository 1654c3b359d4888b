//! A game as it is written, with nothing checked. Every reader makes these.

use super::{BadGame, notes, score};
use crate::Refusal;
use crate::typed_text::tidy;

/// Of one game: its moves with those of its variations, how deep they nest, and its text.
pub(super) const MOST_MOVES: usize = 150_000;
pub(super) const DEEPEST: usize = 200;
pub(super) const MOST_BYTES: usize = 1 << 20;
const MOST_TAGS: usize = 200;

/// The index of the main line in [`RawGame::lines`].
pub(super) const MAIN: usize = 0;

#[derive(Debug)]
pub(super) struct RawGame {
    pub number: usize,
    /// In an archive, the name of the packed file.
    pub file: Option<String>,
    /// Where it starts. Such a place is a line, or a byte if the game `is_binary`.
    pub at: usize,
    pub is_binary: bool,
    /// Names and values, in the file's order.
    pub tags: Vec<(String, String)>,
    pub lines: Vec<RawLine>,
    /// The score or `*` that ends the moves.
    pub closing: Option<String>,
    /// What kept the game from being taken in, with its place.
    pub fault: Option<(Refusal, usize)>,
    moves: usize,
    bytes: usize,
}

#[derive(Debug, Default)]
pub(super) struct RawLine {
    /// Stands before the first move.
    pub comment: String,
    pub moves: Vec<RawMove>,
    /// The index of a move, and that of a line in its place.
    pub branches: Vec<(usize, usize)>,
    parent: Option<(usize, usize)>,
    depth: usize,
}

#[derive(Debug, Default)]
pub(super) struct RawMove {
    pub text: String,
    pub at: usize,
    /// The move number in front of it.
    pub number: Option<u32>,
    pub comment: String,
    pub glyphs: Vec<u8>,
}

pub(super) fn too_long(field: &str, most: usize, unit: &str) -> Refusal {
    let message = format!("a game may have {most} {unit}");
    Refusal::new("too_long", message)
        .with("field", field)
        .with("max", most as u64)
}

/// Readers and the writer share these limits, so that whatever is written can be read.
pub(super) fn check_size(moves: usize, bytes: usize, tags: usize) -> Result<(), Refusal> {
    if moves > MOST_MOVES {
        Err(too_long("moves", MOST_MOVES, "moves with its variations"))
    } else if bytes > MOST_BYTES {
        Err(too_long("notes", MOST_BYTES >> 10, "KiB of text"))
    } else if tags > MOST_TAGS {
        Err(too_long("tags", MOST_TAGS, "tags"))
    } else {
        Ok(())
    }
}

/// `defect` says in English what a reader found.
pub(super) fn damaged(defect: impl std::fmt::Display) -> Refusal {
    Refusal::new("damaged_file", format!("the file is damaged: {defect}"))
}

pub(super) fn unclosed(what: &str, mark: &str) -> Refusal {
    let message = format!("a {what} is not closed with {mark}");
    Refusal::new("unclosed", message).with("mark", mark)
}

impl RawGame {
    pub fn at_line(line: usize) -> Self {
        Self {
            number: 0,
            file: None,
            at: line,
            is_binary: false,
            tags: Vec::new(),
            lines: vec![RawLine::default()],
            closing: None,
            fault: None,
            moves: 0,
            bytes: 0,
        }
    }

    pub fn at_byte(byte: usize) -> Self {
        Self {
            is_binary: true,
            ..Self::at_line(byte)
        }
    }

    /// Stands for what could not be read at all.
    pub fn failed(cause: Refusal, byte: usize) -> Self {
        let mut game = Self::at_byte(byte);
        game.fail(cause, byte);
        game
    }

    /// The first fault stands, and the game takes nothing in after it.
    pub fn fail(&mut self, cause: Refusal, at: usize) {
        self.fault.get_or_insert((cause, at));
    }

    pub fn bad(&self, at: usize, cause: Refusal) -> Box<BadGame> {
        Box::new(BadGame {
            number: self.number,
            file: self.file.clone(),
            line: if self.is_binary { 0 } else { at },
            byte: self.is_binary.then_some(at),
            bad_move: None,
            guessed: None,
            cause,
        })
    }

    fn has_room(&mut self, moves: usize, bytes: usize) -> bool {
        self.moves = self.moves.saturating_add(moves);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.fault.is_none()
            && let Err(cause) = check_size(self.moves, self.bytes, self.tags.len())
        {
            self.fail(cause, self.at);
        }
        self.fault.is_none()
    }

    pub fn place_of_tag(&self, name: &str) -> Option<usize> {
        (self.tags.iter()).position(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    /// The value of a tag, unless it is one of the ways to say "unknown".
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = &self.tags[self.place_of_tag(name)?];
        let shown =
            value.trim_matches(|symbol: char| symbol.is_whitespace() || symbol.is_control());
        (!matches!(shown, "" | "?")).then_some(value)
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        if self.fault.is_some() {
            return;
        }
        let tag = (name.to_owned(), value.to_owned());
        match self.place_of_tag(name) {
            Some(place) => self.tags[place] = tag,
            None => self.tags.push(tag),
        }
        self.has_room(0, name.len() + value.len());
    }

    /// For formats that have every field, filled or not.
    pub fn set_field(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            self.set_tag(name, value.trim());
        }
    }

    pub fn main_line(&self) -> &[RawMove] {
        &self.lines[MAIN].moves
    }

    pub fn push_move(&mut self, line: usize, text: String, at: usize, number: Option<u32>) {
        if self.has_room(1, text.len()) {
            self.lines[line].moves.push(RawMove {
                text,
                at,
                number,
                ..RawMove::default()
            });
        }
    }

    /// Comments on the last move of a line, or on the line if it has none yet.
    pub fn comment(&mut self, line: usize, text: &str) {
        if !text.is_empty() && self.has_room(0, text.len()) {
            let line = &mut self.lines[line];
            let last = line.moves.last_mut().map(|last| &mut last.comment);
            notes::append(last.unwrap_or(&mut line.comment), text);
        }
    }

    /// Marks the last move of a line. With none, as in `32-28(?)`, it is the move before the line.
    pub fn mark(&mut self, line: usize, glyph: u8) {
        let last = self.lines[line].moves.len().checked_sub(1);
        let place = last.map(|last| (line, last)).or(self.lines[line].parent);
        if let Some((line, index)) = place
            && let Some(marked) = self.lines[line].moves.get_mut(index)
        {
            notes::add_glyph(&mut marked.glyphs, glyph);
        }
    }

    /// Starts a line in place of a move, and gives its index.
    pub fn branch(&mut self, line: usize, index: usize, at: usize) -> usize {
        // In place of a variation's first move is in place of the move that it replaces.
        let (parent, index) = match self.lines[line].parent {
            Some(fork) if index == 0 => fork,
            _ => (line, index),
        };
        let (depth, new) = (self.lines[parent].depth + 1, self.lines.len());
        if depth > DEEPEST {
            self.fail(too_long("depth", DEEPEST, "levels of variations"), at);
        }
        if !self.has_room(usize::from(new > MOST_MOVES) * MOST_MOVES, 0) {
            return MAIN;
        }
        self.lines[parent].branches.push((index, new));
        self.lines.push(RawLine {
            parent: Some((parent, index)),
            depth,
            ..RawLine::default()
        });
        new
    }

    /// A score such as `2-8` looks like a move, so only the `Result` tag can tell that it is none.
    pub fn take_score_from_moves(&mut self) {
        let result = self.tag("result").map(|tag| tidy(tag).replace(' ', ""));
        let result = result.filter(|tag| self.closing.is_none() && score::of_tag(tag).is_some());
        let moves = &mut self.lines[MAIN].moves;
        if let Some(last) = moves.pop_if(|last| Some(&last.text) == result.as_ref()) {
            self.comment(MAIN, &last.comment);
            self.closing = Some(last.text);
        }
    }

    /// The moves of a line from `first` on as they were written, with all that hangs on them.
    pub fn spell(&self, line: usize, first: usize, comment: fn(&str) -> String) -> String {
        let (line, mut words) = (&self.lines[line], Vec::new());
        let said = |text: &str| (!text.is_empty()).then(|| comment(text));
        let side_line = |&(_, line): &(usize, usize)| format!("({})", self.spell(line, 0, comment));
        let mut branches = line.branches.clone();
        branches.retain(|&(index, _)| index >= first);
        branches.sort_unstable();
        let mut branches = branches.iter().peekable();
        words.extend(said(&line.comment).filter(|_| first == 0));
        for (index, written) in line.moves.iter().enumerate().skip(first) {
            words.extend(written.number.map(|number| format!("{number}.")));
            words.push(notes::marked(&written.text, &written.glyphs));
            words.extend(said(&written.comment));
            while let Some(branch) = branches.next_if(|branch| branch.0 == index) {
                words.push(side_line(branch));
            }
        }
        words.extend(branches.map(side_line));
        words.join(" ")
    }
}
