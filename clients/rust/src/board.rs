//! A position as points and pieces, in one form for every game.

use boardhall_protocol::{PerSeat, Seat, State};

use crate::variant_of;

/// The board as one receiver sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// Every point on which a piece can stand, from the highest rank down, each from file `a`.
    pub points: Vec<Point>,
    /// Morris: the men that each seat has yet to place.
    pub in_hand: Option<PerSeat<u32>>,
}

/// A place on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Point {
    /// As moves write it, such as `d2` or `32`.
    pub name: String,
    /// The column, from 0 at file `a`.
    pub file: u8,
    /// The row, from 0 at the lowest rank.
    pub rank: u8,
    /// What stands there.
    pub piece: Option<Piece>,
}

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its owner.
    pub seat: Seat,
    /// `M` for a man and `K` for a king in draughts and morris. Otherwise the upper-case letter
    /// of the position text, with `X` for a piece that the receiver may not know.
    pub kind: char,
}

impl Board {
    /// Reads a state's position. None if its variant, or the way that it is written, is unknown.
    pub fn of(state: &State) -> Option<Self> {
        let variant = variant_of(state)?;
        let points = variant.points.iter().map(|point| Point {
            name: point.name.clone(),
            file: point.file,
            rank: point.rank,
            piece: None,
        });
        let mut board = Self {
            points: points.collect(),
            in_hand: None,
        };
        let sides = variant.sides.as_ref()?;
        let (rows, rest) = state
            .position
            .split_once(' ')
            .unwrap_or((&state.position, ""));
        match variant.position_format.as_deref()? {
            "piece_lists" => board.place_lists(&state.position, sides)?,
            "piece_rows" => board.place_rows(rows, |letter| {
                let seat = if letter.is_ascii_uppercase() {
                    Seat::First
                } else {
                    Seat::Second
                };
                let kind = letter.to_ascii_uppercase();
                kind.is_ascii_uppercase().then_some(Piece { seat, kind })
            })?,
            "colour_rows" => {
                board.place_rows(rows, |initial| {
                    Some(Piece {
                        seat: seat_of(initial, sides)?,
                        kind: 'M',
                    })
                })?;
                let mut hands = rest.split(' ').skip(1).map(|count| count.parse().ok());
                board.in_hand = Some([hands.next()??, hands.next()??].into());
            }
            _ => return None,
        }
        Some(board)
    }

    /// The piece on the point of this name.
    pub fn piece(&self, name: &str) -> Option<Piece> {
        let is_named = |point: &&Point| point.name.eq_ignore_ascii_case(name);
        self.points.iter().find(is_named)?.piece
    }

    fn place_lists(&mut self, position: &str, sides: &PerSeat<String>) -> Option<()> {
        for list in position.split(':').skip(1) {
            let mut letters = list.chars();
            let seat = seat_of(letters.next()?, sides)?;
            for entry in letters.as_str().split_terminator(',') {
                let (kind, name) = entry
                    .strip_prefix('K')
                    .map_or(('M', entry), |name| ('K', name));
                let point = self.points.iter_mut().find(|point| point.name == name)?;
                point.piece = Some(Piece { seat, kind });
            }
        }
        Some(())
    }

    /// A dot is one empty point, and a digit that many.
    fn place_rows(&mut self, rows: &str, piece: impl Fn(char) -> Option<Piece>) -> Option<()> {
        let mut next = 0;
        for cell in rows.chars().filter(|&cell| cell != '/') {
            let empty = if cell == '.' {
                Some(1)
            } else {
                cell.to_digit(10)
            };
            if empty.is_none() {
                self.points.get_mut(next)?.piece = Some(piece(cell)?);
            }
            next += empty.unwrap_or(1) as usize;
        }
        (next == self.points.len()).then_some(())
    }
}

/// The seat whose colour has this initial.
fn seat_of(initial: char, sides: &PerSeat<String>) -> Option<Seat> {
    let has_it = |seat: &Seat| sides.get(*seat).starts_with(initial.to_ascii_lowercase());
    [Seat::First, Seat::Second].into_iter().find(has_it)
}
