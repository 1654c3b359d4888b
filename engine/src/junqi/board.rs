//! One position with every rank known, and the moves from it.

use std::fmt;

use super::geometry::{CAMPS, HEADQUARTERS, POINT_COUNT, Point, half, points, reach};
use super::layout::may_start_on;
use super::sight::{COLOURS, Sight};
use super::{Fight, Kind, Rank};
use crate::{Outcome, Refusal, Seat, Viewer};

/// A move or an attack. It displays as its text, such as `a6-a7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Where the piece stands.
    pub from: Point,
    /// The point that it moves to or attacks.
    pub to: Point,
}

/// A position without its history. Its `Debug` output shows only what a spectator sees.
///
/// ```
/// use boardhall_engine::Rules;
/// use boardhall_engine::junqi::{Fight, Junqi};
///
/// let board = Junqi::new("classic", Some("3f1/n4/5/5/5/5/4p/5/5/5/2E2/1F3 r"))?.board();
/// let mut wins = Vec::new();
/// board.for_each_move(|legal| {
///     let mut next = board;
///     if next.play(legal) == Fight::Won {
///         wins.push(legal.to_string());
///     }
/// });
/// assert_eq!(wins, ["c2-a11"]);
/// # Ok::<(), boardhall_engine::Refusal>(())
/// ```
#[derive(Clone, Copy)]
pub struct Board {
    /// Meaningful only on occupied points.
    ranks: [Rank; POINT_COUNT],
    sides: [u64; 2],
    /// Mines, flags, and headquarters that hold their pieces.
    fixed: u64,
    flags: u64,
    turn: Seat,
    kind: Kind,
}

impl Board {
    /// Checks that play could have reached a wholly known position, or names its defect.
    /// A defect never tells where a rank stands.
    pub(crate) fn new(kind: Kind, whole: &Sight) -> Result<Self, Refusal> {
        let mut board = Self {
            ranks: [Rank::Flag; POINT_COUNT],
            sides: whole.sides,
            fixed: kind.holding_points(),
            flags: 0,
            turn: whole.turn,
            kind,
        };
        for (seat, colour) in Seat::BOTH.into_iter().zip(COLOURS) {
            let mut counts = [0; Rank::ALL.len()];
            for point in points(board.pieces(seat)) {
                let Some(rank) = whole.ranks[point.index()] else {
                    let defect = format!("the piece on {point} has no rank");
                    return Err(Refusal::bad_position("hidden_rank", defect)
                        .with("point", point.to_string()));
                };
                let (name, most) = (rank.name(), rank.per_army());
                let of_rank = |refusal: Refusal| {
                    refusal
                        .with_side(colour)
                        .with("rank", rank.letter().to_string())
                };
                counts[rank.index()] += 1;
                if counts[rank.index()] > most {
                    let defect = format!("{colour} has too many {name}s; an army has {most}");
                    let refusal = Refusal::bad_position("too_many_of_rank", defect);
                    return Err(of_rank(refusal).with("max", most as u64));
                }
                if !rank.moves() {
                    if half(seat) & point.bit() == 0 || !may_start_on(rank, point) {
                        let defect = format!("{colour} has a {name} where none can be set up");
                        return Err(of_rank(Refusal::bad_position("misplaced_rank", defect)));
                    }
                    board.fixed |= point.bit();
                }
                if rank == Rank::Flag {
                    board.flags |= point.bit();
                }
                board.ranks[point.index()] = rank;
            }
        }
        if board.flags == 0 {
            return Err(Refusal::bad_position("no_flag", "neither side has a flag"));
        }
        Ok(board)
    }

    /// The seat to move.
    #[inline]
    pub const fn turn(&self) -> Seat {
        self.turn
    }

    /// The points of a player's pieces, as a union of [`Point::bit`].
    #[inline]
    pub const fn pieces(&self, seat: Seat) -> u64 {
        self.sides[seat.index()]
    }

    /// The owner and rank of the piece on a point.
    pub fn piece(&self, point: Point) -> Option<(Seat, Rank)> {
        let owner = Seat::BOTH
            .into_iter()
            .find(|&seat| self.pieces(seat) & point.bit() != 0)?;
        Some((owner, self.ranks[point.index()]))
    }

