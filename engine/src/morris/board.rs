//! One position, and the moves from it.

use super::geometry::{ALL, Point, link, mill_points, neighbours, points};
use crate::{Outcome, Seat};

/// A player flies with this many men in all, and loses with fewer.
const FEWEST_MEN: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Classic,
    Lasker,
    Twelve,
}

impl Kind {
    pub(super) const fn men_per_side(self) -> u8 {
        match self {
            Self::Classic => 9,
            Self::Lasker => 10,
            Self::Twelve => 12,
        }
    }
}

/// A whole turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// `None` for a man from the hand.
    pub from: Option<Point>,
    /// Where the man ends.
    pub to: Point,
    /// The enemy man that a mill removes.
    pub removes: Option<Point>,
}

/// A position without its history. Sets of points are unions of [`Point::bit`].
///
/// ```
/// use boardhall_engine::Rules;
/// use boardhall_engine::morris::Morris;
///
/// let board = Morris::new("classic", None)?.board();
/// let mut replies = 0;
/// board.for_each_move(|first| {
///     let mut next = board;
///     next.play(first);
///     replies += next.count_moves();
/// });
/// assert_eq!(replies, 24 * 23);
/// # Ok::<(), boardhall_engine::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) men: [u32; 2],
    pub(super) hands: [u8; 2],
    pub(super) turn: Seat,
    pub(super) kind: Kind,
}

impl Board {
    pub(super) const fn start(kind: Kind) -> Self {
        Self {
            men: [0; 2],
            hands: [kind.men_per_side(); 2],
            turn: Seat::First,
            kind,
        }
    }

    /// A position with no men in hand, and White to move.
    pub(crate) const fn placed(men: [u32; 2], diagonals: bool) -> Self {
        let kind = if diagonals {
            Kind::Twelve
        } else {
            Kind::Classic
        };
        Self {
            men,
            hands: [0; 2],
            ..Self::start(kind)
        }
    }

    /// The seat to move.
    #[inline]
    pub const fn turn(&self) -> Seat {
        self.turn
    }

    /// The points of a player's men.
    #[inline]
    pub const fn men(&self, seat: Seat) -> u32 {
        self.men[seat.index()]
    }

    /// The number of men that a player has yet to place.
    #[inline]
    pub const fn in_hand(&self, seat: Seat) -> u32 {
        self.hands[seat.index()] as u32
    }

    /// The number of a player's men on the board and in hand.
    #[inline]
    pub const fn total(&self, seat: Seat) -> u32 {
        self.men(seat).count_ones() + self.in_hand(seat)
    }

    /// The empty points.
    #[inline]
    pub const fn empty(&self) -> u32 {
        ALL & !(self.men[0] | self.men[1])
    }

    /// The points of a player's men that stand in a mill.
    #[inline]
    pub const fn in_mills(&self, seat: Seat) -> u32 {
        self.men(seat) & mill_points(self.men(seat), self.has_diagonals())
    }

    /// A well-mixed hash. No two positions of a variant share one.
    #[inline]
    pub const fn hash(&self) -> u64 {
        let men = (self.men[0] as u64) << 24 | self.men[1] as u64;
        let hands = (self.hands[0] as u64) << 4 | self.hands[1] as u64;
        let packed = men << 9 | hands << 1 | self.turn.index() as u64;
        // Each step can be undone, so distinct positions stay distinct.
        let mixed = (packed ^ packed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// The ending that the position alone shows: all but repetition and lack of progress.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(loser) = self.short_of_men() {
            Some(Outcome::win(loser.other(), "too_few_pieces"))
        } else if self.empty() == 0 {
            Some(Outcome::draw("board_full"))
        } else if self.is_blocked() {
            Some(Outcome::win(self.turn.other(), "no_moves"))
        } else {
            None
        }
    }

