//! What pieces do and leave undone, as far as it hints at their ranks.

use smallvec::SmallVec;

use super::memory::Memory;
use crate::junqi::geometry::{CAMPS, HEADQUARTERS, Point, half, points, reach};
use crate::junqi::{Move, Rank};

/// A *victor* is a piece that has won a fight, and a *stranger* one that has not.
#[derive(Clone, Copy)]
pub(super) enum Deed {
    AttacksStranger,
    AttacksVictor,
    AttacksChampion,
    AttacksPossibleMine,
    AttacksLikelyMine,
    AttacksHeadquarters,
    ApproachesStranger,
    ApproachesVictor,
    FleesVictor,
    EntersCamp,
    Invades,
    Moves,
    SparesStranger,
    SparesVictor,
    StandsUpToVictor,
    LiesLow,
}

impl Deed {
    pub(super) const COUNT: usize = Self::LiesLow as usize + 1;

    /// An attack on a piece with this record. Its rank stands in for that of its victims.
    pub(super) fn attack(target: Point, rank: Option<Rank>, wins: u8, lies_low: bool) -> Self {
        match (wins, lies_low) {
            _ if HEADQUARTERS & target.bit() != 0 => Self::AttacksHeadquarters,
            (0, true) => Self::AttacksPossibleMine,
            (_, true) => Self::AttacksLikelyMine,
            (0, _) => Self::AttacksStranger,
            (1, _) if !matches!(rank, Some(Rank::Marshal | Rank::General)) => Self::AttacksVictor,
            _ => Self::AttacksChampion,
        }
    }
}

/// How often one piece has done each deed.
#[derive(Clone, Copy, Default)]
pub(super) struct Deeds([u8; Deed::COUNT]);

impl Deeds {
    /// Repeating a deed tells less and less, and in the end nothing more.
    pub(super) fn add(&mut self, deed: Deed) {
        let most = match deed {
            Deed::LiesLow => 25,
            _ => 6,
        };
        self.0[deed as usize] = most.min(self.0[deed as usize] + 1);
    }

    /// The number of each deed that it has done, with the weight of that evidence.
    pub(super) fn evidence(self) -> impl Iterator<Item = (usize, f32)> {
        let done = (0..).zip(self.0).filter(|&(_, count)| count > 0);
        done.map(|(deed, count)| (deed, f32::from(count).sqrt()))
    }
}

/// What the side to move does with each of its pieces by playing this move.
pub(super) fn shown_by(Move { from, to }: Move, memory: &Memory) -> SmallVec<[(Point, Deed); 32]> {
    let (mover, other) = (memory.seat(), memory.seat().other());
    let (foes, occupied) = (memory.enemy(), memory.own() | memory.enemy());
    let (mut victors, mut strangers) = (0, 0);
    for point in points(foes) {
        match memory.career(other, point) {
            career if career.lies_low(point) => {}
            career if career.wins > 0 => victors |= point.bit(),
            _ => strangers |= point.bit(),
        }
    }
    let is_safe = |point: Point| CAMPS & point.bit() != 0;
    let mut deeds = SmallVec::new();
    let mut note = |point, deed, is_done: bool| deeds.extend(is_done.then_some((point, deed)));

    if foes & to.bit() != 0 {
        let (rank, target) = (memory.now.ranks[to.index()], memory.career(other, to));
        note(
            from,
            Deed::attack(to, rank, target.wins, target.lies_low(to)),
            true,
        );
    } else {
        let (left, met) = (
            reach(from, occupied, false),
            reach(to, occupied ^ from.bit(), false),
        );
        let was_threatened = left & victors != 0 && !is_safe(from);
        let is_threatened = met & victors != 0 && !is_safe(to);
        note(from, Deed::Moves, true);
        note(
            from,
            Deed::ApproachesStranger,
            met & strangers != 0 && !is_safe(to),
        );
        note(from, Deed::ApproachesVictor, is_threatened);
        note(from, Deed::FleesVictor, was_threatened && !is_threatened);
        note(from, Deed::EntersCamp, is_safe(to));
        note(from, Deed::Invades, half(other) & to.bit() != 0);
    }
    for point in points(memory.own() ^ from.bit()) {
        let near = reach(point, occupied, false);
        let could_move = near & !occupied != 0;
        note(point, Deed::SparesStranger, near & strangers & !CAMPS != 0);
        note(point, Deed::SparesVictor, near & victors & !CAMPS != 0);
        note(
            point,
            Deed::StandsUpToVictor,
            near & victors != 0 && !is_safe(point),
        );
        note(
            point,
            Deed::LiesLow,
            could_move && memory.career(mover, point).lies_low(point),
        );
    }
    deeds
}
