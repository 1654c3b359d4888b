//! Draws layouts that a sensible player might choose.

use super::Rank;
use super::geometry::{HEADQUARTERS, Point, neighbours};
use super::layout::{Layout, cells, may_start_on};
use crate::Seat;

/// The choosiest ranks come first, while the points that suit them are free. The last two suit
/// every point.
const PLACING_ORDER: [Rank; 12] = [
    Rank::Flag,
    Rank::Mine,
    Rank::Bomb,
    Rank::Marshal,
    Rank::General,
    Rank::MajorGeneral,
    Rank::Engineer,
    Rank::Brigadier,
    Rank::Colonel,
    Rank::Major,
    Rank::Captain,
    Rank::Lieutenant,
];

/// How well a rank suits a point, compared with other points. Zero rules the point out.
pub(crate) fn suitability(rank: Rank, point: Point, flag: u64) -> u64 {
    let by_row = match rank {
        _ if !may_start_on(rank, point) => return 0,
        Rank::Flag | Rank::Captain | Rank::Lieutenant => return 1,
        // A piece in the spare headquarters may never move, so it should be a cheap one.
        _ if HEADQUARTERS & point.bit() != 0 => return (rank == Rank::Mine).into(),
        Rank::Mine if neighbours(flag) & point.bit() != 0 => return 14,
        Rank::Mine => [0, 0, 0, 0, 3, 1],
        Rank::Bomb => [0, 5, 5, 4, 2, 0],
        Rank::Marshal | Rank::General => [5, 6, 4, 3, 1, 0],
        Rank::MajorGeneral => [8, 4, 3, 3, 2, 0],
        Rank::Engineer => [2, 4, 4, 5, 4, 0],
        Rank::Brigadier => [8, 5, 4, 4, 6, 1],
        Rank::Colonel | Rank::Major => [5, 3, 3, 3, 3, 2],
    };
    by_row[point.row()]
}

pub(super) fn draw(entropy: &mut dyn FnMut() -> u64) -> String {
    let mut rows = [[None; 5]; 6];
    let mut flag = 0;
    for rank in PLACING_ORDER {
        for _ in 0..rank.per_army() {
            // A point is listed once for each unit of its suitability.
            let mut lots = Vec::new();
            for (row, column) in cells().filter(|&(row, column)| rows[row][column].is_none()) {
                let point = Point::of_half(Seat::First, row, column);
                lots.extend((0..suitability(rank, point, flag)).map(|_| (row, column)));
            }
            let (row, column) = lots[(entropy() % lots.len() as u64) as usize];
            rows[row][column] = Some(rank);
            if rank == Rank::Flag {
                flag = Point::of_half(Seat::First, row, column).bit();
            }
        }
    }
    Layout(rows).to_string()
}
