//! The names of squares, and positions as text.

use std::fmt;

use super::ruleset::Ruleset;
use super::square::{Square, Squares};
use super::{Board, Color};
use crate::Refusal;
use crate::typed_text::excerpt;

impl Ruleset {
    pub(super) fn name(&self, square: Square) -> String {
        match self.numbered {
            true => self.number(square).to_string(),
            false => format!("{}{}", char::from(b'a' + square.file()), square.rank() + 1),
        }
    }

    /// The names of a set's squares, in the order of position texts.
    pub(super) fn names(&self, set: u64) -> Vec<String> {
        self.in_order(set).map(|square| self.name(square)).collect()
    }

    fn in_order(&self, set: u64) -> impl Iterator<Item = Square> {
        let mut squares: Vec<Square> = Squares(set).collect();
        squares.sort_unstable_by_key(|&square| match self.numbered {
            true => (0, self.number(square)),
            false => (square.file(), square.rank()),
        });
        squares.into_iter()
    }

    pub(super) fn number(&self, square: Square) -> u8 {
        let size = self.grid.size;
        (size - 1 - square.rank()) * (size / 2) + square.file() / 2 + 1
    }

    /// Reads a number or a lower-case file and rank; every variant takes both.
    pub(super) fn square(&self, name: &str) -> Option<Square> {
        let number = |digits: &str| match digits.bytes().all(|byte| byte.is_ascii_digit()) {
            true => digits.parse::<u8>().ok()?.checked_sub(1),
            false => None,
        };
        let square = match name.as_bytes().first()? {
            file @ b'a'..=b'z' => Square::new(file - b'a', number(&name[1..])?)?,
            _ => {
                let (index, per_rank) = (number(name)?, self.grid.size / 2);
                let rank = (self.grid.size - 1).checked_sub(index / per_rank)?;
                Square::new(index % per_rank * 2 + rank % 2, rank)?
            }
        };
        (square.bit() & self.grid.squares != 0).then_some(square)
    }

    /// Reads one square, or a range of numbers such as `31-50`.
    fn squares(&self, text: &str) -> Option<u64> {
        let Some((first, last)) = text.split_once('-') else {
            return self.square(text).map(Square::bit);
        };
        let numbers = self.number(self.square(first)?)..=self.number(self.square(last)?);
        let inside = Squares(self.grid.squares).filter(|at| numbers.contains(&self.number(*at)));
        inside.map(Square::bit).reduce(|set, bit| set | bit)
    }
}

fn wrong_shape() -> Refusal {
    let example = "W:Wa1,Kc3:Bh8";
    let defect = format!("write the side to move, White's pieces and Black's, like {example}");
    Refusal::wrong_shape(&defect, example)
}

impl Board {
    pub(super) fn read(rules: &'static Ruleset, text: &str) -> Result<Self, Refusal> {
        let text = text.replace(char::is_whitespace, "").to_ascii_lowercase();
        let mut fields = text.trim_end_matches(['.', ':']).split(':');
        let mover = match fields.next() {
            Some("w") => Color::White,
            Some("b") => Color::Black,
            _ => return Err(wrong_shape()),
        };
        let (mut sides, mut kings) = ([None; 2], 0);
        for field in fields {
            let (side, list) = match field.split_at_checked(1) {
                Some(("w", list)) if sides[0].is_none() => (0, list),
                Some(("b", list)) if sides[1].is_none() => (1, list),
                // Some sites append move counters.
                Some(("h" | "f", count)) if count.parse::<u32>().is_ok() => continue,
                _ => return Err(wrong_shape()),
            };
            let taken = sides[1 - side].unwrap_or(0);
            let (pieces, crowned) = read_pieces(rules, list, taken)?;
            sides[side] = Some(pieces);
            kings |= crowned;
        }
        let [Some(white), Some(black)] = sides else {
            return Err(wrong_shape());
        };
        let board = Self::arrange(rules, mover, [white, black], kings);
        board.defect().map_or(Ok(board), Err)
    }

    fn defect(&self) -> Option<Refusal> {
        let grid = &self.rules.grid;
        let most = grid.home[0].count_ones();
        for color in [Color::White, Color::Black] {
            let count = self.side(color).count_ones();
            if count > most {
                let side = format!("{color:?}");
                let defect = format!("{side} has {count} pieces, but starts with {most}");
                return Some(Refusal::too_many_pieces(&side, most, defect));
            }
            let uncrowned = self.men(color).0 & grid.far_rank[color as usize];
            if let Some(square) = self.rules.names(uncrowned).first() {
                let defect =
                    format!("the man on {square} is on its far rank, so it must be a king");
                return Some(
                    Refusal::bad_position("uncrowned_man", defect).with("point", square.as_str()),
                );
            }
        }
        (self.own | self.enemy == 0)
            .then(|| Refusal::bad_position("empty_board", "there are no pieces"))
    }
}

/// Reads one side's list into its pieces, and the kings among them.
fn read_pieces(rules: &Ruleset, list: &str, taken: u64) -> Result<(u64, u64), Refusal> {
    let (mut pieces, mut kings) = (0, 0);
    for entry in list.split(',').filter(|entry| !entry.is_empty()) {
        let name = entry.strip_prefix('k').unwrap_or(entry);
        let Some(set) = rules.squares(name) else {
            let point = excerpt(name);
            let defect = format!("\"{point}\" is not a dark square of this board");
            return Err(Refusal::bad_position("not_a_square", defect).with("point", point));
        };
        if let Some(square) = rules.names(set & (pieces | taken)).first() {
            let defect = format!("{square} holds two pieces");
            return Err(
                Refusal::bad_position("shared_point", defect).with("point", square.as_str())
            );
        }
        pieces |= set;
        if name != entry {
            kings |= set;
        }
    }
    Ok((pieces, kings))
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = [Color::White, Color::Black].map(|color| {
            let entries = self.rules.in_order(self.side(color)).map(|square| {
                let crown = if self.kings & square.bit() != 0 {
                    "K"
                } else {
                    ""
                };
                format!("{crown}{}", self.rules.name(square))
            });
            entries.collect::<Vec<_>>().join(",")
        });
        let mover = if self.mover == Color::White { 'W' } else { 'B' };
        write!(formatter, "{mover}:W{white}:B{black}")
    }
}
