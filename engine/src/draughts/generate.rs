//! The move generator of every variant.

use smallvec::SmallVec;

use super::square::{Direction, Square, Squares, union};
use super::{Board, Color, Move};

/// Only composed positions have so many captures that the list moves to the heap.
pub(super) type Captures = SmallVec<[Move; 32]>;

/// Receives moves, whole sets at a time where it can, so that counting need not list them.
pub(super) trait Sink {
    /// The men on `origins` each step once in `direction`.
    fn steps(&mut self, origins: u64, direction: Direction);
    /// For each of [`Direction::ALL`], the men that make a single jump that way.
    fn jumps(&mut self, origins: [u64; 4]);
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
    fn jumps(&mut self, origins: [u64; 4]) {
        for from in Squares(union(origins)) {
            for victim in Squares(Direction::spread(from.bit(), origins)) {
                self.man(from, victim.bit(), from.beyond(victim).bit());
            }
        }
    }

    #[inline(always)]
    fn one(&mut self, legal: Move) {
        (self.visit)(legal);
    }
}

impl Board {
    /// Visits each legal move once. There are none once either side has no pieces.
    #[inline(always)]
    pub fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.generate(&mut Each::new(self, visit));
    }

    /// Whether the side to move has a capture, and so may do nothing else.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.capturers() != 0
    }

    /// Whether the mover has a move that captures nothing, were no capture due.
    #[inline(always)]
    pub(crate) fn can_step(&self) -> bool {
        let movers = |color: Color| {
            let [left, right] = color.forward();
            left.step_back(self.empty()) | right.step_back(self.empty())
        };
        let free = movers(self.mover) | self.kings & movers(self.mover.other());
        self.own & free != 0 && self.enemy != 0
    }

    /// Whether one of the mover's men is a step from an empty square of the far rank.
    #[inline(always)]
    pub(crate) fn may_crown(&self) -> bool {
        let ([left, right], men) = (self.mover.forward(), self.own & !self.kings);
        (left.step(men) | right.step(men)) & self.far_rank() & self.empty() != 0
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        Self {
            own: self.enemy,
            enemy: self.own,
            mover: self.mover.other(),
            ..*self
        }
    }

    #[inline(always)]
    pub(super) fn generate(&self, sink: &mut impl Sink) {
        let springboards = self.springboards(self.empty());
        let any_springboard = union(springboards);
        let men = self.own & !self.kings;
        let kings = self.capturing_kings();
        let goes_on = any_springboard | self.crowning_in_passing();
        let jumpers = springboards.map(|springboard| men & springboard);
        let long_jumpers = union(std::array::from_fn(|way| {
            let direction = Direction::ALL[way];
            jumpers[way] & direction.step_back(direction.step_back(goes_on))
        }));
        if kings | long_jumpers != 0 {
            let outdone = self.rules.must_take_most && long_jumpers != 0;
            let men = if outdone {
                long_jumpers
            } else {
                union(jumpers)
            };
            if kings == 0
                && let Some(capture) = self.only_capture(men, springboards)
            {
                return sink.one(capture);
            }
            let mut captures = Captures::new();
            // Lending out a copy lets the board itself stay in registers on the quick path.
            Self { ..*self }.list_captures(men | kings, &mut captures);
            for &capture in &captures {
                sink.one(capture);
            }
            return;
        }

        // Nearly always there are only steps, or only single jumps by men. Masking one kind
        // out is quicker than a branch that the processor cannot predict.
        sink.jumps(jumpers);
        let free = std::hint::select_unpredictable(men & any_springboard == 0, self.own, 0);
        self.generate_steps(free, sink);
    }

    /// The capture of `men`, if that is one man who never has a choice and stays a man on the way.
    ///
    /// Such a route cannot come back to its origin, or it could also have been taken in reverse.
    #[inline(always)]
    fn only_capture(&self, men: u64, springboards: [u64; 4]) -> Option<Move> {
        let from = Square::lowest(men);
        let (mut to, mut captured) = (from, 0);
        let mut victims = Direction::spread(men, springboards);
        let mut choices = men & (men - 1);
        while victims != 0 && choices == 0 {
            choices = victims & (victims - 1);
            captured |= victims;
            to = to.beyond(Square::lowest(victims));
            choices |= to.bit() & self.crowning_in_passing();
            victims = Direction::spread(to.bit(), springboards) & !captured;
        }
        let crowns = to.bit() & self.far_rank() != 0;
        (choices == 0).then_some(Move {
            captured,
            from,
            to,
            crowns,
        })
    }

    /// The non-capturing moves of `pieces`, whether or not a capture is due.
    #[inline(always)]
    pub(super) fn generate_steps(&self, pieces: u64, sink: &mut impl Sink) {
        if self.enemy == 0 {
            return;
        }
        let empty = self.empty();
        for direction in self.mover.forward() {
            sink.steps(pieces & !self.kings & direction.step_back(empty), direction);
        }
        for from in Squares(pieces & self.kings) {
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

    #[inline(always)]
    fn king_reach(&self, from: Square) -> u64 {
        let reach = Direction::ALL.map(|direction| match self.rules.kings_fly {
            true => direction.slide(from.bit(), self.empty()),
            false => direction.step(from.bit()) & self.empty(),
        });
        union(reach)
    }

    /// The mover's pieces that can jump.
    #[inline(always)]
    pub(super) fn capturers(&self) -> u64 {
        let men = self.own & !self.kings;
        men & union(self.springboards(self.empty())) | self.capturing_kings()
    }

    /// The squares next to an enemy piece that has an `open` square behind it in `direction`.
    #[inline(always)]
    fn before_victims(&self, direction: Direction, open: u64) -> u64 {
        direction.step_back(direction.step_back(open) & self.enemy)
    }

    /// For each of [`Direction::ALL`], the squares from which one of the mover's men could jump.
    #[inline(always)]
    pub(super) fn springboards(&self, open: u64) -> [u64; 4] {
        let mut springboards = Direction::ALL.map(|direction| self.before_victims(direction, open));
        if !self.rules.men_capture_backwards {
            let [up_left, up_right, down_left, down_right] = springboards;
            springboards = match self.mover {
                Color::White => [up_left, up_right, 0, 0],
                Color::Black => [0, 0, down_left, down_right],
            };
        }
        springboards
    }

    /// The squares on which a capturing man goes on as a king.
    #[inline(always)]
    pub(super) fn crowning_in_passing(&self) -> u64 {
        if self.rules.crowns_in_passing {
            self.far_rank()
        } else {
            0
        }
    }

    #[inline(always)]
    fn capturing_kings(&self) -> u64 {
        let kings = self.own & self.kings;
        if kings == 0 {
            return 0;
        }
        let mut origins = 0;
        for direction in Direction::ALL {
            let mut front = self.before_victims(direction, self.empty());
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
            self.for_each_route(
                from,
                self.enemy,
                #[inline(always)]
                |route| {
                    if !route.complete || route.squares.len() < most {
                        return;
                    }
                    if self.rules.must_take_most && route.squares.len() > most {
                        most = route.squares.len();
                        captures.clear();
                    }
                    if !captures.contains(&route.made) {
                        captures.push(route.made);
                    }
                },
            );
        }
    }
}
