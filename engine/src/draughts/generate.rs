//! The move generator of every variant.

use smallvec::SmallVec;

use super::square::{Direction, Square, Squares};
use super::{Board, Move};

/// Only composed positions have so many captures that the list moves to the heap.
pub(super) type Captures = SmallVec<[Move; 32]>;

/// Receives moves, whole sets at a time where it can, so that counting need not list them.
pub(super) trait Sink {
    /// The men on `origins` each step once in `direction`.
    fn steps(&mut self, origins: u64, direction: Direction);
    /// The men on `origins` each make a single jump in `direction`.
    fn jumps(&mut self, origins: u64, direction: Direction);
    fn one(&mut self, legal: Move);
}

/// Hands each move to a function.
pub(super) struct Each<F> {
    far_rank: u64,
    visit: F,
}

impl<F: FnMut(Move)> Each<F> {
    #[inline(always)]
    pub fn new(board: &Board, visit: F) -> Self {
        let far_rank = board.far_rank();
        Self { far_rank, visit }
    }

    #[inline(always)]
    fn man(&mut self, from: Square, captured: u64, to: u64) {
        (self.visit)(Move {
            captured,
            from,
            to: Square::lowest(to),
            crowns: to & self.far_rank != 0,
        });
    }
}

impl<F: FnMut(Move)> Sink for Each<F> {
    #[inline(always)]
    fn steps(&mut self, origins: u64, direction: Direction) {
        for from in Squares(origins) {
            self.man(from, 0, direction.step(from.bit()));
        }
    }

    #[inline(always)]
    fn jumps(&mut self, origins: u64, direction: Direction) {
        for from in Squares(origins) {
            let victim = direction.step(from.bit());
            self.man(from, victim, direction.step(victim));
        }
    }

    #[inline(always)]
    fn one(&mut self, legal: Move) {
        (self.visit)(legal);
    }
}

impl Board {
    /// Visits each legal move once. There are none once either side has no pieces.
    #[inline]
    pub fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.generate(&mut Each::new(self, visit));
    }

    /// Whether the side to move has a capture, and so may do nothing else.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.capturers() != 0
    }

    #[inline(always)]
    pub(super) fn generate(&self, sink: &mut impl Sink) {
        let springboards = self.springboards();
        let any_springboard = springboards.into_iter().fold(0, |all, set| all | set);
        let men = self.own & !self.kings;
        let kings = self.capturing_kings();
        let capturers = men & any_springboard | kings;
        if capturers == 0 {
            return self.generate_steps(sink);
        }

        // Most captures are single jumps by men, which need no search for routes.
        let mut landings = 0;
        for (direction, springboard) in Direction::ALL.into_iter().zip(springboards) {
            landings |= direction.step(direction.step(men & springboard));
        }
        let crowning = if self.rules.crowns_in_passing {
            self.far_rank()
        } else {
            0
        };
        if kings | landings & (any_springboard | crowning) == 0 {
            for (direction, springboard) in Direction::ALL.into_iter().zip(springboards) {
                sink.jumps(men & springboard, direction);
            }
        } else {
            let mut captures = Captures::new();
            self.list_captures(capturers, &mut captures);
            for &capture in &captures {
                sink.one(capture);
            }
        }
    }

    /// The non-capturing moves, whether or not a capture is due.
    #[inline(always)]
    pub(super) fn generate_steps(&self, sink: &mut impl Sink) {
        if self.enemy == 0 {
            return;
        }
        let empty = self.empty();
        for direction in self.mover.forward() {
            sink.steps(
                self.own & !self.kings & direction.step_back(empty),
                direction,
            );
        }
        for from in Squares(self.own & self.kings) {
            for to in Squares(self.king_reach(from)) {
                sink.one(Move {
                    captured: 0,
                    from,
                    to,
                    crowns: false,
                });
            }
        }
    }

    fn king_reach(&self, from: Square) -> u64 {
        let reach = Direction::ALL.map(|direction| match self.rules.kings_fly {
            true => direction.slide(from.bit(), self.empty()),
            false => direction.step(from.bit()) & self.empty(),
        });
        reach.into_iter().fold(0, |all, run| all | run)
    }

    /// The mover's pieces that can jump.
    #[inline]
    pub(super) fn capturers(&self) -> u64 {
        let any_springboard = self
            .springboards()
            .into_iter()
            .fold(0, |all, set| all | set);
        self.own & !self.kings & any_springboard | self.capturing_kings()
    }

    /// The squares next to an enemy piece that has an empty square behind it in `direction`.
    #[inline(always)]
    fn before_victims(&self, direction: Direction) -> u64 {
        direction.step_back(direction.step_back(self.empty()) & self.enemy)
    }

    /// For each of [`Direction::ALL`], the squares from which one of the mover's men could jump.
    #[inline(always)]
    fn springboards(&self) -> [u64; 4] {
        let mut springboards = Direction::ALL.map(|direction| self.before_victims(direction));
        if !self.rules.men_capture_backwards {
            for (direction, springboard) in Direction::ALL.iter().zip(&mut springboards) {
                if !self.mover.forward().contains(direction) {
                    *springboard = 0;
                }
            }
        }
        springboards
    }

    #[inline(always)]
    fn capturing_kings(&self) -> u64 {
        let kings = self.own & self.kings;
        if kings == 0 {
            return 0;
        }
        let mut origins = 0;
        for direction in Direction::ALL {
            let mut front = self.before_victims(direction);
            origins |= front;
            while self.rules.kings_fly && front != 0 {
                front = direction.step_back(front & self.empty());
                origins |= front;
            }
        }
        kings & origins
    }

    /// Lists the legal captures of `capturers`, with equal routes merged.
    #[inline(never)]
    pub(super) fn list_captures(&self, capturers: u64, captures: &mut Captures) {
        let mut most = 0;
        for from in Squares(capturers) {
            self.for_each_route(from, self.enemy, |route| {
                if !route.complete || route.squares.len() < most {
                    return;
                }
                if self.rules.must_take_most && route.squares.len() > most {
                    most = route.squares.len();
                    captures.clear();
                }
                if !captures.iter().rev().any(|known| *known == route.made) {
                    captures.push(route.made);
                }
            });
        }
    }
}
