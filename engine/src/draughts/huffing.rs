//! Lapses, and the opponent's answers to them.

use super::generate::{Captures, Each};
use super::square::{Square, Squares};
use super::{Board, Move};

/// Something that the player to act may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// One of [`Board::for_each_move`].
    Move(Move),
    /// `classic`: a move that skips a capture or cuts it short.
    Lapse(Move),
    /// `classic`: removes a piece that failed to capture. The same player then moves.
    Huff(Square),
    /// `classic`: takes the opponent's lapse back and makes them capture.
    Demand,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Pending {
    Nothing,
    /// The opponent has just lapsed from the board `before`.
    Lapse {
        before: Board,
        huffable: u64,
    },
    /// The mover's lapse was taken back.
    Demand,
}

/// A board, with the rights and duties that the last action left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Table {
    pub board: Board,
    pub pending: Pending,
}

impl Table {
    pub fn may_lapse(&self) -> bool {
        self.board.rules.huffing && !matches!(self.pending, Pending::Demand)
    }

    pub fn huffable(&self) -> u64 {
        match self.pending {
            Pending::Lapse { huffable, .. } => huffable,
            Pending::Nothing | Pending::Demand => 0,
        }
    }

    pub fn for_each_choice(&self, mut visit: impl FnMut(Choice)) {
        self.board.for_each_move(|legal| visit(Choice::Move(legal)));
        self.for_each_lapse(|lapse| visit(Choice::Lapse(lapse)));
        if self.huffable() != 0 {
            Squares(self.huffable()).for_each(|square| visit(Choice::Huff(square)));
            visit(Choice::Demand);
        }
    }

    pub fn for_each_lapse(&self, mut visit: impl FnMut(Move)) {
        let board = &self.board;
        if !self.may_lapse() || !board.must_capture() {
            return;
        }
        board.generate_steps(board.own, &mut Each::new(board, &mut visit));
        for from in Squares(board.capturers()) {
            // A move with any complete route is no lapse.
            let mut known = Captures::new();
            board.list_captures(from.bit(), &mut known);
            board.for_each_route(from, board.enemy, |route| {
                if !known.contains(&route.made) {
                    known.push(route.made);
                    visit(route.made);
                }
            });
        }
    }

    pub fn play(&mut self, choice: Choice) {
        let before = self.board;
        let answered = std::mem::replace(&mut self.pending, Pending::Nothing);
        match choice {
            Choice::Move(legal) => self.board.play(legal),
            Choice::Lapse(lapse) => {
                let huffable = huffable_after(&before, lapse);
                self.board.play(lapse);
                self.pending = Pending::Lapse { before, huffable };
            }
            Choice::Huff(square) => {
                self.board.enemy &= !square.bit();
                self.board.kings &= !square.bit();
            }
            Choice::Demand => {
                if let Pending::Lapse { before, .. } = answered {
                    self.board = before;
                    self.pending = Pending::Demand;
                }
            }
        }
    }

    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 || !self.board.rules.huffing {
            return self.board.perft(depth);
        }
        let mut total = 0;
        self.for_each_choice(|choice| {
            total += if depth == 1 {
                1
            } else {
                let mut next = *self;
                next.play(choice);
                next.perft(depth - 1)
            };
        });
        total
    }
}

fn huffable_after(board: &Board, lapse: Move) -> u64 {
    let capturers = board.capturers();
    if lapse.is_capture() {
        lapse.to.bit()
    } else if capturers & lapse.from.bit() != 0 {
        capturers ^ lapse.from.bit() ^ lapse.to.bit()
    } else {
        capturers
    }
}
