//! Features of how near one side is to the other's flag.

use super::features::List;
use super::piece::Piece;
use super::position::{Field, OWN, Position};
use super::skirmish::larger;
use crate::junqi::Rank;
use crate::junqi::geometry::{Point, neighbours, points, reach, reach_of_any};

/// The row and column of each point that leads to a flag in column 1. The first three are its
/// doors, and the last five are the railway in front of it.
const APPROACHES: [(usize, usize); 7] = [(5, 0), (5, 2), (4, 1), (4, 0), (4, 2), (4, 3), (4, 4)];
const DOORS: usize = 3;
const APPROACH_FEATURES: usize = 9;
/// Distances are told apart up to this many moves.
const FARTHEST: usize = 4;
const SUMMARY_FEATURES: usize = APPROACH_FEATURES + 2 * FARTHEST + 2;
pub(super) const SIEGE_FEATURES: usize = SUMMARY_FEATURES + APPROACHES.len() * APPROACH_FEATURES;
/// A headquarters is ignored unless it is this likely to hold the flag.
const WORTH_A_SIEGE: f32 = 0.04;

/// Each feature is weighted by the chance that the flag is where it supposes.
#[inline]
pub(super) fn features(
    field: &Field<'_>,
    position: &Position,
    side: usize,
    reached: [u64; 2],
    first: usize,
    list: &mut List,
) {
    let occupied = position.occupied();
    let mut within = [reached[side] | position.movers[side]; FARTHEST];
    for moves in 1..FARTHEST {
        within[moves] = within[moves - 1] | reach_of_any(within[moves - 1] & !occupied, occupied);
    }
    let siege = Siege {
        field,
        position,
        side,
        within,
    };
    let mut summary = [0.0; SUMMARY_FEATURES];
    for is_mirrored in [false, true] {
        let point = |(row, column): (usize, usize)| {
            let column = if is_mirrored { 4 - column } else { column };
            Point::of_half(field.seats[1 - side], row, column)
        };
        let flag = point((5, 1));
        let chance = field.flag_chance(position, 1 - side, flag);
        if chance < WORTH_A_SIEGE {
            continue;
        }
        let mut worst_door = [0.0; APPROACH_FEATURES];
        for (index, cell) in APPROACHES.into_iter().enumerate() {
            let Some(mut amounts) = siege.approach(point(cell)) else {
                continue;
            };
            for amount in &mut amounts {
                *amount *= chance;
            }
            list.take(
                first + SUMMARY_FEATURES + index * APPROACH_FEATURES,
                amounts,
            );
            if index < DOORS {
                for (worst, amount) in worst_door.iter_mut().zip(amounts) {
                    *worst = larger(*worst, amount);
                }
            }
        }
        let doors = neighbours(flag.bit());
        let (by_door, rest) = summary.split_at_mut(APPROACH_FEATURES);
        for (total, amount) in by_door.iter_mut().zip(worst_door) {
            *total += amount;
        }
        for (moves, near) in within.into_iter().enumerate() {
            rest[2 * moves] += chance * f32::from(near & flag.bit() != 0);
            rest[2 * moves + 1] += chance * f32::from(near & doors != 0);
        }
        let open = doors & !occupied;
        rest[2 * FARTHEST] += chance * f32::from(open != 0);
        rest[2 * FARTHEST + 1] += chance * f32::from(open & !reached[1 - side] != 0);
    }
    list.take(first, summary);
}

struct Siege<'a> {
    field: &'a Field<'a>,
    position: &'a Position,
    /// The attacking side.
    side: usize,
    /// The points that it can get to in one move, in two, and so on, with no fight on the way.
    within: [u64; FARTHEST],
}

impl Siege<'_> {
    /// Who stands on a point or can soon get there, and whether they would stay. `None` if nobody.
    #[inline]
    fn approach(&self, point: Point) -> Option<[f32; APPROACH_FEATURES]> {
        let Self {
            field,
            position,
            side,
            within,
        } = *self;
        let (attackers, occupied) = (position.movers[side], position.occupied());
        let piece = |point| field.piece(position, point);
        let holder = (position.sides[1 - side] & point.bit() != 0).then(|| piece(point));
        let mine = holder.map_or(0.0, |holder| holder.chance(Rank::Mine));
        let mut engineer = 0.0;
        if mine > 0.0 && within[FARTHEST - 1] & point.bit() != 0 {
            for from in points(reach(point, occupied, true) & attackers) {
                engineer = larger(engineer, mine * piece(from).chance(Rank::Engineer));
            }
        }
        if within[1] & point.bit() == 0 && engineer == 0.0 {
            return None;
        }
        let near = reach(point, occupied, false);
        let guards = near & position.movers[1 - side];
        if attackers & point.bit() != 0 {
            let stays = self.stays(piece(point), piece(point).mobile, guards);
            return Some([1.0, stays, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        }
        let assault = |from: u64| {
            points(from)
                .map(piece)
                .fold((0.0, 0.0), |(enters, stays), attacker| {
                    let chance = self.enters(attacker, holder);
                    (
                        larger(enters, chance),
                        larger(stays, self.stays(attacker, chance, guards)),
                    )
                })
        };
        let at_once = near & attackers;
        let next = reach_of_any(near & !occupied, occupied) & attackers & !at_once;
        let (enters, stays) = assault(at_once);
        let number =
            |set: u64| (f32::from(set != 0) + f32::from(set & set.wrapping_sub(1) != 0)) / 2.0;
        let (now, soon) = (number(at_once), number(next));
        Some([
            0.0,
            0.0,
            now,
            enters,
            stays,
            mine * now,
            soon,
            assault(next).1,
            engineer,
        ])
    }

    /// The chance that an attacker gets onto a point alive.
    #[inline]
    fn enters(&self, attacker: &Piece, holder: Option<&Piece>) -> f32 {
        match (holder, attacker.rank) {
            (None, _) => attacker.mobile,
            (Some(holder), _) if self.side != OWN => attacker.beats[holder.rank.index()],
            (Some(holder), Rank::Engineer) => holder.chance(Rank::Mine),
            (Some(holder), rank) => holder.mobile - holder.stops[rank.index()],
        }
    }

    /// The chance that it gets there, which is `enters`, and that no guard can then remove it.
    #[inline]
    fn stays(&self, attacker: &Piece, enters: f32, guards: u64) -> f32 {
        let guards = points(guards).map(|point| self.field.piece(self.position, point));
        guards.fold(enters, |chance, guard| match self.side {
            OWN => chance * (1.0 - guard.stops[attacker.rank.index()]),
            _ => chance.min(attacker.beats[guard.rank.index()]),
        })
    }
}
