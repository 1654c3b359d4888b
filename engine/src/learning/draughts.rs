//! Draughts: a capture takes an action for each jump.

use smallvec::SmallVec;

use super::encoding::{Cell, Legal, Planes, Scheme, Step, named_planes, pairs};
use super::table::Encoded;
use crate::draughts::{Board, Choice, Color, Draughts, Move, Square};
use crate::{Rules, Seat, Variant};

const OWN_MEN: usize = 0;
const OWN_KINGS: usize = 1;
const ENEMY_MEN: usize = 2;
const ENEMY_KINGS: usize = 3;
const JUMPING: usize = 4;
const JUMPED: usize = 5;
const HUFFABLE: usize = 6;
const DEMANDED: usize = 7;
const REPETITIONS: usize = 8;
const DRAW_IN: usize = 9;

const LONGEST_DRAW_IN: u8 = 80;

const PLANES: [(&str, u8); 10] = [
    ("own_men", 1),
    ("own_kings", 1),
    ("enemy_men", 1),
    ("enemy_kings", 1),
    ("jumping", 1),
    ("jumped", 1),
    ("huffable", 1),
    ("demanded", 1),
    ("repetitions", 2),
    ("draw_in", LONGEST_DRAW_IN),
];

/// The origin and the landings so far of a capture, or nothing.
type Route = SmallVec<[Cell; 16]>;

/// The board as one colour sees it.
#[derive(Clone, Copy)]
struct Frame {
    size: u8,
    /// By [`Square::index`].
    cells: &'static [Cell; 64],
}

/// White's cells and Black's.
const fn cells_of(size: u8) -> [[Cell; 64]; 2] {
    let (mut cells, mut cell) = ([[0; 64]; 2], 0);
    while cell < size * size {
        if let Some(square) = Square::new(cell % size, size - 1 - cell / size) {
            cells[0][square.index()] = cell;
            cells[1][square.index()] = size * size - 1 - cell;
        }
        cell += 1;
    }
    cells
}

impl Frame {
    #[inline]
    fn new(board: &Board, color: Color) -> Self {
        static CELLS: [[[Cell; 64]; 2]; 2] = [cells_of(8), cells_of(10)];
        let size = board.size();
        let cells = &CELLS[usize::from(size == 10)][color as usize];
        Self { size, cells }
    }

    #[inline]
    fn cell(self, square: Square) -> Cell {
        self.cells[square.index() % 64]
    }

    /// The cells of a diagonal, without its ends.
    fn between(self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
        let (low, high) = (from.min(to), from.max(to));
        let stride = (high - low) / (high / self.size - low / self.size);
        (low + stride..high).step_by(stride.into())
    }
}

/// Visits each way to make a legal choice that begins with `route`, with its next step and
/// whether that is its last. The step is [`Step::Stop`] if the route is already all of it.
#[inline]
fn for_each_way(game: &Draughts, route: &[Cell], mut visit: impl FnMut(Choice, Step, bool)) {
    let board = game.board();
    let frame = Frame::new(&board, board.mover());
    game.for_each_move(
        #[inline(always)]
        |choice| match choice {
            Choice::Move(made) | Choice::Lapse(made) => {
                let (from, to) = (frame.cell(made.from()), frame.cell(made.to()));
                if route.is_empty() && !made.is_capture() {
                    visit(choice, Step::Go(from, to), true);
                } else if route.first().is_none_or(|&origin| origin == from) {
                    let mut visit = |step, is_last| visit(choice, step, is_last);
                    for_each_next_jump(&board, made, route, &mut visit);
                }
            }
            _ if !route.is_empty() => {}
            Choice::Huff(at) => visit(choice, Step::Huff(frame.cell(at)), true),
            Choice::Demand => visit(choice, Step::Demand, true),
        },
    );
}

