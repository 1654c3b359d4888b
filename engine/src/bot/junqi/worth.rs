//! What pieces are worth, on a scale where a field marshal is about 1.

use super::belief::Belief;
use super::memory::Memory;
use crate::junqi::Rank;
use crate::junqi::geometry::points;

pub(super) const WIN: f32 = 4.3;
/// What the bot learns by losing a fight to a piece that had not won one before.
pub(super) const SCOUTING: f32 = 0.1;
/// The share of its worth that a soldier keeps for each stronger opponent.
const PER_STRONGER_OPPONENT: f32 = 0.77;
/// Shared among a side's movable pieces, since a side that runs out of them loses.
const MOBILITY: f32 = 0.97;
/// A bomb's share of the worth of its best target.
const BOMB: f32 = 0.37;
const MINE: f32 = 0.4;
/// What engineers are worth for each mine that they may have to clear.
const MINE_CLEARING: f32 = 0.1;

type ByRank = [f32; Rank::ALL.len()];

pub(super) struct Worth {
    own: ByRank,
    enemy: ByRank,
    /// By how much the bot's movable pieces outweigh the enemy's, from -1 to 1.
    pub(super) lead: f32,
}

impl Worth {
    pub(super) fn assess(memory: &Memory, belief: &Belief) -> Self {
        let free = |seat| points(memory.pieces(seat) & !memory.kind.holding_points());
        let (mut own_counts, mut enemy_counts) = (ByRank::default(), ByRank::default());
        for rank in free(memory.seat()).filter_map(|point| memory.now.ranks[point.index()]) {
            own_counts[rank.index()] += 1.0;
        }
        for point in free(memory.seat().other()) {
            for rank in Rank::ALL {
                enemy_counts[rank.index()] += belief.share(memory.knowledge.number_at(point), rank);
            }
        }
        let own = by_rank(&own_counts, &enemy_counts);
        let enemy = by_rank(&enemy_counts, &own_counts);
        let force = |counts: &ByRank, worth: &ByRank| -> f32 {
            movable().map(|rank| counts[rank] * worth[rank]).sum()
        };
        let (own_force, enemy_force) = (force(&own_counts, &own), force(&enemy_counts, &enemy));
        let lead = (own_force - enemy_force) / (own_force + enemy_force).max(f32::EPSILON);
        Self { own, enemy, lead }
    }

    #[inline]
    pub(super) fn own(&self, rank: Rank) -> f32 {
        self.own[rank.index()]
    }

    #[inline]
    pub(super) fn enemy(&self, rank: Rank) -> f32 {
        self.enemy[rank.index()]
    }
}

fn movable() -> impl Iterator<Item = usize> {
    Rank::ALL
        .into_iter()
        .filter(|rank| rank.moves())
        .map(Rank::index)
}

/// A soldier is worth the more, the fewer opponents can stop it.
fn soldier(rank: Rank, opponents: &ByRank) -> f32 {
    let stronger: f32 = opponents[..rank.index()].iter().sum();
    PER_STRONGER_OPPONENT.powf(stronger + opponents[rank.index()] / 2.0)
}

fn by_rank(army: &ByRank, opponents: &ByRank) -> ByRank {
    let count = |counts: &ByRank, rank: Rank| counts[rank.index()];
    let presence = MOBILITY / movable().map(|rank| army[rank]).sum::<f32>().max(1.0);
    let best_target = Rank::ALL[..Rank::Bomb.index()]
        .iter()
        .map(|&rank| soldier(rank, army) * count(opponents, rank).min(1.0))
        .fold(0.0, f32::max);
    let mines_each = count(opponents, Rank::Mine) / count(army, Rank::Engineer).max(1.0);
    Rank::ALL.map(|rank| match rank {
        Rank::Flag => 0.0,
        Rank::Mine => MINE,
        Rank::Bomb => presence + BOMB * best_target,
        Rank::Engineer => presence + soldier(rank, opponents) + MINE_CLEARING * mines_each,
        _ => presence + soldier(rank, opponents),
    })
}
