//! Xiangqi: every move is one action.

use super::encoding::{Cell, Legal, Planes, Scheme, Step, named_planes, pairs};
use super::table::Encoded;
use crate::xiangqi::point::{FILES, POINTS, RANKS};
use crate::xiangqi::{Kind, Move, PLIES_WITHOUT_PROGRESS, Point, Xiangqi};
use crate::{Outcome, Rules, Seat, Variant};

/// In the order of [`Kind::ALL`].
const LETTERS: &str = "KABNRCP";
const REPETITIONS: usize = 2 * Kind::ALL.len();
const DRAW_IN: usize = REPETITIONS + 1;

/// By seat and by [`Point::index`].
static CELLS: [[Cell; POINTS]; 2] = {
    let (mut cells, mut index) = ([[0; POINTS]; 2], 0);
    while index < POINTS {
        let at = Point::from_index(index);
        cells[0][index] = (RANKS - 1 - at.rank()) * FILES + at.file();
        cells[1][index] = POINTS as u8 - 1 - cells[0][index];
        index += 1;
    }
    cells
};

#[inline]
fn cell(point: Point, seat: Seat) -> Cell {
    CELLS[seat.index()][point.index()]
}

#[inline]
fn point(cell: Cell, seat: Seat) -> Point {
    let index = (RANKS - 1 - cell / FILES) * FILES + cell % FILES;
    Point::from_index(index.into()).seen_by(seat)
}

/// Whether some piece of the near side can ever make this move.
fn is_possible(from: Cell, to: Cell) -> bool {
    const ADVISOR_POSTS: [(u8, u8); 5] = [(3, 0), (5, 0), (4, 1), (3, 2), (5, 2)];
    const ELEPHANT_POSTS: [(u8, u8); 7] = [(2, 0), (6, 0), (0, 2), (4, 2), (8, 2), (2, 4), (6, 4)];
    let [from, to] = [from, to].map(|cell| point(cell, Seat::First));
    let ends = [from, to].map(|end| (end.file(), end.rank()));
    let files = from.file().abs_diff(to.file());
    match (files, from.rank().abs_diff(to.rank())) {
        (0, _) | (_, 0) | (1, 2) | (2, 1) => true,
        (1, 1) => ends.iter().all(|end| ADVISOR_POSTS.contains(end)),
        (2, 2) => ends.iter().all(|end| ELEPHANT_POSTS.contains(end)),
        _ => false,
    }
}

impl Encoded for Xiangqi {
    type Notes = ();

    fn scheme(_: Variant) -> Scheme {
        let side = |side| (LETTERS.chars()).map(move |letter| (format!("{side}_{letter}"), 1));
        let counts = [
            ("repetitions", 3),
            ("draw_in", PLIES_WITHOUT_PROGRESS as u8),
        ];
        let pieces = side("own").chain(side("enemy"));
        Scheme {
            rows: RANKS,
            columns: FILES,
            nearest_row: 0,
            dash: "",
            planes: pieces.chain(named_planes(&counts)).collect(),
            steps: pairs(&Vec::from_iter(0..FILES * RANKS), is_possible),
        }
    }

    fn list(&self, (): &(), legal: &mut Legal) {
        let seat = self.turn();
        self.for_each_move(|one| legal.add(Step::Go(cell(one.from, seat), cell(one.to, seat))));
    }

    fn extend(&self, (): &mut (), step: Step) -> Option<Move> {
        let Step::Go(from, to) = step else {
            return None;
        };
        let [from, to] = [from, to].map(|cell| point(cell, self.turn()));
        Some(Move { from, to })
    }

    fn ending_with_moves_left(&self) -> Option<Outcome> {
        self.outcome_with_moves_left()
    }

    fn draw(&self, (): &(), seat: Seat, planes: &mut Planes) {
        let board = self.board();
        for (first_plane, owner) in [(0, seat), (Kind::ALL.len(), seat.other())] {
            for at in board.side(owner) {
                if let Some(kind) = board.kind_at(at) {
                    planes.mark(first_plane + kind as usize, cell(at, seat));
                }
            }
        }
        planes.fill(REPETITIONS, self.cycles().take(3).count() as u8);
        let draw_in = self.plies_until_draw().min(PLIES_WITHOUT_PROGRESS);
        planes.fill(DRAW_IN, draw_in as u8);
    }
}
