//! Morris for the search.

use super::levels::{Ladder, UNLIMITED};
use super::morris_endings::{covers, lost_in, won_in};
use super::position::{Position, Score, Searchable, Step, WIN};
use crate::Seat;
use crate::morris::geometry::{mill_points, neighbours, points};
use crate::morris::{Board, Morris, Move, Point, QUIET_MOVE_LIMIT};

const MAN: Score = 100;
/// Each empty point that a side can slide to.
const OUTLET: Score = 9;
const BLOCKED_MAN: Score = -4;
const MAN_IN_MILL: Score = 3;
/// Two men on a line whose third point is empty.
const OPEN_PAIR: Score = 8;
/// Such a pair with a man ready to complete it, and then one that the enemy cannot block.
const MILL_THREAT: Score = 10;
const SURE_MILL: Score = 35;
/// Flying makes up for much of the fourth man.
const FLIGHT: Score = 60;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(super) board: Board,
    quiet_plies: usize,
}

impl Searchable for Morris {
    type Position = Node;

    const LADDER: Ladder = [
        (1, 260),
        (2, 150),
        (3, 85),
        (5, 35),
        (UNLIMITED, 3),
        (UNLIMITED, 45),
    ];

    fn root(&self) -> Node {
        Node {
            board: self.board(),
            quiet_plies: self.earlier_hashes().len(),
        }
    }

    fn entry(legal: Move) -> Move {
        legal
    }

    fn go_on(&mut self) {
        self.forget_past();
    }

    fn steps(&self) -> Vec<Step<Node>> {
        self.earlier_hashes()
            .iter()
            .map(|&hash| (hash, None))
            .collect()
    }
}

impl Position for Node {
    type Move = Move;

    fn hash(&self) -> u64 {
        self.board.hash()
    }

    #[inline(always)]
    fn for_each_move(&self, only_gains: bool, mut visit: impl FnMut(Move, Score)) {
        let (board, mover) = (&self.board, self.board.turn());
        if only_gains && closable(board, mover) == 0 {
            return;
        }
        let (enemy, diagonals) = (board.men(mover.other()), board.has_diagonals());
        let threats = closable(board, mover.other());
        board.for_each_move(|legal| {
            let blocks = threats & legal.to.bit() != 0;
            match legal.removes {
                Some(victim) => {
                    let disarms = threats & !mill_points(enemy ^ victim.bit(), diagonals) != 0;
                    visit(legal, MAN + Score::from(blocks) + Score::from(disarms));
                }
                None if only_gains => {}
                None => visit(legal, blocks.into()),
            }
        });
    }

    fn code(legal: Move) -> u16 {
        let number = |point: Option<Point>| point.map_or(0, |point| point.index() as u16 + 1);
        (number(legal.removes) * 25 + number(legal.from)) * 25 + number(Some(legal.to))
    }

    #[inline(always)]
    fn after(&self, legal: Move) -> Self {
        let mut board = self.board;
        board.play(legal);
        let quiet = legal.from.is_some() && legal.removes.is_none();
        let quiet_plies = if quiet { self.quiet_plies + 1 } else { 0 };
        Self { board, quiet_plies }
    }

    /// The mover has lost already, or will with the enemy's next mill.
    #[inline(always)]
    fn is_forced(&self) -> bool {
        let (board, mover) = (&self.board, self.board.turn());
        board.short_of_men().is_some()
            || reach(board, mover) == 0
            || board.flies(mover) && closable(board, mover.other()) != 0
    }

    fn is_drawn(&self) -> bool {
        self.quiet_plies >= QUIET_MOVE_LIMIT || self.board.empty() == 0
    }

    fn reversible_plies(&self) -> usize {
        self.quiet_plies
    }

    #[inline(always)]
    fn solved(&self, nodes: &mut u64) -> Option<Score> {
        if !covers(&self.board) {
            return None;
        }
        let (sign, plies) = match lost_in(&self.board) {
            Some(plies) => (-1, plies),
            None => {
                *nodes += u64::from(self.board.count_moves());
                won_in(&self.board).map_or((0, 0), |plies| (1, plies))
            }
        };
        // The table knows nothing of the limit on quiet moves.
        let is_in_time = self.quiet_plies + plies as usize <= QUIET_MOVE_LIMIT;
        is_in_time.then_some(sign * (WIN - plies as Score))
    }

    fn evaluate(&self) -> Score {
        let mover = self.board.turn();
        worth(&self.board, mover) - worth(&self.board, mover.other())
    }
}

/// The empty points that `seat` can fill with its next move.
fn reach(board: &Board, seat: Seat) -> u32 {
    if board.in_hand(seat) > 0 || board.flies(seat) {
        board.empty()
    } else {
        board.empty() & neighbours(board.men(seat), board.has_diagonals())
    }
}

/// The points on which `seat` can close a mill with its next move.
#[inline(always)]
pub(super) fn closable(board: &Board, seat: Seat) -> u32 {
    let (men, diagonals) = (board.men(seat), board.has_diagonals());
    let gaps = mill_points(men, diagonals) & board.empty();
    if gaps == 0 || board.in_hand(seat) > 0 || board.flies(seat) {
        return gaps;
    }
    points(men & neighbours(gaps, diagonals)).fold(0, |all, man| {
        all | gaps & neighbours(man.bit(), diagonals) & mill_points(men ^ man.bit(), diagonals)
    })
}

fn worth(board: &Board, seat: Seat) -> Score {
    let count = |set: u32| set.count_ones() as Score;
    let (men, empty, diagonals) = (board.men(seat), board.empty(), board.has_diagonals());
    let threats = closable(board, seat);
    let unstoppable = threats & !reach(board, seat.other()) != 0 || count(threats) > 1;
    let freedom = if board.flies(seat) {
        FLIGHT
    } else {
        OUTLET * count(neighbours(men, diagonals) & empty)
            + BLOCKED_MAN * count(men & !neighbours(empty, diagonals))
    };
    MAN * board.total(seat) as Score
        + freedom
        + MAN_IN_MILL * count(board.in_mills(seat))
        + OPEN_PAIR * count(mill_points(men, diagonals) & empty)
        + MILL_THREAT * count(threats)
        + SURE_MILL * Score::from(unstoppable)
}
