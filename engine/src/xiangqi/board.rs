//! A placement and the side to move.

use std::fmt;

use super::piece::{Kind, Piece};
use super::point::{FILES, POINTS, Point, Points, RANKS};
use super::tables::{
    ADVISOR_STEPS, BLACK_TO_MOVE_KEY, CANNON_RUNS, CHARIOT_RUNS, ELEPHANT_JUMPS, GENERAL_STEPS,
    HORSE_JUMPS, HORSE_RING, LINES, ON_FIRST_FILE, PIECE_KEYS, SOLDIER_SOURCES, SOLDIER_STEPS,
    path,
};
use crate::Seat;

/// A legal move of one position, shown as `h2e2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) from: Point,
    pub(crate) to: Point,
}

impl Move {
    /// Where the piece stands.
    pub const fn from(self) -> Point {
        self.from
    }

    /// Where it goes.
    pub const fn to(self) -> Point {
        self.to
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.from, self.to)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A position without its past. It never allocates, so a search copies it instead of undoing moves.
///
/// ```
/// use boardhall_engine::xiangqi::Board;
///
/// // Find the mate in one.
/// let board: Board = "3k5/9/9/9/9/9/9/9/9/R3K4 w".parse()?;
/// let mut mates = Vec::new();
/// board.for_each_move(|candidate| {
///     let next = board.after(candidate);
///     if next.in_check() && next.count_moves() == 0 {
///         mates.push(candidate.to_string());
///     }
/// });
/// assert_eq!(mates, ["a0d0"]);
/// # Ok::<(), boardhall_engine::Refusal>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board {
    hash: u64,
    by_seat: [Points; 2],
    by_kind: [Points; 7],
    kinds: [Option<Kind>; POINTS],
    /// Each rank's filled points as bits, to index the tables, between two empty ranks.
    filled_ranks: [u16; RANKS as usize + 2],
    filled_files: [u16; FILES as usize],
    turn: Seat,
}

impl Board {
    pub(super) fn empty(turn: Seat) -> Self {
        let mut board = Self {
            hash: 0,
            by_seat: [Points::NONE; 2],
            by_kind: [Points::NONE; 7],
            kinds: [None; POINTS],
            filled_ranks: [0; RANKS as usize + 2],
            filled_files: [0; FILES as usize],
            turn: Seat::First,
        };
        if turn != board.turn {
            board.pass();
        }
        board
    }

    /// The seat to move. Red is [`Seat::First`].
    #[inline]
    pub const fn turn(&self) -> Seat {
        self.turn
    }

    /// A Zobrist hash of the placement and the side to move. It may change between releases.
    #[inline]
    pub const fn hash(&self) -> u64 {
        self.hash
    }

    /// The piece on a point.
    #[inline]
    pub fn piece_at(&self, point: Point) -> Option<Piece> {
        let kind = self.kind_at(point)?;
        let black = self.side(Seat::Second).has(point);
        let seat = if black { Seat::Second } else { Seat::First };
        Some(Piece { seat, kind })
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn in_check(&self) -> bool {
        !self.checkers(self.turn).is_empty()
    }

    /// The position after a move, which must be legal here.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, legal: Move) -> Self {
        let mut next = *self;
        next.carry(self.turn, legal);
        next.pass();
        next
    }

    /// The position before `last`, which captured nothing.
    pub(super) fn before(&self, last: Move) -> Self {
        let mut earlier = *self;
        earlier.pass();
        let (from, to) = (last.to, last.from);
        earlier.carry(earlier.turn, Move { from, to });
        earlier
    }

