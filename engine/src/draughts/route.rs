//! Follows a capturing piece jump by jump.

use super::square::{Direction, Square, Squares};
use super::{Board, Move};

/// A side has at most 20 pieces, so a route visits at most 21 squares.
pub(super) const LONGEST_ROUTE: usize = 21;

/// One or more jumps by one piece.
pub(super) struct Route<'a> {
    /// The origin, then every landing square.
    pub squares: &'a [Square],
    pub made: Move,
    /// The piece cannot go on, from here or from any other square behind its last victim.
    pub complete: bool,
}

impl Board {
    /// Visits the origin and the landings of each route by which a capture can be made.
    pub(crate) fn for_each_route_of(&self, capture: Move, mut visit: impl FnMut(&[Square])) {
        self.for_each_route(capture.from, capture.captured, |route| {
            if route.made == capture {
                visit(route.squares);
            }
        });
    }

    /// Whether a man that reaches the far rank in mid-capture goes on as a king.
    pub(crate) fn crowns_in_passing(&self) -> bool {
        self.rules.crowns_in_passing
    }

    /// Visits every route of the piece on `from`, complete or not, that takes only `victims`.
    #[inline]
    pub(super) fn for_each_route(&self, from: Square, victims: u64, visit: impl FnMut(Route)) {
        let open = self.empty() | from.bit();
        let mut walk = Walk {
            board: self,
            open,
            springboards: self.springboards(open),
            victims,
            squares: [from; LONGEST_ROUTE],
            visit,
        };
        if self.kings & from.bit() == 0 {
            walk.man_jumps(0, 0, walk.victims_of_man(from));
        } else {
            walk.king_jumps(0, 0);
        }
    }
}

struct Walk<'a, V> {
    board: &'a Board,
    /// Jumped pieces stay on the board until the move ends, so this never changes.
    open: u64,
    springboards: [u64; 4],
    victims: u64,
    squares: [Square; LONGEST_ROUTE],
    visit: V,
}

impl<V: FnMut(Route)> Walk<'_, V> {
    #[inline(always)]
    fn victims_of_man(&self, at: Square) -> u64 {
        Direction::spread(at.bit(), self.springboards)
    }

    /// Extends a man's route of `jumps` jumps over each piece that is `in_reach`.
    fn man_jumps(&mut self, jumps: usize, captured: u64, in_reach: u64) {
        let at = self.squares[jumps];
        for victim in Squares(in_reach & self.victims) {
            let (to, captured) = (at.beyond(victim), captured | victim.bit());
            if to.bit() & self.board.crowning_in_passing() != 0 {
                self.land_king(jumps + 1, captured, to.bit());
                continue;
            }
            self.squares[jumps + 1] = to;
            let next = self.victims_of_man(to) & !captured;
            if next != 0 {
                self.man_jumps(jumps + 1, captured, next);
            }
            self.report(
                jumps + 1,
                captured,
                to.bit() & self.board.far_rank() != 0,
                next == 0,
            );
        }
    }

    /// Extends a king's route of `jumps` jumps. Tells whether it can jump again.
    fn king_jumps(&mut self, jumps: usize, captured: u64) -> bool {
        let (at, open) = (self.squares[jumps].bit(), self.open);
        let flies = self.board.rules.kings_fly;
        let mut can_jump = false;
        for direction in Direction::ALL {
            let approach = if flies { direction.slide(at, open) } else { 0 };
            let victim = direction.step(at | approach) & self.board.enemy & !captured;
            let landings = match flies {
                true => direction.slide(victim, open),
                false => direction.step(victim) & open,
            };
            can_jump |= landings != 0;
            if landings != 0 && victim & self.victims != 0 {
                self.land_king(jumps + 1, captured | victim, landings);
            }
        }
        can_jump
    }

    fn land_king(&mut self, jumps: usize, captured: u64, landings: u64) {
        let mut goes_on = false;
        for landing in Squares(landings) {
            self.squares[jumps] = landing;
            goes_on |= self.king_jumps(jumps, captured);
        }
        let was_man = self.board.kings & self.squares[0].bit() == 0;
        for landing in Squares(landings) {
            self.squares[jumps] = landing;
            self.report(jumps, captured, was_man, !goes_on);
        }
    }

    #[inline(always)]
    fn report(&mut self, jumps: usize, captured: u64, crowns: bool, complete: bool) {
        let (from, to) = (self.squares[0], self.squares[jumps]);
        (self.visit)(Route {
            squares: &self.squares[..=jumps],
            made: Move {
                captured,
                from,
                to,
                crowns,
            },
            complete,
        });
    }
}
