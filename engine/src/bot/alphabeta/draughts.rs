//! Draughts for the search.
//!
//! Below the root nobody lapses: a lapse can always be met by a demand, so it gains nothing.

use super::levels::{Ladder, UNLIMITED};
use super::position::{Position, Score, Searchable, Step};
use crate::draughts::{Board, Choice, Color, Draughts, Move, Square};

const MAN: Score = 100;
const FLYING_KING: Score = 290;
const SHORT_KING: Score = 135;
/// A man with an open road to the far rank, by the steps that it needs, in percent of the gain.
const RUNAWAY_PERCENT: [Score; 3] = [55, 40, 25];
const ON_HOME_RANK: Score = 9;
const IN_CENTRE: Score = 5;
const ON_EDGE: Score = -3;
/// Each friend diagonally behind a man.
const BACKED: Score = 2;
const ISOLATED: Score = -5;
/// Each step to a square that no enemy man faces.
const SAFE_STEP: Score = 3;
/// Each man by which one wing outnumbers the other, beyond the first.
const LOPSIDED: Score = -4;
/// Trying this many jumps takes about as long as a node of the search.
const JUMPS_PER_NODE: u32 = 4;
/// Only a king among this many enemies can have a great many ways to capture.
const TANGLE: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(super) board: Board,
    hash: u64,
    king_plies: usize,
}

impl Searchable for Draughts {
    type Position = Node;

    const LADDER: Ladder = [
        (1, 400),
        (2, 130),
        (3, 55),
        (5, 22),
        (UNLIMITED, 3),
        (UNLIMITED, 22),
    ];

    fn root(&self) -> Node {
        Node {
            board: self.board(),
            hash: self.board().hash(),
            king_plies: self.recent_boards().len().saturating_sub(1),
        }
    }

    fn entry(legal: Move) -> Choice {
        Choice::Move(legal)
    }

    fn go_on(&mut self) {
        self.forget_past();
    }

    fn steps(&self) -> Vec<Step<Node>> {
        let earlier = self.recent_boards().iter().take(self.root().king_plies);
        earlier.map(|board| (board.hash(), None)).collect()
    }

    fn is_lapse(legal: Choice) -> bool {
        matches!(legal, Choice::Lapse(_))
    }
}

impl Position for Node {
    type Move = Move;

    fn hash(&self) -> u64 {
        self.hash
    }

    #[inline(always)]
    fn for_each_move(&self, only_gains: bool, mut visit: impl FnMut(Move, Score)) {
        if only_gains && !self.board.must_capture() && !self.board.may_crown() {
            return;
        }
        self.board.for_each_move(
            #[inline(always)]
            |legal| {
                let gain = MAN * (legal.captured().len() as Score + Score::from(legal.crowns()));
                if gain > 0 || !only_gains {
                    visit(legal, gain);
                }
            },
        );
    }

    fn code(legal: Move) -> u16 {
        (1 + legal.from().index() * 64 + legal.to().index()) as u16
    }

    #[inline(always)]
    fn after(&self, legal: Move) -> Self {
        let mut board = self.board;
        let quiet = board.kings(board.mover()).contains(legal.from()) && !legal.is_capture();
        board.play(legal);
        let king_plies = if quiet { self.king_plies + 1 } else { 0 };
        Self {
            board,
            hash: board.hash(),
            king_plies,
        }
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.board.must_capture() || !self.board.can_step()
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.board.passed().must_capture()
    }

    /// The move limits differ by variant and material. The referee applies them at the root, and
    /// below it a lead fades as they come near.
    fn is_drawn(&self) -> bool {
        false
    }

    fn reversible_plies(&self) -> usize {
        self.king_plies
    }

    fn extra_effort(&self) -> u64 {
        let board = &self.board;
        let prey =
            board.men(board.mover().other()).len() + board.kings(board.mover().other()).len();
        match board.kings(board.mover()).len() > 0 && prey >= TANGLE {
            true => (board.count_jumps(u32::MAX) / JUMPS_PER_NODE).into(),
            false => 0,
        }
    }

    fn faded(&self, score: Score) -> Score {
        score * (128 - self.king_plies.min(96) as Score) / 128
    }

    fn evaluate(&self) -> Score {
        let board = &self.board;
        let grid = &GRIDS[usize::from(board.size() == 10)];
        let [own, enemy] =
            [board.mover(), board.mover().other()].map(|color| Army::of(board, color, grid));
        let pieces = count(own.all() | own.enemies);
        let material = own.material() - enemy.material();
        // A lead counts for more as the board empties, so the side ahead exchanges.
        let mut score = material + material * 4 / (pieces + 4) + own.placement(pieces)
            - enemy.placement(pieces);

        let (strong, weak) = if score > 0 {
            (&own, &enemy)
        } else {
            (&enemy, &own)
        };
        if !board.kings_fly() {
            score -= material.signum() * distance_to_prey(board, material > 0);
        } else if weak.kings != 0 {
            // It takes four pieces to be sure of catching a flying king.
            score /= if count(strong.all()) <= 3 { 8 } else { 1 };
        }
        self.faded(score)
    }
}

fn count(squares: u64) -> Score {
    squares.count_ones() as Score
}

