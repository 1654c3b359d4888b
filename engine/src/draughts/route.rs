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
    /// Visits every route of the piece on `from`, complete or not, that takes only `victims`.
    #[inline]
    pub(super) fn for_each_route(&self, from: Square, victims: u64, visit: impl FnMut(Route)) {
        let mut walk = Walk {
            board: self,
            open: self.empty() | from.bit(),
            victims,
            squares: [from; LONGEST_ROUTE],
            visit,
        };
        walk.jump_on(0, 0, self.kings & from.bit() != 0);
    }
}

struct Walk<'a, V> {
    board: &'a Board,
    /// Jumped pieces stay on the board until the move ends, so this never changes.
    open: u64,
    victims: u64,
    squares: [Square; LONGEST_ROUTE],
    visit: V,
}

impl<V: FnMut(Route)> Walk<'_, V> {
    /// Extends the route that has made `jumps` jumps. Tells whether the piece can jump again.
    fn jump_on(&mut self, jumps: usize, captured: u64, king: bool) -> bool {
        let (board, rules) = (self.board, self.board.rules);
        let at = self.squares[jumps].bit();
        let flies = king && rules.kings_fly;
        let mut can_jump = false;
        for direction in Direction::ALL {
            let approach = if flies {
                direction.slide(at, self.open)
            } else {
                0
            };
            let victim = direction.step(at | approach) & board.enemy & !captured;
            let mut landings = direction.step(victim) & self.open;
            if landings == 0
                || !(king || rules.men_capture_backwards)
                    && !board.mover.forward().contains(&direction)
            {
                continue;
            }
            can_jump = true;
            if flies {
                landings = direction.slide(victim, self.open);
            }
            if victim & self.victims != 0 {
                let crowned = rules.crowns_in_passing && landings & board.far_rank() != 0;
                self.land(jumps + 1, captured | victim, king || crowned, landings);
            }
        }
        can_jump
    }

    fn land(&mut self, jumps: usize, captured: u64, king: bool, landings: u64) {
        let mut goes_on = false;
        for landing in Squares(landings) {
            self.squares[jumps] = landing;
            goes_on |= self.jump_on(jumps, captured, king);
        }
        let from = self.squares[0];
        let was_man = self.board.kings & from.bit() == 0;
        for to in Squares(landings) {
            self.squares[jumps] = to;
            let crowns = was_man && (king || to.bit() & self.board.far_rank() != 0);
            (self.visit)(Route {
                squares: &self.squares[..=jumps],
                made: Move {
                    captured,
                    from,
                    to,
                    crowns,
                },
                complete: !goes_on,
            });
        }
    }
}
