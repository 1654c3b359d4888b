//! Lists the legal moves, without trying any of them.

use super::board::{Board, Move};
use super::piece::Kind;
use super::point::{Point, Points};
use super::tables::path;

/// Where the mover's pieces may go without leaving the general open to one enemy.
struct Limit {
    /// The points between that enemy and the general on which it matters who leaves.
    shields: Points,
    for_shield: Points,
    for_others: Points,
}

impl Limit {
    #[inline(always)]
    fn new(board: &Board, enemy: Point, general: Point) -> Self {
        let (between, taken) = (path(enemy, general), Points::only(enemy));
        let (shields, gaps) = (between & board.filled(), between & !board.filled());
        let cannon = board.kind_at(enemy) == Some(Kind::Cannon);
        let (shields, for_shield, for_others) = match (cannon, shields.len()) {
            // Check: take it or step in.
            (false, 0) => (Points::NONE, Points::ALL, gaps | taken),
            // A pin, or one of a cannon's two screens: take it or stay in the way.
            (false, 1) | (true, 2) => (shields, gaps | taken, Points::ALL),
            // Nothing may become the screen.
            (true, 0) => (Points::NONE, Points::ALL, !gaps),
            // Check: take it, add a second screen, or take the screen out of line.
            (true, 1) => (shields, !gaps, gaps | taken),
            _ => (Points::NONE, Points::ALL, Points::ALL),
        };
        Self {
            shields,
            for_shield,
            for_others,
        }
    }
}

/// The checks and pins of one position.
struct Safety {
    general: Point,
    aimed: Points,
    shields: Points,
    /// Where any piece but the general or a shield may go.
    open: Points,
}

impl Safety {
    #[inline(always)]
    fn new(board: &Board) -> Self {
        let general = board.general(board.turn());
        let aimed = board.aimed_at_general(board.turn(), general);
        let (mut shields, mut open) = (Points::NONE, !board.side(board.turn()));
        for enemy in aimed {
            let limit = Limit::new(board, enemy, general);
            shields |= limit.shields;
            open &= limit.for_others;
        }
        Self {
            general,
            aimed,
            shields,
            open,
        }
    }

    #[inline(always)]
    fn open_to_shield(&self, board: &Board, shield: Point) -> Points {
        let mut open = !board.side(board.turn());
        for enemy in self.aimed {
            let limit = Limit::new(board, enemy, self.general);
            open &= if limit.shields.has(shield) {
                limit.for_shield
            } else {
                limit.for_others
            };
        }
        open
    }
}

impl Board {
    /// Visits each piece of the side to move with its legal destinations among `wanted`.
    #[inline(always)]
    fn for_each_mover(&self, wanted: Points, mut visit: impl FnMut(Point, Points)) {
        let seat = self.turn();
        let safety = Safety::new(self);
        let (free, open) = (self.side(seat) & !safety.shields, safety.open & wanted);
        // One loop per kind, so that each is compiled for its own movement.
        macro_rules! visit_free {
            ($($kind:ident),*) => {$(
                for from in free & self.all(Kind::$kind) {
                    visit(from, self.reach(seat, Kind::$kind, from) & open);
                }
            )*};
        }
        visit_free!(Soldier, Horse, Cannon, Chariot, Elephant, Advisor);

        for from in self.side(seat) & safety.shields {
            if let Some(kind) = self.kind_at(from) {
                let open = safety.open_to_shield(self, from) & wanted;
                visit(from, self.reach(seat, kind, from) & open);
            }
        }

        let filled = self.filled() & !Points::only(safety.general);
        let mut steps = self.reach(seat, Kind::General, safety.general) & !self.side(seat) & wanted;
        for post in steps {
            if !self.attackers_of_general(seat, post, filled).is_empty() {
                steps ^= Points::only(post);
            }
        }
        visit(safety.general, steps);
    }

    /// Visits each legal move once.
    #[inline(always)]
    pub fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.for_each_move_onto(Points::ALL, visit);
    }

    #[inline(always)]
    pub(crate) fn for_each_move_onto(&self, wanted: Points, mut visit: impl FnMut(Move)) {
        // Gathered first, so that `visit` is compiled in once and not once per kind.
        let mut movers = [(Point::from_index(0), Points::NONE); 16];
        let mut count = 0;
        self.for_each_mover(
            wanted,
            #[inline(always)]
            |from, destinations| {
                movers[count % 16] = (from, destinations);
                count += 1;
            },
        );
        for &(from, destinations) in movers.iter().take(count) {
            for to in destinations {
                visit(Move { from, to });
            }
        }
    }

    /// The number of legal moves. With none, the side to move has lost.
    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let mut count = 0;
        self.for_each_mover(
            Points::ALL,
            #[inline(always)]
            |_, destinations| count += destinations.len(),
        );
        count
    }

    /// The number of move sequences of this length.
    ///
    /// ```
    /// use boardhall_engine::xiangqi::Board;
    ///
    /// assert_eq!(Board::default().perft(3), 79_666);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
        {
            // SAFETY: the processor has each feature that the function enables.
            return unsafe { self.perft_with_bit_instructions(depth) };
        }
        self.perft_portable(depth)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    fn perft_with_bit_instructions(&self, depth: u32) -> u64 {
        self.count_sequences(depth, |next, depth| next.perft_with_bit_instructions(depth))
    }

    fn perft_portable(&self, depth: u32) -> u64 {
        self.count_sequences(depth, Self::perft_portable)
    }

    #[inline(always)]
    fn count_sequences(&self, depth: u32, deeper: impl Fn(&Self, u32) -> u64) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves().into(),
            _ => {
                let mut total = 0;
                self.for_each_move(
                    #[inline(always)]
                    |legal| total += deeper(&self.after(legal), depth - 1),
                );
                total
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_processor_without_bit_instructions_counts_the_same() {
        assert_eq!(Board::default().perft_portable(4), 3_290_240);
    }
}
