//! A position as one viewer sees it, and its text.

use std::fmt::{self, Write};

use super::Rank;
use super::army::ARMY_SIZE;
use super::geometry::{POINT_COUNT, Point, points_of_rank};
use crate::{Refusal, Seat};

pub(super) const COLOURS: [&str; 2] = ["Red", "Blue"];
const EXAMPLE: &str = "1f3/5/5/p4/5/5/5/5/P4/5/5/1F3 r";

#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(crate) sides: [u64; 2],
    /// `None` on an empty point, and for a piece whose rank is hidden.
    pub(crate) ranks: [Option<Rank>; POINT_COUNT],
    pub(crate) turn: Seat,
}

impl Sight {
    pub(crate) const fn empty(turn: Seat) -> Self {
        Self {
            sides: [0; 2],
            ranks: [None; POINT_COUNT],
            turn,
        }
    }

    pub(crate) fn put(&mut self, point: Point, seat: Seat, rank: Option<Rank>) {
        self.sides[seat.index()] |= point.bit();
        self.ranks[point.index()] = rank;
    }

    pub(crate) fn owner(&self, point: Point) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|seat| self.sides[seat.index()] & point.bit() != 0)
    }

    pub(crate) fn read(text: &str) -> Result<Self, Refusal> {
        let (ranks, turn) = match text.trim().rsplit_once(' ') {
            Some((ranks, "r" | "R")) => (ranks, Seat::First),
            Some((ranks, "b" | "B")) => (ranks, Seat::Second),
            _ => {
                let defect = "it must end with a space and r or b, for the side to move";
                return Err(Refusal::wrong_shape(defect, EXAMPLE));
            }
        };
        let count = ranks.split('/').count();
        if count != 12 {
            let defect = format!("there must be 12 ranks, not {count}");
            return Err(Refusal::row_count(12, count, defect));
        }
        let mut sight = Self::empty(turn);
        for (row, number) in ranks.split('/').zip((1..=12).rev()) {
            let cells = read_row(row).map_err(|width| {
                let defect = format!("rank {number} has 5 points, not {width}");
                Refusal::row_width(number as u8, 5, defect)
            })?;
            for (cell, point) in cells.into_iter().zip(points_of_rank(number)) {
                let Some(letter) = cell else { continue };
                let seat = Seat::BOTH[usize::from(letter.is_ascii_lowercase())];
                let rank = Rank::lettered(letter);
                if rank.is_none() && !matches!(letter, 'X' | 'x') {
                    let defect = format!("{letter:?} on {point} is not a piece");
                    return Err(Refusal::stray_text(letter, defect));
                }
                sight.put(point, seat, rank);
            }
        }
        for (side, colour) in sight.sides.into_iter().zip(COLOURS) {
            if side.count_ones() as usize > ARMY_SIZE {
                let defect = format!("a side has more than {ARMY_SIZE} pieces");
                return Err(Refusal::too_many_pieces(colour, ARMY_SIZE as u32, defect));
            }
        }
        Ok(sight)
    }
}

impl fmt::Display for Sight {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for number in (1..=12).rev() {
            let cells = points_of_rank(number).map(|point| {
                let letter = self.ranks[point.index()].map_or('X', Rank::letter);
                self.owner(point).map(|seat| match seat {
                    Seat::First => letter,
                    Seat::Second => letter.to_ascii_lowercase(),
                })
            });
            write_row(formatter, cells)?;
            formatter.write_char(if number > 1 { '/' } else { ' ' })?;
        }
        formatter.write_char(['r', 'b'][self.turn.index()])
    }
}

/// The five points of a row, each a symbol or empty, or else the number of points that it has.
pub(super) fn read_row(text: &str) -> Result<[Option<char>; 5], usize> {
    let mut cells = [None; 5];
    let mut width = 0;
    for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
        match symbol {
            '1'..='9' => width += symbol as usize - '0' as usize,
            '.' | '_' | '-' => width += 1,
            _ => {
                if let Some(cell) = cells.get_mut(width) {
                    *cell = Some(symbol);
                }
                width += 1;
            }
        }
    }
    if width == 5 { Ok(cells) } else { Err(width) }
}

/// Writes symbols, with a digit for each run of empty points.
pub(super) fn write_row(
    out: &mut impl Write,
    cells: impl Iterator<Item = Option<char>>,
) -> fmt::Result {
    let mut cells = cells.peekable();
    while let Some(cell) = cells.next() {
        let mut run = b'1';
        while cell.is_none() && cells.next_if_eq(&None).is_some() {
            run += 1;
        }
        out.write_char(cell.unwrap_or(run.into()))?;
    }
    Ok(())
}
