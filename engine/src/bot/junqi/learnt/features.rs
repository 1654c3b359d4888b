//! What the network is told of a position. Any change here calls for learning the weights again.

use super::piece::MOBILE;
use super::position::{ENEMY, Field, OWN, Position};
use super::siege::{self, SIEGE_FEATURES};
use super::skirmish::{self, SKIRMISH_FEATURES};
use super::{ByRank, sum, times};
use crate::Seat;
use crate::junqi::geometry::{HEADQUARTERS, POINT_COUNT, Point, points, reach_of_any};
use crate::junqi::{Kind, QUIET_MOVE_LIMIT, Rank};

const TRAITS: usize = 7;
/// The features that say what stands where come first, and there are this many.
pub const PLACEMENT_FEATURES: usize = 2 * POINT_COUNT * TRAITS;
/// The feature that grows with the bot's lead in material.
pub const LEAD_FEATURE: usize = PLACEMENT_FEATURES;

const ARMY_FEATURES: usize = 19;
const MATERIAL_FEATURES: usize = 4 + 2 * ARMY_FEATURES;
/// Material is told once for both variants, and again for `chinese`.
const FIRST_TACTIC: usize = LEAD_FEATURE + 2 * MATERIAL_FEATURES;
const SIDE_TACTICS: usize = SKIRMISH_FEATURES + SIEGE_FEATURES;
/// A threat means one thing with the move and another without, so each turn has its own features.
const TURN_TACTICS: usize = 3 + 2 * SIDE_TACTICS;
pub(super) const FEATURE_COUNT: usize = FIRST_TACTIC + 2 * TURN_TACTICS;

/// Room for the longest list, which is that of the tactics or of 50 pieces' places.
const LONGEST_LIST: usize = 512;

/// The number and the amount of each feature that is present.
pub(super) struct List {
    entries: [(u16, f32); LONGEST_LIST],
    length: usize,
}

impl List {
    pub(super) const EMPTY: Self = Self {
        entries: [(0, 0.0); LONGEST_LIST],
        length: 0,
    };

    /// Takes features with consecutive numbers.
    #[inline]
    pub(super) fn take<const N: usize>(&mut self, first: usize, amounts: [f32; N]) {
        // Writing every entry is quicker than a branch for each.
        let mut length = self.length;
        for (offset, &amount) in amounts.iter().enumerate() {
            self.entries[length % LONGEST_LIST] = ((first + offset) as u16, amount);
            length += usize::from(amount != 0.0);
        }
        self.length = length;
    }

    /// Its entries, which leave it.
    #[inline]
    pub(super) fn drain(&mut self) -> &[(u16, f32)] {
        &self.entries[..std::mem::take(&mut self.length)]
    }
}

pub(super) fn placement(field: &Field<'_>, position: &Position, list: &mut List) {
    for side in [OWN, ENEMY] {
        for point in points(position.sides[side]) {
            place(field, position, side, point, list);
        }
    }
}

/// One piece on its point. The bot's half is taken to be the lower, and each flag to be on file b.
#[inline]
pub(super) fn place(
    field: &Field<'_>,
    position: &Position,
    side: usize,
    point: Point,
    list: &mut List,
) {
    let (rank, file) = (point.index() / 5, point.index() % 5);
    let rank = if field.seats[OWN] == Seat::First {
        rank
    } else {
        11 - rank
    };
    let file = if position.mirrored[rank / 6] {
        4 - file
    } else {
        file
    };
    let piece = field.piece(position, point);
    let traits: [f32; TRAITS] = [
        piece.mobile,
        1.5 * piece.strength,
        piece.chance(Rank::Engineer),
        piece.chance(Rank::Bomb),
        piece.chance(Rank::Mine),
        f32::from(piece.is_exposed()) * 0.5,
        f32::from(piece.record.lies_low) * 0.5,
    ];
    list.take((side * POINT_COUNT + rank * 5 + file) * TRAITS, traits);
}

