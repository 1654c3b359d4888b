//! A position as points and pieces, in one form for every game.

use boardhall_engine::{self as engine, draughts};
use boardhall_protocol::{PerSeat, Seat, State};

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
    /// Reads a state's position. None for a game from a later release.
    pub fn of(state: &State) -> Option<Self> {
        let (rows, rest) = state
            .position
            .split_once(' ')
            .unwrap_or((&state.position, ""));
        match state.game.as_str() {
            "draughts" => read_draughts(&state.variant, &state.position),
            "morris" => read_morris(rows, rest),
            "xiangqi" => read_rows(rows, (9, 10), 0),
            "junqi" => read_rows(rows, (5, 12), 1),
            _ => None,
        }
    }

    /// The piece on the point of this name.
    pub fn piece(&self, name: &str) -> Option<Piece> {
        let is_named = |point: &&Point| point.name.eq_ignore_ascii_case(name);
        self.points.iter().find(is_named)?.piece
    }
}

fn lettered(file: u8, rank: u8, lowest_rank: u8, piece: Option<Piece>) -> Point {
    let name = format!("{}{}", char::from(b'a' + file), rank + lowest_rank);
    Point {
        name,
        file,
        rank,
        piece,
    }
}

fn seat(is_first: bool) -> Seat {
    if is_first { Seat::First } else { Seat::Second }
}

fn read_draughts(variant: &str, position: &str) -> Option<Board> {
    let board = draughts::Board::new(variant, Some(position)).ok()?;
    let numbered = !position.contains(|letter: char| letter.is_ascii_lowercase());
    let first_is_on_move = board.turn() == engine::Seat::First;
    let mut points = Vec::new();
    for rank in (0..board.size()).rev() {
        for square in (0..board.size()).filter_map(|file| draughts::Square::new(file, rank)) {
            let piece = board.piece(square).map(|piece| Piece {
                seat: seat((piece.color == board.mover()) == first_is_on_move),
                kind: if piece.king { 'K' } else { 'M' },
            });
            let mut point = lettered(square.file(), rank, 1, piece);
            if numbered {
                point.name = (points.len() + 1).to_string();
            }
            points.push(point);
        }
    }
    Some(Board {
        points,
        in_hand: None,
    })
}

fn read_morris(rows: &str, rest: &str) -> Option<Board> {
    let mut men = rows.chars().filter(|&letter| letter != '/');
    let mut points = Vec::new();
    for (rank, file) in (0..7)
        .rev()
        .flat_map(|rank| (0..7).map(move |file| (rank, file)))
    {
        let mut point = lettered(file, rank, 1, None);
        if engine::morris::Point::named(&point.name).is_some() {
            let man = men.next()?;
            point.piece = (man != '.').then(|| Piece {
                seat: seat(man == 'W'),
                kind: 'M',
            });
            points.push(point);
        }
    }
    let mut hands = rest.split(' ').skip(1).map(|count| count.parse().ok());
    let in_hand = Some([hands.next()??, hands.next()??].into());
    Some(Board { points, in_hand })
}

/// Rows of letters, in which a digit counts empty points and the first seat has the upper case.
fn read_rows(text: &str, (files, ranks): (u8, u8), lowest_rank: u8) -> Option<Board> {
    let (mut rows, mut points) = (text.split('/'), Vec::new());
    for rank in (0..ranks).rev() {
        let mut row = rows.next()?.chars().flat_map(|letter| {
            let piece = Piece {
                seat: seat(letter.is_ascii_uppercase()),
                kind: letter.to_ascii_uppercase(),
            };
            match letter.to_digit(10) {
                Some(empty) => std::iter::repeat_n(None, empty as usize),
                None => std::iter::repeat_n(Some(piece), 1),
            }
        });
        for file in 0..files {
            points.push(lettered(file, rank, lowest_rank, row.next()?));
        }
    }
    Some(Board {
        points,
        in_hand: None,
    })
}
