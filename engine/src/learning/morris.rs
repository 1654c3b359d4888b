//! Morris: a placement or a move, and after a mill a removal.

use super::encoding::{Cell, Legal, Planes, Scheme, Step, named_planes, pairs};
use super::table::Encoded;
use crate::morris::geometry::points;
use crate::morris::{Morris, Move, Point, QUIET_MOVE_LIMIT};
use crate::{Rules, Seat, Variant};

const OWN: usize = 0;
const ENEMY: usize = 1;
const EMPTY: usize = 2;
const REMOVING: usize = 3;
const OWN_HAND: usize = 4;
const ENEMY_HAND: usize = 5;
const REPETITIONS: usize = 6;
const DRAW_IN: usize = 7;

const PLANES: [(&str, u8); 8] = [
    ("own", 1),
    ("enemy", 1),
    ("empty", 1),
    ("removing", 1),
    ("own_hand", 12),
    ("enemy_hand", 12),
    ("repetitions", 2),
    ("draw_in", QUIET_MOVE_LIMIT as u8),
];

/// By [`Point::index`]. The board is the same from both sides, so it is not turned.
#[rustfmt::skip]
const CELLS: [Cell; 24] = [
    0, 3, 6, 27, 48, 45, 42, 21,
    8, 10, 12, 26, 40, 38, 36, 22,
    16, 17, 18, 25, 32, 31, 30, 23,
];

#[inline]
fn cell(point: Point) -> Cell {
    CELLS[point.index()]
}

#[inline]
fn point(cell: Cell) -> Option<Point> {
    const BITS: [u32; 49] = {
        let (mut bits, mut index) = ([0; 49], 0);
        while index < CELLS.len() {
            bits[CELLS[index] as usize] = 1 << index;
            index += 1;
        }
        bits
    };
    points(BITS[usize::from(cell)]).next()
}

impl Encoded for Morris {
    /// A move that closes a mill, until its removal is chosen.
    type Notes = Option<Move>;

    fn scheme(_: Variant) -> Scheme {
        let mut cells = CELLS;
        cells.sort_unstable();
        let mut steps = cells.map(Step::Place).to_vec();
        steps.extend(pairs(&cells, |_, _| true));
        steps.extend(cells.map(Step::Remove));
        Scheme {
            rows: 7,
            columns: 7,
            nearest_row: 1,
            dash: "-",
            planes: named_planes(&PLANES).collect(),
            steps,
        }
    }

    fn list(&self, closing: &Option<Move>, legal: &mut Legal) {
        let board = self.board();
        if closing.is_some() {
            return points(board.removable()).for_each(|man| legal.add(Step::Remove(cell(man))));
        }
        board.for_each_man(|from, targets, _| match from.map(cell) {
            Some(from) => points(targets).for_each(|to| legal.add(Step::Go(from, cell(to)))),
            None => points(targets).for_each(|to| legal.add(Step::Place(cell(to)))),
        });
    }

    fn carry_out(&mut self, whole: Move) {
        self.advance(whole);
    }

    fn extend(&self, closing: &mut Option<Move>, step: Step) -> Option<Move> {
        let (from, to) = match step {
            Step::Place(to) => (None, point(to)?),
            Step::Go(from, to) => (point(from), point(to)?),
            Step::Remove(man) => {
                let removes = point(man);
                return closing.take().map(|mill| Move { removes, ..mill });
            }
            _ => return None,
        };
        let (seat, mut after, removes) = (self.turn(), self.board(), None);
        let made = Move { from, to, removes };
        after.play(made);
        if after.in_mills(seat) & to.bit() == 0 || self.board().removable() == 0 {
            return Some(made);
        }
        *closing = Some(made);
        None
    }

    fn draw(&self, closing: &Option<Move>, seat: Seat, planes: &mut Planes) {
        let mut board = self.board();
        planes.fill(REPETITIONS, self.repetitions().min(2) as u8);
        let draw_in = QUIET_MOVE_LIMIT - self.earlier_hashes().len();
        planes.fill(DRAW_IN, draw_in as u8);
        if let Some(mill) = *closing {
            let removes = None;
            board.play(Move { removes, ..mill });
            planes.fill(REMOVING, 1);
        }
        let (own, enemy) = (board.men(seat), board.men(seat.other()));
        for (plane, set) in [(OWN, own), (ENEMY, enemy), (EMPTY, board.empty())] {
            let values = planes.plane(plane);
            for (index, cell) in CELLS.into_iter().enumerate() {
                values[usize::from(cell)] = (set >> index & 1) as u8;
            }
        }
        planes.fill(OWN_HAND, board.in_hand(seat) as u8);
        planes.fill(ENEMY_HAND, board.in_hand(seat.other()) as u8);
    }
}
