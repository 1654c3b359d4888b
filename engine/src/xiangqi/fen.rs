//! Positions as text (FEN), and the checks that keep impossible ones out.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::board::Board;
use super::piece::{Kind, Piece, colour};
use super::point::{FILES, Point, RANKS};
use crate::typed_text::{excerpt, tidy};
use crate::{Refusal, Seat};

pub(super) const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

/// All that a position text holds.
pub(super) struct Fen {
    pub(super) board: Board,
    pub(super) plies_since_capture: u32,
    pub(super) move_number: u32,
}

pub(super) fn read(text: &str) -> Result<Fen, Refusal> {
    let text = tidy(text);
    let mut fields = text.split_whitespace().peekable();
    let placement = fields
        .next()
        .ok_or_else(|| Refusal::wrong_shape("it is empty", START))?;
    let turn = match fields.next() {
        None | Some("w" | "W" | "r" | "R") => Seat::First,
        Some("b" | "B") => Seat::Second,
        Some(other) => {
            let other = excerpt(other);
            let defect = format!("the side to move is w or b, not \"{other}\"");
            return Err(Refusal::stray_text(other, defect));
        }
    };
    let board = read_placement(placement, turn)?;
    check_possible(&board)?;
    // Chess has castling and en passant here.
    for _ in 0..2 {
        fields.next_if_eq(&"-");
    }
    let mut counter = |name: &str| match fields.next() {
        None | Some("-") => Ok(0),
        Some(field) => field.parse::<u32>().map_err(|_| {
            let (field, most) = (excerpt(field), u32::MAX);
            let defect = format!("the {name} is a number from 0 to {most}, not \"{field}\"");
            Refusal::stray_text(field, defect)
        }),
    };
    let fen = Fen {
        board,
        plies_since_capture: counter("count of plies since a capture")?,
        move_number: counter("move number")?.max(1),
    };
    match fields.next().map(excerpt) {
        Some(extra) => Err(Refusal::stray_text(
            &extra,
            format!("\"{extra}\" follows the last field"),
        )),
        None => Ok(fen),
    }
}

fn read_placement(placement: &str, turn: Seat) -> Result<Board, Refusal> {
    let rows = placement.split('/');
    let count = rows.clone().count();
    if count != usize::from(RANKS) {
        let defect = format!("it needs 10 ranks parted by \"/\", and has {count}");
        return Err(Refusal::row_count(RANKS.into(), count, defect));
    }
    let mut board = Board::empty(turn);
    for (rank, row) in (0..RANKS).rev().zip(rows) {
        let wrong_width = |defect| Refusal::row_width(rank, FILES.into(), defect);
        let too_long = || wrong_width(format!("rank {rank} has more than 9 points"));
        let mut file = 0;
        for symbol in row.chars() {
            if let Some(gap @ 1..) = symbol.to_digit(10) {
                file += gap as u8;
            } else {
                let kind = Kind::from_letter(symbol).ok_or_else(|| {
                    Refusal::stray_text(symbol, format!("{symbol:?} on rank {rank} is not a piece"))
                })?;
                let red = symbol.is_ascii_uppercase();
                let seat = if red { Seat::First } else { Seat::Second };
                let point = Point::new(file, rank).ok_or_else(too_long)?;
                board.put(Piece { seat, kind }, point);
                file += 1;
            }
            if file > FILES {
                return Err(too_long());
            }
        }
        if file < FILES {
            return Err(wrong_width(format!(
                "rank {rank} has {file} of its 9 points"
            )));
        }
    }
    Ok(board)
}

fn check_possible(board: &Board) -> Result<(), Refusal> {
    for seat in Seat::BOTH {
        let side = colour(seat);
        if board.pieces(seat, Kind::General).is_empty() {
            return Err(
                Refusal::bad_position("no_general", format!("{side} has no general"))
                    .with_side(side),
            );
        }
        for kind in Kind::ALL {
            let (mut pieces, name) = (board.pieces(seat, kind), kind.name());
            let most = match kind {
                Kind::General => 1,
                Kind::Soldier => 5,
                _ => 2,
            };
            let count = pieces.len();
            if count > most {
                let defect = format!("{side} has {count} {name}s, and may have {most}");
                return Err(Refusal::bad_position("too_many_of_kind", defect)
                    .with_side(side)
                    .with("piece", name)
                    .with("max", most as u64));
            }
            if let Some(point) = pieces.find(|point| !can_stand(kind, point.seen_by(seat))) {
                let defect = format!("{side}'s {name} can never reach {point}");
                return Err(Refusal::bad_position("unreachable_point", defect)
                    .with_side(side)
                    .with("piece", name)
                    .with("point", point.to_string()));
            }
        }
    }
    let waiting = board.turn().other();
    let checkers = board.checkers(waiting);
    if checkers.has(board.general(board.turn())) {
        let defect = "the generals face each other on an open file";
        return Err(Refusal::bad_position("generals_facing", defect));
    }
    if !checkers.is_empty() {
        let side = colour(waiting);
        let defect = format!("{side} is in check but not to move");
        return Err(Refusal::bad_position("waiting_in_check", defect).with_side(side));
    }
    Ok(())
}

/// Whether a red piece can ever get to a point.
fn can_stand(kind: Kind, point: Point) -> bool {
    let (file, rank) = (point.file(), point.rank());
    match kind {
        Kind::General => point.in_palace(Seat::First),
        Kind::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
        Kind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        Kind::Soldier => rank >= 5 || rank >= 3 && file % 2 == 0,
        Kind::Horse | Kind::Chariot | Kind::Cannon => true,
    }
}

/// The normal start.
impl Default for Board {
    fn default() -> Self {
        START.parse().expect("the start is a possible position")
    }
}

/// Reads a FEN and drops its counters.
impl FromStr for Board {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Ok(read(text)?.board)
    }
}

/// The first two fields of a FEN: the placement and the side to move.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..RANKS).rev() {
            let mut gap = 0;
            for point in (0..FILES).filter_map(|file| Point::new(file, rank)) {
                let piece = self.piece_at(point);
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || point.file() == FILES - 1) {
                    formatter.write_char(char::from(b'0' + std::mem::take(&mut gap)))?;
                }
                if let Some(Piece { seat, kind }) = piece {
                    let letter = [b"KABNRCP", b"kabnrcp"][seat.index()][kind as usize];
                    formatter.write_char(char::from(letter))?;
                }
            }
            formatter.write_char(if rank > 0 { '/' } else { ' ' })?;
        }
        formatter.write_char(['w', 'b'][self.turn().index()])
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