    /// The ending that the position alone shows: all but lack of progress.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(loser) = self.flag_loser() {
            return Some(Outcome::win(loser.other(), "flag_taken"));
        }
        let can_move = |seat| self.choices(seat).any(|(_, targets)| targets != 0);
        if can_move(self.turn) {
            None
        } else if can_move(self.turn.other()) {
            Some(Outcome::win(self.turn.other(), "no_moves"))
        } else {
            Some(Outcome::draw("no_moves"))
        }
    }

    /// Visits each legal move once.
    #[inline]
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        for (from, targets) in self.choices(self.turn) {
            for to in points(targets) {
                visit(Move { from, to });
            }
        }
    }

    /// The number of legal moves.
    #[inline]
    pub fn count_moves(&self) -> u32 {
        self.choices(self.turn)
            .map(|(_, targets)| targets.count_ones())
            .sum()
    }

    /// Plays a move that is legal in this position.
    #[inline]
    pub fn play(&mut self, Move { from, to }: Move) -> Fight {
        let (own, enemy) = (self.turn.index(), self.turn.other().index());
        let attacker = self.ranks[from.index()];
        let fight = match self.sides[enemy] & to.bit() {
            0 => Fight::Moved,
            _ => Fight::between(attacker, self.ranks[to.index()], self.kind),
        };
        let [attacker_falls, defender_falls] = fight.fallen();
        self.sides[own] ^= from.bit();
        if defender_falls {
            self.sides[enemy] ^= to.bit();
            self.flags &= !to.bit();
            self.fixed = self.fixed & !to.bit() | self.kind.holding_points();
        }
        if !attacker_falls {
            self.sides[own] |= to.bit();
            self.ranks[to.index()] = attacker;
        }
        self.turn = self.turn.other();
        fight
    }

    /// The number of move sequences of this length, with draws ignored.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves().into(),
            _ => {
                let mut sequences = 0;
                self.for_each_move(|legal| {
                    let mut next = *self;
                    next.play(legal);
                    sequences += next.perft(depth - 1);
                });
                sequences
            }
        }
    }

    #[inline]
    pub(super) const fn occupied(&self) -> u64 {
        self.sides[0] | self.sides[1]
    }

    pub(super) const fn kind(&self) -> Kind {
        self.kind
    }

    pub(super) fn flag_loser(&self) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.pieces(seat) & self.flags == 0)
    }

    pub(super) fn shows_flag(&self, seat: Seat) -> bool {
        self.kind == Kind::Chinese
            && points(self.pieces(seat)).all(|point| self.ranks[point.index()] != Rank::Marshal)
    }

    /// What `viewer` sees. Every position and hint that leaves the game is made from this.
    pub(super) fn sight(&self, viewer: Viewer) -> Sight {
        let mut sight = Sight::empty(self.turn);
        sight.sides = self.sides;
        for seat in Seat::BOTH {
            let visible = if viewer.knows_pieces_of(seat) {
                self.pieces(seat)
            } else if self.shows_flag(seat) {
                self.pieces(seat) & self.flags
            } else {
                0
            };
            for point in points(visible) {
                sight.ranks[point.index()] = Some(self.ranks[point.index()]);
            }
        }
        sight
    }

    /// Each piece of `seat` that may move, with its targets. None once a flag has fallen.
    #[inline]
    fn choices(&self, seat: Seat) -> impl Iterator<Item = (Point, u64)> {
        let occupied = self.occupied();
        let open = !(self.pieces(seat) | occupied & CAMPS);
        let movers = match self.flag_loser() {
            Some(_) => 0,
            None => self.pieces(seat) & !self.fixed,
        };
        points(movers).map(move |from| {
            let is_engineer = self.ranks[from.index()] == Rank::Engineer;
            (from, reach(from, occupied, is_engineer) & open)
        })
    }
}

impl Kind {
    /// The points that no piece may leave.
    #[inline]
    pub(crate) const fn holding_points(self) -> u64 {
        match self {
            Self::Classic => 0,
            Self::Chinese => HEADQUARTERS,
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.sight(Viewer::Spectator))
    }
}