    /// Moves a piece of `seat` and removes what it lands on. The turn stays.
    #[inline(always)]
    pub(super) fn carry(&mut self, seat: Seat, Move { from, to }: Move) {
        let Some(kind) = self.kind_at(from) else {
            return;
        };
        if let Some(victim) = self.kind_at(to) {
            self.toggle(seat.other(), victim, to);
        }
        self.toggle(seat, kind, from);
        self.kinds[from.index()] = None;
        self.put(Piece { seat, kind }, to);
    }

    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.turn = self.turn.other();
        self.hash ^= BLACK_TO_MOVE_KEY;
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, empty: Point) {
        self.toggle(piece.seat, piece.kind, empty);
        self.kinds[empty.index()] = Some(piece.kind);
    }

    #[inline(always)]
    fn toggle(&mut self, seat: Seat, kind: Kind, point: Point) {
        self.hash ^= PIECE_KEYS[seat.index()][kind as usize][point.index()];
        self.by_seat[seat.index()] ^= Points::only(point);
        self.by_kind[kind as usize] ^= Points::only(point);
        self.filled_ranks[usize::from(point.rank()) + 1] ^= 1 << point.file();
        self.filled_files[usize::from(point.file())] ^= 1 << point.rank();
    }

    #[inline(always)]
    pub(crate) fn kind_at(&self, point: Point) -> Option<Kind> {
        self.kinds[point.index()]
    }

    #[inline(always)]
    pub(crate) fn side(&self, seat: Seat) -> Points {
        self.by_seat[seat.index()]
    }

    #[inline(always)]
    pub(crate) fn filled(&self) -> Points {
        self.by_seat[0] | self.by_seat[1]
    }

    #[inline(always)]
    pub(crate) fn all(&self, kind: Kind) -> Points {
        self.by_kind[kind as usize]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, seat: Seat, kind: Kind) -> Points {
        self.side(seat) & self.all(kind)
    }

    #[inline(always)]
    pub(crate) fn general(&self, seat: Seat) -> Point {
        // Only a move played on the wrong board can take a general, and that must not panic.
        let mut general = self.pieces(seat, Kind::General);
        general.next().unwrap_or(Point::from_index(0))
    }

    /// The pieces that can cross the river, and so give mate.
    #[inline]
    pub(crate) fn attacking_pieces(&self) -> Points {
        self.filled()
            & !(self.all(Kind::General) | self.all(Kind::Advisor) | self.all(Kind::Elephant))
    }

    /// Where a piece's movement takes it, with pieces of both colours counted as prey.
    #[inline(always)]
    pub(crate) fn reach(&self, seat: Seat, kind: Kind, from: Point) -> Points {
        let index = from.index();
        assert!(index < POINTS, "one check spares those below");
        let (file, rank) = (usize::from(from.file()), usize::from(from.rank()));
        let (along_rank, along_file) = (self.filled_ranks[rank + 1], self.filled_files[file]);
        // The two neighbours of a place on a line, as bits 0 and 2.
        let beside = |line: u16, place: usize| usize::from(line) << 1 >> place & 0b101;
        let runs = |table: &[[u16; 1024]; RANKS as usize]| {
            let across = table[file][usize::from(along_rank) % 1024] % (1 << FILES);
            let upright = table[rank][usize::from(along_file) % 1024];
            let upright = ON_FIRST_FILE[usize::from(upright) % 1024].0 << file;
            Points(u128::from(across) << (index - file) | upright)
        };
        match kind {
            Kind::General => GENERAL_STEPS[seat.index()][index],
            Kind::Advisor => ADVISOR_STEPS[seat.index()][index],
            Kind::Soldier => SOLDIER_STEPS[seat.index()][index],
            Kind::Elephant => {
                let (below, above) = (self.filled_ranks[rank], self.filled_ranks[rank + 2]);
                ELEPHANT_JUMPS[index][beside(below, file) | beside(above, file) << 1]
            }
            Kind::Horse => {
                HORSE_JUMPS[index][beside(along_rank, file) | beside(along_file, rank) << 1]
            }
            Kind::Chariot => runs(&CHARIOT_RUNS),
            Kind::Cannon => runs(&CANNON_RUNS),
        }
    }

    /// The enemies that attack the general of `seat`. A facing general is one.
    #[inline]
    pub(crate) fn checkers(&self, seat: Seat) -> Points {
        self.attackers_of_general(seat, self.general(seat), self.filled())
    }

    /// The enemies that would attack a general of `seat` on `post`, if `filled` were the filled points.
    #[inline(always)]
    pub(super) fn attackers_of_general(&self, seat: Seat, post: Point, filled: Points) -> Points {
        let mut attackers = Points::NONE;
        for enemy in self.aimed_at_general(seat, post) {
            let screens = u32::from(self.kind_at(enemy) == Some(Kind::Cannon));
            if (path(enemy, post) & filled).len() == screens {
                attackers |= Points::only(enemy);
            }
        }
        attackers
    }

    /// The enemies that attack a general of `seat` on `post`, or would if their path allowed.
    #[inline(always)]
    pub(super) fn aimed_at_general(&self, seat: Seat, post: Point) -> Points {
        let enemy = seat.other();
        // The palaces share no rank, so a general in line is on the same file.
        let runners = self.all(Kind::Chariot) | self.all(Kind::Cannon) | self.all(Kind::General);
        let aimed = LINES[post.index()] & runners
            | HORSE_RING[post.index()] & self.all(Kind::Horse)
            | SOLDIER_SOURCES[enemy.index()][post.index()] & self.all(Kind::Soldier);
        aimed & self.side(enemy)
    }
}
