//! One player's secret arrangement, such as `DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL`.

use std::fmt::{self, Write};

use super::Rank;
use super::geometry::{CAMPS, HEADQUARTERS, Point, half, points};
use super::sight::{Sight, read_row, write_row};
use crate::typed_text::{excerpt, tidy};
use crate::{Refusal, Seat, Viewer};

/// Rows from the front, columns from the owner's left. Camps are `None`.
pub(super) struct Layout(pub(super) [[Option<Rank>; 5]; 6]);

/// The row and column of every point of a half.
pub(super) fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..30).map(|index| (index / 5, index % 5))
}

pub(crate) const fn may_start_on(rank: Rank, point: Point) -> bool {
    match rank {
        _ if CAMPS & point.bit() != 0 => false,
        Rank::Flag => HEADQUARTERS & point.bit() != 0,
        Rank::Mine => point.row() >= 4,
        Rank::Bomb => point.row() > 0,
        _ => true,
    }
}

/// Whether a position could be two layouts before the first move.
pub(crate) fn is_opening(sight: &Sight) -> bool {
    let fits =
        |point: Point| sight.ranks[point.index()].is_none_or(|rank| may_start_on(rank, point));
    sight.sides == Seat::BOTH.map(|seat| half(seat) & !CAMPS)
        && points(sight.sides[0] | sight.sides[1]).all(fits)
}

pub(super) fn check(text: &str) -> Result<String, Refusal> {
    Ok(Layout::read(text)?.to_string())
}

pub(super) fn position(layouts: [Option<&str>; 2], viewer: Viewer) -> Result<String, Refusal> {
    let mut sight = Sight::empty(Seat::First);
    for (seat, text) in Seat::BOTH.into_iter().zip(layouts) {
        let Some(text) = text else { continue };
        let Layout(rows) = Layout::read(&tidy(text))?;
        for (row, column) in cells() {
            if let Some(rank) = rows[row][column] {
                let seen = viewer.knows_pieces_of(seat).then_some(rank);
                sight.put(Point::of_half(seat, row, column), seat, seen);
            }
        }
    }
    Ok(sight.to_string())
}

impl Layout {
    fn read(text: &str) -> Result<Self, Refusal> {
        let mut layout = Self([[None; 5]; 6]);
        for (row, row_text) in split_rows(text)?.into_iter().enumerate() {
            let symbols = read_row(row_text).map_err(|width| {
                let message = format!("row {} must have 5 points, not {width}", row + 1);
                Refusal::new("layout_row_width", message)
                    .with("row", row as u64 + 1)
                    .with("found", width as u64)
            })?;
            for (column, symbol) in symbols.into_iter().enumerate() {
                layout.0[row][column] = read_cell(symbol, row, column)?;
            }
        }
        layout.check_counts()?;
        Ok(layout)
    }

    fn check_counts(&self) -> Result<(), Refusal> {
        let pieces = || self.0.iter().flatten().flatten();
        let count = |rank| pieces().filter(|&&piece| piece == rank).count();
        let Some(rank) = Rank::ALL
            .into_iter()
            .find(|&rank| count(rank) != rank.per_army())
        else {
            return Ok(());
        };
        let (name, letter) = (rank.name(), rank.letter());
        let (expected, found) = (rank.per_army(), count(rank));
        let plural = if expected == 1 { "" } else { "s" };
        let message = format!("an army has {expected} {name}{plural} ({letter}), not {found}");
        Err(Refusal::new("layout_piece_count", message)
            .with("rank", letter.to_string())
            .with("expected", expected as u64)
            .with("found", found as u64))
    }
}

/// Rows are parted by slashes or the like, or else by spaces or line ends.
fn split_rows(text: &str) -> Result<Vec<&str>, Refusal> {
    const SEPARATORS: [char; 5] = ['/', '\\', '|', ',', ';'];
    let parts = if text.contains(SEPARATORS) {
        text.split(&SEPARATORS[..])
    } else {
        text.split(&[' '][..])
    };
    let rows = parts.filter(|row| !row.trim().is_empty());
    match rows.clone().count() {
        6 => Ok(rows.collect()),
        found => {
            let message = format!("a layout has 6 rows parted by /, front row first, not {found}");
            Err(Refusal::new("layout_rows", message).with("found", found as u64))
        }
    }
}

fn read_cell(symbol: Option<char>, row: usize, column: usize) -> Result<Option<Rank>, Refusal> {
    let point = Point::of_half(Seat::First, row, column);
    let refuse = |reason, rule: &str| {
        let (row, column) = (row as u64 + 1, column as u64 + 1);
        let message = format!("{rule} (row {row} from the front, column {column} from the left)");
        Refusal::new(reason, message)
            .with("row", row)
            .with("column", column)
    };
    let is_camp = CAMPS & point.bit() != 0;
    let Some(symbol) = symbol else {
        let rule = "every point but the camps must hold a piece";
        return is_camp
            .then_some(None)
            .ok_or_else(|| refuse("point_empty", rule));
    };
    let Some(rank) = Rank::lettered(symbol) else {
        let text = excerpt(&symbol.to_string());
        let rule = format!("\"{text}\" is not one of the ranks MGDRCJPLEBNF");
        return Err(refuse("unknown_rank", &rule).with("text", text));
    };
    let (reason, rule) = match rank {
        _ if may_start_on(rank, point) => return Ok(Some(rank)),
        _ if is_camp => ("camp_not_empty", "the camps must start empty"),
        Rank::Flag => ("flag_placement", "the flag must stand in a headquarters"),
        Rank::Mine => ("mine_placement", "mines must stand in the two back rows"),
        _ => ("bomb_placement", "a bomb may not stand in the front row"),
    };
    Err(refuse(reason, rule))
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.0.iter().enumerate() {
            if index > 0 {
                formatter.write_char('/')?;
            }
            write_row(formatter, row.iter().map(|cell| cell.map(Rank::letter)))?;
        }
        Ok(())
    }
}