#[inline(never)]
fn for_each_next_jump(
    board: &Board,
    made: Move,
    route: &[Cell],
    visit: &mut impl FnMut(Step, bool),
) {
    let frame = Frame::new(board, board.mover());
    board.for_each_route_of(made, |squares| {
        let cells: Route = squares.iter().map(|&at| frame.cell(at)).collect();
        if cells.starts_with(route) {
            match cells[route.len().saturating_sub(1)..] {
                [at, next, ref rest @ ..] => visit(Step::Go(at, next), rest.is_empty()),
                _ => visit(Step::Stop, true),
            }
        }
    });
}

impl Encoded for Draughts {
    type Notes = Route;

    fn scheme(variant: Variant) -> Scheme {
        let board = Board::new(variant.name(), None).expect("the catalog lists the rulesets");
        let size = board.size();
        let is_dark = |cell: &Cell| (cell / size + cell % size) % 2 == 1;
        let cells: Vec<Cell> = (0..size * size).filter(is_dark).collect();
        let mut steps = pairs(&cells, |from, to| {
            (from / size).abs_diff(to / size) == (from % size).abs_diff(to % size)
        });
        steps.extend(cells.into_iter().map(Step::Huff));
        steps.extend([Step::Demand, Step::Stop]);
        Scheme {
            rows: size,
            columns: size,
            nearest_row: 1,
            dash: "-",
            planes: named_planes(&PLANES).collect(),
            steps,
        }
    }

    fn list(&self, route: &Route, legal: &mut Legal) {
        for_each_way(self, route, |choice, step, _| match choice {
            Choice::Move(made) | Choice::Lapse(made) if made.is_capture() => legal.add_once(step),
            _ => legal.add(step),
        });
    }

    fn extend(&self, route: &mut Route, step: Step) -> Option<Choice> {
        let (mut whole, mut goes_on) = (None, false);
        for_each_way(self, route, |choice, next, is_last| match is_last {
            _ if next != step => {}
            true => whole = Some(choice),
            false => goes_on = true,
        });
        if let (Step::Go(from, to), true) = (step, goes_on) {
            if route.is_empty() {
                route.push(from);
            }
            route.push(to);
            return None;
        }
        route.clear();
        whole
    }

    fn draw(&self, route: &Route, seat: Seat, planes: &mut Planes) {
        let board = self.board();
        let own = match seat == board.turn() {
            true => board.mover(),
            false => board.mover().other(),
        };
        let (frame, enemy) = (Frame::new(&board, own), own.other());
        let (mut is_king, origin) = (false, route.first().copied());
        for (plane, squares) in [
            (OWN_MEN, board.men(own)),
            (OWN_KINGS, board.kings(own)),
            (ENEMY_MEN, board.men(enemy)),
            (ENEMY_KINGS, board.kings(enemy)),
            (HUFFABLE, self.huffable()),
        ] {
            for cell in squares.map(|square| frame.cell(square)) {
                if Some(cell) == origin {
                    is_king = plane == OWN_KINGS;
                } else {
                    planes.mark(plane, cell);
                }
            }
        }
        if let Some(&now) = route.last() {
            is_king |= board.crowns_in_passing() && route.iter().any(|&cell| cell < frame.size);
            planes.mark(if is_king { OWN_KINGS } else { OWN_MEN }, now);
            planes.mark(JUMPING, now);
            for cell in (route.windows(2)).flat_map(|jump| frame.between(jump[0], jump[1])) {
                if planes.is_marked(ENEMY_MEN, cell) || planes.is_marked(ENEMY_KINGS, cell) {
                    planes.mark(JUMPED, cell);
                }
            }
        }
        planes.fill(DEMANDED, self.is_under_demand().into());
        let same = self.recent_boards().iter().filter(|&&seen| seen == board);
        planes.fill(REPETITIONS, same.skip(1).count().min(2) as u8);
        let draw_in = self.plies_until_draw().min(LONGEST_DRAW_IN.into());
        planes.fill(DRAW_IN, draw_in as u8);
    }
}