/// How far the leading side's short kings are from the nearest enemy, in all.
fn distance_to_prey(board: &Board, mover_leads: bool) -> Score {
    let hunter = if mover_leads {
        board.mover()
    } else {
        board.mover().other()
    };
    let nearest = |king: Square| {
        let prey = board.men(hunter.other()).chain(board.kings(hunter.other()));
        prey.map(|prey| {
            prey.file()
                .abs_diff(king.file())
                .max(prey.rank().abs_diff(king.rank()))
        })
        .min()
    };
    board
        .kings(hunter)
        .filter_map(nearest)
        .map(|steps| 2 * Score::from(steps))
        .sum()
}

/// Regions of a board, as White sees it.
struct Grid {
    squares: u64,
    ranks: [u64; 10],
    far_rank: u64,
    centre: u64,
    edges: u64,
    wings: [u64; 2],
    long_diagonal: u64,
}

static GRIDS: [Grid; 2] = [Grid::new(8), Grid::new(10)];

impl Grid {
    const fn new(size: u8) -> Self {
        let (mut ranks, mut long_diagonal, mut rank) = ([0; 10], 0, 0);
        while rank < size {
            ranks[rank as usize] = area([0, size], [rank, rank + 1]);
            long_diagonal |= area([rank, rank + 1], [rank, rank + 1]);
            rank += 1;
        }
        let (all, wing) = ([0, size], size / 2 - 1);
        Self {
            squares: area(all, all),
            ranks,
            far_rank: ranks[size as usize - 1],
            centre: area([2, size - 2], [2, size / 2 + 1]),
            edges: area([0, 1], all) | area([size - 1, size], all),
            wings: [area([0, wing], all), area([size - wing, size], all)],
            long_diagonal,
        }
    }
}

/// The squares within these files and ranks, each given as its first and one past its last.
const fn area(files: [u8; 2], ranks: [u8; 2]) -> u64 {
    let (mut set, mut cell) = (0, ranks[0] * 10);
    while cell < ranks[1] * 10 {
        if let Some(square) = Square::new(cell % 10, cell / 10)
            && files[0] <= square.file()
            && square.file() < files[1]
        {
            set |= 1 << square.index();
        }
        cell += 1;
    }
    set
}

/// The squares diagonally ahead of a set, and behind it. The caller masks off what is no square.
fn ahead(set: u64) -> u64 {
    set << 5 | set << 6
}

fn behind(set: u64) -> u64 {
    set >> 5 | set >> 6
}

/// One side's pieces, with the board turned so that they move up.
struct Army {
    men: u64,
    kings: u64,
    enemies: u64,
    kings_fly: bool,
    grid: &'static Grid,
}

impl Army {
    fn of(board: &Board, color: Color, grid: &'static Grid) -> Self {
        let turned = |set: u64| match color {
            Color::White => set,
            Color::Black => set.reverse_bits() >> grid.squares.leading_zeros(),
        };
        Self {
            men: turned(board.men(color).bits()),
            kings: turned(board.kings(color).bits()),
            enemies: turned(board.men(color.other()).bits() | board.kings(color.other()).bits()),
            kings_fly: board.kings_fly(),
            grid,
        }
    }

    fn all(&self) -> u64 {
        self.men | self.kings
    }

    fn king(&self) -> Score {
        if self.kings_fly {
            FLYING_KING
        } else {
            SHORT_KING
        }
    }

    fn material(&self) -> Score {
        // The first flying king changes the game; further ones add less.
        let surplus = if self.kings_fly {
            (count(self.kings) - 1).max(0)
        } else {
            0
        };
        MAN * count(self.men) + self.king() * count(self.kings) - MAN * surplus
    }

    fn placement(&self, pieces: Score) -> Score {
        let (men, grid) = (self.men, self.grid);
        let empty = grid.squares & !(self.all() | self.enemies);
        let safe = empty & !behind(self.enemies);
        let wings = grid.wings.map(|wing| count(men & wing));
        // The corner square guards nothing.
        let guards = men & grid.ranks[0] & !grid.long_diagonal;
        let mut score = IN_CENTRE * count(self.all() & grid.centre)
            + ON_EDGE * count(self.all() & grid.edges)
            + BACKED * (count(men & men << 5) + count(men & men << 6))
            + ISOLATED * count(men & !ahead(men) & !behind(men))
            + SAFE_STEP * count(ahead(men) & safe)
            + LOPSIDED * ((wings[0] - wings[1]).abs() - 1).max(0);

        // Early on the home rank keeps kings out; late, the side further up crowns first.
        let squares = count(grid.squares);
        let lateness = (squares - 2 * pieces).max(0);
        let advance: Score = (0..)
            .zip(grid.ranks)
            .map(|(rank, row)| rank * count(men & row))
            .sum();
        score += (ON_HOME_RANK * count(guards) * (squares - lateness) + 5 * advance * lateness)
            / squares;

        let mut road = grid.far_rank & empty;
        for percent in RUNAWAY_PERCENT {
            if men & behind(road) != 0 {
                score += (self.king() - MAN) * percent / 100 / (1 + count(self.kings));
                break;
            }
            road = behind(road) & safe & !ahead(self.enemies);
        }
        if self.kings_fly && self.kings & grid.long_diagonal != 0 {
            score += 3 * IN_CENTRE;
        }
        score
    }
}
