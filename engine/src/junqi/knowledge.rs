//! What one viewer can work out about the pieces.
//!
//! It is fed only with that viewer's [`Sight`] and with public events, so it cannot hold a secret.

use super::army::{ARMY_SIZE, Ranks};
use super::geometry::{POINT_COUNT, Point, half, points, reach};
use super::layout::may_start_on;
use super::matching::narrow;
use super::sight::Sight;
use super::{Fight, Kind, Move, Rank};
use crate::Seat;

#[derive(Clone, Copy)]
pub(crate) struct Knowledge {
    /// For each seat, what each piece can be. Fallen pieces stay, since they use up ranks.
    armies: [[Ranks; ARMY_SIZE]; 2],
    /// For each occupied point, the number of its piece within its army.
    numbers: [u8; POINT_COUNT],
    sides: [u64; 2],
    flags_seen: [bool; 2],
    kind: Kind,
}

impl Knowledge {
    /// `opening` says that no piece has moved since the set-up.
    pub(crate) fn new(kind: Kind, start: &Sight, opening: bool, flag_fell: bool) -> Self {
        let absent = Ranks::ANY.filter(|rank| flag_fell || rank != Rank::Flag);
        let mut knowledge = Self {
            armies: [[absent; ARMY_SIZE]; 2],
            numbers: [0; POINT_COUNT],
            sides: start.sides,
            flags_seen: Seat::BOTH.map(|seat| seen_flag(start, seat).is_some()),
            kind,
        };
        for seat in Seat::BOTH {
            let has_marshal = !knowledge.flags_seen[seat.index()];
            for (number, point) in points(start.sides[seat.index()]).enumerate() {
                let is_home = half(seat) & point.bit() != 0;
                let fits = |rank: Rank| match rank {
                    Rank::Marshal => has_marshal,
                    _ if opening || !rank.moves() => is_home && may_start_on(rank, point),
                    _ => true,
                };
                knowledge.numbers[point.index()] = number as u8;
                knowledge.armies[seat.index()][number] =
                    start.ranks[point.index()].map_or_else(|| Ranks::ANY.filter(fits), Ranks::only);
            }
        }
        knowledge
    }

    /// Learns from a move, how it ended, and the position after it.
    pub(crate) fn observe(&mut self, played: Move, fight: Fight, after: &Sight, flag_fell: bool) {
        let Move { from, to } = played;
        let (mover, target) = (after.turn.other(), after.turn);
        let turned = reach(from, self.sides[0] | self.sides[1], false) & to.bit() == 0;
        self.keep(mover, from, |rank| {
            rank.moves() && (!turned || rank == Rank::Engineer)
        });

        if fight != Fight::Moved {
            self.keep(target, to, |rank| (rank == Rank::Flag) == flag_fell);
            let fighters = [(mover, from), (target, to)];
            for ((seat, point), fell) in fighters.into_iter().zip(fight.fallen()) {
                if fell {
                    self.learn_from_flag(seat, point, after);
                }
            }
            let (attackers, defenders) = (self.ranks_at(mover, from), self.ranks_at(target, to));
            let kind = self.kind;
            let fits = |attacker, defender| Fight::between(attacker, defender, kind) == fight;
            self.keep(mover, from, |rank| {
                defenders.iter().any(|other| fits(rank, other))
            });
            self.keep(target, to, |rank| {
                attackers.iter().any(|other| fits(other, rank))
            });
        }
        if matches!(fight, Fight::Moved | Fight::Won) {
            self.numbers[to.index()] = self.numbers[from.index()];
        }
        self.sides = after.sides;
    }

    /// What each piece of an army can be, once the number of each rank is taken into account.
    pub(crate) fn army(&self, seat: Seat) -> [Ranks; ARMY_SIZE] {
        narrow(&self.armies[seat.index()])
    }

    /// What each piece can be by its own deeds. [`Knowledge::army`] depends on nothing else.
    pub(crate) fn clues(&self, seat: Seat) -> &[Ranks; ARMY_SIZE] {
        &self.armies[seat.index()]
    }

    /// The place in [`Knowledge::army`] of the piece on an occupied point.
    pub(crate) fn number_at(&self, point: Point) -> usize {
        self.numbers[point.index()].into()
    }

    /// The point of each piece that `sight` hides, with the letters of its possible ranks.
    pub(super) fn hints(&self, sight: &Sight) -> Vec<(String, String)> {
        let mut hints = Vec::new();
        for seat in Seat::BOTH {
            let mut army = None;
            for point in points(sight.sides[seat.index()]) {
                if sight.ranks[point.index()].is_none() {
                    let ranks = army.get_or_insert_with(|| self.army(seat))[self.number_at(point)];
                    hints.push((point.to_string(), ranks.iter().map(Rank::letter).collect()));
                }
            }
        }
        hints
    }

    /// A flag that appears tells that the fallen piece was the marshal; one that stays hidden,
    /// that it was not.
    fn learn_from_flag(&mut self, seat: Seat, fallen: Point, after: &Sight) {
        if self.kind != Kind::Chinese || self.flags_seen[seat.index()] {
            return;
        }
        let flag = seen_flag(after, seat);
        self.keep(seat, fallen, |rank| {
            (rank == Rank::Marshal) == flag.is_some()
        });
        if let Some(point) = flag {
            self.keep(seat, point, |rank| rank == Rank::Flag);
            self.flags_seen[seat.index()] = true;
        }
    }

    fn ranks_at(&self, seat: Seat, point: Point) -> Ranks {
        self.armies[seat.index()][self.number_at(point)]
    }

    fn keep(&mut self, seat: Seat, point: Point, fits: impl FnMut(Rank) -> bool) {
        self.armies[seat.index()][self.number_at(point)] = self.ranks_at(seat, point).filter(fits);
    }
}

fn seen_flag(sight: &Sight, seat: Seat) -> Option<Point> {
    points(sight.sides[seat.index()]).find(|point| sight.ranks[point.index()] == Some(Rank::Flag))
}