    /// Visits each legal move once.
    #[inline(always)]
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        let removable = self.removable();
        self.for_each_man(|from, targets, closing| {
            let removing = if removable == 0 { 0 } else { closing };
            for to in points(removing) {
                for removes in points(removable).map(Some) {
                    visit(Move { from, to, removes });
                }
            }
            for to in points(targets & !removing) {
                let removes = None;
                visit(Move { from, to, removes });
            }
        });
    }

    /// The number of legal moves.
    #[inline]
    pub fn count_moves(&self) -> u32 {
        let (mut all, mut mills) = (0, 0);
        self.for_each_man(|_, targets, closing| {
            all += targets.count_ones();
            mills += closing.count_ones();
        });
        if mills == 0 {
            return all;
        }
        all + mills * self.removable().count_ones().saturating_sub(1)
    }

    /// Plays a move that is legal in this position.
    #[inline]
    pub fn play(&mut self, legal: Move) {
        let (own, enemy) = (self.turn.index(), self.turn.other().index());
        match legal.from {
            Some(from) => self.men[own] ^= from.bit(),
            None => self.hands[own] -= 1,
        }
        self.men[own] |= legal.to.bit();
        self.men[enemy] &= !legal.removes.map_or(0, Point::bit);
        self.turn = self.turn.other();
    }

    /// The number of move sequences of this length, with draws ignored.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        if depth == 1 {
            return self.count_moves().into();
        }
        let mut sequences = 0;
        self.for_each_move(|legal| {
            let mut next = *self;
            next.play(legal);
            sequences += match depth {
                2 => next.count_moves().into(),
                _ => next.perft(depth - 1),
            };
        });
        sequences
    }

    #[inline]
    pub(crate) const fn has_diagonals(&self) -> bool {
        matches!(self.kind, Kind::Twelve)
    }

    #[inline]
    pub(crate) const fn slides_while_placing(&self) -> bool {
        matches!(self.kind, Kind::Lasker)
    }

    #[inline]
    pub(crate) const fn must_place(&self, seat: Seat) -> bool {
        self.in_hand(seat) > 0 && !self.slides_while_placing()
    }

    #[inline]
    pub(crate) const fn flies(&self, seat: Seat) -> bool {
        self.total(seat) == FEWEST_MEN
    }

    #[inline]
    pub(crate) fn short_of_men(&self) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.total(seat) < FEWEST_MEN)
    }

    /// Whether the player to move has no way to any of the empty points.
    #[inline]
    const fn is_blocked(&self) -> bool {
        let reach = neighbours(self.men(self.turn), self.has_diagonals());
        self.in_hand(self.turn) == 0 && !self.flies(self.turn) && reach & self.empty() == 0
    }

    /// The enemy men that a mill of the player to move may remove.
    #[inline]
    pub(crate) const fn removable(&self) -> u32 {
        let enemy = self.turn.other();
        match self.men(enemy) & !self.in_mills(enemy) {
            0 => self.men(enemy),
            loose => loose,
        }
    }

    /// The links along which a man can slide out of one mill and close another.
    pub(crate) fn couplings(&self, seat: Seat) -> u64 {
        if self.must_place(seat) {
            return 0;
        }
        let diagonals = self.has_diagonals();
        let mut links = 0;
        for from in points(self.in_mills(seat)) {
            let closing = mill_points(self.men(seat) ^ from.bit(), diagonals);
            for to in points(neighbours(from.bit(), diagonals) & self.empty() & closing) {
                links |= link(from, to);
            }
        }
        links
    }

    /// Visits the hand and each man that can move, with its targets and those that close a mill.
    #[inline(always)]
    pub(crate) fn for_each_man(&self, mut visit: impl FnMut(Option<Point>, u32, u32)) {
        if self.short_of_men().is_some() {
            return;
        }
        let (men, empty, diagonals) = (self.men(self.turn), self.empty(), self.has_diagonals());
        if self.in_hand(self.turn) > 0 {
            visit(None, empty, empty & mill_points(men, diagonals));
        }
        if self.must_place(self.turn) {
            return;
        }
        let flies = self.flies(self.turn);
        let reach = |set| {
            if flies {
                ALL
            } else {
                neighbours(set, diagonals)
            }
        };
        for from in points(men & reach(empty)) {
            let targets = empty & reach(from.bit());
            let closing = targets & mill_points(men ^ from.bit(), diagonals);
            visit(Some(from), targets, closing);
        }
    }
}
