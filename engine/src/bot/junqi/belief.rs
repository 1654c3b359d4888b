//! Enemy armies that fit what the bot has seen.

use std::ops::{BitAnd, BitOrAssign};

use fastrand::Rng;

use super::memory::{Career, Memory, bad_history};
use crate::Refusal;
use crate::junqi::Rank;
use crate::junqi::army::{ARMY_SIZE, Ranks};
use crate::junqi::geometry::HEADQUARTERS;
use crate::junqi::matching::deal;
use crate::junqi::random_layout::suitability;

const WORDS: usize = 4;
const SAMPLE_COUNT: usize = 64 * WORDS;
/// Enough exchanges of ranks that a sample has little in common with the one before.
const EXCHANGES_PER_SAMPLE: usize = 60;
const SAMPLES_DISCARDED: usize = 16;
/// Added to how well a rank suits its starting point, since people try every set-up.
const ODD_SET_UP: f32 = 2.0;
/// How much likelier a piece that has attacked is to be of some rank than of the next weaker.
const BOLDNESS: f32 = 1.4;

/// A subset of the sampled armies.
#[derive(Clone, Copy, Default)]
pub(super) struct Samples([u64; WORDS]);

impl Samples {
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

impl BitAnd for Samples {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOrAssign for Samples {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|word| self.0[word] | other.0[word]);
    }
}

/// For each enemy piece and rank, the sampled armies in which the piece has that rank.
pub(super) struct Belief {
    holders: [[Samples; Rank::ALL.len()]; ARMY_SIZE],
    shares: [[f32; Rank::ALL.len()]; ARMY_SIZE],
}

impl Belief {
    /// Walks from one fitting army to the next by exchanging ranks (the Metropolis method).
    pub(super) fn sample(memory: &Memory, random: &mut Rng) -> Result<Self, Refusal> {
        let enemy = memory.seat().other();
        let allowed = memory.knowledge.army(enemy);
        let mut army = deal(&allowed).ok_or_else(|| bad_history("no enemy army fits it"))?;
        let careers = &memory.careers[enemy.index()];
        let odds: [_; ARMY_SIZE] =
            std::array::from_fn(|piece| odds(allowed[piece], careers[piece]));

        let mut holders = [[Samples::default(); Rank::ALL.len()]; ARMY_SIZE];
        for round in 0..SAMPLES_DISCARDED + SAMPLE_COUNT {
            for _ in 0..EXCHANGES_PER_SAMPLE / 3 {
                exchange::<2>(&mut army, &odds, random);
                exchange::<2>(&mut army, &odds, random);
                // Some armies cannot be reached by exchanges in pairs.
                exchange::<3>(&mut army, &odds, random);
            }
            if let Some(sample) = round.checked_sub(SAMPLES_DISCARDED) {
                for (piece, rank) in army.iter().enumerate() {
                    holders[piece][rank.index()].0[sample / 64] |= 1 << (sample % 64);
                }
            }
        }
        let share = |samples: Samples| samples.count() as f32 / SAMPLE_COUNT as f32;
        let shares = holders.map(|by_rank| by_rank.map(share));
        Ok(Self { holders, shares })
    }

    #[inline]
    pub(super) fn holders(&self, piece: usize, rank: Rank) -> Samples {
        self.holders[piece][rank.index()]
    }

    /// The share of all samples in which a piece has this rank.
    #[inline]
    pub(super) fn share(&self, piece: usize, rank: Rank) -> f32 {
        self.shares[piece][rank.index()]
    }

    /// The mean over all samples of a figure that depends on a piece's rank.
    pub(super) fn mean(&self, piece: usize, figure: impl Fn(Rank) -> f32) -> f32 {
        let weighted = Rank::ALL.map(|rank| self.share(piece, rank) * figure(rank));
        weighted.iter().sum()
    }
}

/// How likely a piece is to have each rank, up to a factor.
fn odds(allowed: Ranks, career: Career) -> [f32; Rank::ALL.len()] {
    Rank::ALL.map(|rank| {
        if !allowed.contains(rank) {
            return 0.0;
        }
        let sensible = |origin| suitability(rank, origin, HEADQUARTERS) as f32;
        let placed = career.origin.map_or(1.0, sensible) + ODD_SET_UP;
        let steps_above_engineer = match rank {
            _ if !career.has_attacked => 0,
            Rank::Bomb => Rank::Engineer.index() / 2,
            _ => Rank::Engineer.index().saturating_sub(rank.index()),
        };
        placed * BOLDNESS.powi(steps_above_engineer as i32)
    })
}

/// Passes ranks round among a few random pieces, the more readily the likelier the result.
#[inline]
fn exchange<const PIECES: usize>(
    army: &mut [Rank; ARMY_SIZE],
    odds: &[[f32; Rank::ALL.len()]; ARMY_SIZE],
    random: &mut Rng,
) {
    let bits = random.u64(..);
    let lot = |index: usize| (bits >> (16 * index)) as u16;
    let pieces: [usize; PIECES] =
        std::array::from_fn(|index| (usize::from(lot(index)) * ARMY_SIZE) >> 16);
    let next = |index: usize| pieces[(index + 1) % PIECES];
    if (0..PIECES).any(|index| pieces[index] == next(index)) {
        return;
    }
    let passed: [Rank; PIECES] = std::array::from_fn(|index| army[next(index)]);
    let (mut before, mut after) = (1.0, 1.0);
    for (piece, rank) in pieces.into_iter().zip(passed) {
        before *= odds[piece][army[piece].index()];
        after *= odds[piece][rank.index()];
    }
    if after * 65536.0 > before * f32::from(lot(PIECES)) {
        for (piece, rank) in pieces.into_iter().zip(passed) {
            army[piece] = rank;
        }
    }
}
