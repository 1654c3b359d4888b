//! Xiangqi for the search.

use super::levels::{Ladder, UNLIMITED};
use super::position::{FAVOURABLE_RULING, Position, Score, Searchable, Step};
use super::xiangqi_evaluation::{evaluate, value};
use crate::xiangqi::point::{POINTS, Points};
use crate::xiangqi::repetition::ruling;
use crate::xiangqi::tables::{HORSE_RING, SOLDIER_SOURCES, path};
use crate::xiangqi::{Board, Kind, Move, PLIES_WITHOUT_PROGRESS, Point, Xiangqi};

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(super) board: Board,
    in_check: bool,
    reversible_plies: usize,
    plies_until_draw: u32,
}

impl Searchable for Xiangqi {
    type Position = Node;

    const LADDER: Ladder = [
        (1, 500),
        (1, 220),
        (3, 90),
        (5, 35),
        (UNLIMITED, 6),
        (UNLIMITED, 35),
    ];

    const LEVEL_6_NODES: u64 = 8_000;

    const REPETITIONS: usize = 4;

    fn root(&self) -> Node {
        Node {
            board: *self.board(),
            in_check: self.board().in_check(),
            reversible_plies: self.past().count(),
            plies_until_draw: self.plies_until_draw(),
        }
    }

    fn entry(legal: Move) -> Move {
        legal
    }

    fn go_on(&mut self) {
        self.forget_past();
    }

    fn steps(&self) -> Vec<Step<Node>> {
        let mut steps: Vec<_> = self
            .past()
            .map(|(board, played)| (board.hash(), Some(played)))
            .collect();
        steps.reverse();
        steps
    }
}

impl Node {
    #[inline(always)]
    fn gain(&self, legal: Move) -> Score {
        let (Some(kind), Some(prey)) =
            (self.board.kind_at(legal.from), self.board.kind_at(legal.to))
        else {
            return 0;
        };
        let balance = value(prey) - value(kind);
        // A horse for a cannon is a fair exchange.
        if balance < -50 && can_reach(&self.board.after(legal), legal.to) {
            balance
        } else {
            value(prey) - value(kind) / 16
        }
    }
}

/// Whether the side to move has a piece that could capture on `point`, pins aside.
fn can_reach(board: &Board, point: Point) -> bool {
    let seat = board.turn();
    let any = |kind, sources: Points| !(sources & board.pieces(seat, kind)).is_empty();
    // These pieces come to a point by the ways on which they would leave it.
    let returns = |kind| any(kind, board.reach(seat, kind, point));
    returns(Kind::Chariot)
        || returns(Kind::Cannon)
        || returns(Kind::Elephant)
        || point.in_palace(seat) && (returns(Kind::Advisor) || returns(Kind::General))
        || any(Kind::Soldier, SOLDIER_SOURCES[seat.index()][point.index()])
        || (HORSE_RING[point.index()] & board.pieces(seat, Kind::Horse))
            .any(|horse| (path(horse, point) & board.filled()).is_empty())
}

impl Position for Node {
    type Move = Move;

    fn hash(&self) -> u64 {
        self.board.hash()
    }

    #[inline(always)]
    fn for_each_move(&self, only_gains: bool, mut visit: impl FnMut(Move, Score)) {
        let wanted = if only_gains {
            self.board.filled()
        } else {
            Points::ALL
        };
        self.board.for_each_move_onto(
            wanted,
            #[inline(always)]
            |legal| visit(legal, self.gain(legal)),
        );
    }

    fn code(legal: Move) -> u16 {
        (legal.from.index() * POINTS + legal.to.index()) as u16
    }

    #[inline(always)]
    fn after(&self, legal: Move) -> Self {
        let board = self.board.after(legal);
        let (reversible_plies, plies_until_draw) = if self.board.filled().has(legal.to) {
            (0, PLIES_WITHOUT_PROGRESS)
        } else {
            (
                self.reversible_plies + 1,
                self.plies_until_draw.saturating_sub(1),
            )
        };
        Self {
            board,
            in_check: board.in_check(),
            reversible_plies,
            plies_until_draw,
        }
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.in_check
    }

    #[inline(always)]
    fn is_drawn(&self) -> bool {
        (self.plies_until_draw == 0 || self.board.attacking_pieces().is_empty())
            && self.board.count_moves() > 0
    }

    fn reversible_plies(&self) -> usize {
        self.reversible_plies
    }

    fn evaluate(&self) -> Score {
        self.faded(evaluate(&self.board))
    }

    fn faded(&self, score: Score) -> Score {
        score * (self.plies_until_draw.min(80) as Score + 48) / 128
    }

    fn after_pass(&self) -> Option<Self> {
        let board = &self.board;
        let officers =
            board.attacking_pieces() & !board.all(Kind::Soldier) & board.side(board.turn());
        (!officers.is_empty()).then(|| {
            let mut passed = *self;
            passed.board.pass();
            passed.reversible_plies = 0;
            passed
        })
    }

    fn repeated(&self, cycle: impl Iterator<Item = Move>) -> Score {
        match ruling(&self.board, &cycle.collect::<Vec<_>>()).winner {
            None => 0,
            Some(winner) if winner == self.board.turn() => FAVOURABLE_RULING,
            Some(_) => -FAVOURABLE_RULING,
        }
    }
}
