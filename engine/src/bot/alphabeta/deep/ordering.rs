//! Which move to try next, going by how moves have done elsewhere in the search.

use std::ops::Range;

use crate::bot::alphabeta::position::{DEEPEST_PLY, MOVE_CODES, Position, Score};

/// The most credit that one record can give a move.
const MOST_CREDIT: i32 = 1 << 14;
const RECORDS: usize = 1 << 16;
/// A key is a priority above this many bits of a move's place in its list.
const PLACE_BITS: u32 = 14;
const FAVOURITE: i32 = i32::MAX >> PLACE_BITS;
const KILLER: i32 = 3 * MOST_CREDIT + 1;
const GAINING: i32 = 4 * MOST_CREDIT;
const TRIED: i32 = i32::MIN;

pub(super) struct Ordering<M> {
    /// The moves of every position on the line with their gains, each position's after its parent's.
    moves: Vec<(M, Score)>,
    keys: Vec<i32>,
    /// For each ply, the last quiet move that refuted something.
    killers: [u16; DEEPEST_PLY as usize + 1],
    /// The codes of the moves on the line, from two plies before the root.
    played: [u16; DEEPEST_PLY as usize + 2],
    /// How often a quiet move has refuted something: for each side, and after each move.
    credit: Box<[i16; RECORDS]>,
}

impl<M: Copy> Ordering<M> {
    pub fn new() -> Self {
        Self {
            moves: Vec::new(),
            keys: Vec::new(),
            killers: [0; _],
            played: [0; _],
            credit: vec![0; RECORDS].try_into().expect("the length is right"),
        }
    }

    /// Lists the position's moves, until [`Ordering::forget_from`] the start of the list.
    #[inline(always)]
    pub fn list<P: Position<Move = M>>(
        &mut self,
        position: &P,
        only_gains: bool,
        favourite: u16,
        ply: i32,
    ) -> Range<usize> {
        let (first, killer) = (self.moves.len(), self.killers[ply as usize]);
        self.killers[ply as usize + 1] = 0;
        let contexts = self.contexts(ply);
        position.for_each_move(
            only_gains,
            #[inline(always)]
            |legal, gain| {
                let code = P::code(legal);
                let priority = match gain {
                    _ if code == favourite => FAVOURITE,
                    1.. => GAINING + gain,
                    ..0 => gain - MOST_CREDIT,
                    0 if code == killer => KILLER,
                    0 => self.credit_in(contexts, code),
                };
                let place = (self.moves.len() - first) as i32;
                // Only a composed tangle of captures has more.
                if place < 1 << PLACE_BITS {
                    self.moves.push((legal, gain));
                    self.keys.push(priority << PLACE_BITS | place);
                }
            },
        );
        first..self.moves.len()
    }

    pub fn listed(&self) -> usize {
        self.moves.len()
    }

    pub fn forget_from(&mut self, first: usize) {
        self.moves.truncate(first);
        self.keys.truncate(first);
    }

    /// The most promising untried move, its gain, and its credit if it is quiet. Most lists are
    /// never needed in full, so none is sorted.
    #[inline(always)]
    pub fn take_best(&mut self, list: &Range<usize>) -> Option<(M, Score, i32)> {
        let keys = &mut self.keys[list.clone()];
        let best = keys.iter().copied().fold(TRIED, i32::max);
        if best == TRIED {
            return None;
        }
        let place = (best & ((1 << PLACE_BITS) - 1)) as usize;
        keys[place] = TRIED;
        let (legal, gain) = self.moves[list.start + place];
        Some((legal, gain, (best >> PLACE_BITS).min(MOST_CREDIT)))
    }

    /// Notes the move that is being searched at `ply`: 0 for none.
    pub fn play(&mut self, ply: i32, code: u16) {
        self.played[(ply + 2) as usize] = code;
    }

    /// Credits a quiet move, at the cost of those that were tried before it.
    pub fn remember_refutation(&mut self, code: u16, failed: &[u16], depth: i32, ply: i32) {
        self.killers[ply as usize] = code;
        let amount = (300 * depth - 150).min(MOST_CREDIT / 6);
        let contexts = self.contexts(ply);
        let changes = failed.iter().map(|&code| (code, -amount));
        for (code, change) in changes.chain([(code, amount)]) {
            for context in contexts {
                let credit = &mut self.credit[usize::from(context.wrapping_add(code))];
                // Old credit fades as new comes in, which keeps it within bounds.
                *credit += (change - i32::from(*credit) * amount / MOST_CREDIT) as i16;
            }
        }
    }

    /// Where the records for the side, the last move and the one before begin. They overlap,
    /// which does little harm and keeps them in the processor's cache.
    #[inline(always)]
    fn contexts(&self, ply: i32) -> [u16; 3] {
        let side = (ply as usize % 2 * MOVE_CODES) as u16;
        let after = |back: usize, mixer: u16| {
            (self.played[ply as usize + 2 - back].wrapping_add(side + 1)).wrapping_mul(mixer)
        };
        [side, after(1, 0x9e37), after(2, 0x6a0b)]
    }

    #[inline(always)]
    fn credit_in(&self, contexts: [u16; 3], code: u16) -> i32 {
        let credit = |context: u16| i32::from(self.credit[usize::from(context.wrapping_add(code))]);
        credit(contexts[0]) + credit(contexts[1]) + credit(contexts[2])
    }
}