/// A soldier is worth the more, the fewer opponents can stop it.
pub(super) fn worth(army: &ByRank, opponents: &ByRank) -> ByRank {
    let presence = 0.05 + 0.5 / (1.0 + sum(times(army, &MOBILE)));
    let mut worth = [presence; 12];
    let (mut stronger, mut fiercer, mut best_target) = (0.0, 0.0, 0.0_f32);
    let power = |stoppers: f32| (1.0 + 0.15 * stoppers).powi(2).recip();
    for soldier in 0..=Rank::Engineer.index() {
        worth[soldier] += power(stronger + opponents[soldier] / 2.0);
        let target = power(fiercer + army[soldier] / 2.0);
        best_target = best_target.max(target * opponents[soldier].min(1.0));
        stronger += opponents[soldier];
        fiercer += army[soldier];
    }
    worth[Rank::Engineer.index()] += 0.1;
    worth[Rank::Bomb.index()] += 0.4 * best_target;
    worth[Rank::Mine.index()] = 0.3;
    worth[Rank::Flag.index()] = 0.0;
    worth
}

pub(super) fn material(field: &Field<'_>, position: &Position, list: &mut List) {
    let Position { counts, worth, .. } = position;
    let forces = [OWN, ENEMY].map(|side| sum(times(&times(&counts[side], &MOBILE), &worth[side])));
    let best = [OWN, ENEMY].map(|side| {
        let (mut none_yet, mut best) = (1.0_f32, 0.0);
        for (count, worth) in counts[side]
            .iter()
            .zip(&worth[side])
            .take(Rank::Bomb.index())
        {
            best += count.min(none_yet) * worth;
            none_yet -= count.min(none_yet);
        }
        best
    });
    let army = |side: usize| -> [f32; ARMY_FEATURES] {
        let count = |side: usize, rank: Rank| counts[side][rank.index()];
        let mobile = sum(times(&counts[side], &MOBILE));
        let summary = [
            forces[side] / 4.0 - 1.0,
            mobile.sqrt() / 2.0 - 1.5,
            2.0 / (1.0 + mobile),
            (1.0 - mobile).max(0.0),
            (3.0 - mobile).max(0.0) / 2.0,
            2.0 * best[side] - 1.8,
            count(side, Rank::Bomb).min(1.0) * best[1 - side] - 0.5,
            count(side, Rank::Engineer).min(1.0) * count(1 - side, Rank::Mine) / 3.0 - 0.5,
        ];
        std::array::from_fn(|index| match index.checked_sub(Rank::Flag.index()) {
            None => (counts[side][index] - Rank::ALL[index].per_army() as f32 / 2.0) / 2.0,
            Some(index) => summary[index],
        })
    };
    let lead = forces[OWN] - forces[ENEMY];
    let flag_chances = points(HEADQUARTERS).map(|point| field.flag_chance(position, ENEMY, point));
    let overall = [
        lead / 2.0,
        2.0 * lead / (forces[OWN] + forces[ENEMY] + 0.1),
        2.0 * flag_chances.fold(0.0, f32::max) - 1.5,
        1.0,
    ];
    let armies = [OWN, ENEMY].map(army);
    for copy in 0..=usize::from(field.kind == Kind::Chinese) {
        let first = LEAD_FEATURE + copy * MATERIAL_FEATURES;
        list.take(first, overall);
        list.take(first + overall.len(), armies[OWN]);
        list.take(first + overall.len() + ARMY_FEATURES, armies[ENEMY]);
    }
}

/// What changes with every move.
#[inline]
pub(super) fn tactics(field: &Field<'_>, position: &Position, list: &mut List) {
    let first = FIRST_TACTIC + position.turn * TURN_TACTICS;
    let idleness = position.quiet_moves as f32 / QUIET_MOVE_LIMIT as f32;
    let overall = [1.0, 2.0 * idleness, 2.0 * idleness.powi(3)];
    list.take(first, overall);
    let reached = position
        .movers
        .map(|movers| reach_of_any(movers, position.occupied()));
    for side in [OWN, ENEMY] {
        let first = first + overall.len() + side * SIDE_TACTICS;
        list.take(first, skirmish::features(field, position, side, reached));
        siege::features(
            field,
            position,
            side,
            reached,
            first + SKIRMISH_FEATURES,
            list,
        );
    }
}
