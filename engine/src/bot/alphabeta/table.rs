//! What the search has learnt of the positions that it met.

use super::position::{PROVEN, Score};

/// 4 MiB of slots.
const MOST_SLOTS: u64 = 1 << 19;
/// Most nodes are leaves, which are not stored.
const NODES_PER_SLOT: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    /// The code of the best move, or 0.
    pub best: u16,
    pub depth: i32,
    /// Whether the true score is at least `score`, and whether it is at most that.
    pub at_least: bool,
    pub at_most: bool,
}

impl Entry {
    /// The score if it is a better guess than `estimate`, and otherwise that.
    pub fn refine(self, estimate: Score) -> Score {
        let is_better =
            self.at_least && self.score > estimate || self.at_most && self.score < estimate;
        if is_better { self.score } else { estimate }
    }
}

/// A transposition table in which the newest entry wins its slot.
///
/// A slot is one word, so that the table starts as untouched zero pages. From the top: 26 bits of
/// the hash, 6 of depth, the two bounds, 14 of the move and 16 of the score.
#[derive(Clone)]
pub(crate) struct Table {
    slots: Vec<u64>,
}

const HASH_SHIFT: u32 = 38;

impl Table {
    pub fn for_nodes(nodes: u64) -> Self {
        let slots = nodes.clamp(1, MOST_SLOTS).next_power_of_two();
        Self {
            slots: vec![0; slots as usize],
        }
    }

    /// 64 KiB, for a search that makes room as it goes.
    pub fn small() -> Self {
        Self::for_nodes(1 << 13)
    }

    /// Doubling copies each entry to both slots that its hash may now point to.
    pub(super) fn make_room(&mut self, nodes: u64) {
        while (self.slots.len() as u64) < (nodes / NODES_PER_SLOT).min(MOST_SLOTS) {
            self.slots.extend_from_within(..);
        }
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    pub(super) fn get(&self, hash: u64, ply: i32) -> Option<Entry> {
        let slot = self.slots[self.index(hash)];
        (slot >> HASH_SHIFT == hash >> HASH_SHIFT).then(|| Entry {
            score: brought_nearer(Score::from(slot as i16), -ply),
            best: (slot >> 16 & 0x3fff) as u16,
            at_least: slot >> 30 & 1 != 0,
            at_most: slot >> 31 & 1 != 0,
            depth: (slot >> 32 & 63) as i32,
        })
    }

    pub(super) fn put(&mut self, hash: u64, ply: i32, entry: Entry) {
        let index = self.index(hash);
        self.slots[index] = hash >> HASH_SHIFT << HASH_SHIFT
            | (entry.depth.clamp(0, 63) as u64) << 32
            | u64::from(entry.at_most) << 31
            | u64::from(entry.at_least) << 30
            | u64::from(entry.best) << 16
            | u64::from(brought_nearer(entry.score, ply) as u16);
    }
}

/// The search counts a win's distance from the root, and the table from the position itself.
fn brought_nearer(score: Score, plies: i32) -> Score {
    if score.abs() > PROVEN {
        score + score.signum() * plies
    } else {
        score
    }
}

#[cfg(test)]
mod tests {
    use super::super::position::WIN;
    use super::*;

    #[test]
    fn a_loss_keeps_its_distance_when_met_at_another_ply() {
        let (mut table, hash) = (Table::for_nodes(100), 0xfeed_f00d_dead_beef);
        let entry = Entry {
            score: 7 - WIN,
            best: 0x3fff,
            depth: 9,
            at_least: false,
            at_most: true,
        };
        table.put(hash, 4, entry);
        let score = 5 - WIN;
        assert_eq!(table.get(hash, 2), Some(Entry { score, ..entry }));
        assert_eq!(table.get(hash ^ 1 << 60, 2), None);

        table.make_room(100_000);
        assert_eq!(table.slots.len(), 1 << 15);
        assert_eq!(table.get(hash, 4), Some(entry));
    }
}
