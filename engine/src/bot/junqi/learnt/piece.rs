//! A piece as the bot knows it.

use super::super::memory::Career;
use super::{ByRank, sum, times};
use crate::junqi::Rank;
use crate::junqi::geometry::Point;

pub(super) const MOBILE: ByRank = [1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 0., 0.];
const STRENGTH: ByRank = [1., 0.8, 0.6, 0.42, 0.28, 0.17, 0.08, 0., 0., 0., 0., 0.];

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) chances: ByRank,
    /// Its likeliest rank, which for a piece of the bot is its rank.
    pub(super) rank: Rank,
    /// The chance that it can move.
    pub(super) mobile: f32,
    /// From 0 to 1 for a marshal.
    pub(super) strength: f32,
    /// For each rank, the chance that it attacks that rank and survives.
    pub(super) beats: ByRank,
    /// For each movable rank, the chance that it attacks that rank and removes it.
    pub(super) stops: ByRank,
    pub(super) record: Record,
}

/// What both players have seen of a piece.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Record {
    pub(super) wins: u8,
    pub(super) has_turned_corner: bool,
    pub(super) lies_low: bool,
}

impl Record {
    pub(super) fn of(career: &Career, point: Point) -> Self {
        Self {
            wins: career.wins,
            has_turned_corner: career.has_turned_corner,
            lies_low: career.lies_low(point),
        }
    }
}

impl Piece {
    /// `odds` need not add up to 1.
    pub(super) fn new(odds: ByRank, record: Record) -> Self {
        let total = sum(odds).max(f32::MIN_POSITIVE);
        let chances = odds.map(|share| share / total);
        let mobile = sum(times(&chances, &MOBILE));
        let (mut beats, mut stops) = (ByRank::default(), [mobile; 12]);
        let mut stronger = 0.0;
        for soldier in 0..=Rank::Engineer.index() {
            beats[soldier] = stronger;
            stronger += chances[soldier];
            stops[soldier] = stronger + chances[Rank::Bomb.index()];
        }
        beats[Rank::Mine.index()] = chances[Rank::Engineer.index()];
        let likelier = |one: Rank, other: Rank| match chances[other.index()] > chances[one.index()]
        {
            true => other,
            false => one,
        };
        Self {
            chances,
            rank: Rank::ALL.into_iter().fold(Rank::Marshal, likelier),
            mobile,
            strength: sum(times(&chances, &STRENGTH)),
            beats,
            stops,
            record,
        }
    }

    pub(super) fn known(rank: Rank, record: Record) -> Self {
        Self::new(only(rank), record)
    }

    #[inline]
    pub(super) fn chance(&self, rank: Rank) -> f32 {
        self.chances[rank.index()]
    }

    #[inline]
    pub(super) fn turns_corners(&self) -> bool {
        self.chance(Rank::Engineer) > 0.5
    }

    /// Whether it has given away something of its rank.
    #[inline]
    pub(super) fn is_exposed(&self) -> bool {
        self.record.wins > 0 || self.record.has_turned_corner
    }
}

pub(super) fn only(rank: Rank) -> ByRank {
    Rank::ALL.map(|other| f32::from(other == rank))
}
