//! A position in the search, with the sampled armies that can have led to it.

use super::belief::Samples;
use super::memory::Memory;
use crate::junqi::geometry::{POINT_COUNT, Point, points};
use crate::junqi::{Fight, Move};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) own: u64,
    pub(super) enemy: u64,
    /// The bot's mines and flag.
    pub(super) fixed: u64,
    /// The number within its army of the piece on each occupied point.
    numbers: [u8; POINT_COUNT],
    pub(super) samples: Samples,
    pub(super) ply: usize,
    /// Plies left in which quiet moves are tried. At zero any attack is, and below zero only
    /// those on `contested` and on a headquarters.
    pub(super) depth: i32,
    /// Where the last move ended.
    pub(super) contested: u64,
}

impl Node {
    pub(super) fn root(memory: &Memory) -> Self {
        let (own, enemy) = (memory.own(), memory.enemy());
        let mut numbers = [0; POINT_COUNT];
        for point in points(own | enemy) {
            numbers[point.index()] = memory.knowledge.number_at(point) as u8;
        }
        Self {
            own,
            enemy,
            fixed: memory.own_points(|rank| !rank.moves()),
            numbers,
            samples: Samples::ALL,
            ply: 0,
            depth: 0,
            contested: 0,
        }
    }

    pub(super) fn is_own_turn(&self) -> bool {
        self.ply.is_multiple_of(2)
    }

    /// Turns a pair for the bot and the enemy into one for the mover and the other side, or back.
    pub(super) fn by_turn<T>(&self, first: T, second: T) -> (T, T) {
        if self.is_own_turn() {
            (first, second)
        } else {
            (second, first)
        }
    }

    pub(super) fn number_at(&self, point: Point) -> usize {
        self.numbers[point.index()].into()
    }

    pub(super) fn after(&self, Move { from, to }: Move, fight: Fight) -> Self {
        let mut next = *self;
        let (mover, target) = self.by_turn(&mut next.own, &mut next.enemy);
        let [attacker_falls, defender_falls] = fight.fallen();
        *mover ^= from.bit();
        if defender_falls {
            *target ^= to.bit();
            next.fixed &= !to.bit();
        }
        if !attacker_falls {
            *mover |= to.bit();
            next.numbers[to.index()] = self.numbers[from.index()];
        }
        next.ply += 1;
        next.depth -= 1;
        next.contested = to.bit();
        next
    }
}
